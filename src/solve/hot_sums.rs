//! Who wins a sum of values, without adding them.
//!
//! The canonical form of a sum of hot games is far larger than its terms. But means add, and whoever starts can make
//! sure of the mean, and of no more than the mean and the highest temperature. That settles most sums at once, and
//! the others after a few moves.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::numbers::plus;
use super::values::{ValueId, Values};
use crate::graph::walk::deeper;
use crate::trusted::game::{Dyadic, GameError, Player};

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct HotSum {
    /// The terms with a temperature above 0, in the order of their ids.
    hot: SmallVec<[ValueId; 6]>,
    /// The sum of the others.
    cool: ValueId,
}

/// Whether the player wins the sum by starting.
pub type Winners = FxHashMap<(HotSum, Player), bool>;

/// A number as the player counts it.
fn for_player(player: Player, number: Dyadic) -> Dyadic {
    if player == Player::Left { number } else { -number }
}

impl Values {
    pub fn hot_sum(&mut self, terms: &[ValueId]) -> Result<HotSum, GameError> {
        let mut sum = HotSum { hot: SmallVec::new(), cool: ValueId::ZERO };
        terms.iter().try_for_each(|&term| self.add_term(&mut sum, term))?;
        Ok(sum)
    }

    pub fn is_hot(&self, value: ValueId) -> bool {
        let [left, right] = self.stops(value);
        left != right
    }

    fn add_term(&mut self, sum: &mut HotSum, term: ValueId) -> Result<(), GameError> {
        if self.is_hot(term) {
            sum.hot.insert(sum.hot.partition_point(|&other| other < term), term);
        } else {
            sum.cool = self.add(sum.cool, term)?;
        }
        Ok(())
    }

    /// The least and the most at which play stops if `mover` starts, as that player counts.
    fn reach(&mut self, sum: &HotSum, mover: Player) -> Result<[Dyadic; 2], GameError> {
        let base = for_player(mover, self.stops(sum.cool)[0]);
        let mut temperatures = SmallVec::<[Dyadic; 6]>::new();
        let (mut mean, mut if_first, mut if_second) = (base, base, base);
        let mut widest = Dyadic::ZERO;
        for &term in &sum.hot {
            let (own_mean, temperature) = self.mean_and_temperature(term)?;
            let [first, second] = [mover, mover.opponent()].map(|by| for_player(mover, self.stops(term)[by as usize]));
            mean = plus(mean, for_player(mover, own_mean))?;
            (if_first, if_second) = (plus(if_first, first)?, plus(if_second, second)?);
            widest = widest.max(plus(first, -second)?);
            temperatures.push(temperature);
        }
        temperatures.sort_unstable_by(|a, b| b.cmp(a));
        if self.are_switches(&sum.hot, |values, option| !values.is_hot(option))? {
            // The players take the hottest in turn. Infinitesimals do not change where play stops.
            let mut gains =
                temperatures.iter().enumerate().map(|(turn, &gain)| if turn % 2 == 0 { gain } else { -gain });
            return Ok([gains.try_fold(mean, plus)?; 2]);
        }
        // The mover can also start in one term, and answer in each of the others.
        Ok([mean.max(plus(if_second, widest)?), plus(mean, temperatures[0])?.min(if_first)])
    }

    /// Whether each player has one option in each term, and that is an end of the kind that is asked for.
    fn are_switches(&mut self, terms: &[ValueId], is_end: fn(&Values, ValueId) -> bool) -> Result<bool, GameError> {
        for (&term, player) in terms.iter().flat_map(|term| Player::BOTH.map(|player| (term, player))) {
            if !matches!(*self.options(term, player)?, [only] if is_end(self, only)) {
                return Ok(false);
            }
        }
        Ok(true)
    }

    pub fn wins_hot_sum(&mut self, sum: &HotSum, mover: Player) -> Result<bool, GameError> {
        self.spend(1 + sum.hot.len() / 4)?;
        if sum.hot.len() < 2 {
            let (term, threshold) = (sum.hot.first().copied().unwrap_or(ValueId::ZERO), self.negative(sum.cool)?);
            return Ok(!self.as_good(mover.opponent(), term, threshold)?);
        }
        let [least, most] = self.reach(sum, mover)?;
        if least.is_positive() || most < Dyadic::ZERO {
            return Ok(least.is_positive());
        } else if let Some(&known) = self.hot_winners.get(&(sum.clone(), mover)) {
            return Ok(known);
        }
        let mut wins = false;
        for after in self.moves_by_gain(sum, mover)? {
            wins = wins || !deeper(|| self.wins_hot_sum(&after, mover.opponent()))?;
        }
        self.hot_winners.insert((sum.clone(), mover), wins);
        Ok(wins)
    }

    /// The sums that `mover` can move to, first those that add most to the mean.
    fn moves_by_gain(&mut self, sum: &HotSum, mover: Player) -> Result<Vec<HotSum>, GameError> {
        let mut moves = Vec::new();
        // Beside a game that is no number, a move in a number is never needed to win.
        let cool = self.as_number(sum.cool).is_none().then_some(sum.cool);
        for (place, term) in sum.hot.iter().copied().chain(cool).enumerate() {
            let mut rest = sum.clone();
            match sum.hot.get(place) {
                Some(_) => drop(rest.hot.remove(place)),
                None => rest.cool = ValueId::ZERO,
            }
            let mean = self.mean_and_temperature(term)?.0;
            for &option in &*self.options(term, mover)? {
                self.spend(1 + sum.hot.len() / 16)?;
                let mut after = rest.clone();
                self.add_term(&mut after, option)?;
                moves.push((for_player(mover, plus(mean, -self.mean_and_temperature(option)?.0)?), after));
            }
        }
        moves.sort_by_key(|&(loss, _)| loss);
        // Among switches between numbers, the hottest move is the best.
        if cool.is_none() && self.are_switches(&sum.hot, |values, option| values.as_number(option).is_some())? {
            moves.truncate(1);
        }
        Ok(moves.into_iter().map(|(_, after)| after).collect())
    }
}
