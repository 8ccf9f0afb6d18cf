//! Source files: decoding, and places in them.

use std::borrow::Cow;
use std::cell::OnceCell;
use std::ops::Range;
use std::rc::Rc;

/// How PDF, RTF, and the zipped and the older files of word processors begin.
const DOCUMENTS: [&[u8]; 4] = [b"%PDF-", b"{\\rtf", b"PK\x03\x04", b"\xD0\xCF\x11\xE0"];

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

    /// From the start of this span to the end of `last`.
    pub fn holds(self, other: Span) -> bool {
        self.file == other.file && self.range().start <= other.range().start && other.range().end <= self.range().end
    }

    pub fn to(self, last: Span) -> Span {
        Span { end: last.end, ..self }
    }

    /// The part at `range`, counted from this span's start.
    pub fn slice(self, range: Range<usize>) -> Span {
        let start = self.start as usize;
        Span::new(self.file, start + range.start..start + range.end)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EncodingError {
    /// With the first byte that is not.
    NotUtf8(u8),
    BrokenUtf16,
    Utf32,
    /// A PDF, or a word processor's file.
    Document,
    /// A zero byte: a binary file, or UTF-16 without its mark.
    ZeroByte,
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
        let (mut text, mut error) = decode(bytes);
        if let Some(offset) = text.find('\0') {
            text.to_mut().truncate(offset);
            error = Some(EncodingError::ZeroByte);
        }
        const ENDINGS: [char; 4] = ['\r', '\u{85}', '\u{2028}', '\u{2029}'];
        if ENDINGS.iter().any(|&ending| text.contains(ending)) {
            text = text.replace("\r\n", "\n").replace(ENDINGS, "\n").into();
        }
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

/// The bytes of `text`, with the encoding, the byte-order mark and the first line ending of the file `model`.
pub fn encode_like(model: &[u8], text: &str) -> Vec<u8> {
    let (old, _) = decode(model);
    let text = match old.find(['\r', '\n']).map(|end| &old.as_bytes()[end..]) {
        Some([b'\r', b'\n', ..]) => text.replace('\n', "\r\n"),
        Some([b'\r', ..]) => text.replace('\n', "\r"),
        _ => text.to_owned(),
    };
    let units = || "\u{FEFF}".encode_utf16().chain(text.encode_utf16());
    match model {
        [0xFF, 0xFE, ..] => units().flat_map(u16::to_le_bytes).collect(),
        [0xFE, 0xFF, ..] => units().flat_map(u16::to_be_bytes).collect(),
        [0xEF, 0xBB, 0xBF, ..] => format!("\u{FEFF}{text}").into(),
        _ => text.into(),
    }
}

/// The text of a file in UTF-8, or in UTF-16 with its byte-order mark. The mark is left out.
pub fn decoded(bytes: &[u8]) -> Option<Cow<'_, str>> {
    let (text, error) = decode(bytes);
    error.is_none().then_some(text)
}

fn decode(bytes: &[u8]) -> (Cow<'_, str>, Option<EncodingError>) {
    match bytes {
        [0xFF, 0xFE, 0, 0, ..] | [0, 0, 0xFE, 0xFF, ..] => ("".into(), Some(EncodingError::Utf32)),
        _ if DOCUMENTS.iter().any(|start| bytes.starts_with(start)) => ("".into(), Some(EncodingError::Document)),
        [0xFF, 0xFE, rest @ ..] => decode_utf16(rest, u16::from_le_bytes),
        [0xFE, 0xFF, rest @ ..] => decode_utf16(rest, u16::from_be_bytes),
        _ => decode_utf8(bytes.strip_prefix(b"\xEF\xBB\xBF").unwrap_or(bytes)),
    }
}

fn decode_utf8(bytes: &[u8]) -> (Cow<'_, str>, Option<EncodingError>) {
    match str::from_utf8(bytes) {
        Ok(text) => (text.into(), None),
        Err(error) => {
            let (valid, rest) = bytes.split_at(error.valid_up_to());
            (String::from_utf8_lossy(valid), Some(EncodingError::NotUtf8(rest[0])))
        }
    }
}

fn decode_utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> (Cow<'_, str>, Option<EncodingError>) {
    let (pairs, odd_byte) = bytes.as_chunks();
    let mut text = String::with_capacity(pairs.len());
    for decoded in char::decode_utf16(pairs.iter().copied().map(unit)) {
        match decoded {
            Ok(character) => text.push(character),
            Err(_) => return (text.into(), Some(EncodingError::BrokenUtf16)),
        }
    }
    (text.into(), (!odd_byte.is_empty()).then_some(EncodingError::BrokenUtf16))
}
