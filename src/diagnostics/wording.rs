//! The writer of phrases for messages and verdicts. It only reads, and runs no search.

use std::cell::OnceCell;
use std::rc::Rc;

use super::diagnostic::Location;
use super::excerpt::locate;
use crate::environment::{Environment, Meaning};
use crate::print::Notation;
use crate::syntax::Span;

/// Puts games, terms and moves into words, with the user's names for games.
pub struct Wording<'a> {
    pub env: &'a Environment,
    pub notation: Notation,
    /// Whether some file calls `nim`, so that nimbers are spoken of as heaps.
    pub(super) uses_nim: OnceCell<bool>,
}

impl<'a> Wording<'a> {
    pub fn new(env: &'a Environment, ascii: bool) -> Self {
        let mut notation = Notation::new(env, ascii);
        for definition in &env.definitions {
            if let Meaning::Game { parameters, body } = &definition.meaning
                && let Some(value) = env.expressions[*body].value
                && parameters.is_empty()
                && env.kernel.games().as_literal(value).is_none()
            {
                notation.names.entry(value).or_insert_with(|| Rc::clone(&definition.name));
            }
        }
        Wording { env, notation, uses_nim: OnceCell::new() }
    }

    pub fn locate(&self, span: Span) -> Location {
        locate(&self.env.sources, span)
    }
}
