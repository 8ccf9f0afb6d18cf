//! The calculator's errors.

use crate::diagnostics::{Advice, Advisor, Context, Explain, Message, Place};
use crate::environment::{Spelled, Status};
use crate::syntax::Relation;
use crate::trusted::kernel::Sequent;

/// Why a question has no answer or a false one, or why a part of the answer is missing.
#[derive(Clone)]
pub enum CalculatorError {
    /// With the part that fails.
    FalseClaim(Spelled),
    /// With its value, unless that could not be written.
    NotANimber(Option<String>),
    NotAHypergame,
    MoreStrategies {
        shown: u64,
        count: String,
    },
    /// Details were asked for of a value that has no stops.
    NoDetails,
    /// Splittings were asked for of a game with loops.
    NoSplittings,
    /// `compare --proof` gave up on refuting this arrow.
    RefutationLeftOut(Sequent),
}

impl Explain for CalculatorError {
    fn status(&self) -> Status {
        match self {
            Self::MoreStrategies { .. } => Status::Incomplete,
            Self::NoDetails | Self::NoSplittings | Self::RefutationLeftOut(_) => Status::Valid,
            Self::FalseClaim(_) | Self::NotANimber(_) | Self::NotAHypergame => Status::Rejected,
        }
    }

    fn advice(&self, advisor: &mut Advisor, _: Option<&Place>) -> Advice {
        let &Self::FalseClaim(Spelled { sequent: goal, .. }) = self else { return Advice::default() };
        Advice { right_wins: advisor.how_right_wins(goal), ..Advice::default() }
    }

    fn message(&self, context: &Context) -> Message {
        let wording = context.wording;
        match self {
            &Self::FalseClaim(part) => {
                let wording = wording.echoing(part.games);
                let sequent = wording.sequent(part.sequent);
                let text = match part.relation {
                    Relation::Arrow | Relation::Cross => format!("{sequent} is false"),
                    _ => format!("{} is false, since {sequent} is", wording.whole_claim(part)),
                };
                Message::new("E0601", text).notes(wording.how_right_wins(&context.advice.right_wins))
            }
            Self::NotANimber(value) => Message::new("E0602", "this game has no Grundy value, as it equals no nimber")
                .notes(value.as_ref().map(|value| format!("its value is {value}"))),
            Self::NotAHypergame => Message::new("E0602", "this loopy game has no Grundy value")
                .note("its loops must be unlabelled, and both players must have the same options in every position"),
            Self::MoreStrategies { shown, count } => more_strategies(*shown, count),
            Self::NoDetails => {
                Message::new("W0606", "`--details` has no measures to show, as a side of this value is no stopper")
                    .note("of a value with loops only the stops are computed, and those need play to end")
                    .help("`outcome --details` lists the winning moves of a loopy game")
            }
            &Self::RefutationLeftOut(arrow) => Message::new(
                "W0606",
                format!("the refutation of {} is left out, as it is hard to find", wording.sequent(arrow)),
            )
            .help("`cgtproof prove` looks for it up to the limits that you set"),
            Self::NoSplittings => Message::new("W0606", "`--by-splitting` has no effect, as this game has loops")
                .note("its value was found by removing and bypassing moves"),
        }
    }
}

fn more_strategies(shown: u64, count: &str) -> Message {
    let count = if count.len() > 40 { format!("a number of {} digits", count.len()) } else { count.to_owned() };
    Message::new("E0502", format!("only {shown} of the strategies are listed, out of {count}"))
        .help("raise the limit with `--max-strategies N`")
}
