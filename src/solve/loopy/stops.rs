//! The stops of a stopper. Besides numbers, play may stop at `on`, at `off`, and at a number's `over` and `under`.

use std::ops::Neg;

use rustc_hash::FxHashMap;

use crate::graph::walk::{need, recurse};
use crate::solve::Solver;
use crate::trusted::game::{Dyadic, GameError, GameId, Games, Literal, Player};

/// In their order as games.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Stop {
    Off,
    Near(Dyadic, Tilt),
    On,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Tilt {
    Under,
    Exact,
    Over,
}

impl Neg for Stop {
    type Output = Stop;

    fn neg(self) -> Stop {
        match self {
            Stop::Off => Stop::On,
            Stop::On => Stop::Off,
            Stop::Near(number, tilt) => Stop::Near(-number, [Tilt::Over, Tilt::Exact, Tilt::Under][tilt as usize]),
        }
    }
}

impl Stop {
    /// The stop that a canonical stopper with loops is, if it is one.
    pub fn of_loop(games: &Games, game: GameId) -> Result<Option<Stop>, GameError> {
        let near =
            |option, tilt| games.as_literal(option).and_then(Literal::as_number).map(|number| Stop::Near(number, tilt));
        Ok(match (games.options(game, Player::Left)?, games.options(game, Player::Right)?) {
            (&[left], []) if left == game => Some(Stop::On),
            ([], &[right]) if right == game => Some(Stop::Off),
            (&[left], &[right]) if right == game => near(left, Tilt::Over),
            (&[left], &[right]) if left == game => near(right, Tilt::Under),
            _ => None,
        })
    }
}

impl Solver {
    /// Where best play of a canonical stopper stops, if `starter` moves first. Alternating play in it always ends.
    pub fn stop(&mut self, games: &Games, stopper: GameId, starter: Player) -> Result<Stop, GameError> {
        recurse(&mut FxHashMap::default(), (stopper, starter), |(game, mover), known| {
            if !games.has_loops(game) {
                let value = self.value(games, game)?;
                return Ok(Some(Stop::Near(self.values.stops(value)[mover as usize], Tilt::Exact)));
            } else if let Some(stop) = Stop::of_loop(games, game)? {
                return Ok(Some(stop));
            }
            let stops = need!(known.all(games.options(game, mover)?.iter().map(|&option| (option, mover.opponent()))));
            Ok(Some(match mover {
                Player::Left => stops.into_iter().fold(Stop::Off, Stop::max),
                Player::Right => stops.into_iter().fold(Stop::On, Stop::min),
            }))
        })
    }
}
