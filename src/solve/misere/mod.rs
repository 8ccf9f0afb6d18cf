//! The order of a misère universe, its canonical forms, and the games that tell two others apart.
//!
//! Nothing here uses a value of normal play. Every game given must lie in the universe, and hold no atom.

mod canonical;
mod order;
mod outcome;
mod reduce;
mod witness;

use rustc_hash::FxHashMap;

use crate::trusted::game::{GameId, Games, Player};

pub use reduce::{Change, Reduced, Why};
pub use witness::Witness;

/// What has been found out in one universe.
#[derive(Default)]
pub struct Tables {
    at_most: FxHashMap<(GameId, GameId), bool>,
    canonical: FxHashMap<GameId, GameId>,
    /// Of each canonical form but the integers.
    birthdays: FxHashMap<GameId, u64>,
    wins_first: FxHashMap<(GameId, Player), bool>,
    sums: FxHashMap<(GameId, GameId), GameId>,
    /// The options of the games that are being simplified.
    waiting: usize,
}

/// The solver for the convention of `games`, which is a misère one.
pub struct Misere<'a> {
    games: &'a Games,
    tables: &'a mut Tables,
}

impl super::Solver {
    pub fn misere<'a>(&'a mut self, games: &'a Games) -> Misere<'a> {
        Misere { games, tables: &mut self.misere }
    }
}
