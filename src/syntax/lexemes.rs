//! A text as its tokens and comments, for tools that keep what the parser drops.

use std::ops::Range;

use logos::Logos;
use rustc_hash::FxHashSet;

use super::lexer::Token;
use super::tree::{ArithmeticSyntax, GameSyntax, Tree};

pub struct Lexeme {
    /// A comment has none.
    pub token: Option<Token>,
    pub range: Range<usize>,
}

/// Everything in `text` but its white space, in order.
pub fn lexemes(text: &str) -> Vec<Lexeme> {
    let (mut lexemes, mut end) = (Vec::new(), 0);
    for (token, range) in Token::lexer(text).spanned() {
        push_comments(&mut lexemes, text, end..range.start);
        end = range.end;
        lexemes.push(Lexeme { token: Some(token.unwrap_or(Token::Unknown)), range });
    }
    push_comments(&mut lexemes, text, end..text.len());
    lexemes
}

/// The same for a text whose syntax is `tree`, with the keywords and the signs of products that the parser found in it.
pub fn lexemes_as_parsed(text: &str, tree: &Tree) -> Vec<Lexeme> {
    let operators = tree.games.iter().filter_map(|node| match node.syntax {
        GameSyntax::Arithmetic(ArithmeticSyntax::Binary { at, .. }) => Some(at.range().start),
        _ => None,
    });
    let operators: FxHashSet<usize> = operators.collect();
    let (mut all, mut copied) = (Vec::new(), 0);
    let copy = |all: &mut Vec<Lexeme>, part: Range<usize>| {
        let shifted =
            |Lexeme { token, range }| Lexeme { token, range: part.start + range.start..part.start + range.end };
        all.extend(lexemes(&text[part.clone()]).into_iter().map(shifted));
    };
    for &(start, token, end) in tree.marked.iter().flatten() {
        let range = start as usize..end as usize;
        let token = match token {
            Token::DotOrTimes if operators.contains(&range.start) => Token::Times,
            Token::DotOrTimes => Token::Dot,
            Token::Less => Token::OpenAngle,
            token => token,
        };
        copy(&mut all, copied..range.start);
        copied = range.end;
        all.push(Lexeme { token: Some(token), range });
    }
    copy(&mut all, copied..text.len());
    all
}

/// Between two tokens there is nothing but white space and comments.
fn push_comments(lexemes: &mut Vec<Lexeme>, text: &str, mut gap: Range<usize>) {
    while let Some(start) = text[gap.clone()].find(['#', '/']).map(|offset| gap.start + offset) {
        gap.start = text[start..gap.end].find('\n').map_or(gap.end, |offset| start + offset);
        lexemes.push(Lexeme { token: None, range: start..start + text[start..gap.start].trim_end().len() });
    }
}

/// Whether a text is one name, and nothing else.
pub fn is_name(text: &str) -> bool {
    matches!(&lexemes(text)[..], [only] if only.token == Some(Token::Name) && only.range.len() == text.len())
}

/// A game as it was written, without its comments and line breaks.
pub fn one_line(game: &str) -> String {
    let (mut line, mut end) = (String::new(), 0);
    for lexeme in lexemes(game).into_iter().filter(|lexeme| lexeme.token.is_some()) {
        if lexeme.range.start > end && !line.is_empty() {
            line.push(' ');
        }
        end = lexeme.range.end;
        line.extend(
            game[lexeme.range]
                .chars()
                .map(|symbol| if symbol.is_whitespace() { ' ' } else { crate::text::harmless(symbol) }),
        );
    }
    line
}
