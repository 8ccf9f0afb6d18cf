// The list of proofs above the views, and the field for an instance of the chosen one.

import { byId, h, show } from "./dom";
import type { Verdict } from "./protocol";
import type { Workspace } from "./workspace";

const SIGNS = { valid: "✓", incomplete: "○", blocked: "✗", rejected: "✗" };

function label(workspace: Workspace, proof: Verdict): string {
  const doesNotCount = proof.status === "valid" && workspace.shortfall(proof);
  const sign = !workspace.isCurrent ? "…" : doesNotCount ? "○" : SIGNS[proof.status];
  const grounds = proof.rests_on.length > 0 ? ` (rests on ${proof.rests_on.join(", ")})` : "";
  return `${sign} ${proof.statement}${grounds}${doesNotCount ? " (does not count)" : ""}`;
}

export function setUpProofRow(workspace: Workspace): void {
  const [list, row, term] = [byId<HTMLSelectElement>("proof"), byId("instance"), byId<HTMLInputElement>("term")];
  list.onchange = () => workspace.choose(list.value);
  row.onsubmit = (event) => {
    event.preventDefault();
    workspace.showTerm(term.value.trim());
  };
  byId("no-term").onclick = () => workspace.showTerm(undefined);
  let shown: string | undefined;
  workspace.onChange(() => {
    const { proof: chosen, instances, subject } = workspace;
    const options = workspace.proofs.map((proof) =>
      h("option", { value: proof.name ?? "", selected: proof.name === chosen?.name }, label(workspace, proof)),
    );
    show(list, options);
    list.disabled = options.length === 0;
    const hasInstances = chosen?.kind === "theorem" ? chosen.status === "valid" : chosen && chosen.kind !== "proof";
    row.hidden = !hasInstances && !workspace.term;
    byId("no-term").hidden = !workspace.term;
    if (subject?.name !== shown) term.value = (shown = subject?.name) ?? "";
    show(
      byId("instances"),
      instances.map((value) => h("option", { value })),
    );
  });
}
