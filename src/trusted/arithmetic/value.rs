//! The value of a number or a formula, once each variable has one. This is what they mean.

use super::{Comparison, Formula, Number, Operator, Variable};
use crate::trusted::budget::{Budget, Limit, Resource};

/// The number that each variable stands for. A later entry hides an earlier one.
pub type Assignment = [(Variable, i128)];

impl Operator {
    pub fn apply(self, left: i128, right: i128) -> Result<Option<i128>, Limit> {
        let value = match self {
            Operator::Div | Operator::Mod if left < 0 || right <= 0 => return Ok(None),
            Operator::Xor if left < 0 || right < 0 => return Ok(None),
            Operator::Plus => left.checked_add(right),
            Operator::Minus => left.checked_sub(right),
            Operator::Times => left.checked_mul(right),
            Operator::Div => Some(left / right),
            Operator::Mod => Some(left % right),
            Operator::Xor => Some(left ^ right),
            Operator::Min => Some(left.min(right)),
            Operator::Max => Some(left.max(right)),
        };
        value.map(Some).ok_or(Limit::NumberTooLarge)
    }
}

impl Comparison {
    pub fn holds(self, left: i128, right: i128) -> bool {
        match self {
            Comparison::Equal => left == right,
            Comparison::Less => left < right,
            Comparison::AtMost => left <= right,
        }
    }
}

impl Number {
    /// `None` if it has no value: see [`Operator`]. Nor has an index outside its table, or a negative argument.
    pub fn value(&self, assignment: &Assignment, budget: &Budget) -> Result<Option<i128>, Limit> {
        // The caller's step pays for one operation, and each further one costs another.
        let value_of = |number: &Number| {
            if !matches!(number, Number::Constant(_) | Number::Variable(_)) {
                budget.spend(Resource::Steps, 1)?;
            }
            budget.nested(|| number.value(assignment, budget))
        };
        match self {
            &Number::Constant(value) => Ok(Some(value)),
            Number::Variable(variable) => {
                Ok(assignment.iter().rfind(|entry| entry.0 == *variable).map(|entry| entry.1))
            }
            Number::Binary(operator, operands) => match (value_of(&operands[0])?, value_of(&operands[1])?) {
                (Some(left), Some(right)) => operator.apply(left, right),
                _ => Ok(None),
            },
            Number::If(condition, branches) => {
                value_of(if condition.holds(assignment, budget)? { &branches[0] } else { &branches[1] })
            }
            Number::Table(entries, index) => {
                let entry = value_of(index)?.and_then(|index| entries.get(usize::try_from(index).ok()?));
                entry.map_or(Ok(None), value_of)
            }
            Number::Call(function, arguments) => {
                budget.spend(Resource::Steps, 1)?;
                let mut inner = Vec::new();
                for (parameter, argument) in function.parameters().iter().zip(arguments.iter()) {
                    let Some(value) = value_of(argument)?.filter(|&value| value >= 0) else { return Ok(None) };
                    inner.push((parameter.clone(), value));
                }
                budget.nested(|| function.body().value(&inner, budget))
            }
        }
    }
}

impl Formula {
    /// For a formula without `Exists`, which only the automata can decide.
    pub fn holds(&self, assignment: &Assignment, budget: &Budget) -> Result<bool, Limit> {
        let holds = |formula: &Formula| {
            budget.spend(Resource::Steps, 1)?;
            budget.nested(|| formula.holds(assignment, budget))
        };
        let some_part_is = |parts: &[Formula], truth: bool| {
            for part in parts {
                if holds(part)? == truth {
                    return Ok(true);
                }
            }
            Ok(false)
        };
        match self {
            Formula::Compare(comparison, sides) => {
                let (left, right) = (sides[0].value(assignment, budget)?, sides[1].value(assignment, budget)?);
                Ok(left.zip(right).is_some_and(|(left, right)| comparison.holds(left, right)))
            }
            Formula::Not(inner) => Ok(!holds(inner)?),
            Formula::And(parts) => Ok(!some_part_is(parts, false)?),
            Formula::Or(parts) => some_part_is(parts, true),
            Formula::Exists(..) => Err(Limit::Undecidable),
        }
    }
}
