// A proof as it is written, and the rules that could fill its holes.

import { type Child, button, h, image, prose } from "../dom";
import type { OnScreen } from "../files/downloads";
import type { Goal, Source, Subject, Verdict } from "../protocol";
import type { Workspace } from "../workspace";
import { type Write, choices, hintList } from "./goal";
import { TreeDrawer, fitTree } from "./tree";
import { View, errors, note } from "./view";

const MODES = { derivation: "Derivation", strategy: "Strategy tree", words: "In words" };
type Mode = keyof typeof MODES;
const HINT_LEVELS = 4;

export class ProofView extends View {
  private readonly drawer = new TreeDrawer();
  private mode: Mode = "derivation";
  /** A place among the file's goals. Filling one leaves it at the next. */
  private goal = 0;
  private hintLevel = 0;
  private isNewProof = true;
  private shown = { path: "", name: "", text: "" };

  constructor(
    workspace: Workspace,
    private readonly showCuts: () => void,
    private readonly showPlay: () => void,
  ) {
    super("Proof", workspace);
  }

  onScreen(): OnScreen {
    return { view: this.mode === "strategy" ? "strategy" : "written", nodes: this.drawer.nodes };
  }

  showAs(mode: Mode, hintLevel = 0): void {
    this.noteChanges();
    [this.mode, this.hintLevel] = [mode, hintLevel];
  }

  override fit(): void {
    fitTree(this.element);
  }

  protected async render(): Promise<Child> {
    const { subject, proof, editor } = this.workspace;
    this.noteChanges();
    const modes = Object.entries(MODES).map(([mode, label]) =>
      button(
        label,
        this.action(() => (this.mode = mode as Mode)),
        { "aria-pressed": mode === this.mode },
      ),
    );
    const history = [button("Undo edit", () => editor.undo()), button("Redo edit", () => editor.redo())];
    return [
      h("div", { class: "toolbar" }, h("div", { class: "segments" }, modes), h("div", { class: "push" }, history)),
      proof ? await this.orFailure(this.body(proof, subject)) : this.noProof(),
    ];
  }

  private noteChanges(): void {
    const { subject, proof, entry, editor } = this.workspace;
    const now = { path: entry.path, name: subject?.name ?? proof?.name ?? this.shown.name, text: editor.text };
    if (now.name !== this.shown.name || now.path !== this.shown.path) {
      this.drawer.reset();
      this.goal = this.hintLevel = 0;
      this.isNewProof = true;
    }
    if (now.text !== this.shown.text) this.hintLevel = 0;
    this.shown = now;
  }

  private async body(proof: Verdict, subject: Subject | undefined): Promise<Child> {
    if (subject) return this.mode === "derivation" ? this.derivation(proof, subject) : this.picture(subject);
    const own = this.own(this.workspace.analysis?.report.diagnostics ?? []);
    const chooser = await this.chooser(proof);
    const isExplained = chooser || own.some(({ severity }) => severity === "error");
    return [
      errors(own),
      this.counterexamples(this.showPlay),
      chooser,
      this.verdict(proof),
      !isExplained && this.noProof(),
    ];
  }

  private async picture(subject: Subject): Promise<Child> {
    const format = this.mode === "words" ? "prose" : "svg";
    const { output, diagnostics } = await this.workspace.engine.call("picture", {
      ...subject,
      ...this.onScreen(),
      format,
    });
    if (output === undefined) return this.obstacles(diagnostics);
    if (format === "prose") return h("pre", { class: "card words" }, output);
    const picture = image(output, `The strategy ${subject.name} as a game tree`);
    return h("div", { class: "scroller strategy", tabindex: 0 }, picture);
  }

