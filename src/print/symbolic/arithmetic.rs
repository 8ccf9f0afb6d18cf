//! Writes numbers and conditions, with only the parentheses that are needed.

use super::tidy::{Tidier, constant};
use super::{Writer, Written};
use crate::trusted::arithmetic::{Comparison, Formula, Number, Operator, Variable};

/// How tightly a number or a condition holds together, from the loosest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Tightness {
    Conditional,
    Or,
    And,
    Xor,
    Sum,
    Quotient,
    Product,
    Atom,
}

fn tightness(number: &Number) -> Tightness {
    match number {
        Number::If(..) => Tightness::Conditional,
        Number::Binary(Operator::Xor, _) => Tightness::Xor,
        Number::Constant(..0) | Number::Binary(Operator::Plus | Operator::Minus, _) => Tightness::Sum,
        Number::Binary(Operator::Div | Operator::Mod, _) => Tightness::Quotient,
        Number::Binary(Operator::Times, _) => Tightness::Product,
        _ => Tightness::Atom,
    }
}

/// Whether the name can follow a digit. `2v` and `2over` are games.
fn can_follow_digit(name: &str) -> bool {
    !["v", "over", "under", "Tiny", "Miny"].iter().any(|start| name.starts_with(start))
}

impl Writer<'_> {
    pub(super) fn tidy(&self, number: &Number) -> Number {
        let is_bound = |variable: &Variable| self.names.bound.iter().any(|entry| entry.0 == *variable);
        Tidier::new(self.values.iter().filter(|entry| !is_bound(&entry.0)).cloned().collect()).number(number)
    }

    pub(super) fn number(&mut self, number: &Number) -> Written {
        self.operand(&self.tidy(number), Tightness::Conditional)
    }

    /// A number that is tidy already, where one of at least this tightness belongs.
    pub(super) fn operand(&mut self, number: &Number, least: Tightness) -> Written {
        let loose = |writer: &mut Self, number: &Number| writer.operand(number, Tightness::Conditional);
        self.nested(tightness(number) < least, |writer| match number {
            Number::Constant(value) => writer.put(&value.to_string()),
            Number::Variable(variable) => {
                // Tidying stops short in a number that is too large for it.
                let is_free = writer.names.bound.iter().all(|entry| entry.0 != *variable);
                match writer.values.iter().rfind(|entry| is_free && entry.0 == *variable) {
                    Some(entry) => writer.operand(&Number::Constant(entry.1), least),
                    None => writer.variable(variable),
                }
            }
            Number::Binary(operator, operands) => writer.binary(*operator, operands),
            Number::If(condition, branches) => {
                writer.put("if ")?;
                writer.formula(condition)?;
                writer.put(" then ")?;
                writer.separated(&branches[..], " else ", loose)
            }
            Number::Table(entries, index) => {
                writer.put("[")?;
                writer.list(entries, loose)?;
                writer.put("][")?;
                loose(writer, index)?;
                writer.put("]")
            }
            Number::Call(function, arguments) => writer.call(function.name(), arguments, loose),
        })
    }

    fn binary(&mut self, operator: Operator, operands: &[Number; 2]) -> Written {
        let [left, right] = operands;
        let (sign, least) = match operator {
            Operator::Min | Operator::Max => {
                let name = if operator == Operator::Min { "min" } else { "max" };
                return self.call(&name.into(), operands, |writer, part| writer.operand(part, Tightness::Conditional));
            }
            Operator::Minus if *left == Number::ZERO => {
                self.put("-")?;
                return self.operand(right, Tightness::Product);
            }
            Operator::Times => {
                let is_implied = constant(left).is_some_and(|factor| factor > 0)
                    && match right {
                        Number::Variable(variable) => {
                            can_follow_digit(&variable.name) && self.values.iter().all(|entry| entry.0 != *variable)
                        }
                        Number::Call(function, _) => can_follow_digit(function.name()),
                        _ => tightness(right) < Tightness::Atom,
                    };
                (if is_implied { "" } else { " * " }, [Tightness::Product, Tightness::Atom])
            }
            Operator::Xor => (" xor ", [Tightness::Xor, Tightness::Sum]),
            Operator::Plus => (" + ", [Tightness::Sum, Tightness::Quotient]),
            Operator::Minus => (" - ", [Tightness::Sum, Tightness::Quotient]),
            Operator::Div => (" div ", [Tightness::Quotient, Tightness::Atom]),
            Operator::Mod => (" mod ", [Tightness::Quotient, Tightness::Atom]),
        };
        self.operand(left, least[0])?;
        self.put(sign)?;
        self.operand(right, least[1])
    }

    pub(super) fn formula(&mut self, formula: &Formula) -> Written {
        self.condition(formula, true, Tightness::Conditional)
    }

    /// Writes that the formula has this truth.
    fn condition(&mut self, formula: &Formula, truth: bool, least: Tightness) -> Written {
        match formula {
            Formula::Compare(comparison, sides) => self.comparison(*comparison, sides, truth),
            Formula::Not(inner) => self.nested(false, |writer| writer.condition(inner, !truth, least)),
            Formula::And(parts) | Formula::Or(parts) => {
                let is_and = matches!(formula, Formula::And(_));
                let (word, own) = if is_and { (" and ", Tightness::And) } else { (" or ", Tightness::Or) };
                match &parts[..] {
                    [] => self.put(if is_and == truth { "0 = 0" } else { "0 != 0" }),
                    [only] => self.nested(false, |writer| writer.condition(only, truth, least)),
                    _ => {
                        self.put(if truth { "" } else { "not " })?;
                        self.nested(!truth || own < least, |writer| {
                            writer.separated(parts, word, |writer, part| writer.condition(part, true, own))
                        })
                    }
                }
            }
            Formula::Exists(variable, body) => self.nested(least > Tightness::Conditional, |writer| {
                let is_every = !truth && matches!(**body, Formula::Not(_));
                writer.names.bind(variable);
                let word = if is_every { "every " } else { ["no ", "some "][usize::from(truth)] };
                writer.put(word)?;
                writer.variable(variable)?;
                writer.put(" has ")?;
                writer.condition(body, !is_every, Tightness::Conditional)?;
                writer.names.bound.pop();
                Ok(())
            }),
        }
    }

    fn comparison(&mut self, comparison: Comparison, sides: &[Number; 2], truth: bool) -> Written {
        // Numbers that are put in do not turn a comparison round.
        let is_turned = constant(&sides[0]).is_some() && constant(&sides[1]).is_none();
        let signs = match (comparison, truth) {
            (Comparison::Equal, true) => [" = ", " = "],
            (Comparison::Equal, false) => [" != ", " != "],
            (Comparison::Less, true) => [" < ", " > "],
            (Comparison::Less, false) => [" >= ", " <= "],
            (Comparison::AtMost, true) => [" <= ", " >= "],
            (Comparison::AtMost, false) => [" > ", " < "],
        };
        let mut sides = sides.each_ref().map(|side| self.tidy(side));
        sides.rotate_left(is_turned.into());
        self.separated(&sides, signs[usize::from(is_turned)], |writer, side| writer.operand(side, Tightness::Xor))
    }
}
