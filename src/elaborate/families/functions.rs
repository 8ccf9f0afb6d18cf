//! `number` statements.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::refusal;
use crate::elaborate::statement::Elaborator;
use crate::environment::Meaning;
use crate::graph::walk::deeper;
use crate::syntax::tree::{NumberSyntax, Parameter};
use crate::trusted::arithmetic::{Formula, Function, Number, Variable};
use crate::trusted::budget::{DEEPEST, Limit};

/// How deeply the body of each function is nested, with the bodies of those that it calls.
#[derive(Default)]
pub struct Heights(FxHashMap<Rc<Function>, u32>);

impl Heights {
    fn of_all<'n>(&self, numbers: impl IntoIterator<Item = &'n Number>) -> u32 {
        numbers.into_iter().map(|number| self.of(number)).max().unwrap_or_default()
    }

    fn of(&self, number: &Number) -> u32 {
        1 + deeper(|| match number {
            Number::Constant(_) | Number::Variable(_) => 0,
            Number::Binary(_, operands) => self.of_all(operands.iter()),
            Number::If(condition, branches) => self.of_formula(condition).max(self.of_all(branches.iter())),
            Number::Table(entries, index) => self.of_all(entries.iter().chain([&**index])),
            Number::Call(function, arguments) => {
                self.of_all(arguments.iter()).max(self.0.get(function).copied().unwrap_or_default())
            }
        })
    }

    fn of_formula(&self, formula: &Formula) -> u32 {
        1 + deeper(|| match formula {
            Formula::Compare(_, sides) => self.of_all(sides.iter()),
            Formula::Not(inner) | Formula::Exists(_, inner) => self.of_formula(inner),
            Formula::And(parts) | Formula::Or(parts) => {
                parts.iter().map(|part| self.of_formula(part)).max().unwrap_or_default()
            }
        })
    }
}

impl Elaborator<'_> {
    pub fn number_definition(&mut self, syntax: &NumberSyntax) {
        self.claim_name(syntax.name);
        let function = self.function(syntax);
        self.define(syntax.name, function.map_or(Meaning::Unknown, Meaning::Number));
    }

    fn function(&mut self, syntax: &NumberSyntax) -> Option<Rc<Function>> {
        let written: Vec<Parameter> =
            syntax.parameters.iter().map(|&name| Parameter { name, is_number: true }).collect();
        let (parameters, context) = self.parameters(&written);
        let body = self.number(syntax.body, &context)?;
        let height = self.program.state.heights.of(&body);
        if height > DEEPEST {
            return self.within_limits(syntax.name, Err(Limit::TooDeep.into()));
        }
        let variables: Vec<Variable> = parameters.into_iter().map(|parameter| parameter.variable).collect();
        let function = self.program.kernel.define_function(self.file.name(syntax.name).into(), &variables, &body);
        let function = function.map_err(|error| self.report(refusal(error).at(syntax.name))).ok()?;
        self.program.state.heights.0.insert(function.clone(), height);
        Some(function)
    }
}
