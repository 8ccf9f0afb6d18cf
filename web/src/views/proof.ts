// A proof as it is written, and the rules that could fill its holes.

import { type Child, button, h, image, prose } from "../dom";
import type { Goal, PictureView } from "../protocol";
import { type Workspace, wholeName } from "../workspace";
import { TreeDrawer, fitTree } from "./tree";
import { View, errors, note } from "./view";

const MODES = { derivation: "Derivation", strategy: "Strategy tree", words: "In words" };
const HINT_LEVELS = 4;

export class ProofView extends View {
  private readonly drawer = new TreeDrawer();
  private mode: keyof typeof MODES = "derivation";
  /** A place among the file's goals. Filling one leaves it at the next. */
  private goal = 0;
  private hintLevel = 0;
  private isNewProof = true;
  private shown = { path: "", name: "", text: "" };

  constructor(
    workspace: Workspace,
    private readonly showCuts: () => void,
  ) {
    super("Proof", workspace);
  }

  /** What a download should draw. */
  get pictureView(): PictureView {
    return this.mode === "strategy" ? "strategy" : "written";
  }

  protected async render(): Promise<Child> {
    const { subject, entry } = this.workspace;
    if (!subject) return this.noProof();
    if (subject.name !== this.shown.name || entry.path !== this.shown.path) {
      this.drawer.reset();
      this.goal = this.hintLevel = 0;
      this.isNewProof = true;
    }
    if (subject.text !== this.shown.text) this.hintLevel = 0;
    this.shown = { ...subject, path: entry.path };
    const modes = Object.entries(MODES).map(([mode, label]) =>
      button(
        label,
        this.action(() => (this.mode = mode as keyof typeof MODES)),
        { "aria-pressed": mode === this.mode },
      ),
    );
    const { editor } = this.workspace;
    const history = [button("Undo edit", () => editor.undo()), button("Redo edit", () => editor.redo())];
    return [
      h("div", { class: "toolbar" }, h("div", { class: "segments" }, modes), h("div", { class: "push" }, history)),
      await (this.mode === "derivation" ? this.derivation(subject) : this.picture(subject)),
    ];
  }

  protected override drawn(): void {
    fitTree(this.element);
  }

  private async picture(subject: { text: string; name: string }): Promise<Child> {
    const format = this.mode === "words" ? "prose" : "svg";
    const { output, diagnostics } = await this.workspace.engine.call("picture", {
      ...subject,
      view: this.pictureView,
      format,
    });
    if (output === undefined) return errors(diagnostics);
    if (format === "prose") return h("pre", { class: "card words" }, output);
    return h("div", { class: "scroller", tabindex: 0 }, image(output, `The strategy ${subject.name} as a game tree`));
  }

  private async derivation(subject: { text: string; name: string }): Promise<Child> {
    const { engine, analysis, proof } = this.workspace;
    const goals = analysis?.goals ?? [];
    const tree = await engine.call("derivation", { ...subject, nodes: this.drawer.nodes });
    const own = goals.flatMap((goal, place) => (goal.proof === wholeName(subject.name) ? [place] : []));
    // Of a claim with two parts, begin with the holes of the part that is drawn.
    const drawn = tree.nodes && tree.handles.find((handle) => handle.kind === "goal");
    if (this.isNewProof && proof?.parts && drawn?.kind === "goal") this.goal = drawn.goal;
    this.isNewProof = false;
    this.goal = own.find((place) => place >= this.goal) ?? own[0] ?? -1;
    const goal = goals[this.goal];
    const chooser = goal && (await this.chooser(goal, subject.text, own));
    if (!tree.nodes) return [errors(tree.diagnostics), chooser];
    const drawing = this.drawer.draw(tree, {
      selected: tree.handles.find((handle) => handle.kind === "goal" && handle.goal === this.goal)?.node,
      reload: () => this.refresh(),
      action: (node, handle) => {
        if (handle?.kind === "goal") return { label: "Open goal", run: this.action(() => this.pick(handle.goal)) };
        return node.rule === "cut" ? { label: "Eliminate cuts", tag: "✂ eliminate", run: this.showCuts } : undefined;
      },
    });
    const grounds = proof?.rests_on.length ? ` It rests on \`${proof.rests_on.join("`, `")}\`.` : "";
    const provisos = proof?.has_provisos ? " It holds where its provisos do, which each use checks." : "";
    const verdict =
      proof?.status === "valid" &&
      h("p", { class: "card good" }, prose(`✓ The kernel accepts this proof.${grounds}${provisos}`));
    return [drawing, verdict, chooser];
  }

  private pick(goal: number): void {
    [this.goal, this.hintLevel] = [goal, 0];
    const place = this.workspace.analysis?.goals[goal];
    if (place) this.workspace.editor.reveal(place);
  }

  private async chooser(goal: Goal, text: string, own: number[]): Promise<Child> {
    const { editor } = this.workspace;
    const write = (term: string) => {
      if (editor.text !== text) return;
      editor.reveal(goal);
      editor.replace(term, goal);
    };
    const fills = goal.fills.map((fill) =>
      h(
        "button",
        { type: "button", class: "fill", "data-next": true, "data-key": "fill", onclick: () => write(fill.text) },
        h("code", {}, fill.text),
        h("span", {}, fill.words, fill.leaves && h("small", {}, `leaves ${fill.leaves}`)),
      ),
    );
    const game = h("input", {
      required: true,
      placeholder: "a game, such as 1/2",
      autocapitalize: "off",
      spellcheck: "false",
    });
    const onsubmit = (event: Event) => {
      event.preventDefault();
      const cut = `? ;<${game.value}> ?`;
      write(goal.has_two_parts ? `(${cut}, ${cut})` : `(${cut})`);
    };
    const place = own.indexOf(this.goal);
    return h(
      "section",
      { class: "card goal" },
      h(
        "div",
        { class: "toolbar" },
        h("h2", {}, own.length > 1 ? `Goal ${place + 1} of ${own.length}: ` : "Goal: ", h("code", {}, goal.sequent)),
        own.length > 1 &&
          button(
            "Next goal",
            this.action(() => this.pick(own[(place + 1) % own.length] ?? 0)),
            { class: "push" },
          ),
      ),
      fills.length > 0
        ? h("div", { class: "fills" }, fills)
        : note("No move or reply can be offered here. If Left has no move, undo an earlier choice."),
      h(
        "form",
        { class: "toolbar", onsubmit },
        h("label", {}, "Cut through ", game),
        h("button", { "data-key": "cut" }, "Cut"),
        h(
          "div",
          { class: "push" },
          button("Search", () => write("auto"), { title: "Write auto, which searches for a strategy" }),
          button(
            "Hint",
            this.action(() => this.hintLevel++),
            { disabled: this.hintLevel >= HINT_LEVELS },
          ),
        ),
      ),
      this.hintLevel > 0 && (await this.hint(goal, text, write)),
    );
  }

  private async hint(goal: Goal, text: string, write: (term: string) => void): Promise<Child> {
    const level = this.hintLevel;
    const { hints, diagnostics } = await this.workspace.engine.call("hint", { text, name: goal.proof, level });
    const hint = hints?.find(({ line, column }) => line === goal.line && column === goal.column);
    if (!hint) return errors(diagnostics);
    const { truth, rule, moves, term } = hint;
    return h(
      "ol",
      { class: "hints" },
      [truth, rule, moves].map((words) => words && h("li", {}, prose(words))),
      term &&
        h(
          "li",
          {},
          h("code", {}, term),
          " ",
          button("Write it", () => write(term)),
        ),
    );
  }
}
