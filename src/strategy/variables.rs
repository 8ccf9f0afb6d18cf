//! The variables that are free in a number, a formula or a shape, in the order in which they were made.

use std::collections::BTreeSet;
use std::rc::Rc;

use crate::graph::walk::deeper;
use crate::trusted::arithmetic::{Formula, Number, Variable};
use crate::trusted::game::{Argument, Clause, Parameter, Qualifier, Shape, Sort};

pub type Variables = BTreeSet<Variable>;

pub fn in_number(number: &Number) -> Variables {
    deeper(|| match number {
        Number::Constant(_) => Variables::new(),
        Number::Variable(variable) => [variable.clone()].into(),
        Number::Binary(_, operands) => operands.iter().flat_map(in_number).collect(),
        Number::If(condition, branches) => branches.iter().flat_map(in_number).chain(in_formula(condition)).collect(),
        Number::Table(entries, index) => entries.iter().chain([&**index]).flat_map(in_number).collect(),
        Number::Call(_, arguments) => arguments.iter().flat_map(in_number).collect(),
    })
}

pub fn in_formula(formula: &Formula) -> Variables {
    deeper(|| match formula {
        Formula::Compare(_, sides) => sides.iter().flat_map(in_number).collect(),
        Formula::Not(inner) => in_formula(inner),
        Formula::And(parts) | Formula::Or(parts) => parts.iter().flat_map(in_formula).collect(),
        Formula::Exists(bound, body) => in_formula(body).into_iter().filter(|variable| variable != bound).collect(),
    })
}

pub fn in_argument(argument: &Argument) -> Variables {
    match argument {
        Argument::Number(number) => in_number(number),
        Argument::Game(shape) => in_shape(shape),
    }
}

pub fn in_shape(shape: &Shape) -> Variables {
    deeper(|| match shape {
        Shape::Closed(_) => Variables::new(),
        Shape::Variable(variable) => [variable.clone()].into(),
        Shape::Call(_, arguments) => arguments.iter().flat_map(in_argument).collect(),
        Shape::Braces(sides) => sides.iter().flatten().flat_map(in_clause).collect(),
        Shape::Negative(inner) => in_shape(inner),
        Shape::Sum(parts) => parts.iter().flat_map(in_shape).collect(),
    })
}

pub fn in_clause(clause: &Clause) -> Variables {
    let mut free = in_shape(&clause.option);
    for qualifier in clause.qualifiers.iter().rev() {
        let (bound, used) = match qualifier {
            Qualifier::Below(variable, bound) => (Some(variable), in_number(bound)),
            Qualifier::Among(variable, numbers) => (Some(variable), numbers.iter().flat_map(in_number).collect()),
            Qualifier::Options(variable, _, parent) => (Some(variable), in_shape(parent)),
            Qualifier::If(condition) => (None, in_formula(condition)),
        };
        free.retain(|variable| Some(variable) != bound);
        free.extend(used);
    }
    free
}

/// The variables that a clause binds.
pub fn bound_by(clause: &Clause) -> Vec<Parameter> {
    let bound = |qualifier: &Qualifier| match qualifier {
        Qualifier::Below(variable, _) | Qualifier::Among(variable, _) => Some((variable.clone(), Sort::Number)),
        Qualifier::Options(variable, ..) => Some((variable.clone(), Sort::Game)),
        Qualifier::If(_) => None,
    };
    clause.qualifiers.iter().filter_map(bound).map(|(variable, sort)| Parameter { variable, sort }).collect()
}

/// Replaces each number that is an argument, from left to right. It does not look beneath braces.
pub fn map_numbers(shape: &Shape, replace: &mut dyn FnMut(&Number) -> Number) -> Shape {
    deeper(|| match shape {
        Shape::Call(family, arguments) => {
            let replaced = arguments.iter().map(|argument| match argument {
                Argument::Number(number) => Argument::Number(replace(number)),
                Argument::Game(inner) => Argument::Game(map_numbers(inner, replace)),
            });
            Shape::Call(*family, replaced.collect())
        }
        Shape::Negative(inner) => Shape::Negative(Rc::new(map_numbers(inner, replace))),
        Shape::Sum(parts) => Shape::Sum(parts.iter().map(|part| map_numbers(part, replace)).collect()),
        Shape::Closed(_) | Shape::Variable(_) | Shape::Braces(_) => shape.clone(),
    })
}
