//! Game forms: shared, and expanded on demand.

mod convention;
mod dissection;
mod dyadic;
mod error;
mod family;
mod literal;
mod loops;
mod misere;
mod options;
mod position;
mod regions;
mod same;
mod shape;
mod store;
mod system;
mod universe;

pub use convention::Convention;
pub use dyadic::Dyadic;
pub use error::{GameError, Undefined};
pub use family::{Family, FamilyDefinition, FamilyId, Literals, Value, Values};
pub use literal::Literal;
pub use loops::{Loops, Mark};
pub use misere::MisereOutcome;
pub use position::{Hints, Position, Rules};
pub use shape::{Argument, Clause, Parameter, Qualifier, Shape, Sort};
pub use store::{Form, GameId, Games};
pub use system::{Binder, LoopNode, System, Target, on_cycles};
pub use universe::{Shown, UniverseError};

/// One of the two players.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Player {
    /// The player whom positive games favour, and whose strategies proofs are.
    Left,
    /// Her opponent.
    Right,
}

impl Player {
    pub(crate) const BOTH: [Player; 2] = [Player::Left, Player::Right];

    /// The other player.
    pub fn opponent(self) -> Player {
        match self {
            Player::Left => Player::Right,
            Player::Right => Player::Left,
        }
    }
}

#[cfg(test)]
mod tests;
