//! Works out what can be worked out in a number, and collects the terms of its sums.

use std::rc::Rc;

use crate::trusted::arithmetic::{Formula, Number, Operator, Variable};
use crate::trusted::budget::{Budget, DEEPEST, Limits};

/// Numbers share their parts, so a small one may be vast when written out. What lies past this is left as it is.
const MOST_NODES: u32 = 100_000;

/// Multiples of terms, in the order in which they first came. The constant is the multiple of `None`.
type Terms = Vec<(i128, Option<Number>)>;

pub struct Tidier {
    values: Vec<(Variable, i128)>,
    /// A message is written even after the kernel's budget has run out.
    budget: Budget,
    nodes: u32,
    depth: u32,
}

impl Tidier {
    pub fn new(values: Vec<(Variable, i128)>) -> Tidier {
        let limits = Limits { steps: MOST_NODES.into(), ..Limits::default() };
        Tidier { values, budget: Budget::new(&limits, None), nodes: 0, depth: 0 }
    }

    pub fn number(&mut self, number: &Number) -> Number {
        self.terms(number).map_or_else(|| number.clone(), sum)
    }

    /// `None` if the work is too deep or too long.
    fn nested<T>(&mut self, work: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        if self.depth >= DEEPEST || self.nodes >= MOST_NODES {
            return None;
        }
        (self.depth, self.nodes) = (self.depth + 1, self.nodes + 1);
        let result = work(self);
        self.depth -= 1;
        result
    }

    fn terms(&mut self, number: &Number) -> Option<Terms> {
        self.nested(|tidier| match number {
            Number::Binary(operator, operands) => {
                let (left, right) = (tidier.terms(&operands[0])?, tidier.terms(&operands[1])?);
                binary(*operator, left, right)
            }
            _ => tidier.terms_of_other(number),
        })
    }

    fn terms_of_other(&mut self, number: &Number) -> Option<Terms> {
        let term = match number {
            Number::Variable(variable) => match self.values.iter().rfind(|entry| entry.0 == *variable) {
                Some(entry) => Number::Constant(entry.1),
                None => number.clone(),
            },
            Number::If(condition, branches) => match self.truth(condition) {
                Some(truth) => return self.terms(&branches[usize::from(!truth)]),
                None => Number::If(condition.clone(), Rc::new(branches.each_ref().map(|branch| self.number(branch)))),
            },
            Number::Table(entries, index) => {
                let index = self.number(index);
                match constant(&index).and_then(|index| entries.get(usize::try_from(index).ok()?)) {
                    Some(entry) => return self.terms(entry),
                    None => Number::Table(entries.iter().map(|entry| self.number(entry)).collect(), Rc::new(index)),
                }
            }
            Number::Call(function, arguments) => {
                let arguments: Rc<[Number]> = arguments.iter().map(|argument| self.number(argument)).collect();
                // `K(3)` is as the user wrote it, unless numbers are being put in.
                let is_wanted = !self.values.is_empty() && arguments.iter().all(|given| constant(given).is_some());
                let call = Number::Call(function.clone(), arguments);
                let value = is_wanted.then(|| call.value(&[], &self.budget).ok().flatten()).flatten();
                value.map_or(call, Number::Constant)
            }
            Number::Constant(_) | Number::Binary(..) => number.clone(),
        };
        Some(single(term))
    }

    /// Whether a condition holds, if that depends on no variable.
    fn truth(&mut self, formula: &Formula) -> Option<bool> {
        self.nested(|tidier| match formula {
            Formula::Compare(comparison, sides) => {
                let [left, right] = sides.each_ref().map(|side| tidier.number(side));
                constant(&left).and(constant(&right))?;
                Formula::compare(&left, *comparison, &right).holds(&[], &tidier.budget).ok()
            }
            Formula::Not(inner) => tidier.truth(inner).map(|truth| !truth),
            Formula::And(parts) | Formula::Or(parts) => {
                let decisive = matches!(formula, Formula::Or(_));
                let truths: Vec<Option<bool>> = parts.iter().map(|part| tidier.truth(part)).collect();
                let is_decided = truths.contains(&Some(decisive));
                if is_decided { Some(decisive) } else { (!truths.contains(&None)).then_some(!decisive) }
            }
            Formula::Exists(..) => None,
        })
    }
}

pub fn constant(number: &Number) -> Option<i128> {
    if let Number::Constant(value) = *number { Some(value) } else { None }
}

fn single(term: Number) -> Terms {
    vec![constant(&term).map_or((1, Some(term)), |value| (value, None))]
}

fn binary(operator: Operator, left: Terms, right: Terms) -> Option<Terms> {
    let value_of = |terms: &Terms| {
        let has_variable = terms.iter().any(|(multiple, term)| *multiple != 0 && term.is_some());
        (!has_variable).then(|| terms.iter().map(|term| term.0).sum::<i128>())
    };
    let collected = match (operator, value_of(&left), value_of(&right)) {
        (_, Some(left), Some(right)) => operator.apply(left, right).ok().flatten().map(|value| vec![(value, None)]),
        (Operator::Plus, ..) => added(left.clone(), 1, &right),
        (Operator::Minus, ..) => added(left.clone(), -1, &right),
        (Operator::Times, Some(factor), _) => added(Vec::new(), factor, &right),
        (Operator::Times, _, Some(factor)) => added(Vec::new(), factor, &left),
        _ => None,
    };
    collected.or_else(|| Some(single(Number::binary(operator, sum(left), sum(right)))))
}

/// `terms + factor · others`, unless that overflows.
fn added(mut terms: Terms, factor: i128, others: &Terms) -> Option<Terms> {
    for (multiple, term) in others {
        let multiple = multiple.checked_mul(factor)?;
        match terms.iter_mut().find(|known| known.1 == *term) {
            Some(known) => known.0 = known.0.checked_add(multiple)?,
            None => terms.push((multiple, term.clone())),
        }
    }
    terms.retain(|term| term.0 != 0);
    terms.iter().all(|term| term.0 != i128::MIN).then_some(terms)
}

fn sum(mut terms: Terms) -> Number {
    // `n - 1` reads better than `-1 + n`.
    if let Some(positive) = terms.iter().position(|term| term.0 > 0) {
        terms[..=positive].rotate_right(1);
    }
    let product = |multiple: i128, term: Option<Number>| match term {
        None => Number::Constant(multiple),
        Some(term) if multiple == 1 => term,
        Some(term) => Number::binary(Operator::Times, Number::Constant(multiple), term),
    };
    let add = |sum: Option<Number>, (multiple, term): (i128, Option<Number>)| {
        Some(match sum {
            None if multiple > 0 || term.is_none() => product(multiple, term),
            Some(sum) if multiple > 0 => Number::binary(Operator::Plus, sum, product(multiple, term)),
            sum => Number::binary(Operator::Minus, sum.unwrap_or(Number::ZERO), product(-multiple, term)),
        })
    };
    terms.into_iter().fold(None, add).unwrap_or(Number::ZERO)
}
