//! Places cards on a grid: a derivation from the bottom up, and a strategy from left to right.

use super::cards::Card;
use super::figures::Block;
use super::model::View;
use super::scene::{Label, ROW, Scene, Stroke};
use super::style::{Tone, formula, plain, width};

/// The columns between two premises, and between a position and the next.
const PREMISE_GAP: usize = 3;
const EDGE: usize = 4;

/// The columns for the `⇒` between two derivations, and the most that the three may take side by side.
const ARROW: usize = 7;
const WIDEST_REWRITE: usize = 90;

#[derive(Clone, Copy, Default)]
pub struct Extent {
    pub width: usize,
    pub height: usize,
    /// Where the root's card meets its parent: its first and last column, or in both the height of its middle.
    joint: [usize; 2],
}

/// A card among its children.
pub struct Arrangement {
    pub extent: Extent,
    /// Of the card and of each child: the column in a derivation, and the top in a strategy.
    card: usize,
    children: Vec<usize>,
    /// The ends of the bar, or of the trunk that the edges branch from.
    line: [usize; 2],
}

pub fn arrange(view: View, card: &Card, children: &[Extent]) -> Arrangement {
    if view.is_game_tree() { beside(card, children) } else { beneath(card, children) }
}

/// The start of each length in a row with gaps, and the end of the last.
fn in_a_row(lengths: impl Iterator<Item = usize>, gap: usize) -> (Vec<usize>, usize) {
    let mut next = 0;
    let starts = lengths.map(|length| {
        next += length + gap;
        next - length - gap
    });
    (starts.collect(), next.saturating_sub(gap))
}

/// From the first child's joint to the last one's.
fn joints(starts: &[usize], children: &[Extent]) -> Option<[usize; 2]> {
    Some([starts.first()? + children.first()?.joint[0], starts.last()? + children.last()?.joint[1]])
}

fn beneath(card: &Card, premises: &[Extent]) -> Arrangement {
    let (mut starts, end) = in_a_row(premises.iter().map(|premise| premise.width), PREMISE_GAP);
    let ([first, last], own) = (joints(&starts, premises).unwrap_or_default(), card.width());
    let shift = own.saturating_sub(first + last).div_ceil(2);
    starts.iter_mut().for_each(|start| *start += shift);
    let column = (first + last + 2 * shift - own) / 2;
    let line = [column.min(first + shift), (column + own).max(last + shift)];
    let extent = Extent {
        width: (end + shift).max(line[1] + card.rule.as_ref().map_or(0, |rule| 1 + width(rule))),
        height: ROW * (card.lines.len() + usize::from(card.rule.is_some()))
            + premises.iter().map(|premise| premise.height).max().unwrap_or(0),
        joint: [column, column + own],
    };
    Arrangement { extent, card: column, children: starts, line }
}

/// The size of a position's frame.
fn framed(card: &Card) -> [usize; 2] {
    [card.width() + 2, ROW * (card.lines.len() + 1)]
}

fn beside(card: &Card, children: &[Extent]) -> Arrangement {
    let (mut tops, end) = in_a_row(children.iter().map(|child| child.height), 1);
    let ([first, last], [own_width, own_height]) = (joints(&tops, children).unwrap_or_default(), framed(card));
    let shift = (own_height / 2).saturating_sub((first + last) / 2);
    tops.iter_mut().for_each(|top| *top += shift);
    let middle = (first + last) / 2 + shift;
    let extent = Extent {
        width: own_width + children.iter().map(|child| EDGE + child.width).max().unwrap_or(0),
        height: (end + shift).max(middle + own_height / 2),
        joint: [middle; 2],
    };
    Arrangement { extent, card: middle - own_height / 2, children: tops, line: [first + shift, last + shift] }
}

/// Whether the two derivations of a rewrite go one above the other.
pub fn is_stacked(trees: &[Block; 2]) -> bool {
    trees.iter().map(|tree| tree.arrangement.extent.width).sum::<usize>() + ARROW > WIDEST_REWRITE
}

impl Scene {
    pub fn of_tree(view: View, root: &Block) -> Scene {
        let Extent { width, height, .. } = root.arrangement.extent;
        let mut scene = Scene { width, height, ..Scene::default() };
        scene.tree(view, root, [0, 0]);
        scene
    }

