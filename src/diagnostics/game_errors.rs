//! The words for a limit that is reached, and for an operation on games that is not defined.

use super::message::Message;
use super::problem::{Context, Explain, Problem};
use crate::environment::Status;
use crate::trusted::budget::{DEEPEST, Interruption, Limit, Resource};
use crate::trusted::game::{Dyadic, GameError, Undefined};

impl Explain for GameError {
    fn status(&self) -> Status {
        match self {
            GameError::Limit(_) => Status::Incomplete,
            GameError::Undefined(_) => Status::Rejected,
        }
    }

    fn message(&self, _: &Context) -> Message {
        match *self {
            GameError::Limit(reached) => limit(reached),
            GameError::Undefined(operation) => undefined(operation),
        }
    }
}

impl From<Limit> for Problem {
    fn from(limit: Limit) -> Problem {
        GameError::from(limit).into()
    }
}

impl From<Undefined> for Problem {
    fn from(undefined: Undefined) -> Problem {
        GameError::from(undefined).into()
    }
}

fn interrupted(interruption: Interruption) -> Message {
    let message = match interruption {
        Interruption::Timeout(time) => {
            Message::new("E0502", format!("stopped at the timeout of {} s", time.as_secs_f64()))
                .help("allow more with `--timeout SECONDS`")
        }
        Interruption::Memory(bytes) => {
            Message::new("E0502", format!("stopped at the memory limit of {} MiB", bytes >> 20))
                .help("allow more with `--max-memory SIZE`")
        }
        Interruption::Cancelled => Message::new("E0502", "stopped on request"),
    };
    message.label("neither accepted nor rejected")
}

fn limit(limit: Limit) -> Message {
    let (resource, limit) = match limit {
        Limit::Exhausted { resource, limit } => (resource, limit),
        Limit::CountTooLarge { bits } => {
            return Message::new("E0502", format!("the number of strategies has more than {bits} binary digits"));
        }
        Limit::NimberTooWide { most } => {
            return Message::new("E0502", format!("this needs every option of a nimber larger than *{most}"));
        }
        Limit::TooDeep => {
            return Message::new("E0502", format!("this is nested more than {DEEPEST} deep"))
                .label("neither accepted nor rejected")
                .help("give a part of it a name of its own");
        }
        Limit::AutomataTooLarge { limit } => {
            return Message::new(
                "E0502",
                format!("the arithmetic here needs more than the limit of {limit} transitions"),
            )
            .label("neither accepted nor rejected")
            .note("it is decided by automata, which grow with the factors, divisors, tables and variables")
            .help("raise the limit with `--max-transitions N`");
        }
        Limit::Undecidable => {
            return Message::new("E0502", "this depends on a product of variables")
                .label("neither accepted nor rejected")
                .note("arithmetic is decided only where each product has a constant factor");
        }
        Limit::Interrupted(interruption) => return interrupted(interruption),
        Limit::NumberTooLarge => {
            return Message::new("E0502", "a number here is too large").label("not checked").note(format!(
                "numerators and denominators go up to 2^{}, ups to 2^60, and nimbers to *{}",
                Dyadic::BITS,
                u32::MAX
            ));
        }
    };
    let (what, flag) = match resource {
        Resource::Positions => ("game positions", "positions"),
        Resource::Terms => ("terms", "terms"),
        Resource::Steps => ("steps", "steps"),
        Resource::Rewrites => ("rewrites", "rewrites"),
        Resource::Search => ("steps of search", "search"),
        Resource::Output => ("bytes of output", "output"),
    };
    Message::new("E0502", format!("this needs more than the limit of {limit} {what}"))
        .label("neither accepted nor rejected")
        .help(format!("raise the limit with `--max-{flag} N`"))
}

fn undefined(undefined: Undefined) -> Message {
    match undefined {
        Undefined::Sum => Message::new("E0801", "this needs a sum of two loopy games that is not defined")
            .label("an infinite play in both would have no winner")
            .background("two loopy games may be added if all their loops are unlabelled, or all have the same label"),
        Undefined::LoopUnderOperator => Message::new(
            "E0802",
            "a loop's name is used under an operator, inside that loop",
        )
        .label("this is not an option of the loop")
        .background(
            "inside its loop the name may only be an option in braces, and not under `+`, `-`, `±` or a built-in game",
        ),
        Undefined::UnguardedLoop => Message::new("E0802", "this loop comes back to itself without a move")
            .label("its body has no options of its own")
            .help("put the name under braces, as in `νX.{X |}`"),
        Undefined::MixedLoop => {
            Message::new("E0803", "a cycle here passes through both a labelled loop and an unlabelled one")
                .label("it is unclear whether that cycle is a draw")
                .help("label every loop on the cycle with `μ` or `ν`, or none")
        }
        Undefined::LoopsOfAtom => Message::new("E0109", "the loops of an atom or a lemma's variable are not known")
            .label("so they cannot be labelled"),
        Undefined::Inverse => Message::new("E0804", "`unit` and `counit` need a game without loops")
            .label("this uses one of them at a loopy game")
            .background("a loopy game has no inverse: `on - on` is `dud`, and not 0"),
        Undefined::LoopOrAtom => Message::new("E0805", "families and theorems take only games without loops or atoms")
            .label("this has a loop, an atom or a lemma's variable"),
        Undefined::NoValue => Message::new("E0805", "a number here has no value").background(
            "an argument, and an operand of `xor`, `div` or `mod`, must not be negative, and an index must be in its table",
        ),
        Undefined::IllFormed => Message::new("E0805", "a variable, an argument or a family here is not defined"),
        Undefined::NotShort => {
            Message::new("E0805", "this is defined only for games without loops").label("this game has a loop")
        }
    }
}
