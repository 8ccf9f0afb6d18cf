// The verdict on the file and its diagnostics, beneath the editor.

import { openDialog } from "./dialog";
import { type Child, button, byId, counted, h, prose, show } from "./dom";
import { isInText } from "./editor/editor";
import type { Diagnostic, Report } from "./protocol";
import { details } from "./views/view";
import type { Workspace } from "./workspace";

const MOST_LISTED = 50;

export function showProblems(workspace: Workspace, explain: (code: string) => Promise<string | null>): void {
  const { analysis, failure, isCurrent } = workspace;
  const verdict = byId("verdict");
  verdict.dataset.status = failure ? "unchecked" : isCurrent ? analysis?.report.status : "checking";
  if (failure)
    show(
      verdict,
      `${failure} `,
      button("Check again", () => void workspace.check()),
    );
  else show(verdict, analysis && isCurrent ? summary(analysis.report) : "Checking…");

  const item = (diagnostic: Diagnostic): Child => {
    const { severity, message, code, goal } = diagnostic;
    const isError = severity === "error";
    const showPage = () =>
      void explain(code).then(
        (page) => openDialog(code, h("pre", { class: "words" }, page)),
        () => undefined,
      );
    return h(
      "li",
      { class: severity },
      h("span", { class: "sign", role: "img", "aria-label": severity }, isError ? "✗" : "○"),
      h(
        "div",
        {},
        isInText(diagnostic) &&
          button(`line ${diagnostic.line}`, () => workspace.editor.select(diagnostic), { class: "link" }),
        [" ", prose(message), " "],
        button(code, showPage, { class: "link code", title: "Explain this message" }),
        (isError || !goal) && details(diagnostic),
      ),
    );
  };
  const all = analysis?.report.diagnostics ?? [];
  const ordered = ["error", "warning"].flatMap((wanted) => all.filter(({ severity }) => severity === wanted));
  const rest = all.length - MOST_LISTED;
  show(byId("problems"), ordered.slice(0, MOST_LISTED).map(item), rest > 0 && h("li", {}, `and ${rest} more`));
}

function summary({ status, results, diagnostics }: Report): string {
  const valid = results.filter((verdict) => verdict.status === "valid").length;
  const assumed = results.filter((verdict) => verdict.status === "valid" && verdict.rests_on.length > 0).length;
  const grounds = assumed > 0 ? `, ${assumed} only by what is assumed` : "";
  const share = `${valid} of ${counted(results.length, "statement")} valid${grounds}`;
  if (status === "valid") return results.length > 0 ? `✓ ${share}` : "Nothing to prove yet";
  if (status === "incomplete") return `○ Incomplete: ${share}`;
  return `✗ ${counted(diagnostics.filter(({ severity }) => severity === "error").length, "error")}: ${share}`;
}
