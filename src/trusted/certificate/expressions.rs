//! Reads an entry of the theory as a number, a formula, a shape or a step. The kernel trusts none of them.

use std::rc::Rc;

use super::theory::{Defined, Read, Theory, place, unfit};
use super::{COMPARISONS, CUTS, OPERATORS, Place};
use crate::trusted::arithmetic::{Formula, Number, Variable};
use crate::trusted::budget::{Limit, Resource};
use crate::trusted::game::{Argument, Clause, FamilyId, GameId, Literals, Parameter, Player, Qualifier, Shape, Sort};
use crate::trusted::game::{Value, Values};
use crate::trusted::induction::{Goal, Reply, Schema, TheoremId};
use crate::trusted::kernel::{Kind, Sequent};

fn meaning<T: Copy>(table: &[(&str, T)], op: &str) -> Option<T> {
    table.iter().find(|row| row.0 == op).map(|row| row.1)
}

impl Theory<'_> {
    pub fn each<T>(&self, positions: &[u32], read: impl Fn(&Self, u32) -> Read<T>) -> Read<Vec<T>> {
        positions.iter().map(|&position| read(self, position)).collect()
    }

    fn items(&self, position: u32) -> Read<&[u32]> {
        if let ("list", items) = self.open(position)? { Ok(items) } else { Err(unfit(position, "a `list`")) }
    }

    pub fn list<T>(&self, position: u32, read: impl Fn(&Self, u32) -> Read<T>) -> Read<Vec<T>> {
        self.each(self.items(position)?, read)
    }

    /// It is a string, as many readers of JSON would round a large number.
    fn value(&self, position: u32) -> Read<i128> {
        let text = self.entries[position as usize].value.as_deref().unwrap_or_default();
        let value = text.parse::<i128>().ok().filter(|value| value.to_string() == text);
        value.ok_or_else(|| place(position).malformed("a `value` is an integer of 128 bits, in plain decimal"))
    }

    /// Two variables are the same if their names are.
    pub fn parameter(&self, position: u32) -> Read<Parameter> {
        let sort = match self.open(position)? {
            ("number", []) => Sort::Number,
            ("game", []) => Sort::Game,
            _ => return Err(unfit(position, "a variable")),
        };
        let name = self.entries[position as usize].name.as_deref().unwrap_or_default();
        self.kernel.budget().spend_on_list(Resource::Steps, name.len() as u64)?;
        Ok(Parameter { variable: Variable { id: 0, name: name.into() }, sort })
    }

    fn variable(&self, position: u32, sort: Sort) -> Read<Variable> {
        let parameter = self.parameter(position)?;
        if parameter.sort == sort { Ok(parameter.variable) } else { Err(unfit(position, "the other sort of variable")) }
    }

    pub fn number_variable(&self, position: u32) -> Read<Variable> {
        self.variable(position, Sort::Number)
    }

    fn closed(&self, position: u32) -> Read<GameId> {
        match (self.open(position)?, self.defined.get(&position)) {
            ((_, []), Some(&Defined::Game(game))) => Ok(game),
            _ => Err(unfit(position, "a `closed` game")),
        }
    }

    pub fn family(&self, position: u32) -> Read<FamilyId> {
        let Some(&Defined::Family(id)) = self.defined.get(&position) else { return Err(unfit(position, "a `family`")) };
        Ok(id)
    }

    pub fn theorem(&self, position: u32) -> Read<TheoremId> {
        let Some(&Defined::Theorem(id)) = self.defined.get(&position) else {
            return Err(unfit(position, "a `theorem`"));
        };
        Ok(id)
    }

    pub fn number(&self, position: u32) -> Read<Number> {
        let pair = |a, b| Read::Ok(Rc::new([self.number(a)?, self.number(b)?]));
        Ok(match self.open(position)? {
            ("constant", []) => Number::Constant(self.value(position)?),
            ("number", []) => Number::Variable(self.number_variable(position)?),
            ("if", &[condition, a, b]) => Number::If(self.formula(condition)?.into(), pair(a, b)?),
            ("table", [index, entries @ ..]) => {
                Number::Table(self.each(entries, Self::number)?.into(), self.number(*index)?.into())
            }
            ("call", [function, arguments @ ..]) => match self.defined.get(function) {
                Some(Defined::Function(known)) => {
                    Number::Call(known.clone(), self.each(arguments, Self::number)?.into())
                }
                _ => return Err(unfit(*function, "a `function`")),
            },
            (op, parts) => match (meaning(&OPERATORS, op), parts) {
                (Some(operator), &[a, b]) => Number::Binary(operator, pair(a, b)?),
                _ => return Err(unfit(position, "a number")),
            },
        })
    }

    pub fn formula(&self, position: u32) -> Read<Formula> {
        Ok(match self.open(position)? {
            ("not", &[inner]) => Formula::Not(self.formula(inner)?.into()),
            ("and", parts) => Formula::And(self.each(parts, Self::formula)?.into()),
            ("or", parts) => Formula::Or(self.each(parts, Self::formula)?.into()),
            ("exists", &[bound, body]) => Formula::Exists(self.number_variable(bound)?, self.formula(body)?.into()),
            (op, parts) => match (meaning(&COMPARISONS, op), parts) {
                (Some(comparison), &[a, b]) => Formula::compare(&self.number(a)?, comparison, &self.number(b)?),
                _ => return Err(unfit(position, "a formula")),
            },
        })
    }

    fn shape(&self, position: u32) -> Read<Shape> {
        let games = self.kernel.games();
        let literal = |literals: Literals| {
            Read::Ok(Shape::Closed(games.literal(literals.at(self.value(position)?).ok_or(Limit::NumberTooLarge)?)?))
        };
        Ok(match self.open(position)? {
            ("closed", []) => Shape::Closed(self.closed(position)?),
            ("integer", []) => literal(Literals::Integers)?,
            ("nimber", []) if self.value(position)? >= 0 => literal(Literals::Nimbers)?,
            ("game", []) => Shape::Variable(self.variable(position, Sort::Game)?),
            ("member", [family, arguments @ ..]) => {
                let family = self.family(*family)?;
                Shape::Call(
                    family,
                    self.arguments(&games.family(family).parameters, arguments, place(position))?.into(),
                )
            }
            ("braces", &[left, right]) => {
                Shape::Braces([self.list(left, Self::clause)?, self.list(right, Self::clause)?].into())
            }
            ("negative", &[inner]) => Shape::Negative(self.shape(inner)?.into()),
            ("sum", parts) => Shape::Sum(self.each(parts, Self::shape)?.into()),
            _ => return Err(unfit(position, "a shape")),
        })
    }

    fn arguments(&self, parameters: &[Parameter], positions: &[u32], from: Place) -> Read<Vec<Argument>> {
        if parameters.len() != positions.len() {
            return Err(from.malformed("there must be one argument for each parameter"));
        }
        let argument = |(parameter, &position): (&Parameter, &u32)| match parameter.sort {
            Sort::Number => self.number(position).map(Argument::Number),
            Sort::Game => self.shape(position).map(Argument::Game),
        };
        parameters.iter().zip(positions).map(argument).collect()
    }

    pub fn clause(&self, position: u32) -> Read<Clause> {
        let ("clause", [option, qualifiers @ ..]) = self.open(position)? else {
            return Err(unfit(position, "a `clause`"));
        };
        Ok(Clause { qualifiers: self.each(qualifiers, Self::qualifier)?, option: self.shape(*option)? })
    }

    fn qualifier(&self, position: u32) -> Read<Qualifier> {
        let options = |bound, player, parent| {
            Read::Ok(Qualifier::Options(self.variable(bound, Sort::Game)?, player, self.shape(parent)?))
        };
        Ok(match self.open(position)? {
            ("below", &[bound, end]) => Qualifier::Below(self.number_variable(bound)?, self.number(end)?),
            ("among", [bound, numbers @ ..]) => {
                Qualifier::Among(self.number_variable(*bound)?, self.each(numbers, Self::number)?)
            }
            ("left", &[bound, parent]) => options(bound, Player::Left, parent)?,
            ("right", &[bound, parent]) => options(bound, Player::Right, parent)?,
            ("where", &[condition]) => Qualifier::If(self.formula(condition)?),
            _ => return Err(unfit(position, "a qualifier")),
        })
    }

    fn ends(&self, position: u32) -> Read<(Kind, u32, u32)> {
        match self.open(position)? {
            ("arrow", &[source, target]) => Ok((Kind::Arrow, source, target)),
            ("cross", &[source, target]) => Ok((Kind::Cross, source, target)),
            _ => Err(unfit(position, "a goal")),
        }
    }

    pub fn goal(&self, position: u32) -> Read<Goal> {
        let (kind, source, target) = self.ends(position)?;
        Ok(Goal { kind, source: self.shape(source)?, target: self.shape(target)? })
    }

    /// A goal between two `closed` games, which may hold a lemma's variables.
    pub fn sequent(&self, position: u32) -> Read<Sequent> {
        let (kind, source, target) = self.ends(position)?;
        Ok(Sequent { kind, source: self.closed(source)?, target: self.closed(target)? })
    }

    fn reply(&self, position: u32) -> Read<Reply> {
        let ("reply", &[clause, body]) = self.open(position)? else { return Err(unfit(position, "a `reply`")) };
        Ok(Reply { clause: self.clause(clause)?, body: self.step(body)? })
    }

    pub fn step(&self, position: u32) -> Read<Schema> {
        let pair = |f, g| Read::Ok(Rc::new([self.step(f)?, self.step(g)?]));
        let replies = |left, right| Read::Ok([self.list(left, Self::reply)?, self.list(right, Self::reply)?]);
        let first_move = |owner, option, body| {
            Read::Ok(Schema::Move { owner, option: self.shape(option)?, index: None, body: self.step(body)?.into() })
        };
        let operand = |step, goal| Read::Ok((self.step(step)?, self.goal(goal)?));
        match self.open(position)? {
            ("id", []) => Ok(Schema::Identity),
            ("sigma", &[option, body]) => first_move(Player::Left, option, body),
            ("pi", &[option, body]) => first_move(Player::Right, option, body),
            ("dituple", &[left, right]) => replies(left, right).map(Schema::Dituple),
            ("add", &[f, of_f, g, of_g]) => Ok(Schema::Sum([operand(f, of_f)?, operand(g, of_g)?].into())),
            ("negate", &[body]) => Ok(Schema::Negative(self.step(body)?.into())),
            ("swap", &[g, h]) => Ok(Schema::Swap(self.shape(g)?, self.shape(h)?)),
            ("unit", &[g]) => self.shape(g).map(Schema::Unit),
            ("counit", &[g]) => self.shape(g).map(Schema::Counit),
            ("hypothesis", []) => match usize::try_from(self.value(position)?) {
                Ok(number @ 1..) => Ok(Schema::Hypothesis(number - 1)),
                _ => Err(place(position).malformed("hypotheses count from 1")),
            },
            ("cases", &[condition, f, g]) => Ok(Schema::If(self.formula(condition)?, pair(f, g)?)),
            ("choose", &[chosen, condition, body]) => {
                let chosen = self.list(chosen, Self::number_variable)?;
                Ok(Schema::Choose(chosen, self.formula(condition)?, self.step(body)?.into()))
            }
            ("match", &[subject, cross, left, right]) => {
                let (subject, cross) = operand(subject, cross)?;
                Ok(Schema::Match { subject: subject.into(), cross, branches: replies(left, right)? })
            }
            ("impossible", []) => Ok(Schema::Impossible),
            ("use", [theorem, arguments, proofs @ ..]) => {
                let theorem = self.theorem(*theorem)?;
                let parameters = &self.kernel.statement(theorem).parameters;
                let arguments = self.arguments(parameters, self.items(*arguments)?, place(position))?;
                Ok(Schema::Theorem { theorem, arguments, proofs: self.each(proofs, Self::step)? })
            }
            ("apply", [lemma, given, proofs @ ..]) => {
                let Some(Defined::Lemma(known)) = self.defined.get(lemma) else {
                    return Err(unfit(*lemma, "a `lemma`"));
                };
                let games = self.list(*given, Self::given)?;
                Ok(Schema::Lemma { lemma: known.clone(), games, proofs: self.each(proofs, Self::step)? })
            }
            (op, parts) => match (meaning(&CUTS, op), parts) {
                (Some(kinds), &[middle, f, g]) => {
                    Ok(Schema::Cut { middle: self.shape(middle)?, kinds, halves: pair(f, g)? })
                }
                _ => Err(unfit(position, "a step")),
            },
        }
    }

    fn given(&self, position: u32) -> Read<(GameId, Shape)> {
        let ("given", &[variable, shape]) = self.open(position)? else { return Err(unfit(position, "a `given`")) };
        Ok((self.closed(variable)?, self.shape(shape)?))
    }

    /// The game that an entry of `games` names by its shape.
    pub fn game(&self, position: u32, from: Place) -> Read<GameId> {
        self.expect_admitted(position, from)?;
        Ok(self.kernel.games().evaluate(&self.shape(position)?, &mut Values::default())?)
    }

    /// The theorem and the arguments that an entry of `terms` names.
    pub fn theorem_at(&self, theorem: u32, arguments: &[u32], from: Place) -> Read<(TheoremId, Vec<Value>)> {
        arguments.iter().chain([&theorem]).try_for_each(|&position| self.expect_admitted(position, from))?;
        let theorem = self.theorem(theorem)?;
        let arguments = self.arguments(&self.kernel.statement(theorem).parameters, arguments, from)?;
        Ok((theorem, self.kernel.games().evaluate_arguments(&arguments, &mut Values::default())?))
    }
}
