//! Reads options with `for` and `if`.

use std::rc::Rc;

use super::Context;
use super::errors::SymbolicError;
use super::reader::{Reader, bare, every};
use crate::syntax::Span;
use crate::syntax::tree::{ArithmeticSyntax, GameRef, GameSyntax, QualifierSyntax};
use crate::trusted::arithmetic::{Formula, Number, Operator};
use crate::trusted::game::{Argument, Clause, GameError, Player, Qualifier, Shape, Sort, Undefined};

fn inside(qualifier: Qualifier, mut clause: Clause) -> Clause {
    clause.qualifiers.insert(0, qualifier);
    clause
}

impl Reader<'_, '_> {
    pub fn clauses(&mut self, options: &[GameRef], context: &Context) -> Option<Vec<Clause>> {
        every(options.iter().map(|&node| self.option(node, context))).map(|clauses| clauses.concat())
    }

    /// As an option, `if c then A else B` is `A if c, B if not c`.
    fn option(&mut self, node: GameRef, context: &Context) -> Option<Vec<Clause>> {
        let tree = self.elaborator.tree;
        match tree[bare(tree, node)].syntax {
            GameSyntax::Clause { option, ref qualifiers } => Some(vec![self.clause(option, qualifiers, context)?]),
            GameSyntax::Arithmetic(ArithmeticSyntax::If { condition, branches }) => {
                let (condition, mut clauses) = (self.formula(condition, context)?, Vec::new());
                for (branch, condition) in branches.into_iter().zip([condition.clone(), condition.negated()]) {
                    let inner = context.given(condition.clone());
                    let own = self.nested(tree[node].span, |reader| reader.option(branch, &inner))?.into_iter();
                    clauses.extend(own.map(|clause| inside(Qualifier::If(condition.clone()), clause)));
                }
                Some(clauses)
            }
            _ => Some(vec![self.clause(node, &[], context)?]),
        }
    }

    fn clause(&mut self, option: GameRef, qualifiers: &[QualifierSyntax], context: &Context) -> Option<Clause> {
        let Some((first, rest)) = qualifiers.split_first() else {
            return self.shape(option, context).map(Clause::plain);
        };
        let (span, mut inner) = (self.elaborator.tree[option].span, context.clone());
        let mut bind = |reader: &Self, name, sort| {
            let parameter = reader.elaborator.fresh_parameter(name, sort);
            inner.bind(name, &parameter);
            parameter.variable
        };
        let qualifier = match *first {
            QualifierSyntax::If(condition) => Qualifier::If(self.formula(condition, context)?),
            QualifierSyntax::Below { name, bound, is_inclusive } => {
                let mut bound = self.number(bound, context)?;
                if is_inclusive {
                    bound = self.binary(name, Operator::Plus, bound, Number::Constant(1))?;
                }
                Qualifier::Below(bind(self, name, Sort::Number), bound)
            }
            QualifierSyntax::Options { name, is_left, game } => {
                let earlier_uses = self.uses.len();
                let parent = self.shape(game, context)?;
                if let Some(&(used_at, ..)) = self.uses.get(earlier_uses) {
                    return self.refuse(used_at, SymbolicError::NotDefinedYet);
                }
                let player = if is_left { Player::Left } else { Player::Right };
                Qualifier::Options(bind(self, name, Sort::Game), player, parent)
            }
            QualifierSyntax::Among { name, ref values } => {
                let entries = every(values.iter().map(|&value| self.number(value, context)))?;
                return self.nested(span, |reader| reader.among(name, entries, (option, rest), context));
            }
        };
        inner.facts = inner.facts.within(std::slice::from_ref(&qualifier));
        Some(inside(qualifier, self.nested(span, |reader| reader.clause(option, rest, &inner))?))
    }

    /// An entry may be negative, and a variable may not, so the rest is checked with each entry in its place.
    fn among(
        &mut self,
        name: Span,
        entries: Vec<Number>,
        (option, rest): (GameRef, &[QualifierSyntax]),
        context: &Context,
    ) -> Option<Clause> {
        let variable = self.elaborator.fresh_parameter(name, Sort::Number).variable;
        let read = |reader: &mut Self, entry: Option<&Number>| {
            let mut inner = context.clone();
            let meaning = entry.cloned().unwrap_or_else(|| Number::from(&variable));
            inner.names.push((variable.name.clone(), name, Argument::Number(meaning)));
            reader.listed.push((variable.clone(), entry.cloned()));
            let clause = reader.clause(option, rest, &inner);
            reader.listed.pop();
            clause
        };
        let checks = std::mem::replace(&mut self.checks, false);
        let clause = read(self, None);
        self.checks = checks;
        let clause = clause?;
        for entry in entries.iter().filter(|_| checks) {
            read(self, Some(entry))?;
        }
        Some(inside(Qualifier::Among(variable, entries), clause))
    }

    /// `if c then {A | B} else {C | D}` is `{A if c, C if not c | B if c, D if not c}`.
    pub(super) fn cases(&mut self, condition: GameRef, branches: [GameRef; 2], context: &Context) -> Option<Shape> {
        let condition = self.formula(condition, context)?;
        let mut sides = [Vec::new(), Vec::new()];
        for (branch, condition) in branches.into_iter().zip([condition.clone(), Formula::negated(condition)]) {
            let shape = self.written_shape(branch, &context.given(condition.clone()))?;
            let span = self.elaborator.tree[branch].span;
            for (side, player) in sides.iter_mut().zip([Player::Left, Player::Right]) {
                let clauses = self.elaborator.program.kernel.games().clauses(&shape, player);
                if let Err(GameError::Undefined(Undefined::IllFormed)) = clauses {
                    return self.refuse(span, SymbolicError::BranchWithoutBraces);
                }
                let clauses = self.made(span, clauses)?.into_iter();
                side.extend(clauses.map(|clause| inside(Qualifier::If(condition.clone()), clause)));
            }
        }
        Some(Shape::Braces(Rc::new(sides)))
    }
}
