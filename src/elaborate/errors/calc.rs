//! Messages about calculations.

use std::rc::Rc;

use crate::diagnostics::{Advice, Advisor, Context, Explain, Message, Place, Truth, Wording, name};
use crate::environment::Status;
use crate::syntax::{Relation, Span};
use crate::text::listed;
use crate::trusted::game::GameId;
use crate::trusted::kernel::{Kind, Sequent};

const SUMMANDS_SHOWN: usize = 8;

#[derive(Clone, Debug)]
pub enum CalcError {
    Step(Box<FailedStep>),
    /// The step only reorders.
    ReasonNotNeeded,
    /// The chain's first or last game is not the goal's.
    WrongEnd {
        is_first: bool,
        found: GameId,
        expected: GameId,
    },
    Chain(ChainError),
}

/// Why the relations of a chain do not give its goal.
#[derive(Clone, Debug)]
pub enum ChainError {
    /// A step with this relation does not go the way that the goal needs.
    OneWay(Relation),
    /// A step with this relation gives only a cross-arrow, and the goal is an arrow.
    MovesFirst(Relation),
    NoFirstMove,
    TwoFirstMoves {
        first: Span,
    },
}

/// A step that its reason does not prove.
#[derive(Clone, Debug)]
pub struct FailedStep {
    pub parts: Vec<Sequent>,
    /// The place of the first part that is not proved.
    pub failing: usize,
    /// The summands that only the earlier line has, and those that only the later one has.
    pub differing: [Vec<GameId>; 2],
    pub reason: Option<Span>,
    pub reason_proves: Vec<super::Conclusion>,
    /// The proofs in scope that would serve.
    pub suggestions: Vec<Rc<str>>,
    pub variables: Vec<GameId>,
    pub hypotheses: Vec<Sequent>,
}

impl Explain for CalcError {
    fn status(&self) -> Status {
        if matches!(self, Self::ReasonNotNeeded) { Status::Valid } else { Status::Rejected }
    }

    fn advice(&self, advisor: &mut Advisor, _: Option<&Place>) -> Advice {
        let Self::Step(step) = self else { return Advice::default() };
        Advice {
            step: Some(advisor.truth_of_parts(&step.variables, &step.hypotheses, &step.parts)),
            ..Advice::default()
        }
    }

    fn settles(&self, _: Sequent, _: Option<&Place>) -> bool {
        matches!(self, Self::Step(_))
    }

    fn message(&self, context: &Context) -> Message {
        let wording = context.wording;
        let goal = context.place.map(|place| wording.sequent(place.goal)).unwrap_or_default();
        match *self {
            Self::Step(ref step) => wording.failed_step(step, context.advice.step.as_ref()),
            Self::ReasonNotNeeded => Message::new("W0228", "this reason is not used")
                .label("the step only reorders summands or options, so it needs none"),
            Self::WrongEnd { is_first, found, expected } => {
                let verb = if is_first { "start" } else { "end" };
                Message::new(
                    "E0227",
                    format!(
                        "this calculation {verb}s at {}, and must {verb} at {}",
                        wording.game(found),
                        wording.game(expected)
                    ),
                )
                .label(format!("the goal is {goal}"))
                .help("its first and last games must be written as in the goal. A step with no reason can reorder them")
            }
            Self::Chain(ref error) => error.message(&goal),
        }
    }
}

impl ChainError {
    pub fn message(&self, goal: &str) -> Message {
        match *self {
            Self::OneWay(relation) => Message::new("E0226", format!("this chain does not give {goal}"))
                .label(format!("`{}` does not go that way", relation.symbol()))
                .note("a chain proves `G = H` only if every step is `=`"),
            Self::MovesFirst(relation) => Message::new("E0226", format!("this chain does not give {goal}"))
                .label(format!("`{}` says only that Left wins moving first", relation.symbol()))
                .help("an arrow needs steps with `=`, `->` or `<`"),
            Self::NoFirstMove => Message::new("E0226", format!("this chain does not give {goal}"))
                .label("Left moves first in none of its steps")
                .help("one step must be `~>` or `<`"),
            Self::TwoFirstMoves { first } => Message::new("E0226", "Left can move first in only one step of a chain")
                .label("and here too")
                .related(first, "she moves first here")
                .note("`0 ~> *` and `* ~> 0` both hold, and yet `0 ~> 0` does not"),
        }
    }
}

impl Wording<'_> {
    fn failed_step(&self, step: &FailedStep, truth: Option<&(usize, Truth)>) -> Message {
        let failing = step.parts[step.failing];
        let message = match step.reason {
            None if failing.kind == Kind::Cross => "this step needs a reason, since Left moves first in it".to_owned(),
            None => "this step needs a reason, since it does more than reorder".to_owned(),
            Some(reason) if step.failing > 0 => {
                format!("{} proves one part of this step, but not {}", self.quote(reason), self.sequent(failing))
            }
            Some(reason) => format!("{} does not prove this step", self.quote(reason)),
        };
        let proves: Vec<String> = step.reason_proves.iter().map(|proved| self.conclusion(proved)).collect();
        let reasons: Vec<String> = step.suggestions.iter().map(|proof| name(&format!("by {proof}"))).collect();
        let mut message = Message::new("E0225", message)
            .label(self.change_of_summands(&step.differing))
            .related(step.reason, format!("this proves {}", listed(&proves, "and")))
            .notes(truth.into_iter().flat_map(|(part, truth)| self.truth_of_step(step.parts[*part], truth)));
        if !reasons.is_empty() {
            message = message.help(format!("{} would fit", listed(&reasons, "or")));
        } else if truth.is_some_and(|(_, truth)| truth.holds() == Some(true)) {
            let filler = self.filler();
            message = message.help(format!(
                "no proof in scope fits. Prove what changes by itself, take smaller steps, or write `by {filler}`"
            ));
        }
        message
    }

    fn change_of_summands(&self, differing: &[Vec<GameId>; 2]) -> String {
        let [lost, gained] = differing.each_ref().map(|summands| {
            let mut written: Vec<String> =
                summands.iter().take(SUMMANDS_SHOWN).map(|&summand| self.game(summand)).collect();
            if summands.len() > SUMMANDS_SHOWN {
                written.push("…".to_owned());
            }
            written.join(" + ")
        });
        match (lost.is_empty(), gained.is_empty()) {
            (true, true) => "both lines have the same summands".to_owned(),
            (false, true) => format!("{lost} is in the line before, and not in this one"),
            (true, false) => format!("{gained} is in this line, and not in the one before"),
            (false, false) => format!("{lost} in the line before has become {gained}"),
        }
    }

    fn truth_of_step(&self, part: Sequent, truth: &Truth) -> Vec<String> {
        let mut notes = vec![match truth {
            Truth::False(_) => format!("the step is false, because {} is", self.sequent(part)),
            Truth::FalseFor(games) if games.is_empty() => "the step is false".to_owned(),
            Truth::FalseFor(games) => format!("the step is false for {}", self.assignment(games)),
            _ if truth.holds() == Some(true) => "the step is true".to_owned(),
            _ => "a short search did not settle whether the step is true".to_owned(),
        }];
        if let Truth::False(right_wins) = truth {
            notes.extend(self.how_right_wins(right_wins));
        }
        notes
    }
}
