// The user plays Right against a strategy.

import { type Child, button, centre, counted, h, prose } from "../dom";
import type { Counterexample, Exchange, GameTree, Playing, Side } from "../protocol";
import type { Workspace } from "../workspace";
import { drawBoard } from "./board";
import { drawGameTree } from "./game-tree";
import { Progress, View, errors, note } from "./view";

const ENDINGS = {
  right_cannot_move: "You have no move, so Left wins.",
  nothing_to_answer: "You have no move. In misère play that is no win for Left: the proviso settles this position.",
  hole: "The strategy has a hole here, so the play cannot go on.",
  unknown: "An atom or an assumption hides the next move, so the play cannot go on.",
};
const MOVES_UNFOLDED = 8;

export class PlayView extends View {
  private readonly progress = new Progress<number[]>(() => []);

  constructor(workspace: Workspace) {
    super("Play", workspace);
  }

  /** A wide game is scrolled to Right's first move in it, or else to its root. */
  override fit(): void {
    for (const frame of this.element.querySelectorAll<HTMLElement>(".scroller")) {
      const place = frame.querySelector(".game-tree button") ?? frame.querySelector(".game-tree span");
      if (place) centre(frame, place);
    }
  }

  protected async render(): Promise<Child> {
    const { subject, engine, counterexamples } = this.workspace;
    if (!subject) return [this.noProof(), this.counterexamples()];
    const choices = this.progress.of(subject);
    const refuted = counterexamples.find(({ term }) => term === subject.name);
    const playing = await engine.call("play", { line: { ...subject, choices } });
    const { state, promise, breaking_line: line, diagnostics } = playing;
    const now = state?.exchanges.at(-1);
    if (!state || !now) {
      const moves = line?.map((move) => h("li", {}, prose(move))) ?? [];
      if (moves.length > 0)
        return [
          h("div", { class: "card error" }, "✗ This line of play breaks the strategy:", h("ol", {}, moves)),
          this.counterexamples(),
        ];
      return [
        note("This cannot be played until its mistakes are mended."),
        this.obstacles(diagnostics),
        this.counterexamples(),
      ];
    }
    choices.splice(state.exchanges.length - 1);
    const { ending, sequent } = now.position;
    // In a counterexample the players have changed names, so "Left wins" would mislead.
    const standing = !ending
      ? "You are Right. Your move."
      : refuted
        ? "You have no move, so you lose."
        : ENDINGS[ending];
    const disabled = choices.length === 0;
    return [
      refuted && h("p", { class: "card error" }, prose(exchanged(refuted))),
      h(
        "div",
        { class: "toolbar" },
        h("strong", { role: "status", class: "turn" }, standing),
        h(
          "div",
          { class: "push" },
          button(
            "Undo",
            this.action(() => choices.pop()),
            { disabled },
          ),
          button(
            "Restart",
            this.action(() => choices.splice(0)),
            { disabled },
          ),
        ),
      ),
      h("pre", { class: "detail" }, sequent),
      promise && h("p", { class: "promise" }, prose(promise)),
      !refuted && errors(this.own(diagnostics)),
      h(
        "div",
        { class: "play" },
        h("div", { class: "table" }, this.table(state, now, choices)),
        record(state.exchanges),
      ),
    ];
  }

  private table({ table: { source, target, movers } }: Playing, { position }: Exchange, choices: number[]): Child {
    const play = (move: number) => this.action(() => position.ending ?? choices.push(move))();
    const words = (move: number) => `Move ${position.moves[move]?.words ?? `number ${move + 1}`}`;
    const drawn = (tree: GameTree, depth: 1 | 2) =>
      drawGameTree(tree, (move) => (position.ending ? undefined : words(move)), play, depth);
    const pieces = ({ boards, parts }: Side) =>
      [
        ...boards.map((board) => ({ place: board.place, figure: drawBoard(board, movers, words, play) })),
        ...parts.map(({ place, tree }) => ({
          place,
          figure: h("figure", {}, drawn(tree, 1), h("figcaption", {}, place)),
        })),
      ].sort((first, second) => first.place.localeCompare(second.place, "en", { numeric: true }));
    const side = (own: Side, heading: string, whose: string) =>
      h(
        "section",
        { class: "card side" },
        h("h2", {}, heading, " ", h("small", {}, `you take its ${whose} options`)),
        own.boards.length + own.parts.length > 0
          ? h(
              "div",
              { class: "boards" },
              pieces(own).map(({ figure }) => figure),
            )
          : drawn(own.tree, 2),
        own.omitted_parts > 0 &&
          note(`Not drawn: ${counted(own.omitted_parts, "more part")}. The list has your moves there.`),
      );
    const listed = position.moves.map((_, move) => button(words(move), () => play(move), { "data-key": "move" }));
    const unlisted = position.move_count - listed.length;
    const isAllDrawn = new Set([source, target].flatMap(movesDrawn)).size >= position.move_count;
    const hasGrid = [source, target].some(({ boards }) => boards.some(({ rows }) => rows.length > 0));
    return [
      source.tree.game !== "0" && side(source, "The subtracted game", "Left"),
      (target.tree.game !== "0" || source.tree.game === "0") &&
        side(target, source.tree.game === "0" ? "The game" : "The added game", "Right"),
      listed.length > 0 &&
        h(
          "details",
          { class: "moves", open: !isAllDrawn || (!hasGrid && listed.length <= MOVES_UNFOLDED) },
          h("summary", {}, `Your moves as a list (${position.move_count})`),
          listed,
          unlisted > 0 && note(`${unlisted} more are not listed.`),
        ),
    ];
  }
}

function exchanged({ values, sequent }: Counterexample): string {
  return `✗ \`${sequent}\` is false${values && `, which is the case ${values}`}. Try to win it yourself. Its two games are exchanged below, so as Right you have just the moves that Left has in it.`;
}

/** The numbers of the moves that can be clicked in a side's drawing. */
function movesDrawn({ tree, boards, parts }: Side): number[] {
  const trees = boards.length + parts.length > 0 ? parts.map((part) => part.tree) : [tree];
  return [
    ...boards.flatMap(({ rows }) => rows.flat().flatMap(({ moves }) => moves)),
    ...trees.flatMap(({ options }) => options.flat().flatMap(({ number }) => number ?? [])),
  ];
}

function record(exchanges: Exchange[]): Child {
  const lines = exchanges.flatMap(({ right, hidden, hidden_count: count, left, repetition }) => [
    right && h("li", { class: "right" }, h("b", {}, "You"), ` move ${right.words}.`),
    ...hidden.map((move) => h("li", { class: "hidden" }, h("b", {}, "Hidden:"), prose(` ${move}.`))),
    count > hidden.length && h("li", { class: "hidden" }, `${count - hidden.length} more hidden moves.`),
    left && h("li", { class: "left" }, h("b", {}, "Left"), ` moves ${left.words}.`),
    repetition && h("li", {}, prose(repetition)),
  ]);
  return h(
    "section",
    { class: "record" },
    h("h2", {}, "Moves"),
    lines.some(Boolean)
      ? h("ol", {}, lines)
      : note("None yet. Behind a cut, two strategies play each other, and their hidden moves show here too."),
  );
}
