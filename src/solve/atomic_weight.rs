//! The atomic weight of an infinitesimal: roughly, how many ups it is worth.

use rustc_hash::FxHashMap;

use super::numbers::plus;
use super::values::{ValueId, Values};
use crate::trusted::budget::Limit;
use crate::trusted::game::{Dyadic, GameError, Literal, Player};

/// What the rule for all-small games gives for some value, and whether that value is all-small.
type Estimate = (ValueId, bool);

/// To the rule, the number 1 weighs 2 to this power: more than any ups beside it.
const WEIGHT_OF_ONE: u32 = 32;

fn weight_of_number(number: Dyadic) -> Result<Dyadic, GameError> {
    let largest = Dyadic::integer(1 << 20);
    Ok(number
        .clamp(-largest, largest)
        .floor_over(WEIGHT_OF_ONE)
        .and_then(|weight| Dyadic::new(weight, 0))
        .ok_or(Limit::NumberTooLarge)?)
}

impl Values {
    /// The multiple of up that plays as the value does beside a remote star. An all-small value always has one. For
    /// any other the rule gives only a candidate, which is tested.
    pub fn atomic_weight(&mut self, value: ValueId) -> Result<Option<ValueId>, GameError> {
        if *self.stops(value) != [Dyadic::ZERO; 2] {
            return Ok(None);
        }
        let (weight, is_all_small) = self.estimate(&mut FxHashMap::default(), value)?;
        if is_all_small {
            return Ok(Some(weight));
        }
        let up = self.literal(Literal { ups: 1, ..Literal::ZERO });
        let ups = self.norton_product(weight, up)?;
        let rest = self.subtract(value, ups)?;
        let star = self.remote_star(rest);
        let [below, above] = [-1, 1].map(|ups| self.literal(Literal { ups, star, ..Literal::ZERO }));
        Ok((self.at_most(below, rest)? && self.at_most(rest, above)?).then_some(weight))
    }

    /// `None` unless the value is all-small: wherever one player can move in it, so can the other.
    pub fn weight_if_all_small(&mut self, value: ValueId) -> Result<Option<ValueId>, GameError> {
        if *self.stops(value) != [Dyadic::ZERO; 2] {
            return Ok(None);
        }
        let (weight, is_all_small) = self.estimate(&mut FxHashMap::default(), value)?;
        Ok(is_all_small.then_some(weight))
    }

    fn estimate(&mut self, memo: &mut FxHashMap<ValueId, Estimate>, value: ValueId) -> Result<Estimate, GameError> {
        if let Some(literal) = self.as_literal(value) {
            let weight = plus(weight_of_number(literal.number)?, Dyadic::integer(literal.ups))?;
            return Ok((self.number(weight), literal.number == Dyadic::ZERO));
        } else if let Some(&known) = memo.get(&value) {
            return Ok(known);
        }
        let options = self.map_options(value, |values, option| values.estimate(memo, option))?;
        let is_all_small = options.iter().flatten().all(|option| option.1);
        let weights = options.map(|side| side.into_iter().map(|option| option.0).collect());
        let estimate = (self.weight_from_options(value, weights)?, is_all_small);
        memo.insert(value, estimate);
        Ok(estimate)
    }

    /// `{Left's weights - 2 | Right's weights + 2}`, unless that is an integer: then a remote star decides.
    fn weight_from_options(&mut self, value: ValueId, mut sides: [Vec<ValueId>; 2]) -> Result<ValueId, GameError> {
        for (side, shift) in sides.iter_mut().zip([-2, 2]) {
            let shift = self.number(Dyadic::integer(shift));
            for weight in side {
                *weight = self.add(*weight, shift)?;
            }
        }
        let plain = self.simplify(sides.clone())?;
        if self.as_number(plain).and_then(Dyadic::as_integer).is_none() {
            return Ok(plain);
        }
        let number = self.stops(value)[0];
        let star = self.literal(Literal { number, ups: 0, star: self.remote_star(value) });
        for player in Player::BOTH {
            if self.as_good(player, value, star)? {
                return self.last_integer_before(player, &sides);
            }
        }
        Ok(self.number(weight_of_number(number)?))
    }

    /// The integer that is best for `player` among those that none of the opponent's options is as good as.
    fn last_integer_before(&mut self, player: Player, sides: &[Vec<ValueId>; 2]) -> Result<ValueId, GameError> {
        let (opponent, favour) = (player.opponent(), |x: Dyadic| if player == Player::Left { x } else { -x });
        let stop = self.stops_of([&sides[0], &sides[1]])[opponent as usize].unwrap_or(Dyadic::ZERO);
        let whole = favour(stop).floor_over(0).and_then(|whole| Dyadic::new(whole, 0)).ok_or(Limit::NumberTooLarge)?;
        let candidate = self.number(favour(whole));
        for &option in &sides[opponent as usize] {
            if self.as_good(opponent, option, candidate)? {
                return Ok(self.number(favour(plus(whole, Dyadic::integer(-1))?)));
            }
        }
        Ok(candidate)
    }
}
