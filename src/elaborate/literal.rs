//! Reads literals and indices.

use super::errors::ExpressionError;
use super::program::Program;
use crate::diagnostics::Problem;
use crate::environment::constant;
use crate::environment::constants::beside_number;
use crate::solve::Uptimal;
use crate::solve::loopy::LoopyValue;
use crate::syntax::digit_value;
use crate::trusted::budget::Limit;
use crate::trusted::game::{Dyadic, GameError, GameId, Literal};

fn is_digit(character: char) -> bool {
    digit_value(character).is_some()
}

/// The number made of all the digits in `text`.
pub fn digits<N: TryFrom<u128>>(text: &str) -> Result<N, GameError> {
    let number = text.chars().filter_map(digit_value).try_fold(0u128, |n, d| n.checked_mul(10)?.checked_add(d.into()));
    number.and_then(|number| N::try_from(number).ok()).ok_or(Limit::NumberTooLarge.into())
}

/// Whether a minus sign before this literal belongs to its number.
pub fn starts_with_number(text: &str) -> bool {
    text.starts_with(is_digit)
}

/// The part of a literal that is no number, ups or star.
pub enum Rest {
    Nothing,
    /// `^[n]` or `^<n>`
    Uptimal(Uptimal),
    /// `^[on]` or `^<on>`, by the name of its built-in game.
    Endless {
        name: &'static str,
        is_down: bool,
    },
    /// `over` or `under`
    Beside {
        is_over: bool,
    },
}

impl Program {
    /// The game that a literal stands for. A minus before it belongs to its number.
    pub fn literal_from(&mut self, text: &str) -> Result<GameId, Problem> {
        let (literal, rest) = read(text.trim_start_matches('-'))?;
        self.literal(if text.starts_with('-') { Literal { number: -literal.number, ..literal } } else { literal }, rest)
    }

    pub(super) fn literal(&mut self, literal: Literal, rest: Rest) -> Result<GameId, Problem> {
        let (games, solver) = (self.kernel.games(), &mut self.scratch.solver);
        match rest {
            Rest::Nothing => Ok(games.literal(literal)?),
            Rest::Beside { is_over } => Ok(beside_number(games, literal.number, is_over)?),
            Rest::Uptimal(uptimal) => {
                let value = solver.values.uptimal(literal, uptimal)?;
                Ok(solver.form(games, value)?)
            }
            Rest::Endless { name, is_down } => {
                let (up, literal) = (constant(games, name)?.unwrap_or(GameId::ZERO), games.literal(literal)?);
                let part = if is_down { games.negative(up)? } else { up };
                let sum = games.sum(&[part, literal])?;
                match solver.loopy_value(games, sum)? {
                    LoopyValue::Stopper(form) => Ok(form),
                    _ => Ok(sum),
                }
            }
        }
    }
}

/// Reads a token that the lexer took for a literal.
pub fn read(text: &str) -> Result<(Literal, Rest), Problem> {
    if let Ok(whole) = text.parse::<u32>() {
        return Ok((Literal::number(Dyadic::integer(whole.into())), Rest::Nothing));
    }
    let (number, rest) = text.split_at(text.find(|c| !is_digit(c) && c != '/').unwrap_or(text.len()));
    if matches!(rest, "over" | "under") {
        return Ok((Literal::number(fraction(number)?), Rest::Beside { is_over: rest == "over" }));
    }
    let (ups, star) = rest.split_at(rest.find(['*', '∗']).unwrap_or(rest.len()));
    let star = if star.ends_with(is_digit) { digits(star)? } else { u32::from(!star.is_empty()) };
    let literal = Literal { number: fraction(number)?, ups: 0, star };
    if !ups.ends_with([']', '>', '⟩']) {
        return Ok((Literal { ups: up_count(ups)?, ..literal }, Rest::Nothing));
    } else if ups.contains("on") {
        let name = if ups.ends_with(']') { "upon" } else { "uponth" };
        return Ok((literal, Rest::Endless { name, is_down: ups.starts_with(['v', '↓']) }));
    }
    let uptimal = Uptimal { order: digits(ups)?, is_sum: ups.ends_with(']'), is_down: ups.starts_with(['v', '↓']) };
    if uptimal.order == 0 && !uptimal.is_sum {
        return Err(ExpressionError::BadArguments {
            usage: "the powers of up begin with `^<1>`, which is `^`".to_owned(),
        }
        .into());
    }
    Ok((literal, Rest::Uptimal(uptimal)))
}

fn fraction(text: &str) -> Result<Dyadic, Problem> {
    let (numerator, denominator) = text.split_once('/').unwrap_or((text, "1"));
    let (numerator, denominator): (i128, i128) = (digits(numerator)?, digits(denominator)?);
    if denominator == 0 {
        return Err(ExpressionError::ZeroDenominator.into());
    }
    let exponent = denominator.trailing_zeros();
    let odd_part = denominator >> exponent;
    if numerator % odd_part != 0 {
        return Err(ExpressionError::NotDyadic.into());
    }
    Ok(Dyadic::new(numerator / odd_part, exponent).ok_or(Limit::NumberTooLarge)?)
}

fn up_count(text: &str) -> Result<i64, Problem> {
    let worth = |arrow| match arrow {
        '^' | '↑' => 1,
        '⇑' => 2,
        'v' | '↓' => -1,
        '⇓' => -2,
        _ => 0,
    };
    let arrows: i64 = text.chars().map(worth).sum();
    match (text.ends_with(is_digit), arrows) {
        (false, _) => Ok(arrows),
        (true, 1 | -1) => match digits(text)? {
            count @ ..=Literal::MOST_UPS => Ok(arrows * count),
            _ => Err(Limit::NumberTooLarge.into()),
        },
        (true, _) => Err(ExpressionError::CountAfterArrows.into()),
    }
}
