//! Tokens and comments, each with the space that belongs before it.

use std::borrow::Cow;

use rustc_hash::FxHashMap;
use unicode_width::UnicodeWidthStr;

use super::Spelling;
use crate::editor::roles::Role;
use crate::syntax::Lexeme;
use crate::syntax::Token::{self, *};

const BEFORE_COMMENT: usize = 2;

pub struct Word<'a> {
    /// What it is for the layout: see [`laid_out_as`]. A comment has none.
    pub token: Option<Token>,
    pub role: Option<Role>,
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

    /// Whether it begins a step of a `calc`, or a line of a chain.
    pub fn begins_step(&self) -> bool {
        matches!(self.role, Some(Role::Step | Role::Link))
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
    /// For each open square bracket, whether it holds numbers, and not replies.
    squares: Vec<bool>,
    /// The two tokens before the previous one, the earlier first.
    earlier: [Option<Token>; 2],
    /// The previous token is a brace with a space inside it.
    after_clause_brace: bool,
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

    /// Square brackets that hold numbers are laid out as parentheses are.
    fn rounded(&mut self, token: Token) -> Token {
        match token {
            OpenTable | OpenBracket => {
                let follows_for = self.previous == Some(In) && self.earlier[0] == Some(For);
                let holds_numbers = token == OpenTable || follows_for || self.previous == Some(CloseParen);
                self.squares.push(holds_numbers);
                if holds_numbers { OpenParen } else { token }
            }
            CloseBracket if self.squares.pop() == Some(true) => CloseParen,
            _ => token,
        }
    }

    fn is_tight(&self, token: Token, role: Option<Role>, previous_text: &str) -> bool {
        match (self.previous, token) {
            _ if self.binds_next => true,
            (_, CloseBrace) if role == Some(Role::ClauseBrace) => false,
            (Some(OpenBrace), _) if self.after_clause_brace => false,
            // The index of a table, or a product.
            (Some(CloseParen), OpenParen) => true,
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
            Dot => self.after_move() || self.previous == Some(Name) || word.role == Some(Role::PartDot),
            Minus | PlusMinus => !self.after_operand(),
            _ => word.role == Some(Role::Multiple),
        };
        self.open.extend(word.opens().then_some(self.previous));
        self.after_cut_game = word.closes() && self.open.pop() == Some(Some(Semicolon)) && token == CloseAngle;
        self.after_clause_brace = word.role == Some(Role::ClauseBrace);
        self.earlier = [self.earlier[1], self.previous];
        self.previous = Some(token);
    }
}

/// `:=` is laid out as `=` is, each relation but the two arrows as `==` is, and a rule's name as any name is.
fn laid_out_as(token: Token, role: Option<Role>) -> Token {
    match (token, role) {
        (Defines, _) => Equals,
        (Arrow | Cross, _) => token,
        (_, Some(Role::Relation | Role::Step | Role::Comparison)) => Equivalent,
        (_, Some(Role::Calc)) => Calc,
        (_, Some(Role::By)) => By,
        (_, Some(Role::Rule)) => Name,
        _ => token,
    }
}

/// The words of a text that has no syntax error.
pub fn read<'a>(text: &'a str, all: &[Lexeme], roles: &FxHashMap<usize, Role>, spelling: Spelling) -> Vec<Word<'a>> {
    let (mut words, mut context, mut end) = (Vec::<Word>::new(), Context::default(), 0);
    let mut lexemes = all.iter();
    while let Some(lexeme) = lexemes.next() {
        if lexeme.token == Some(ImpliedTimes) {
            // `2 over` is not `2over`, so a space here stays.
            context.binds_next = end == lexeme.range.start;
            continue;
        }
        let (gap, written) = (&text[end..lexeme.range.start], &text[lexeme.range.clone()]);
        end = lexeme.range.end;
        let role = roles.get(&lexeme.range.start).copied();
        let is_relation = matches!(role, Some(Role::Relation | Role::Step | Role::Comparison));
        let next = lexemes.clone().next().and_then(|next| next.token);
        let text: Cow<str> = match lexeme.token {
            Some(CloseAngle) if is_relation && next == Some(Equals) => {
                end = lexemes.next().map_or(end, |equals| equals.range.end);
                if spelling == Spelling::AsWritten {
                    format!("{written}=").into()
                } else {
                    spelling.of(Some(AtLeast), "")
                }
            }
            Some(Equivalent) if role == Some(Role::Comparison) => written.into(),
            Some(Bars) if is_relation => spelling.of(Some(Confused), written),
            Some(Dot) if role == Some(Role::PartDot) => spelling.of(Some(Dot), written),
            // A full stop before a digit would make a decimal.
            _ if role == Some(Role::Multiple) => match spelling.dot(written) {
                "." if text[end..].trim_start().starts_with(|next: char| next.is_ascii_digit()) => " . ".into(),
                sign => sign.into(),
            },
            Some(Dot) if context.after_move() => spelling.dot(written).into(),
            Some(Empty)
                if context.previous == Some(Comma) || lexemes.clone().find_map(|later| later.token) == Some(Comma) =>
            {
                written.into()
            }
            Some(token) if role == Some(Role::Rule) && token != Minus => written.into(),
            token => spelling.of(token, written),
        };
        let token = lexeme.token.map(|token| laid_out_as(context.rounded(token), role));
        let begins_statement = token.is_some_and(Token::begins_statement) && context.previous != Some(Rec);
        let previous = words.last();
        let continues_rule = role == Some(Role::Rule) && previous.is_some_and(|word| word.role == role);
        let is_joined = continues_rule || matches!(role, Some(Role::PartDot | Role::Multiple));
        let previous_text = previous.map_or("", |word| &word.text);
        let spaces = token
            .map_or(BEFORE_COMMENT, |token| usize::from(!is_joined && !context.is_tight(token, role, previous_text)));
        let breaks = gap.matches('\n').count().clamp(usize::from(begins_statement), 2);
        let is_padded = breaks == 0 && gap.chars().count() > spaces;
        let depth = context.open.len();
        let mut word = Word { token, role, text, spaces, breaks, is_padded, begins_statement, depth };
        word.depth += usize::from(word.opens());
        token.into_iter().for_each(|token| context.pass(token, &word));
        words.push(word);
    }
    words
}
