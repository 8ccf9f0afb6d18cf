//! Reads numbers and conditions.

use std::rc::Rc;

use super::Context;
use super::errors::{Found, Need, SymbolicError};
use super::reader::{Call, Reader, Referent, bare, every};
use crate::elaborate::literal;
use crate::strategy::variables::{in_formula, in_number};
use crate::syntax::tree::{self, ArithmeticSyntax, GameRef, GameSyntax, Sign};
use crate::syntax::{Span, digit_value, factors};
use crate::trusted::arithmetic::{Comparison, Formula, Number, Operator};
use crate::trusted::budget::Limit;
use crate::trusted::game::{Argument, GameError, Parameter, Sort};

/// A longer sum is added up in runs of so many terms, so that its tree stays shallow.
const LONGEST_RUN: usize = 32;

fn is_constant(number: &Number) -> bool {
    matches!(number, Number::Constant(_))
}

fn as_number(argument: Argument) -> Option<Number> {
    if let Argument::Number(number) = argument { Some(number) } else { None }
}

impl Reader<'_, '_> {
    pub fn number(&mut self, node: GameRef, context: &Context) -> Option<Number> {
        let tree = self.elaborator.tree;
        let node = bare(tree, node);
        let span = tree[node].span;
        self.nested(span, |reader| match &tree[node].syntax {
            GameSyntax::Literal => reader.numeral(node),
            _ if reader.captures.is_some() && reader.elaborator.is_resolved_as_game(node) => {
                let expression = reader.elaborator.expression(node)?;
                as_number(reader.capture(span, expression, Sort::Number)?)
            }
            GameSyntax::Name | GameSyntax::Call { .. } => reader.named_number(Call::at(tree, node)?, context),
            &GameSyntax::Negative(operand) => {
                let operand = reader.number(operand, context)?;
                reader.binary(span, Operator::Minus, Number::ZERO, operand)
            }
            GameSyntax::Sum(terms) if terms.iter().all(|term| matches!(term.0, Sign::Plus | Sign::Minus)) => {
                let terms = every(terms.iter().map(|&(sign, term)| Some((sign, reader.number(term, context)?))))?;
                reader.total(span, terms)
            }
            GameSyntax::Arithmetic(arithmetic) => reader.arithmetic(span, arithmetic, context),
            GameSyntax::String | GameSyntax::Group(_) => {
                reader.refuse(span, SymbolicError::NotANumber { found: Found::Other, definition: None })
            }
            _ => reader.refuse(span, SymbolicError::NotANumber { found: Found::Game, definition: None }),
        })
    }

    /// A number that must not be negative: an operand of this operator, or else an argument.
    pub(super) fn natural(&mut self, node: GameRef, operator: Option<Operator>, context: &Context) -> Option<Number> {
        let number = self.number(node, context)?;
        let need = operator.map_or(Need::Argument, Need::Operand);
        self.require(node, &number, (Formula::not_negative(&number), need), context)?;
        Some(number)
    }

    fn require(&mut self, node: GameRef, number: &Number, needed: (Formula, Need), context: &Context) -> Option<()> {
        let (span, (formula, need)) = (self.elaborator.tree[node].span, needed);
        if !self.checks {
            return Some(());
        }
        let example = self.elaborator.counterexample_to(context, &formula);
        // An ordinary statement is evaluated afterwards.
        if self.captures.is_some() && matches!(example, Err(GameError::Limit(Limit::Undecidable))) {
            return Some(());
        }
        let Some(mut example) = self.made(span, example)? else { return Some(()) };
        let budget = self.elaborator.program.kernel.budget();
        for (variable, entry) in &self.listed {
            let value = entry.as_ref().and_then(|entry| example.value_of(entry, budget));
            example.numbers.extend(value.map(|value| (variable.clone(), value)));
        }
        let value = example.value_of(number, budget);
        self.refuse(span, SymbolicError::OutOfRange { need, value, example })
    }

    fn numeral(&mut self, node: GameRef) -> Option<Number> {
        let span = self.elaborator.tree[node].span;
        let text = self.elaborator.file.text(span);
        let mut whole = |text| {
            let number = literal::digits(text);
            self.made(span, number).map(Number::Constant)
        };
        if text.chars().all(|character| digit_value(character).is_some()) {
            return whole(text);
        } else if let Some([left, right]) = factors(text) {
            let (left, right) = (whole(left)?, whole(right)?);
            if self.keeps_zero_stars && right == Number::ZERO {
                return Some(left);
            }
            self.elaborator.program.state.products.insert(span);
            return self.binary(span, Operator::Times, left, right);
        }
        if self.keeps_zero_stars {
            let expression = self.elaborator.literal(node, false)?;
            return as_number(self.capture(span, expression, Sort::Number)?);
        }
        let found = if text.contains('/') { Found::Fraction } else { Found::Game };
        self.refuse(span, SymbolicError::NotANumber { found, definition: None })
    }

    /// A number whose parts are all constants becomes one too, unless it has no value.
    fn folded(&mut self, span: Span, number: Number, has_constant_parts: bool) -> Option<Number> {
        if !has_constant_parts {
            return Some(number);
        }
        let value = number.value(&[], self.elaborator.program.kernel.budget());
        Some(self.made(span, value)?.map_or(number, Number::Constant))
    }

