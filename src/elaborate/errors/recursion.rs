//! Errors in `rec` statements, `fold` and `unfold`.

use crate::diagnostics::{Context, Explain, InternalError, Message, Problem, Wording, player};
use crate::environment::Status;
use crate::rewrite::RewriteError;
use crate::strategy::Turn;
use crate::text::counted;
use crate::trusted::game::Player;
use crate::trusted::kernel::{CycleError, InfinitePlay};

const MOVES_SHOWN: usize = 12;

/// A recursive definition or a circular proof that is not accepted.
#[derive(Clone, Debug)]
pub enum RecursionError {
    RecursiveParameters,
    /// `fold` or `unfold` is given something other than a family with one parameter.
    NotAFunctor,
    LosesForEver(InfinitePlay),
    MakesNoMove,
    DoesNotClose {
        /// Whether a cut cannot be eliminated, rather than new ones keep arising.
        is_stuck: bool,
    },
}

impl Explain for RecursionError {
    fn status(&self) -> Status {
        match self {
            Self::DoesNotClose { .. } => Status::Incomplete,
            _ => Status::Rejected,
        }
    }

    fn message(&self, context: &Context) -> Message {
        let wording = context.wording;
        match self {
            Self::RecursiveParameters => recursive_parameters(),
            Self::NotAFunctor => {
                Message::new("E0107", "`fold` and `unfold` take the name of a family with one parameter")
                    .label("such as the `F` of `game F(x) = {0 | x}`")
            }
            Self::LosesForEver(play) => wording.loses_for_ever(play),
            Self::MakesNoMove => makes_no_move(),
            &Self::DoesNotClose { is_stuck } => does_not_close(is_stuck),
        }
    }
}

fn recursive_parameters() -> Message {
    Message::new("E0806", "a recursive definition cannot vary its parameters")
        .label("not allowed in a recursion")
        .note("a `rec game` that uses itself has no parameters")
        .note("proofs that use one another have the same parameters, none of them a list, and pass them on unchanged")
        .help("for a recursion that ends, write `family` in place of `rec game`, or `theorem` in place of `rec proof`")
}

fn makes_no_move() -> Message {
    Message::new("E0808", "this proof uses itself beneath a cut, and never produces a move")
        .label("eliminating that cut comes back to the same cut")
        .note("the halves of the cut move against each other for ever, and Right is left waiting")
}

fn does_not_close(is_stuck: bool) -> Message {
    let reason = match is_stuck {
        true => "a hole, a hypothesis or an assumption keeps a cut on its cycle",
        false => "new cuts kept arising until the limit of `--max-saturation` was reached",
    };
    Message::new("E0507", "this uses itself beneath a cut, and its cut-free form does not close")
        .label("neither accepted nor rejected")
        .note(reason)
        .help("`cgtproof normalize --depth N` shows its first N moves")
}

impl Wording<'_> {
    fn listed_turns(&self, turns: &[Turn]) -> String {
        let shown: String = turns.iter().take(MOVES_SHOWN).map(|&turn| format!("\n  {}", self.turn(turn))).collect();
        let rest = turns.len().saturating_sub(MOVES_SHOWN);
        shown + &if rest > 0 { format!("\n  and {}", counted(rest, "more move", "more moves")) } else { String::new() }
    }

    fn loses_for_ever(&self, InfinitePlay { lead_in, cycle, reading }: &InfinitePlay) -> Message {
        if cycle.is_empty() {
            return Message::new("E0808", "this proof uses itself without a move")
                .label("it only refers back to itself")
                .help("a `rec proof` may use itself beneath a move, as in `[ σ₁·p | ]`");
        }
        let (lead_in, cycle) = (self.turns_of(lead_in), self.turns_of(cycle));
        let read = reading.map(|winner| {
            format!(
                "this is with unlabelled loops read as wins for {}; Left must survive both readings",
                player(winner)
            )
        });
        Message::new("E0807", "this strategy allows an infinite play that Left loses")
            .label("every move is answered, but Left does not survive")
            .notes((!lead_in.is_empty()).then(|| format!("first:{}", self.listed_turns(&lead_in))))
            .note(format!("for ever:{}", self.listed_turns(&cycle)))
            .note(self.verdict_on_loop(&cycle, reading.unwrap_or(Player::Left)).join(", and\n"))
            .notes(read)
    }
}

impl From<CycleError> for Problem {
    fn from(error: CycleError) -> Problem {
        match error {
            CycleError::Loses(play) => RecursionError::LosesForEver(play).into(),
            CycleError::Refused(refused) => refused.into(),
            CycleError::NoBody => InternalError::new("a circular proof has no body").into(),
            CycleError::BeneathOperator => InternalError::new("a cut is left on the cycle of a proof").into(),
        }
    }
}

/// A failure of the built-in rules.
impl From<RewriteError> for Problem {
    fn from(error: RewriteError) -> Problem {
        match error {
            RewriteError::Game(error) => error.into(),
            RewriteError::IllTyped { error, .. } => error.into(),
            RewriteError::TooLargeToUnroll(limit) => super::InstanceError::TooLarge(limit).into(),
            RewriteError::NoFirstMove(cross) => super::InstanceError::NoFirstMove(cross).into(),
            RewriteError::MakesNoMove => RecursionError::MakesNoMove.into(),
            RewriteError::Loops { .. } => {
                InternalError::new("a built-in rule leads back to the term that it rewrites").into()
            }
            RewriteError::IndexOutOfRange => {
                InternalError::new("a built-in rule asks for an option that is not there").into()
            }
            RewriteError::Internal(cause) => InternalError::new(cause).into(),
        }
    }
}
