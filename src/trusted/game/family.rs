//! Families, and the game that a shape is once each variable has a value. This is what a shape means.

use std::cell::OnceCell;
use std::rc::Rc;

use super::{Argument, Clause, Dyadic, Form, GameError, GameId, Games, Literal, Parameter, Player};
use super::{Qualifier, Shape, Sort, Undefined};
use crate::trusted::arithmetic::{Number, Variable};
use crate::trusted::budget::{Limit, Resource};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct FamilyId(usize);

pub struct Family {
    pub name: Rc<str>,
    pub parameters: Vec<Parameter>,
    /// The kernel sets these once it has seen that the family ends.
    pub(in crate::trusted) definition: OnceCell<FamilyDefinition>,
    pub(in crate::trusted) group: OnceCell<Rc<[FamilyId]>>,
    pub(in crate::trusted) literals: OnceCell<Literals>,
}

#[derive(Clone, Debug)]
pub struct FamilyDefinition {
    /// Left's clauses, then Right's.
    pub sides: [Vec<Clause>; 2],
    /// Numbers in dictionary order that fall at each use within a cycle. A game stands for its birthday in them.
    pub measure: Vec<Number>,
}

/// The literals that a family's members are known to be. `Int(1000000)` is then `1000000` without a million steps.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Literals {
    Integers,
    Nimbers,
}

/// What is given for a parameter.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Value {
    Number(i128),
    Game(GameId),
}

/// What each variable stands for. A later entry hides an earlier one.
#[derive(Clone, Default)]
pub struct Values {
    pub numbers: Vec<(Variable, i128)>,
    pub games: Vec<(Variable, GameId)>,
}

impl Family {
    pub fn definition(&self) -> Option<&FamilyDefinition> {
        self.definition.get()
    }

    /// The families that were accepted together with it, itself included.
    pub fn group(&self) -> &[FamilyId] {
        self.group.get().map_or(&[], |group| group)
    }

    pub fn literals(&self) -> Option<Literals> {
        self.literals.get().copied()
    }
}

impl Literals {
    pub fn at(self, number: i128) -> Option<Literal> {
        match self {
            Literals::Integers => Dyadic::new(number, 0).map(Literal::number),
            Literals::Nimbers => u32::try_from(number).ok().map(|star| Literal { star, ..Literal::ZERO }),
        }
    }
}

impl Games {
    /// It has no members until the kernel has accepted its definition.
    pub fn declare_family(&self, name: Rc<str>, parameters: Vec<Parameter>) -> FamilyId {
        FamilyId(self.families.push(Family {
            name,
            parameters,
            definition: OnceCell::new(),
            group: OnceCell::new(),
            literals: OnceCell::new(),
        }))
    }

    pub fn family(&self, family: FamilyId) -> &Family {
        &self.families[family.0]
    }

    /// A variable that no earlier call has given.
    pub fn fresh_variable(&self, name: &Rc<str>) -> Variable {
        Variable { id: self.variable_count.replace(self.variable_count.get() + 1), name: name.clone() }
    }

    /// Gives each parameter its value, which must be a natural number or a game without loops or atoms.
    pub fn bind(&self, parameters: &[Parameter], arguments: &[Value]) -> Result<Values, GameError> {
        if parameters.len() != arguments.len() {
            return Err(Undefined::IllFormed.into());
        }
        let mut values = Values::default();
        for (Parameter { variable, sort }, &argument) in parameters.iter().zip(arguments) {
            match (sort, argument) {
                (Sort::Number, Value::Number(..0)) => return Err(Undefined::NoValue.into()),
                (Sort::Number, Value::Number(number)) => values.numbers.push((variable.clone(), number)),
                (Sort::Game, Value::Game(game)) => {
                    self.expect_ordinary(game)?;
                    values.games.push((variable.clone(), game));
                }
                _ => return Err(Undefined::IllFormed.into()),
            }
        }
        Ok(values)
    }

    /// The member of a family at these arguments. Its options are made when they are asked for.
    pub fn instance(&self, id: FamilyId, arguments: &[Value]) -> Result<GameId, GameError> {
        let (family, form) = (self.family(id), Form::Instance(id, arguments.into()));
        if let Some(known) = self.find(&form) {
            return Ok(known);
        }
        family.definition().ok_or(Undefined::IllFormed)?;
        self.bind(&family.parameters, arguments)?;
        match (family.literals(), arguments) {
            (Some(literals), &[Value::Number(number)]) => {
                self.literal(literals.at(number).ok_or(Limit::NumberTooLarge)?)
            }
            _ => self.intern(form),
        }
    }

