// Typing `\sigma` for σ, and `\1` for ₁.

import { autocompletion, type CompletionContext } from "@codemirror/autocomplete";
import { EditorView } from "@codemirror/view";

/** No name begins another, so each is replaced as soon as it is complete. */
// prettier-ignore
export const SYMBOLS: Record<string, string> = {
  sigma: "σ", pi: "π", ".": "·", cdot: "·", to: "→", cross: "⇸", le: "≤", ne: "≠", gives: "⇒",
  ge: "≥", cong: "≅", parallel: "‖",
  up: "↑", down: "↓", Up: "⇑", Down: "⇓", star: "∗", pm: "±", mu: "μ", nu: "ν", "<": "⟨", ">": "⟩", empty: "∅",
  ...Object.fromEntries([..."₀₁₂₃₄₅₆₇₈₉"].map((digit, value) => [value, digit])),
};

const UNFINISHED = /\\([A-Za-z]*|[\d.<>])$/;

const replaceWhenComplete = EditorView.inputHandler.of((view, from, to, typed) => {
  const before = view.state.sliceDoc(Math.max(view.state.doc.lineAt(from).from, from - 12), from);
  const [whole = "", name = ""] = UNFINISHED.exec(before + typed) ?? [];
  const symbol = Object.hasOwn(SYMBOLS, name) ? SYMBOLS[name] : undefined;
  if (!symbol || whole.length < typed.length) return false;
  const start = from + typed.length - whole.length;
  view.dispatch({
    changes: { from: start, to, insert: symbol },
    selection: { anchor: start + 1 },
    userEvent: "input.type",
  });
  return true;
});

function complete(context: CompletionContext) {
  const typed = context.matchBefore(UNFINISHED);
  const options = Object.entries(SYMBOLS).map(([name, symbol]) => ({
    label: `\\${name}`,
    detail: symbol,
    apply: symbol,
  }));
  return typed && { from: typed.from, options };
}

export const symbolInput = [replaceWhenComplete, autocompletion({ override: [complete], icons: false })];
