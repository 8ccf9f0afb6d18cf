//! Rules files: one rule to a line, `name: pattern ⇒ result`, continued on indented lines.

mod lexer;
pub mod tree;

use lalrpop_util::{ParseError, lalrpop_mod};
use logos::Logos;

use super::parser::MOST_ERRORS;
use super::{FileId, Span, SyntaxError, SyntaxErrorKind};
use lexer::Token;
use tree::RuleSyntax;

lalrpop_mod!(
    #[allow(clippy::all)]
    grammar,
    "/rules.rs"
);

/// Bounds the depth of a rule's tree, so that it may be walked by recursion.
const MOST_TOKENS: usize = 400;

type Placed = (usize, Token, usize);

pub fn parse(file: FileId, text: &str) -> (Vec<RuleSyntax>, Vec<SyntaxError>) {
    let lexer = Token::lexer(text).spanned();
    let tokens: Vec<Placed> = lexer.map(|(token, at)| (at.start, token.unwrap_or(Token::Unknown), at.end)).collect();
    let (mut rules, mut errors) = (Vec::new(), Vec::new());
    for rule in tokens.chunk_by(|_, next| !text[..next.0].ends_with('\n')) {
        match parse_rule(file, text, rule) {
            Ok(rule) => rules.push(rule),
            Err(error) if errors.len() < MOST_ERRORS => errors.push(error),
            Err(error) => {
                errors.push(SyntaxError { kind: SyntaxErrorKind::TooManyErrors { most: MOST_ERRORS }, ..error });
                break;
            }
        }
    }
    (rules, errors)
}

fn parse_rule(file: FileId, text: &str, tokens: &[Placed]) -> Result<RuleSyntax, SyntaxError> {
    let span = |&(start, _, end): &Placed| Span::new(file, start..end);
    if tokens.len() > MOST_TOKENS {
        return Err(SyntaxError { span: span(&tokens[0]), kind: SyntaxErrorKind::RuleTooLong { most: MOST_TOKENS } });
    }
    let parsed = grammar::RuleParser::new().parse(file, text, tokens.iter().copied().map(Ok));
    parsed.map_err(|error| match error {
        ParseError::User { error } => error,
        ParseError::UnrecognizedToken { token: token @ (_, Token::Unknown, _), .. } => {
            SyntaxError { span: span(&token), kind: SyntaxErrorKind::UnknownCharacter }
        }
        ParseError::UnrecognizedToken { token, expected } => SyntaxError {
            span: span(&token),
            kind: SyntaxErrorKind::Unexpected { expected, previous: None, open_bracket: None },
        },
        other => {
            let expected = if let ParseError::UnrecognizedEof { expected, .. } = other { expected } else { Vec::new() };
            let kind = SyntaxErrorKind::Unfinished { expected, open_bracket: None };
            SyntaxError { span: span(&tokens[tokens.len() - 1]), kind }
        }
    })
}
