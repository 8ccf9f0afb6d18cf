//! What the variables and the hypotheses of a theorem's proof stand for, at one place of one instance.

use crate::rewrite::RewriteError;
use crate::strategy::least;
use crate::trusted::arithmetic::{Formula, Number, Variable};
use crate::trusted::budget::Limit;
use crate::trusted::game::{Argument, GameError, GameId, Shape, Values};
use crate::trusted::induction::{Goal, Substitution};
use crate::trusted::kernel::{Kernel, Sequent, TermId};

#[derive(Clone)]
pub struct Scope {
    pub values: Values,
    /// One for each of the theorem's hypotheses, and then for each `match` around this place.
    pub proofs: Vec<TermId>,
}

impl Scope {
    pub fn game(&self, kernel: &Kernel, shape: &Shape) -> Result<GameId, GameError> {
        kernel.games().evaluate(shape, &mut self.values.clone())
    }

    pub fn sequent(&self, kernel: &Kernel, goal: &Goal) -> Result<Sequent, GameError> {
        Ok(Sequent {
            kind: goal.kind,
            source: self.game(kernel, &goal.source)?,
            target: self.game(kernel, &goal.target)?,
        })
    }

    pub fn holds(&self, kernel: &Kernel, condition: &Formula) -> Result<bool, GameError> {
        match condition.holds(&self.values.numbers, kernel.budget()) {
            Err(Limit::Undecidable) => Ok(kernel.arithmetic().entails(&[], &self.put_into(kernel, condition, &[])?)?),
            answer => Ok(answer?),
        }
    }

    /// The same scope, with the least numbers in dictionary order that meet the condition.
    pub fn with_least(
        &self,
        kernel: &Kernel,
        variables: &[Variable],
        condition: &Formula,
    ) -> Result<Scope, RewriteError> {
        let numbers = least(kernel.arithmetic(), variables, &[self.put_into(kernel, condition, variables)?])?;
        let numbers = numbers.ok_or(RewriteError::Internal("unrolling found nothing to choose"))?;
        let mut inner = self.clone();
        inner.values.numbers.extend(variables.iter().cloned().zip(numbers));
        Ok(inner)
    }

    /// The formula with a value for each variable but those that are `kept`.
    fn put_into(&self, kernel: &Kernel, formula: &Formula, kept: &[Variable]) -> Result<Formula, GameError> {
        let mut substitution = Substitution::partial(kernel.games());
        for (variable, value) in self.values.numbers.iter().filter(|entry| !kept.contains(&entry.0)) {
            substitution = substitution.with(variable, Argument::Number(Number::Constant(*value)));
        }
        substitution.formula(formula)
    }
}
