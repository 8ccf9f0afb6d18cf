//! Numbers with variables, and formulas about them.

use std::hash::{Hash, Hasher};
use std::rc::Rc;

/// It ranges over 0, 1, 2, and so on, or over games. The name is for messages, and several may share it.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Variable {
    pub id: u64,
    pub name: Rc<str>,
}

/// An integer that may depend on variables.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Number {
    Constant(i128),
    Variable(Variable),
    Binary(Operator, Rc<[Number; 2]>),
    If(Rc<Formula>, Rc<[Number; 2]>),
    /// The entries, counted from 0, and the index.
    Table(Rc<[Number]>, Rc<Number>),
    Call(Rc<Function>, Rc<[Number]>),
}

/// `Div`, `Mod` and `Xor` have no value at a negative operand, nor the first two at a divisor of 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Operator {
    Plus,
    Minus,
    Times,
    Div,
    Mod,
    Xor,
    Min,
    Max,
}

/// A comparison is false where one of its numbers has no value.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Formula {
    Compare(Comparison, Rc<[Number; 2]>),
    Not(Rc<Formula>),
    And(Rc<[Formula]>),
    Or(Rc<[Formula]>),
    Exists(Variable, Rc<Formula>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Comparison {
    Equal,
    Less,
    AtMost,
}

/// What a `number` statement defines. Its body has a value whenever no argument is negative.
#[derive(Debug)]
pub struct Function {
    name: Rc<str>,
    parameters: Box<[Variable]>,
    body: Number,
}

impl Function {
    /// Only [`Kernel::define_function`](crate::trusted::kernel::Kernel::define_function) has checked the body.
    pub(in crate::trusted) fn new(name: Rc<str>, parameters: Box<[Variable]>, body: Number) -> Rc<Function> {
        Rc::new(Function { name, parameters, body })
    }

    pub fn name(&self) -> &Rc<str> {
        &self.name
    }

    pub fn parameters(&self) -> &[Variable] {
        &self.parameters
    }

    pub fn body(&self) -> &Number {
        &self.body
    }
}

impl PartialEq for Function {
    fn eq(&self, other: &Function) -> bool {
        std::ptr::eq(self, other)
    }
}

impl Eq for Function {}

impl Hash for Function {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.name.hash(state);
    }
}

impl Number {
    pub const ZERO: Number = Number::Constant(0);

    pub fn binary(operator: Operator, left: Number, right: Number) -> Number {
        Number::Binary(operator, Rc::new([left, right]))
    }
}

impl From<&Variable> for Number {
    fn from(variable: &Variable) -> Number {
        Number::Variable(variable.clone())
    }
}

/// These leave out what is plainly true or false, so that most questions never reach an automaton.
impl Formula {
    pub fn constant(truth: bool) -> Formula {
        if truth { Formula::And(Rc::new([])) } else { Formula::Or(Rc::new([])) }
    }

    pub fn as_constant(&self) -> Option<bool> {
        match self {
            Formula::And(parts) if parts.is_empty() => Some(true),
            Formula::Or(parts) if parts.is_empty() => Some(false),
            _ => None,
        }
    }

    pub fn compare(left: &Number, comparison: Comparison, right: &Number) -> Formula {
        Formula::Compare(comparison, Rc::new([left.clone(), right.clone()]))
    }

    /// For two numbers that are known to have values.
    pub fn equal(left: &Number, right: &Number) -> Formula {
        match (left, right) {
            _ if left == right => Formula::constant(true),
            (Number::Constant(_), Number::Constant(_)) => Formula::constant(false),
            _ => Formula::compare(left, Comparison::Equal, right),
        }
    }

    pub fn not_negative(number: &Number) -> Formula {
        match number {
            Number::Variable(_) => Formula::constant(true),
            &Number::Constant(value) => Formula::constant(value >= 0),
            _ => Formula::compare(&Number::ZERO, Comparison::AtMost, number),
        }
    }

    pub fn negated(self) -> Formula {
        match self.as_constant() {
            Some(truth) => Formula::constant(!truth),
            None => Formula::Not(Rc::new(self)),
        }
    }

    pub fn all(parts: impl IntoIterator<Item = Formula>) -> Formula {
        Formula::join(parts, true, Formula::And)
    }

    pub fn any(parts: impl IntoIterator<Item = Formula>) -> Formula {
        Formula::join(parts, false, Formula::Or)
    }

    fn join(parts: impl IntoIterator<Item = Formula>, neutral: bool, join: fn(Rc<[Formula]>) -> Formula) -> Formula {
        let parts: Vec<Formula> = parts.into_iter().filter(|part| part.as_constant() != Some(neutral)).collect();
        match &parts[..] {
            [only] => only.clone(),
            _ if parts.iter().any(|part| part.as_constant().is_some()) => Formula::constant(!neutral),
            _ => join(parts.into()),
        }
    }

    pub fn implies(self, conclusion: Formula) -> Formula {
        if self == conclusion { Formula::constant(true) } else { Formula::any([self.negated(), conclusion]) }
    }

    pub fn exists(variable: &Variable, body: Formula) -> Formula {
        if body.as_constant().is_some() { body } else { Formula::Exists(variable.clone(), Rc::new(body)) }
    }

    pub fn for_all(variable: &Variable, body: Formula) -> Formula {
        Formula::exists(variable, body.negated()).negated()
    }
}
