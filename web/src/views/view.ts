// What the views beside the editor have in common.

import { type Child, button, h, prose, show } from "../dom";
import { Superseded } from "../engine/client";
import type { Diagnostic } from "../protocol";
import type { Workspace } from "../workspace";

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

  protected drawn(): void {}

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

  protected noProof(): Child {
    const { failure } = this.workspace;
    return note(
      failure
        ? "The text has not been checked."
        : "Write a proof, such as `proof p : 0 -> 1/2 = ?`, and it appears here.",
    );
  }

  private async redraw(ticket: number): Promise<void> {
    this.element.ariaBusy = "true";
    let content: Child;
    try {
      content = await this.render();
    } catch (error) {
      if (error instanceof Superseded) return;
      content = [note((error as Error).message), button("Try again", () => this.refresh())];
    }
    if (ticket !== this.latest) return;
    show(this.element, content);
    this.drawn();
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
