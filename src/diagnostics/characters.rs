//! Names the character behind a mistake, where text is not what it looks like.

use super::message::Message;
use super::phrases::name;
use super::wording::Wording;
use crate::syntax::look_alikes::{before_garbling, imitated, in_windows_1252, invisible, plain, symbol};
use crate::syntax::{EncodingError, Span, Token, lexemes};

/// The cause of a syntax error is looked for this many bytes before it and after its start.
const REACH: usize = 40;

/// Text that is copied as several characters, and the one symbol that it showed.
const SEQUENCES: [(&str, &str); 5] = [("−→", "->"), ("=⇒", "=>"), ("\u{338}=", "!="), ("&gt;", ">"), ("&lt;", "<")];

/// A character with its number, which tells it from its look-alikes.
pub fn character(character: char) -> String {
    let number = character as u32;
    match invisible(character) {
        Some(kind) => format!("U+{number:04X} ({kind})"),
        None if character.is_whitespace() && character != ' ' => format!("U+{number:04X} (a special space)"),
        None => format!("`{character}` (U+{number:04X})"),
    }
}

fn fix(own: &str) -> String {
    match own {
        "" => "delete it".to_owned(),
        " " => "write a plain space".to_owned(),
        _ => format!("write `{own}`"),
    }
}

fn naming(found: char) -> Option<String> {
    imitated(found).map(|own| format!("{}: {}", character(found), fix(&own)))
}

pub fn first_in(text: &str) -> Option<String> {
    text.chars().find_map(naming).map(|advice| within(text, &advice))
}

fn within(text: &str, advice: &str) -> String {
    if text.chars().nth(1).is_none() {
        format!("this is {advice}")
    } else {
        format!("{} contains {advice}", name(text))
    }
}

/// Names the first character of a word or a path that only looks like a plain one, and says what to write instead.
/// The letters of a word that is really in another alphabet do not count.
pub fn look_alike_in(text: &str) -> Option<String> {
    let is_disguised = text.chars().all(|found| found.is_ascii() || imitated(found).is_some());
    let found = text.chars().filter(|found| is_disguised || !found.is_alphabetic()).find_map(naming)?;
    Some(within(text, &found))
}

pub fn encoding(error: EncodingError) -> Message {
    let message = match error {
        EncodingError::NotUtf8(_) => "this file is not UTF-8",
        EncodingError::BrokenUtf16 => "this file is not valid UTF-16",
        EncodingError::Document => "this file is a PDF or a word processor's document, and not plain text",
        EncodingError::ZeroByte => {
            "this file holds a zero byte: it is binary, UTF-32, or UTF-16 without a byte-order mark"
        }
    };
    let message = Message::new("E0002", message).label("it cannot be read from here on");
    let byte = if let EncodingError::NotUtf8(byte) = error { Some(byte) } else { None };
    let byte =
        byte.map(|byte| format!("the next byte is 0x{byte:02X}, which is `{}` in Windows-1252", in_windows_1252(byte)));
    message.notes(byte).help("save it as UTF-8 text")
}

fn fix_for_unknown(found: char) -> String {
    match (advice(found), symbol(found), imitated(found)) {
        (Some(advice), ..) => advice.to_owned(),
        (_, Some((own, what)), _) => format!("write {what} as `{own}`"),
        (.., Some(own)) => fix(&own),
        _ => "delete it, or write the symbol in ASCII: the language has a plain spelling for each".to_owned(),
    }
}

/// For characters whose fix is more than another character.
fn advice(found: char) -> Option<&'static str> {
    Some(match found {
        '\'' => "a prime only follows a name, and strings are in double quotes",
        '‘' => "write straight quotes: `\"` round a string, and `'` in a shell",
        '∘' | '○' | '◦' => "for `g ∘ f` write `f ; g`, in the other order; after σ or π write the dot `·` or `.`",
        '×' => "write a star as `*`, and the size of a board as `(2, 3)`",
        '≧' | '←' | '⟵' => "a sequent runs from the smaller game to the larger: write `G -> H` for H ≥ G",
        '~' | '∼' => "write a cross-arrow as `~>`",
        '/' => "a fraction is one token without spaces, as in `3/8`, and a comment starts with `#` or `//`",
        '¼'..='¾' | '⅛'..='⅞' => "write a fraction with a stroke, and without a whole part: `1/2`, `3/4`, `11/8`",
        '!' => "write `!=` for \"is not the same strategy\"",
        '\u{1B}' => "this starts a terminal's colour code; copy the text without colours",
        '%' => "a comment starts with `#` or `//`",
        '\\' => "LaTeX commands are not read: write `->`, `~>`, `1/2`, `*`, `^` and `sigma1.f`",
        '⁰' | '¹' | '²' | '³' | '⁴'..='⁹' => "an index is a subscript or a plain digit: `π₂·f` or `pi2.f`",
        '\u{FFFD}' => "a symbol was lost here when the text changed its encoding; type it again",
        '\u{E000}'..='\u{F8FF}' => "this is a symbol of one font only; type it again",
        '\u{300}'..='\u{36F}' => "this accent has come apart from its letter; type the two again",
        _ => return None,
    })
}

