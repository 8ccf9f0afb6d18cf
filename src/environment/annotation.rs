//! What elaboration found out about each piece of text, for an editor.

use super::expression::ExprId;
use crate::trusted::kernel::{Sequent, TermId};

#[derive(Clone, Copy)]
pub enum Annotation {
    /// A subterm must prove this. One that answers several moves has several goals.
    Goal(Sequent),
    /// The core term that a subterm is at this goal.
    Term(TermId, Sequent),
    Game(ExprId),
}
