//! Converts between the protocol's positions and the engine's.
//!
//! The protocol counts lines and code units from 0. The engine counts lines and characters from 1, skips a byte-order
//! mark, and knows three more line endings. Both are converted through the index of a character in the whole text.

use std::ops::Range;

use cgtproof::Location;
use cgtproof::editor::Cursor;
use lsp_types::{Position, PositionEncodingKind};

/// The encoding whose code units the protocol's columns count.
#[derive(Clone, Copy)]
pub enum Encoding {
    Utf8,
    Utf16,
    Utf32,
}

impl Encoding {
    pub fn named(name: &PositionEncodingKind) -> Option<Encoding> {
        [Encoding::Utf8, Encoding::Utf16, Encoding::Utf32].into_iter().find(|encoding| encoding.name() == *name)
    }

    pub fn name(self) -> PositionEncodingKind {
        match self {
            Encoding::Utf8 => PositionEncodingKind::UTF8,
            Encoding::Utf16 => PositionEncodingKind::UTF16,
            Encoding::Utf32 => PositionEncodingKind::UTF32,
        }
    }

    fn units(self, character: char) -> usize {
        match self {
            Encoding::Utf8 => character.len_utf8(),
            Encoding::Utf16 => character.len_utf16(),
            Encoding::Utf32 => 1,
        }
    }
}

pub struct Lines {
    /// The characters of each of the protocol's lines, without its ending. There is always at least one line.
    protocol_lines: Vec<Range<usize>>,
    /// The first character of each of the engine's lines.
    engine_starts: Vec<usize>,
    /// The index of a character, once for each code unit that it has beyond its first.
    extra_units: Vec<usize>,
}

impl Lines {
    pub fn new(text: &str, encoding: Encoding) -> Lines {
        let first = if text.starts_with('\u{FEFF}') { 1 } else { 0 };
        let mut lines = Lines { protocol_lines: Vec::new(), engine_starts: vec![first], extra_units: Vec::new() };
        let mut line_start = 0;
        let mut characters = text.chars().enumerate().peekable();
        while let Some((index, character)) = characters.next() {
            lines.extra_units.extend(std::iter::repeat_n(index, encoding.units(character) - 1));
            match character {
                '\r' | '\n' => {
                    lines.protocol_lines.push(line_start..index);
                    line_start = index + 1;
                    if character == '\r' && characters.next_if(|&(_, next)| next == '\n').is_some() {
                        line_start += 1;
                    }
                    lines.engine_starts.push(line_start);
                }
                '\u{85}' | '\u{2028}' | '\u{2029}' => lines.engine_starts.push(index + 1),
                _ => {}
            }
        }
        lines.protocol_lines.push(line_start..text.chars().count());
        lines
    }

    fn length(&self) -> usize {
        self.protocol_lines.last().map_or(0, |last| last.end)
    }

    fn units_before(&self, index: usize) -> usize {
        index + self.extra_units.partition_point(|&wide| wide < index)
    }

    /// A position past the end of its line, or of the text, stands for that end.
    fn index(&self, position: Position) -> usize {
        let Some(line) = self.protocol_lines.get(position.line as usize) else { return self.length() };
        let wanted = self.units_before(line.start).saturating_add(position.character as usize);
        line.clone().find(|&index| self.units_before(index + 1) > wanted).unwrap_or(line.end)
    }

    fn position(&self, index: usize) -> Position {
        let line = self.protocol_lines.partition_point(|line| line.start <= index) - 1;
        let Range { start, end } = self.protocol_lines[line];
        let column = self.units_before(index.min(end)) - self.units_before(start);
        Position::new(line as u32, column as u32)
    }

    pub fn cursor(&self, position: Position) -> Cursor {
        let index = self.index(position).max(self.engine_starts[0]);
        let line = self.engine_starts.partition_point(|&start| start <= index);
        Cursor { line, column: index - self.engine_starts[line - 1] + 1 }
    }

    pub fn range(&self, location: &Location) -> lsp_types::Range {
        let position = |line: usize, column: usize| {
            self.position(self.engine_starts.get(line - 1).map_or(self.length(), |start| start + column - 1))
        };
        lsp_types::Range::new(
            position(location.line, location.column),
            position(location.end_line, location.end_column),
        )
    }

    pub fn whole_range(&self) -> lsp_types::Range {
        lsp_types::Range::new(self.position(0), self.position(self.length()))
    }
}

/// The bytes of a text that a range covers.
pub fn byte_range(text: &str, range: lsp_types::Range, encoding: Encoding) -> Range<usize> {
    let lines = Lines::new(text, encoding);
    let byte = |position| text.char_indices().nth(lines.index(position)).map_or(text.len(), |(byte, _)| byte);
    let start = byte(range.start);
    let end = byte(range.end);
    start.min(end)..start.max(end)
}
