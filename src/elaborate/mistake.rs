//! Everything that can be reported about a file, as data. `render` finds the words.

use std::rc::Rc;

use super::program::{DefId, Proof};
use crate::budget::Limit;
use crate::categories::{Cause, ModelProblem, NoLattice, Refusal};
use crate::equality::{Equation, Obstacle, Refutation};
use crate::game::rulesets::BoardError;
use crate::game::{Convention, Flaw, GameId, Player};
use crate::kernel::{Breach, Fault, InfinitePlay, Kind, Sequent, TermId};
use crate::play::Turn;
use crate::rewrite::{Failure, RuleErrorKind, RuleSet};
use crate::solve::ValueId;
use crate::syntax::{Span, SyntaxErrorKind};

pub struct Mistake {
    pub span: Option<Span>,
    pub problem: Problem,
    pub place: Option<Box<Place>>,
    /// The proof that this is the first mistake of.
    pub rejected: Option<Rc<Proof>>,
}

/// Where in a strategy something is: what must be proved there, and the way there.
#[derive(Clone, Debug)]
pub struct Place {
    pub goal: Sequent,
    /// The last steps from the top of the proof, after `skipped` earlier ones.
    pub steps: Vec<Step>,
    pub skipped: usize,
    /// The statement, if `goal` is the one written there.
    pub statement: Option<Span>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    Turn(Turn),
    CutHalf { second: bool, middle: GameId },
    Argument { index: usize, lemma: Span },
    Summand { second: bool },
    Negated,
    Component { owner: Player, index: u64 },
}

/// What a problem means for the verdict, from the mildest up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Gravity {
    Remark,
    Incomplete,
    Wrong,
    /// The question cannot be asked: a file cannot be read, or a flag names nothing.
    Unusable,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sort {
    Game,
    Proof,
}

