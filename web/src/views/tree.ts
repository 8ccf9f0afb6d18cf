// A derivation, with premises above their conclusion.

import { type Child, button, centre, classes, h } from "../dom";
import { isProjected } from "../projector";
import type { Derivation, Handle, TreeNode } from "../protocol";

export const FIRST_NODES = 300;
const MOST_NODES = 2400;
/** Nodes come level by level, and those after this many start folded away. */
const UNFOLDED_NODES = 24;
/** A rule looks only at the premises of its redex, so all else is folded but the way to this many of them. */
const REDEXES_SHOWN = 6;
/** Browsers are slow to lay out boxes that are nested much deeper. */
const UNFOLDED_DEPTH = 30;
const ZOOM = { least: 0.75, most: 1.15 };
/** On a projector the whole view is magnified already. Below `inOneRow`, premises are stacked rather than shrunk. */
const PROJECTED_ZOOM = { least: 0.4, inOneRow: 0.6, most: 1.6 };

const LABELS: Record<string, string> = { identity: "id", sigma: "σ", pi: "π", hole: "open", reference: "as in" };

interface Actions {
  /** What a click on a node does, if anything. */
  action: (node: TreeNode, handle: Handle | undefined) => { label: string; tag?: string; run: () => void } | undefined;
  selected?: number | undefined;
  /** Asks the engine again, for more nodes. */
  reload: () => void;
}

/** Draws trees, and remembers what the user has folded. */
export class TreeDrawer {
  /** How many nodes to ask the engine for. */
  nodes = FIRST_NODES;
  /** By the premises taken from the root, which outlast an edit where numbers do not. */
  private readonly folded = new Map<string, boolean>();

  reset(): void {
    this.nodes = FIRST_NODES;
    this.folded.clear();
  }

  draw(derivation: Derivation, actions: Actions): Child {
    const { nodes, games } = derivation;
    const handles = new Map(derivation.handles.map((handle) => [handle.node, handle]));
    const cited = [...new Set(nodes.flatMap(({ node }) => node ?? []))];
    const redexes = derivation.handles.filter(({ kind }) => kind === "redex").map(({ node }) => node);
    const mustShow = ancestors(
      nodes,
      actions.selected === undefined ? redexes.slice(0, REDEXES_SHOWN) : [actions.selected],
    );

    const inference = (number: number, path: string): HTMLElement => {
      const node = nodes[number] as TreeNode;
      const isFar = (redexes.length > 0 || (node.premises[0] ?? 0) > UNFOLDED_NODES) && !mustShow.has(number);
      const isFolded =
        node.premises.length > 0 && (this.folded.get(path) ?? (isFar || path.split(".").length > UNFOLDED_DEPTH));
      const toggle = () => {
        this.folded.set(path, !isFolded);
        const redrawn = inference(number, path);
        element.replaceWith(redrawn);
        if (isProjected()) fitTree(redrawn.closest(".view") ?? redrawn);
        redrawn.querySelector<HTMLElement>(":scope > .fold")?.focus();
      };
      const above = isFolded
        ? h("span", { class: "elided" }, "⋮")
        : [
            node.premises.map((premise, place) => inference(premise, `${path}.${place}`)),
            node.omitted > 0 && h("span", { class: "elided" }, `⋮ ${node.omitted} not drawn`),
          ];
      const fold = {
        class: "fold",
        "data-key": `fold ${path}`,
        "aria-expanded": !isFolded,
        "aria-label": `Premises of ${sequent(node)}`,
      };
      const element = h(
        "div",
        { class: `inference rule-${node.rule}` },
        h("div", { class: "premises" }, above),
        node.premises.length > 0 && button(isFolded ? "+" : "−", toggle, fold),
        h("span", { class: "rule" }, label(node, cited), cited.includes(number) && ` (${cited.indexOf(number) + 1})`),
        h(
          "div",
          { class: "conclusion" },
          conclusion(node, actions.action(node, handles.get(number)), number === actions.selected),
        ),
      );
      return element;
    };

    const more = () => {
      this.nodes *= 2;
      actions.reload();
    };
    return [
      h("div", { class: "tree", role: "group", "aria-label": "Derivation", tabindex: 0 }, inference(0, "")),
      games.length > 0 &&
        h(
          "div",
          { class: "glossary" },
          games.map(({ name, game }) => h("div", {}, `${name} = ${game}`)),
        ),
      nodes.some(({ omitted }) => omitted > 0) &&
        h(
          "p",
          { class: "note" },
          `Cut short at ${nodes.length} nodes. `,
          this.nodes < MOST_NODES && button("Draw more", more),
        ),
    ];
  }
}

/** Shrinks a view's tree towards its frame, and scrolls to its selected node, or its first handle, or its root. */
export function fitTree(view: Element): void {
  const tree = view.querySelector<HTMLElement>(".tree");
  const root = tree?.firstElementChild;
  if (!tree?.offsetWidth || !(root instanceof HTMLElement)) return;
  root.style.zoom = "1";
  tree.classList.remove("stacked");
  const { paddingLeft, paddingTop } = getComputedStyle(tree);
  const across = (tree.clientWidth - 2 * parseFloat(paddingLeft) - 8) / root.offsetWidth;
  const down = (tree.clientHeight - 2 * parseFloat(paddingTop) - 8) / root.offsetHeight;
  if (isProjected()) {
    const isStacked = tree.classList.toggle("stacked", across < PROJECTED_ZOOM.inOneRow);
    shrinkToFit(tree, root, Math.min(down, isStacked ? 1 : Math.min(across, PROJECTED_ZOOM.most)));
  } else {
    root.style.zoom = String(Math.max(ZOOM.least, Math.min(ZOOM.most, across)));
  }
  centre(tree, root.querySelector(".selected") ?? root.querySelector(".handle") ?? root.lastElementChild ?? root);
}

/** Type and stacked premises do not shrink in proportion, so this tries each size. */
function shrinkToFit(tree: HTMLElement, root: HTMLElement, largest: number): void {
  for (let zoom = largest; ; zoom *= 0.9) {
    root.style.zoom = String(Math.max(zoom, PROJECTED_ZOOM.least));
    const fits = tree.scrollWidth <= tree.clientWidth && tree.scrollHeight <= tree.clientHeight;
    if (fits || !(zoom > PROJECTED_ZOOM.least)) return;
  }
}

function ancestors(nodes: TreeNode[], descendants: number[]): Set<number> {
  const found = new Set(descendants);
  for (let number = nodes.length - 1; number >= 0; number--) {
    if (nodes[number]?.premises.some((premise) => found.has(premise))) found.add(number);
  }
  return found;
}

function sequent({ sequent: { source, kind, target } }: TreeNode): string {
  return `${source} ${kind === "arrow" ? "->" : "~>"} ${target}`;
}

function label(node: TreeNode, cited: number[]): Child {
  return [
    LABELS[node.rule] ?? node.name ?? node.rule,
    node.index !== undefined && h("sub", {}, String(node.index)),
    node.node !== undefined && ` (${cited.indexOf(node.node) + 1})`,
  ];
}

function conclusion(node: TreeNode, action: ReturnType<Actions["action"]>, selected: boolean): Child {
  const title = node.move && `After ${node.move.player} moves ${node.move.destination}`;
  if (!action) return h("span", { title }, sequent(node));
  return h(
    "button",
    {
      type: "button",
      class: classes({ handle: true, selected }),
      title,
      "aria-label": `${action.label}: ${sequent(node)}`,
      "aria-current": selected || undefined,
      "data-next": true,
      onclick: action.run,
    },
    sequent(node),
    action.tag && h("small", {}, action.tag),
  );
}
