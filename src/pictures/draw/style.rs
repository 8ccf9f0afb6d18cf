//! Lines of text in faces and colours, which every format can show.

use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use crate::text::harmless;
use crate::trusted::game::Player;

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

    pub fn of(mover: Player) -> Tone {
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
