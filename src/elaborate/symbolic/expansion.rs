//! Writes out what only abbreviates a shape: `±`, `Tiny`, a `game` with parameters, and a family without braces.

use std::rc::Rc;

use super::errors::SymbolicError;
use super::{expect_ordinary, integer_in};
use crate::diagnostics::Problem;
use crate::elaborate::program::Program;
use crate::environment::{Callee, Expr, ExprId, Maker, Meaning, NamedFamily};
use crate::graph::walk::deeper;
use crate::syntax::tree::Sign;
use crate::trusted::arithmetic::Number;
use crate::trusted::budget::{Limit, Resource};
use crate::trusted::game::{Argument, Clause, GameError, GameId, Games, Parameter, Shape, Sort};
use crate::trusted::induction::Substitution;

/// Abbreviations of abbreviations can double in size at each step, and shapes are trees.
const LARGEST: u64 = 500_000;

fn bounded(games: &Games, write: impl FnOnce() -> Result<Shape, Problem>) -> Result<Shape, Problem> {
    let has_room = games.budget().allowance(Resource::Steps).0 > LARGEST;
    games.budget().capped(LARGEST, write).0.map_err(|problem| match problem.get() {
        Some(GameError::Limit(Limit::Exhausted { .. })) if has_room => SymbolicError::TooLarge.into(),
        _ => problem,
    })
}

/// Braces without a variable become the game that they are.
pub fn folded(games: &Games, shape: Shape) -> Result<Shape, GameError> {
    let game = if let Shape::Braces(_) = shape { games.closed(&shape)? } else { None };
    game.map_or(Ok(shape), |game| games.shape_of(game, &[]))
}

fn braces(left: &[Shape], right: &[Shape]) -> Shape {
    Shape::Braces(Rc::new([left, right].map(|side| side.iter().cloned().map(Clause::plain).collect())))
}

pub fn switch(games: &Games, options: Vec<Clause>) -> Result<Shape, GameError> {
    let negated = |clause: &Clause| Ok(Clause { option: games.negated(&clause.option)?, ..clause.clone() });
    let negatives = options.iter().map(negated).collect::<Result<_, GameError>>()?;
    Ok(Shape::Braces(Rc::new([options, negatives])))
}

pub fn tiny(games: &Games, operand: &Shape, is_miny: bool) -> Result<Shape, GameError> {
    let threat = folded(games, braces(&[Shape::ZERO], &[games.negated(operand)?]))?;
    let tiny = braces(&[Shape::ZERO], &[threat]);
    if is_miny { games.negated(&tiny) } else { Ok(tiny) }
}

pub fn of_family(games: &Games, family: &NamedFamily, arguments: Vec<Argument>) -> Result<Shape, Problem> {
    match family.id {
        Some(id) => Ok(Shape::Call(id, arguments.into())),
        None => bounded(games, || Ok(Substitution::of(games, &family.parameters, &arguments)?.shape(&family.shape)?)),
    }
}

pub fn ordinary(games: &Games, game: GameId) -> Result<Shape, Problem> {
    expect_ordinary(games, game)?;
    Ok(games.shape_of(game, &[])?)
}

impl Program {
    /// The body of a `game` statement, with these shapes for its parameters.
    pub(super) fn expand(&mut self, body: ExprId, arguments: &[Shape]) -> Result<Shape, Problem> {
        let kernel = self.kernel.clone();
        let games = kernel.games();
        let values = arguments.iter().map(|argument| games.closed(argument)).collect::<Result<Option<Vec<_>>, _>>()?;
        match values {
            Some(values) => ordinary(games, self.evaluate_body(body, &values)?),
            // The copy pays for the parts that the expansion shares.
            None => bounded(games, || Ok(Substitution::partial(games).shape(&self.expanded(body, arguments)?)?)),
        }
    }

    fn expanded(&mut self, id: ExprId, arguments: &[Shape]) -> Result<Shape, Problem> {
        let kernel = self.kernel.clone();
        let games = kernel.games();
        if let Some(value) = self.expressions[id].value {
            return ordinary(games, value);
        }
        let expr = self.expressions[id].expr.clone();
        games.budget().spend(Resource::Steps, 1)?;
        let shape = games.budget().nested(|| {
            deeper(|| {
                let operands = expr.operands().iter().map(|&operand| self.expanded(operand, arguments));
                let operands = operands.collect::<Result<Vec<_>, _>>()?;
                self.assembled(&expr, &operands, arguments)
            })
        })?;
        Ok(folded(games, shape)?)
    }

    fn assembled(&mut self, expr: &Expr, operands: &[Shape], arguments: &[Shape]) -> Result<Shape, Problem> {
        let kernel = self.kernel.clone();
        let games = kernel.games();
        let values = operands.iter().map(|operand| games.closed(operand)).collect::<Result<Option<Vec<_>>, _>>()?;
        let has_clause = expr.operands().iter().any(|&operand| self.expressions[operand].expr.is_clause());
        Ok(match (expr, values) {
            (&Expr::Parameter(index), _) => arguments[index as usize].clone(),
            (_, Some(values)) => ordinary(games, self.apply(expr, &values)?)?,
            _ if has_clause => return Err(SymbolicError::GameAtVariable.into()),
            (&Expr::Braces(split, _), _) => braces(&operands[..split], &operands[split..]),
            (Expr::Impartial(_), _) => braces(operands, operands),
            (Expr::Negative(_), _) => games.negated(&operands[0])?,
            (Expr::Switch(_), _) => switch(games, operands.iter().cloned().map(Clause::plain).collect())?,
            (Expr::Sum(signs, _), _) => {
                let signed = |(&sign, term): (&Sign, &Shape)| match sign {
                    Sign::Minus => games.negated(term),
                    _ => Ok(term.clone()),
                };
                let terms = signs.iter().zip(operands).map(signed).collect::<Result<Vec<_>, _>>()?;
                games.budget().spend(Resource::Steps, terms.iter().map(|term| term.summands().len() as u64).sum())?;
                Shape::sum(&terms)
            }
            (&Expr::Call(Callee::Family(id), _), _) => match &self[id].meaning {
                &Meaning::Game { body, .. } => self.expanded(body, operands)?,
                Meaning::Family(family) => of_family(games, family, given(games, &family.parameters, operands)?)?,
                _ => return Err(SymbolicError::GameAtVariable.into()),
            },
            (Expr::Call(Callee::Builtin(builtin, _), _), _) => match (&builtin.maker, operands) {
                (Maker::Tiny | Maker::Miny, [operand]) => tiny(games, operand, matches!(builtin.maker, Maker::Miny))?,
                _ => return Err(SymbolicError::BuiltinAtVariable(builtin.name.clone()).into()),
            },
            (Expr::Template(..), _) => return Err(SymbolicError::GameAtVariable.into()),
            _ => return Err(SymbolicError::NotOrdinary { is_loop: true }.into()),
        })
    }
}

/// The operands of a call in a `game` statement, as the arguments of a family.
fn given(games: &Games, parameters: &[Parameter], operands: &[Shape]) -> Result<Vec<Argument>, Problem> {
    let argument = |(parameter, operand): (&Parameter, &Shape)| match parameter.sort {
        Sort::Game => Ok(Argument::Game(operand.clone())),
        Sort::Number => match games.closed(operand)?.and_then(|game| integer_in(games, game)) {
            Some(number @ 0..) => Ok(Argument::Number(Number::Constant(number))),
            _ => Err(SymbolicError::GameAtVariable.into()),
        },
    };
    parameters.iter().zip(operands).map(argument).collect()
}
