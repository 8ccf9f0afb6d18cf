//! That a use within a cycle makes something smaller.
//!
//! A measure is a list of numbers in dictionary order. In it a game stands for its *birthday*, the length of its longest
//! play, and a game's variable is also the variable for that number.

use super::{Facts, Substitution};
use crate::trusted::arithmetic::{Comparison, Formula, Number, Operator, Variable};
use crate::trusted::budget::Resource;
use crate::trusted::game::{Argument, GameError, Games, Parameter, Player, Shape};
use crate::trusted::kernel::Kernel;

impl Games {
    /// A measure, with these arguments for the parameters.
    pub fn measure_at(
        &self,
        measure: &[Number],
        parameters: &[Parameter],
        arguments: &[Argument],
    ) -> Result<Vec<Number>, GameError> {
        let mut substitution = Substitution::total(self);
        for (parameter, argument) in parameters.iter().zip(arguments) {
            let number = match argument {
                Argument::Number(number) => number.clone(),
                Argument::Game(shape) => self.birthday(shape)?,
            };
            substitution = substitution.with(&parameter.variable, Argument::Number(number));
        }
        substitution.numbers(measure)
    }

    fn birthday(&self, shape: &Shape) -> Result<Number, GameError> {
        self.budget().nested(|| match shape.summands() {
            [Shape::Variable(variable)] => Ok(variable.into()),
            [Shape::Negative(inner)] => self.birthday(inner),
            [only] if *only == Shape::ZERO => Ok(Number::ZERO),
            [first, rest @ ..] if !rest.is_empty() => {
                Ok(Number::binary(Operator::Plus, self.birthday(first)?, self.birthday(&Shape::sum(rest))?))
            }
            // Nothing is known of a fresh variable.
            _ => Ok((&self.fresh_variable(&"birthday".into())).into()),
        })
    }
}

impl Facts {
    /// The formulas, and that each option was born before its game.
    pub fn with_birthdays(&self) -> Vec<Formula> {
        let is_younger = |(option, _, game): &(Variable, Player, Variable)| {
            Formula::compare(&option.into(), Comparison::Less, &game.into())
        };
        self.formulas.iter().cloned().chain(self.options.iter().map(is_younger)).collect()
    }
}

impl Kernel {
    /// Whether the measure `after` must be smaller than `before`. A negative number counts as 0.
    pub fn is_smaller(&self, facts: &Facts, after: &[Number], before: &[Number]) -> Result<bool, GameError> {
        let mut no_rise = Vec::new();
        let mut cases = Vec::new();
        for (after, before) in after.iter().zip(before) {
            self.budget().spend(Resource::Steps, no_rise.len() as u64)?;
            let falls = [after, &Number::ZERO].map(|smaller| Formula::compare(smaller, Comparison::Less, before));
            cases.push(Formula::all(no_rise.iter().cloned().chain(falls)));
            no_rise.push(Formula::compare(after, Comparison::AtMost, before));
        }
        Ok(self.arithmetic().entails(&facts.with_birthdays(), &Formula::any(cases))?)
    }
}
