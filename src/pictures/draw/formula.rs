//! Splits a game, a sequent or a term into the pieces that are typeset differently. Any text will do, whole or not.

use unicode_normalization::char::is_combining_mark;

#[derive(Clone, Copy)]
pub enum Piece<'a> {
    Name(&'a str),
    /// A board, with its quotes.
    Quoted(&'a str),
    /// In its typeset spelling, such as `→` for `->` and `↓` for `v`.
    Symbol(char),
}

/// Each character that can be an index, and the same as a subscript and as a superscript.
const INDICES: [&str; 3] = ["0123456789ijklmn", "₀₁₂₃₄₅₆₇₈₉ᵢⱼₖₗₘₙ", "⁰¹²³⁴⁵⁶⁷⁸⁹ⁱʲᵏˡᵐⁿ"];

fn converted(character: char, from: usize, to: usize) -> Option<char> {
    INDICES[to].chars().nth(INDICES[from].chars().position(|own| own == character)?)
}

/// An index as a subscript. A letter that has none stays as it is.
pub fn lowered(index: &str) -> String {
    index.chars().map(|character| converted(character, 0, 1).unwrap_or(character)).collect()
}

pub fn raised(index: &str) -> String {
    index.chars().map(|character| converted(character, 0, 2).unwrap_or(character)).collect()
}

pub fn subscript(number: u64) -> String {
    lowered(&number.to_string())
}

/// The ordinary character for a subscript, or for a superscript, with whether it is the latter.
pub fn script(character: char) -> Option<(char, bool)> {
    let of = |row: usize| converted(character, row, 0).map(|plain| (plain, row == 2));
    of(1).or_else(|| of(2))
}

/// A name, with its indices in ordinary characters.
pub struct NameParts<'a> {
    pub stem: &'a str,
    pub subscript: String,
    pub superscript: String,
    pub primes: usize,
}

pub fn name_parts(name: &str) -> NameParts<'_> {
    let stem = name.trim_end_matches(|character| character == '\'' || script(character).is_some());
    let stem = if stem.is_empty() { name } else { stem };
    let marks = &name[stem.len()..];
    let index =
        |is_raised| marks.chars().filter_map(script).filter(|mark| mark.1 == is_raised).map(|mark| mark.0).collect();
    NameParts { stem, subscript: index(false), superscript: index(true), primes: marks.matches('\'').count() }
}

/// Between spaces these are relations. Elsewhere they are brackets or bars.
const RELATIONS: [(&str, char); 5] = [("< ", '<'), ("> ", '>'), ("<= ", '≤'), (">= ", '≥'), ("|| ", '∥')];

pub fn pieces(mut text: &str) -> impl Iterator<Item = Piece<'_>> {
    let mut follows_space = false;
    std::iter::from_fn(move || {
        let (piece, length) = match RELATIONS.iter().find(|(ascii, _)| follows_space && text.starts_with(ascii)) {
            Some(&(ascii, relation)) => (Piece::Symbol(relation), ascii.len() - 1),
            None => first_piece(text)?,
        };
        (text, follows_space) = (&text[length..], matches!(piece, Piece::Symbol(' ')));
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
            Piece::Symbol(symbol) => out.push(symbol),
        }
    }
    out
}
