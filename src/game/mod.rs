//! Game forms: shared, and expanded on demand. The kernel trusts this module.

mod convention;
mod dyadic;
mod literal;
mod loops;
mod misere;
mod options;
mod position;
mod regions;
pub mod rulesets;
mod same;
mod store;
mod system;

pub use convention::{Convention, Flaw};
pub use dyadic::Dyadic;
pub use literal::Literal;
pub use loops::{Loops, Mark};
pub use misere::MisereOutcome;
pub use position::{Position, Ruleset};
pub use store::{Form, GameId, Games};
pub use system::{Binder, Node, System, Target};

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
