//! The game that an expression stands for.

use std::borrow::Cow;

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::errors::ExpressionError;
use super::program::Program;
use super::symbolic::errors::SymbolicError;
use super::symbolic::{Example, expect_ordinary, integer_game, integer_in};
use crate::diagnostics::Problem;
use crate::environment::{Callee, DefId, Expr, ExprId, Meaning, NamedFamily, Template};
use crate::graph::walk::{need, recurse};
use crate::syntax::tree::Sign;
use crate::trusted::budget::Resource;
use crate::trusted::game::{Argument, Binder, GameError, GameId, Games, Parameter, Player, Sort, Undefined, Values};
use crate::trusted::kernel::Sequent;

/// Each value in a family's body is remembered, which takes as long as this many steps.
const STEPS_PER_VALUE: u64 = 4;

impl Program {
    /// The value of `expr`, given those of its operands.
    pub fn apply(&mut self, expr: &Expr, operands: &[GameId]) -> Result<GameId, Problem> {
        let games = self.kernel.games();
        Ok(match expr {
            Expr::Call(Callee::Builtin(builtin, text), _) => {
                builtin.apply(games, &mut self.scratch.solver, text.as_deref(), operands)?
            }
            &Expr::Call(Callee::Family(definition), _) | &Expr::Named(definition) => match &self[definition].meaning {
                &Meaning::Game { body, .. } => self.evaluate_body(body, operands)?,
                Meaning::Family(family) => member(games, definition, family, operands)?,
                _ => unreachable!("only a game or a family is resolved as one"),
            },
            Expr::Template(template, _) => template_at(games, template, operands)?,
            &Expr::Braces(split, ref written) => games.braces(
                &self.options(&written[..split], &operands[..split])?,
                &self.options(&written[split..], &operands[split..])?,
            )?,
            Expr::Impartial(written) => {
                let options = self.options(written, operands)?;
                games.braces(&options, &options)?
            }
            Expr::Negative(_) => games.negative(operands[0])?,
            Expr::Switch(written) => switch(games, &self.options(written, operands)?)?,
            Expr::Sum(signs, _) => {
                let signed = signs.iter().zip(operands).map(|(sign, &operand)| match sign {
                    Sign::Plus | Sign::PlusMinus | Sign::Oplus => Ok(operand),
                    Sign::Minus => games.negative(operand),
                });
                let terms = signed.collect::<Result<Vec<_>, _>>()?;
                games.sum(&terms)?
            }
            &Expr::Loop(label, variable, _) => {
                let variable = self.expressions[variable].value.expect("a variable has its value");
                games.close_loops(&[Binder { variable, label, body: operands[0] }])?[0]
            }
            Expr::Sided(_) => {
                let in_order =
                    Sequent::arrow(games.read(Player::Right, operands[1])?, games.read(Player::Left, operands[0])?);
                if !self.scratch.solver.holds(games, in_order)? {
                    return Err(ExpressionError::CrossedSides.into());
                }
                games.sided(operands[0], operands[1])?
            }
            Expr::Value | Expr::Parameter(_) | Expr::Bound(_) => {
                unreachable!("a leaf is given its value, not computed")
            }
        })
    }

