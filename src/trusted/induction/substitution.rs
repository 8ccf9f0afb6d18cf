//! Puts numbers and shapes for variables.
//!
//! Every variable that is bound on the way is replaced by a fresh one, so none can capture another.

use std::rc::Rc;

use super::{Goal, Statement};
use crate::trusted::arithmetic::{Formula, Number, Variable};
use crate::trusted::budget::{Limit, Resource};
use crate::trusted::game::{Argument, Clause, GameError, Games, Parameter, Qualifier, Shape, Sort, Undefined};

#[derive(Clone)]
pub struct Substitution<'a> {
    games: &'a Games,
    /// A later entry hides an earlier one.
    entries: Vec<(Variable, Argument)>,
    keeps_others: bool,
}

type Made<T> = Result<T, GameError>;

impl<'a> Substitution<'a> {
    /// It refuses a variable that it has no entry for. All that the kernel is given passes through such a one, so the
    /// kernel reasons only about variables of its own making.
    pub fn total(games: &'a Games) -> Self {
        Substitution { games, entries: Vec::new(), keeps_others: false }
    }

    /// It keeps a variable that it has no entry for.
    pub fn partial(games: &'a Games) -> Self {
        Substitution { keeps_others: true, ..Substitution::total(games) }
    }

    /// The total one that puts these arguments for these parameters.
    pub fn of(games: &'a Games, parameters: &[Parameter], arguments: &[Argument]) -> Made<Self> {
        let sort_of = |argument: &Argument| if let Argument::Number(_) = argument { Sort::Number } else { Sort::Game };
        if !parameters.iter().map(|parameter| parameter.sort).eq(arguments.iter().map(sort_of)) {
            return Err(Undefined::IllFormed.into());
        }
        let variables = parameters.iter().map(|parameter| parameter.variable.clone());
        Ok(Substitution { entries: variables.zip(arguments.iter().cloned()).collect(), ..Substitution::total(games) })
    }

    pub fn with(mut self, variable: &Variable, argument: Argument) -> Self {
        self.entries.push((variable.clone(), argument));
        self
    }

    /// Puts a fresh variable for this one from now on.
    pub fn rename(&mut self, variable: &Variable, sort: Sort) -> Parameter {
        let fresh = Parameter { variable: self.games.fresh_variable(&variable.name), sort };
        self.entries.push((variable.clone(), fresh.argument()));
        fresh
    }

    fn entry(&self, variable: &Variable) -> Option<&Argument> {
        self.entries.iter().rfind(|entry| entry.0 == *variable).map(|entry| &entry.1)
    }

    /// Pays for one node. What is put for a variable is copied too, so these limits bound the whole result.
    fn node<T>(&self, make: impl FnOnce() -> Made<T>) -> Made<T> {
        self.games.budget().spend(Resource::Steps, 1)?;
        self.pay_for_entries()?;
        self.games.budget().nested(make)
    }

    /// Pays for a search or a copy of the entries.
    pub(super) fn pay_for_entries(&self) -> Result<(), Limit> {
        self.games.budget().spend_on_list(Resource::Steps, self.entries.len() as u64)
    }

    pub fn number(&self, number: &Number) -> Made<Number> {
        let pair = |[left, right]: &[Number; 2]| Made::Ok(Rc::new([self.number(left)?, self.number(right)?]));
        self.node(|| {
            Ok(match number {
                Number::Constant(_) => number.clone(),
                Number::Variable(variable) => match self.entry(variable) {
                    Some(Argument::Number(given)) => Substitution::partial(self.games).number(given)?,
                    None if self.keeps_others => number.clone(),
                    _ => return Err(Undefined::IllFormed.into()),
                },
                Number::Binary(operator, operands) => Number::Binary(*operator, pair(operands)?),
                Number::If(condition, branches) => Number::If(Rc::new(self.formula(condition)?), pair(branches)?),
                Number::Table(entries, index) => {
                    Number::Table(self.numbers(entries)?.into(), self.number(index)?.into())
                }
                Number::Call(function, arguments) if arguments.len() == function.parameters().len() => {
                    Number::Call(function.clone(), self.numbers(arguments)?.into())
                }
                Number::Call(..) => return Err(Undefined::IllFormed.into()),
            })
        })
    }

    pub fn numbers(&self, numbers: &[Number]) -> Made<Vec<Number>> {
        numbers.iter().map(|number| self.number(number)).collect()
    }

