//! The ways in which a term is not a winning strategy. The words for each are in the module for its topic.

mod cuts;
mod forms;
mod goals;
mod moves;
mod replies;

use crate::diagnostics::{Advice, Advisor, Context, Explain, Message, Place};
use crate::environment::Status;
use crate::strategy::Turn;
use crate::syntax::Span;
use crate::trusted::game::{GameId, Player};
use crate::trusted::kernel::{Condition, KernelError, Kind, Sequent};

/// A term that is not a winning strategy for its goal.
#[derive(Clone, Debug)]
pub enum TermError {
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
        error: KernelError,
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
    NumberedPastList,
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
    NoDissection([GameId; 2]),
    Hole,
    /// `auto` at a false goal. With variables, it is false for these games in their place.
    NoStrategy {
        counterexample: Vec<(GameId, GameId)>,
    },
    AutoUndecided,
    /// A lemma whose statement has no variable, and whose proof meets this condition for no game that was tried.
    ClosedOnCondition {
        condition: Condition,
        is_false: bool,
    },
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

impl Explain for TermError {
    fn status(&self) -> Status {
        match self {
            Self::UnusedReply => Status::Valid,
            Self::Hole | Self::AutoUndecided | Self::ClosedOnCondition { is_false: false, .. } => Status::Incomplete,
            _ => Status::Rejected,
        }
    }

    fn is_hole(&self) -> bool {
        matches!(self, Self::Hole)
    }

    fn concerns_goal(&self) -> bool {
        self.is_hole() || self.status() == Status::Rejected
    }

    fn advice(&self, advisor: &mut Advisor, place: Option<&Place>) -> Advice {
        let mut advice = Advice::default();
        match (self, place) {
            (&Self::NotCopycat { source, target }, _) => {
                advice.equal_in_value = advisor.equal_in_value([source, target]);
                advice.is_won = advisor.is_won(Sequent::arrow(source, target));
            }
            (&Self::WrongSequent { error: KernelError::Differ { expected, found }, .. }, _) => {
                advice.equal_in_value = advisor.equal_in_value([found, expected])
            }
            (&Self::CutGamesDiffer { games, reversed: false, .. }, _) => {
                advice.equal_in_value = advisor.equal_in_value(games)
            }
            (Self::NoStrategy { counterexample }, Some(place)) if counterexample.is_empty() => {
                advice.right_wins = advisor.how_right_wins(place.goal)
            }
            _ => {}
        }
        advice
    }

    fn settles(&self, _: Sequent, place: Option<&Place>) -> bool {
        // `auto` on the whole claim has said it all.
        matches!(self, Self::NoStrategy { .. }) && place.is_some_and(|place| place.steps.is_empty())
    }

    fn message(&self, context: &Context) -> Message {
        let wording = context.wording;
        let text = &context.quoted();
        match self {
            Self::NotATerm => moves::not_a_term(text, context),
            &Self::WrongKind { shape, goal } => moves::wrong_kind(shape, goal, context),
            &Self::NotCopycat { source, target } => forms::not_copycat(Sequent::arrow(source, target), context),
            &Self::WrongSequent { proves, goal, error, definition } => {
                forms::wrong_sequent(proves, goal, error, definition, context)
            }
            &Self::Opaque(game) => moves::opaque(game, wording),
            &Self::NoSuchOption { game, owner, index, other_count } => {
                moves::no_such_option(game, owner, index, other_count, context)
            }
            Self::NoOptionOfForm { form, among, mover } => moves::no_option_of_form(*form, among, *mover, context),
            Self::NumberedPastList => moves::numbered_past_list(),
            Self::MissingReplies { first, count, moves, replies } => {
                replies::missing(first, *count, *moves, *replies, context)
            }
            &Self::ExtraReplies { moves, replies, side } => replies::extra(moves, replies, side, context),
            &Self::RepliesOnWrongSide { moves, replies } => replies::wrong_side(moves, replies),
            &Self::AnsweredTwice { first } => replies::answered_twice(first),
            Self::PositionalAfterKeyed => replies::positional_after_keyed(),
            Self::UnusedReply => replies::unused(),
            &Self::DiproductCount { game, owner, count, found } => {
                replies::diproduct_count(game, owner, count, found, wording)
            }
            Self::CutGameUnknown => cuts::game_unknown(),
            &Self::CutGamesDiffer { games, halves, reversed } => cuts::games_differ(games, halves, reversed, context),
            &Self::TwoCrosses { in_sum, halves } => cuts::two_crosses(in_sum, halves),
            Self::SummandUnknown => cuts::summand_unknown(),
            &Self::OtherRegions(games) => forms::other_regions(games, wording),
            &Self::NoDissection(games) => forms::no_dissection(games, wording),
            Self::Hole => goals::hole(context),
            Self::NoStrategy { counterexample } => goals::no_strategy(counterexample, context),
            Self::AutoUndecided => goals::auto_undecided(),
            &Self::ClosedOnCondition { condition, is_false } => {
                goals::closed_on_condition(condition, is_false, wording)
            }
        }
    }
}

/// The statement, if the goal at this place is the one written there.
fn statement(place: Option<&Place>) -> Option<Span> {
    place.and_then(|place| place.statement)
}