    /// The values of some options, with all that a clause gives in its place.
    fn options<'v>(&self, written: &[ExprId], values: &'v [GameId]) -> Result<Cow<'v, [GameId]>, GameError> {
        let is_clause = |&option: &ExprId| self.expressions[option].expr.is_clause();
        if !written.iter().any(is_clause) {
            return Ok(values.into());
        }
        let mut options = Vec::new();
        for (option, &value) in written.iter().zip(values) {
            match is_clause(option) {
                true => options.extend(self.kernel.games().options(value, Player::Left)?.iter()),
                false => options.push(value),
            }
        }
        Ok(options.into())
    }

    /// The value of an expression, with these games for its parameters.
    pub(super) fn evaluate_body(&mut self, body: ExprId, arguments: &[GameId]) -> Result<GameId, Problem> {
        let call = self.call(body, arguments);
        self.evaluate(call)
    }

    /// The same with integers.
    pub fn evaluate_at(&mut self, body: ExprId, numbers: &[i128]) -> Result<GameId, Problem> {
        let arguments = numbers.iter().map(|&number| integer_game(self.kernel.games(), number));
        self.evaluate_body(body, &arguments.collect::<Result<Vec<_>, _>>()?)
    }

    /// A game's body, with the list of arguments to evaluate it under.
    fn call(&mut self, body: ExprId, arguments: &[GameId]) -> (ExprId, usize) {
        (body, self.state.calls.arguments.insert_full(arguments.into()).0)
    }

    fn evaluate(&mut self, call: (ExprId, usize)) -> Result<GameId, Problem> {
        let mut memo = std::mem::take(&mut self.state.calls.evaluated);
        let result = recurse(&mut memo, call, |(id, arguments), known| {
            let expression = &self.expressions[id];
            if let Some(value) = expression.value {
                return Ok(Some(value));
            }
            self.kernel.budget().spend(Resource::Steps, STEPS_PER_VALUE + expression.expr.operands().len() as u64)?;
            let operands = need!(known.all(expression.expr.operands().iter().map(|&operand| (operand, arguments))));
            match expression.expr.clone() {
                Expr::Parameter(index) => Ok(Some(self.state.calls.arguments[arguments][index as usize])),
                ref expr @ Expr::Call(Callee::Family(family), _) => match self[family].meaning {
                    Meaning::Game { body, .. } => Ok(known.get(self.call(body, &operands))),
                    _ => self.apply(expr, &operands).map(Some),
                },
                expr => self.apply(&expr, &operands).map(Some),
            }
        });
        self.state.calls.evaluated = memo;
        result
    }
}

/// Each operand, as the number or the game that its parameter takes. A number may be negative.
fn bound(games: &Games, parameters: &[Parameter], operands: &[GameId]) -> Result<Values, Problem> {
    let mut values = Values::default();
    for (Parameter { variable, sort }, &operand) in parameters.iter().zip(operands) {
        match sort {
            Sort::Number => {
                let number = integer_in(games, operand).ok_or(SymbolicError::GivenAsNumber(operand))?;
                values.numbers.push((variable.clone(), number));
            }
            Sort::Game => {
                expect_ordinary(games, operand)?;
                values.games.push((variable.clone(), operand));
            }
        }
    }
    Ok(values)
}

fn member(games: &Games, id: DefId, family: &NamedFamily, operands: &[GameId]) -> Result<GameId, Problem> {
    let mut values = bound(games, &family.parameters, operands)?;
    if let Some(&(_, value)) = values.numbers.iter().find(|entry| entry.1 < 0) {
        return Err(SymbolicError::GivenNegative { family: id, value }.into());
    }
    Ok(games.evaluate(&family.shape, &mut values)?)
}

fn template_at(games: &Games, template: &Template, operands: &[GameId]) -> Result<GameId, Problem> {
    let mut values = bound(games, &template.parameters, operands)?;
    let game = match &template.body {
        Argument::Number(number) => games.evaluate_number(number, &values).and_then(|it| integer_game(games, it)),
        Argument::Game(shape) => games.evaluate(shape, &mut values),
    };
    game.map_err(|error| match error {
        GameError::Undefined(Undefined::NoValue) => {
            SymbolicError::NoValueWithin { span: template.span, example: Example { numbers: values.numbers } }.into()
        }
        _ => error.into(),
    })
}

fn switch(games: &Games, options: &[GameId]) -> Result<GameId, GameError> {
    let negatives = games.negatives(options)?;
    games.braces(options, &negatives)
}

/// The calls of families so far.
#[derive(Default)]
pub struct Calls {
    /// The lists of arguments that families have been called with.
    arguments: IndexSet<Box<[GameId]>, FxBuildHasher>,
    /// The value of an expression at the list with this index.
    evaluated: FxHashMap<(ExprId, usize), GameId>,
}
