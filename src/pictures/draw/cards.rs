//! The lines of styled text that stand for a node, and those above and below a picture.

use unicode_width::UnicodeWidthStr;

use super::boards::Art;
use super::formula::subscript;
use super::model::{Abbreviation, Board, End, Goal, Move, Picture, PictureNode, Rule, View};
use super::scene::{ROW, Shape};
use super::style::{Face, Line, Span, Tone, formula, width, words};
use crate::diagnostics::{minus, player};
use crate::print::arrow;
use crate::text::{listed, ordinal};

#[derive(Clone)]
pub struct Card {
    pub lines: Vec<Line>,
    /// The name beside a derivation's bar. Without one there is no bar.
    pub rule: Option<Line>,
    /// That of the bar; in a strategy, that of the frame and of the edge that leads here.
    pub tone: Tone,
    /// Drawn boards, placed from the middle of the card's top. Blank lines keep their room.
    pub shapes: Vec<Shape>,
}

/// How the nodes of a picture are shown.
#[derive(Clone, Copy)]
pub struct Look {
    pub view: View,
    pub boards: Boards,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Boards {
    AsText,
    Drawn,
    /// The caller shows them.
    LeftOut,
}

impl Card {
    /// A card that is `attached` to its parent tells the move that leads to it, or marks the game of the cut.
    pub fn new(node: &PictureNode, look: Look, attached: bool) -> Card {
        let mut card = Card::position(node, look, attached);
        if look.view.is_game_tree() {
            card.lines.extend(remark(node));
        } else if matches!(node.rule, Rule::Elided) {
            card.lines.insert(0, vec![formula(Tone::Muted, "⋮")]);
        } else {
            card.rule = Some(rule_name(&node.rule, node.is_highlighted));
            card.tone = if node.is_highlighted { Tone::Cut } else { Tone::Plain };
        }
        card
    }

    /// Stands where a node belongs whose derivation is in the figure of this number.
    pub fn stub(node: &PictureNode, look: Look, figure: usize) -> Card {
        let mut card = Card::position(node, look, true);
        if look.view.is_game_tree() {
            card.lines.push(vec![words(Tone::Plain, format!("go on at ({figure})"))]);
        } else {
            card.lines.insert(0, vec![words(Tone::Plain, format!("({figure})"))]);
        }
        card
    }

    pub fn note(tone: Tone, text: String) -> Card {
        Card { lines: vec![vec![words(tone, text)]], rule: None, tone: Tone::Muted, shapes: Vec::new() }
    }

    /// Stands for the premises of a node that are left out, if any are.
    pub fn omission(node: &PictureNode) -> Option<Card> {
        (node.omitted > 0).then(|| Card::note(Tone::Warning, format!("… {} not shown", node.omitted)))
    }

    fn position(node: &PictureNode, look: Look, attached: bool) -> Card {
        let lines = vec![sequent(&node.sequent, node.cut_end.filter(|_| attached))];
        let mut card = Card { lines, rule: None, tone: Tone::Plain, shapes: Vec::new() };
        if !look.view.is_game_tree() {
            let expands = node.expands.iter().map(|name| vec![words(Tone::Muted, "by "), formula(Tone::Muted, name)]);
            card.lines.extend(expands);
            return card;
        }
        let art = node.boards.iter().map(Art::of).collect::<Option<Vec<Art>>>();
        let art = art.filter(|art| look.boards == Boards::Drawn && !art.is_empty());
        // The board is the whole game, so its spelling would say nothing more.
        if art.is_some() && look.view == View::Game && !needs_headings(&node.boards) {
            card.lines.clear();
        }
        if let Some(made) = node.reached_by.as_ref().filter(|_| attached) {
            card.lines.insert(0, caption(made, node));
            card.tone = Tone::of(made.player);
        }
        match art {
            Some(art) => card.draw(&node.boards, art),
            None if look.boards == Boards::LeftOut => {}
            None => card.lines.extend(side_by_side(&node.boards)),
        }
        card
    }

