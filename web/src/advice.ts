// The library's advice names commands and flags. This puts it in the page's terms.

import type { Commands } from "./protocol";

const LIMIT = "the page cannot raise this limit. Take smaller games, or prove the parts alone and join them";

const REWORDINGS: [RegExp, string][] = [
  [/(raise the limit|allow more|search further) with `--[^`]+`.*/g, LIMIT],
  [/the limit of `--max-saturation`/g, "the limit"],
  [/`--max-saturation` makes the search go further\./g, ""],
  [/, and the flag that raises it if there is one/g, ""],
  [/a path is relative to the file that imports it/g, "the page has no folders, so it goes by the file's name alone"],
  [/run `cgtproof hint`/g, "click Hint"],
  [/`cgtproof hint[^`]*--level 3`/g, "the third Hint"],
  [/`cgtproof hint[^`]*`/g, "Hint"],
  [/`cgtproof (prove|compare|canon)`/g, "the calculator"],
  [/`cgtproof normalize --depth N` shows its first N moves/g, "Play shows its moves"],
  [/`cgtproof rules` lists them/g, "lesson 4 lists them"],
  [/`cgtproof rules` lists the rules/g, "Lesson 4 lists the rules"],
  [/`cgtproof why` shows the chain of rewrites/g, "Why, in the calculator, shows the chain of rewrites"],
  [/`cgtproof grade`/g, "the marker"],
  [/, and run `cgtproof check`/g, ""],
  [/`cgtproof export FILE --to certificate` writes one/g, "Download writes one"],
  [/`--to certificate`/g, "a certificate"],
  [/leave the lemma out with `--only`/g, "take the lemma out of the file"],
  [/`compare`, `outcome` and `canon`, without `--proof`/g, "the calculator, where no proof is asked for"],
  [/`--details` has no measures/g, "there are no measures"],
  [/`outcome --details`/g, "Who wins"],
  [/`cgtproof steps FILE p\.1`/g, "`p.1`"],
  [/, and so must `--convention`/g, ""],
  [/both `--for`/g, "both ranges"],
  [/one `--for`/g, "one range"],
  [/`--for /g, "`"],
  [/`--period` and `--proof`/g, "a period and its proof"],
  [/leave out `--of outcome`/g, "ask for canonical forms"],
  [/`--proof`/g, "a period's proof"],
];

/** As SVG, Typst and LaTeX write it. */
const RAISE_IN_PICTURE = / Raise (--|\{-\}\{-\})(max(-|\{-\})nodes|depth) for more\./g;

/** The keys of an answer whose values are sentences. */
const PROSE = new Set(["message", "notes", "moves", "remarks", "truth", "conclusion", "breaking_line"]);

export function reworded(text: string): string {
  return REWORDINGS.reduce((sofar, [pattern, words]) => sofar.replace(pattern, words), text);
}

/** One value of the engine's answer to a command. */
export function forThePage(command: keyof Commands, key: string, value: unknown): unknown {
  if (key === "output" && typeof value === "string" && (command === "picture" || command === "step"))
    return value.replace(RAISE_IN_PICTURE, "");
  if (!PROSE.has(key)) return value;
  const reword = (item: unknown) => (typeof item === "string" ? reworded(item) : item);
  return Array.isArray(value) ? value.map(reword) : reword(value);
}
