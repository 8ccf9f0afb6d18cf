//! The forms written as one token: a number plus ups plus a nimber.

use std::fmt;
use std::ops::Neg;

use super::{Dyadic, Player};

/// The canonical form of `number + ups·↑ + *star`. Its `Ord` is for sorting, and is not the order of games.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Literal {
    pub number: Dyadic,
    pub ups: i64,
    pub star: u32,
}

impl Literal {
    pub const ZERO: Literal = Literal::number(Dyadic::ZERO);
    /// Keeps the arithmetic on `ups` far from overflow.
    pub const MOST_UPS: i64 = 1 << 60;

    pub const fn number(number: Dyadic) -> Literal {
        Literal { number, ups: 0, star: 0 }
    }

    pub fn as_number(self) -> Option<Dyadic> {
        (self.ups == 0 && self.star == 0).then_some(self.number)
    }

    pub fn option_count(self, player: Player) -> u64 {
        match (self.ups, self.star, player) {
            (0, 0, _) => self.number.option(player).is_some().into(),
            (0, star, _) => star.into(),
            (1, 1, Player::Left) | (-1, 1, Player::Right) => 2,
            _ => 1,
        }
    }

    /// The option at `index`, counted from 0.
    pub fn option(self, player: Player, index: u64) -> Option<Literal> {
        if index >= self.option_count(player) {
            return None;
        }
        let plus = |ups, star| Literal { number: self.number, ups, star };
        let favoured = if self.ups > 0 { Player::Left } else { Player::Right };
        Some(match (self.ups, self.star) {
            (0, 0) => Literal::number(self.number.option(player)?),
            (0, _) => plus(0, u32::try_from(index).ok()?),
            _ if player == favoured => plus(0, u32::try_from(index).ok()?),
            (ups, star) => plus(ups - ups.signum(), star ^ 1),
        })
    }

    /// The literal that has exactly these options, in this order.
    pub fn with_options(left: &[Literal], right: &[Literal]) -> Option<Literal> {
        let has = |literal: &Literal, player, options: &[Literal]| {
            literal.option_count(player) == options.len() as u64
                && (0..).zip(options).all(|(i, &option)| literal.option(player, i) == Some(option))
        };
        Self::candidates(left, right).into_iter().flatten().find(|literal| {
            literal.ups.abs() <= Self::MOST_UPS
                && has(literal, Player::Left, left)
                && has(literal, Player::Right, right)
        })
    }

    /// Guesses from the first options: a number, a nimber, one more up, one more down.
    fn candidates(left: &[Literal], right: &[Literal]) -> [Option<Literal>; 4] {
        let (first_left, first_right) = (left.first(), right.first());
        let number = match (first_left, first_right) {
            (None, None) => Some(Dyadic::ZERO),
            (Some(l), None) => l.number.checked_add(Dyadic::integer(1)),
            (None, Some(r)) => r.number.checked_add(Dyadic::integer(-1)),
            (Some(l), Some(r)) => l.number.midpoint(r.number),
        };
        let star = u32::try_from(left.len()).ok();
        [
            number.map(Literal::number),
            first_left.zip(star).map(|(&l, star)| Literal { star, ..l }),
            first_right.map(|&r| Literal { ups: r.ups + 1, star: r.star ^ 1, ..r }),
            first_left.map(|&l| Literal { ups: l.ups - 1, star: l.star ^ 1, ..l }),
        ]
    }
}

impl Neg for Literal {
    type Output = Literal;

    fn neg(self) -> Literal {
        Literal { number: -self.number, ups: -self.ups, star: self.star }
    }
}

impl fmt::Display for Literal {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if self.number != Dyadic::ZERO || *self == Literal::ZERO {
            write!(f, "{}", self.number)?;
        }
        let arrow = if self.ups > 0 { '^' } else { 'v' };
        match self.ups.abs() {
            0 => {}
            1 => write!(f, "{arrow}")?,
            2 => write!(f, "{arrow}{arrow}")?,
            count => write!(f, "{arrow}{count}")?,
        }
        match self.star {
            0 => Ok(()),
            1 => write!(f, "*"),
            star => write!(f, "*{star}"),
        }
    }
}
