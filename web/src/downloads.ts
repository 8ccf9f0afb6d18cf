// Saving the text, its normal forms, or a picture of the chosen proof.

import { openDialog } from "./dialog";
import { type Child, button, h, show } from "./dom";
import type { Diagnostic, PictureFormat, PictureView } from "./protocol";
import { errors, note } from "./views/view";
import type { Workspace } from "./workspace";

const FORMATS: [PictureFormat, string, string][] = [
  ["svg", "SVG", "svg"],
  ["latex", "LaTeX", "tex"],
  ["typst", "Typst", "typ"],
];
const VIEWS: Record<PictureView, string> = {
  written: "as written",
  normal: "in normal form",
  strategy: "as a strategy tree",
};

function save(file: string, text: string): void {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  h("a", { href, download: file }).click();
  // The browser gives no sign that it has read the file.
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export function offerDownloads(workspace: Workspace, shown: PictureView): void {
  const { engine, editor, entry, proof } = workspace;
  const trouble = h("div", { role: "alert" });
  const make = (file: string, made: Promise<{ output?: string | undefined; diagnostics: Diagnostic[] }>) => {
    const outcome = made.then(
      ({ output, diagnostics }): Child => (output === undefined ? errors(diagnostics) : void save(file, output)),
      (error: Error) => note(error.message),
    );
    void outcome.then((content) => show(trouble, content));
  };
  const normalForms = () =>
    make(entry.file.replace(/\.cgp$/, "-normal.cgp"), engine.call("normalize", { text: editor.text }));
  const views = Object.entries(VIEWS).map(([value, label]) => h("option", { value, selected: value === shown }, label));
  const view = h("select", { "aria-label": "What to draw" }, views);
  const pictures = (name: string) =>
    FORMATS.map(([format, label, extension]) =>
      button(label, () =>
        make(
          `${name}.${extension}`,
          engine.call("picture", { text: editor.text, name, format, view: view.value as PictureView }),
        ),
      ),
    );
  openDialog(
    "Download",
    h("h3", {}, "The file"),
    h(
      "div",
      { class: "toolbar" },
      button("Text (.cgp)", () => save(entry.file, editor.text)),
      button("Normal forms (.cgp)", normalForms),
    ),
    proof?.name && [
      h("h3", {}, "A picture of ", h("code", {}, proof.name)),
      h("div", { class: "toolbar" }, view, pictures(proof.name)),
    ],
    trouble,
  );
}
