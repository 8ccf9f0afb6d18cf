// The calculator's answer. It is shown at once, and its details as they come.

import { type Child, button, h, image, prose, show } from "../dom";
import type { Engine } from "../engine/client";
import { exportButtons } from "../files/downloads";
import type { Calculation, Context, Diagnostic, Explanation, Query } from "../protocol";
import { MEANINGS } from "./questions";
import { errors, highlighted, note, warnings } from "./view";

/** What an answer's card needs in order to ask for more. */
export interface Asking {
  engine: Engine;
  context: Context;
  /** Says which convention and which games were used. */
  basis: Child;
  openProof: (stem: string, text: string) => void;
}

/** A place that says "Working…" until its content comes, and then that, or why there is none. */
export function later(content: Promise<Child>, place = h("div", { class: "later" })): HTMLElement {
  show(place, note("Working…"));
  place.ariaBusy = "true";
  void content
    .catch((error: Error) => note(error.message))
    .then((child) => {
      show(place, child);
      place.ariaBusy = "false";
    });
  return place;
}

/** Buttons that open a proof, or save it for another checker. */
export function proofButtons(
  { engine, context, openProof }: Asking,
  label: string,
  stem: string,
  find: () => Promise<{ proof?: string | undefined; diagnostics: Diagnostic[] }>,
): Child {
  const outcome = h("div", { class: "later" });
  const source = async () => {
    const { proof, diagnostics } = await find();
    const [first] = diagnostics;
    if (proof === undefined)
      throw new Error(`There is no proof to give. ${[first?.message, ...(first?.notes ?? [])].join("; ")}`);
    return { ...context.source, file: `${stem}.cgp`, text: proof };
  };
  const open = async () => void openProof(stem, (await source()).text);
  const buttons = [button(label, () => later(open(), outcome)), exportButtons(engine, stem, source, outcome)];
  return [h("div", { class: "toolbar actions" }, buttons), outcome];
}

export function answerCard(asking: Asking, query: Query, { answer }: Calculation, showsSteps: boolean): Child {
  if (answer.result === null) return [errors(answer.diagnostics), warnings(answer.diagnostics), asking.basis];
  const { question, first, second } = query;
  const ask = (wanted: Query["wanted"]) =>
    asking.engine.call("calculate", { context: asking.context, query: { ...query, wanted } });
  const operand = (game: string) => h("span", { class: "operand" }, game);
  const result = h("strong", { class: "result" }, answer.result);
  const isNormalCanon = question === "canon" && asking.context.convention === "normal";
  const hasDetails = question === "outcome" || isNormalCanon;
  const steps = h("div", { class: "later" });
  const showSteps = () => later(ask("steps").then(simplification), steps);
  if (question === "canon" && showsSteps) showSteps();
  const isRefuted = answer.result === "false";
  return h(
    "section",
    { class: "card" },
    h("p", { class: "answer" }, question === "compare" ? [operand(first), " ", result, " ", operand(second)] : result),
    [MEANINGS[question]?.[answer.result], ...(answer.remarks ?? [])].map(
      (remark) => remark && h("p", {}, prose(remark)),
    ),
    answer.diagnostics
      .flatMap(({ code, notes }) => (code === "E0601" ? notes : []))
      .map((words) => h("p", { class: "detail" }, prose(words))),
    warnings(answer.diagnostics),
    asking.basis,
    question !== "count" &&
      proofButtons(
        asking,
        `Open the ${isRefuted ? "refutation" : "proof"} in the editor`,
        question,
        async () => (await ask("proof")).answer,
      ),
    question === "canon" && [h("p", {}, button("Show the steps", showSteps, { class: "link" })), steps],
    hasDetails && later(ask("details").then((details) => measures(details, answer.remarks ?? []))),
    isNormalCanon &&
      later(ask("thermograph").then(({ thermograph }) => thermograph && image(thermograph, "The thermograph"))),
  );
}

function measures({ answer, measures }: Calculation, saidAlready: string[]): Child {
  const { winning_moves: moves, strong_outcome: strong, remarks = [], diagnostics } = answer;
  const rows = [...measures];
  if (strong) rows.push(["strong outcome", strong]);
  if (moves)
    rows.push(
      ["Left's winning moves", moves.left.join("\n") || "none"],
      ["Right's winning moves", moves.right.join("\n") || "none"],
    );
  const failure = diagnostics.find(({ severity }) => severity === "error");
  return [
    h(
      "dl",
      {},
      rows.map(([name, value]) => [h("dt", {}, name), h("dd", {}, value)]),
    ),
    remarks.filter((remark) => !saidAlready.includes(remark)).map(note),
    failure && note(`There are no details: ${failure.message}.`),
  ];
}

function simplification({ answer, about_steps: remark }: Calculation): Child {
  if (!answer.steps) return [note("This game has no steps to show."), errors(answer.diagnostics)];
  const positions = answer.steps.positions.map(({ position, options, changes, value }) =>
    h(
      "li",
      {},
      h("pre", {}, position, options !== position && `\n= ${options}`),
      changes.map(({ reason }) => h("div", {}, prose(reason))),
      h("pre", {}, `= ${value}`),
    ),
  );
  return [remark && note(remark), h("ol", { class: "simplification" }, positions)];
}

export function explanationCard({ equal, sequent, chain, length, play, difference, rests_on }: Explanation): Child {
  const rewrites = chain.map(({ rule, backwards, before, after }) =>
    h("li", {}, rule, backwards && ", from right to left", highlighted("  ", before), highlighted("= ", after)),
  );
  const steps = [...rewrites, ...play.map((move) => h("li", {}, prose(move)))];
  return h(
    "section",
    { class: "card" },
    h(
      "p",
      { class: "answer" },
      h("strong", { class: "result" }, equal ? "the same" : "not the same"),
      ` strategy for ${sequent}`,
    ),
    steps.length > 0 && h("ol", {}, steps),
    length > chain.length && note(`These are the first ${chain.length} of ${length} rewrites.`),
    difference.map((words) => h("p", {}, prose(words))),
    rests_on.length > 0 && note(`This rests on \`${rests_on.join("`, `")}\`.`),
  );
}
