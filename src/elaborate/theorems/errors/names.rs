//! Mistakes in a theorem that do not depend on a goal.

use std::rc::Rc;

use super::site::clause_list;
use crate::diagnostics::{Context, Explain, Message, name};
use crate::environment::{Meaning, Status};
use crate::syntax::{Span, lexemes};
use crate::text::counted;
use crate::trusted::game::Clause;

pub enum HeadingError {
    NotNormalPlay,
    /// No numbers meet the condition.
    NeverHolds,
}

pub enum KeyError {
    /// No option among these has the key's shape.
    Strays(Vec<Clause>),
    Idle,
}

pub enum UseError {
    TooManyArguments {
        name: Span,
        expected: usize,
        found: usize,
        definition: Option<Span>,
    },
    CannotInfer {
        parameter: Rc<str>,
        definition: Option<Span>,
    },
    ListsLeftOut {
        definition: Option<Span>,
    },
    /// A number or a game stands where a proof belongs.
    NotAProof {
        bound_at: Span,
    },
    AutoTakesNothing,
    /// `regroup`, `dissect`, `fold` or `unfold`.
    NotInTheorems,
}

impl Explain for HeadingError {
    fn status(&self) -> Status {
        if matches!(self, Self::NeverHolds) { Status::Valid } else { Status::Rejected }
    }

    fn message(&self, _: &Context) -> Message {
        match self {
            Self::NotNormalPlay => {
                Message::new("E1109", "a theorem is about normal play, and this file's convention is misère")
                    .label("this cannot be checked here")
                    .note("an imported file is read under the convention of the file that imports it")
                    .help("state each instance as a `proof`. Families can be used under any convention")
            }
            Self::NeverHolds => {
                Message::new("W1110", "no numbers meet this condition").label("so the theorem says nothing")
            }
        }
    }
}

impl Explain for KeyError {
    fn status(&self) -> Status {
        if matches!(self, Self::Idle) { Status::Valid } else { Status::Rejected }
    }

    fn message(&self, context: &Context) -> Message {
        match self {
            Self::Strays(clauses) => {
                let options = match &clauses[..] {
                    [] => "there is no option on this side".to_owned(),
                    _ => format!("the options on this side are {}", clause_list(context.wording, clauses)),
                };
                Message::new("E1111", format!("no option here has the shape of {}", context.quoted()))
                    .label("this key answers nothing")
                    .note(options)
                    .notes(defined_in_key(context))
                    .background("a key is written as the family writes the option. A name that is not in scope stands for a number or for one summand")
            }
            Self::Idle => Message::new("W1112", "this reply is never used, so it is not checked")
                .label("each option of this shape is answered earlier, or cannot exist here"),
        }
    }
}

/// A note for each name in a key that might have been meant as a new one.
fn defined_in_key(context: &Context) -> Vec<String> {
    let (text, env) = (context.source_text(), context.wording.env);
    let is_game = |word: &str| {
        let mut named = env.definitions.iter().filter(|definition| *definition.name == *word);
        named.any(|definition| matches!(&definition.meaning, Meaning::Game { parameters, .. } if parameters.is_empty()))
    };
    let note = |word: &str| match word {
        "v" => Some("`v` is the game down, so this key does not bind it: choose another name".to_owned()),
        _ => is_game(word)
            .then(|| format!("{} is a game that is defined above, so this key does not bind it", name(word))),
    };
    lexemes(text).into_iter().filter_map(|lexeme| note(&text[lexeme.range])).collect()
}

impl Explain for UseError {
    fn message(&self, context: &Context) -> Message {
        let text = context.quoted();
        match self {
            &Self::TooManyArguments { name, expected, found, definition } => {
                let takes = counted(expected, "argument", "arguments");
                Message::new("E1113", format!("{} takes {takes} in angle brackets", context.wording.quote(name)))
                    .label(format!("this gives {found}"))
                    .related(definition, "stated here")
            }
            Self::CannotInfer { parameter, definition } => {
                Message::new("E1113", format!("cannot tell from the goal what {} is in {text}", name(parameter)))
                    .label("give its arguments in angle brackets")
                    .related(*definition, "stated here")
            }
            Self::ListsLeftOut { definition } => {
                Message::new("E1113", "in a theorem, a lemma with lists needs all its games")
                    .label("give them in angle brackets, each list in parentheses")
                    .related(*definition, "stated here")
            }
            Self::NotAProof { bound_at } => {
                Message::new("E1113", format!("{text} is a number or a game, and a proof is needed here"))
                    .label("this is not a proof")
                    .related(*bound_at, "it is bound here")
            }
            Self::AutoTakesNothing => {
                Message::new("E1113", "`auto` takes no arguments and has no parts").label("write `auto` alone")
            }
            Self::NotInTheorems => Message::new("E1113", format!("{text} cannot be used in a theorem"))
                .label("it is for given boards or for loopy games")
                .help("state this step as a `proof` of its own, and use that by its name"),
        }
    }
}
