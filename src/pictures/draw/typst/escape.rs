//! Any text as Typst markup. It always stands inside a string, where nothing has a meaning.

use crate::pictures::draw::formula::{NameParts, Piece, name_parts, pieces};
use crate::text::harmless;

fn string(text: &str) -> String {
    let line: String =
        text.chars().map(|character| if character.is_whitespace() { ' ' } else { harmless(character) }).collect();
    format!("\"{}\"", line.replace('\\', r"\\").replace('"', "\\\""))
}

/// Words. The semicolon keeps whatever follows from being read as code.
pub fn text(words: &str) -> String {
    format!("#{};", string(words))
}

/// One line in typewriter type, with every space kept.
pub fn verbatim(line: &str) -> String {
    format!("#raw({});", string(line).replace(' ', r"\u{A0}"))
}

fn name(name: &str) -> String {
    let NameParts { stem, subscript, superscript, primes } = name_parts(name);
    let index =
        |place, index: String| if index.is_empty() { index } else { format!("#{place}(typographic: false)[{index}];") };
    let primes = if primes == 0 { String::new() } else { text(&"′".repeat(primes)) };
    format!("#emph({});{}{}{primes}", string(stem), index("sub", subscript), index("super", superscript))
}

/// A game, a sequent or a term as a .cgp file spells it. It may be any part of one.
pub fn formula(source: &str) -> String {
    let (mut out, mut symbols) = (String::new(), String::new());
    let flushed =
        |symbols: &mut String| if symbols.is_empty() { String::new() } else { text(&std::mem::take(symbols)) };
    for piece in pieces(source) {
        match piece {
            Piece::Symbol(symbol) => symbols.push(symbol),
            Piece::Name(word) => out += &(flushed(&mut symbols) + &name(word)),
            Piece::Quoted(board) => out += &(flushed(&mut symbols) + &verbatim(board)),
        }
    }
    out + &flushed(&mut symbols)
}
