//! Why the kernel refuses a function, a family or a theorem.

use crate::trusted::budget::Limit;
use crate::trusted::game::{GameError, Undefined};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SchemaError {
    /// A step proves the other kind of sequent.
    WrongKind,
    /// Two games need not be the same form.
    Differ,
    /// A move need not be an option.
    NotAnOption,
    /// The replies of a dituple, or the branches of a `match`, are not one for each clause.
    WrongClauses,
    /// A place that was called impossible can be reached.
    Reachable,
    NothingToChoose,
    /// A theorem is used where its condition need not hold.
    ConditionFails,
    /// A use within a cycle need not make the measure smaller.
    NotSmaller,
    /// It uses a family, a lemma or a theorem that this kernel has not accepted.
    NotAccepted,
    NotNormalPlay,
    Game(GameError),
}

impl From<GameError> for SchemaError {
    fn from(error: GameError) -> SchemaError {
        SchemaError::Game(error)
    }
}

impl From<Limit> for SchemaError {
    fn from(limit: Limit) -> SchemaError {
        SchemaError::Game(limit.into())
    }
}

impl From<Undefined> for SchemaError {
    fn from(undefined: Undefined) -> SchemaError {
        SchemaError::Game(undefined.into())
    }
}
