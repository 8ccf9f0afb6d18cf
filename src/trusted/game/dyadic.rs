//! Exact dyadic fractions. Arithmetic that would overflow gives `None`.

use std::cmp::Ordering;
use std::fmt;
use std::ops::Neg;

use super::Player;

/// `numerator / 2^exponent`, in lowest terms.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Dyadic {
    numerator: i128,
    exponent: u32,
}

impl Dyadic {
    /// Numerators and denominators are at most 2 to this power.
    pub const BITS: u32 = 120;
    pub const ZERO: Dyadic = Dyadic { numerator: 0, exponent: 0 };

    pub fn new(numerator: i128, exponent: u32) -> Option<Dyadic> {
        let common = if numerator == 0 { exponent } else { numerator.trailing_zeros().min(exponent) };
        let number = Dyadic { numerator: numerator >> common.min(127), exponent: exponent - common };
        let fits = number.numerator.unsigned_abs() <= 1 << Self::BITS && number.exponent <= Self::BITS;
        fits.then_some(number)
    }

    pub fn integer(value: i64) -> Dyadic {
        Dyadic { numerator: value.into(), exponent: 0 }
    }

    pub fn as_integer(self) -> Option<i128> {
        (self.exponent == 0).then_some(self.numerator)
    }

    pub fn exponent(self) -> u32 {
        self.exponent
    }

    /// The numerator over `2^exponent`, rounded down.
    pub fn floor_over(self, exponent: u32) -> Option<i128> {
        match self.exponent.checked_sub(exponent) {
            Some(excess) => Some(self.numerator >> excess),
            None => self.numerator.checked_mul(1i128.checked_shl(exponent - self.exponent).filter(|&unit| unit > 0)?),
        }
    }

    pub fn to_f64(self) -> f64 {
        self.numerator as f64 / 2f64.powi(self.exponent as i32)
    }

    pub fn is_positive(self) -> bool {
        self.numerator > 0
    }

    pub fn checked_add(self, other: Dyadic) -> Option<Dyadic> {
        self.sum_over(other, 0)
    }

    pub fn midpoint(self, other: Dyadic) -> Option<Dyadic> {
        self.sum_over(other, 1)
    }

    /// `(self + other) / 2^halvings`
    fn sum_over(self, other: Dyadic, halvings: u32) -> Option<Dyadic> {
        let exponent = self.exponent.max(other.exponent);
        let scaled = |x: Dyadic| x.numerator.checked_mul(1 << (exponent - x.exponent));
        Dyadic::new(scaled(self)?.checked_add(scaled(other)?)?, exponent + halvings)
    }

    /// The player's one option in this number's canonical form, if there is one.
    pub fn option(self, player: Player) -> Option<Dyadic> {
        let step = if player == Player::Left { -1 } else { 1 };
        if self.exponent == 0 && self.numerator.signum() != -step {
            return None;
        }
        Dyadic::new(self.numerator + step, self.exponent)
    }
}

impl Ord for Dyadic {
    #[inline]
    fn cmp(&self, other: &Dyadic) -> Ordering {
        if self.exponent == other.exponent {
            return self.numerator.cmp(&other.numerator);
        }
        // The whole part, and the fraction over the largest denominator: neither can overflow.
        let parts = |x: &Dyadic| {
            (x.numerator >> x.exponent, (x.numerator & ((1 << x.exponent) - 1)) << (Self::BITS - x.exponent))
        };
        parts(self).cmp(&parts(other))
    }
}

impl PartialOrd for Dyadic {
    #[inline]
    fn partial_cmp(&self, other: &Dyadic) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Neg for Dyadic {
    type Output = Dyadic;

    fn neg(self) -> Dyadic {
        Dyadic { numerator: -self.numerator, ..self }
    }
}

impl fmt::Display for Dyadic {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        // Writing 128 bits takes several times as long as writing 64.
        let write = |f: &mut fmt::Formatter, number: i128| match i64::try_from(number) {
            Ok(small) => write!(f, "{small}"),
            Err(_) => write!(f, "{number}"),
        };
        write(f, self.numerator)?;
        if self.exponent > 0 {
            f.write_str("/")?;
            write(f, 1 << self.exponent)?;
        }
        Ok(())
    }
}
