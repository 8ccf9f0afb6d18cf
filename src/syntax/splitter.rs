//! Cuts a text into statements at their keywords, so that a syntax error in one leaves the others readable.

use logos::SpannedIter;

use super::contextual::{Placed, can_end, infix_word, prefix_word, statement_word};
use super::lexer::Token;

pub(super) struct Splitter<'a> {
    pub text: &'a str,
    pub lexer: SpannedIter<'a, Token>,
    pub next_keyword: Option<Placed>,
}

impl Splitter<'_> {
    pub fn next_statement(&mut self, tokens: &mut Vec<Placed>) -> bool {
        use Token::*;
        tokens.clear();
        tokens.extend(self.next_keyword.take());
        let mut depth = 0isize;
        while let Some((token, range)) = self.lexer.next() {
            let placed = (range.start as u32, token.unwrap_or(Unknown), range.end as u32);
            match placed.1 {
                OpenParen | OpenBracket | OpenBrace => depth += 1,
                CloseParen | CloseBracket | CloseBrace => depth -= 1,
                token if (token.begins_statement() || token == Name) && self.begins_next(tokens, placed, depth) => {
                    self.next_keyword = Some(placed);
                    break;
                }
                _ => {}
            }
            tokens.push(placed);
        }
        !tokens.is_empty()
    }

    fn word(&self, (start, _, end): Placed) -> &str {
        &self.text[start as usize..end as usize]
    }

    /// The token that is so many after the next one, with its text.
    fn ahead(&self, skipped: usize) -> (Option<Token>, &str) {
        self.lexer.clone().nth(skipped).map_or((None, ""), |(token, range)| (token.ok(), &self.text[range]))
    }

    /// Whether a word ends the statement in `tokens`. A keyword does unless it is misused as a name,
    /// and a name does if it looks like a misspelt or forgotten keyword.
    fn begins_next(&self, tokens: &[Placed], placed: Placed, depth: isize) -> bool {
        use Token::*;
        let is_statement_word = statement_word(self.word(placed)).is_some();
        let previous = match *tokens {
            _ if placed.1 == Name && depth > 0 && !is_statement_word => return false,
            [] | [(_, Rec, _)] | [(_, GameArgument | SequentArgument | EquationArgument | TermArgument, _), ..] => {
                return false;
            }
            [keyword] if placed.1 == Name && statement_word(self.word(keyword)).is_some() => return false,
            [.., previous] => previous,
        };
        let starts_line = self.text[previous.2 as usize..placed.0 as usize].contains('\n');
        if placed.1 != Name {
            return can_end(previous.1) || starts_line || matches!(self.ahead(0).0, Some(Name | String));
        }
        if !starts_line && !is_statement_word {
            return false;
        }
        let is_keyword = |word| infix_word(word).or(prefix_word(word)).is_some();
        let is_complete = can_end(previous.1) && !is_keyword(self.word(previous));
        let (next, next_word) = self.ahead(0);
        if is_statement_word && next == Some(Name) {
            // `number mod 2` speaks of a parameter, and `number mod(n) = …` defines a function.
            let is_after_end = match previous.1 {
                CloseAngle => starts_line && next_word != "by",
                Literal => starts_line,
                _ => true,
            };
            return infix_word(next_word).is_none()
                || matches!(self.ahead(1).0, Some(OpenAngle | Colon | Equals | Defines))
                || is_complete && is_after_end;
        }
        // A claim or a condition may be broken after its `>`, and a product after its `*`.
        let has_numbers = statement_word(self.word(tokens[0])).is_some();
        let may_go_on = match previous.1 {
            CloseAngle => matches!(next, Some(Equals | Defines)) || has_numbers && next == Some(Colon),
            _ => has_numbers && self.word(previous).ends_with('*'),
        };
        let looks_like_statement = match next {
            Some(Name) => infix_word(next_word).is_none(),
            Some(String | Colon | Equals | Defines) => true,
            _ => is_statement_word && previous.1 != CloseAngle,
        };
        is_complete
            && starts_line
            && looks_like_statement
            && !may_go_on
            && tokens[0].1 != Convention
            && !is_keyword(self.word(placed))
    }
}
