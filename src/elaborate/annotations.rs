//! What elaboration found out about each piece of text, for an editor.

use super::expression::ExprId;
use super::program::Program;
use crate::kernel::{Sequent, TermId};
use crate::syntax::Span;

#[derive(Clone, Copy)]
pub enum Annotation {
    /// A subterm must prove this. One that answers several moves has several goals.
    Goal(Sequent),
    /// The core term that a subterm is at this goal.
    Term(TermId, Sequent),
    Game(ExprId),
}

impl Program {
    pub(super) fn annotate(&mut self, span: Span, annotation: Annotation) {
        self.annotations.iter_mut().for_each(|annotations| annotations.push((span, annotation)));
    }
}
