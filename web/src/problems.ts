// The verdict on the file and its diagnostics, beneath the editor.

import { reworded } from "./advice";
import { openDialog } from "./dialog";
import { type Child, button, byId, counted, h, prose, show } from "./dom";
import { isIn } from "./editor/editor";
import type { Engine } from "./engine/client";
import { type Exercise, allCount, exercisesOf, summary } from "./marks";
import type { Checked, Diagnostic } from "./protocol";
import { details, note } from "./views/view";
import type { Workspace } from "./workspace";

const MOST_LISTED = 50;
/** A valid answer that will not count, and a demand that cannot be read. */
const SHEET_WARNINGS = ["W1402", "W1403"];

export function showProblems(workspace: Workspace, engine: Engine, showMarks: () => void): void {
  const { analysis, failure, isCurrent } = workspace;
  const verdict = byId("verdict");
  if (failure) {
    verdict.dataset.status = "unchecked";
    show(
      verdict,
      `${failure} `,
      button("Check again", () => workspace.checkAgain()),
    );
  } else if (analysis && isCurrent) {
    verdict.dataset.status = statusOf(analysis);
    show(verdict, inWords(analysis), " ", analysis.marks && button("Marks and hints", showMarks, { class: "link" }));
  } else {
    verdict.dataset.status = "checking";
    show(verdict, "Checking…");
  }

  const all = analysis?.report.diagnostics ?? [];
  const ofSeverity = (wanted: string) =>
    all
      .filter(({ severity }) => severity === wanted)
      .slice(0, MOST_LISTED)
      .map((diagnostic) => item(workspace, engine, diagnostic));
  const isUntold = ({ name, grade }: Exercise) =>
    grade !== "ok" &&
    // These have their own messages, unless an import has been edited.
    !(["open", "wrong"].includes(grade) && analysis?.report.status !== "valid") &&
    !all.some(({ code, message }) => code === "W1402" && message.startsWith(`\`${name}\``));
  const untold = exercisesOf(analysis?.marks).filter(isUntold);
  const items = [...ofSeverity("error"), ...untold.map(shortfall), ...ofSeverity("warning")];
  const rest = all.length + untold.length - MOST_LISTED;
  show(byId("problems"), items.slice(0, MOST_LISTED), rest > 0 && h("li", {}, `and ${rest} more`));
}

/** A file is shown as valid only if all of it counts. */
function statusOf({ report, marks }: Checked): string {
  const fallsShort =
    (marks && !allCount(marks)) || report.diagnostics.some(({ code }) => SHEET_WARNINGS.includes(code));
  return report.status === "valid" && fallsShort ? "incomplete" : report.status;
}

function inWords(checked: Checked): string {
  const { results, diagnostics } = checked.report;
  const valid = results.filter((verdict) => verdict.status === "valid").length;
  const assumed = results.filter((verdict) => verdict.status === "valid" && verdict.rests_on.length > 0).length;
  const grounds = assumed > 0 ? `, ${assumed} only by what is assumed` : "";
  const share = checked.marks
    ? summary(checked.marks)
    : `${valid} of ${counted(results.length, "statement")} valid${grounds}`;
  const status = statusOf(checked);
  if (status === "valid") return results.length > 0 ? `✓ ${share}` : "Nothing to prove yet";
  if (status === "incomplete") return `○ Incomplete: ${share}`;
  return `✗ ${counted(diagnostics.filter(({ severity }) => severity === "error").length, "error")}: ${share}`;
}

function line(severity: string, ...content: Child[]): Child {
  const sign = h("span", { class: "sign", role: "img", "aria-label": severity }, severity === "error" ? "✗" : "○");
  return h("li", { class: severity }, sign, h("div", {}, content));
}

function shortfall({ name, reason }: Exercise): Child {
  return line("warning", prose(`\`${name}\` does not count: ${reason}`));
}

function item(workspace: Workspace, engine: Engine, diagnostic: Diagnostic): Child {
  const { severity, message, code, goal, file } = diagnostic;
  const explain = () =>
    void engine.call("explain", { code }).then(
      (page) => openDialog(code, explanation(page ?? "")),
      () => undefined,
    );
  return line(
    severity,
    isIn(workspace.entry.file, diagnostic)
      ? button(`line ${diagnostic.line}`, () => workspace.editor.select(diagnostic), { class: "link" })
      : file && `${file}, line ${diagnostic.line}:`,
    [" ", prose(message), " "],
    button(code, explain, { class: "link code", title: "Explain this message" }),
    (severity === "error" || !goal) && details(diagnostic),
  );
}

/** A page of the manual, without those of its examples that need a terminal. */
function explanation(markdown: string): Child {
  const [introduction = "", ...examples] = markdown.split(/^(?=## )/m);
  const needsTerminal = examples.some((example) => example.includes("```console"));
  const pieces = [introduction, ...(needsTerminal ? [] : examples)].join("").split(/^```.*\n?/m);
  const paragraph = (text: string) =>
    text.startsWith("#")
      ? h("h3", {}, prose(text.replace(/^#+ (\w+: )?/, "")))
      : h("p", {}, prose(reworded(text.replaceAll("\n", " "))));
  const content = pieces.map((piece, place) =>
    place % 2 ? h("pre", { class: "card" }, piece) : piece.trim().split(/\n\n+/).filter(Boolean).map(paragraph),
  );
  return markdown ? content : note("This message has no page.");
}
