//! Who wins when a player cannot move.

use std::fmt;

/// The rule that ends a play. A misère convention also names its universe: the games that may be compared, and
/// beside which they are compared.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Convention {
    /// A player who cannot move loses.
    #[default]
    Normal,
    /// A player who cannot move wins. The universe is all games without loops.
    Misere,
    /// Misère play among dicots: in each position both players can move, or neither can.
    Dicot,
    /// Misère play among dead-ending games: a player who cannot move can never move again.
    DeadEnding,
}

impl Convention {
    /// Whether a player who cannot move wins.
    pub fn is_misere(self) -> bool {
        self != Convention::Normal
    }
}

/// The words that follow `convention` in a file.
impl fmt::Display for Convention {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Convention::Normal => "normal",
            Convention::Misere => "misere",
            Convention::Dicot => "misere dicot",
            Convention::DeadEnding => "misere dead_ending",
        })
    }
}
