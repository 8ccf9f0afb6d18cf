//! The law of dissection, which the kernel trusts in normal play: to take moves from a player never helps that player.
//!
//! Cut a board into parts, so that each of Right's moves lies within one part. Only Left has lost moves, so the sum of
//! the parts is at most the board. If Left's moves stay whole instead, it is at least the board.

use super::error::GameError;
use super::{Form, GameId, Games, Player, Position};

impl Games {
    /// Whether `source -> target` holds by the law: one is a board, and the other is the sum of its parts.
    pub fn is_dissection(&self, source: GameId, target: GameId) -> Result<bool, GameError> {
        // In misère play it may well help to lose a move.
        if self.convention().is_misere() {
            return Ok(false);
        } else if self.known_dissections.borrow().contains(&[source, target]) {
            return Ok(true);
        }
        let holds = self.cuts_into(target, source, Player::Right)? || self.cuts_into(source, target, Player::Left)?;
        if holds {
            self.known_dissections.borrow_mut().insert([source, target]);
        }
        Ok(holds)
    }

    /// Whether `board` can be cut into the regions of `parts` so that `keeper` keeps every move.
    fn cuts_into(&self, board: GameId, parts: GameId, keeper: Player) -> Result<bool, GameError> {
        let position = |game| if let Form::Position(position) = self.form(game) { Some(position) } else { None };
        let Some(board) = position(board) else { return Ok(false) };
        let parts: Option<Vec<&Position>> = self.regions(parts)?.into_iter().map(position).collect();
        parts.map_or(Ok(false), |parts| Ok(board.cuts_into(&parts, keeper, self.budget())?))
    }
}
