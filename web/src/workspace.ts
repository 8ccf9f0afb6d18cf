// The open file, what the engine last said of it, and the proof that the views show.

import { Editor } from "./editor/editor";
import { type Engine, Superseded } from "./engine/client";
import type { Goal, Report, Verdict } from "./protocol";
import type { Entry, Shelf } from "./shelf";
import type { Store } from "./storage";

const TYPING_PAUSE_MS = 200;

export interface Analysis {
  text: string;
  report: Report;
  goals: Goal[];
}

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
  /** Why the text was not checked. */
  failure?: string;
  private chosen?: string;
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
      () => this.edited(),
      (line) => this.chooseAt(line),
    );
    this.entry = shelf.find(store.get("open"));
    store.watch((key) => {
      const saved = shelf.read(this.entry);
      const isDeleted = store.get(key) === undefined && this.entry.original === undefined;
      if (key === `text/${this.entry.path}` && !isDeleted && saved !== this.editor.text) {
        this.editor.load(saved);
        void this.check();
      }
    });
  }

  get isCurrent(): boolean {
    return this.analysis?.text === this.editor.text;
  }

  /** The views show one strategy, so a claim with two parts is here twice, as `p.1` and `p.2`. */
  get proofs(): Verdict[] {
    return this.analysis?.report.results.filter((verdict) => verdict.name !== null).flatMap(partsOf) ?? [];
  }

  /** The one that was chosen, or else the first that needs work, or else the last. */
  get proof(): Verdict | undefined {
    const { proofs } = this;
    return (
      proofs.find(({ name }) => name === this.chosen) ??
      proofs.find(({ name }) => name && this.chosen && wholeName(name) === wholeName(this.chosen)) ??
      proofs.find(({ status }) => status !== "valid") ??
      proofs.at(-1)
    );
  }

  /** What to ask the engine about. */
  get subject(): { text: string; name: string } | undefined {
    const name = this.proof?.name;
    return this.analysis && name ? { text: this.analysis.text, name } : undefined;
  }

  onChange(listener: () => void): void {
    this.listeners.push(listener);
  }

  open(entry: Entry): void {
    [this.entry, this.analysis, this.chosen] = [entry, undefined, undefined];
    this.store.set("open", entry.path);
    this.editor.load(this.shelf.read(entry));
    void this.check();
  }

  choose(name: string): void {
    this.chosen = name;
    if (this.proof) this.editor.reveal(this.proof);
    this.announce();
  }

  async check(): Promise<void> {
    clearTimeout(this.timer);
    this.engine.supersede();
    this.failure = undefined;
    this.announce();
    const { text } = this.editor;
    try {
      this.analysis = { text, ...(await this.engine.call("check", { text })) };
      this.editor.annotate(this.analysis.report.diagnostics, this.analysis.goals);
      const typedIn = this.editor.hasFocus ? this.proofAt(this.editor.cursorLine) : undefined;
      this.chosen = (typedIn ?? this.proof)?.name ?? undefined;
    } catch (error) {
      if (error instanceof Superseded) return;
      [this.analysis, this.failure] = [undefined, (error as Error).message];
      this.editor.annotate([], []);
    }
    this.announce();
  }

  private edited(): void {
    this.shelf.write(this.entry, this.editor.text);
    this.engine.supersede();
    this.failure = undefined;
    clearTimeout(this.timer);
    this.timer = setTimeout(() => void this.check(), this.editor.hasFocus ? TYPING_PAUSE_MS : 0);
    this.announce();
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
