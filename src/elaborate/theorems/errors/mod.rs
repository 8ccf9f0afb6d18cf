//! The ways in which a theorem's body is not a proof. Each step's words are in `steps`, and the rest in `site`.

mod auto;
mod names;
mod site;
mod steps;

use std::rc::Rc;

use super::place::Move;
use super::truth::{ClaimTruth, Instance};
use crate::diagnostics::{Context, Explain, Message, Problem};
use crate::elaborate::errors::ChainError;
use crate::elaborate::symbolic::Example;
use crate::environment::Status;
use crate::solve::schemas::Stuck;
use crate::syntax::Span;
use crate::trusted::arithmetic::{Formula, Number, Variable};
use crate::trusted::game::{Clause, Player, Shape};
use crate::trusted::induction::{Facts, Goal};

pub use names::{HeadingError, KeyError, UseError};

/// A step that does not prove its goal, or a hole.
pub struct TheoremError {
    pub failure: Failure,
    pub site: Site,
}

/// Where in a theorem a step is.
pub struct Site {
    pub goal: Goal,
    /// A hole has a goal for each clause that its key answers.
    pub other_goals: Vec<Goal>,
    pub is_reachable: bool,
    pub facts: Facts,
    pub hypotheses: Vec<(Rc<str>, Vec<Goal>)>,
    pub moves: Vec<Move>,
    /// The least numbers at which the step fails.
    pub example: Example,
    pub goal_is_false_at: Option<Instance>,
    /// Only a theorem's first mistake says this.
    pub claim: Option<ClaimTruth>,
}

pub enum Failure {
    /// With the options that the player to move has, by their owner. One for both parts of a claim has a second goal.
    Hole {
        second: Option<Goal>,
        clauses: [Vec<Clause>; 2],
    },
    /// `auto` has given up.
    NotFound(Stuck),
    /// What the term is, as in "a dituple".
    WrongKind(&'static str),
    PairNeeded {
        is_cut: bool,
    },
    NotCopycat,
    /// The term proves the goal only at some numbers.
    OtherNumbers {
        proves: Goal,
        definition: Option<Span>,
    },
    OtherSequent {
        proves: Vec<Goal>,
        definition: Option<Span>,
    },
    /// `suits_other` says whether the other of σ and π would do.
    NotAnOption {
        owner: Player,
        option: Shape,
        clauses: Vec<Clause>,
        has_shape: bool,
        suits_other: bool,
    },
    /// An option is named by its place. If `is_all`, the count is wrong, and otherwise the options vary.
    NotNumbered {
        owner: Player,
        game: Shape,
        clauses: Vec<Clause>,
        is_all: bool,
    },
    Unanswered {
        owner: Player,
        game: Shape,
        clause: Clause,
        is_match: bool,
    },
    NothingToChoose(Vec<Variable>, Formula),
    ConditionFails(Formula),
    NegativeArgument(Number),
    CutGameUnknown,
    NoCrossToMatch {
        is_arrow: bool,
    },
    Chain(ChainError),
    WrongEnds([Shape; 2]),
    Step(StepFailure),
}

/// A step of a calculation that its reason does not prove.
pub struct StepFailure {
    pub reason: Option<Span>,
    pub proves: Vec<Goal>,
    /// The summands that only the goal's source has, and those that only its target has.
    pub differing: [Vec<Shape>; 2],
}

impl Failure {
    pub fn status(&self) -> Status {
        if matches!(self, Failure::Hole { .. } | Failure::NotFound(_)) { Status::Incomplete } else { Status::Rejected }
    }

    pub fn asks_for_truth(&self) -> bool {
        matches!(self, Failure::NotFound(_))
    }
}

impl TheoremError {
    /// Adds another goal of the same hole. One that is false comes first, and one that is not reached is left out.
    pub fn add_goal(&mut self, mut other: TheoremError) {
        let rank = |site: &Site| (site.is_reachable, site.goal_is_false_at.is_some());
        if rank(&other.site) > rank(&self.site) {
            std::mem::swap(self, &mut other);
        }
        self.site.other_goals.extend(other.site.is_reachable.then_some(other.site.goal));
        self.site.other_goals.extend(other.site.other_goals);
    }
}

impl Explain for TheoremError {
    fn status(&self) -> Status {
        let is_false = self.site.goal_is_false_at.is_some() || matches!(self.site.claim, Some(ClaimTruth::FalseAt(..)));
        if is_false && self.failure.asks_for_truth() { Status::Rejected } else { self.failure.status() }
    }

    fn is_hole(&self) -> bool {
        matches!(self.failure, Failure::Hole { .. })
    }

    fn message(&self, context: &Context) -> Message {
        let words = site::Words::new(context, &self.site);
        let mut message = words.step(&self.failure, self.status() == Status::Rejected);
        let (help, notes): (Vec<String>, Vec<String>) =
            message.notes.drain(..).partition(|note| note.starts_with("help: "));
        let message = message.notes(notes).notes(words.known()).notes(words.truth(&self.failure)).notes(help);
        Message {
            goal: Some(words.goal(&self.site.goal)),
            moves: words.moves(),
            claim_holds: matches!(self.site.claim, Some(ClaimTruth::FalseAt(..))).then_some(false),
            ..message
        }
    }
}

/// Any other mistake, in a theorem whose claim is false at these values.
pub struct InFalseClaim(pub Problem, pub Instance);

impl Explain for InFalseClaim {
    fn misreading(&self, context: &Context) -> Option<String> {
        self.0.misreading(context)
    }

    fn message(&self, context: &Context) -> Message {
        let mut message = self.0.message(context);
        let before_help = message.notes.iter().take_while(|note| !note.starts_with("help: ")).count();
        message.notes.insert(before_help, site::false_claim(&context.wording.symbolic(), &self.1));
        Message { claim_holds: Some(false), ..message }
    }
}