    pub(super) fn binary(&mut self, span: Span, operator: Operator, left: Number, right: Number) -> Option<Number> {
        let has_constant_parts = is_constant(&left) && is_constant(&right);
        self.folded(span, Number::binary(operator, left, right), has_constant_parts)
    }

    fn total(&mut self, span: Span, terms: Vec<(Sign, Number)>) -> Option<Number> {
        if terms.len() > LONGEST_RUN {
            let runs = terms.chunks(LONGEST_RUN).map(|run| Some((Sign::Plus, self.total(span, run.to_vec())?)));
            let runs = runs.collect::<Option<_>>()?;
            return self.total(span, runs);
        }
        let mut total = None;
        for (sign, term) in terms {
            total = Some(match (total, sign) {
                (total, Sign::Minus) => self.binary(span, Operator::Minus, total.unwrap_or(Number::ZERO), term)?,
                (Some(total), _) => self.binary(span, Operator::Plus, total, term)?,
                (None, _) => term,
            });
        }
        total
    }

    fn named_number(&mut self, call: Call, context: &Context) -> Option<Number> {
        let (found, definition) = match (self.look_up(call, context), call.arguments) {
            (Referent::Bound(_, Argument::Number(number)), None) => return Some(number),
            // `n(n + 1)`
            (Referent::Bound(_, Argument::Number(number)), Some(&[factor])) => {
                let factor = self.number(factor, context)?;
                return self.binary(call.whole, Operator::Times, number, factor);
            }
            (Referent::Bound(span, Argument::Number(_)), _) => {
                return self.arguments(call, (&[], Some(span)), context).and_then(|_| {
                    self.refuse(call.whole, SymbolicError::NotANumber { found: Found::Other, definition: None })
                });
            }
            (Referent::Local(local), None) => return as_number(self.capture(call.whole, local, Sort::Number)?),
            (Referent::Number(definition, function), _) => {
                let parameter = |variable: &_| Parameter { variable: Clone::clone(variable), sort: Sort::Number };
                let parameters: Vec<Parameter> = function.parameters().iter().map(parameter).collect();
                let arguments = self.arguments(call, (&parameters, definition), context)?;
                let arguments: Rc<[Number]> = arguments.into_iter().filter_map(as_number).collect();
                let has_constant_parts = arguments.iter().all(is_constant);
                return self.folded(call.whole, Number::Call(function, arguments), has_constant_parts);
            }
            (Referent::Extreme(operator), Some(arguments @ [_, _, ..])) => {
                let mut numbers = every(arguments.iter().map(|&node| self.number(node, context)))?.into_iter();
                let first = numbers.next()?;
                return numbers.try_fold(first, |so_far, next| self.binary(call.whole, operator, so_far, next));
            }
            (Referent::Extreme(_), _) => return self.refuse(call.whole, SymbolicError::TooFewToCompare(call.name)),
            (Referent::Missing, _) => return as_number(self.missing(call, Sort::Number, context)?),
            (Referent::Broken, _) => return None,
            (Referent::Bound(span, _), _) if self.is_unknown(span) => (Found::Game, Some(span)),
            (Referent::Bound(span, _), _) => (Found::GameVariable, Some(span)),
            (Referent::Game(id), _) => (Found::DefinedGame, self.elaborator.program[id].span),
            (Referent::Family(definition, _), _) => (Found::Game, definition),
            (Referent::Proof(definition), _) => (Found::Proof, definition),
            (Referent::Local(_) | Referent::Builtin(_) | Referent::Loop, _) => (Found::Game, None),
        };
        self.refuse(call.whole, SymbolicError::NotANumber { found, definition })
    }

    fn is_unknown(&self, bound_at: Span) -> bool {
        self.unknowns.iter().flatten().any(|unknown| unknown.0 == bound_at)
    }

    fn arithmetic(&mut self, span: Span, syntax: &ArithmeticSyntax, context: &Context) -> Option<Number> {
        let (operator, [left, right]) = match *syntax {
            ArithmeticSyntax::If { condition, branches } => return self.choice(condition, branches, context),
            ArithmeticSyntax::Table { ref entries, index } => return self.table(span, entries, index, context),
            ArithmeticSyntax::Binary { operator: tree::Operator::Times, operands, .. } => (Operator::Times, operands),
            ArithmeticSyntax::Binary { operator: tree::Operator::Div, operands, .. } => (Operator::Div, operands),
            ArithmeticSyntax::Binary { operator: tree::Operator::Mod, operands, .. } => (Operator::Mod, operands),
            ArithmeticSyntax::Binary { operator: tree::Operator::Xor, operands, .. } => (Operator::Xor, operands),
            _ => return self.refuse(span, SymbolicError::NotANumber { found: Found::Other, definition: None }),
        };
        let (left, right) = match operator {
            Operator::Times => (self.number(left, context), self.number(right, context)),
            Operator::Xor => {
                (self.natural(left, Some(operator), context), self.natural(right, Some(operator), context))
            }
            _ => (self.natural(left, Some(operator), context), self.divisor(right, context)),
        };
        self.binary(span, operator, left?, right?)
    }

