//! Cuts a picture into numbered figures that each fit a page. What is referred to is a figure of its own.

use rustc_hash::FxHashMap;

use super::PictureFormat;
use super::cards::{Boards, Card, Look};
use super::layout::{Arrangement, Extent, arrange};
use super::model::{Picture, View};
use super::scene::ROW;
use super::style::Tone;
use crate::trusted::budget::{Budget, Limit};

/// The room for one figure, in characters and lines. It bounds the depth too, so a figure may be walked by recursion.
#[derive(Clone, Copy)]
pub struct Page {
    pub columns: usize,
    pub rows: usize,
    pub boards: Boards,
}

impl Page {
    pub fn of(format: PictureFormat, view: View) -> Page {
        let (columns, rows) = match (format, view.is_game_tree()) {
            // An outline is far narrower than the game tree that this measures.
            (PictureFormat::Text, true) => (600, usize::MAX),
            (PictureFormat::Text, false) => (120, 60),
            (PictureFormat::Beamer, true) => (150, 36),
            (PictureFormat::Beamer, false) => (140, 22),
            // Well within TeX's largest dimension, even where each letter is shown by its code, and within the depth
            // that Typst can nest.
            (_, true) => (210, 300),
            (_, false) => (150, 40),
        };
        Page { columns, rows, boards: if format == PictureFormat::Text { Boards::AsText } else { Boards::Drawn } }
    }
}

pub struct Figure {
    /// Such as `(2)`, unless this is the only figure and nothing refers to it.
    pub heading: Option<String>,
    pub root: Block,
}

pub struct Block {
    pub card: Card,
    pub children: Vec<Block>,
    pub arrangement: Arrangement,
}

impl Block {
    pub fn new(view: View, card: Card, children: Vec<Block>) -> Block {
        let extents: Vec<Extent> = children.iter().map(|child| child.arrangement.extent).collect();
        Block { arrangement: arrange(view, &card, &extents), card, children }
    }
}

/// How a node is drawn where it belongs.
#[derive(Clone, Copy, Default)]
struct Placement {
    /// If so, only a reference to that figure is drawn at its parent.
    is_own_figure: bool,
    /// Its premises are too many for a page, so each is a figure.
    lists_premises: bool,
    extent: Extent,
}

#[derive(Clone, Copy)]
enum Root {
    /// What a stub refers to.
    Whole(usize),
    /// A premise from a list, with the move that leads to it.
    Listed(usize),
}

struct Paginator<'a> {
    picture: &'a Picture,
    page: Page,
    placements: Vec<Placement>,
    roots: Vec<Root>,
    numbers: FxHashMap<usize, usize>,
    is_numbered: bool,
}

/// Cuts the picture into figures, and gives what `draw` makes of each.
pub fn figures<T>(
    picture: &Picture,
    page: Page,
    budget: &Budget,
    mut draw: impl FnMut(Figure) -> T,
) -> Result<Vec<T>, Limit> {
    let mut paginator = Paginator {
        picture,
        page,
        placements: vec![Placement::default(); picture.nodes.len()],
        roots: vec![Root::Whole(0)],
        numbers: FxHashMap::from_iter([(0, 1)]),
        is_numbered: false,
    };
    for node in (0..picture.nodes.len()).filter(|&node| picture.resolved(node) != node) {
        paginator.placements[node].is_own_figure = true;
        paginator.placements[picture.resolved(node)].is_own_figure = true;
    }
    for node in (0..picture.nodes.len()).rev() {
        budget.poll()?;
        paginator.plan(node);
    }
    let mut drawn = Vec::new();
    while let Some(&root) = paginator.roots.get(drawn.len()) {
        budget.poll()?;
        let root = match root {
            Root::Whole(node) => paginator.whole(node, false),
            Root::Listed(node) => paginator.at_parent(node),
        };
        // If any figure is referred to, the first one refers to some, so it is known by now.
        let heading = paginator.is_numbered.then(|| format!("({})", drawn.len() + 1));
        drawn.push(draw(Figure { heading, root }));
    }
    Ok(drawn)
}

