//! Messages about names, and about games that are not well formed.

use super::Draft;
use super::phrases::name;
use crate::elaborate::{Hint, Sort};
use crate::game::rulesets::{BoardError, LARGEST_HEAP, MOST_CELLS};
use crate::render::text::{clipped, counted, listed, ordinal};
use crate::syntax::Span;

fn noun(sort: Sort) -> &'static str {
    if sort == Sort::Game { "game" } else { "proof" }
}

fn suggestion(similar: Option<&str>) -> Option<String> {
    similar.map(|similar| format!("help: did you mean {}?", name(similar)))
}

pub fn no_such_proof(wanted: &str, similar: Option<&str>) -> Draft {
    Draft::new("E0009", format!("the file has no proof named {}", name(wanted))).notes(suggestion(similar))
}

pub fn unknown(text: &str, sort: Sort, hint: &Hint) -> Draft {
    let missing = Draft::new("E0101", format!("there is no {} named {text}", noun(sort))).label("not defined");
    match hint {
        Hint::None | Hint::Similar(_) if sort == Sort::Game && text.trim_matches('`') == "pass" => {
            missing.help("`pass` is an option by itself, and leads back to its own braces: `{0 | pass}`")
        }
        Hint::None => missing,
        Hint::Similar(similar) => {
            Draft { message: format!("{}; did you mean {}?", missing.message, name(similar)), ..missing }
        }
        Hint::Itself => Draft::new("E0101", format!("{text} is used in its own definition"))
            .label("not defined yet")
            .note(format!("a {} may use only what stands above it", noun(sort)))
            .help(match sort {
                Sort::Game => "a game that returns to itself is written with a binder: `mu x. {x | }`",
                Sort::Proof => "a strategy that returns to itself is written `rec proof p : … = …`",
            }),
        Hint::DefinedLater(later) => Draft::new("E0101", format!("{text} is used before it is defined"))
            .label("not defined yet")
            .related(*later, "defined here")
            .help("move the definition above this statement"),
        Hint::InLibrary(module) => missing.help(format!("the built-in library has one: `import \"{module}\"`")),
        Hint::NotImported(hidden) => {
            missing.related(*hidden, "one is defined here, in a file that this one does not import")
        }
    }
}

pub fn defined_twice(text: &str, first: Span) -> Draft {
    Draft::new("E0102", format!("{text} is defined twice"))
        .label("defined again here")
        .related(first, "first defined here")
}

pub fn wrong_sort(text: &str, wanted: Sort, definition: Option<Span>) -> Draft {
    let found = if wanted == Sort::Game { Sort::Proof } else { Sort::Game };
    let draft = Draft::new("E0103", format!("{text} is a {}, not a {}", noun(found), noun(wanted)))
        .label(format!("a {} is needed here", noun(wanted)))
        .related(definition, "defined here");
    match wanted {
        Sort::Proof => draft.help("inside a term, games stand in angle brackets: `id<G>`, `σ<G>·f`, `f ;<G> g`"),
        Sort::Game => draft,
    }
}

pub fn wrong_arity(
    text: &str,
    (sort, in_angles): (Sort, bool),
    [expected, found]: [usize; 2],
    definition: Option<Span>,
) -> Draft {
    let count = |count: usize| counted(count, noun(sort), &format!("{}s", noun(sort)));
    let brackets = if in_angles { "angle brackets" } else { "parentheses" };
    let draft = Draft::new("E0104", format!("{text} takes {} in {brackets}", count(expected)))
        .label(format!("given {}", count(found)))
        .related(definition, "defined here");
    if (in_angles || sort == Sort::Proof) && definition.is_some() && expected > 0 {
        return draft.help("a lemma is given its games and then its proofs: `p<G, H>(f)`");
    }
    draft
}

pub fn not_dyadic(text: &str) -> Draft {
    Draft::new("E0105", format!("{text} is not a short game"))
        .label("in lowest terms, its denominator is not a power of 2")
        .note("the numbers with finitely many positions are the dyadic fractions, such as 1/2, 3/4 and 3/8")
}

pub fn count_after_arrows(text: &str) -> Draft {
    Draft::new("E0105", format!("{text} has both several arrows and a count"))
        .label("ambiguous")
        .help("write three ups as `^3` or `^^^`")
}

pub fn board(error: &BoardError) -> Draft {
    match *error {
        BoardError::Ragged { row, length, expected } => {
            Draft::new("E0106", "the rows of this board are not equally long").label(format!(
                "the {} row has {}, and the 1st has {expected}",
                ordinal(row as u64),
                counted(length, "cell", "cells")
            ))
        }
        BoardError::UnknownCell { cell, alphabet, .. } => {
            let cells: Vec<String> = alphabet.chars().map(|cell| format!("`{cell}`")).collect();
            Draft::new("E0106", format!("`{cell}` is not a cell of this board"))
                .label(format!("expected {}", listed(&cells, "or")))
        }
        BoardError::Illegal(ref reason) => {
            Draft::new("E0106", "the rules allow no such position").label(clipped(reason, 200))
        }
        BoardError::TooLarge => {
            Draft::new("E0502", format!("this is larger than the limit of {MOST_CELLS} cells or {LARGEST_HEAP} tokens"))
                .label("not checked")
        }
    }
}

pub fn not_in_hand(text: &str) -> Draft {
    let list = text.trim_matches('`');
    Draft::new("E0110", format!("{text} is a list of options, perhaps empty, and one game is needed here"))
        .label("none of its elements is in hand")
        .note(format!("only inside a reply `<{list}> => …` does `<{list}>` mean the option that Right chose"))
        .note(format!("to negate or add to every element, do so to their braces: `-{{{list} |}}`"))
}

pub fn misplaced_string() -> Draft {
    Draft::new("E0108", "a string is not a game")
        .label("a game is needed here")
        .help("give a board to its ruleset: `domineering(\"..|.#\")`")
}

pub fn misplaced_list(sort: Sort, length: usize) -> Draft {
    let (one, many, help) = match sort {
        Sort::Game => ("game", "games", "options are listed in braces, `{A, B | C}`, or after `±`"),
        Sort::Proof => {
            ("strategy", "strategies", "replies are listed as `[s₁, s₂ | r₁]`, or in two groups as `[(s₁, s₂), (r₁)]`")
        }
    };
    Draft::new("E0108", format!("these parentheses hold {}", counted(length, one, many)))
        .label(format!("one {one} is needed here"))
        .help(help)
}