    pub(super) fn instance_options(
        &self,
        family: FamilyId,
        arguments: &[Value],
        player: Player,
    ) -> Result<Vec<GameId>, GameError> {
        let family = self.family(family);
        let clauses = &family.definition().ok_or(Undefined::IllFormed)?.sides[player as usize];
        self.evaluate_clauses(clauses, &mut self.bind(&family.parameters, arguments)?)
    }

    pub fn evaluate(&self, shape: &Shape, values: &mut Values) -> Result<GameId, GameError> {
        self.budget().spend(Resource::Steps, 1)?;
        self.budget().nested(|| match shape {
            &Shape::Closed(game) => self.expect_ordinary(game).map(|()| game),
            Shape::Variable(variable) => {
                Ok(values.games.iter().rfind(|entry| entry.0 == *variable).ok_or(Undefined::IllFormed)?.1)
            }
            Shape::Call(family, arguments) => self.instance(*family, &self.evaluate_arguments(arguments, values)?),
            Shape::Braces(sides) => {
                self.braces(&self.evaluate_clauses(&sides[0], values)?, &self.evaluate_clauses(&sides[1], values)?)
            }
            Shape::Negative(inner) => self.negative(self.evaluate(inner, values)?),
            Shape::Sum(parts) => {
                self.sum(&parts.iter().map(|part| self.evaluate(part, values)).collect::<Result<Vec<_>, _>>()?)
            }
        })
    }

    pub fn evaluate_arguments(&self, arguments: &[Argument], values: &mut Values) -> Result<Vec<Value>, GameError> {
        let evaluate = |argument: &Argument| match argument {
            Argument::Number(number) => self.evaluate_number(number, values).map(Value::Number),
            Argument::Game(shape) => self.evaluate(shape, values).map(Value::Game),
        };
        arguments.iter().map(evaluate).collect()
    }

    pub fn evaluate_number(&self, number: &Number, values: &Values) -> Result<i128, GameError> {
        Ok(number.value(&values.numbers, self.budget())?.ok_or(Undefined::NoValue)?)
    }

    fn evaluate_clauses(&self, clauses: &[Clause], values: &mut Values) -> Result<Vec<GameId>, GameError> {
        let mut options = Vec::new();
        for clause in clauses {
            self.for_each_way(&clause.qualifiers, values, &mut |values| {
                options.push(self.evaluate(&clause.option, values)?);
                Ok(())
            })?;
        }
        self.budget().spend_on_list(Resource::Positions, options.len() as u64)?;
        Ok(options)
    }

    /// Calls `visit` for each way through the qualifiers, in order, with their variables bound.
    pub fn for_each_way(
        &self,
        qualifiers: &[Qualifier],
        values: &mut Values,
        visit: &mut dyn FnMut(&mut Values) -> Result<(), GameError>,
    ) -> Result<(), GameError> {
        let Some((first, rest)) = qualifiers.split_first() else { return visit(values) };
        let mut go_on = |values: &mut Values| self.budget().nested(|| self.for_each_way(rest, values, visit));
        let mut with_number = |values: &mut Values, variable: &Variable, number: i128| {
            self.budget().spend(Resource::Steps, 1)?;
            values.numbers.push((variable.clone(), number));
            let result = go_on(values);
            values.numbers.pop();
            result
        };
        match first {
            Qualifier::Below(variable, bound) => {
                (0..self.evaluate_number(bound, values)?).try_for_each(|number| with_number(values, variable, number))
            }
            Qualifier::Among(variable, numbers) => numbers.iter().try_for_each(|number| {
                let number = self.evaluate_number(number, values)?;
                with_number(values, variable, number)
            }),
            Qualifier::Options(variable, player, parent) => {
                let parent = self.evaluate(parent, values)?;
                self.budget().nested(|| self.options(parent, *player))?.iter().try_for_each(|&option| {
                    self.budget().spend(Resource::Steps, 1)?;
                    values.games.push((variable.clone(), option));
                    let result = go_on(values);
                    values.games.pop();
                    result
                })
            }
            Qualifier::If(condition) if condition.holds(&values.numbers, self.budget())? => go_on(values),
            Qualifier::If(_) => Ok(()),
        }
    }
}