fn list(first: usize, last: usize) -> Card {
    Card::note(Tone::Plain, format!("({first}) {} ({last})", if last == first + 1 { "and" } else { "to" }))
}

impl Paginator<'_> {
    /// Decides which premises of a node stay with it. Theirs are decided already.
    fn plan(&mut self, number: usize) {
        let (view, node, page) = (self.picture.view, &self.picture.nodes[number], self.page);
        let (card, omission) = (Card::new(node, self.look(), true), Card::omission(node).map(|card| self.alone(&card)));
        let with = |premises: &[Extent]| arrange(view, &card, &[premises, omission.as_slice()].concat()).extent;
        let fits = |extent: Extent| extent.width <= page.columns && extent.height / ROW <= page.rows;
        let can_leave = |premise: usize| !self.picture.nodes[premise].is_leaf();
        let extents = |is_stub: &dyn Fn(usize) -> bool| -> Vec<Extent> {
            let extent = |&premise: &usize| {
                if is_stub(premise) { self.stub_extent(premise) } else { self.placements[premise].extent }
            };
            node.premises.iter().map(extent).collect()
        };
        let mut present = extents(&|premise| self.placements[premise].is_own_figure);
        let least = extents(&|premise| self.placements[premise].is_own_figure || can_leave(premise));
        if present.len() > 1 && !fits(with(&present)) && !fits(with(&least)) {
            self.placements[number].lists_premises = true;
            present = vec![self.alone(&list(number, number + present.len()))];
        }
        while !self.placements[number].lists_premises && !fits(with(&present)) {
            let is_too_wide = with(&present).width > page.columns;
            let candidates = (0..present.len()).filter(|&place| {
                let premise = node.premises[place];
                !self.placements[premise].is_own_figure && !self.picture.nodes[premise].is_leaf()
            });
            let size = |&place: &usize| if is_too_wide { present[place].width } else { present[place].height };
            let Some(largest) = candidates.max_by_key(size) else { break };
            self.placements[node.premises[largest]].is_own_figure = true;
            present[largest] = least[largest];
        }
        self.placements[number].extent = with(&present);
    }

    fn alone(&self, card: &Card) -> Extent {
        arrange(self.picture.view, card, &[]).extent
    }

    /// Figures have no numbers yet, but none will be much longer than the number of nodes.
    fn stub_extent(&self, node: usize) -> Extent {
        self.alone(&Card::stub(&self.picture.nodes[node], self.look(), self.picture.nodes.len()))
    }

    fn block(&self, card: Card, children: Vec<Block>) -> Block {
        Block::new(self.picture.view, card, children)
    }

    fn look(&self) -> Look {
        Look { view: self.picture.view, boards: self.page.boards }
    }

    fn at_parent(&mut self, node: usize) -> Block {
        if !self.placements[node].is_own_figure {
            return self.whole(node, true);
        }
        let whole = self.picture.resolved(node);
        let figure = *self.numbers.entry(whole).or_insert_with(|| {
            self.roots.push(Root::Whole(whole));
            self.roots.len()
        });
        self.is_numbered = true;
        self.block(Card::stub(&self.picture.nodes[node], self.look(), figure), Vec::new())
    }

    fn whole(&mut self, number: usize, attached: bool) -> Block {
        let node = &self.picture.nodes[number];
        let mut children: Vec<Block> = if self.placements[number].lists_premises {
            let first = self.roots.len() + 1;
            self.roots.extend(node.premises.iter().copied().map(Root::Listed));
            self.is_numbered = true;
            vec![self.block(list(first, self.roots.len()), Vec::new())]
        } else {
            node.premises.iter().map(|&premise| self.at_parent(premise)).collect()
        };
        children.extend(Card::omission(node).map(|card| self.block(card, Vec::new())));
        self.block(Card::new(node, self.look(), attached), children)
    }
}
