//! Errors in game expressions.

use crate::diagnostics::characters::{character, first_in};
use crate::diagnostics::{Context, Explain, Message};
use crate::environment::Status;
use crate::rulesets::{BoardError, LARGEST_HEAP, MOST_CELLS};
use crate::solve::loopy::LoopyValue;
use crate::text::{clipped, counted, listed, ordinal};
use crate::trusted::game::{GameId, Player};

/// A game expression that stands for no game.
#[derive(Clone, Debug)]
pub enum ExpressionError {
    NotDyadic,
    ZeroDenominator,
    CountAfterArrows,
    /// A built-in game's arguments do not fit this description of them.
    BadArguments {
        usage: String,
    },
    MisplacedString,
    /// `canonical` of a game that holds an atom.
    NoValue(GameId),
    /// The calculator was asked about this game, which holds an atom.
    AskedAboutAtom(GameId),
    NotInHand,
    MisplacedSides,
    /// In `A & B`, A is not at least B.
    CrossedSides,
    /// A loopy game is not known to equal a stopper, though one side may be.
    NoStopper {
        found: Option<(Player, String)>,
    },
    MixedLabels,
    /// `canonical` of a game whose onside and offside differ.
    TwoSides,
    /// A stop of a game whose onside and offside have different ones.
    TwoStops,
    LoopyOperand {
        operator: &'static str,
        game: GameId,
    },
    NotAtomic(GameId),
    /// A program has asked for something that makes no sense, for this reason.
    Misuse(String),
}

impl ExpressionError {
    /// Why a loopy value has no canonical form.
    pub fn without_form(value: LoopyValue) -> ExpressionError {
        match value {
            LoopyValue::Sides([Some(onside), Some(offside)]) if onside.is_stopper && offside.is_stopper => {
                Self::TwoSides
            }
            LoopyValue::Mixed => Self::MixedLabels,
            _ => Self::NoStopper { found: None },
        }
    }
}

impl Explain for ExpressionError {
    fn status(&self) -> Status {
        match self {
            Self::NoStopper { .. } | Self::MixedLabels | Self::TwoSides | Self::TwoStops => Status::Incomplete,
            _ => Status::Rejected,
        }
    }

    fn message(&self, context: &Context) -> Message {
        let wording = context.wording;
        let text = &context.quoted();
        match self {
            Self::NotDyadic => not_dyadic(text),
            Self::ZeroDenominator => Message::new("E0105", format!("{text} divides by zero")).label("not a number"),
            Self::CountAfterArrows => count_after_arrows(text),
            Self::BadArguments { usage } if context.span.is_none() => Message::new("E0107", usage),
            Self::BadArguments { usage } => Message::new("E0107", "these arguments do not make a game").label(usage),
            Self::Misuse(reason) => Message::new("E0107", reason),
            Self::MisplacedString => misplaced_string(),
            &Self::NoValue(game) => Message::new("E0109", format!("{} has no value", wording.game(game)))
                .label("it depends on an atom or a lemma's variable"),
            &Self::AskedAboutAtom(game) => Message::new("E0109", format!("{} has no value", wording.game(game)))
                .note("it depends on an atom, and the calculator works only with games whose moves are known")
                .help("to prove a claim from assumptions, write it in the file as `proof p : G -> H := auto`, and run `cgtproof check`"),
            Self::NotInHand => not_in_hand(text),
            Self::MisplacedSides => misplaced_sides(),
            Self::CrossedSides => {
                Message::new("E0809", "no game has these sides").label("an onside is at least its offside")
            }
            Self::NoStopper { found } => no_stopper(found.as_ref()),
            Self::TwoSides => {
                Message::new("E0508", "this game has no canonical form, as its onside and offside differ")
                    .help("`onside(G)` and `offside(G)` each have one")
            }
            Self::TwoStops => Message::new("E0508", "this game's onside and offside have different stops")
                .help("take the stop of `onside(G)` or of `offside(G)`"),
            &Self::LoopyOperand { operator, game } => {
                Message::new("E0107", format!("`{operator}` needs a game without loops here"))
                    .label(format!("{} has loops", wording.game(game)))
            }
            &Self::NotAtomic(game) => Message::new("E0107", format!("no atomic weight is known for {}", wording.game(game)))
                .label("no multiple of ^ was found that plays as it does beside a remote star")
                .background("every all-small game has an atomic weight, and some other infinitesimals do"),
            Self::MixedLabels => {
                Message::new("E0508", "no canonical form is known for a game with loops of several kinds")
                    .note("its loops must be all unlabelled, all ν or all μ; `compare` still works")
            }
        }
    }
}

