//! Game forms: shared, and expanded on demand. The kernel trusts this module.

mod dyadic;
mod literal;
mod options;
mod position;
mod regions;
pub mod rulesets;
mod same;
mod store;

pub use dyadic::Dyadic;
pub use literal::Literal;
pub use position::{Position, Ruleset};
pub use store::{Form, GameId, Games};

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
