//! `auto` in a theorem.

use super::errors::Failure;
use super::place::Place;
use super::terms::{Built, SchemaElaborator};
use crate::syntax::Span;
use crate::trusted::induction::Goal;

impl SchemaElaborator<'_, '_> {
    pub fn auto(&mut self, span: Span, place: &Place, goal: &Goal) -> Built {
        self.fail(span, place, goal, Failure::NotFound, None)
    }
}
