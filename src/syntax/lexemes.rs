//! A text as its tokens and comments, for tools that keep what the parser drops.

use std::ops::Range;

use logos::Logos;

use super::lexer::Token;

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

/// Between two tokens there is nothing but white space and comments.
fn push_comments(lexemes: &mut Vec<Lexeme>, text: &str, mut gap: Range<usize>) {
    while let Some(start) = text[gap.clone()].find(['#', '/']).map(|offset| gap.start + offset) {
        gap.start = text[start..gap.end].find('\n').map_or(gap.end, |offset| start + offset);
        lexemes.push(Lexeme { token: None, range: start..start + text[start..gap.start].trim_end().len() });
    }
}
