//! Writes numbers, formulas, shapes and steps as entries of a certificate's theory.

use super::certificate::Writer;
use super::games::Spelling;
use super::theory::Written;
use crate::graph::walk::deeper;
use crate::trusted::arithmetic::{Formula, Number};
use crate::trusted::certificate::{COMPARISONS, CUTS, OPERATORS, TheoryEntry};
use crate::trusted::game::{Argument, Clause, Form, GameError, GameId, Literal, Literals, Player, Qualifier};
use crate::trusted::game::{Shape, Sort, Undefined, Value};
use crate::trusted::induction::{Goal, Reply, Schema};
use crate::trusted::kernel::Kind;

/// The `op` and the `value` of an integer or a nimber.
pub(super) fn spelled(literal: Literal) -> Option<(&'static str, i128)> {
    let integer = literal.as_number().and_then(|number| number.as_integer());
    let is_nimber = Literals::Nimbers.at(literal.star.into()) == Some(literal);
    integer.map(|value| ("integer", value)).or(is_nimber.then_some(("nimber", literal.star.into())))
}

fn op<T: PartialEq>(table: &[(&'static str, T)], meaning: &T) -> Result<&'static str, GameError> {
    Ok(table.iter().find(|row| row.1 == *meaning).ok_or(Undefined::IllFormed)?.0)
}

impl Writer<'_> {
    fn add_value(&mut self, op: &str, value: i128) -> Written {
        self.add_entry(TheoryEntry { op: op.into(), value: Some(value.to_string().into()), ..TheoryEntry::default() })
    }

    pub fn closed(&mut self, game: GameId) -> Written {
        let entry = Some(self.game(game, Spelling::InTheory)?);
        self.add_entry(TheoryEntry { op: "closed".into(), entry, ..TheoryEntry::default() })
    }

    /// A game without variables, as a shape that shows the literal or the member of a family that it is.
    pub fn named_game(&mut self, game: GameId) -> Written {
        let games = self.kernel.games();
        if let Some((op, value)) = games.as_literal(game).and_then(spelled) {
            return self.add_value(op, value);
        }
        match games.form(game) {
            Form::Instance(family, values) => {
                let parts = [vec![self.family(*family)?], self.each(values, Self::value)?];
                self.add("member", parts.concat())
            }
            _ => self.closed(game),
        }
    }

    pub fn value(&mut self, value: &Value) -> Written {
        match *value {
            Value::Number(number) => self.add_value("constant", number),
            Value::Game(game) => self.closed(game),
        }
    }

    pub fn number(&mut self, number: &Number) -> Written {
        let (op, first, rest): (_, _, &[Number]) = match number {
            &Number::Constant(value) => return self.add_value("constant", value),
            Number::Variable(variable) => return self.variable(variable, Sort::Number),
            Number::Binary(operator, operands) => (op(&OPERATORS, operator)?, None, &**operands),
            Number::If(condition, branches) => ("if", Some(self.formula(condition)?), &**branches),
            Number::Table(entries, index) => ("table", Some(self.number(index)?), entries),
            Number::Call(function, arguments) => ("call", Some(self.function(function)?), arguments),
        };
        let rest = self.each(rest, Self::number)?;
        self.add(op, Vec::from_iter(first.into_iter().chain(rest)))
    }

    pub fn formula(&mut self, formula: &Formula) -> Written {
        self.scoped(|writer| {
            let (op, parts) = match formula {
                Formula::Compare(comparison, sides) => {
                    (op(&COMPARISONS, comparison)?, writer.each(&**sides, Self::number)?)
                }
                Formula::Not(inner) => ("not", vec![writer.formula(inner)?]),
                Formula::And(parts) => ("and", writer.each(parts, Self::formula)?),
                Formula::Or(parts) => ("or", writer.each(parts, Self::formula)?),
                Formula::Exists(bound, body) => {
                    ("exists", vec![writer.bind(bound, Sort::Number)?, writer.formula(body)?])
                }
            };
            writer.add(op, parts)
        })
    }

    fn shape(&mut self, shape: &Shape) -> Written {
        let (op, parts) = match shape {
            &Shape::Closed(game) => return self.named_game(game),
            Shape::Variable(variable) => return self.variable(variable, Sort::Game),
            Shape::Call(family, arguments) => {
                ("member", [vec![self.family(*family)?], self.each(arguments, Self::argument)?].concat())
            }
            Shape::Braces(sides) => ("braces", self.sides(sides)?.to_vec()),
            Shape::Negative(inner) => ("negative", vec![self.shape(inner)?]),
            Shape::Sum(parts) => ("sum", self.each(parts, Self::shape)?),
        };
        self.add(op, parts)
    }

    fn argument(&mut self, argument: &Argument) -> Written {
        match argument {
            Argument::Number(number) => self.number(number),
            Argument::Game(shape) => self.shape(shape),
        }
    }

    pub fn sides(&mut self, [left, right]: &[Vec<Clause>; 2]) -> Result<[u32; 2], GameError> {
        let clause = |writer: &mut Self, clause: &Clause| writer.scoped(|writer| writer.enter(clause));
        Ok([self.list(left, clause)?, self.list(right, clause)?])
    }

    /// Writes a clause, and leaves its variables bound.
    fn enter(&mut self, clause: &Clause) -> Written {
        let qualifiers = self.each(&clause.qualifiers, Self::qualifier)?;
        let option = self.shape(&clause.option)?;
        self.add("clause", [vec![option], qualifiers].concat())
    }

    fn qualifier(&mut self, qualifier: &Qualifier) -> Written {
        // The range is outside the scope of the variable, so it is written first.
        let (op, range, bound, sort) = match qualifier {
            Qualifier::Below(bound, end) => ("below", vec![self.number(end)?], bound, Sort::Number),
            Qualifier::Among(bound, numbers) => ("among", self.each(numbers, Self::number)?, bound, Sort::Number),
            Qualifier::Options(bound, Player::Left, parent) => ("left", vec![self.shape(parent)?], bound, Sort::Game),
            Qualifier::Options(bound, Player::Right, parent) => ("right", vec![self.shape(parent)?], bound, Sort::Game),
            Qualifier::If(condition) => {
                return self.formula(condition).and_then(|condition| self.add("where", [condition]));
            }
        };
        let bound = self.bind(bound, sort)?;
        self.add(op, [vec![bound], range].concat())
    }

    pub fn goal(&mut self, goal: &Goal) -> Written {
        let ends = [self.shape(&goal.source)?, self.shape(&goal.target)?];
        self.add(if goal.kind == Kind::Arrow { "arrow" } else { "cross" }, ends)
    }

    fn replies(&mut self, [left, right]: &[Vec<Reply>; 2]) -> Result<Vec<u32>, GameError> {
        let reply = |writer: &mut Self, reply: &Reply| {
            writer.scoped(|writer| {
                let parts = [writer.enter(&reply.clause)?, writer.step(&reply.body)?];
                writer.add("reply", parts)
            })
        };
        Ok(vec![self.list(left, reply)?, self.list(right, reply)?])
    }

    pub fn step(&mut self, schema: &Schema) -> Written {
        deeper(|| self.scoped(|writer| writer.step_in_scope(schema)))
    }

    fn step_in_scope(&mut self, schema: &Schema) -> Written {
        let (op, parts) = match schema {
            Schema::Identity => ("id", Vec::new()),
            Schema::Move { owner, option, body, .. } => {
                (if *owner == Player::Left { "sigma" } else { "pi" }, vec![self.shape(option)?, self.step(body)?])
            }
            Schema::Dituple(replies) => ("dituple", self.replies(replies)?),
            Schema::Cut { middle, kinds, halves } => {
                (op(&CUTS, kinds)?, vec![self.shape(middle)?, self.step(&halves[0])?, self.step(&halves[1])?])
            }
            Schema::Sum(operands) => {
                let [(f, of_f), (g, of_g)] = &**operands;
                ("add", vec![self.step(f)?, self.goal(of_f)?, self.step(g)?, self.goal(of_g)?])
            }
            Schema::Negative(body) => ("negate", vec![self.step(body)?]),
            Schema::Swap(g, h) => ("swap", vec![self.shape(g)?, self.shape(h)?]),
            Schema::Unit(g) => ("unit", vec![self.shape(g)?]),
            Schema::Counit(g) => ("counit", vec![self.shape(g)?]),
            &Schema::Hypothesis(index) => return self.add_value("hypothesis", index as i128 + 1),
            Schema::If(condition, branches) => {
                ("cases", vec![self.formula(condition)?, self.step(&branches[0])?, self.step(&branches[1])?])
            }
            Schema::Choose(chosen, condition, body) => {
                let chosen = self.list(chosen, |writer, variable| writer.bind(variable, Sort::Number))?;
                ("choose", vec![chosen, self.formula(condition)?, self.step(body)?])
            }
            Schema::Match { subject, cross, branches } => {
                ("match", [vec![self.step(subject)?, self.goal(cross)?], self.replies(branches)?].concat())
            }
            Schema::Impossible => ("impossible", Vec::new()),
            Schema::Theorem { theorem, arguments, proofs } => {
                let head = vec![self.theorem(*theorem)?, self.list(arguments, Self::argument)?];
                ("use", [head, self.each(proofs, Self::step)?].concat())
            }
            Schema::Lemma { lemma, games, proofs } => {
                let head = vec![self.lemma(lemma)?, self.list(games, Self::given)?];
                ("apply", [head, self.each(proofs, Self::step)?].concat())
            }
        };
        self.add(op, parts)
    }

    fn given(&mut self, (variable, shape): &(GameId, Shape)) -> Written {
        let parts = [self.closed(*variable)?, self.shape(shape)?];
        self.add("given", parts)
    }
}
