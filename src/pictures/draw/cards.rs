//! The lines of styled text that stand for a node, and those above and below a picture.

use unicode_width::UnicodeWidthStr;

use super::formula::subscript;
use super::model::{Abbreviation, Board, End, Goal, Move, Picture, PictureNode, Rule, View};
use super::style::{Face, Line, Span, Tone, formula, width, words, wrapped};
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
}

impl Card {
    /// A card that is `attached` to its parent tells the move that leads to it, or marks the game of the cut.
    pub fn new(node: &PictureNode, view: View, attached: bool) -> Card {
        let mut card = Card::position(node, view, attached);
        if view == View::Strategy {
            card.lines.extend(remark(node));
        } else {
            card.rule = Some(rule_name(&node.rule));
            card.tone = if matches!(node.rule, Rule::Cut { .. }) { Tone::Cut } else { Tone::Plain };
        }
        card
    }

    /// Stands where a node belongs whose derivation is in the figure of this number.
    pub fn stub(node: &PictureNode, view: View, figure: usize) -> Card {
        let mut card = Card::position(node, view, true);
        match view {
            View::Strategy => card.lines.push(vec![words(Tone::Plain, format!("go on at ({figure})"))]),
            _ => card.lines.insert(0, vec![words(Tone::Plain, format!("({figure})"))]),
        }
        card
    }

    pub fn note(tone: Tone, text: String) -> Card {
        Card { lines: vec![vec![words(tone, text)]], rule: None, tone: Tone::Muted }
    }

    /// Stands for the premises of a node that are left out, if any are.
    pub fn omission(node: &PictureNode) -> Option<Card> {
        (node.omitted > 0).then(|| Card::note(Tone::Warning, format!("… {} not shown", node.omitted)))
    }

    fn position(node: &PictureNode, view: View, attached: bool) -> Card {
        let (mut lines, mut tone) = (vec![sequent(&node.sequent, node.cut_end.filter(|_| attached))], Tone::Plain);
        if view == View::Strategy {
            if let Some(made) = node.reached_by.as_ref().filter(|_| attached) {
                lines.insert(0, caption(made, node));
                tone = Tone::of(made.player);
            }
            lines.extend(side_by_side(&node.boards));
        } else {
            lines.extend(node.expands.iter().map(|name| vec![words(Tone::Muted, "by "), formula(Tone::Muted, name)]));
        }
        Card { lines, rule: None, tone }
    }

    pub fn width(&self) -> usize {
        self.lines.iter().map(|line| width(line)).max().unwrap_or(0)
    }
}

fn sequent(goal: &Goal, cut_end: Option<End>) -> Line {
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
        None if is_subtracted || source != "0" => {
            vec![words(tone, format!("{mover}: to ")), formula(tone, minus(target, source))]
        }
        None => vec![words(tone, format!("{mover}: to ")), formula(tone, target)],
    };
    let index = made.ambiguous_index.filter(|_| made.words.is_none());
    line.extend(index.map(|index| words(tone, format!(" ({} option)", ordinal(index)))));
    line
}

fn rule_name(rule: &Rule) -> Line {
    let simple = |name: &str| vec![words(Tone::Muted, name)];
    let named = |tone, sort: &str, name: &str| vec![words(tone, format!("{sort} ")), formula(tone, name)];
    match rule {
        Rule::Identity => simple("id"),
        Rule::Sigma { index } => vec![formula(Tone::Muted, format!("σ{}", subscript(*index)))],
        Rule::Pi { index } => vec![formula(Tone::Muted, format!("π{}", subscript(*index)))],
        Rule::Dituple => simple("dituple"),
        Rule::Cut { game } => named(Tone::Cut, "CUT on", game),
        Rule::Sum => simple("sum"),
        Rule::Negative => simple("negative"),
        Rule::Diproduct => simple("diproduct"),
        Rule::Swap => simple("swap"),
        Rule::Unit => simple("unit"),
        Rule::Counit => simple("counit"),
        Rule::Regroup => simple("regroup"),
        Rule::Proof { name, unfinished: false } => named(Tone::Muted, "by", name),
        Rule::Proof { name, unfinished: true } => named(Tone::Warning, "by unfinished", name),
        Rule::Hypothesis { name } => named(Tone::Muted, "hypothesis", name),
        Rule::Assumption { name } => named(Tone::Warning, "assumption", name),
        Rule::Hole { name } => named(Tone::Warning, "HOLE", name),
        Rule::Reference { .. } => simple("repeated"),
    }
}

/// What a strategy says at a position where the moves do not say it all.
fn remark(node: &PictureNode) -> Option<Line> {
    Some(match node.rule {
        Rule::Identity | Rule::Dituple if node.won => vec![words(Tone::Muted, "Left has won")],
        Rule::Identity | Rule::Dituple if node.settled => vec![words(Tone::Muted, "nothing to answer")],
        Rule::Identity => vec![words(Tone::Muted, "Left copies")],
        Rule::Sigma { .. } | Rule::Pi { .. } | Rule::Dituple => return None,
        _ => rule_name(&node.rule),
    })
}

/// Rows of equal width. A single board that is not subtracted needs no heading.
fn side_by_side(boards: &[Board]) -> Vec<Line> {
    let needs_headings = boards.iter().any(|board| board.place != "target");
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
    games.iter().flat_map(|Abbreviation { name, game }| wrapped(formula(Tone::Plain, format!("{name} = {game}"))))
}

pub fn warnings(sentences: &[String]) -> impl Iterator<Item = Line> {
    sentences.iter().flat_map(|sentence| wrapped(words(Tone::Warning, sentence)))
}

impl Picture {
    pub(super) fn header(&self) -> Vec<Line> {
        let mut lines = wrapped(formula(Tone::Plain, &self.statement));
        let view = match self.view {
            View::Written => None,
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
