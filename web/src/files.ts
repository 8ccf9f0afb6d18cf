// The controls for choosing, making, sharing and removing files.

import { closeDialog, notify, openDialog } from "./dialog";
import { button, byId, h, show } from "./dom";
import { shareLink, sharedText } from "./share";
import { note } from "./views/view";
import type { Workspace } from "./workspace";

/** Some mail and chat programs cut a longer link short. */
const SAFE_LINK_LENGTH = 8000;

export function setUpFiles(workspace: Workspace): void {
  const { shelf } = workspace;
  const select = byId<HTMLSelectElement>("file");
  let listed = "";
  workspace.onChange(() => {
    const [entries, { path, original }] = [shelf.entries(), workspace.entry];
    const state = JSON.stringify([path, entries.map((entry) => entry.path)]);
    if (state === listed) return;
    listed = state;
    const options = (label: string) =>
      entries
        .filter(({ group }) => group === label)
        .map((entry) => h("option", { value: entry.path, selected: entry.path === path }, entry.title));
    show(
      select,
      [...new Set(entries.map(({ group }) => group))].map((label) => h("optgroup", { label }, options(label))),
    );
    byId("discard").textContent = original === undefined ? "Delete" : "Reset";
  });
  select.onchange = () => workspace.open(shelf.find(select.value));
  byId("new").onclick = () => workspace.open(shelf.add("untitled", ""));
  byId("discard").onclick = () => confirmDiscard(workspace);
  byId("share").onclick = () => void share(workspace.editor.text);

  const picker = byId<HTMLInputElement>("picker");
  byId("upload").onclick = () => picker.click();
  picker.onchange = async () => {
    const file = picker.files?.[0];
    try {
      if (file) workspace.open(shelf.add(file.name.replace(/\.cgp$/, ""), await file.text()));
    } catch {
      notify("That file could not be read.");
    }
    picker.value = "";
  };
  addEventListener("hashchange", () => void openShared(workspace));
}

/** Opens the address's share link as a new file, and says whether there was one. */
export async function openShared(workspace: Workspace): Promise<boolean> {
  try {
    const text = await sharedText(location.hash);
    if (text === undefined) return false;
    workspace.open(workspace.shelf.add("shared", text));
    // A reload should show the user's edits, and not the link again.
    history.replaceState(null, "", location.pathname + location.search);
    notify(`The link is open as ${workspace.entry.file}. Your other files are as you left them.`);
    return true;
  } catch (error) {
    notify((error as Error).message);
    return false;
  }
}

async function share(text: string): Promise<void> {
  const link = await shareLink(text);
  const field = h("input", {
    class: "wide",
    readonly: true,
    value: link,
    "aria-label": "Share link",
    onfocus: () => field.select(),
  });
  const outcome = h("span", { role: "status" });
  const copy = async () => {
    try {
      await navigator.clipboard.writeText(link);
      outcome.textContent = "Copied.";
    } catch {
      field.focus();
      outcome.textContent = "Copy the selected link by hand.";
    }
  };
  openDialog(
    "Share",
    note("The link holds the whole text. Nothing is uploaded."),
    h(
      "div",
      { class: "toolbar" },
      field,
      button("Copy", () => void copy(), { class: "primary" }),
      outcome,
    ),
    link.length > SAFE_LINK_LENGTH &&
      note(`It has ${link.length} characters, and some programs will cut it short. A download is safer.`),
  );
}

function confirmDiscard(workspace: Workspace): void {
  const { entry, shelf, editor } = workspace;
  const { original, title } = entry;
  const discard = () => {
    closeDialog();
    if (original !== undefined) return editor.replace(original);
    shelf.remove(entry);
    workspace.open(shelf.find(undefined));
  };
  const [verb, warning] =
    original === undefined ? ["Delete", "This cannot be undone."] : ["Reset", "The original text replaces your edits."];
  openDialog(`${verb} ${title}?`, note(warning), button(verb, discard, { class: "primary" }));
}
