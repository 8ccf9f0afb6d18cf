//! Products of numbers. The lexer takes the star of `2*n`, `n*2` and `k * k` for part of a game, and `2n` has no sign at all.
//!
//! `2*3` stays one literal, as it is a game where a game belongs. The multiple `3·^` is marked here too.

use super::Span;
use super::contextual::{Placed, can_begin_game};
use super::lexer::Token::{self, *};
use super::lexer::digit_value;
use super::tree::{ArithmeticSyntax, GameRef, GameSyntax, Tree};

const STARS: [char; 2] = ['*', '∗'];

/// The two numbers of a literal such as `2*3`, which is their product where a number belongs.
pub fn factors(literal: &str) -> Option<[&str; 2]> {
    literal.split_once(STARS).map(<[&str; 2]>::from).filter(|factors| factors.iter().all(|factor| is_whole(factor)))
}

/// The count and the game of `3·^`. A star, or no sign at all, multiplies only numbers, and `0·5` may be a decimal.
pub fn multiple<'a>(tree: &Tree, node: GameRef, text: impl Fn(Span) -> &'a str) -> Option<[GameRef; 2]> {
    let GameSyntax::Arithmetic(ArithmeticSyntax::Binary { at, operands, .. }) = tree[node].syntax else { return None };
    let [has_count, has_literal] = operands.map(|operand| matches!(tree[operand].syntax, GameSyntax::Literal));
    let may_be_decimal = has_literal && is_whole(text(tree[operands[1]].span));
    (has_count && !may_be_decimal && matches!(text(at), "·" | "⋅" | "∙" | "." | "×")).then_some(operands)
}

fn is_digit(character: char) -> bool {
    digit_value(character).is_some()
}

fn is_whole(text: &str) -> bool {
    !text.is_empty() && text.chars().all(is_digit)
}

fn ends_number(token: Token) -> bool {
    matches!(token, Name | Literal | CloseParen | CloseBracket)
}

/// The tokens of a statement, whose keywords are marked, with a token for each sign of a product.
pub fn with_products(text: &str, tokens: &[Placed]) -> Vec<Placed> {
    let mut products = Products { text, read: Vec::with_capacity(tokens.len()) };
    // The older statements have numbers only among arguments and after a keyword. Elsewhere `2 *` is a slip.
    let (mut has_keyword, mut is_in_angles, mut calls) = (false, false, Vec::new());
    let mut rest = tokens;
    while let [placed, later @ ..] = rest {
        let previous = products.previous();
        let mut taken = 0;
        if products.is_multiple(*placed, later.first().copied()) {
            products.read.push((placed.0, if placed.1 == Dot { DotOrTimes } else { Times }, placed.2));
        } else if has_keyword || is_in_angles || calls.last() == Some(&true) {
            taken = products.push(*placed, later.first().copied());
        } else {
            products.read.push(*placed);
        }
        match placed.1 {
            Number | Family | Theorem | If | Provided | For | Where => has_keyword = true,
            OpenAngle | CloseAngle => is_in_angles = placed.1 == OpenAngle && previous == Some(Name),
            OpenParen => calls.push(previous == Some(Name) || calls.last() == Some(&true)),
            CloseParen => drop(calls.pop()),
            _ => {}
        }
        rest = &later[taken..];
    }
    products.read
}

struct Products<'a> {
    text: &'a str,
    read: Vec<Placed>,
}

impl<'a> Products<'a> {
    fn word(&self, (start, _, end): Placed) -> &'a str {
        &self.text[start as usize..end as usize]
    }

    fn previous(&self) -> Option<Token> {
        self.read.last().map(|previous| previous.1)
    }

    fn begins_number(&self, placed: Option<Placed>) -> bool {
        placed.is_some_and(|placed| match placed.1 {
            Literal => self.word(placed).starts_with(is_digit),
            token => matches!(token, Name | OpenParen | OpenTable),
        })
    }

    /// Whether this is the sign in `3·^`.
    fn is_multiple(&self, placed: Placed, next: Option<Placed>) -> bool {
        let is_count = |&previous: &Placed| previous.1 == Literal && is_whole(self.word(previous));
        (placed.1 == Dot || self.word(placed) == "×")
            && self.read.last().is_some_and(is_count)
            && next.is_some_and(|next| can_begin_game(next.1))
    }

    /// Adds a token, and tells how many of those after it went with it.
    fn push(&mut self, placed @ (start, token, end): Placed, next: Option<Placed>) -> usize {
        let follows_number = self.previous().is_some_and(ends_number);
        let is_between = follows_number && self.begins_number(next);
        let follows_binder = matches!(self.read[..], [.., (_, Mu | Nu, _), _]);
        match token {
            Literal => return self.push_literal(placed, next),
            Unknown if is_between && self.word(placed) == "×" => self.read.push((start, Times, end)),
            Dot if is_between && !follows_binder => self.read.push((start, DotOrTimes, end)),
            Name | OpenParen if self.is_factor(placed) => self.read.extend([(start, ImpliedTimes, start), placed]),
            _ => self.read.push(placed),
        }
        0
    }

    /// Whether a name or a `(` goes on from a number, as in `2n`, `2(n + 1)` and `(n + 1)(n + 2)`.
    fn is_factor(&self, (start, ..): Placed) -> bool {
        let Some(&previous) = self.read.last() else { return false };
        let (gap, word) = (&self.text[previous.2 as usize..start as usize], self.word(previous));
        match previous.1 {
            Literal => (is_whole(word) || factors(word).is_some()) && !gap.contains('\n'),
            CloseParen => gap.is_empty(),
            _ => false,
        }
    }

    fn push_literal(&mut self, placed @ (start, _, end): Placed, next: Option<Placed>) -> usize {
        let word = self.word(placed);
        let rest = word.trim_start_matches(is_digit);
        let middle = end - rest.len() as u32;
        let has_digits = middle > start;
        // The lexer finds the game `2v` in `2value`.
        if let Some((next_start, Name, next_end)) = next
            && has_digits
            && next_start == end
            && rest.starts_with(char::is_alphabetic)
            && rest.chars().all(char::is_alphanumeric)
        {
            self.read.extend([(start, Literal, middle), (middle, ImpliedTimes, middle), (middle, Name, next_end)]);
            return 1;
        }
        let Some(factor) = rest.strip_prefix(STARS) else {
            self.read.push(placed);
            return 0;
        };
        let has_left = has_digits || self.previous().is_some_and(ends_number);
        let has_right = !factor.is_empty() || self.begins_number(next);
        // In `7 div 2*3` the division comes first.
        let may_be_game = factors(word).is_some() && !matches!(self.previous(), Some(Div | Mod));
        if !has_left || !has_right || may_be_game {
            self.read.push(placed);
            return 0;
        }
        let after_star = end - factor.len() as u32;
        let pieces = [(start, Literal, middle), (middle, Times, after_star), (after_star, Literal, end)];
        self.read.extend(pieces.into_iter().filter(|(start, _, end)| start < end));
        0
    }
}
