// A board to move on. A move is the squares that it changes, and clicks narrow the moves down until one is left.

import { type Child, classes, h } from "../dom";
import type { Board, Player, Square } from "../protocol";

const PIECES: Record<string, string> = { ".": "", "#": "", X: "●", O: "○" };

export function drawBoard(
  board: Board,
  movers: Player[],
  words: (move: number) => string,
  play: (move: number) => void,
): Child {
  const caption = board.place && h("figcaption", {}, board.place);
  const width = board.rows[0]?.length;
  if (!width) return h("figure", {}, h("pre", { class: "drawing" }, board.drawing), caption);

  let candidates: number[] = [];
  const drawn = new Map<Square, HTMLElement>();
  const prompt = h("p", { class: "note prompt", role: "status" });
  const among = (square: Square) => square.moves.filter((move) => candidates.includes(move));
  const narrowed = (square: Square) => (among(square).length > 0 ? among(square) : square.moves);
  const preview = (moves: number[]) =>
    drawn.forEach((element, square) =>
      element.classList.toggle(
        "preview",
        square.moves.some((move) => moves.includes(move)),
      ),
    );

  const click = (square: Square, element: HTMLElement) => {
    const [moves, wasPicked] = [narrowed(square), element.ariaPressed === "true"];
    if (moves.length === 1) return play(moves[0] as number);
    candidates = wasPicked ? [] : moves;
    drawn.forEach((other) => (other.ariaPressed = other === element && !wasPicked ? "true" : null));
    prompt.textContent = wasPicked ? "" : "Now click the move's other square.";
    preview(candidates);
  };

  const cell = (square: Square, row: number, column: number) => {
    const { name, content, changed_by: turn, moves } = square;
    const mover = turn === null ? undefined : movers[turn];
    const isCovered = content === "#";
    const joins = (down: number, across: number) =>
      turn !== null && board.rows[row + down]?.[column + across]?.changed_by === turn;
    const shape = classes({
      piece: true,
      covered: isCovered,
      [mover?.toLowerCase() ?? "fixed"]: true,
      north: joins(-1, 0),
      south: joins(1, 0),
      west: joins(0, -1),
      east: joins(0, 1),
    });
    const piece = h("span", { class: shape }, isCovered ? mover?.[0] : (PIECES[content] ?? content));
    const state = isCovered ? `covered${mover ? ` by ${mover}` : ""}` : content === "." ? "empty" : content;
    const look = {
      class: classes({ square: true, latest: turn === movers.length - 1 }),
      "aria-label": `${name}, ${state}`,
    };
    if (moves.length === 0) return h("div", { ...look, role: "img" }, piece);
    const [enter, leave] = [() => preview(narrowed(square)), () => preview(candidates)];
    const events = {
      onclick: () => click(square, element),
      onpointerenter: enter,
      onfocus: enter,
      onpointerleave: leave,
      onblur: leave,
    };
    const element: HTMLElement = h(
      "button",
      { ...look, ...events, type: "button", "data-next": true, title: moves.map(words).join("\n") },
      piece,
    );
    drawn.set(square, element);
    return element;
  };

  const label = (text: string) => h("span", { class: "coordinate", "aria-hidden": true }, text);
  const grid = h(
    "div",
    { class: "board", style: `--columns: ${width}; --rows: ${board.rows.length}` },
    [label(""), board.rows[0]?.map(({ name }) => label(name.replace(/\d+$/, "")))],
    board.rows.map((squares, row) => [
      label(String(row + 1)),
      squares.map((square, column) => cell(square, row, column)),
    ]),
  );
  return h("figure", {}, grid, caption, prompt);
}
