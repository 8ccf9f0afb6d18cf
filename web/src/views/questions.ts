// What the calculator can be asked.

import type { Convention, Measure, Question } from "../protocol";

export type Kind = Question | "table" | "why";

/** With the label and a sample for each field. */
export const QUESTIONS: Record<Kind, { label: string; fields: Record<string, string> }> = {
  compare: { label: "Compare", fields: { "First game": "^ + ^", "Second game": "*" } },
  canon: { label: "Canonical form", fields: { Game: "domineering(2, 3)" } },
  outcome: { label: "Who wins", fields: { Game: "nim(3, 4, 5)" } },
  grundy: { label: "Grundy value", fields: { Game: "kayles(10)" } },
  invertible: { label: "Invertible", fields: { Game: "*" } },
  prove: { label: "Prove", fields: { Sequent: "1/2 + 1/2 -> 1" } },
  count: { label: "Count strategies", fields: { Sequent: "0 -> *2 + *2" } },
  table: { label: "Table", fields: { Game: "domineering(1, n)", Ranges: "n=0..20" } },
  why: { label: "Why", fields: { "Equation between strategies": "(1 : * -> *) ; 1 = 1" } },
};

export const CONVENTIONS: Record<Convention, string> = {
  normal: "normal play",
  misere: "misère play",
  "misere dicot": "misère play among dicots",
  "misere dead_ending": "misère play among dead-ending games",
};

export const MEASURES: Record<Measure, string> = {
  canon: "canonical forms",
  outcome: "who wins",
  grundy: "Grundy values",
};

export const MEANINGS: Partial<Record<Question, Record<string, string>>> = {
  compare: {
    "<": "The first is less: the second is better for Left.",
    ">": "The first is greater: it is better for Left.",
    "=": "They are equal in value.",
    "||": "They are confused: neither is at least the other.",
  },
  outcome: {
    L: "Left wins, whoever starts.",
    R: "Right wins, whoever starts.",
    N: "Whoever starts wins.",
    P: "Whoever starts loses.",
    DD: "Best play goes on for ever, whoever starts: a draw.",
    LD: "Left wins if she starts, and it is a draw if Right does.",
    RD: "Left loses if she starts, and it is a draw if Right does.",
    DL: "Right loses if he starts, and it is a draw if Left does.",
    DR: "Right wins if he starts, and it is a draw if Left does.",
  },
  invertible: { true: "The game plus its negative is 0.", false: "The game plus its negative is not 0." },
};
