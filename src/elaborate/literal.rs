//! Reads the digits of literals and indices.

use super::mistake::Problem;
use crate::budget::Limit;
use crate::game::{Dyadic, Literal};
use crate::solve::Uptimal;
use crate::syntax::digit_value;

fn is_digit(character: char) -> bool {
    digit_value(character).is_some()
}

/// The number made of all the digits in `text`.
pub fn digits<N: TryFrom<u128>>(text: &str) -> Result<N, Limit> {
    let number = text.chars().filter_map(digit_value).try_fold(0u128, |n, d| n.checked_mul(10)?.checked_add(d.into()));
    number.and_then(|number| N::try_from(number).ok()).ok_or(Limit::NumberTooLarge)
}

/// Whether a minus sign before this literal belongs to its number.
pub fn starts_with_number(text: &str) -> bool {
    text.starts_with(is_digit)
}

/// Reads a token that the lexer took for a literal. With `^[n]` or `^<n>` in it, that part is given apart.
pub fn read(text: &str) -> Result<(Literal, Option<Uptimal>), Problem> {
    let (number, rest) = text.split_at(text.find(|c| !is_digit(c) && c != '/').unwrap_or(text.len()));
    let (ups, star) = rest.split_at(rest.find(['*', '∗']).unwrap_or(rest.len()));
    let star = if star.ends_with(is_digit) { digits(star)? } else { u32::from(!star.is_empty()) };
    let literal = Literal { number: fraction(number)?, ups: 0, star };
    if !ups.ends_with([']', '>', '⟩']) {
        return Ok((Literal { ups: up_count(ups)?, ..literal }, None));
    }
    let uptimal = Uptimal { order: digits(ups)?, is_sum: ups.ends_with(']'), is_down: ups.starts_with(['v', '↓']) };
    if uptimal.order == 0 && !uptimal.is_sum {
        return Err(Problem::BadArguments { usage: "the powers of up begin with `^<1>`, which is `^`".to_owned() });
    }
    Ok((literal, Some(uptimal)))
}

fn fraction(text: &str) -> Result<Dyadic, Problem> {
    let (numerator, denominator) = text.split_once('/').unwrap_or((text, "1"));
    let (numerator, denominator): (i128, i128) = (digits(numerator)?, digits(denominator)?);
    if denominator == 0 {
        return Err(Problem::ZeroDenominator);
    }
    let exponent = denominator.trailing_zeros();
    let odd_part = denominator >> exponent;
    if numerator % odd_part != 0 {
        return Err(Problem::NotDyadic);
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
        (true, _) => Err(Problem::CountAfterArrows),
    }
}
