//! Tokens and comments, each with the space that belongs before it.

use std::borrow::Cow;

use unicode_width::UnicodeWidthStr;

use super::Spelling;
use crate::syntax::Token::{self, *};
use crate::syntax::lexemes;

const BEFORE_COMMENT: usize = 2;

pub struct Word<'a> {
    /// A comment has none.
    pub token: Option<Token>,
    pub text: Cow<'a, str>,
    /// The spaces before it, unless it begins a line.
    pub spaces: usize,
    /// The line breaks that it must have before it: 2 for a blank line.
    pub breaks: usize,
    /// Whether the author put more than `spaces` before it.
    pub is_padded: bool,
    pub begins_statement: bool,
    /// How many brackets it is in. A bracket is in itself.
    pub depth: usize,
}

impl Word<'_> {
    pub fn width(&self) -> usize {
        self.text.width()
    }

    pub fn opens(&self) -> bool {
        matches!(self.token, Some(OpenParen | OpenBracket | OpenBrace | OpenAngle))
    }

    pub fn closes(&self) -> bool {
        matches!(self.token, Some(CloseParen | CloseBracket | CloseBrace | CloseAngle))
    }
}

/// What the tokens so far mean for the next one.
#[derive(Default)]
struct Context {
    previous: Option<Token>,
    /// The previous token is a prefix, such as `σ₁·` or a sign.
    binds_next: bool,
    /// The previous token closes the game of a cut, which is no operand.
    after_cut_game: bool,
    /// The token before each open bracket.
    open: Vec<Option<Token>>,
}

impl Context {
    fn after_operand(&self) -> bool {
        let ends = matches!(self.previous, Some(CloseParen | CloseBracket | CloseBrace | RaisedPlus | RaisedMinus));
        ends || matches!(self.previous, Some(Name | List | Literal | String | Hole))
            || self.previous == Some(CloseAngle) && !self.after_cut_game
    }

    fn after_move(&self) -> bool {
        matches!(self.previous, Some(IndexedSigma | IndexedPi | CloseAngle))
    }

    fn is_tight(&self, token: Token, previous_text: &str) -> bool {
        match (self.previous, token) {
            _ if self.binds_next => true,
            (Some(OpenParen | OpenBrace | OpenAngle), _) | (Some(OpenBracket), CloseBracket) => true,
            (_, CloseParen | CloseBrace | CloseAngle | Comma | RaisedPlus | RaisedMinus) => true,
            (Some(Name), Dot | OpenParen | OpenAngle) | (Some(Translated), OpenParen) => true,
            // `σ_{1}` would be one token.
            (Some(Name), OpenBrace) => !previous_text.ends_with('_'),
            (Some(Sigma | Pi | Semicolon), OpenAngle) => true,
            (Some(CloseAngle), OpenParen) => !self.after_cut_game,
            (Some(Mu | Nu), _) => !previous_text.is_ascii(),
            (_, Dot) => self.after_move(),
            _ => false,
        }
    }

    fn pass(&mut self, token: Token, word: &Word) {
        self.binds_next = match token {
            Dot => self.after_move() || self.previous == Some(Name),
            Minus | PlusMinus => !self.after_operand(),
            _ => false,
        };
        self.open.extend(word.opens().then_some(self.previous));
        self.after_cut_game = word.closes() && self.open.pop() == Some(Some(Semicolon)) && token == CloseAngle;
        self.previous = Some(token);
    }
}

/// The words of a text that has no syntax error.
pub fn read(text: &str, spelling: Spelling) -> Vec<Word<'_>> {
    let (mut words, mut context, mut end) = (Vec::<Word>::new(), Context::default(), 0);
    for lexeme in lexemes(text) {
        let (token, gap, written) = (lexeme.token, &text[end..lexeme.range.start], &text[lexeme.range.clone()]);
        end = lexeme.range.end;
        let begins_statement = token.is_some_and(Token::begins_statement) && context.previous != Some(Rec);
        let previous_text = words.last().map_or("", |word| &word.text);
        let spaces = token.map_or(BEFORE_COMMENT, |token| usize::from(!context.is_tight(token, previous_text)));
        let breaks = gap.matches('\n').count().clamp(usize::from(begins_statement), 2);
        let text = match token {
            Some(Dot) if context.after_move() => spelling.dot(written).into(),
            _ => spelling.of(token, written),
        };
        let is_padded = breaks == 0 && gap.chars().count() > spaces;
        let mut word = Word { token, text, spaces, breaks, is_padded, begins_statement, depth: context.open.len() };
        word.depth += usize::from(word.opens());
        token.into_iter().for_each(|token| context.pass(token, &word));
        words.push(word);
    }
    words
}
