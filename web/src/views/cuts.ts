// Cut elimination, one click at a time.

import { type Child, button, counted, h, image, prose } from "../dom";
import type { Highlighted, Rewriting, Step } from "../protocol";
import type { Workspace } from "../workspace";
import { TreeDrawer, fitTree } from "./tree";
import { View, errors, note } from "./view";

const RULES_LISTED = 12;

export class CutsView extends View {
  private readonly drawer = new TreeDrawer();
  private subject = { text: "", name: "" };
  private choices: number[] = [];
  /** The choices that were taken back, the latest last. */
  private undone: number[] = [];
  private shouldFinish = false;

  constructor(workspace: Workspace) {
    super("Cuts", workspace);
  }

  protected async render(): Promise<Child> {
    const { subject, engine } = this.workspace;
    if (!subject) return this.noProof();
    if (subject.text !== this.subject.text || subject.name !== this.subject.name) {
      [this.subject, this.choices, this.undone] = [subject, [], []];
      this.drawer.reset();
    }
    const [choices, finish] = [this.choices, this.shouldFinish];
    this.shouldFinish = false;
    const { state, diagnostics } = await engine.call("steps", {
      line: { ...subject, choices },
      finish,
      nodes: this.drawer.nodes,
    });
    if (!state) return errors(diagnostics);
    if (choices === this.choices) choices.splice(0, Infinity, ...state.choices);
    const tree = this.drawer.draw(state.tree, {
      reload: () => this.refresh(),
      action: (_, handle) =>
        handle?.kind === "redex"
          ? { label: `Rewrite by ${handle.rule}`, tag: `✂ ${handle.rule}`, run: this.rewrite(handle.choice) }
          : undefined,
    });
    const shortcut = finish && state.redexes > 0 && (await this.shortcut(subject, state));
    return [
      this.controls(state),
      shortcut,
      tree,
      errors(diagnostics),
      standing(state),
      state.last && lastStep(state.last, state.rules),
    ];
  }

  /** Single rewrites repeat the work on a shared subterm, which the normalizer does once. */
  private async shortcut(subject: { text: string; name: string }, { rules }: Rewriting): Promise<Child> {
    const { output, diagnostics } = await this.workspace.engine.call("picture", {
      ...subject,
      view: "normal",
      format: "svg",
    });
    const words = `Paused after ${counted(rules.length, "rewrite")}. Run again for more.`;
    if (output === undefined) return [note(words), errors(diagnostics)];
    const picture = image(output, `The normal form of ${subject.name}`);
    return [
      note(`${words} They end at this normal form:`),
      h("div", { class: "scroller short", tabindex: 0 }, picture),
    ];
  }

  protected override drawn(): void {
    fitTree(this.element);
  }

  private rewrite(choice: number): () => void {
    return this.action(() => {
      this.choices.push(choice);
      this.undone = [];
    });
  }

  private controls({ redexes }: Rewriting): Child {
    const move = (from: number[], to: number[], count: number) =>
      this.action(() => to.push(...from.splice(-count).reverse()));
    const { choices, undone } = this;
    const finish = this.action(() => ([this.shouldFinish, this.undone] = [true, []]));
    return h(
      "div",
      { class: "toolbar" },
      button("Step", this.rewrite(0), { disabled: redexes === 0 }),
      button("Run to normal form", finish, { disabled: redexes === 0, class: "primary" }),
      h(
        "div",
        { class: "push" },
        button("Undo", move(choices, undone, 1), { disabled: choices.length === 0 }),
        button("Redo", move(undone, choices, 1), { disabled: undone.length === 0 }),
        button("Restart", move(choices, undone, choices.length), { disabled: choices.length === 0 }),
      ),
    );
  }
}

function standing({ redexes, rules, term }: Rewriting): Child {
  const normal =
    rules.length > 0
      ? `The normal form, after ${counted(rules.length, "rewrite")}`
      : "No rule applies: this is a normal form";
  const words = redexes === 0 ? normal : `A rule applies in ${counted(redexes, "place")}. Click one that is marked ✂.`;
  return h(
    "div",
    { class: redexes === 0 ? "card good" : "card", role: "status" },
    words,
    h("pre", { class: "term" }, term),
  );
}

function highlighted(lead: string, { text, subterm: { start, end } }: Highlighted): Child {
  const part = (from: number, to?: number) => [...text].slice(from, to).join("");
  return h("pre", {}, lead, part(0, start), h("mark", {}, part(start, end)), part(end));
}

function lastStep(step: Step, rules: string[]): Child {
  const earlier = rules.slice(-RULES_LISTED - 1, -1);
  return h(
    "section",
    { class: "card step" },
    h("h2", {}, `Rewrite ${rules.length}: ${step.rule}`),
    h("p", { class: "detail" }, h("code", {}, step.rule_text)),
    highlighted("  ", step.before),
    highlighted("⇒ ", step.after),
    h("p", {}, prose(step.meaning), " ", prose(step.measure)),
    h("p", { class: "detail" }, "The height of a term is the number of σ, π and dituples in it."),
    earlier.length > 0 &&
      h("p", { class: "detail" }, `Before it: ${rules.length > RULES_LISTED + 1 ? "…, " : ""}${earlier.join(", ")}`),
  );
}
