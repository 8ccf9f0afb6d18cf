//! Tries small numbers one by one, which is far cheaper than an automaton when it works.

use crate::trusted::arithmetic::{Comparison, Formula, Number, Operator, Variable};
use crate::trusted::budget::{Budget, Limit, Resource};

/// How many values one search tries.
const TRIES: u32 = 20_000;

/// How many of them go to a variable that has no upper bound, and so cannot be shown impossible.
const ENDLESS_TRIES: i128 = 256;

/// With a `span`, each variable takes only that many values past its first, so what is found may not be least.
pub fn search(
    formula: &Formula,
    variables: &[Variable],
    span: Option<i128>,
    budget: &Budget,
) -> Result<Outcome, Limit> {
    let mut survey = Survey { budget, variables: variables.to_vec(), nodes: 0, quantified: false };
    survey.formula(formula)?;
    if survey.quantified {
        return Ok(Outcome::Unknown);
    }
    let cost = 1 + survey.nodes / 16;
    let mut search = Search { budget, formula, cost, span, tries: TRIES, wanted: variables.len(), values: Vec::new() };
    search.extend(&survey.variables)
}

/// Lists the variables of a formula, unless it has an `Exists` and so cannot be evaluated.
struct Survey<'a> {
    budget: &'a Budget,
    variables: Vec<Variable>,
    nodes: u64,
    quantified: bool,
}

impl Survey<'_> {
    fn count(&mut self, nodes: u64) -> Result<(), Limit> {
        self.nodes += nodes;
        self.budget.spend(Resource::Steps, nodes)
    }

    fn formula(&mut self, formula: &Formula) -> Result<(), Limit> {
        self.count(1)?;
        self.budget.nested(|| match formula {
            Formula::Compare(_, sides) => self.numbers(&sides[..]),
            Formula::Not(inner) => self.formula(inner),
            Formula::And(parts) | Formula::Or(parts) => parts.iter().try_for_each(|part| self.formula(part)),
            Formula::Exists(..) => {
                self.quantified = true;
                Ok(())
            }
        })
    }

    fn numbers(&mut self, numbers: &[Number]) -> Result<(), Limit> {
        self.count(numbers.len() as u64)?;
        numbers.iter().try_for_each(|number| {
            self.budget.nested(|| match number {
                Number::Constant(_) => Ok(()),
                Number::Variable(variable) => {
                    if !self.variables.contains(variable) {
                        self.variables.push(variable.clone());
                    }
                    Ok(())
                }
                Number::Binary(_, operands) => self.numbers(&operands[..]),
                Number::If(condition, branches) => self.formula(condition).and_then(|()| self.numbers(&branches[..])),
                Number::Table(entries, index) => {
                    self.numbers(entries).and_then(|()| self.numbers(&[(**index).clone()]))
                }
                Number::Call(_, arguments) => self.numbers(arguments),
            })
        })
    }
}

pub enum Outcome {
    Found(Vec<i128>),
    Impossible,
    Unknown,
}

/// The values from the first to the second, which may be [`ENDLESS`].
type Range = (i128, i128);

const ENDLESS: i128 = i128::MAX;

/// Tries values in dictionary order, within the ranges that the linear comparisons leave.
struct Search<'a> {
    budget: &'a Budget,
    formula: &'a Formula,
    /// The steps that one try counts as.
    cost: u64,
    span: Option<i128>,
    tries: u32,
    /// How many of the first variables were asked for.
    wanted: usize,
    values: Vec<(Variable, i128)>,
}

