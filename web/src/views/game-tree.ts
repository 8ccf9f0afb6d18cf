// The top of a game, with Left's options to the left and Right's to the right.

import { type Child, h, svg } from "../dom";
import type { GameTree } from "../protocol";

const LEVEL = 62;
const BOX_HEIGHT = 30;
const CHARACTER = 8.2;
const GAP = 8;
const LONGEST_LABEL = 16;
/** A tree wider than this is drawn without its lowest level. */
const WIDEST = 420;

interface Placed {
  tree: GameTree;
  label: string;
  width: number;
  /** The whole subtree's width, and where its root is within that. */
  extent: number;
  centre: number;
  children: { placed: Placed; owner: number; offset: number }[];
}

function place(tree: GameTree, depth: number): Placed {
  const label = tree.game.length > LONGEST_LABEL ? `${tree.game.slice(0, LONGEST_LABEL - 1)}…` : tree.game;
  const width = Math.max(BOX_HEIGHT, label.length * CHARACTER + 14);
  const [left, right] = [0, 1].map((owner) => {
    const omitted = tree.omitted[owner] ?? 0;
    const rest: GameTree[] =
      omitted > 0 ? [{ game: `${omitted} more`, number: null, options: [[], []], omitted: [0, 0] }] : [];
    return depth === 0 ? [] : [...(tree.options[owner] ?? []), ...rest].map((option) => place(option, depth - 1));
  }) as [Placed[], Placed[]];
  const span = (side: Placed[]) => side.reduce((sum, { extent }) => sum + extent, 0);
  const centre = Math.max(span(left), (width + GAP) / 2);
  let next = centre - span(left);
  const children = [...left, ...right].map((placed, index) => {
    next += placed.extent;
    return { placed, owner: Number(index >= left.length), offset: next - placed.extent };
  });
  return { tree, label, width, centre, children, extent: centre + Math.max(span(right), (width + GAP) / 2) };
}

function height({ children }: Placed): number {
  return Math.max(0, ...children.map(({ placed }) => 1 + height(placed)));
}

export function drawGameTree(
  tree: GameTree,
  words: (move: number) => string | undefined,
  play: (move: number) => void,
  depth: 1 | 2,
): Child {
  const deep = place(tree, depth);
  const root = deep.extent > WIDEST ? place(tree, 1) : deep;
  const [edges, boxes]: [Child[], Child[]] = [[], []];
  const draw = ({ tree: { number, game }, label, width, centre, children }: Placed, left: number, top: number) => {
    const style = `left: ${left + centre - width / 2}px; top: ${top}px; width: ${width}px; height: ${BOX_HEIGHT}px`;
    const move = number === null ? undefined : words(number);
    boxes.push(
      number !== null && move
        ? h(
            "button",
            { type: "button", style, title: move, "aria-label": move, "data-next": true, onclick: () => play(number) },
            label,
          )
        : h("span", { style, title: game }, label),
    );
    for (const { placed, owner, offset } of children) {
      const ends = { x1: left + centre, y1: top + BOX_HEIGHT, x2: left + offset + placed.centre, y2: top + LEVEL };
      edges.push(svg("line", { ...ends, class: owner === 0 ? "left" : "right" }));
      draw(placed, left + offset, top + LEVEL);
    }
  };
  draw(root, 0, 0);
  const size = { width: root.extent, height: height(root) * LEVEL + BOX_HEIGHT };
  const drawing = h(
    "div",
    { class: "game-tree", style: `width: ${size.width}px` },
    svg("svg", { ...size, "aria-hidden": true }, edges),
    boxes,
  );
  return h("div", { class: "scroller" }, drawing);
}
