// The controls for choosing, making, opening, sharing, renaming and removing files.

import { closeDialog, openDialog } from "../dialog";
import { button, byId, field, form, h, show } from "../dom";
import type { Engine } from "../engine/client";
import type { Entry } from "../shelf";
import { note } from "../views/view";
import type { Workspace } from "../workspace";
import { openFiles, openShared } from "./opening";
import { shareLink } from "./share";

/** Some mail and chat programs cut a longer link short. */
const SAFE_LINK_LENGTH = 8000;

export function setUpFiles(workspace: Workspace, engine: Engine): void {
  const { shelf } = workspace;
  const select = byId<HTMLSelectElement>("file");
  let listed = "";
  workspace.onChange(() => {
    const [entries, { path, builtIn }] = [shelf.entries(), workspace.entry];
    // Another tab may have removed the one that is open here.
    if (!entries.some((entry) => entry.path === path)) entries.push(workspace.entry);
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
    byId("discard").textContent = builtIn === undefined ? "Delete" : "Reset";
    byId("rename").hidden = builtIn !== undefined;
  });
  select.onchange = () => workspace.open(shelf.find(select.value));
  byId("new").onclick = () => workspace.open(shelf.create());
  byId("rename").onclick = () => askForName(workspace);
  byId("discard").onclick = () => confirmDiscard(workspace);
  byId("share").onclick = () => void share(workspace);

  const picker = byId<HTMLInputElement>("picker");
  byId("upload").onclick = () => picker.click();
  picker.onchange = () => {
    const files = [...(picker.files ?? [])];
    void openFiles(workspace, engine, files).then(() => (picker.value = ""));
  };
  // These come before the editor's own, which would paste the file into the open one.
  const onDrag = (event: DragEvent) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    event.stopPropagation();
    if (event.type === "drop") void openFiles(workspace, engine, [...event.dataTransfer.files]);
  };
  addEventListener("dragover", onDrag, { capture: true });
  addEventListener("drop", onDrag, { capture: true });
  addEventListener("hashchange", () => void openShared(workspace));
}

async function share(workspace: Workspace): Promise<void> {
  const { shelf, entry, editor } = workspace;
  // The first text of the user's own file is left out: it may hold solutions that she has since deleted.
  const shared = ({ file, lesson, isSet, builtIn }: Entry, text: string) => ({
    file,
    text,
    original: isSet && !lesson ? builtIn : undefined,
  });
  const imports = workspace.imports.map((other) => shared(other, shelf.read(other)));
  const link = await shareLink([shared(entry, editor.text), ...imports]);
  const address = field({
    class: "wide",
    readonly: true,
    value: link,
    "aria-label": "Share link",
    onfocus: () => address.select(),
  });
  const outcome = h("span", { role: "status" });
  const copy = async () => {
    try {
      await navigator.clipboard.writeText(link);
      outcome.textContent = "Copied.";
    } catch {
      address.focus();
      outcome.textContent = "Copy the selected link by hand.";
    }
  };
  const others = imports.length > 0 ? `, and what it imports: ${imports.map(({ file }) => file).join(", ")}` : "";
  openDialog(
    "Share",
    note(`The link holds the whole text of ${entry.file}${others}. Nothing is uploaded.`),
    h(
      "div",
      { class: "toolbar" },
      address,
      button("Copy", () => void copy(), { class: "primary" }),
      outcome,
    ),
    location.protocol === "file:" &&
      note("This page is on your disk, so the link works only on this computer. Send others a download."),
    link.length > SAFE_LINK_LENGTH &&
      note(`It has ${link.length} characters, and some programs will cut it short. A download is safer.`),
  );
}

function askForName(workspace: Workspace): void {
  const { entry } = workspace;
  const name = field({ class: "wide", value: entry.file, "aria-label": "New name" });
  const trouble = h("div", { role: "alert" });
  const rename = () => {
    try {
      workspace.rename(name.value);
      closeDialog();
    } catch (error) {
      show(trouble, h("p", { class: "card error" }, (error as Error).message));
    }
  };
  openDialog(
    `Rename ${entry.file}`,
    note("A file that imports it needs the new name too."),
    form({ class: "toolbar" }, rename, name, h("button", { class: "primary" }, "Rename")),
    trouble,
  );
  name.focus();
  name.select();
}

function confirmDiscard(workspace: Workspace): void {
  const { entry, shelf, editor } = workspace;
  const { builtIn, title } = entry;
  const discard = () => {
    closeDialog();
    if (builtIn !== undefined) return editor.replace(builtIn);
    shelf.remove(entry);
    workspace.open(shelf.find(undefined));
  };
  const [verb, warning] =
    builtIn === undefined ? ["Delete", "This cannot be undone."] : ["Reset", "The original text replaces your edits."];
  openDialog(`${verb} ${title}?`, note(warning), button(verb, discard, { class: "primary" }));
}
