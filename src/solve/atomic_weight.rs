//! The atomic weight of an all-small game: roughly, how many ups it is worth.

use rustc_hash::FxHashMap;

use super::numbers::plus;
use super::values::{ValueId, Values};
use crate::trusted::budget::Limit;
use crate::trusted::game::{Dyadic, GameError, Player};

impl Values {
    /// `None` unless the value is all-small: wherever one player can move in it, so can the other.
    pub fn atomic_weight(&mut self, value: ValueId) -> Result<Option<ValueId>, GameError> {
        self.weight_with(&mut FxHashMap::default(), value)
    }

    fn weight_with(
        &mut self,
        memo: &mut FxHashMap<ValueId, Option<ValueId>>,
        value: ValueId,
    ) -> Result<Option<ValueId>, GameError> {
        if let Some(literal) = self.as_literal(value) {
            return Ok((literal.number == Dyadic::ZERO).then(|| self.number(Dyadic::integer(literal.ups))));
        } else if let Some(&known) = memo.get(&value) {
            return Ok(known);
        }
        let options = self.map_options(value, |values, option| values.weight_with(memo, option))?;
        let weight = match options.map(|side| side.into_iter().collect::<Option<Vec<_>>>()) {
            [Some(left), Some(right)] => Some(self.weight_from_options(value, [left, right])?),
            _ => None,
        };
        memo.insert(value, weight);
        Ok(weight)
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
        let star = self.nimber(self.remote_star(value));
        for player in Player::BOTH {
            if self.as_good(player, value, star)? {
                return self.last_integer_before(player, &sides);
            }
        }
        Ok(ValueId::ZERO)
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