fn not_dyadic(text: &str) -> Message {
    Message::new("E0105", format!("{text} is not a short game"))
        .label("in lowest terms, its denominator is not a power of 2")
        .background("the numbers with finitely many positions are the dyadic fractions, such as 1/2, 3/4 and 3/8")
}

fn count_after_arrows(text: &str) -> Message {
    Message::new("E0105", format!("{text} has both several arrows and a count"))
        .label("ambiguous")
        .help("write three ups as `^3` or `^^^`")
}

fn not_in_hand(text: &str) -> Message {
    let list = text.trim_matches('`');
    Message::new("E0110", format!("{text} is a list of options, perhaps empty, and one game is needed here"))
        .label("no element of it has been chosen here")
        .note(format!("only inside a reply `<{list}> => …` does `<{list}>` mean the option that Right chose"))
        .note(format!("to negate or add to every element, do so to their braces: `-{{{list} |}}`"))
}

fn misplaced_string() -> Message {
    Message::new("E0108", "a string is not a game")
        .label("a game is needed here")
        .help("give a board to its ruleset: `domineering(\"..|.#\")`")
}

fn no_stopper(found: Option<&(Player, String)>) -> Message {
    let side = found
        .map(|(winner, side)| format!("its {} is {side}", if *winner == Player::Left { "onside" } else { "offside" }));
    Message::new("E0508", "this loopy game is not a stopper, and no stopper was found for one or both of its sides")
        .notes(side)
        .note("a side need not be a stopper, and the search for one may miss it; `compare` still works")
}

fn misplaced_sides() -> Message {
    Message::new("E0809", "`onside & offside` is a value, and has no moves")
        .label("a game is needed here")
        .note("it may stand only in `compare`, `outcome` and `canon`, without `--proof`")
}

impl Explain for BoardError {
    fn status(&self) -> Status {
        if matches!(self, BoardError::TooLarge) { Status::Incomplete } else { Status::Rejected }
    }

    fn misreading(&self, context: &Context) -> Option<String> {
        match *self {
            BoardError::UnknownCell { cell, .. } if cell.is_whitespace() => {
                Some(format!("this is {}: delete it", character(cell)))
            }
            _ => first_in(context.source_text()),
        }
    }

    fn message(&self, _: &Context) -> Message {
        match *self {
            BoardError::Ragged { row, length, expected } => {
                Message::new("E0106", "the rows of this board are not equally long").label(format!(
                    "the {} row has {}, and the 1st has {expected}",
                    ordinal(row as u64),
                    counted(length, "cell", "cells")
                ))
            }
            BoardError::UnknownCell { cell, alphabet, .. } => {
                let cells: Vec<String> = alphabet.chars().map(|cell| format!("`{cell}`")).collect();
                Message::new("E0106", format!("`{cell}` is not a cell of this board"))
                    .label(format!("expected {}", listed(&cells, "or")))
            }
            BoardError::Illegal(ref reason) => {
                Message::new("E0106", "the rules allow no such position").label(clipped(reason, 200))
            }
            BoardError::TooLarge => Message::new(
                "E0502",
                format!("this is larger than the limit of {MOST_CELLS} cells or {LARGEST_HEAP} tokens"),
            )
            .label("not checked"),
        }
    }
}