    fn divisor(&mut self, node: GameRef, context: &Context) -> Option<Number> {
        let divisor = self.number(node, context)?;
        let value = if let Number::Constant(value) = divisor { Some(value) } else { None };
        // An entry of a list is put for its variable later, and an ordinary statement is only ever evaluated.
        let is_listed = |variable| self.listed.iter().any(|listed| listed.0 == variable);
        let may_vary = || self.captures.is_some() || in_number(&divisor).into_iter().all(is_listed);
        if value.map_or_else(may_vary, |value| value > 0) {
            let is_positive = Formula::compare(&Number::ZERO, Comparison::Less, &divisor);
            if value.is_none() {
                self.require(node, &divisor, (is_positive, Need::Divisor), context)?;
            }
            return Some(divisor);
        }
        self.refuse(self.elaborator.tree[node].span, SymbolicError::BadDivisor { value })
    }

    fn choice(&mut self, condition: GameRef, [then, otherwise]: [GameRef; 2], context: &Context) -> Option<Number> {
        let formula = self.formula(condition, context)?;
        let then = self.number(then, &context.given(formula.clone()));
        let otherwise = self.number(otherwise, &context.given(formula.clone().negated()));
        let (then, otherwise) = (then?, otherwise?);
        if !in_formula(&formula).is_empty() {
            return Some(Number::If(Rc::new(formula), Rc::new([then, otherwise])));
        }
        let holds = formula.holds(&[], self.elaborator.program.kernel.budget());
        Some(if self.made(self.elaborator.tree[condition].span, holds)? { then } else { otherwise })
    }

    fn table(&mut self, span: Span, entries: &[GameRef], node: GameRef, context: &Context) -> Option<Number> {
        let index = self.number(node, context)?;
        let is_below = Formula::compare(&index, Comparison::Less, &Number::Constant(entries.len() as i128));
        let is_inside = Formula::all([Formula::not_negative(&index), is_below]);
        let is_inside = self.require(node, &index, (is_inside, Need::Index { length: entries.len() }), context);
        let entries = every((0..).zip(entries).map(|(place, &entry)| {
            self.number(entry, &context.given(Formula::equal(&index, &Number::Constant(place))))
        }))?;
        let has_constant_parts = is_constant(&index) && entries.iter().all(is_constant);
        is_inside.and_then(|()| self.folded(span, Number::Table(entries.into(), Rc::new(index)), has_constant_parts))
    }

    pub fn formula(&mut self, node: GameRef, context: &Context) -> Option<Formula> {
        let tree = self.elaborator.tree;
        let node = bare(tree, node);
        self.nested(tree[node].span, |reader| match tree[node].syntax {
            GameSyntax::Arithmetic(ArithmeticSyntax::Not(operand)) => Some(reader.formula(operand, context)?.negated()),
            GameSyntax::Arithmetic(ArithmeticSyntax::Binary { operator, operands, .. }) => match operator {
                tree::Operator::And | tree::Operator::Or => reader.connective(operator, node, context),
                _ => reader.comparison(tree[node].span, operator, operands, context),
            },
            _ => reader.refuse(tree[node].span, SymbolicError::NotACondition),
        })
    }

    /// A run of `and`, or one of `or`. A part is reached only if those before it have not settled the whole.
    fn connective(&mut self, connective: tree::Operator, mut node: GameRef, context: &Context) -> Option<Formula> {
        let mut later = Vec::new();
        while let GameSyntax::Arithmetic(ArithmeticSyntax::Binary { operator, operands: [left, right], .. }) =
            self.elaborator.tree[node].syntax
            && operator == connective
        {
            later.push(right);
            node = left;
        }
        let (is_and, mut context, mut parts) = (connective == tree::Operator::And, context.clone(), Vec::new());
        for part in [node].into_iter().chain(later.into_iter().rev()) {
            let part = self.formula(part, &context)?;
            context.facts.formulas.push(if is_and { part.clone() } else { part.clone().negated() });
            parts.push(part);
        }
        Some(if is_and { Formula::all(parts) } else { Formula::any(parts) })
    }

    fn comparison(
        &mut self,
        span: Span,
        operator: tree::Operator,
        [left, right]: [GameRef; 2],
        context: &Context,
    ) -> Option<Formula> {
        let (left, right) = (self.number(left, context), self.number(right, context));
        let (left, right) = (&left?, &right?);
        Some(match operator {
            tree::Operator::Equal => Formula::compare(left, Comparison::Equal, right),
            tree::Operator::Unequal => Formula::compare(left, Comparison::Equal, right).negated(),
            tree::Operator::Less => Formula::compare(left, Comparison::Less, right),
            tree::Operator::AtMost => Formula::compare(left, Comparison::AtMost, right),
            tree::Operator::Greater => Formula::compare(right, Comparison::Less, left),
            tree::Operator::AtLeast => Formula::compare(right, Comparison::AtMost, left),
            _ => return self.refuse(span, SymbolicError::NotACondition),
        })
    }
}
