//! The lines of styled text that stand for a node, and those above and below a picture.

use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use super::formula::subscript;
use super::model::{Abbreviation, Board, End, Goal, Move, Node, Picture, Rule, View};
use crate::game::Player;
use crate::render::games::arrow;
use crate::render::messages::player;
use crate::render::text::{harmless, listed};

/// Longer lines above and below a picture are broken.
const WIDEST_NOTE: usize = 100;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Face {
    Words,
    /// Games, sequents, terms and names, as a .cgp file spells them.
    Formula,
    /// A row of a board. It is alone on its line, and its columns must stay straight.
    Board,
}

/// Colour is never the only sign: Right's lines are dashed, a cut's are heavy, and the words say the rest.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Tone {
    Plain,
    Muted,
    Left,
    Right,
    Cut,
    /// What is unproved or left out.
    Warning,
}

impl Tone {
    pub const COLOURED: [Tone; 5] = [Tone::Muted, Tone::Left, Tone::Right, Tone::Cut, Tone::Warning];

    /// The name of its colour in a LaTeX or Typst document. `left` and `right` are taken in Typst.
    pub fn name(self) -> &'static str {
        match self {
            Tone::Plain => "black",
            Tone::Muted => "muted",
            Tone::Left => "forleft",
            Tone::Right => "forright",
            Tone::Cut => "cut",
            Tone::Warning => "warning",
        }
    }

    /// As `0xRRGGBB`.
    pub fn colour(self) -> u32 {
        match self {
            Tone::Plain => 0x000000,
            Tone::Muted => 0x5F6368,
            Tone::Left => 0x1F5FBF,
            Tone::Right => 0xC62828,
            Tone::Cut => 0xB45309,
            Tone::Warning => 0x8E24AA,
        }
    }

    pub fn hex(self) -> String {
        format!("#{:06X}", self.colour())
    }

    fn of(mover: Player) -> Tone {
        if mover == Player::Left { Tone::Left } else { Tone::Right }
    }
}

#[derive(Clone)]
pub struct Span {
    pub text: String,
    pub face: Face,
    pub tone: Tone,
}

pub type Line = Vec<Span>;

pub fn words(tone: Tone, text: impl Into<String>) -> Span {
    Span { text: text.into(), face: Face::Words, tone }
}

pub fn formula(tone: Tone, text: impl Into<String>) -> Span {
    Span { text: text.into(), face: Face::Formula, tone }
}

pub fn plain(line: &[Span]) -> String {
    line.iter().flat_map(|span| span.text.chars()).map(harmless).collect()
}

/// In the columns of a terminal.
pub fn width(line: &[Span]) -> usize {
    line.iter().map(|span| span.text.width()).sum()
}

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
    pub fn new(node: &Node, view: View, attached: bool) -> Card {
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
    pub fn stub(node: &Node, view: View, figure: usize) -> Card {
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
    pub fn omission(node: &Node) -> Option<Card> {
        (node.omitted > 0).then(|| Card::note(Tone::Warning, format!("… {} not shown", node.omitted)))
    }

    fn position(node: &Node, view: View, attached: bool) -> Card {
        let (mut lines, mut tone) = (vec![sequent(&node.sequent, node.cut_end.filter(|_| attached))], Tone::Plain);
        if view == View::Strategy {
            let made = node.reached_by.as_ref().filter(|_| attached);
            lines.splice(..0, made.map(|made| caption(made, node)));
            lines.extend(side_by_side(&node.boards));
            tone = made.map_or(tone, |made| Tone::of(made.player));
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

pub fn caption(made: &Move, node: &Node) -> Line {
    let (tone, mover) = (Tone::of(made.player), player(made.player));
    let to = if made.end == End::Source { &node.sequent.source } else { &node.sequent.target };
    let mut line = match &made.words {
        Some(move_words) => vec![words(tone, format!("{mover}: {move_words}"))],
        None => vec![words(tone, format!("{mover}: to ")), formula(tone, to)],
    };
    line.extend((made.end == End::Source).then(|| words(tone, " in the source")));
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
fn remark(node: &Node) -> Option<Line> {
    Some(match node.rule {
        Rule::Identity | Rule::Dituple if node.won => vec![words(Tone::Muted, "Left has won")],
        Rule::Identity => vec![words(Tone::Muted, "Left copies")],
        Rule::Sigma { .. } | Rule::Pi { .. } | Rule::Dituple => return None,
        _ => rule_name(&node.rule),
    })
}

/// Rows of equal width. A lone board of the target needs no heading.
fn side_by_side(boards: &[Board]) -> Vec<Line> {
    let needs_headings = boards.iter().any(|board| board.place != "target");
    let columns = boards.iter().map(|board| {
        let rows: Vec<&str> =
            needs_headings.then_some(&*board.place).into_iter().chain(board.drawing.lines()).collect();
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

/// Breaks a span into lines, after a space where there is one.
pub fn wrapped(span: Span) -> Vec<Line> {
    let (mut lines, mut rest) = (Vec::new(), &*span.text);
    while !rest.is_empty() {
        let mut used = 0;
        let overflow = rest.find(|character: char| {
            used += character.width().unwrap_or(1);
            used > WIDEST_NOTE
        });
        let end = overflow.map_or(rest.len(), |end| rest[..end].rfind(' ').map_or(end, |space| space + 1));
        lines.push(vec![Span { text: rest[..end].trim_end().to_owned(), ..span }]);
        rest = &rest[end..];
    }
    lines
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
        lines.last_mut().into_iter().for_each(|last| last.extend(view.map(|view| words(Tone::Plain, view))));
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