impl Search<'_> {
    fn extend(&mut self, open: &[Variable]) -> Result<Outcome, Limit> {
        self.budget.spend(Resource::Steps, self.cost)?;
        let Some((variable, later)) = open.split_first() else {
            return match self.formula.holds(&self.values, self.budget) {
                Ok(true) => Ok(Outcome::Found(self.values[..self.wanted].iter().map(|entry| entry.1).collect())),
                Ok(false) => Ok(Outcome::Impossible),
                Err(Limit::NumberTooLarge | Limit::Undecidable) => Ok(Outcome::Unknown),
                Err(limit) => Err(limit),
            };
        };
        let (low, high) = self.range(self.formula, variable);
        let last = match self.span {
            Some(span) => high.min(low.saturating_add(span)),
            None if high == ENDLESS => low.saturating_add(ENDLESS_TRIES),
            None => high,
        };
        for value in low..=last {
            let Some(tries) = self.tries.checked_sub(1) else { return Ok(Outcome::Unknown) };
            self.tries = tries;
            self.values.push((variable.clone(), value));
            match self.budget.nested(|| self.extend(later))? {
                Outcome::Impossible => self.values.pop(),
                outcome => return Ok(outcome),
            };
        }
        Ok(if high != ENDLESS || self.span.is_some() { Outcome::Impossible } else { Outcome::Unknown })
    }

    /// Outside it the formula is false, whatever the later variables are. The survey has bounded the depth.
    fn range(&self, formula: &Formula, variable: &Variable) -> Range {
        let range_of = |part| self.range(part, variable);
        match formula {
            Formula::Compare(comparison, sides) => self.solve(*comparison, sides, variable).unwrap_or((0, ENDLESS)),
            Formula::And(parts) => parts.iter().map(range_of).fold((0, ENDLESS), |a, b| (a.0.max(b.0), a.1.min(b.1))),
            Formula::Or(parts) => {
                let possible = parts.iter().map(range_of).filter(|(low, high)| low <= high);
                possible.fold((ENDLESS, -1), |a, b| (a.0.min(b.0), a.1.max(b.1)))
            }
            Formula::Not(_) | Formula::Exists(..) => (0, ENDLESS),
        }
    }

    fn solve(&self, comparison: Comparison, [left, right]: &[Number; 2], variable: &Variable) -> Option<Range> {
        let mut sum = Sum::default();
        self.add(&mut sum, 1, left, variable)?;
        self.add(&mut sum, -1, right, variable)?;
        let constant = sum.constant.checked_add(i128::from(comparison == Comparison::Less))?;
        let mut range = (0, ENDLESS);
        // Narrows the range to where `factor * variable + constant <= 0`.
        let mut narrow = |factor: i128, constant: i128| {
            match factor.signum() {
                1 => range.1 = constant.checked_neg()?.div_euclid(factor),
                -1 => range.0 = constant.checked_neg()?.div_euclid(factor.checked_neg()?).checked_neg()?.max(0),
                _ if constant > 0 => range.1 = -1,
                _ => {}
            }
            Some(())
        };
        if !sum.later_subtract {
            narrow(sum.factor, constant)?;
        }
        if comparison == Comparison::Equal && !sum.later_add {
            narrow(sum.factor.checked_neg()?, constant.checked_neg()?)?;
        }
        Some(range)
    }

    /// Adds `times * number` to the sum, if it is linear.
    fn add(&self, sum: &mut Sum, times: i128, number: &Number, variable: &Variable) -> Option<()> {
        let fixed = |number: &Number| match number {
            &Number::Constant(value) => Some(value),
            Number::Variable(name) => self.values.iter().rfind(|entry| entry.0 == *name).map(|entry| entry.1),
            _ => None,
        };
        if let Some(value) = fixed(number) {
            sum.constant = sum.constant.checked_add(value.checked_mul(times)?)?;
            return Some(());
        }
        match number {
            Number::Variable(name) if name == variable => sum.factor = sum.factor.checked_add(times)?,
            Number::Variable(_) if times < 0 => sum.later_subtract = true,
            Number::Variable(_) => sum.later_add = true,
            Number::Binary(operator @ (Operator::Plus | Operator::Minus), operands) => {
                self.add(sum, times, &operands[0], variable)?;
                let times = if *operator == Operator::Plus { times } else { times.checked_neg()? };
                self.add(sum, times, &operands[1], variable)?;
            }
            Number::Binary(Operator::Times, operands) => {
                let (factor, other) = (0..2).find_map(|side| Some((fixed(&operands[side])?, &operands[1 - side])))?;
                self.add(sum, times.checked_mul(factor)?, other, variable)?;
            }
            _ => return None,
        }
        Some(())
    }
}

/// `factor * variable + constant`, and multiples of later variables, of which only the signs are kept.
#[derive(Default)]
struct Sum {
    factor: i128,
    constant: i128,
    later_add: bool,
    later_subtract: bool,
}
