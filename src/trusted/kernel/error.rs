//! Why the kernel refuses a term.

use super::{Condition, InfinitePlay, Sequent, TermId};
use crate::trusted::budget::Limit;
use crate::trusted::game::{GameError, GameId, MisereOutcome, Player, UniverseError};
use crate::trusted::induction::SchemaError;

/// Why a rule does not apply.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum KernelError {
    /// The term proves the other kind of sequent.
    WrongKind,
    /// Two games that had to be the same form are not.
    Differ {
        expected: GameId,
        found: GameId,
    },
    /// The rule needs the moves of an atom.
    Opaque(GameId),
    /// A move takes an option past the `count` that `owner` has in `game`.
    NoSuchOption {
        game: GameId,
        owner: Player,
        count: u64,
    },
    /// `game` has `count` options of this owner, and the term has `found` entries for them.
    WrongCount {
        game: GameId,
        owner: Player,
        count: u64,
        found: u64,
    },
    /// The games of a `regroup` do not have the same regions.
    OtherRegions([GameId; 2]),
    /// Neither game of a `dissect` is the other cut into parts, or the play is misère.
    NoDissection([GameId; 2]),
    /// A cut or a sum of two cross-arrows.
    TwoCrosses,
    Misere(MisereError),
    /// The term uses the hypothesis at this place, and there are fewer.
    NoSuchHypothesis(u32),
    /// A node has `found` subterms, and its rule needs `expected`.
    WrongArity {
        expected: usize,
        found: usize,
    },
    /// The statement has no variable, so no use of it could ever settle this condition.
    ConditionOnClosedStatement(Condition),
    /// The theorem has no instance at these arguments.
    NoInstance(SchemaError),
    Game(GameError),
}

/// A side condition of misère play that fails, or that a declared atom leaves open.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MisereError {
    Outside {
        game: GameId,
        reason: UniverseError,
    },
    /// Left does better in the source than in the target when `first` starts. Among all games no outcomes are compared.
    Proviso {
        goal: Sequent,
        first: Player,
        outcomes: Option<[MisereOutcome; 2]>,
    },
    /// The same in a smaller universe, whatever the goal's variables are.
    ProvisoAlwaysFails {
        goal: Sequent,
        first: Player,
    },
    /// The proviso at this goal depends on a declared atom.
    Undecided(Sequent),
}

/// The subterm whose rule does not apply, with its goal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Refused {
    pub term: TermId,
    pub goal: Sequent,
    pub error: KernelError,
}

/// Why a circular proof is not accepted.
#[derive(Clone, Debug)]
pub enum CycleError {
    Refused(Refused),
    /// A `rec` node was never given a body.
    NoBody,
    /// A `rec` node is beneath a cut, a combinator or an instance, where no play can be read off.
    BeneathOperator,
    Loses(InfinitePlay),
}

impl From<GameError> for KernelError {
    fn from(error: GameError) -> KernelError {
        KernelError::Game(error)
    }
}

impl From<Limit> for KernelError {
    fn from(limit: Limit) -> KernelError {
        KernelError::Game(limit.into())
    }
}

impl From<MisereError> for KernelError {
    fn from(error: MisereError) -> KernelError {
        KernelError::Misere(error)
    }
}

impl From<SchemaError> for KernelError {
    fn from(error: SchemaError) -> KernelError {
        if let SchemaError::Game(error) = error { KernelError::Game(error) } else { KernelError::NoInstance(error) }
    }
}

impl From<Refused> for CycleError {
    fn from(refused: Refused) -> CycleError {
        CycleError::Refused(refused)
    }
}
