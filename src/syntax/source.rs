//! Source files, and places in them.

use std::cell::OnceCell;
use std::ops::Range;
use std::rc::Rc;

use super::encoding::{EncodingError, decode, with_plain_line_endings};

/// Columns are counted from the nearest multiple of this, so a very long line costs no more than a short one.
const STRIDE: usize = 64;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct FileId(u32);

impl FileId {
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// A range of bytes in a file's decoded text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Span {
    pub file: FileId,
    start: u32,
    end: u32,
}

impl Span {
    pub fn new(file: FileId, range: Range<usize>) -> Span {
        Span { file, start: range.start as u32, end: range.end as u32 }
    }

    pub fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }

    /// Whether `other` lies within this span.
    pub fn holds(self, other: Span) -> bool {
        self.file == other.file && self.range().start <= other.range().start && other.range().end <= self.range().end
    }

    /// From the start of this span to the end of `last`.
    pub fn to(self, last: Span) -> Span {
        Span { end: last.end, ..self }
    }

    /// The part at `range`, counted from this span's start.
    pub fn slice(self, range: Range<usize>) -> Span {
        let start = self.start as usize;
        Span::new(self.file, start + range.start..start + range.end)
    }
}

pub struct Source {
    pub name: String,
    /// Every line ending has become `\n`.
    pub text: Rc<str>,
    index: OnceCell<LineIndex>,
}

struct LineIndex {
    line_starts: Vec<usize>,
    characters_before: Vec<usize>,
}

impl Source {
    fn index(&self) -> &LineIndex {
        self.index.get_or_init(|| {
            let ends = self.text.match_indices('\n').map(|(offset, _)| offset + 1);
            let totals = self.text.as_bytes().chunks(STRIDE).scan(0, |total, chunk| {
                *total += count_characters(chunk);
                Some(*total)
            });
            LineIndex {
                line_starts: std::iter::once(0).chain(ends).collect(),
                characters_before: std::iter::once(0).chain(totals).collect(),
            }
        })
    }

    /// The line that holds a byte, counted from 0.
    pub fn line_at(&self, offset: usize) -> usize {
        self.index().line_starts.partition_point(|&start| start <= offset) - 1
    }

    /// The bytes of a line, without its ending.
    pub fn line_range(&self, line: usize) -> Option<Range<usize>> {
        let starts = &self.index().line_starts;
        Some(*starts.get(line)?..starts.get(line + 1).map_or(self.text.len(), |next| next - 1))
    }

    /// The line and the column in characters, both counted from 1.
    pub fn line_and_column(&self, offset: usize) -> (usize, usize) {
        let (index, line) = (self.index(), self.line_at(offset));
        let before = |offset: usize| {
            index.characters_before[offset / STRIDE]
                + count_characters(&self.text.as_bytes()[offset - offset % STRIDE..offset])
        };
        (line + 1, before(offset) - before(index.line_starts[line]) + 1)
    }
}

fn count_characters(utf8: &[u8]) -> usize {
    utf8.iter().filter(|&&byte| byte & 0xC0 != 0x80).count()
}

#[derive(Default)]
pub struct Sources(Vec<Source>);

impl Sources {
    /// Adds a file. If it cannot be decoded, its text stops at the error.
    pub fn add(&mut self, name: &str, bytes: &[u8]) -> (FileId, Option<(Span, EncodingError)>) {
        let file = FileId(self.0.len() as u32);
        let (text, error) = decode(bytes);
        let text = with_plain_line_endings(text);
        let end = Span::new(file, text.len()..text.len());
        self.0.push(Source { name: name.to_owned(), text: text.into(), index: OnceCell::new() });
        (file, error.map(|error| (end, error)))
    }

    /// The file that was added last.
    pub fn last(&self) -> FileId {
        FileId(self.0.len() as u32 - 1)
    }

    pub fn get(&self, file: FileId) -> &Source {
        &self.0[file.index()]
    }

    pub fn text(&self, span: Span) -> &str {
        &self.get(span.file).text[span.range()]
    }
}
