//! The moves of H - G, as the players see them.

use crate::budget::Limit;
use crate::game::{GameId, Games, Player};
use crate::kernel::{Kind, Sequent, rules};

/// A move in H - G. An option of `owner`'s is in the target if `mover` is the owner, and else in the source.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Turn {
    pub mover: Player,
    pub owner: Player,
    pub index: u64,
    pub from: GameId,
    pub to: GameId,
}

impl Turn {
    pub fn new(mover: Player, owner: Player, index: u64, before: Sequent, after: Sequent) -> Turn {
        let game = |sequent: Sequent| if mover == owner { sequent.target } else { sequent.source };
        Turn { mover, owner, index, from: game(before), to: game(after) }
    }

    /// Every known move of the player whose turn it is, with the sequent after it. Right's are in a dituple's order.
    pub fn all(games: &mut Games, goal: Sequent) -> Result<Vec<(Turn, Sequent)>, Limit> {
        let mut turns = Vec::new();
        for owner in Player::BOTH {
            let (mover, game) = match goal.kind {
                Kind::Arrow => (Player::Right, goal.right_moves_in(owner)),
                Kind::Cross => (Player::Left, goal.left_moves_in(owner)),
            };
            turns.extend((0..).zip(games.options(game, owner)?).map(|(index, &option)| {
                let after = match goal.kind {
                    Kind::Arrow => rules::after_right_moves(goal, owner, option),
                    Kind::Cross => rules::after_left_moves(goal, owner, option),
                };
                (Turn::new(mover, owner, index, goal, after), after)
            }));
        }
        Ok(turns)
    }
}
