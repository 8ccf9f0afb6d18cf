//! Warnings about a command's arguments, where they are valid but may not mean what was intended.

use std::ops::Range;

use rustc_hash::FxHashSet;

use crate::diagnostics::{Context, Explain, Message, Mistake};
use crate::environment::Status;
use crate::syntax::{FileId, Span, Token, lexemes};
use crate::trusted::game::Convention;

pub enum ArgumentWarning {
    /// A line that could be a game of its own continues the game before it.
    JoinedLines,
    /// A literal such as `2^3`, with its number and what follows that.
    LooksLikeAPower([String; 2]),
    /// A literal such as `2*3`, in the same two parts.
    LooksLikeAProduct([String; 2]),
    /// A `--with` file states a convention that the command does not use.
    UnusedConvention(Convention),
}

/// The warnings about a game or a sequent that has been read. Each kind is given once, at its first place.
pub fn misreadings(file: FileId, text: &str, products: &FxHashSet<Span>) -> Vec<Mistake> {
    let tokens: Vec<_> = lexemes(text).into_iter().filter_map(|lexeme| Some((lexeme.token?, lexeme.range))).collect();
    let mut warnings = Vec::new();
    if let Some(line) = first_joined_line(text, &tokens) {
        warnings.push(ArgumentWarning::JoinedLines.at(Span::new(file, line)));
    }
    let first_with = |operator: char| {
        let mut literals = tokens
            .iter()
            .filter(|(token, range)| *token == Token::Literal && !products.contains(&Span::new(file, range.clone())));
        literals.find_map(|(_, range)| Some((split_at_operator(&text[range.clone()], operator)?, range.clone())))
    };
    if let Some((parts, range)) = first_with('^') {
        warnings.push(ArgumentWarning::LooksLikeAPower(parts).at(Span::new(file, range)));
    }
    if let Some((parts, range)) = first_with('*') {
        warnings.push(ArgumentWarning::LooksLikeAProduct(parts).at(Span::new(file, range)));
    }
    warnings
}

/// The first token of a line that could begin a game, after a line that could end one.
fn first_joined_line(text: &str, tokens: &[(Token, Range<usize>)]) -> Option<Range<usize>> {
    use Token::*;
    let mut depth = 0;
    for ((before, before_range), (token, range)) in tokens.iter().zip(tokens.iter().skip(1)) {
        match before {
            OpenParen | OpenBrace => depth += 1,
            CloseParen | CloseBrace => depth -= 1,
            _ => {}
        }
        let ends_a_game = matches!(before, Literal | Name | CloseParen | CloseBrace | RaisedPlus | RaisedMinus);
        let begins_a_game = matches!(token, Minus | PlusMinus | OpenParen | OpenBrace);
        if depth == 0 && ends_a_game && begins_a_game && text[before_range.end..range.start].contains('\n') {
            return Some(range.clone());
        }
    }
    None
}

/// A literal's number and the rest of it, if `operator` stands between the number and a digit.
fn split_at_operator(literal: &str, operator: char) -> Option<[String; 2]> {
    let (number, rest) = literal.split_at(literal.find(|c: char| !c.is_ascii_digit() && c != '/')?);
    let is_between_digits =
        !number.is_empty() && rest.strip_prefix(operator)?.starts_with(|c: char| c.is_ascii_digit());
    if is_between_digits { Some([number.to_owned(), rest.to_owned()]) } else { None }
}

impl Explain for ArgumentWarning {
    fn status(&self) -> Status {
        Status::Valid
    }

    fn message(&self, context: &Context) -> Message {
        let text = context.quoted();
        match self {
            Self::JoinedLines => Message::new("W0603", "two lines that are each a game were read as one game")
                .label("this continues the line before")
                .help("run the command once for each game; if one game is meant, put it in parentheses"),
            Self::LooksLikeAPower([number, ups]) => {
                Message::new("W0604", format!("{text} is read as {number} + {ups}, and not as a power"))
                    .label("`^` is the game up, and the digits after it count ups")
                    .help("write a power out, as in `1/1024`; if ups are meant, `↑` or a `+` says so")
            }
            Self::LooksLikeAProduct([number, nimber]) => {
                Message::new("W0604", format!("{text} is read as {number} + {nimber}, and not as a product"))
                    .label("`*` and the digits after it are a Nim heap")
                    .help("write a product out; if a Nim heap is meant, `∗` or a `+` says so")
            }
            Self::UnusedConvention(stated) => {
                let flag = match stated {
                    Convention::Normal => "normal",
                    Convention::Misere => "misere",
                    Convention::Dicot => "dicot",
                    Convention::DeadEnding => "dead_ending",
                };
                Message::new("W0605", "the convention of a `--with` file is not used, so this is normal play")
                    .label("only this file's definitions are used")
                    .help(format!("add `--convention {flag}`, or `--convention normal` if normal play is meant"))
            }
        }
    }
}
