// The open file, what the engine last said of it, and the proof that the views show.

import { notify } from "./dialog";
import { Editor, type Origin } from "./editor/editor";
import { type Engine, Stopped, Superseded } from "./engine/client";
import { type Exercise, exercisesOf } from "./marks";
import type { Checked, Counterexample, Goal, Source, Subject, Verdict } from "./protocol";
import type { Entry, Shelf } from "./shelf";
import type { Store } from "./storage";

const TYPING_PAUSE_MS = 200;

export type Analysis = Checked & { source: Source };

function partsOf(verdict: Verdict): Verdict[] {
  const part = (sequent: string, place: number) => ({
    ...verdict,
    name: `${verdict.name}.${place + 1}`,
    statement: `${verdict.statement}, part ${place + 1}: ${sequent}`,
  });
  return verdict.parts?.map(part) ?? [verdict];
}

/** `p` for `p.1`, and any other name as it is. */
export function wholeName(name: string): string {
  return name.replace(/\.[12]$/, "");
}

export class Workspace {
  readonly editor: Editor;
  entry: Entry;
  /** It may be of an earlier text. */
  analysis?: Analysis;
  /** Whether the analysis is of the text and the imports as they are now. */
  isCurrent = false;
  /** Why the text was not checked. */
  failure?: string;
  private chosen?: string;
  /** What the views show in place of a proof, by that proof's name. */
  private readonly terms = new Map<string, string>();
  /** A whole text that has been pasted, and may be a sheet. */
  private pasted?: string;
  private timer?: number;
  private readonly listeners: (() => void)[] = [];

  constructor(
    parent: HTMLElement,
    readonly engine: Engine,
    readonly shelf: Shelf,
    readonly store: Store,
  ) {
    this.editor = new Editor(
      parent,
      (origin) => this.edited(origin),
      (line) => this.chooseAt(line),
    );
    this.entry = shelf.find(store.get("open"));
    store.watch((key) => this.followOtherTab(key));
  }

  /**
   * The views show one strategy, so a claim with two parts is here twice, as `p.1` and `p.2`.
   * An assertion is here while it has a hole, and goes by its line.
   */
  get proofs(): Verdict[] {
    const listed = (verdict: Verdict) => {
      if (verdict.name !== null) return partsOf(verdict);
      return this.goalsIn(verdict).length > 0 ? [{ ...verdict, name: `line ${verdict.line}` }] : [];
    };
    return this.analysis?.report.results.flatMap(listed) ?? [];
  }

  /** The one that was chosen, or else the first that needs work, or else the last. */
  get proof(): Verdict | undefined {
    const { proofs } = this;
    return (
      proofs.find(({ name }) => name === this.chosen) ??
      proofs.find(({ name }) => name && this.chosen && wholeName(name) === wholeName(this.chosen)) ??
      proofs.find((proof) => proof.status !== "valid" || this.shortfall(proof)) ??
      proofs.at(-1)
    );
  }

  /** The term that the user has asked to see in place of the chosen proof. */
  get term(): string | undefined {
    return this.terms.get(this.proof?.name ?? "");
  }

  /** Small instances of the chosen theorem. */
  get instances(): string[] {
    const name = this.proof?.name;
    return this.analysis?.examples?.instances.filter(({ theorem }) => theorem === name).map(({ term }) => term) ?? [];
  }

  get counterexamples(): Counterexample[] {
    const name = wholeName(this.proof?.name ?? "");
    return this.analysis?.examples?.counterexamples.filter(({ proof }) => proof === name) ?? [];
  }

  /** What to ask the engine about. A theorem is a strategy only at given arguments. */
  get subject(): Subject | undefined {
    const { proof } = this;
    const isStrategy = proof?.kind === "proof" || proof?.kind === "lemma";
    const name = this.term ?? (isStrategy ? proof.name : this.instances[0]);
    return this.analysis && name ? { source: this.analysis.source, name } : undefined;
  }

  /** The other files that the text reads. */
  get imports(): Entry[] {
    const visible = this.shelf.visibleFrom(this.entry);
    return this.analysis?.imports.flatMap((file) => visible.get(file) ?? []) ?? [];
  }

  /** The places among the file's goals of those in a statement. */
  goalsIn({ kind, name, line, end_line: end }: Verdict): number[] {
    const isIn = (goal: Goal) =>
      kind === "assertion"
        ? goal.proof === null && line <= goal.line && goal.line <= end
        : goal.proof === wholeName(name ?? "");
    return this.analysis?.goals.flatMap((goal, place) => (isIn(goal) ? [place] : [])) ?? [];
  }

  source(): Source {
    return this.shelf.source(this.entry, this.editor.text);
  }

  /** The exercise that a proof answers, if the answer does not count. */
  shortfall({ name }: Verdict): Exercise | undefined {
    const exercises = exercisesOf(this.analysis?.marks);
    return exercises.find((exercise) => exercise.name === wholeName(name ?? "") && exercise.grade !== "ok");
  }