    /// Adds some boards in a row, beneath the lines so far.
    fn draw(&mut self, boards: &[Board], art: Vec<Art>) {
        let headed = usize::from(needs_headings(boards));
        let columns = |(board, art): (&Board, &Art)| art.columns.max(headed * board.heading.width()) + 2;
        let columns: Vec<usize> = boards.iter().zip(&art).map(columns).collect();
        let (total, top) = (columns.iter().sum::<usize>(), (ROW * self.lines.len()) as f64);
        let rows = headed + art.iter().map(|art| art.lines).max().unwrap_or(0);
        self.lines.extend(std::iter::repeat_n(vec![words(Tone::Plain, " ".repeat(total))], rows));
        let mut left = -(total as f64) / 2.0;
        for ((board, art), columns) in boards.iter().zip(art).zip(columns) {
            let middle = left + columns as f64 / 2.0;
            if headed > 0 {
                self.shapes.push(Shape::Caption {
                    middle: [middle, top + 1.0],
                    line: vec![words(Tone::Muted, &board.heading)],
                });
            }
            let corner = [middle - art.columns as f64 / 2.0, top + (ROW * headed) as f64];
            self.shapes.extend(art.shapes.into_iter().map(|shape| shape.moved(corner)));
            left += columns as f64;
        }
    }

