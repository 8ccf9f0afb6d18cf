//! That each number has a value, and that no argument is negative, wherever its place can be reached.

use super::{Facts, SchemaError, Substitution};
use crate::trusted::arithmetic::{Comparison, Formula, Number, Operator};
use crate::trusted::budget::Resource;
use crate::trusted::game::{Argument, Clause, FamilyId, Qualifier, Shape, Undefined};
use crate::trusted::kernel::Kernel;

/// A use of a family that is not accepted yet, with what is known there.
pub(super) type PendingCall = (Facts, FamilyId, Vec<Argument>);

impl Number {
    /// When it has a value.
    pub fn defined(&self) -> Formula {
        match self {
            Number::Constant(_) | Number::Variable(_) => Formula::constant(true),
            Number::Binary(Operator::Xor, operands) => Formula::all(operands.iter().map(Number::natural)),
            Number::Binary(Operator::Div | Operator::Mod, operands) => {
                let is_positive = Formula::compare(&Number::ZERO, Comparison::Less, &operands[1]);
                Formula::all([operands[0].natural(), operands[1].defined(), is_positive])
            }
            Number::Binary(_, operands) => Formula::all(operands.iter().map(Number::defined)),
            Number::If(condition, branches) => Formula::all([
                condition.defined(),
                Formula::clone(condition).implies(branches[0].defined()),
                Formula::clone(condition).negated().implies(branches[1].defined()),
            ]),
            Number::Table(entries, index) => {
                let is_inside = Formula::compare(index, Comparison::Less, &Number::Constant(entries.len() as i128));
                let at = |(place, entry): (i128, &Number)| {
                    Formula::equal(index, &Number::Constant(place)).implies(entry.defined())
                };
                Formula::all([index.natural(), is_inside].into_iter().chain((0..).zip(entries.iter()).map(at)))
            }
            Number::Call(_, arguments) => Formula::all(arguments.iter().map(Number::natural)),
        }
    }

    /// When it has a value that is not negative.
    pub fn natural(&self) -> Formula {
        Formula::all([self.defined(), Formula::not_negative(self)])
    }
}

impl Formula {
    /// When each number that is reached has a value. `and` and `or` are read from the left, only as far as need be.
    pub fn defined(&self) -> Formula {
        let in_turn = |parts: &[Formula], goes_on: fn(Formula) -> Formula| {
            parts.iter().rfold(Formula::constant(true), |rest, part| {
                Formula::all([part.defined(), goes_on(part.clone()).implies(rest)])
            })
        };
        match self {
            Formula::Compare(_, sides) => Formula::all(sides.iter().map(Number::defined)),
            Formula::Not(inner) => inner.defined(),
            Formula::And(parts) => in_turn(parts, std::convert::identity),
            Formula::Or(parts) => in_turn(parts, Formula::negated),
            Formula::Exists(variable, body) => Formula::for_all(variable, body.defined()),
        }
    }
}

impl Kernel {
    pub(super) fn require_defined(&self, facts: &Facts, defined: &Formula) -> Result<(), SchemaError> {
        self.require(facts, defined, Undefined::NoValue.into())
    }

    /// For a shape whose families are all accepted.
    pub(super) fn check_shape(&self, facts: &Facts, shape: &Shape) -> Result<(), SchemaError> {
        let mut calls = Vec::new();
        self.walk_shape(facts, shape, &mut calls)?;
        if calls.is_empty() { Ok(()) } else { Err(SchemaError::NotAccepted) }
    }

    pub(super) fn check_argument(&self, facts: &Facts, argument: &Argument) -> Result<(), SchemaError> {
        match argument {
            Argument::Number(number) => self.require_defined(facts, &number.natural()),
            Argument::Game(shape) => self.check_shape(facts, shape),
        }
    }

    /// Checks a shape, and adds its uses of families that are not accepted yet to `calls`.
    pub(super) fn walk_shape(
        &self,
        facts: &Facts,
        shape: &Shape,
        calls: &mut Vec<PendingCall>,
    ) -> Result<(), SchemaError> {
        self.budget().nested(|| match shape {
            &Shape::Closed(game) => Ok(self.games().expect_ordinary(game)?),
            Shape::Variable(_) => Ok(()),
            Shape::Call(id, arguments) => {
                let family = self.games().family(*id);
                Substitution::of(self.games(), &family.parameters, arguments)?;
                if family.definition().is_none() {
                    self.budget().spend(Resource::Steps, facts.count())?;
                    calls.push((facts.clone(), *id, arguments.to_vec()));
                }
                arguments.iter().try_for_each(|argument| match argument {
                    Argument::Number(_) => self.check_argument(facts, argument),
                    Argument::Game(shape) => self.walk_shape(facts, shape, calls),
                })
            }
            Shape::Braces(sides) => sides
                .iter()
                .flatten()
                .try_for_each(|Clause { qualifiers, option }| self.walk_clause(facts, qualifiers, option, calls)),
            Shape::Negative(inner) => self.walk_shape(facts, inner, calls),
            Shape::Sum(parts) => parts.iter().try_for_each(|part| self.walk_shape(facts, part, calls)),
        })
    }

    fn walk_clause(
        &self,
        facts: &Facts,
        qualifiers: &[Qualifier],
        option: &Shape,
        calls: &mut Vec<PendingCall>,
    ) -> Result<(), SchemaError> {
        self.budget().spend(Resource::Steps, facts.count())?;
        let Some((first, rest)) = qualifiers.split_first() else { return self.walk_shape(facts, option, calls) };
        match first {
            Qualifier::Below(_, bound) => self.require_defined(facts, &bound.defined())?,
            Qualifier::If(condition) => self.require_defined(facts, &condition.defined())?,
            Qualifier::Options(_, _, parent) => self.check_shape(facts, parent)?,
            // An entry may be negative, and a variable may not, so each entry is put in its place.
            Qualifier::Among(variable, numbers) => {
                return numbers.iter().try_for_each(|number| {
                    self.require_defined(facts, &number.defined())?;
                    let given = Argument::Number(number.clone());
                    let clause = Substitution::partial(self.games()).with(variable, given).enter(rest, option)?;
                    self.budget().nested(|| self.walk_clause(facts, &clause.qualifiers, &clause.option, calls))
                });
            }
        }
        self.budget().nested(|| self.walk_clause(&facts.within(&qualifiers[..1]), rest, option, calls))
    }
}
