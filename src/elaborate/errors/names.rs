//! Messages about names, and about games that are not well formed.

use std::rc::Rc;

use crate::diagnostics::characters::{differing_character, misread_name};
use crate::diagnostics::{Context, Explain, Message, name};
use crate::environment::{Meaning, Status};
use crate::syntax::Span;
use crate::text::counted;

/// A name that is missing, or is used in the wrong way.
#[derive(Clone, Debug)]
pub enum NameError {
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
    /// `(…)` with this many items, where one is needed.
    MisplacedList {
        sort: Sort,
        length: usize,
    },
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

impl Explain for NameError {
    fn status(&self) -> Status {
        match self {
            Self::NoSuchProof { .. } => Status::Error,
            _ => Status::Rejected,
        }
    }

    fn misreading(&self, context: &Context) -> Option<String> {
        match self {
            Self::NoSuchProof { name, similar } => differing_character(name, similar.as_ref()?),
            Self::UnknownName { hint: Hint::Similar(similar), .. } => {
                misread_name(context.source_text(), Some(similar))
            }
            Self::UnknownName { .. } => misread_name(context.source_text(), None),
            _ => None,
        }
    }

    fn message(&self, context: &Context) -> Message {
        let wording = context.wording;
        let text = &context.quoted();
        match self {
            Self::UnknownName { sort, hint } => {
                let may_be_slip = *sort == Sort::Proof && matches!(hint, Hint::None | Hint::Similar(_));
                match context.span.filter(|_| may_be_slip).and_then(|span| wording.slip_in_name(span)) {
                    Some(slip) => unknown(text, *sort, hint).help(slip.fix),
                    None => unknown(text, *sort, hint),
                }
            }
            Self::DefinedTwice { first } => defined_twice(text, *first),
            Self::WrongSort { wanted, definition } => wrong_sort(context, *wanted, *definition),
            &Self::WrongArity { name, sort, in_angles, expected, found, definition } => {
                wrong_arity(&wording.quote(name), (sort, in_angles), [expected, found], definition)
            }
            Self::NoSuchProof { name, similar } => no_such_proof(name, similar.as_deref()),
            Self::MisplacedList { sort, length } => misplaced_list(*sort, *length),
        }
    }
}

fn noun(sort: Sort) -> &'static str {
    if sort == Sort::Game { "game" } else { "proof" }
}

fn suggestion(similar: Option<&str>) -> Option<String> {
    similar.map(|similar| format!("help: did you mean {}?", name(similar)))
}

fn no_such_proof(wanted: &str, similar: Option<&str>) -> Message {
    Message::new("E0009", format!("the file has no proof named {}", name(wanted))).notes(suggestion(similar)).notes(
        wanted
            .contains('<')
            .then(|| "help: to name a use of a theorem or a lemma, write a `proof` that consists of it".to_owned()),
    )
}

fn unknown(text: &str, sort: Sort, hint: &Hint) -> Message {
    let missing = Message::new("E0101", format!("there is no {} named {text}", noun(sort))).label("not defined");
    match hint {
        Hint::None | Hint::Similar(_) if sort == Sort::Game && text.trim_matches('`') == "pass" => {
            missing.help("`pass` is an option by itself, and leads back to its own braces: `{0 | pass}`")
        }
        Hint::None => missing,
        Hint::Similar(similar) => {
            Message { message: format!("{}; did you mean {}?", missing.message, name(similar)), ..missing }
        }
        Hint::Itself => Message::new("E0101", format!("{text} is used in its own definition"))
            .label("not defined yet")
            .note(format!("a {} may use only what is defined above it", noun(sort)))
            .help(match sort {
                Sort::Game => "a game that returns to itself is written with a binder: `mu x. {x | }`",
                Sort::Proof => "a strategy that returns to itself is written `rec proof p : … = …`",
            }),
        Hint::DefinedLater(later) => Message::new("E0101", format!("{text} is used before it is defined"))
            .label("not defined yet")
            .related(*later, "defined here")
            .help("move the definition above this statement"),
        Hint::InLibrary(module) => missing.help(format!("the built-in library has one: `import \"{module}\"`")),
        Hint::NotImported(hidden) => {
            missing.related(*hidden, "one is defined here, in a file that this one does not import")
        }
    }
}

fn defined_twice(text: &str, first: Span) -> Message {
    Message::new("E0102", format!("{text} is defined twice"))
        .label("defined again here")
        .related(first, "first defined here")
}

fn wrong_sort(context: &Context, wanted: Sort, definition: Option<Span>) -> Message {
    let defined = context.wording.env.definitions.iter().find(|known| definition.is_some() && known.span == definition);
    let found = match defined.map(|defined| &defined.meaning) {
        Some(Meaning::Number(_)) => "number",
        Some(Meaning::Family(_)) => "family",
        Some(Meaning::Theorem(_)) => "theorem",
        _ => noun(if wanted == Sort::Game { Sort::Proof } else { Sort::Game }),
    };
    let message = Message::new("E0103", format!("{} is a {found}, not a {}", context.quoted(), noun(wanted)))
        .label(format!("a {} is needed here", noun(wanted)))
        .related(definition, "defined here");
    match wanted {
        Sort::Proof => {
            message.help("inside a term, games are written in angle brackets: `id<G>`, `σ<G>·f`, `f ;<G> g`")
        }
        Sort::Game => message,
    }
}

fn wrong_arity(
    text: &str,
    (sort, in_angles): (Sort, bool),
    [expected, found]: [usize; 2],
    definition: Option<Span>,
) -> Message {
    let count = |count: usize| counted(count, noun(sort), &format!("{}s", noun(sort)));
    let brackets = if in_angles { "angle brackets" } else { "parentheses" };
    let message = Message::new("E0104", format!("{text} takes {} in {brackets}", count(expected)))
        .label(format!("given {}", count(found)))
        .related(definition, "defined here");
    if (in_angles || sort == Sort::Proof) && definition.is_some() && expected > 0 {
        return message.help("a lemma is given its games and then its proofs: `p<G, H>(f)`");
    } else if !in_angles && sort == Sort::Proof && definition.is_some() && found > 0 {
        return message.help("numbers and games stand in angle brackets, as in `p<n, G>`");
    }
    message
}

fn misplaced_list(sort: Sort, length: usize) -> Message {
    let (one, many, help) = match sort {
        Sort::Game => ("game", "games", "options are listed in braces, `{A, B | C}`, or after `±`"),
        Sort::Proof => {
            ("strategy", "strategies", "replies are listed as `[s₁, s₂ | r₁]`, or in two groups as `[(s₁, s₂), (r₁)]`")
        }
    };
    Message::new("E0108", format!("these parentheses contain {}", counted(length, one, many)))
        .label(format!("one {one} is needed here"))
        .help(help)
}