    pub fn of_rewrite(trees: &[Block; 2]) -> Scene {
        let [before, after] = trees.each_ref().map(|tree| tree.arrangement.extent);
        let (mut scene, corners, arrow);
        if is_stacked(trees) {
            let (width, below) = (before.width.max(after.width), before.height + 3 * ROW);
            scene = Scene { width, height: below + after.height, ..Scene::default() };
            corners = [[(width - before.width) / 2, 0], [(width - after.width) / 2, below]];
            arrow = Label { x: 0, y: (below - ROW - 1) as f64, width, line: vec![formula(Tone::Plain, "⇓")] };
        } else {
            let (height, beside) = (before.height.max(after.height), before.width + ARROW);
            scene = Scene { width: beside + after.width, height, ..Scene::default() };
            corners = [[0, height - before.height], [beside, height - after.height]];
            arrow = Label {
                x: before.width,
                y: (height - ROW - 1) as f64,
                width: ARROW,
                line: vec![formula(Tone::Plain, "⇒")],
            };
        }
        scene.labels.push(arrow);
        trees.iter().zip(corners).for_each(|(tree, corner)| scene.tree(View::Written, tree, corner));
        scene
    }

    fn tree(&mut self, view: View, root: &Block, corner: [usize; 2]) {
        let mut pending = vec![(root, corner)];
        while let Some((block, [x, y])) = pending.pop() {
            let corners = if view.is_game_tree() { self.position(block, x, y) } else { self.inference(block, x, y) };
            pending.extend(block.children.iter().zip(corners).rev());
        }
    }

    fn lines(&mut self, card: &Card, x: usize, top: usize) {
        let width = card.width();
        let lines = (0..).zip(&card.lines).filter(|(_, line)| !plain(line).trim().is_empty());
        self.labels.extend(lines.map(|(row, line)| Label {
            x,
            y: (top + ROW * row + 1) as f64,
            width,
            line: line.clone(),
        }));
        let origin = [x as f64 + width as f64 / 2.0, top as f64];
        self.shapes.extend(card.shapes.iter().map(|shape| shape.clone().moved(origin)));
    }

    fn across(&mut self, x: usize, y: usize, across: usize, tone: Tone) {
        self.strokes.push(Stroke { x, y, across, down: 0, tone });
    }

    fn down(&mut self, x: usize, y: usize, down: usize, tone: Tone) {
        if down > 0 {
            self.strokes.push(Stroke { x, y, across: 0, down, tone });
        }
    }

    /// Draws a conclusion and its bar, and gives the corner of each premise.
    fn inference(&mut self, block: &Block, x: usize, y: usize) -> Vec<[usize; 2]> {
        let (card, Arrangement { extent, line: [start, end], children, .. }) = (&block.card, &block.arrangement);
        let top = y + extent.height - ROW * card.lines.len();
        self.lines(card, x + block.arrangement.card, top);
        if let Some(rule) = &card.rule {
            self.across(x + start, top - 1, end - start, card.tone);
            self.labels.push(Label { x: x + end + 1, y: (top - 1) as f64, width: width(rule), line: rule.clone() });
        }
        let corner = |(premise, start): (&Block, &usize)| [x + start, top - ROW - premise.arrangement.extent.height];
        block.children.iter().zip(children).map(corner).collect()
    }

    /// Draws a position and the edges from it, and gives the corner of each child.
    fn position(&mut self, block: &Block, x: usize, y: usize) -> Vec<[usize; 2]> {
        let (card, Arrangement { extent, line: [first, last], children, .. }) = (&block.card, &block.arrangement);
        let ([width, height], top) = (framed(card), y + block.arrangement.card);
        self.lines(card, x + 1, top + ROW / 2);
        for (right, bottom) in [(0, 0), (width, height)] {
            self.across(x, top + bottom, width, card.tone);
            self.down(x + right, top, height, card.tone);
        }
        let trunk = x + width + EDGE / 2;
        if let Some(child) = block.children.first() {
            self.across(x + width, y + extent.joint[0], EDGE / 2, child.card.tone);
            self.down(trunk, y + first, last - first, child.card.tone);
        }
        for (child, top) in block.children.iter().zip(children) {
            self.across(trunk, y + top + child.arrangement.extent.joint[0], EDGE / 2, child.card.tone);
        }
        children.iter().map(|top| [x + width + EDGE, y + top]).collect()
    }
}
