//! Places cards on a grid: a derivation from the bottom up, and a strategy from left to right.

use super::cards::Card;
use super::figures::Block;
use super::model::View;
use super::style::{Line, Tone, width};

/// The columns between two premises, and between a position and the next.
const PREMISE_GAP: usize = 3;
const EDGE: usize = 4;

/// Heights are counted in halves of a line of text, and widths in its characters.
pub const ROW: usize = 2;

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

/// Text in the middle of `width` columns from `x` on, with its own middle at `y`.
pub struct Label<'a> {
    pub x: usize,
    pub y: usize,
    pub width: usize,
    pub line: &'a Line,
}

/// A line that goes either across or down.
pub struct Stroke {
    pub x: usize,
    pub y: usize,
    pub across: usize,
    pub down: usize,
    pub tone: Tone,
}

#[derive(Default)]
pub struct Scene<'a> {
    pub extent: Extent,
    pub labels: Vec<Label<'a>>,
    pub strokes: Vec<Stroke>,
}

pub fn arrange(view: View, card: &Card, children: &[Extent]) -> Arrangement {
    if view == View::Strategy { beside(card, children) } else { beneath(card, children) }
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

impl<'a> Scene<'a> {
    pub fn new(view: View, root: &'a Block) -> Scene<'a> {
        let mut scene = Scene { extent: root.arrangement.extent, ..Scene::default() };
        let mut pending = vec![(root, 0, 0)];
        while let Some((block, x, y)) = pending.pop() {
            let places =
                if view == View::Strategy { scene.position(block, x, y) } else { scene.inference(block, x, y) };
            pending.extend(block.children.iter().zip(places).map(|(child, [x, y])| (child, x, y)).rev());
        }
        scene
    }

    fn lines(&mut self, card: &'a Card, x: usize, top: usize) {
        let width = card.width();
        self.labels.extend((0..).zip(&card.lines).map(|(row, line)| Label { x, y: top + ROW * row + 1, width, line }));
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
    fn inference(&mut self, block: &'a Block, x: usize, y: usize) -> Vec<[usize; 2]> {
        let (card, Arrangement { extent, line: [start, end], children, .. }) = (&block.card, &block.arrangement);
        let top = y + extent.height - ROW * card.lines.len();
        self.lines(card, x + block.arrangement.card, top);
        if let Some(rule) = &card.rule {
            self.across(x + start, top - 1, end - start, card.tone);
            self.labels.push(Label { x: x + end + 1, y: top - 1, width: width(rule), line: rule });
        }
        let corner = |(premise, start): (&Block, &usize)| [x + start, top - ROW - premise.arrangement.extent.height];
        block.children.iter().zip(children).map(corner).collect()
    }

    /// Draws a position and the edges from it, and gives the corner of each child.
    fn position(&mut self, block: &'a Block, x: usize, y: usize) -> Vec<[usize; 2]> {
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