/// Whether a name would be something else, such as a move or a keyword, if it were what it looks like.
fn is_symbol_in_disguise(word: &str) -> bool {
    let plain = plain(word);
    plain != word && !matches!(&lexemes(&plain)[..], [only] if only.token == Some(Token::Name))
}

fn garbled(text: &str) -> Option<String> {
    let (run, original) = text.split(|c: char| c.is_ascii()).find_map(|run| Some((run, before_garbling(run)?)))?;
    let fix = if original == "\u{FEFF}" { fix("") } else { fix(&original) };
    Some(format!("{} is UTF-8 that was opened as Windows-1252 and saved again: {fix}", name(run)))
}

/// A zero-width space separates tokens, so it can split what looks like one word.
fn split_by_hidden_space(text: &str) -> Option<String> {
    let word = text.split_whitespace().find(|word| word.trim_matches(is_hidden_space).contains(is_hidden_space))?;
    Some(format!("{} is split in two by {}", name(word), naming(word.chars().find(|&found| is_hidden_space(found))?)?))
}

fn is_hidden_space(found: char) -> bool {
    matches!(found, '\u{200B}' | '\u{FEFF}')
}

fn in_pieces(text: &str) -> Option<String> {
    let (pieces, own) = SEQUENCES.iter().find(|(pieces, _)| text.contains(pieces))?;
    Some(format!("`{pieces}` is one symbol that was copied in pieces: {}", fix(own)))
}

fn disguised_symbol(text: &str) -> Option<String> {
    let names = lexemes(text).into_iter().filter(|lexeme| lexeme.token == Some(Token::Name));
    names.map(|lexeme| &text[lexeme.range]).rfind(|word| is_symbol_in_disguise(word)).and_then(first_in)
}

/// The character by which a name differs from one that looks the same.
pub fn differing_character(used: &str, defined: &str) -> Option<String> {
    let only_in = |word: &str, other: &str| word.chars().filter(|&found| !other.contains(found)).find_map(naming);
    let in_use = only_in(used, defined).map(|advice| format!("this name contains {advice}"));
    let in_definition = || only_in(defined, used).map(|advice| format!("the name that is defined contains {advice}"));
    in_use.or_else(in_definition).filter(|_| plain(used) == plain(defined))
}

/// Advice for a syntax error that a character in disguise may have caused, given the text around it.
pub fn misread_line(around: &str) -> Option<String> {
    [garbled, split_by_hidden_space, in_pieces, disguised_symbol].iter().find_map(|cause| cause(around))
}

/// The same for a name that is not defined, given the most similar one that is.
pub fn misread_name(name: &str, similar: Option<&str>) -> Option<String> {
    // Elsewhere in a name it is a letter.
    if matches!(name, "Ø" | "ø") {
        return Some(format!(
            "this is the letter {}: write `∅`, or leave the side blank",
            character(name.chars().next()?)
        ));
    }
    let differing = similar.and_then(|similar| differing_character(name, similar));
    differing.or_else(|| garbled(name)).or_else(|| first_in(name).filter(|_| is_symbol_in_disguise(name)))
}

impl Wording<'_> {
    /// The part of a line around the start of a span.
    pub fn surroundings(&self, span: Span) -> &str {
        let source = self.env.sources.get(span.file);
        let (start, text) = (span.range().start, &source.text);
        let line = source.line_range(source.line_at(start)).unwrap_or_default();
        let boundary = |offset: usize| (offset..).find(|&offset| text.is_char_boundary(offset)).unwrap_or(offset);
        &text[boundary(start.saturating_sub(REACH).max(line.start))..boundary((start + REACH).min(line.end))]
    }

    pub fn unknown_character(&self, span: Option<Span>) -> Message {
        let found = span.and_then(|span| self.env.sources.text(span).chars().next()).unwrap_or_default();
        let around = span.map_or("", |span| self.surroundings(span));
        let cause = if found.is_ascii() { split_by_hidden_space(around) } else { garbled(around) };
        Message::new("E0003", format!("the character {} means nothing here", character(found)))
            .label("unknown character")
            .help(cause.unwrap_or_else(|| fix_for_unknown(found)))
    }
}
