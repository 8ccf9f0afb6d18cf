//! The least numbers at which something fails.

use super::Context;
use crate::elaborate::statement::Elaborator;
use crate::solve::least;
use crate::trusted::arithmetic::{Formula, Number, Variable};
use crate::trusted::budget::{Budget, Limit};
use crate::trusted::game::{GameError, Sort};

#[derive(Clone, Debug, Default)]
pub struct Example {
    /// It is empty if there are no variables, or if their values are too large.
    pub numbers: Vec<(Variable, i128)>,
}

impl Example {
    /// "at m = 0, n = 3", or nothing.
    pub fn phrase(&self) -> String {
        let values: Vec<String> =
            self.numbers.iter().map(|(variable, value)| format!("{} = {value}", variable.name)).collect();
        if values.is_empty() { String::new() } else { format!("at {}", values.join(", ")) }
    }

    /// "at n = 3, " and then what happens there.
    pub fn leading(&self, what_happens: &str) -> String {
        if self.numbers.is_empty() { what_happens.to_owned() } else { format!("{}, {what_happens}", self.phrase()) }
    }

    pub fn value_of(&self, number: &Number, budget: &Budget) -> Option<i128> {
        number.value(&self.numbers, budget).ok().flatten()
    }
}

impl Elaborator<'_> {
    /// `None` if the facts entail the formula.
    pub fn counterexample_to(&mut self, context: &Context, formula: &Formula) -> Result<Option<Example>, GameError> {
        let arithmetic = self.program.kernel.arithmetic();
        let is_refuted = match arithmetic.entails(&context.facts.formulas, formula) {
            Ok(true) => return Ok(None),
            Ok(false) => true,
            // Trying small numbers may still refute a formula with a product.
            Err(Limit::Undecidable) => false,
            Err(limit) => return Err(limit.into()),
        };
        let numbers = context.variables.iter().filter(|parameter| parameter.sort == Sort::Number);
        let variables: Vec<Variable> = numbers.map(|parameter| parameter.variable.clone()).collect();
        match least(arithmetic, &variables, &context.facts.and(formula.clone().negated()).formulas) {
            Ok(Some(values)) => Ok(Some(Example { numbers: variables.into_iter().zip(values).collect() })),
            Err(limit @ Limit::Interrupted(_)) => Err(limit.into()),
            _ if is_refuted => Ok(Some(Example::default())),
            _ => Err(Limit::Undecidable.into()),
        }
    }
}