    pub fn formula(&self, formula: &Formula) -> Made<Formula> {
        self.node(|| {
            Ok(match formula {
                Formula::Compare(comparison, sides) => {
                    Formula::compare(&self.number(&sides[0])?, *comparison, &self.number(&sides[1])?)
                }
                Formula::Not(inner) => self.formula(inner)?.negated(),
                Formula::And(parts) => Formula::And(self.parts(parts)?.into()),
                Formula::Or(parts) => Formula::Or(self.parts(parts)?.into()),
                Formula::Exists(variable, body) => {
                    let mut inner = self.clone();
                    let fresh = inner.rename(variable, Sort::Number);
                    Formula::exists(&fresh.variable, inner.formula(body)?)
                }
            })
        })
    }

    /// Each counts as deeper than the one before it, since [`Formula::defined`] nests them so.
    fn parts(&self, parts: &[Formula]) -> Made<Vec<Formula>> {
        let Some((first, rest)) = parts.split_first() else { return Ok(Vec::new()) };
        Ok([vec![self.formula(first)?], self.node(|| self.parts(rest))?].concat())
    }

    pub fn shape(&self, shape: &Shape) -> Made<Shape> {
        self.node(|| {
            Ok(match shape {
                &Shape::Closed(game) => self.games.shape_of(game, &[])?,
                Shape::Variable(variable) => match self.entry(variable) {
                    Some(Argument::Game(given)) => Substitution::partial(self.games).shape(given)?,
                    None if self.keeps_others => shape.clone(),
                    _ => return Err(Undefined::IllFormed.into()),
                },
                Shape::Call(family, arguments) => Shape::Call(*family, self.arguments(arguments)?.into()),
                Shape::Braces(sides) => Shape::Braces(Rc::new([self.clauses(&sides[0])?, self.clauses(&sides[1])?])),
                Shape::Negative(inner) => self.games.negated(&self.shape(inner)?)?,
                Shape::Sum(parts) => Shape::sum(&parts.iter().map(|part| self.shape(part)).collect::<Made<Vec<_>>>()?),
            })
        })
    }

    pub fn arguments(&self, arguments: &[Argument]) -> Made<Vec<Argument>> {
        let argument = |argument: &Argument| match argument {
            Argument::Number(number) => self.number(number).map(Argument::Number),
            Argument::Game(shape) => self.shape(shape).map(Argument::Game),
        };
        arguments.iter().map(argument).collect()
    }

    pub fn clauses(&self, clauses: &[Clause]) -> Made<Vec<Clause>> {
        clauses.iter().map(|clause| self.clone().enter(&clause.qualifiers, &clause.option)).collect()
    }

    /// The clause with these parts. Its variables stay renamed in this substitution.
    pub fn enter(&mut self, qualifiers: &[Qualifier], option: &Shape) -> Made<Clause> {
        let qualifiers = qualifiers.iter().map(|qualifier| self.qualifier(qualifier)).collect::<Made<_>>()?;
        Ok(Clause { qualifiers, option: self.shape(option)? })
    }

    fn qualifier(&mut self, qualifier: &Qualifier) -> Made<Qualifier> {
        Ok(match qualifier {
            Qualifier::Below(variable, bound) => {
                let bound = self.number(bound)?;
                Qualifier::Below(self.rename(variable, Sort::Number).variable, bound)
            }
            Qualifier::Among(variable, numbers) => {
                let numbers = self.numbers(numbers)?;
                Qualifier::Among(self.rename(variable, Sort::Number).variable, numbers)
            }
            Qualifier::Options(variable, player, parent) => {
                let parent = self.shape(parent)?;
                Qualifier::Options(self.rename(variable, Sort::Game).variable, *player, parent)
            }
            Qualifier::If(condition) => Qualifier::If(self.formula(condition)?),
        })
    }

    pub fn goal(&self, goal: &Goal) -> Made<Goal> {
        Ok(Goal { kind: goal.kind, source: self.shape(&goal.source)?, target: self.shape(&goal.target)? })
    }

    /// A statement at some arguments, so with no parameter left.
    pub fn statement(&self, statement: &Statement) -> Made<Statement> {
        Ok(Statement {
            name: statement.name.clone(),
            parameters: Vec::new(),
            condition: self.formula(&statement.condition)?,
            hypotheses: statement.hypotheses.iter().map(|goal| self.goal(goal)).collect::<Made<_>>()?,
            conclusion: self.goal(&statement.conclusion)?,
        })
    }
}
