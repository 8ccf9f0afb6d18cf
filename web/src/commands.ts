// What the page does for each command that a lesson may name.

import { openDialog } from "./dialog";
import { h } from "./dom";
import type { Action, CommandReader } from "./editor/commands";
import type { Engine } from "./engine/client";
import type { Convention, Measure, Order } from "./protocol";
import type { Tabs } from "./tabs";
import type { CalculatorView } from "./views/calculator";
import type { CourseView } from "./views/course";
import type { CutsView } from "./views/cuts";
import type { PlayView } from "./views/play";
import type { ProofView } from "./views/proof";
import { CONVENTIONS, type Kind, QUESTIONS } from "./views/questions";
import type { View } from "./views/view";
import { type Workspace, wholeName } from "./workspace";

export interface Views {
  proof: ProofView;
  cuts: CutsView;
  play: PlayView;
  calculator: CalculatorView;
  course: CourseView;
}

const FLAGS_WITH_VALUES = [
  "hint",
  "level",
  "order",
  "only",
  "convention",
  "for",
  "of",
  "with",
  "format",
  "limit",
  "depth",
];
const ORDERS: Order[] = ["outermost", "innermost", "random"];
const MEASURES: Measure[] = ["canon", "outcome", "grundy"];

/** The words of a command line, apart from its flags. */
function parse(command: string): { words: string[]; flags: Map<string, string[]> } {
  const pieces = [...command.matchAll(/'([^']*)'|"([^"]*)"|\S+/g)].map((match) => match[1] ?? match[2] ?? match[0]);
  const words: string[] = [];
  const flags = new Map<string, string[]>();
  for (let piece = pieces.shift(); piece !== undefined; piece = pieces.shift()) {
    const flag = /^--([a-z-]+)$/.exec(piece)?.[1];
    if (flag === undefined) words.push(piece);
    else flags.set(flag, [...(flags.get(flag) ?? []), (FLAGS_WITH_VALUES.includes(flag) && pieces.shift()) || ""]);
  }
  return { words, flags };
}

function conventionNamed(flag: string | undefined): Convention | undefined {
  return (Object.keys(CONVENTIONS) as Convention[]).find((convention) => convention.split(" ").at(-1) === flag);
}

async function showLibrary(engine: Engine): Promise<void> {
  const modules = await engine.call("library", {});
  openDialog(
    "The library",
    modules.map(([name, text]) => h("details", {}, h("summary", {}, `import "${name}"`), h("pre", {}, text))),
  );
}

export function commandReader(workspace: Workspace, engine: Engine, tabs: Tabs, views: Views): CommandReader {
  /** Shows a proof, or a term, of the open file. */
  const showing = (label: string, name: string | undefined, view: View, prepare?: () => void): Action => ({
    label,
    run: () => {
      const isProof = workspace.proofs.some((proof) => proof.name && wholeName(proof.name) === wholeName(name ?? ""));
      if (name && isProof) workspace.choose(name);
      if (name) workspace.showTerm(isProof ? undefined : name);
      prepare?.();
      tabs.jumpTo(view);
    },
  });

  return (command) => {
    const { words, flags } = parse(command);
    const [verb = "", first, second] = words;
    const flag = (name: string) => flags.get(name)?.[0];
    const asking = (kind: Kind, texts: string[]): Action => ({
      label: `${QUESTIONS[kind].label}: ${texts.join(kind === "compare" ? " and " : ", ")}`,
      run: () => {
        tabs.jumpTo(views.calculator);
        const of = MEASURES.find((measure) => measure === flag("of"));
        views.calculator.ask(kind, texts, {
          convention: conventionNamed(flag("convention")),
          of,
          steps: flags.has("steps"),
        });
      },
    });
    switch (verb) {
      case "check":
        return showing("the checker, which is always on here", undefined, views.proof);
      case "learn": {
        const exercise = flag("hint");
        if (exercise) return showing("Hint, under Course", undefined, views.course, () => views.course.hint(exercise));
        return { label: "Start the course", run: () => views.course.begin() };
      }
      case "hint":
        if (!second) return showing("Hint, under Course", undefined, views.course);
        return showing("Hint, under Proof", second, views.proof, () => views.proof.showAs("derivation", 1));
      case "tree": {
        const mode = flags.has("strategy") ? "strategy" : "derivation";
        const label = `See ${second} as a ${mode === "strategy" ? "strategy tree" : "derivation"}`;
        return second ? showing(label, second, views.proof, () => views.proof.showAs(mode)) : undefined;
      }
      case "play":
        return second ? showing(`Play against ${second}`, second, views.play) : undefined;
      case "steps": {
        const order = ORDERS.find((own) => own === flag("order"));
        const label = order ? `Rewrite ${second} in ${order} order` : `Eliminate the cuts of ${second} by clicking`;
        return second ? showing(label, second, views.cuts, () => views.cuts.restart(order)) : undefined;
      }
      case "normalize": {
        const name = flag("only");
        const run = () => views.cuts.restart("outermost");
        return name ? showing(`Rewrite ${name} to its normal form`, name, views.cuts, run) : undefined;
      }
      case "library":
        return { label: "The library", run: () => void showLibrary(engine).catch(() => undefined) };
      case "why":
        return second ? asking("why", [second]) : undefined;
      case "table":
        return first ? asking("table", [first, (flags.get("for") ?? []).join(", ")]) : undefined;
      default:
        return first && Object.hasOwn(QUESTIONS, verb) ? asking(verb as Kind, words.slice(1)) : undefined;
    }
  };
}
