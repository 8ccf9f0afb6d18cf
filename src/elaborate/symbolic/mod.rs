//! Numbers, conditions and games that may hold variables.
//!
//! The kernel asks that each number has a value wherever its place can be reached. The same is asked here of each
//! subexpression in turn, so that a failure has its place and its least numbers.

mod clauses;
pub mod errors;
mod example;
mod expansion;
mod measures;
mod numbers;
mod ordinary;
mod reader;
mod shapes;

use std::rc::Rc;

use super::errors::NameError;
use super::statement::Elaborator;
use crate::diagnostics::{Explain, Problem};
use crate::syntax::Span;
use crate::syntax::tree::{self, GameRef};
use crate::trusted::arithmetic::{Formula, Number};
use crate::trusted::budget::Limit;
use crate::trusted::game::{Argument, Dyadic, GameError, GameId, Games, Literal, Parameter, Shape, Sort};
use crate::trusted::induction::Facts;

pub use example::Example;
pub use measures::{CycleUse, Member};
pub use reader::{Call, Group, Reader, bare};

/// What is in scope, and what is known, at one place of a family or a theorem.
#[derive(Clone, Default)]
pub struct Context {
    /// A later one hides an earlier one.
    pub names: Vec<(Rc<str>, Span, Argument)>,
    /// All that are in scope, oldest first.
    pub variables: Vec<Parameter>,
    pub facts: Facts,
}

impl Context {
    /// Brings a variable into scope under its own name.
    pub fn bind(&mut self, span: Span, parameter: &Parameter) {
        self.names.push((parameter.variable.name.clone(), span, parameter.argument()));
        self.variables.push(parameter.clone());
    }

    /// The same place, where one more thing is known.
    pub fn given(&self, formula: Formula) -> Context {
        Context { names: self.names.clone(), variables: self.variables.clone(), facts: self.facts.and(formula) }
    }
}

/// Each of these gives `None` once it has reported a mistake or inherited a defect.
impl Elaborator<'_> {
    /// A fresh variable for each parameter, and the context that has only those.
    pub fn parameters(&mut self, syntax: &[tree::Parameter]) -> (Vec<Parameter>, Context) {
        let mut context = Context::default();
        for &tree::Parameter { name, is_number } in syntax {
            let parameter = self.fresh_parameter(name, if is_number { Sort::Number } else { Sort::Game });
            if let Some(&(_, first, _)) = context.names.iter().find(|earlier| earlier.0 == parameter.variable.name) {
                self.report(NameError::DefinedTwice { first }.at(name));
            }
            context.bind(name, &parameter);
        }
        (context.variables.clone(), context)
    }

    pub fn fresh_parameter(&self, name: Span, sort: Sort) -> Parameter {
        Parameter { variable: self.program.kernel.games().fresh_variable(&self.file.name(name).into()), sort }
    }

    pub fn number(&mut self, node: GameRef, context: &Context) -> Option<Number> {
        Reader::checking(self).number(node, context)
    }

    pub fn formula(&mut self, node: GameRef, context: &Context) -> Option<Formula> {
        Reader::checking(self).formula(node, context)
    }

    pub fn shape(&mut self, node: GameRef, context: &Context) -> Option<Shape> {
        Reader::checking(self).shape(node, context)
    }

    /// What is given for a parameter. A number must not be negative.
    pub fn argument(&mut self, node: GameRef, sort: Sort, context: &Context) -> Option<Argument> {
        Reader::checking(self).argument(node, sort, context)
    }

    /// A shape whose numbers need not have values.
    pub fn unchecked_shape(&mut self, node: GameRef, context: &Context) -> Option<Shape> {
        Reader::unchecked(self).shape(node, context)
    }

    /// A key, with an unknown for each name in it that is not in scope. Its numbers need not have values.
    pub fn pattern(&mut self, node: GameRef, context: &Context) -> Option<(Shape, Vec<(Span, Parameter)>)> {
        let mut reader = Reader { unknowns: Some(Vec::new()), ..Reader::unchecked(self) };
        Some((reader.shape(node, context)?, reader.unknowns?))
    }
}

/// In an ordinary statement, a number is kept as the game of that name.
pub fn integer_game(games: &Games, number: i128) -> Result<GameId, GameError> {
    games.literal(Literal::number(Dyadic::new(number, 0).ok_or(Limit::NumberTooLarge)?))
}

pub fn integer_in(games: &Games, game: GameId) -> Option<i128> {
    games.as_literal(game)?.as_number()?.as_integer()
}

/// Families and theorems take only games without loops or atoms.
pub fn expect_ordinary(games: &Games, game: GameId) -> Result<(), Problem> {
    let is_loop = games.has_loops(game) || games.is_open(game);
    if is_loop || games.has_atom(game) { Err(errors::SymbolicError::NotOrdinary { is_loop }.into()) } else { Ok(()) }
}
