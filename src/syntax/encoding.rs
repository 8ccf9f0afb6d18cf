//! From a file's bytes to its text, and back.

use std::borrow::Cow;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

/// What the decoder puts in place of bytes that it cannot read.
const REPLACEMENT: &str = "\u{FFFD}";

/// All but `\n`. `\r\n` counts as one.
const LINE_ENDINGS: [char; 4] = ['\r', '\u{85}', '\u{2028}', '\u{2029}'];

/// How PDF, RTF, and the zipped and the older files of word processors begin.
const DOCUMENTS: [&[u8]; 4] = [b"%PDF-", b"{\\rtf", b"PK\x03\x04", b"\xD0\xCF\x11\xE0"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EncodingError {
    /// With the first byte outside a comment that is not.
    NotUtf8(u8),
    BrokenUtf16,
    /// A PDF, or a word processor's file.
    Document,
    /// A binary file, UTF-32, or UTF-16 without its mark.
    ZeroByte,
}

/// The text of a file in UTF-8, or in UTF-16 with its byte-order mark. The mark is left out.
///
/// In a comment, U+FFFD stands for each byte that is not UTF-8. Such a byte anywhere else gives `None`, as does a
/// file that is not plain text.
pub fn decoded(bytes: &[u8]) -> Option<Cow<'_, str>> {
    match decode(bytes) {
        (text, None) => Some(text),
        (_, Some(_)) => None,
    }
}

/// The text of a file, as far as the first error.
pub fn decode(bytes: &[u8]) -> (Cow<'_, str>, Option<EncodingError>) {
    if DOCUMENTS.iter().any(|start| bytes.starts_with(start)) {
        return ("".into(), Some(EncodingError::Document));
    }
    let (mut text, encoding, is_malformed) = UTF_8.decode(bytes);
    let zero = text.find('\0').map(|offset| (offset, EncodingError::ZeroByte));
    let malformed = if is_malformed { first_malformed(bytes, &text, encoding) } else { None };
    let Some((offset, error)) = zero.into_iter().chain(malformed).min_by_key(|&(offset, _)| offset) else {
        return (text, None);
    };
    text.to_mut().truncate(offset);
    (text, Some(error))
}

/// Where in `text` the decoder first replaced something that matters.
fn first_malformed(bytes: &[u8], text: &str, encoding: &'static Encoding) -> Option<(usize, EncodingError)> {
    if encoding != UTF_8 {
        return Some((text.find(REPLACEMENT)?, EncodingError::BrokenUtf16));
    }
    let (mut originals, mut line_start) = (replaced_bytes(bytes), 0);
    for line in text.split_inclusive(|character| character == '\n' || LINE_ENDINGS.contains(&character)) {
        let code_end = comment_start(line).unwrap_or(line.len());
        for (offset, _) in line.match_indices(REPLACEMENT) {
            let original = originals.next()?;
            if offset < code_end && original != REPLACEMENT.as_bytes() {
                return Some((line_start + offset, EncodingError::NotUtf8(original[0])));
            }
        }
        line_start += line.len();
    }
    None
}

/// For each U+FFFD in the decoded text of a UTF-8 file, the bytes that it stands for. They may spell U+FFFD itself.
fn replaced_bytes(bytes: &[u8]) -> impl Iterator<Item = &[u8]> {
    bytes.utf8_chunks().flat_map(|chunk| {
        let written = chunk.valid().matches(REPLACEMENT).map(str::as_bytes);
        written.chain([chunk.invalid()]).filter(|original| !original.is_empty())
    })
}

/// Where `#` or `//` begins a comment in a line. A board in quotes may hold a `#` too.
pub fn comment_start(line: &str) -> Option<usize> {
    let mut is_quoted = false;
    for (offset, character) in line.char_indices() {
        if character == '"' {
            is_quoted = !is_quoted;
        } else if !is_quoted && (character == '#' || line[offset..].starts_with("//")) {
            return Some(offset);
        }
    }
    None
}

/// The same text with `\n` for every line ending.
pub fn with_plain_line_endings(text: Cow<str>) -> Cow<str> {
    if LINE_ENDINGS.iter().any(|&ending| text.contains(ending)) {
        return text.replace("\r\n", "\n").replace(LINE_ENDINGS, "\n").into();
    }
    text
}

/// The bytes of `text`, with the encoding, the byte-order mark and the first line ending of the file `original`.
///
/// `text` must have that file's comments in their order, so that what could not be decoded in them can be put back.
pub fn encode_like(original: &[u8], text: &str) -> Vec<u8> {
    let (old, encoding, _) = UTF_8.decode(original);
    let text = match old.find(['\r', '\n']).map(|end| &old.as_bytes()[end..]) {
        Some([b'\r', b'\n', ..]) => text.replace('\n', "\r\n"),
        Some([b'\r', ..]) => text.replace('\n', "\r"),
        _ => text.to_owned(),
    };
    let mark_length = Encoding::for_bom(original).map_or(0, |(_, length)| length);
    let mut bytes = original[..mark_length].to_vec();
    // encoding_rs does not write UTF-16.
    if encoding == UTF_16LE {
        bytes.extend(text.encode_utf16().flat_map(u16::to_le_bytes));
    } else if encoding == UTF_16BE {
        bytes.extend(text.encode_utf16().flat_map(u16::to_be_bytes));
    } else {
        let mut originals = replaced_bytes(original);
        for (index, piece) in text.split(REPLACEMENT).enumerate() {
            if index > 0 {
                bytes.extend(originals.next().unwrap_or(REPLACEMENT.as_bytes()));
            }
            bytes.extend(piece.as_bytes());
        }
    }
    bytes
}
