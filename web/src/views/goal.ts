// One hole: what it must prove, what is known there, and what may be written in it.

import { type Child, button, field, form, h, prose } from "../dom";
import type { Goal, Hint } from "../protocol";
import { note } from "./view";

export type Write = (term: string) => void;

function fills({ fills, open_moves: open }: Goal, write: Write): Child {
  const buttons = fills.map((fill) =>
    h(
      "button",
      { type: "button", class: "fill", "data-next": true, "data-key": "fill", onclick: () => write(fill.text) },
      h("code", {}, fill.text),
      h("span", {}, fill.words, fill.leaves && h("small", {}, `leaves ${fill.leaves}`)),
    ),
  );
  if (buttons.length > 0) return h("div", { class: "fills" }, buttons);
  return !open && note("No move or reply can be offered here. If Left has no move, undo an earlier choice.");
}

/** A rule that needs something typed. */
function asking(label: string, placeholder: string, verb: string, use: (typed: string) => void): Child {
  const input = field({ required: true, placeholder });
  const submit = h("button", { "data-key": verb }, verb);
  return form({ class: "toolbar" }, () => use(input.value), h("label", {}, `${label} `, input), submit);
}

/** Left's moves in a theorem, of which there is one for each value of a variable. */
function openMoves(moves: string[], write: Write): Child {
  return ["σ", "π"].map((head) => {
    const clauses = moves.filter((move) => move.startsWith(head)).map((move) => `\`${move.slice(2, -1)}\``);
    return (
      clauses.length > 0 && [
        note(`By ${head}, Left may move to ${clauses.join(", or ")}.`),
        asking(`By ${head}, move to`, "one of those", `Move by ${head}`, (game) => write(`${head}<${game}>·?`)),
      ]
    );
  });
}

export function choices(goal: Goal, isInTheorem: boolean, write: Write): Child {
  const cut = (game: string) => {
    const term = `? ;<${game}> ?`;
    write(goal.has_two_parts ? `(${term}, ${term})` : `(${term})`);
  };
  const facts = goal.known?.map((fact) => h("li", {}, prose(fact)));
  return [
    facts && h("div", { class: "known" }, "Known here:", h("ul", {}, facts)),
    fills(goal, write),
    openMoves(goal.open_moves ?? [], write),
    isInTheorem &&
      asking("Cases on", "such as n > 0", "Split", (condition) => write(`(if ${condition} then ? else ?)`)),
    asking("Cut through", "a game, such as 1/2", "Cut", cut),
  ];
}

export function hintList({ truth, rule, moves, term, caution }: Hint, write: Write): Child {
  return [
    h(
      "ol",
      { class: "hints" },
      [truth, rule, moves].map((words) => words && h("li", {}, prose(words))),
      term &&
        h(
          "li",
          {},
          h("code", {}, term),
          " ",
          button("Write it", () => write(term)),
        ),
    ),
    caution && note(caution),
  ];
}
