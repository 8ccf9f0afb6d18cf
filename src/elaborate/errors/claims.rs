//! Messages about claims with two parts.

use crate::diagnostics::{Context, Explain, Message};
use crate::environment::{DefId, Meaning, Status};
use crate::syntax::{Relation, Span};
use crate::trusted::game::GameId;
use crate::trusted::kernel::Sequent;

const ONLY_THERE: &str = "only in normal play without loops does `G ~> H` say that `H -> G` is false";

#[derive(Clone, Debug)]
pub enum ClaimError {
    /// One strategy is given for these two parts.
    PairNeeded {
        parts: [Sequent; 2],
        is_cut: bool,
    },
    PairForOnePart,
    /// A pair has its strategies for these parts in the other order.
    PartsExchanged([Sequent; 2]),
    /// An equation between strategies names a proof with two parts, where either could be meant.
    EitherPart,
    /// One hole stands for both these parts.
    Hole([Sequent; 2]),
    /// A claim with these parts stands in an `assume`.
    OnePartOnly([Sequent; 2]),
    NoSuchPart {
        name: Span,
        count: usize,
        definition: Option<Span>,
    },
    /// A command that takes one strategy is given the name of these two.
    WhichPart([DefId; 2]),
    DeniesInMisere(Relation),
    DeniesWithLoops {
        relation: Relation,
        game: GameId,
    },
    /// A lemma that rests on `<` or `||` is given a loopy game.
    UseWithLoops {
        variable: GameId,
        game: GameId,
        definition: Option<Span>,
    },
}

impl Explain for ClaimError {
    fn status(&self) -> Status {
        match self {
            Self::Hole(_) => Status::Incomplete,
            Self::WhichPart(_) => Status::Error,
            _ => Status::Rejected,
        }
    }

    fn is_hole(&self) -> bool {
        matches!(self, Self::Hole(_))
    }

    fn message(&self, context: &Context) -> Message {
        let wording = context.wording;
        let both = |parts: [Sequent; 2]| format!("{} and {}", wording.sequent(parts[0]), wording.sequent(parts[1]));
        match *self {
            Self::PairNeeded { parts, is_cut } => {
                Message::new("E0221", format!("this is one strategy, and two are needed: {}", both(parts)))
                    .label("this can prove only one of them")
                    .help("give one for each part, as a pair: `(t, u)`. Either may be a hole, `?`")
                    .notes(is_cut.then(|| "help: to chain equations, write `calc G = H by p = K by q`".to_owned()))
            }
            Self::PartsExchanged(parts) => {
                Message::new("E0221", "the two strategies of this pair are in the wrong order").label(format!(
                    "the first must prove {}, and the second {}",
                    wording.sequent(parts[0]),
                    wording.sequent(parts[1])
                ))
            }
            Self::EitherPart => Message::new(
                "E0222",
                format!("{} is two strategies, and it is not clear which is meant", context.quoted()),
            )
            .label("add `.1` or `.2`")
            .note("`assert` and `axiom` compare one strategy with another. Compare two pairs part by part"),
            Self::PairForOnePart => Message::new("E0221", "this is a pair of strategies, and one is needed")
                .label("a pair proves `G = H`, `G < H` or `G || H`")
                .help("replies to Right's moves go in square brackets, `[… | …]`"),
            Self::Hole(parts) => {
                Message::new("W0501", format!("the hole {} must prove {}", context.quoted(), both(parts)))
                    .label("two parts")
                    .help("write `(?, ?)` to work on each by itself")
            }
            Self::OnePartOnly(parts) => Message::new("E0221", "an assumption has only one part")
                .label(format!("this is {}", both(parts)))
                .help("assume each part by itself"),
            Self::NoSuchPart { name, count: 2, definition } => {
                Message::new("E0222", format!("{} has no part {}", wording.quote(name), context.quoted()))
                    .label("its parts are 1 and 2")
                    .related(definition, "stated here")
            }
            Self::NoSuchPart { name, definition, .. } => {
                Message::new("E0222", format!("{} has only one part", wording.quote(name)))
                    .label("leave this out, with its dot")
                    .related(definition, "stated here")
            }
            Self::WhichPart(parts) => {
                let [first, second] = parts.map(|part| match &wording.env[part].meaning {
                    Meaning::Proof(proof) => {
                        format!("`{}` for {}", wording.name_of(part), wording.statement(proof.statement))
                    }
                    _ => wording.name_of(part),
                });
                Message::new("E0222", format!("{} is two strategies, and this command takes one", context.quoted()))
                    .label("a claim with two parts")
                    .help(format!("name a part: {first}, or {second}"))
            }
            Self::DeniesInMisere(relation) => {
                Message::new("E0223", format!("`{}` has no meaning in misère play", relation.symbol()))
                    .label("this claims that an arrow is missing")
                    .note(ONLY_THERE)
                    .help("state the arrows that hold. `cgtproof prove` refutes one that does not")
            }
            Self::DeniesWithLoops { relation, game } => {
                Message::new("E0223", format!("`{}` needs games without loops", relation.symbol()))
                    .label(format!("{} has a loop", wording.game(game)))
                    .note(format!("{ONLY_THERE}: `dud ~> dud` and `dud -> dud` both hold"))
                    .help("state the arrows that hold. `cgtproof prove` refutes one that does not")
            }
            Self::UseWithLoops { variable, game, definition } => {
                Message::new("E0223", format!("this lemma needs a game without loops for {}", wording.game(variable)))
                    .label(format!("{} has a loop", wording.game(game)))
                    .related(definition, "it rests on a `<`, a `>` or a `||`")
                    .note(ONLY_THERE)
            }
        }
    }
}
