#![expect(clippy::erasing_op, clippy::modulo_one, reason = "the operators build terms here, and compute nothing")]

mod limits;
mod products;
mod random;
mod sentences;
mod values;

use std::ops::{Add, BitAnd, BitOr, BitXor, Div, Mul, Not, Rem, Sub};
use std::rc::Rc;

use super::{Arithmetic, Comparison, Formula, Function, Number, Operator, Variable};
use crate::trusted::budget::{Budget, Limit, Limits};

fn with_limits(limits: &Limits) -> Arithmetic {
    Arithmetic::new(Rc::new(Budget::new(limits, None)))
}

fn arithmetic() -> Arithmetic {
    with_limits(&Limits::default())
}

fn entails(facts: &[Formula], goal: Formula) -> Result<bool, Limit> {
    arithmetic().entails(facts, &goal)
}

fn variable(id: u64) -> Variable {
    Variable { id, name: "x".into() }
}

/// A number that Rust's operators apply to.
#[derive(Clone)]
struct Term(Number);

fn variables<const N: usize>() -> [Term; N] {
    std::array::from_fn(|id| Term(Number::Variable(variable(id as u64))))
}

fn constant(value: i128) -> Term {
    Term(Number::Constant(value))
}

impl From<i128> for Term {
    fn from(value: i128) -> Term {
        constant(value)
    }
}

impl From<&Term> for Term {
    fn from(term: &Term) -> Term {
        term.clone()
    }
}

fn binary(operator: Operator, left: impl Into<Term>, right: impl Into<Term>) -> Term {
    Term(Number::binary(operator, left.into().0, right.into().0))
}

macro_rules! operators {
    ($($name:ident $method:ident $operator:ident),*) => {$(
        impl<T: Into<Term>> $name<T> for Term {
            type Output = Term;
            fn $method(self, other: T) -> Term {
                binary(Operator::$operator, self, other)
            }
        }
        impl<T: Into<Term>> $name<T> for &Term {
            type Output = Term;
            fn $method(self, other: T) -> Term {
                binary(Operator::$operator, self, other)
            }
        }
    )*};
}

operators!(Add add Plus, Sub sub Minus, Mul mul Times, Div div Div, Rem rem Mod, BitXor bitxor Xor);

/// `a & b`, `a | b` and `!a`, just as written.
impl BitAnd for Formula {
    type Output = Formula;
    fn bitand(self, other: Formula) -> Formula {
        Formula::And(Rc::new([self, other]))
    }
}

impl BitOr for Formula {
    type Output = Formula;
    fn bitor(self, other: Formula) -> Formula {
        Formula::Or(Rc::new([self, other]))
    }
}

impl Not for Formula {
    type Output = Formula;
    fn not(self) -> Formula {
        Formula::Not(Rc::new(self))
    }
}

fn equal(left: impl Into<Term>, right: impl Into<Term>) -> Formula {
    Formula::compare(&left.into().0, Comparison::Equal, &right.into().0)
}

fn less(left: impl Into<Term>, right: impl Into<Term>) -> Formula {
    Formula::compare(&left.into().0, Comparison::Less, &right.into().0)
}

fn at_most(left: impl Into<Term>, right: impl Into<Term>) -> Formula {
    Formula::compare(&left.into().0, Comparison::AtMost, &right.into().0)
}

fn as_variable(term: &Term) -> Variable {
    let Number::Variable(variable) = &term.0 else { panic!("not a variable") };
    variable.clone()
}

fn exists(variable: &Term, body: Formula) -> Formula {
    Formula::Exists(as_variable(variable), Rc::new(body))
}

fn choice(condition: Formula, then: impl Into<Term>, otherwise: impl Into<Term>) -> Term {
    Term(Number::If(Rc::new(condition), Rc::new([then.into().0, otherwise.into().0])))
}

fn table(entries: &[i128], index: impl Into<Term>) -> Term {
    Term(Number::Table(entries.iter().map(|&entry| Number::Constant(entry)).collect(), Rc::new(index.into().0)))
}

fn function(parameters: &[&Term], body: Term) -> Rc<Function> {
    Function::new("f".into(), parameters.iter().map(|parameter| as_variable(parameter)).collect(), body.0)
}

fn call<const N: usize>(function: &Rc<Function>, arguments: [impl Into<Term>; N]) -> Term {
    Term(Number::Call(function.clone(), arguments.map(|argument| argument.into().0).into()))
}
