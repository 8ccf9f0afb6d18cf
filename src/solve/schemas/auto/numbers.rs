//! Collects the terms of a number, and solves an equation for a variable.

use std::rc::Rc;

use crate::graph::walk::deeper;
use crate::strategy::variables::in_number;
use crate::trusted::arithmetic::{Number, Operator, Variable};
use crate::trusted::game::{Argument, Shape};

/// Multiples of terms that are no sums, and a constant.
#[derive(Clone, Default)]
pub struct Linear {
    pub terms: Vec<(i128, Number)>,
    pub constant: i128,
}

impl Linear {
    /// `left - right`, unless that overflows.
    pub fn difference(left: &Number, right: &Number) -> Option<Linear> {
        let mut linear = Linear::default();
        linear.add(1, left)?;
        linear.add(-1, right)?;
        linear.terms.retain(|term| term.0 != 0);
        Some(linear)
    }

    fn add(&mut self, times: i128, number: &Number) -> Option<()> {
        deeper(|| match number {
            Number::Binary(operator @ (Operator::Plus | Operator::Minus), operands) => {
                self.add(times, &operands[0])?;
                self.add(if *operator == Operator::Plus { times } else { -times }, &operands[1])
            }
            Number::Binary(operator, operands) => match (operator, tidy(&operands[0]), tidy(&operands[1])) {
                (Operator::Times, Number::Constant(factor), other)
                | (Operator::Times, other, Number::Constant(factor)) => {
                    self.add(small(times.checked_mul(factor))?, &other)
                }
                (_, Number::Constant(left), Number::Constant(right)) => {
                    self.add(times, &Number::Constant(operator.apply(left, right).ok()??))
                }
                (Operator::Xor, left, right) => match xor([xor_operands(&left), xor_operands(&right)].concat()) {
                    whole @ Number::Binary(Operator::Xor, _) => self.add_term(times, whole),
                    only => self.add(times, &only),
                },
                (_, left, right) => self.add_term(times, Number::binary(*operator, left, right)),
            },
            &Number::Constant(value) => {
                self.constant = small(self.constant.checked_add(value.checked_mul(times)?))?;
                Some(())
            }
            Number::Call(function, arguments) => {
                self.add_term(times, Number::Call(function.clone(), arguments.iter().map(tidy).collect()))
            }
            Number::Variable(_) | Number::If(..) | Number::Table(..) => self.add_term(times, number.clone()),
        })
    }

    fn add_term(&mut self, times: i128, term: Number) -> Option<()> {
        match self.terms.iter_mut().find(|known| known.1 == term) {
            Some(known) => known.0 = small(known.0.checked_add(times))?,
            None => self.terms.push((times, term)),
        }
        Some(())
    }

    pub fn negated(&self) -> Linear {
        Linear {
            terms: self.terms.iter().map(|(times, term)| (-times, term.clone())).collect(),
            constant: -self.constant,
        }
    }

    /// What is added, without what is taken away.
    pub fn positive_part(&self) -> Linear {
        Linear { terms: self.terms.iter().filter(|term| term.0 > 0).cloned().collect(), constant: self.constant.max(0) }
    }

    /// Whether it is plainly no less than its constant.
    pub fn only_adds(&self) -> bool {
        let is_natural = |term: &Number| {
            matches!(term, Number::Variable(_) | Number::Binary(Operator::Xor | Operator::Div | Operator::Mod, _))
        };
        self.terms.iter().all(|(times, term)| *times > 0 && is_natural(term))
    }

    /// What is added comes before what is taken away.
    pub fn number(&self) -> Number {
        let multiple = |times: i128, term: &Number| match times {
            1 => term.clone(),
            _ => Number::binary(Operator::Times, Number::Constant(times), term.clone()),
        };
        let added = self.terms.iter().filter(|term| term.0 > 0).map(|(times, term)| multiple(*times, term));
        let sum = added.reduce(|sum, term| Number::binary(Operator::Plus, sum, term));
        let constant = if sum.is_some() { self.constant } else { 0 };
        let taken = self.terms.iter().filter(|term| term.0 < 0).map(|(times, term)| multiple(-times, term));
        let number = taken.fold(sum.unwrap_or(Number::Constant(self.constant)), |sum, term| {
            Number::binary(Operator::Minus, sum, term)
        });
        match constant {
            0 => number,
            1.. => Number::binary(Operator::Plus, number, Number::Constant(constant)),
            _ => Number::binary(Operator::Minus, number, Number::Constant(-constant)),
        }
    }
}

/// Keeps clear of the ends of the range, so that a sign may be changed or 1 added.
fn small(number: Option<i128>) -> Option<i128> {
    number.filter(|number| number.unsigned_abs() < 1 << 120)
}

fn xor_operands(number: &Number) -> Vec<Number> {
    match number {
        Number::Binary(Operator::Xor, operands) => deeper(|| operands.iter().flat_map(xor_operands).collect()),
        _ => vec![number.clone()],
    }
}

/// Two equal operands cancel.
fn xor(operands: Vec<Number>) -> Number {
    let mut kept: Vec<Number> = Vec::new();
    for operand in operands.into_iter().filter(|operand| *operand != Number::ZERO) {
        match kept.iter().position(|other| *other == operand) {
            Some(place) => drop(kept.remove(place)),
            None => kept.push(operand),
        }
    }
    kept.into_iter().reduce(|left, right| Number::binary(Operator::Xor, left, right)).unwrap_or(Number::ZERO)
}

/// It has the same value wherever the number has one.
pub fn tidy(number: &Number) -> Number {
    Linear::difference(number, &Number::ZERO).map_or_else(|| number.clone(), |linear| linear.number())
}

pub fn tidy_argument(argument: &Argument) -> Argument {
    match argument {
        Argument::Number(number) => Argument::Number(tidy(number)),
        Argument::Game(shape) => Argument::Game(tidy_shape(shape)),
    }
}

pub fn tidy_shape(shape: &Shape) -> Shape {
    deeper(|| match shape {
        Shape::Call(family, arguments) => Shape::Call(*family, arguments.iter().map(tidy_argument).collect()),
        Shape::Negative(inner) => Shape::Negative(Rc::new(tidy_shape(inner))),
        Shape::Sum(parts) => Shape::Sum(parts.iter().map(tidy_shape).collect()),
        Shape::Closed(_) | Shape::Variable(_) | Shape::Braces(_) => shape.clone(),
    })
}

/// What the variable must be for two numbers to be equal, if it occurs once, and only beneath `+`, `-` and `xor`.
pub fn isolate(variable: &Variable, left: &Number, right: &Number) -> Option<Number> {
    let has_variable = |number: &Number| in_number(number).contains(variable);
    let mut rest = Linear::difference(left, right)?;
    let mine: Vec<(i128, Number)> = rest.terms.extract_if(.., |term| has_variable(&term.1)).collect();
    let (term, value) = match &mine[..] {
        [(1, term)] => (term, rest.negated().number()),
        [(-1, term)] => (term, rest.number()),
        _ => return None,
    };
    match term {
        Number::Variable(_) => Some(value),
        Number::Binary(Operator::Xor, _) => {
            let (mine, others): (Vec<Number>, Vec<Number>) = xor_operands(term).into_iter().partition(has_variable);
            let [operand] = &mine[..] else { return None };
            deeper(|| isolate(variable, operand, &xor([xor_operands(&value), others].concat())))
        }
        _ => None,
    }
}