#[derive(Clone, Debug)]
pub enum Hint {
    None,
    Similar(Rc<str>),
    Itself,
    DefinedLater(Span),
    NotImported(Option<Span>),
    InLibrary(&'static str),
}

/// The head of a term, for saying which kind of sequent it proves.
#[derive(Clone, Copy, Debug)]
pub enum TermShape {
    Identity,
    Move,
    Dituple,
    Diproduct,
    CutOfArrows,
}

#[derive(Clone, Debug)]
pub enum Problem {
    Syntax(SyntaxErrorKind),
    Unreadable {
        path: String,
        reason: String,
    },
    FileTooLarge {
        path: String,
    },
    TooManyTokens,
    TooManyFiles,
    ImportCycle {
        files: Vec<String>,
    },
    UnknownConvention,
    /// `other` is stated `at` an earlier place, or else is the caller's.
    ConventionsClash {
        stated: Convention,
        other: Convention,
        at: Option<Span>,
    },
    /// This is asked for in misère play.
    NormalPlayOnly(&'static str),
    Limit(Limit),

    UnknownName {
        sort: Sort,
        hint: Hint,
    },
    DefinedTwice {
        first: Span,
    },
    WrongSort {
        wanted: Sort,
        definition: Option<Span>,
    },
    /// A name is given `found` games or proofs, and takes `expected`.
    WrongArity {
        name: Span,
        sort: Sort,
        in_angles: bool,
        expected: usize,
        found: usize,
        definition: Option<Span>,
    },
    NoSuchProof {
        name: String,
        similar: Option<Rc<str>>,
    },

    NotDyadic,
    ZeroDenominator,
    CountAfterArrows,
    Board(BoardError),
    /// A built-in game's arguments do not fit this description of them.
    BadArguments {
        usage: String,
    },
    MisplacedString,
    /// `canonical` of a game that holds an atom.
    NoValue(GameId),
    NotInHand,
    NumberedPastList,
    /// `(…)` with this many items, where one is needed.
    MisplacedList {
        sort: Sort,
        length: usize,
    },

    NotATerm,
    WrongKind {
        shape: TermShape,
        goal: Kind,
    },
    NotCopycat {
        source: GameId,
        target: GameId,
    },
    WrongSequent {
        proves: Sequent,
        goal: Sequent,
        fault: Fault,
        definition: Option<Span>,
    },
    Opaque(GameId),
    /// `index` counts from 1. The other of σ and π has `other_count` options to take.
    NoSuchOption {
        game: GameId,
        owner: Player,
        index: Option<u64>,
        other_count: u64,
    },
    /// No option of `game` that belongs to `owner` is this form; or, without an owner, no move of Right's is.
    NoOptionOfForm {
        form: GameId,
        among: Vec<(GameId, Player)>,
        mover: Player,
    },
    /// `first` are the first of `count` moves that have no reply.
    MissingReplies {
        first: Vec<Turn>,
        count: u64,
        moves: u64,
        replies: usize,
    },
    ExtraReplies {
        moves: u64,
        replies: usize,
        side: Option<Player>,
    },
    RepliesOnWrongSide {
        moves: [u64; 2],
        replies: [usize; 2],
    },
    AnsweredTwice {
        first: Span,
    },
    PositionalAfterKeyed,
    UnusedReply,
    DiproductCount {
        game: GameId,
        owner: Player,
        count: u64,
        found: u64,
    },
    CutGameUnknown,
    CutGamesDiffer {
        games: [GameId; 2],
        halves: [Span; 2],
        reversed: bool,
    },
    TwoCrosses {
        in_sum: bool,
        halves: [Span; 2],
    },
    SummandUnknown,
    OtherRegions([GameId; 2]),
    Hole,
    /// `auto` at a false goal. With variables, it is false for these games in their place.
    NoStrategy {
        counterexample: Vec<(GameId, GameId)>,
    },
    AutoUndecided,
    FalseSequent(Sequent),
    NotANimber(ValueId),
    MoreStrategies {
        shown: u64,
        count: String,
    },
    MoreSteps {
        shown: usize,
    },
    Unprintable,

    RecursiveParameters,
    /// `fold` or `unfold` is given something other than a family with one parameter.
    NotAFunctor,
    MisplacedSides,
    LosesForEver(InfinitePlay),
    MakesNoMove,
    DoesNotClose {
        /// Whether a cut cannot be eliminated, rather than new ones keep arising.
        is_stuck: bool,
    },
    /// A loopy game is not known to equal a stopper, though one side may be.
    NoStopper {
        found: Option<(Player, String)>,
    },
    MixedLabels,
    /// In `A & B`, A is not at least B.
    CrossedSides,
    NotAHypergame,

    AssertionUntyped,
    Unequal(Box<Refutation>),
    Equal {
        equation: Equation,
        by_normal_forms: bool,
    },
    Undecided {
        is_saturated: bool,
        obstacle: Obstacle,
    },
    /// A side condition of misère play fails; or else the kernel refuses a term that elaboration accepted.
    KernelRefuses(Fault),

    Model(Box<ModelProblem>),

    /// The verifier has words of its own.
    MalformedCertificate(String),
    FalseCertificate(String),
    NotExported(Omission),

    Rule(RuleErrorKind),
    CutRemains {
        proof: DefId,
        redex: TermId,
        missing_rule: Option<String>,
    },
    /// `suspects` are the rules that fired and are not built in.
    RulesBreakType {
        proof: Rc<str>,
        fault: Option<(Fault, Sequent)>,
        suspects: Vec<Span>,
    },
    RuleLoops {
        proof: Rc<str>,
        rule: Span,
    },
    RulesChangeStrategy {
        proof: Rc<str>,
        suspects: Vec<Span>,
    },
}

/// Why a valid proof is left out of an export, or is there only in part.
#[derive(Clone, Copy, Debug)]
pub enum Omission {
    LoopsInLean,
    MisereInLean,
    RegroupInLean,
    OpenProvisos,
    LongerLists,
}

impl Problem {
    pub fn gravity(&self) -> Gravity {
        match self {
            Problem::NotExported(Omission::OpenProvisos | Omission::LongerLists) => Gravity::Remark,
            Problem::NotExported(_) => Gravity::Incomplete,
            Problem::UnusedReply | Problem::RulesChangeStrategy { .. } => Gravity::Remark,
            Problem::Limit(Limit::Undefined(_)) => Gravity::Wrong,
            Problem::Hole
            | Problem::DoesNotClose { .. }
            | Problem::NoStopper { .. }
            | Problem::MixedLabels
            | Problem::AutoUndecided
            | Problem::Undecided { .. }
            | Problem::MoreStrategies { .. }
            | Problem::MoreSteps { .. }
            | Problem::Unprintable
            | Problem::Limit(_)
            | Problem::FileTooLarge { .. }
            | Problem::TooManyTokens
            | Problem::TooManyFiles
            | Problem::Board(BoardError::TooLarge)
            | Problem::KernelRefuses(Fault::Misere(
                Breach::Undecided(_) | Breach::Outside { flaw: Flaw::Unknown { .. }, .. },
            ))
            | Problem::CutRemains { .. }
            | Problem::RuleLoops { .. } => Gravity::Incomplete,
            Problem::Unreadable { .. } | Problem::NoSuchProof { .. } | Problem::NormalPlayOnly(_) => Gravity::Unusable,
            Problem::Model(problem) => match &**problem {
                ModelProblem::Refused { refusal: Refusal(Cause::TooLarge(_)), .. }
                | ModelProblem::NoLattice(NoLattice::TooLarge)
                | ModelProblem::AxiomUnusable
                | ModelProblem::MoreIdempotents { .. }
                | ModelProblem::TablesLeftOut { .. } => Gravity::Incomplete,
                ModelProblem::UnknownModel { .. }
                | ModelProblem::MalformedModel { .. }
                | ModelProblem::Unvalued { .. }
                | ModelProblem::NoSuchGenerator { .. }
                | ModelProblem::ValuedTwice { .. } => Gravity::Unusable,
                _ => Gravity::Wrong,
            },
            _ => Gravity::Wrong,
        }
    }

    /// What went wrong with a user's rules, of which the `suspects` may be to blame.
    pub fn of_rules(failure: Failure, proof: Rc<str>, rules: &RuleSet, suspects: Vec<Span>) -> Problem {
        match failure {
            Failure::Limit(limit) => Problem::Limit(limit),
            Failure::MakesNoMove => Problem::MakesNoMove,
            Failure::Loops { rule } => Problem::RuleLoops { proof, rule: rules.rules[rule].span },
            Failure::IndexOutOfRange => Problem::RulesBreakType { proof, fault: None, suspects },
            Failure::IllTyped { fault, goal } => {
                Problem::RulesBreakType { proof, fault: Some((fault, goal)), suspects }
            }
        }
    }

    pub fn at(self, span: impl Into<Option<Span>>) -> Mistake {
        Mistake { span: span.into(), problem: self, place: None, rejected: None }
    }
}

impl From<Limit> for Problem {
    fn from(limit: Limit) -> Problem {
        Problem::Limit(limit)
    }
}

impl From<Fault> for Problem {
    fn from(fault: Fault) -> Problem {
        if let Fault::Limit(limit) = fault { Problem::Limit(limit) } else { Problem::KernelRefuses(fault) }
    }
}

impl From<BoardError> for Problem {
    fn from(error: BoardError) -> Problem {
        Problem::Board(error)
    }
}
