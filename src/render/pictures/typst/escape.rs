//! Any text as Typst markup. It always stands inside a string, where nothing has a meaning.

use crate::render::pictures::formula::{Piece, pieces};
use crate::render::text::harmless;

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

/// A game, a sequent or a term as a .cgp file spells it. It may be any part of one.
pub fn formula(source: &str) -> String {
    let (mut out, mut symbols) = (String::new(), String::new());
    let flushed =
        |symbols: &mut String| if symbols.is_empty() { String::new() } else { text(&std::mem::take(symbols)) };
    for piece in pieces(source) {
        match piece {
            Piece::Symbol(symbol) => symbols.push(symbol),
            Piece::Name(name) => out += &format!("{}#emph({});", flushed(&mut symbols), string(name)),
            Piece::Quoted(board) => out += &(flushed(&mut symbols) + &verbatim(board)),
        }
    }
    out + &flushed(&mut symbols)
}
