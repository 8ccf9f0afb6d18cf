// Cut elimination, one click at a time.

import { type Child, button, counted, h, image, prose, select } from "../dom";
import type { OnScreen } from "../files/downloads";
import type { Order, Rewriting, Step, Subject } from "../protocol";
import type { Workspace } from "../workspace";
import { FIRST_NODES, TreeDrawer, fitTree } from "./tree";
import { Progress, View, errors, highlighted, note } from "./view";

const RULES_LISTED = 12;
/** How many rewrites one click makes on the way to a normal form. */
const MOST_STEPS = 2000;
const ORDERS: Record<Order, string> = {
  outermost: "outermost first",
  innermost: "innermost first",
  random: "at random",
};

interface Rewrites {
  choices: number[];
  /** The choices that were taken back, the latest last. */
  undone: number[];
  drawer: TreeDrawer;
}

export class CutsView extends View {
  private readonly progress = new Progress<Rewrites>(() => ({ choices: [], undone: [], drawer: new TreeDrawer() }));
  private order: Order = "outermost";
  /** How many rewrites the engine is to choose when the view is next drawn. */
  private pending = 0;

  constructor(
    workspace: Workspace,
    private readonly showPlay: () => void,
  ) {
    super("Cuts", workspace);
  }

  onScreen(): OnScreen {
    const { subject } = this.workspace;
    if (!subject) return { view: "written", nodes: FIRST_NODES };
    const { choices, drawer } = this.progress.of(subject);
    return { view: "written", nodes: drawer.nodes, line: { ...subject, choices: [...choices] } };
  }

  /** Goes back to the chosen proof as it is written. With an order, it then runs to the normal form. */
  restart(order: Order | undefined): void {
    const { subject } = this.workspace;
    if (subject) Object.assign(this.progress.of(subject), { choices: [], undone: [] });
    if (order) [this.order, this.pending] = [order, MOST_STEPS];
  }

  override fit(): void {
    fitTree(this.element);
  }

  protected async render(): Promise<Child> {
    const { subject, engine } = this.workspace;
    const count = this.pending;
    this.pending = 0;
    if (!subject) return [this.noProof(), this.counterexamples(this.showPlay)];
    const rewrites = this.progress.of(subject);
    const { choices, drawer } = rewrites;
    const { state, diagnostics } = await engine.call("steps", {
      line: { ...subject, choices },
      advance: count > 0 ? { order: this.order, count, seed: Math.floor(Math.random() * 2 ** 32) } : null,
      nodes: drawer.nodes,
    });
    if (!state) return this.obstacles(diagnostics);
    choices.splice(0, Infinity, ...state.choices);
    const rewrite = (choice: number) =>
      this.action(() => {
        rewrites.choices.push(choice);
        rewrites.undone = [];
      });
    const tree = drawer.draw(state.tree, {
      reload: () => this.refresh(),
      action: (_, handle) =>
        handle?.kind === "redex"
          ? { label: `Rewrite by ${handle.rule}`, tag: `✂ ${handle.rule}`, run: rewrite(handle.choice) }
          : undefined,
    });
    const isPaused = count === MOST_STEPS && state.redexes > 0;
    return [
      this.controls(rewrites, state),
      isPaused && (await this.orFailure(this.shortcut(subject, state))),
      tree,
      errors(this.own(diagnostics)),
      standing(state),
      state.last && lastStep(state.last, state.rules),
    ];
  }

  /** Single rewrites repeat the work on a shared subterm, which the normalizer does once. */
  private async shortcut(subject: Subject, { rules }: Rewriting): Promise<Child> {
    const { output, diagnostics } = await this.workspace.engine.call("picture", {
      ...subject,
      view: "normal",
      format: "svg",
      nodes: FIRST_NODES,
    });
    const words = `Paused after ${counted(rules.length, "rewrite")}. Run again for more.`;
    if (output === undefined) return [note(words), this.obstacles(diagnostics)];
    const picture = image(output, `The normal form of ${subject.name}`);
    return [
      note(`${words} They end at this normal form:`),
      h("div", { class: "scroller short", tabindex: 0 }, picture),
    ];
  }

  private controls(rewrites: Rewrites, { redexes }: Rewriting): Child {
    const move = (from: number[], to: number[], count: number) =>
      this.action(() => to.push(...from.splice(-count).reverse()));
    const advance = (count: number) => this.action(() => ([this.pending, rewrites.undone] = [count, []]));
    const { choices, undone } = rewrites;
    return h(
      "div",
      { class: "toolbar" },
      button("Step", advance(1), { disabled: redexes === 0 }),
      button("Run to normal form", advance(MOST_STEPS), { disabled: redexes === 0, class: "primary" }),
      select("Order", ORDERS, this.order, (order) => (this.order = order)),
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
    { class: redexes === 0 ? "card normal" : "card", role: "status" },
    words,
    h("pre", { class: "term" }, term),
  );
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
