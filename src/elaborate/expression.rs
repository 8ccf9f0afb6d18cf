//! Game expressions with their names resolved. They are kept to evaluate families, and to print games as written.

use std::ops::Index;
use std::rc::Rc;

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::builtins::Builtin;
use super::program::DefId;
use crate::game::{GameId, Player};
use crate::syntax::tree::Sign;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ExprId(u32);

impl ExprId {
    pub(super) fn plus(self, offset: usize) -> ExprId {
        ExprId(self.0 + offset as u32)
    }

    pub fn index(self) -> usize {
        self.0 as usize
    }
}

#[derive(Clone)]
pub enum Expr {
    /// A literal, an uptimal or a lemma's variable: its value says all.
    Value,
    /// The parameter of a family at this position.
    Parameter(u32),
    Named(DefId),
    Call(Callee, Box<[ExprId]>),
    /// The options, with the bar after so many.
    Braces(usize, Box<[ExprId]>),
    Impartial(Box<[ExprId]>),
    Negative(ExprId),
    Switch(Box<[ExprId]>),
    Sum(Box<[Sign]>, Box<[ExprId]>),
    /// A loop's variable.
    Bound(Rc<str>),
    /// A loop with its label, its variable and its body.
    Loop(Option<Player>, ExprId, ExprId),
    Sided([ExprId; 2]),
}

#[derive(Clone)]
pub enum Callee {
    Family(DefId),
    /// With its first argument, if that is a string.
    Builtin(Rc<Builtin>, Option<Rc<str>>),
}

impl Expr {
    pub fn operands(&self) -> &[ExprId] {
        match self {
            Expr::Value | Expr::Parameter(_) | Expr::Named(_) | Expr::Bound(_) => &[],
            Expr::Sided(sides) => sides,
            Expr::Negative(operand) | Expr::Loop(_, _, operand) => std::slice::from_ref(operand),
            Expr::Call(_, operands)
            | Expr::Braces(_, operands)
            | Expr::Impartial(operands)
            | Expr::Switch(operands)
            | Expr::Sum(_, operands) => operands,
        }
    }
}

pub struct Expression {
    pub expr: Expr,
    /// `None` if it depends on a family's parameter.
    pub value: Option<GameId>,
}

/// Each expression comes after its operands.
#[derive(Default)]
pub struct Expressions {
    all: Vec<Expression>,
    /// The lists of arguments that families have been called with.
    pub(super) arguments: IndexSet<Box<[GameId]>, FxBuildHasher>,
    pub(super) evaluated: FxHashMap<(ExprId, usize), GameId>,
}

impl Expressions {
    pub fn push(&mut self, expr: Expr, value: Option<GameId>) -> ExprId {
        self.all.push(Expression { expr, value });
        ExprId(self.all.len() as u32 - 1)
    }

    pub(super) fn next_id(&self) -> ExprId {
        ExprId(self.all.len() as u32)
    }

    pub fn iter(&self) -> impl Iterator<Item = &Expression> {
        self.all.iter()
    }
}

impl Index<ExprId> for Expressions {
    type Output = Expression;

    fn index(&self, id: ExprId) -> &Expression {
        &self.all[id.index()]
    }
}
