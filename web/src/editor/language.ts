// Colours for .cgp text. Only the engine decides what the text means.

import { HighlightStyle, StreamLanguage, syntaxHighlighting } from "@codemirror/language";
import { tags } from "@lezer/highlight";

const TOKENS: [RegExp, string | null][] = [
  [/^(#|\/\/).*/u, "comment"],
  [/^"[^"]*"?/u, "string"],
  [/^(game|proof|assert|import|convention|atom|assume|axiom|rec|auto|mu|nu)(?![\p{L}\p{N}_'])|^[μν]/u, "keyword"],
  // These two are names, unless a game or a term follows.
  [
    /^(calc|by)(?=\s+(?!(game|proof|assert|import|convention|atom|assume|axiom|rec|by)\s+[\p{L}"])([\p{L}\p{N}_?([{*∗^↑↓⇑⇓]|([-−±]|\+-)[^\s>|]))/u,
    "keyword",
  ],
  // These are names, unless another name follows.
  [/^(number|family|theorem)(?=\s+(?!(by|div|mod|xor|and|or|if|then|else|for|in)\s+[^\s:=])\p{L})/u, "keyword"],
  // And these, unless an operand or the end of the line follows.
  [
    /^(if|then|else|choose|where|in|match|with|for|decreasing|div|mod|xor|and|or|not)(?=\s*($|#)|\s+([\p{L}\p{N}_?([{*∗^↑↓⇑⇓]|([-−±]|\+-)[^\s>|]))/u,
    "keyword",
  ],
  [/^nat(?=\s*[,)>⟩])/u, "keyword"],
  [/^(σ|π|sigma|pi)(_?[\d₀-₉]+|_\{\d+\})?(?![\p{L}\p{N}_'])/u, "atom"],
  [/^\?[\p{L}\p{M}\p{N}_']*/u, "meta"],
  [/^[\p{L}_][\p{L}\p{M}\p{N}_']*/u, null],
  [/^[\d/*∗^↑↓⇑⇓]+/u, "number"],
  [/^(-\|->|<->|[-~=]>|[<:=]=|>=(?=\s)|[≅↔⟷≥⩾‖∥→⟶≤⇸↛⧏⇒;])/u, "operator"],
];

const language = StreamLanguage.define({
  token(stream) {
    // A line of prose is set in a narrower font, so that a lesson fits beside the views. An indented one is a display.
    if (stream.sol() && stream.match(/^# (?!.*\s\s)\S.*/u)) return "docComment";
    const found = TOKENS.find(([pattern]) => stream.match(pattern));
    if (!found) stream.next();
    return found?.[1] ?? null;
  },
  languageData: { commentTokens: { line: "#" } },
});

const style = HighlightStyle.define(
  (["docComment", "comment", "string", "keyword", "atom", "meta", "number", "operator"] as const).map((name) => ({
    tag: tags[name],
    class: `token-${name}`,
  })),
);

export const highlighting = [language, syntaxHighlighting(style)];
