//! Game expressions with their names resolved. They are kept to evaluate families, and to print games as written.

use std::ops::Index;
use std::rc::Rc;

use super::builtin::Builtin;
use super::definition::DefId;
use crate::syntax::Span;
use crate::syntax::tree::Sign;
use crate::trusted::arena::Arena;
use crate::trusted::game::{Argument, GameId, Parameter, Player};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ExprId(u32);

impl ExprId {
    pub fn plus(self, offset: usize) -> ExprId {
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
    /// With an operand for each of its parameters.
    Template(Rc<Template>, Box<[ExprId]>),
}

/// A number or a `for` clause that depends on the parameters of a `game`.
pub struct Template {
    pub span: Span,
    pub parameters: Vec<Parameter>,
    /// A number, or braces with the clause on their left.
    pub body: Argument,
}

#[derive(Clone)]
pub enum Callee {
    /// A `game` with parameters, or a `family`.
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
            | Expr::Sum(_, operands)
            | Expr::Template(_, operands) => operands,
        }
    }

    /// Whether it stands for any number of options, which are Left's in its value.
    pub fn is_clause(&self) -> bool {
        matches!(self, Expr::Template(template, _) if matches!(template.body, Argument::Game(_)))
    }
}

pub struct Expression {
    pub expr: Expr,
    /// `None` if it depends on a family's parameter.
    pub value: Option<GameId>,
}

/// Each expression comes after its operands. A command may add one for a game that it is to print.
#[derive(Default)]
pub struct Expressions {
    all: Arena<Expression>,
}

impl Expressions {
    pub fn push(&self, expr: Expr, value: Option<GameId>) -> ExprId {
        ExprId(self.all.push(Expression { expr, value }) as u32)
    }

    pub fn next_id(&self) -> ExprId {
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
