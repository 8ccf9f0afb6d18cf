//! Splits a game, a sequent or a term into the pieces that are typeset differently. Any text will do, whole or not.

use unicode_normalization::char::is_combining_mark;

use crate::syntax::digit_value;

#[derive(Clone, Copy)]
pub enum Piece<'a> {
    Name(&'a str),
    /// A board, with its quotes.
    Quoted(&'a str),
    /// In its typeset spelling, such as `→` for `->` and `↓` for `v`.
    Symbol(char),
}

pub fn subscript(number: u64) -> String {
    number.to_string().chars().filter_map(|digit| char::from_u32('₀' as u32 + digit.to_digit(10)?)).collect()
}

/// A name's stem, its subscript in ordinary digits, and the primes after that.
pub fn name_parts(name: &str) -> (&str, String, &str) {
    let unprimed = name.trim_end_matches('\'');
    let stem = unprimed.trim_end_matches(|character| matches!(character, '₀'..='₉'));
    let index = unprimed[stem.len()..].chars().filter_map(|digit| char::from_digit(digit_value(digit)?, 10));
    (stem, index.collect(), &name[unprimed.len()..])
}

pub fn pieces(mut text: &str) -> impl Iterator<Item = Piece<'_>> {
    std::iter::from_fn(move || {
        let (piece, length) = first_piece(text)?;
        text = &text[length..];
        Some(piece)
    })
}

/// With its length in bytes.
fn first_piece(text: &str) -> Option<(Piece<'_>, usize)> {
    let first = text.chars().next()?;
    if let Some(&(_, arrow)) = [("->", '→'), ("~>", '⇝'), ("=>", '⇒')].iter().find(|(ascii, _)| text.starts_with(ascii))
    {
        return Some((Piece::Symbol(arrow), 2));
    }
    let symbol = match first {
        '"' => {
            let length = text[1..].find(['"', '\n']).map_or(text.len(), |end| end + 2);
            return Some((Piece::Quoted(&text[..length]), length));
        }
        _ if first.is_alphabetic() || first == '_' => {
            let continues =
                |next: char| next.is_alphanumeric() || is_combining_mark(next) || matches!(next, '_' | '\'');
            let word = text.split(|next| !continues(next)).next()?;
            let is_down = first == 'v' && word.trim_start_matches('v').bytes().all(|byte| byte.is_ascii_digit());
            if !is_down {
                return Some((Piece::Name(word), word.len()));
            }
            '↓'
        }
        '^' => '↑',
        '*' => '∗',
        '-' => '−',
        '<' => '⟨',
        '>' => '⟩',
        other => other,
    };
    Some((Piece::Symbol(symbol), first.len_utf8()))
}

/// The text with its symbols in Unicode. It is never wider than before.
pub fn in_unicode(text: &str) -> String {
    let mut out = String::new();
    for piece in pieces(text) {
        match piece {
            Piece::Name(text) | Piece::Quoted(text) => out.push_str(text),
            // In common screen fonts, this can hardly be told from `→`.
            Piece::Symbol('⇝') => out.push_str("~>"),
            Piece::Symbol(symbol) => out.push(symbol),
        }
    }
    out
}
