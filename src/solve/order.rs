//! Conway's order on values.

use super::numbers::literal_at_most;
use super::values::{ValueId, Values};
use crate::graph::walk::deeper;
use crate::trusted::game::{Dyadic, GameError, Literal, Player};

/// What the stops of two games say about whether the first is at most the second.
#[inline]
pub fn by_stops(lower: &[Dyadic; 2], upper: &[Dyadic; 2]) -> Option<bool> {
    if lower[0] > upper[0] || lower[1] > upper[1] { Some(false) } else { (lower[0] < upper[1]).then_some(true) }
}

impl Values {
    pub fn at_most(&mut self, a: ValueId, b: ValueId) -> Result<bool, GameError> {
        if a == b {
            return Ok(true);
        } else if let Some(settled) = by_stops(self.stops(a), self.stops(b)) {
            return Ok(settled);
        }
        let (a, b) = match (self.as_literal(a), self.as_literal(b)) {
            (Some(a), Some(b)) => return Ok(literal_at_most(a, b)),
            (Some(literal), None) => (self.with_star_at_most(a, literal, self.remote_star(b)), b),
            (None, Some(literal)) => (a, self.with_star_at_most(b, literal, self.remote_star(a))),
            (None, None) => (a, b),
        };
        if let Some(&known) = self.order.get(&(a, b)) {
            return Ok(known);
        }
        let holds = deeper(|| {
            Ok::<_, GameError>(!self.has_move_past(a, Player::Left, b)? && !self.has_move_past(b, Player::Right, a)?)
        })?;
        self.order.insert((a, b), holds);
        Ok(holds)
    }

    /// Whether `a` is at least as good as `b` for `player`.
    #[inline]
    pub fn as_good(&mut self, player: Player, a: ValueId, b: ValueId) -> Result<bool, GameError> {
        if player == Player::Left { self.at_most(b, a) } else { self.at_most(a, b) }
    }

    /// Whether `player` has an option of `from` that is as good as `other`, which is no number if `from` is one.
    fn has_move_past(&mut self, from: ValueId, player: Player, other: ValueId) -> Result<bool, GameError> {
        // Beside a game that is no number, a move in a number is never needed to win.
        if self.as_number(from).is_some() {
            return Ok(false);
        }
        let options = self.options(from, player)?;
        self.spend(options.len())?;
        for &option in &*options {
            if self.as_good(player, option, other)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn with_star_at_most(&mut self, value: ValueId, literal: Literal, remote: u32) -> ValueId {
        if literal.ups == 0 && literal.star > remote {
            self.literal(Literal { star: remote, ..literal })
        } else {
            value
        }
    }
}
