// Asks the browser to keep the user's work, and says what it has promised.

import { button, byId, show } from "../dom";
import type { Workspace } from "../workspace";
import { downloadAll } from "./archive";

const PROMISED = "Your work is saved in this browser only, which has agreed to keep it.";
const AT_RISK = "Your work is saved in this browser only, which may delete it: Safari does after 7 days away.";

export function setUpKeeping(workspace: Workspace): void {
  // Plain http has none.
  const storage = navigator.storage as StorageManager | undefined;
  const say = (isPromised = false) =>
    show(
      byId("keeping"),
      `${isPromised ? PROMISED : AT_RISK} `,
      button("Download all", () => downloadAll(workspace.shelf), { class: "link" }),
    );
  say();
  storage?.persisted?.().then(say, () => undefined);
  // Firefox asks the user, so this waits until there is something to keep.
  let hasAsked = false;
  workspace.onChange(() => {
    if (hasAsked || !workspace.shelf.isSaved(workspace.entry)) return;
    hasAsked = true;
    storage?.persist?.().then(say, () => undefined);
  });
}
