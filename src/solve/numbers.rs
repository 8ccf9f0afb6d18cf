//! Numbers, ups and nimbers, computed as such.

use std::ops::Bound;

use crate::trusted::budget::Limit;
use crate::trusted::game::{Dyadic, GameError, Literal};

pub fn plus(a: Dyadic, b: Dyadic) -> Result<Dyadic, GameError> {
    a.checked_add(b).ok_or(Limit::NumberTooLarge.into())
}

pub fn literal_sum(a: Literal, b: Literal) -> Result<Literal, GameError> {
    let ups = Some(a.ups + b.ups).filter(|ups| ups.abs() <= Literal::MOST_UPS).ok_or(Limit::NumberTooLarge)?;
    Ok(Literal { number: plus(a.number, b.number)?, ups, star: a.star ^ b.star })
}

pub fn literal_at_most(a: Literal, b: Literal) -> bool {
    match (b.ups - a.ups, a.star ^ b.star) {
        _ if a.number != b.number => a.number < b.number,
        (0, star) => star == 0,
        // Up is confused with star, and exceeds every other nimber.
        (1, star) => star != 1,
        (ups, _) => ups > 0,
    }
}

/// The day on which a literal is born.
pub fn birthday(literal: Literal) -> u128 {
    let exponent = literal.number.exponent();
    let whole = literal.number.max(-literal.number).floor_over(0).unwrap_or_default().unsigned_abs();
    let number = whole + u128::from(exponent) + u128::from(exponent > 0);
    let ups = u128::from(literal.ups.unsigned_abs());
    // Each up removed flips the star's last bit, and `^*` is no older than `^`.
    let star = if ups == 0 { literal.star } else { (literal.star ^ (ups % 2) as u32).max(1) };
    number + ups + u128::from(star)
}

/// The number with the earliest birthday in an interval, unless that is empty.
pub fn simplest(low: Bound<Dyadic>, high: Bound<Dyadic>) -> Result<Option<Dyadic>, GameError> {
    use Bound::{Excluded, Included, Unbounded};
    use std::ops::RangeBounds;
    match (low, high) {
        (Included(a), Included(b)) if a == b => return Ok(Some(a)),
        (Included(a) | Excluded(a), Included(b) | Excluded(b)) if a >= b => return Ok(None),
        interval if interval.contains(&Dyadic::ZERO) => return Ok(Some(Dyadic::ZERO)),
        _ => {}
    }
    let start = match low {
        Included(start) | Excluded(start) if start >= Dyadic::ZERO => start,
        Included(_) | Excluded(_) | Unbounded => return Ok(simplest(high.map(|x| -x), low.map(|x| -x))?.map(|x| -x)),
    };
    for exponent in 0..=Dyadic::BITS {
        let floor = start.floor_over(exponent).ok_or(Limit::NumberTooLarge)?;
        for numerator in [floor, floor + 1] {
            let candidate = Dyadic::new(numerator, exponent).ok_or(Limit::NumberTooLarge)?;
            if (low, high).contains(&candidate) {
                return Ok(Some(candidate));
            }
        }
    }
    Err(Limit::NumberTooLarge.into())
}
