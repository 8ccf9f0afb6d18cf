//! Games with variables. A shape is only data: anybody may build one that means nothing.

use std::rc::Rc;

use super::{FamilyId, Form, GameError, GameId, Games, Player, Undefined, Value};
use crate::trusted::arithmetic::{Formula, Number, Variable};
use crate::trusted::budget::Resource;

/// It is a game without loops or atoms, once each variable has a value.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Shape {
    Closed(GameId),
    Variable(Variable),
    Call(FamilyId, Rc<[Argument]>),
    /// Left's clauses, then Right's.
    Braces(Rc<[Vec<Clause>; 2]>),
    /// [`Games::negated`] puts this only on a variable or a call.
    Negative(Rc<Shape>),
    /// [`Shape::sum`] gives it two or more parts, none of them a sum.
    Sum(Rc<[Shape]>),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Argument {
    Number(Number),
    Game(Shape),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Sort {
    Number,
    Game,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Parameter {
    pub variable: Variable,
    pub sort: Sort,
}

/// `option for … if …`: one option for each way through the qualifiers, of which the first is the outermost.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Clause {
    pub qualifiers: Vec<Qualifier>,
    pub option: Shape,
}

/// Each but `If` binds a variable in the rest of its clause.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Qualifier {
    /// `for k < n`
    Below(Variable, Number),
    /// `for k in [1, 4]`
    Among(Variable, Vec<Number>),
    /// `for x in left(G)`
    Options(Variable, Player, Shape),
    If(Formula),
}

impl Shape {
    pub const ZERO: Shape = Shape::Closed(GameId::ZERO);

    /// A summand 0 is kept, so that an option of a sum has as many summands as the sum.
    pub fn sum<'a>(terms: impl IntoIterator<Item = &'a Shape>) -> Shape {
        let parts: Vec<Shape> = terms.into_iter().flat_map(Shape::summands).cloned().collect();
        match &parts[..] {
            [] => Shape::ZERO,
            [only] => only.clone(),
            _ => Shape::Sum(parts.into()),
        }
    }

    pub fn summands(&self) -> &[Shape] {
        if let Shape::Sum(parts) = self { parts } else { std::slice::from_ref(self) }
    }
}

impl Parameter {
    /// The parameter as an argument for itself.
    pub fn argument(&self) -> Argument {
        match self.sort {
            Sort::Number => Argument::Number(Number::Variable(self.variable.clone())),
            Sort::Game => Argument::Game(Shape::Variable(self.variable.clone())),
        }
    }
}

impl Clause {
    pub fn plain(option: Shape) -> Clause {
        Clause { qualifiers: Vec::new(), option }
    }
}

impl Games {
    pub fn negated(&self, shape: &Shape) -> Result<Shape, GameError> {
        self.budget().spend(Resource::Steps, 1)?;
        self.budget().nested(|| {
            Ok(match shape {
                &Shape::Closed(game) => Shape::Closed(self.negative(game)?),
                Shape::Variable(_) | Shape::Call(..) => Shape::Negative(Rc::new(shape.clone())),
                Shape::Braces(sides) => {
                    Shape::Braces(Rc::new([self.negated_clauses(&sides[1])?, self.negated_clauses(&sides[0])?]))
                }
                Shape::Negative(inner) => Shape::clone(inner),
                Shape::Sum(parts) => {
                    Shape::sum(&parts.iter().map(|part| self.negated(part)).collect::<Result<Vec<_>, _>>()?)
                }
            })
        })
    }

    pub(in crate::trusted) fn negated_clauses(&self, clauses: &[Clause]) -> Result<Vec<Clause>, GameError> {
        let negated = |clause: &Clause| Ok(Clause { option: self.negated(&clause.option)?, ..clause.clone() });
        clauses.iter().map(negated).collect()
    }

    /// A game as a shape, in which its summands and its family can be seen. `variables` has a shape for each variable
    /// of a lemma in it.
    pub fn shape_of(&self, game: GameId, variables: &[(GameId, Shape)]) -> Result<Shape, GameError> {
        self.budget().spend(Resource::Steps, 1)?;
        let shape_of = |game: &GameId| self.budget().nested(|| self.shape_of(*game, variables));
        Ok(match self.form(game) {
            Form::Sum(parts) => Shape::sum(&parts.iter().map(shape_of).collect::<Result<Vec<_>, _>>()?),
            Form::Negative(inner) => self.negated(&shape_of(inner)?)?,
            Form::Instance(family, values) => {
                let argument = |value: &Value| match value {
                    &Value::Number(number) => Ok(Argument::Number(Number::Constant(number))),
                    Value::Game(game) => shape_of(game).map(Argument::Game),
                };
                Shape::Call(*family, values.iter().map(argument).collect::<Result<_, _>>()?)
            }
            Form::Braces([left, right]) if self.has_variable(game) => {
                let clauses = |options: &[GameId]| -> Result<Vec<Clause>, GameError> {
                    options.iter().map(|option| shape_of(option).map(Clause::plain)).collect()
                };
                Shape::Braces(Rc::new([clauses(left)?, clauses(right)?]))
            }
            Form::Variable { .. } => {
                variables.iter().find(|entry| entry.0 == game).ok_or(Undefined::LoopOrAtom)?.1.clone()
            }
            _ => {
                self.expect_ordinary(game)?;
                Shape::Closed(game)
            }
        })
    }

    /// Families and theorems take only games without loops or atoms.
    pub fn expect_ordinary(&self, game: GameId) -> Result<(), GameError> {
        if self.has_loops(game) || self.has_atom(game) { Err(Undefined::LoopOrAtom.into()) } else { Ok(()) }
    }
}
