//! Places as the protocol counts them, and as the engine does.
//!
//! The protocol counts UTF-16 units from 0. The engine counts characters from 1, skips a byte-order mark, and knows
//! three more line endings.

use std::ops::Range;

use cgtproof::Location;
use cgtproof::editor::Cursor;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Position {
    line: usize,
    character: usize,
}

/// Every number here is an index of a character.
pub struct Lines {
    /// Without their endings.
    protocol: Vec<Range<usize>>,
    engine_starts: Vec<usize>,
    /// The characters that take two units.
    astral: Vec<usize>,
}

impl Lines {
    pub fn new(text: &str) -> Lines {
        let (mut protocol, mut astral) = (Vec::new(), Vec::new());
        let mut engine_starts = vec![usize::from(text.starts_with('\u{FEFF}'))];
        let (mut characters, mut start) = (text.chars().enumerate().peekable(), 0);
        while let Some((index, character)) = characters.next() {
            match character {
                '\r' | '\n' => {
                    protocol.push(start..index);
                    let pair = characters.next_if(|&(_, next)| character == '\r' && next == '\n');
                    start = pair.map_or(index, |(second, _)| second) + 1;
                    engine_starts.push(start);
                }
                '\u{85}' | '\u{2028}' | '\u{2029}' => engine_starts.push(index + 1),
                _ => astral.extend((character.len_utf16() == 2).then_some(index)),
            }
        }
        protocol.push(start..text.chars().count());
        Lines { protocol, engine_starts, astral }
    }

    fn length(&self) -> usize {
        self.protocol.last().map_or(0, |last| last.end)
    }

    fn units_before(&self, index: usize) -> usize {
        index + self.astral.partition_point(|&astral| astral < index)
    }

    /// A position past the end of its line, or of the text, is that end.
    fn index(&self, position: Position) -> usize {
        let Some(line) = self.protocol.get(position.line) else { return self.length() };
        let wanted = self.units_before(line.start).saturating_add(position.character);
        line.clone().find(|&index| self.units_before(index + 1) > wanted).unwrap_or(line.end)
    }

    fn position(&self, index: usize) -> Position {
        let line = self.protocol.partition_point(|line| line.start <= index) - 1;
        let Range { start, end } = self.protocol[line];
        Position { line, character: self.units_before(index.min(end)) - self.units_before(start) }
    }

    pub fn cursor(&self, position: Position) -> Cursor {
        let index = self.index(position).max(self.engine_starts[0]);
        let line = self.engine_starts.partition_point(|&start| start <= index);
        Cursor { line, column: index - self.engine_starts[line - 1] + 1 }
    }

    pub fn range(&self, location: &Location) -> Value {
        let position = |line: usize, column: usize| {
            self.position(self.engine_starts.get(line - 1).map_or(self.length(), |start| start + column - 1))
        };
        json!({ "start": position(location.line, location.column), "end": position(location.end_line, location.end_column) })
    }

    pub fn whole(&self) -> Value {
        json!({ "start": self.position(0), "end": self.position(self.length()) })
    }
}

pub fn bytes_between(text: &str, start: Position, end: Position) -> Range<usize> {
    let lines = Lines::new(text);
    let byte = |position| text.char_indices().nth(lines.index(position)).map_or(text.len(), |(byte, _)| byte);
    let (start, end) = (byte(start), byte(end));
    start.min(end)..start.max(end)
}
