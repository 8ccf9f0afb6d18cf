//! The nodes of the syntax tree that only numbers, families and theorems need.
//!
//! A number or a condition is a [`GameRef`] too: only elaboration knows whether an argument is a number or a game.

use super::tree::{ClaimSyntax, GameRef, GameSyntax, TermRef, Tree};
use super::{Span, SyntaxError, SyntaxErrorKind};

/// `number K(n) = …`
pub struct NumberSyntax {
    pub name: Span,
    pub parameters: Vec<Span>,
    pub body: GameRef,
}

/// `family F(n : nat, G) decreasing n = …`
pub struct FamilySyntax {
    pub name: Span,
    pub parameters: Vec<Parameter>,
    /// In dictionary order. It is empty if no measure is written.
    pub decreasing: Vec<GameRef>,
    pub body: GameRef,
}

/// `theorem name<parameters>(hypotheses) if condition : claim decreasing e := body`
pub struct TheoremSyntax {
    pub name: Span,
    pub parameters: Vec<Parameter>,
    pub hypotheses: Vec<(Span, ClaimSyntax)>,
    pub condition: Option<GameRef>,
    pub claim: ClaimSyntax,
    /// In dictionary order. It is empty if no measure is written.
    pub decreasing: Vec<GameRef>,
    pub body: TermRef,
}

#[derive(Clone, Copy)]
pub struct Parameter {
    pub name: Span,
    /// Whether it is written `n : nat`.
    pub is_number: bool,
}

/// What numbers and conditions have beyond the literals, names, calls, sums and negatives that games have too.
#[derive(Clone)]
pub enum ArithmeticSyntax {
    /// `at` is the operator, which is empty in `2n`. The two halves of `a < b <= c` share the node of b.
    Binary {
        operator: Operator,
        at: Span,
        operands: [GameRef; 2],
    },
    Not(GameRef),
    If {
        condition: GameRef,
        branches: [GameRef; 2],
    },
    /// `[1, 2, 4][n]`
    Table {
        entries: Box<[GameRef]>,
        index: GameRef,
    },
}

impl ArithmeticSyntax {
    /// The nodes directly inside this one, as they are written.
    pub fn parts(&self) -> Vec<GameRef> {
        match self {
            ArithmeticSyntax::Binary { operands, .. } => operands.to_vec(),
            &ArithmeticSyntax::Not(operand) => vec![operand],
            &ArithmeticSyntax::If { condition, branches: [then, otherwise] } => vec![condition, then, otherwise],
            ArithmeticSyntax::Table { entries, index } => entries.iter().chain([index]).copied().collect(),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operator {
    Times,
    Div,
    Mod,
    Xor,
    Equal,
    Unequal,
    Less,
    AtMost,
    Greater,
    AtLeast,
    And,
    Or,
}

/// What follows an option in braces. The first is outermost.
#[derive(Clone)]
pub enum QualifierSyntax {
    /// `for k < e`, or `for k <= e`
    Below {
        name: Span,
        bound: GameRef,
        is_inclusive: bool,
    },
    /// `for k in [1, 4]`
    Among {
        name: Span,
        values: Box<[GameRef]>,
    },
    /// `for x in left(H)`, or `for x in right(H)`
    Options {
        name: Span,
        is_left: bool,
        game: GameRef,
    },
    If(GameRef),
}

impl QualifierSyntax {
    /// The name that a `for` binds.
    pub fn name(&self) -> Option<Span> {
        match *self {
            Self::Below { name, .. } | Self::Among { name, .. } | Self::Options { name, .. } => Some(name),
            Self::If(_) => None,
        }
    }

    /// The nodes directly inside it.
    pub fn parts(&self) -> &[GameRef] {
        match self {
            Self::Below { bound: part, .. } | Self::Options { game: part, .. } | Self::If(part) => {
                std::slice::from_ref(part)
            }
            Self::Among { values, .. } => values,
        }
    }
}

/// `σ<key>·rest => term`, or the same with π.
#[derive(Clone, Copy)]
pub struct MatchBranch {
    pub sigma: bool,
    pub head: Span,
    /// `σ<_>·g` has none.
    pub key: Option<GameRef>,
    /// A name, or `_`.
    pub rest: Span,
    pub term: TermRef,
}

impl Tree {
    pub(super) fn binary(&mut self, left: GameRef, (operator, at): (Operator, Span), right: GameRef) -> GameRef {
        let syntax = ArithmeticSyntax::Binary { operator, at, operands: [left, right] };
        self.game(self[left].span.to(self[right].span), GameSyntax::Arithmetic(syntax))
    }

    /// `a < b <= c` is `a < b and b <= c`. There is at least one link.
    pub(super) fn comparisons(
        &mut self,
        first: GameRef,
        links: Vec<((Operator, Span), GameRef)>,
    ) -> Result<GameRef, SyntaxError> {
        // The numbers in the middle are used twice, so chains within them would double the work at each level.
        let last_in_middle = links.iter().rev().nth(1).map_or(first, |link| link.1);
        let mut middle = (first.0 + 1..=last_in_middle.0).map(|node| &self.games[node]);
        if let Some(chain) = middle.find(|node| is_chain(&node.syntax)) {
            return Err(SyntaxError { span: chain.span, kind: SyntaxErrorKind::NestedChain });
        }
        let (mut left, mut all) = (first, None);
        for (operator, right) in links {
            let comparison = self.binary(left, operator, right);
            let and = (Operator::And, operator.1.slice(0..0));
            all = Some(all.map_or(comparison, |earlier| self.binary(earlier, and, comparison)));
            left = right;
        }
        Ok(all.unwrap_or(first))
    }
}

fn is_chain(syntax: &GameSyntax) -> bool {
    matches!(syntax, GameSyntax::Arithmetic(ArithmeticSyntax::Binary { operator: Operator::And, at, .. }) if at.range().is_empty())
}

pub(super) fn typed_parameter(text: &str, name: Span, sort: Span) -> Result<Parameter, SyntaxError> {
    match &text[sort.range()] {
        "nat" => Ok(Parameter { name, is_number: true }),
        _ => Err(SyntaxError { span: sort, kind: SyntaxErrorKind::NotNat }),
    }
}

/// The word before `(H)` in `for x in left(H)`.
pub(super) fn is_left(text: &str, span: Span) -> Result<bool, SyntaxError> {
    match &text[span.range()] {
        "left" => Ok(true),
        "right" => Ok(false),
        _ => Err(SyntaxError { span, kind: SyntaxErrorKind::NotARange }),
    }
}

/// Of the spellings of a claim's `->` and `=`, only these compare numbers.
pub(super) fn comparison(text: &str, span: Span) -> Result<Operator, SyntaxError> {
    match &text[span.range()] {
        "<=" | "≤" => Ok(Operator::AtMost),
        "==" => Ok(Operator::Equal),
        _ => Err(SyntaxError { span, kind: SyntaxErrorKind::NotAComparison }),
    }
}
