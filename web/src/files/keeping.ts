// Asks the browser to keep the user's work, and says what it has promised.

import { button, byId, h, show } from "../dom";
import type { Workspace } from "../workspace";
import { downloadAll } from "./archive";

const PROMISED = "Your work is saved in this browser only, which has agreed to keep it.";
const AT_RISK = "Your work is saved in this browser only, which may delete it: Safari does after 7 days away.";
const REFUSED = "This browser has not saved all of your work. It lasts only until you leave.";

export function setUpKeeping(workspace: Workspace): void {
  // Plain http has none.
  const storage = navigator.storage as StorageManager | undefined;
  const words = h("span");
  let isPromised = false;
  const say = () => {
    const { hasUnsavedText } = workspace.store;
    words.className = hasUnsavedText ? "sign rejected" : "";
    words.textContent = hasUnsavedText ? REFUSED : isPromised ? PROMISED : AT_RISK;
  };
  const hear = (answer: boolean) => {
    isPromised = answer;
    say();
  };
  show(
    byId("keeping"),
    words,
    " ",
    button("Download all", () => downloadAll(workspace.shelf), { class: "link" }),
  );
  storage?.persisted?.().then(hear, () => undefined);
  // Firefox asks the user, so this waits until there is something to keep.
  let hasAsked = false;
  workspace.onChange(() => {
    say();
    if (hasAsked || !workspace.shelf.isSaved(workspace.entry)) return;
    hasAsked = true;
    storage?.persist?.().then(hear, () => undefined);
  });
}
