// Saving the text, its normal forms, its exports, or a picture of the chosen proof.

import { openDialog } from "../dialog";
import { type Child, button, h, save, select, show } from "../dom";
import type { Engine } from "../engine/client";
import type { Checker, Line, Output, PictureFormat, PictureView, Source, Subject } from "../protocol";
import { stemOf } from "../shelf";
import { errors, note, warnings } from "../views/view";
import type { Workspace } from "../workspace";
import { downloadAll } from "./archive";
import { offerBaking } from "./baking";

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
const STEP_VIEWS = { step: "at the step on screen", steps: "at each step so far" };
const CHECKERS: [Checker, string, string][] = [
  ["certificate", "Certificate", ".json"],
  ["cuts", "Certificate with cuts", "-with-cuts.json"],
  ["lean", "Lean", ".lean"],
];

const NO_PROOFS = "Nothing was saved, as there is no proof to confirm. In misère play a refutation may be only a game.";

/** What a view shows of a proof. */
export interface OnScreen {
  view: PictureView;
  nodes: number;
  /** The rewrites that have been made in it. */
  line?: Line;
}

/** Saves what the engine makes, and says in `outcome` what went wrong or was left out. */
async function make(outcome: HTMLElement, file: string, made: Promise<Output>): Promise<void> {
  show(outcome, note("Working…"));
  try {
    const { output, diagnostics, proofs, theorems } = await made;
    if (proofs?.length === 0 && !theorems) return show(outcome, note(NO_PROOFS), warnings(diagnostics));
    if (output !== undefined) save(file, output);
    const isHeldBack = output === undefined && diagnostics.every(({ severity }) => severity === "warning");
    show(
      outcome,
      output === undefined && errors(diagnostics),
      isHeldBack && note("Nothing was saved."),
      warnings(diagnostics.filter(({ goal }) => isHeldBack || !goal)),
    );
  } catch (error) {
    show(outcome, note((error as Error).message));
  }
}

/** Buttons that save a file's proofs for other checkers. `source` throws if there are none. */
export function exportButtons(
  engine: Engine,
  stem: string,
  source: () => Promise<Source>,
  outcome: HTMLElement,
): Child {
  const exported = async (checker: Checker) => engine.call("export", { source: await source(), checker });
  return CHECKERS.map(([checker, label, ending]) =>
    button(label, () => void make(outcome, stem + ending, exported(checker))),
  );
}

function pictures(engine: Engine, subject: Subject, { view, nodes, line }: OnScreen, outcome: HTMLElement): Child {
  let chosen: PictureView | keyof typeof STEP_VIEWS = line ? "step" : view;
  const drawn = (format: PictureFormat) =>
    chosen === "step" || chosen === "steps"
      ? engine.call("step", { line: line as Line, format, nodes, with_earlier: chosen === "steps" })
      : engine.call("picture", { ...subject, format, nodes, view: chosen });
  const name = subject.name.replace(/[^\p{L}\p{N}_'.]+/gu, "-").replace(/^-|-$/g, "") || "term";
  const stem = () =>
    name +
    { step: `-step-${line?.choices.length}`, steps: "-steps", written: "", normal: "-normal", strategy: "-strategy" }[
      chosen
    ];
  return [
    h("h3", {}, "A picture of ", h("code", {}, subject.name)),
    h(
      "div",
      { class: "toolbar" },
      select<typeof chosen>("What to draw", { ...(line && STEP_VIEWS), ...VIEWS }, chosen, (value) => (chosen = value)),
      FORMATS.map(([format, label, extension]) =>
        button(label, () => void make(outcome, `${stem()}.${extension}`, drawn(format))),
      ),
    ),
  ];
}

export function offerDownloads(workspace: Workspace, engine: Engine, onScreen: OnScreen): void {
  const { shelf, entry, subject } = workspace;
  const [stem, source] = [stemOf(entry.file), workspace.source()];
  const imports = workspace.imports.map(({ file }) => file);
  const outcome = h("div", { role: "alert" });
  const toolbar = (...buttons: Child[]) => h("div", { class: "toolbar" }, buttons);
  openDialog(
    "Download",
    h("h3", {}, "This file"),
    toolbar(
      button("Text (.cgp)", () => save(entry.file, source.text)),
      button(
        "Normal forms (.cgp)",
        () => void make(outcome, `${stem}-normal.cgp`, engine.call("normalize", { source })),
      ),
      exportButtons(engine, stem, () => Promise.resolve(source), outcome),
    ),
    imports.length > 0 &&
      note(
        `The text needs ${imports.join(", ")}. To hand it in, add each import that the sheet does not have, or use “Download all”.`,
      ),
    subject && pictures(engine, subject, onScreen, outcome),
    outcome,
    h("h3", {}, "All your work"),
    toolbar(
      button("Download all (.zip)", () => downloadAll(shelf)),
      note("“Open…” restores it, in any browser."),
    ),
    h("h3", {}, "For a teacher"),
    toolbar(
      button("Make a course page…", () => offerBaking(workspace, engine)),
      note("One HTML file, with this playground and your sheets."),
    ),
  );
}
