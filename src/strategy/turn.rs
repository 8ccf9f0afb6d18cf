//! The moves of H - G, as the players see them.

use crate::trusted::budget::Limit;
use crate::trusted::game::{GameError, GameId, Games, Player};
use crate::trusted::kernel::{Kind, Sequent, rules};

/// A move in H - G. An option of `owner`'s is in the target if `mover` is the owner, and else in the source.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Turn {
    pub mover: Player,
    pub owner: Player,
    pub index: u64,
    pub from: GameId,
    pub to: GameId,
    /// The other game of the sequent, which the move leaves as it is.
    pub beside: GameId,
}

impl Turn {
    pub fn new(mover: Player, owner: Player, index: u64, before: Sequent, after: Sequent) -> Turn {
        let game = |sequent: Sequent| if mover == owner { sequent.target } else { sequent.source };
        let beside = if mover == owner { before.source } else { before.target };
        Turn { mover, owner, index, from: game(before), to: game(after), beside }
    }

    /// The move to `owner`'s option at `index` by the player whose turn it is, if there is such an option.
    pub fn at(games: &Games, goal: Sequent, owner: Player, index: u64) -> Result<Option<Turn>, GameError> {
        let mover = if goal.kind == Kind::Arrow { Player::Right } else { Player::Left };
        let (from, beside) = if mover == owner { (goal.target, goal.source) } else { (goal.source, goal.target) };
        Ok(games.option(from, owner, index)?.map(|to| Turn { mover, owner, index, from, to, beside }))
    }

    /// Whether it is a move in -G, rather than in H.
    pub fn is_in_source(self) -> bool {
        self.mover != self.owner
    }

    /// The sequent before the move.
    pub fn before(self) -> Sequent {
        self.sequent(self.from, if self.mover == Player::Left { Kind::Cross } else { Kind::Arrow })
    }

    /// The sequent after the move.
    pub fn after(self) -> Sequent {
        self.sequent(self.to, if self.mover == Player::Left { Kind::Arrow } else { Kind::Cross })
    }

    fn sequent(self, moved_in: GameId, kind: Kind) -> Sequent {
        let (source, target) = if self.is_in_source() { (moved_in, self.beside) } else { (self.beside, moved_in) };
        Sequent { source, target, kind }
    }

    /// How many known moves Right has in an arrow.
    pub fn count_of_right(games: &Games, goal: Sequent) -> Result<u64, GameError> {
        let in_source = games.option_count(goal.source, Player::Left)?;
        in_source.checked_add(games.option_count(goal.target, Player::Right)?).ok_or(Limit::NumberTooLarge.into())
    }

    /// Right's move with this number in a dituple's order, from 0, and the sequent after it. No other is made.
    pub fn of_right(games: &Games, goal: Sequent, number: u64) -> Result<Option<(Turn, Sequent)>, GameError> {
        let in_target = number.checked_sub(games.option_count(goal.source, Player::Left)?);
        let (owner, index) = in_target.map_or((Player::Left, number), |index| (Player::Right, index));
        let after = games
            .option(goal.right_moves_in(owner), owner, index)?
            .map(|option| rules::after_right_moves(goal, owner, option));
        Ok(after.map(|after| (Turn::new(Player::Right, owner, index, goal, after), after)))
    }

    /// Every known move of the player whose turn it is, with the sequent after it. Right's are in a dituple's order.
    pub fn all(games: &Games, goal: Sequent) -> Result<Vec<(Turn, Sequent)>, GameError> {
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
