//! The game that an expression stands for.

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::errors::ExpressionError;
use super::program::Program;
use crate::diagnostics::Problem;
use crate::environment::{Callee, DefId, Expr, ExprId, Meaning};
use crate::graph::walk::{need, recurse};
use crate::syntax::tree::Sign;
use crate::trusted::budget::Resource;
use crate::trusted::game::{Binder, GameError, GameId, Games, Player};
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
            &Expr::Call(Callee::Family(definition), _) | &Expr::Named(definition) => {
                let call = self.call(definition, operands);
                self.evaluate(call)?
            }
            Expr::Braces(split, _) => games.braces(&operands[..*split], &operands[*split..])?,
            Expr::Impartial(_) => games.braces(operands, operands)?,
            Expr::Negative(_) => games.negative(operands[0])?,
            Expr::Switch(_) => switch(games, operands)?,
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

    /// A game's body, with the list of arguments to evaluate it under.
    fn call(&mut self, game: DefId, arguments: &[GameId]) -> (ExprId, usize) {
        let Meaning::Game { body, .. } = self[game].meaning else { unreachable!("only a game is resolved as one") };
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
                Expr::Call(Callee::Family(family), _) => Ok(known.get(self.call(family, &operands))),
                expr => self.apply(&expr, &operands).map(Some),
            }
        });
        self.state.calls.evaluated = memo;
        result
    }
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
