// Questions about games. It has its own worker, so a long search does not hold up the editor.

import { type Child, button, field, form, h, prose, select, show } from "../dom";
import type { Engine } from "../engine/client";
import type { Context, Convention, Diagnostic, Measure } from "../protocol";
import type { Workspace } from "../workspace";
import { type Asking, answerCard, explanationCard, later } from "./answer";
import { CONVENTIONS, type Kind, MEASURES, QUESTIONS } from "./questions";
import { axesOf, tableCard } from "./value-table";
import { View, errors, note } from "./view";

/** The convention that the open file states. */
const OF_FILE = "file";

function isConvention(words: string): words is Convention {
  return Object.hasOwn(CONVENTIONS, words);
}

export class CalculatorView extends View {
  override readonly showsProof = false;
  private kind: Kind = "compare";
  private convention: Convention | typeof OF_FILE = OF_FILE;
  private measure: Measure = "canon";
  private readonly fields = new Map<Kind, HTMLInputElement[]>();
  private readonly result = h("div", { role: "status" });
  /** All that the answer took from the open file. */
  private basis = "";

  constructor(
    workspace: Workspace,
    private readonly engine: Engine,
    private readonly showProof: () => void,
  ) {
    super("Calculator", workspace);
  }

  /** Fills the form in, and answers it. */
  ask(kind: Kind, texts: string[], options: { convention?: Convention; of?: Measure; steps: boolean }): void {
    [this.kind, this.convention, this.measure] = [kind, options.convention ?? OF_FILE, options.of ?? "canon"];
    this.inputs().forEach((input, place) => (input.value = texts[place] ?? ""));
    this.refresh();
    this.calculate(options.steps);
  }

  override follow(): void {
    if (this.workspace.isCurrent && this.basis !== this.currentBasis()) this.forget();
    if (!this.element.hasChildNodes()) this.refresh();
  }

  protected render(): Child {
    const changed = (change: () => void) => {
      change();
      this.forget();
      this.refresh();
    };
    const questions = Object.entries(QUESTIONS).map(([kind, { label }]) =>
      button(label, () => changed(() => (this.kind = kind as Kind)), { "aria-pressed": kind === this.kind }),
    );
    const inputs = this.inputs();
    const conventions = { [OF_FILE]: "as in the open file", ...CONVENTIONS };
    return [
      h("div", { class: "toolbar questions" }, questions),
      form(
        { class: "question" },
        () => this.calculate(false),
        Object.keys(QUESTIONS[this.kind].fields).map((label, place) => h("label", {}, label, inputs[place])),
        this.kind === "table" &&
          h(
            "label",
            {},
            "Entries",
            select("Entries", MEASURES, this.measure, (of) => changed(() => (this.measure = of))),
          ),
        this.kind !== "why" &&
          h(
            "label",
            {},
            "Convention",
            select<Convention | typeof OF_FILE>("Convention", conventions, this.convention, (chosen) =>
              changed(() => (this.convention = chosen)),
            ),
          ),
        h("button", { class: "primary", "data-key": "calculate" }, "Calculate"),
      ),
      this.result,
      note(
        this.kind === "why"
          ? "Write two terms of the open file with `=` between them, such as `f ; g = h`."
          : 'Games look like `3/4`, `*2`, `^`, `{1 | -1}`, `nim(3, 5)`, `domineering(3, 3)` or `toads_and_frogs("TT.FF")`, with `+` and `-`. The games and families of the open file have their names here too.',
      ),
    ];
  }

  private inputs(): HTMLInputElement[] {
    const input = (value: string, place: number) =>
      field({ value, required: true, "data-key": `field ${place}`, oninput: () => this.forget() });
    const inputs = this.fields.get(this.kind) ?? Object.values(QUESTIONS[this.kind].fields).map(input);
    this.fields.set(this.kind, inputs);
    return inputs;
  }

  private currentBasis(): string {
    const { analysis, entry, imports, shelf, editor } = this.workspace;
    const own = this.kind === "why" ? editor.text : analysis?.definitions;
    return JSON.stringify([entry.path, own, imports.map((other) => shelf.read(other))]);
  }

  /** An answer must not stand beneath another question. */
  private forget(): void {
    this.engine.supersede();
    this.basis = this.currentBasis();
    show(this.result);
  }

  private calculate(showsSteps: boolean): void {
    this.forget();
    const [first = "", second = ""] = this.inputs().map(({ value }) => value);
    show(this.result, later(this.answer(first, second, showsSteps)));
  }

  private async answer(first: string, second: string, showsSteps: boolean): Promise<Child> {
    const { kind, engine } = this;
    if (kind === "why") {
      const found = await engine.call("why", { source: this.workspace.source(), equation: first });
      return found.sequent === undefined ? errors(found.diagnostics) : explanationCard(found);
    }
    if (kind === "table") {
      const axes = axesOf(second);
      const query = { game: first, axes, of: this.measure, period: axes.length === 1, proof: false };
      const [asking, table] = await this.inContext(
        (context) => engine.call("tabulate", { context, query }),
        ({ diagnostics }) => diagnostics,
      );
      return tableCard(asking, query, table);
    }
    const query = { question: kind, first, second, wanted: "answer" as const };
    const [asking, calculation] = await this.inContext(
      (context) => engine.call("calculate", { context, query }),
      ({ answer }) => answer.diagnostics,
    );
    return answerCard(asking, query, calculation, showsSteps);
  }

  /** Asks with the open file's games, or without them if they have a mistake. */
  private async inContext<Result>(
    ask: (context: Context) => Promise<Result>,
    diagnosticsOf: (result: Result) => Diagnostic[],
  ): Promise<[Asking, Result]> {
    const { engine, workspace } = this;
    const whole = workspace.source();
    const { text = "", convention: stated } = await engine.call("definitions", { source: whole });
    const convention = this.convention === OF_FILE ? (stated ?? "normal") : this.convention;
    if (!isConvention(convention)) throw new Error("The open file states a convention that does not exist.");
    let context = { source: { ...whole, text }, convention };
    let result = await ask(context);
    const isOfFile = ({ severity, file }: Diagnostic) => severity === "error" && file?.endsWith(".cgp");
    const mistake = diagnosticsOf(result).find(isOfFile);
    if (mistake) {
      context = { ...context, source: { ...whole, text: "" } };
      result = await ask(context);
    }
    const games = mistake
      ? `, without the games of ${whole.file}, since ${mistake.message}`
      : text && `, with the games of ${whole.file}`;
    const basis = h("p", { class: "note basis" }, "In ", h("b", {}, CONVENTIONS[convention]), prose(`${games}.`));
    const openProof = (stem: string, proof: string) => {
      workspace.open(workspace.shelf.add(stem, proof));
      this.showProof();
    };
    return [{ engine, context, basis, openProof }, result];
  }
}
