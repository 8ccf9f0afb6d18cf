//! Who wins in misère play. The order of a sum's parts does not matter, so all its orders are searched as one.

use super::Misere;
use crate::graph::walk::deeper;
use crate::trusted::budget::Resource;
use crate::trusted::game::{GameError, GameId, MisereOutcome, Player};

impl Misere<'_> {
    /// The game need not lie in the universe.
    pub fn outcome(&mut self, game: GameId) -> Result<MisereOutcome, GameError> {
        Ok(MisereOutcome([self.wins_first(game, Player::Left)?, self.wins_first(game, Player::Right)?]))
    }

    pub fn wins_first(&mut self, game: GameId, mover: Player) -> Result<bool, GameError> {
        let games = self.games;
        let mut parts = games.summands(&game).to_vec();
        parts.sort_unstable();
        let sorted = games.sum(&parts)?;
        if let Some(&known) = self.tables.wins_first.get(&(sorted, mover)) {
            return Ok(known);
        }
        let options = games.options(sorted, mover)?;
        games.budget().spend(Resource::Steps, 1 + options.len() as u64)?;
        let mut wins = options.is_empty();
        for &option in options {
            wins = wins || !deeper(|| self.wins_first(option, mover.opponent()))?;
        }
        self.tables.wins_first.insert((sorted, mover), wins);
        Ok(wins)
    }
}