    pub fn width(&self) -> usize {
        self.lines.iter().map(|line| width(line)).max().unwrap_or(0)
    }
}

pub fn sequent(goal: &Goal, cut_end: Option<End>) -> Line {
    let sign = arrow(goal.kind);
    match cut_end {
        None => vec![formula(Tone::Plain, goal.to_string())],
        Some(End::Source) => {
            vec![formula(Tone::Cut, &goal.source), formula(Tone::Plain, format!(" {sign} {}", goal.target))]
        }
        Some(End::Target) => {
            vec![formula(Tone::Plain, format!("{} {sign} ", goal.source)), formula(Tone::Cut, &goal.target)]
        }
    }
}

pub fn caption(made: &Move, node: &PictureNode) -> Line {
    let (tone, mover) = (Tone::of(made.player), player(made.player));
    let Goal { source, target, .. } = &node.sequent;
    let is_subtracted = made.end == End::Source;
    let mut line = match &made.words {
        Some(move_words) if is_subtracted => {
            vec![words(tone, format!("{mover}: {move_words}, in the subtracted game"))]
        }
        Some(move_words) => vec![words(tone, format!("{mover}: {move_words}"))],
        None if node.sequent.is_bare_game() => vec![words(tone, mover)],
        None if is_subtracted || source != "0" => {
            vec![words(tone, format!("{mover}: to ")), formula(tone, minus(target, source))]
        }
        None => vec![words(tone, format!("{mover}: to ")), formula(tone, target)],
    };
    let index = made.ambiguous_index.filter(|_| made.words.is_none());
    line.extend(index.map(|index| words(tone, format!(" ({} option)", ordinal(index)))));
    line
}

fn rule_name(rule: &Rule, is_highlighted: bool) -> Line {
    let simple = |name: &str| vec![words(if is_highlighted { Tone::Cut } else { Tone::Muted }, name)];
    let named = |tone, sort: &str, name: &str| vec![words(tone, format!("{sort} ")), formula(tone, name)];
    match rule {
        Rule::Identity => simple("id"),
        Rule::Sigma { index } => vec![formula(Tone::Muted, format!("σ{}", subscript(*index)))],
        Rule::Pi { index } => vec![formula(Tone::Muted, format!("π{}", subscript(*index)))],
        Rule::Dituple => simple("dituple"),
        Rule::Cut { game } if is_highlighted => named(Tone::Cut, "CUT on", game),
        Rule::Cut { game } => named(Tone::Muted, "cut on", game),
        Rule::Sum => simple("sum"),
        Rule::Negative => simple("negative"),
        Rule::Diproduct => simple("diproduct"),
        Rule::Swap => simple("swap"),
        Rule::Unit => simple("unit"),
        Rule::Counit => simple("counit"),
        Rule::Regroup => simple("regroup"),
        Rule::Dissect => simple("dissect"),
        Rule::Proof { name, unfinished: false } => named(Tone::Muted, "by", name),
        Rule::Proof { name, unfinished: true } => named(Tone::Warning, "by unfinished", name),
        Rule::Hypothesis { name } => named(Tone::Muted, "hypothesis", name),
        Rule::Assumption { name } => named(Tone::Warning, "assumption", name),
        Rule::Hole { name } => named(Tone::Warning, "HOLE", name),
        Rule::Reference { .. } => simple("repeated"),
        Rule::Elided | Rule::Position { .. } => Vec::new(),
    }
}

/// What a strategy says at a position where the moves do not say it all.
fn remark(node: &PictureNode) -> Option<Line> {
    Some(match node.rule {
        Rule::Identity | Rule::Dituple if node.won => vec![words(Tone::Muted, "Left has won")],
        Rule::Identity | Rule::Dituple if node.settled => vec![words(Tone::Muted, "nothing to answer")],
        Rule::Identity => vec![words(Tone::Muted, "Left copies")],
        Rule::Sigma { .. } | Rule::Pi { .. } | Rule::Dituple | Rule::Position { .. } => return None,
        _ => rule_name(&node.rule, node.is_highlighted),
    })
}

/// A single board that is not subtracted needs none.
pub fn needs_headings(boards: &[Board]) -> bool {
    boards.iter().any(|board| board.place != "target")
}

/// Rows of equal width.
pub fn side_by_side(boards: &[Board]) -> Vec<Line> {
    let needs_headings = needs_headings(boards);
    let columns = boards.iter().map(|board| {
        let rows: Vec<&str> =
            needs_headings.then_some(&*board.heading).into_iter().chain(board.drawing.lines()).collect();
        (rows.iter().map(|row| row.width()).max().unwrap_or(0), rows)
    });
    let columns: Vec<(usize, Vec<&str>)> = columns.collect();
    let line = |row: usize| {
        let cells = columns.iter().map(|(width, rows)| {
            let cell = rows.get(row).copied().unwrap_or_default();
            cell.to_owned() + &" ".repeat(width - cell.width())
        });
        vec![Span { text: cells.collect::<Vec<_>>().join("   "), face: Face::Board, tone: Tone::Plain }]
    };
    (0..columns.iter().map(|(_, rows)| rows.len()).max().unwrap_or(0)).map(line).collect()
}

pub fn definitions(games: &[Abbreviation]) -> impl Iterator<Item = Line> {
    games.iter().map(|Abbreviation { name, game }| vec![formula(Tone::Plain, format!("{name} = {game}"))])
}

pub fn warnings(sentences: &[String]) -> impl Iterator<Item = Line> {
    sentences.iter().map(|sentence| vec![words(Tone::Warning, sentence)])
}

impl Picture {
    pub(super) fn header(&self) -> Vec<Line> {
        let mut lines = vec![vec![formula(Tone::Plain, &self.statement)]];
        let view = match self.view {
            View::Written | View::Game => None,
            View::Normal => Some(", in normal form"),
            View::Strategy => Some(", as Left plays it"),
        };
        if let (Some(last), Some(view)) = (lines.last_mut(), view) {
            last.push(words(Tone::Plain, view));
        }
        let unfinished = self.unfinished.then(|| "This proof is unfinished: it has a hole.".to_owned());
        let assumed =
            (!self.rests_on.is_empty()).then(|| format!("Assumed without proof: {}.", listed(&self.rests_on, "and")));
        let caveats: Vec<String> = unfinished.into_iter().chain(assumed).chain(self.notices.iter().cloned()).collect();
        lines.extend(warnings(&caveats));
        lines
    }

    pub(super) fn footer(&self) -> Vec<Line> {
        definitions(&self.games).collect()
    }
}
