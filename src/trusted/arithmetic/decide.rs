//! Whether some facts imply a formula.

use std::rc::Rc;

use super::Formula;
use crate::trusted::budget::{Budget, Limit};

pub struct Arithmetic {
    budget: Rc<Budget>,
}

impl Arithmetic {
    pub fn new(budget: Rc<Budget>) -> Arithmetic {
        Arithmetic { budget }
    }

    /// Whether `goal` holds at all natural numbers at which every fact does.
    pub fn entails(&self, facts: &[Formula], goal: &Formula) -> Result<bool, Limit> {
        self.budget.poll()?;
        if goal.as_constant() == Some(true) || facts.contains(goal) { Ok(true) } else { Err(Limit::Undecidable) }
    }
}