  onChange(listener: () => void): void {
    this.listeners.push(listener);
  }

  open(entry: Entry, proof?: string): void {
    [this.entry, this.analysis, this.chosen] = [entry, undefined, proof];
    this.terms.clear();
    this.store.set("open", entry.path);
    this.editor.load(this.shelf.read(entry));
    void this.check();
  }

  /** It throws if the name cannot be had. */
  rename(name: string): void {
    if (this.shelf.read(this.entry) !== this.editor.text) this.shelf.write(this.entry, this.editor.text);
    this.entry = this.shelf.rename(this.entry, name);
    this.store.set("open", this.entry.path);
    void this.check();
  }

  /** Marks the file against its text and its imports as they are now, or against nothing but its own comments. */
  setSheet(isSheet: boolean): void {
    const { shelf } = this;
    shelf.setOriginal(this.entry, isSheet ? this.editor.text : undefined);
    const own = this.imports.filter((other) => other.builtIn === undefined);
    if (isSheet) own.forEach((other) => shelf.setOriginal(other, shelf.read(other)));
    void this.check();
  }

  choose(name: string): void {
    this.chosen = name;
    if (this.proof) this.editor.reveal(this.proof);
    this.announce();
  }

  /** Shows a term in place of the chosen proof, or the proof again. */
  showTerm(term: string | undefined): void {
    const name = this.proof?.name ?? "";
    if (term) this.terms.set(name, term);
    else this.terms.delete(name);
    this.announce();
  }

  checkAgain(): void {
    this.shelf.setStopped(this.entry, false);
    void this.check();
  }

  private async check(): Promise<void> {
    this.invalidate();
    const source = this.source();
    try {
      if (this.shelf.isStopped(this.entry)) throw new Stopped();
      const checked = await this.engine.call("check", { source });
      if (checked.marks && !checked.marks.is_handed_out && this.pasted === source.text) {
        this.pasted = undefined;
        return this.setSheet(true);
      }
      this.accept({ source, ...checked });
    } catch (error) {
      if (error instanceof Superseded) return;
      if (error instanceof Stopped) this.shelf.setStopped(this.entry, true);
      [this.analysis, this.failure] = [undefined, (error as Error).message];
      this.editor.annotate(source.file, [], []);
    }
    this.announce();
  }

  private accept(analysis: Analysis): void {
    const refuting = (from?: Analysis) => from?.examples?.counterexamples.map(({ term }) => term) ?? [];
    const [before, now] = [refuting(this.analysis), refuting(analysis)];
    for (const [name, term] of this.terms) {
      if (before.includes(term) && !now.includes(term)) this.terms.delete(name);
    }
    [this.analysis, this.isCurrent] = [analysis, true];
    this.editor.annotate(analysis.source.file, analysis.report.diagnostics, analysis.goals);
    const typedIn = this.editor.hasFocus ? this.proofAt(this.editor.cursorLine) : undefined;
    this.chosen = (typedIn ?? this.proof)?.name ?? undefined;
  }

  private invalidate(): void {
    clearTimeout(this.timer);
    this.engine.supersede();
    [this.failure, this.isCurrent] = [undefined, false];
    this.announce();
  }

  private edited(origin: Origin): void {
    const { text } = this.editor;
    this.pasted = origin === "pasted whole" && this.entry.builtIn === undefined ? text : undefined;
    if (origin !== "another tab") this.shelf.write(this.entry, text);
    this.shelf.setStopped(this.entry, false);
    this.checkSoon(this.editor.hasFocus || origin === "another tab" ? TYPING_PAUSE_MS : 0);
  }

  private checkSoon(delay: number): void {
    this.invalidate();
    this.timer = setTimeout(() => void this.check(), delay);
  }

  private followOtherTab(key: string): void {
    const { entry, shelf } = this;
    if (key === `text/${entry.path}`) {
      if (!shelf.isSaved(entry) && entry.builtIn === undefined)
        notify(`Another tab has renamed or deleted ${entry.file}. An edit here saves it again.`);
      else if (shelf.read(entry) !== this.editor.text) this.editor.follow(shelf.read(entry));
    } else if (/^(text|original)\//.test(key)) {
      const mayMatter = key.endsWith(`/${entry.file}`) || this.editor.text.includes("import");
      if (mayMatter) this.checkSoon(TYPING_PAUSE_MS);
      else this.announce();
    }
  }

  private proofAt(line: number): Verdict | undefined {
    const here = this.proofs.filter((proof) => proof.line <= line && line <= proof.end_line);
    return here.find((proof) => proof.parts && proof.name === this.chosen) ?? here[0];
  }

  private chooseAt(line: number): void {
    const name = this.isCurrent ? this.proofAt(line)?.name : undefined;
    if (name && name !== this.chosen) {
      this.chosen = name;
      this.announce();
    }
  }

  private announce(): void {
    this.listeners.forEach((listener) => listener());
  }
}
