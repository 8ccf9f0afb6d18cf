//! Lines of text in faces and colours, which every format can show.

use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use crate::text::harmless;
use crate::trusted::game::Player;

/// Longer lines above and below a picture are broken.
const WIDEST_NOTE: usize = 100;

/// The indent of what is left of an indented line.
const HANGING: usize = 8;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Face {
    Words,
    /// Games, sequents, terms and names, as a .cgp file spells them.
    Formula,
    /// A formula within a sentence, which plain text sets apart by backquotes.
    Name,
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

    /// The name of its colour in a LaTeX or Typst document, but for a prefix.
    pub fn name(self) -> &'static str {
        match self {
            Tone::Plain => "black",
            Tone::Muted => "muted",
            Tone::Left => "left",
            Tone::Right => "right",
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

/// Words, in which what stands between backquotes is a formula.
pub fn sentence(tone: Tone, text: &str) -> Line {
    let faces = [Face::Words, Face::Name].into_iter().cycle();
    let spans = text.split('`').zip(faces).map(|(text, face)| Span { text: text.to_owned(), face, tone });
    spans.filter(|span| !span.text.is_empty()).collect()
}

pub fn plain(line: &[Span]) -> String {
    let quoted = |span: &Span| if span.face == Face::Name { format!("`{}`", span.text) } else { span.text.clone() };
    line.iter().map(quoted).collect::<String>().chars().map(harmless).collect()
}

/// In the columns of a terminal.
pub fn width(line: &[Span]) -> usize {
    line.iter().map(|span| span.text.width() + if span.face == Face::Name { 2 } else { 0 }).sum()
}

/// Breaks long lines, after a space where there is one. The rest of an indented line is indented further.
pub fn wrapped(lines: &[Line]) -> Vec<Line> {
    let mut broken = Vec::new();
    for line in lines {
        let indent = line.first().map_or(0, |first| first.text.len() - first.text.trim_start_matches(' ').len());
        let hangs = indent > 0 || line.last().is_some_and(|last| last.face == Face::Formula);
        let margin = words(Tone::Plain, " ".repeat(if hangs { HANGING } else { 0 }));
        let mut current = Line::new();
        for span in line {
            let mut rest = &*span.text;
            while let Some(end) = break_in(rest, width(&current), span.face) {
                current.push(Span { text: rest[..end].trim_end().to_owned(), ..*span });
                broken.push(std::mem::replace(&mut current, vec![margin.clone()]));
                rest = rest[end..].trim_start_matches(' ');
            }
            current.push(Span { text: rest.to_owned(), ..*span });
        }
        broken.push(current);
    }
    broken.iter_mut().for_each(|line| line.retain(|span| !span.text.is_empty()));
    broken
}

/// Where to end the line, if `text` does not fit after `used` columns.
fn break_in(text: &str, used: usize, face: Face) -> Option<usize> {
    let mut column = used;
    let overflow = text.find(|character: char| {
        column += character.width().unwrap_or(1);
        column > WIDEST_NOTE
    })?;
    let space = text[..overflow].rfind(' ').filter(|_| face != Face::Name).map(|space| space + 1);
    Some(space.unwrap_or(if used > WIDEST_NOTE / 2 { 0 } else { overflow }))
}
