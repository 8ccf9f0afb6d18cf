// What the views beside the editor have in common.

import { type Child, button, h, prose, show } from "../dom";
import { isIn } from "../editor/editor";
import { Superseded } from "../engine/client";
import type { Counterexample, Diagnostic, Highlighted, Subject } from "../protocol";
import type { Workspace } from "../workspace";

const WARNINGS_SHOWN = 5;

export abstract class View {
  readonly element = h("div", { class: "view", role: "tabpanel", tabindex: -1 });
  /** Whether it shows the chosen proof. */
  readonly showsProof: boolean = true;
  private latest = 0;

  constructor(
    readonly title: string,
    protected readonly workspace: Workspace,
  ) {}

  protected abstract render(): Child | Promise<Child>;

  /** Fits what is drawn to the room that it has. */
  fit(): void {}

  /** Follows the workspace. What is shown stays, dimmed, while the text is being checked. */
  follow(): void {
    const { isCurrent, failure } = this.workspace;
    if (isCurrent || failure) return this.refresh();
    this.latest++;
    this.element.ariaBusy = "true";
  }

  protected refresh(): void {
    void this.redraw(++this.latest);
  }

  /** A handler that makes a change and then draws. Choices are numbered, so one made in a stale drawing is dropped. */
  protected action(change: () => void): () => void {
    return () => {
      if (this.element.ariaBusy === "true") return;
      change();
      this.refresh();
    };
  }

  /** Why there is no strategy to show. */
  protected noProof(): Child {
    const { failure, proof } = this.workspace;
    if (failure) return note(`The text has not been checked. ${failure}`);
    if (proof?.kind === "assertion") return note("To see a term of this assertion, write it beside “Instance”.");
    if (proof?.status === "valid") return note("No numbers were found that meet this theorem's condition.");
    if (proof) return note("A theorem has instances to show once it is valid. Work on it under Proof.");
    return note("Write a proof, such as `proof p : 0 -> 1/2 = ?`, and it appears here.");
  }

  /** The diagnostics of the chosen proof, or of the term that is shown in its place. */
  protected own(diagnostics: Diagnostic[]): Diagnostic[] {
    const { entry, proof } = this.workspace;
    const isInProof = (found: Diagnostic) =>
      proof && isIn(entry.file, found) && proof.line <= found.line && found.line <= proof.end_line;
    return diagnostics.filter((found) => !found.file?.endsWith(".cgp") || isInProof(found));
  }

  /** Why there is nothing to show: the proof's own errors, or else those of what it may use. */
  protected obstacles(diagnostics: Diagnostic[]): Child {
    const own = this.own(diagnostics);
    if (own.some(({ severity }) => severity === "error")) return errors(own);
    const { term } = this.workspace;
    return [term && note(`\`${term}\` is not defined, or rests on one of the file's mistakes:`), errors(diagnostics)];
  }

  /** The false sequents behind the chosen proof's mistakes, each with a button to play it. */
  protected counterexamples(showPlay?: () => void): Child {
    const { workspace } = this;
    const card = ({ values, sequent, term }: Counterexample) => {
      const play = () => {
        workspace.showTerm(term);
        showPlay?.();
      };
      const words = `✗ \`${sequent}\` is false${values && `, which is the case ${values}`}.`;
      return h(
        "div",
        { class: "card error toolbar counterexample" },
        h("span", {}, prose(words)),
        button("Play it", play, { class: "push" }),
      );
    };
    return workspace.counterexamples.filter(({ term }) => term !== workspace.term).map(card);
  }

  /** What a part of a view shows, or why it has nothing. The rest of the view stays. */
  protected async orFailure(part: Promise<Child>, onFailure?: () => void): Promise<Child> {
    try {
      return await part;
    } catch (error) {
      if (error instanceof Superseded) throw error;
      onFailure?.();
      return h(
        "div",
        { class: "toolbar" },
        note((error as Error).message),
        !onFailure && button("Try again", () => this.refresh()),
      );
    }
  }

  private async redraw(ticket: number): Promise<void> {
    this.element.ariaBusy = "true";
    let content: Child;
    try {
      content = await this.orFailure(Promise.resolve().then(() => this.render()));
    } catch {
      // Whatever has superseded this draws again.
      return;
    }
    if (ticket !== this.latest) return;
    show(this.element, content);
    this.fit();
    this.element.ariaBusy = "false";
  }
}

export function note(text: string): Child {
  return h("p", { class: "note" }, prose(text));
}

export function details(diagnostic: Diagnostic): Child {
  const { labels, goal, moves, notes } = diagnostic;
  const lines = [
    labels[0]?.message,
    goal && `goal: ${goal}`,
    moves.length > 0 && `reached ${moves.join(", ")}`,
    ...notes,
  ];
  return lines.map((line) => line && h("div", { class: "detail" }, prose(line)));
}

/** The first errors that keep a view from showing more. */
export function errors(diagnostics: Diagnostic[]): Child {
  const first = diagnostics.filter(({ severity }) => severity === "error").slice(0, 3);
  return first.map((error) =>
    h("div", { class: "card error" }, h("strong", {}, "✗ ", prose(error.message)), details(error)),
  );
}

export function warnings(diagnostics: Diagnostic[]): Child {
  const all = diagnostics.filter(({ severity }) => severity === "warning");
  return [
    all
      .slice(0, WARNINGS_SHOWN)
      .map((warning) =>
        h("div", { class: "card open" }, "○ ", prose(warning.message), !warning.goal && details(warning)),
      ),
    all.length > WARNINGS_SHOWN && note(`There are ${all.length - WARNINGS_SHOWN} more warnings.`),
  ];
}

export function highlighted(lead: string, { text, subterm: { start, end } }: Highlighted): Child {
  const part = (from: number, to?: number) => [...text].slice(from, to).join("");
  return h("pre", {}, lead, part(0, start), h("mark", {}, part(start, end)), part(end));
}

/** What the user has done with each proof of each file, until that file's text changes. */
export class Progress<State> {
  private readonly states = new Map<string, { text: string; state: State }>();

  constructor(private readonly fresh: () => State) {}

  of({ source: { file, text }, name }: Subject): State {
    const key = JSON.stringify([file, name]);
    const kept = this.states.get(key);
    if (kept?.text === text) return kept.state;
    const state = this.fresh();
    this.states.set(key, { text, state });
    return state;
  }
}