  private async derivation(proof: Verdict, subject: Subject): Promise<Child> {
    const tree = await this.workspace.engine.call("derivation", { ...subject, nodes: this.drawer.nodes });
    // Of a claim with two parts, begin with the holes of the part that is drawn.
    const drawn = tree.nodes && tree.handles.find((handle) => handle.kind === "goal");
    if (this.isNewProof && proof.parts && drawn?.kind === "goal") this.goal = drawn.goal;
    this.isNewProof = false;
    const chooser = await this.chooser(proof);
    if (!tree.nodes) return [this.obstacles(tree.diagnostics), this.counterexamples(this.showPlay), chooser];
    const drawing = this.drawer.draw(tree, {
      selected: tree.handles.find((handle) => handle.kind === "goal" && handle.goal === this.goal)?.node,
      reload: () => this.refresh(),
      action: (node, handle) => {
        if (handle?.kind === "goal") return { label: "Open goal", run: this.action(() => this.pick(handle.goal)) };
        return node.rule === "cut" ? { label: "Eliminate cuts", tag: "✂ eliminate", run: this.showCuts } : undefined;
      },
    });
    return [drawing, this.verdict(proof), chooser];
  }

  /** It is green only if the proof counts. */
  private verdict(proof: Verdict): Child {
    if (proof.status !== "valid") return undefined;
    const shortfall = this.workspace.shortfall(proof);
    if (shortfall)
      return h("p", { class: "card open" }, prose(`○ This is valid, but it does not count: ${shortfall.reason}.`));
    const isShown = proof.kind !== "theorem" && !this.workspace.term;
    const what = isShown ? "this proof" : `\`${proof.statement}\``;
    const grounds = proof.rests_on.length > 0 ? ` It rests on \`${proof.rests_on.join("`, `")}\`.` : "";
    const provisos = proof.has_provisos ? " It holds where its provisos do, which each use checks." : "";
    return h("p", { class: "card good" }, prose(`✓ The kernel accepts ${what}.${grounds}${provisos}`));
  }

  private pick(goal: number): void {
    [this.goal, this.hintLevel] = [goal, 0];
    const place = this.workspace.analysis?.goals[goal];
    if (place) this.workspace.editor.reveal(place);
  }

  private async chooser(proof: Verdict): Promise<Child> {
    const { editor, analysis } = this.workspace;
    const { goals = [], source } = analysis ?? {};
    const own = this.workspace.goalsIn(proof);
    this.goal = own.find((place) => place >= this.goal) ?? own[0] ?? -1;
    const goal = goals[this.goal];
    if (!goal || !source) return undefined;
    const write = (term: string) => {
      if (editor.text !== source.text) return;
      editor.reveal(goal);
      editor.replace(term, goal);
    };
    const hint = this.hintLevel > 0 && (await this.orFailure(this.hint(goal, source, write), () => this.hintLevel--));
    // The one thing that could be offered for a line of a reduction is the answer.
    const isLine = proof.kind === "assertion";
    const place = own.indexOf(this.goal);
    return h(
      "section",
      { class: "card goal" },
      h(
        "div",
        { class: "toolbar" },
        h("h2", {}, own.length > 1 ? `Goal ${place + 1} of ${own.length}: ` : "Goal: ", h("code", {}, goal.sequent)),
        h(
          "div",
          { class: "push" },
          own.length > 1 &&
            button(
              "Next goal",
              this.action(() => this.pick(own[(place + 1) % own.length] ?? 0)),
            ),
          !isLine && button("Search", () => write("auto"), { title: "Write auto, which searches for a strategy" }),
          button(
            "Hint",
            this.action(() => this.hintLevel++),
            { disabled: this.hintLevel >= HINT_LEVELS },
          ),
        ),
      ),
      hint,
      isLine
        ? note("Replace the `?` in the text with the next line, and add `by` and its rule.")
        : choices(goal, proof.kind === "theorem", write),
    );
  }

  private async hint(goal: Goal, source: Source, write: Write): Promise<Child> {
    const level = this.hintLevel;
    const { hints, diagnostics } = await this.workspace.engine.call("hint", { source, name: goal.proof, level });
    const hint = hints?.find(({ line, column }) => line === goal.line && column === goal.column);
    return hint ? hintList(hint, write) : this.obstacles(diagnostics);
  }
}
