//! The least numbers that meet some formulas: counterexamples for messages, and the witnesses of `choose`.

use crate::trusted::arithmetic::{Arithmetic, Comparison, Formula, Number, Operator, Variable};
use crate::trusted::budget::{Budget, Limit, Resource};

/// How many values are tried one by one, before the automata are asked or after they have failed.
const TRIES: u32 = 20_000;

/// The least values of `variables`, in dictionary order, at which all the formulas hold for some values of the others.
///
/// Where that depends on a product of variables, the formulas do hold at the values, but perhaps at lesser ones too.
pub fn least(
    arithmetic: &Arithmetic,
    variables: &[Variable],
    formulas: &[Formula],
) -> Result<Option<Vec<i128>>, Limit> {
    let budget = arithmetic.budget();
    let formula = Formula::all(formulas.iter().cloned());
    let mut survey = Survey { budget, variables: variables.to_vec(), quantified: false };
    survey.formula(&formula)?;
    let search = |ceiling| {
        let mut search = Search { budget, formula: &formula, ceiling, tries: TRIES, values: Vec::new() };
        let outcome = if survey.quantified { Outcome::Unknown } else { search.extend(&survey.variables)? };
        Ok((outcome, search.values.iter().take(variables.len()).map(|entry| entry.1).collect()))
    };
    match search(None)? {
        (Outcome::Found, values) => return Ok(Some(values)),
        (Outcome::Impossible, _) => return Ok(None),
        (Outcome::Unknown, _) => {}
    }
    let answer = by_bisection(arithmetic, variables, formulas);
    if answer == Err(Limit::Undecidable) {
        for ceiling in (0..14).map(|digits| 1 << digits) {
            if let (Outcome::Found, values) = search(Some(ceiling))? {
                return Ok(Some(values));
            }
        }
    }
    answer
}

/// Fixes the variables in turn, by asking the automata whether each can be at most so much.
fn by_bisection(
    arithmetic: &Arithmetic,
    variables: &[Variable],
    formulas: &[Formula],
) -> Result<Option<Vec<i128>>, Limit> {
    let never = Formula::constant(false);
    if arithmetic.entails(formulas, &never)? {
        return Ok(None);
    }
    let (mut facts, mut values) = (formulas.to_vec(), Vec::new());
    for variable in variables {
        let compared = |comparison, value| Formula::compare(&variable.into(), comparison, &Number::Constant(value));
        let exceeds =
            |bound| arithmetic.entails(&[&facts[..], &[compared(Comparison::AtMost, bound)]].concat(), &never);
        let (mut low, mut high) = (0, 0i128);
        while exceeds(high)? {
            low = high + 1;
            high = low.checked_add(high).ok_or(Limit::NumberTooLarge)?;
        }
        while low < high {
            let middle = low + (high - low) / 2;
            if exceeds(middle)? { low = middle + 1 } else { high = middle }
        }
        facts.push(compared(Comparison::Equal, low));
        values.push(low);
    }
    Ok(Some(values))
}

/// Lists the variables of a formula, unless it has an `Exists` and so cannot be evaluated.
struct Survey<'a> {
    budget: &'a Budget,
    variables: Vec<Variable>,
    quantified: bool,
}

impl Survey<'_> {
    fn formula(&mut self, formula: &Formula) -> Result<(), Limit> {
        self.budget.spend(Resource::Steps, 1)?;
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
        self.budget.spend(Resource::Steps, 1)?;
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

#[derive(PartialEq, Eq)]
enum Outcome {
    Found,
    Impossible,
    Unknown,
}

/// The values from the first to the second, or without end.
type Range = (i128, i128);

const ENDLESS: i128 = i128::MAX;

/// Tries values in dictionary order, within the ranges that the linear comparisons leave.
struct Search<'a> {
    budget: &'a Budget,
    formula: &'a Formula,
    /// With one, larger values are passed over, so what is found may not be least.
    ceiling: Option<i128>,
    tries: u32,
    values: Vec<(Variable, i128)>,
}

impl Search<'_> {
    fn extend(&mut self, open: &[Variable]) -> Result<Outcome, Limit> {
        self.budget.spend(Resource::Steps, 1)?;
        let Some((variable, later)) = open.split_first() else {
            return match self.formula.holds(&self.values, self.budget) {
                Ok(holds) => Ok(if holds { Outcome::Found } else { Outcome::Impossible }),
                Err(Limit::NumberTooLarge | Limit::Undecidable) => Ok(Outcome::Unknown),
                Err(limit) => Err(limit),
            };
        };
        let (low, high) = self.range(self.formula, variable);
        // Without an end, only a value that is found settles anything, so few are worth trying.
        let last = match self.ceiling {
            Some(ceiling) => high.min(low.saturating_add(ceiling)),
            None if high == ENDLESS => low.saturating_add(256),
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
        Ok(if last == high || self.ceiling.is_some() { Outcome::Impossible } else { Outcome::Unknown })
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
