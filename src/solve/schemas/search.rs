//! `auto` in a theorem.

use super::route;
use crate::trusted::arithmetic::Number;
use crate::trusted::game::{GameError, Parameter};
use crate::trusted::induction::{Facts, Goal, Schema, TheoremId};
use crate::trusted::kernel::Kernel;

/// What a search may use.
pub struct Known {
    /// The proved theorems in scope, one for each part.
    pub earlier: Vec<TheoremId>,
    /// The parts of the theorem in hand.
    pub own: Vec<TheoremId>,
    /// Its parameters, as the variables in the goal.
    pub parameters: Vec<Parameter>,
    pub decreasing: Option<Vec<Number>>,
    pub hypotheses: Vec<Goal>,
}

pub fn find_schema(kernel: &Kernel, known: &Known, facts: &Facts, goal: &Goal) -> Result<Option<Schema>, GameError> {
    match known.hypotheses.iter().position(|hypothesis| hypothesis == goal) {
        Some(index) => Ok(Some(Schema::Hypothesis(index))),
        None => route(kernel, facts, goal, None),
    }
}
