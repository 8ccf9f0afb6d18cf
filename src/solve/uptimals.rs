//! The powers of up, `^<1>`, `^<2>`, …, each infinitesimal beside the one before, and sums of them.

use std::fmt;

use super::values::{ValueId, Values};
use crate::trusted::game::{Dyadic, GameError, Literal};

/// `^<n>`, the n-th power of up, or `^[n]`, the sum of the first n; or the negative of either.
#[derive(Clone, Copy, PartialEq)]
pub struct Uptimal {
    pub order: u32,
    pub is_sum: bool,
    pub is_down: bool,
}

/// A number, a nimber, and how many there are of each power of up.
pub struct Expansion {
    base: Literal,
    digits: Vec<i128>,
}

impl Values {
    pub fn uptimal(
        &mut self,
        plus: Literal,
        Uptimal { order, is_sum, is_down }: Uptimal,
    ) -> Result<ValueId, GameError> {
        let (star, mut previous, mut sum) = (self.nimber(1), ValueId::ZERO, ValueId::ZERO);
        for _ in 0..order {
            self.spend(16)?;
            (previous, sum) = (sum, self.simplify([vec![sum], vec![star]])?);
        }
        let up = if is_sum { sum } else { self.subtract(sum, previous)? };
        let (signed, plus) = (if is_down { self.negative(up)? } else { up }, self.literal(plus));
        self.add(signed, plus)
    }

    /// `None` if the value is no such sum.
    pub fn expansion(&mut self, value: ValueId) -> Result<Option<Expansion>, GameError> {
        if let Some(literal) = self.as_literal(value) {
            return Ok(Some(Expansion { base: Literal { ups: 0, ..literal }, digits: vec![literal.ups.into()] }));
        }
        let [number, right_stop] = *self.stops(value);
        if number != right_stop {
            return Ok(None);
        }
        let offset = self.number(number);
        let small = self.subtract(value, offset)?;
        let weight = self.weight_if_all_small(small)?.and_then(|weight| self.as_number(weight));
        let Some(ups) = weight.and_then(Dyadic::as_integer).and_then(|ups| i64::try_from(ups).ok()) else {
            return Ok(None);
        };
        // The later powers are confused with every nimber but 0, so just one nimber leaves a rest that has a sign.
        for star in 0..self.remote_star(small).saturating_mul(2) {
            let first = self.literal(Literal { number: Dyadic::ZERO, ups, star });
            if self.at_most(small, first)? || self.at_most(first, small)? {
                let (rest, base) = (self.subtract(small, first)?, Literal { number, ups: 0, star });
                let digits = self.later_digits(rest, self.birthday(small))?;
                return Ok(digits.map(|later| Expansion { base, digits: [vec![ups.into()], later].concat() }));
            }
        }
        Ok(None)
    }

    /// From the second power on. A game of this birthday has no more digits than that, and none that is larger.
    fn later_digits(&mut self, mut rest: ValueId, birthday: u128) -> Result<Option<Vec<i128>>, GameError> {
        let mut digits = Vec::new();
        while rest != ValueId::ZERO {
            let order = digits.len() as u32 + 2;
            let is_down = self.at_most(rest, ValueId::ZERO)?;
            if u128::from(order) > birthday || !is_down && !self.at_most(ValueId::ZERO, rest)? {
                return Ok(None);
            }
            let unit = self.uptimal(Literal::ZERO, Uptimal { order, is_sum: false, is_down })?;
            let mut count = 0;
            // What is left is nearer to a whole unit than to none, for as long as two of it exceed the unit.
            while self.add(rest, rest).and_then(|twice| self.is_beyond(twice, unit, is_down))? {
                (rest, count) = (self.subtract(rest, unit)?, count + 1);
                if count > birthday {
                    return Ok(None);
                }
            }
            digits.push(if is_down { -(count as i128) } else { count as i128 });
        }
        Ok(Some(digits))
    }

    fn is_beyond(&mut self, value: ValueId, bound: ValueId, is_down: bool) -> Result<bool, GameError> {
        if is_down { self.at_most(value, bound) } else { self.at_most(bound, value) }
    }
}

/// As in `1*.102-`. A minus follows its digit, and a count of ten or more stands in parentheses.
impl fmt::Display for Expansion {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}.", self.base)?;
        self.digits.iter().try_for_each(|digit| {
            let sign = if *digit < 0 { "-" } else { "" };
            match digit.unsigned_abs() {
                size @ ..10 => write!(f, "{size}{sign}"),
                size => write!(f, "({size}){sign}"),
            }
        })
    }
}
