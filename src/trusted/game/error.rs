//! Why work on games gives no result.

use crate::trusted::budget::Limit;

/// Options are made on demand, so anything that looks into a game may end in one of these.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GameError {
    /// The work was stopped. This is no mistake of the user's.
    Limit(Limit),
    /// The user asked for something that does not exist.
    Undefined(Undefined),
}

/// An operation on games that has no result.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Undefined {
    /// A sum of two games whose loops are not all of one kind.
    Sum,
    /// A loop's name is an operand of a sum, a negative or a built-in game.
    LoopUnderOperator,
    /// A loop's body has no moves of its own.
    UnguardedLoop,
    /// A cycle passes both a label and an unlabelled loop's name, or has no winner at all.
    MixedLoop,
    /// `plus` or `minus` meets an atom, whose loops are unknown.
    LoopsOfAtom,
    /// `unit` or `counit` meets a loop.
    Inverse,
    /// Something that only short games have is asked of a loopy one.
    NotShort,
    /// A family or a theorem meets a game with a loop or an atom.
    LoopOrAtom,
    /// An argument, or an operand of `xor`, `div` or `mod`, is negative, or an index is outside its table.
    NoValue,
    /// A variable is not bound, an argument does not fit its parameter, or a family has no definition.
    IllFormed,
}

impl From<Limit> for GameError {
    fn from(limit: Limit) -> GameError {
        GameError::Limit(limit)
    }
}

impl From<Undefined> for GameError {
    fn from(undefined: Undefined) -> GameError {
        GameError::Undefined(undefined)
    }
}
