//! What a term can claim.

use crate::trusted::game::{GameError, GameId, Games, Player};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Kind {
    /// `G -> H`: Left wins H - G moving second.
    Arrow,
    /// `G ~> H`: Left wins H - G moving first.
    Cross,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Sequent {
    pub kind: Kind,
    pub source: GameId,
    pub target: GameId,
}

impl Sequent {
    pub fn arrow(source: GameId, target: GameId) -> Sequent {
        Sequent { kind: Kind::Arrow, source, target }
    }

    pub fn cross(source: GameId, target: GameId) -> Sequent {
        Sequent { kind: Kind::Cross, source, target }
    }

    /// `-H -> -G` for `G -> H`, and likewise for a cross.
    pub fn negative(self, games: &Games) -> Result<Sequent, GameError> {
        Ok(Sequent { kind: self.kind, source: games.negative(self.target)?, target: games.negative(self.source)? })
    }

    pub fn has_atom(self, games: &Games) -> bool {
        games.has_atom(self.source) || games.has_atom(self.target)
    }

    pub fn has_variable(self, games: &Games) -> bool {
        games.has_variable(self.source) || games.has_variable(self.target)
    }

    pub fn has_loops(self, games: &Games) -> bool {
        games.has_loops(self.source) || games.has_loops(self.target)
    }

    /// The game in which Left, moving in H - G, takes one of `owner`'s options.
    pub fn left_moves_in(self, owner: Player) -> GameId {
        if owner == Player::Left { self.target } else { self.source }
    }

    /// The game in which Right, moving in H - G, takes one of `owner`'s options.
    pub fn right_moves_in(self, owner: Player) -> GameId {
        self.left_moves_in(owner.opponent())
    }
}
