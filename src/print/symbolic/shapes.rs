//! Writes games with variables, and their clauses.

use super::arithmetic::Tightness;
use super::{Writer, Written};
use crate::print::games::Context;
use crate::trusted::arithmetic::{Number, Operator};
use crate::trusted::game::{Argument, Clause, Form, GameId, Player, Qualifier, Shape};

impl Writer<'_> {
    pub(super) fn argument(&mut self, argument: &Argument) -> Written {
        match argument {
            Argument::Number(number) => self.number(number),
            Argument::Game(shape) => self.shape(shape, Context::Free),
        }
    }

    pub(super) fn shape(&mut self, shape: &Shape, context: Context) -> Written {
        match shape {
            &Shape::Closed(game) => self.closed(game, context),
            Shape::Variable(variable) => self.variable(variable),
            Shape::Call(family, arguments) => self.call(self.forms.family_name(*family), arguments, Self::argument),
            Shape::Braces(sides) => self.nested(false, |writer| writer.braces(sides)),
            Shape::Negative(inner) => self.nested(context == Context::Negated, |writer| {
                writer.put("-")?;
                writer.shape(inner, Context::Negated)
            }),
            Shape::Sum(parts) => self.sum(parts, context),
        }
    }

    fn closed(&mut self, game: GameId, context: Context) -> Written {
        if let Some(name) = self.forms.notation.names.get(&game) {
            self.names.note_defined(name);
        }
        self.forms.write(&mut self.out, game, context, self.most)
    }

    fn sum(&mut self, parts: &[Shape], context: Context) -> Written {
        let parts: Vec<&Shape> = parts.iter().filter(|part| !matches!(part, Shape::Closed(GameId::ZERO))).collect();
        match parts[..] {
            [] => self.put("0"),
            [only] => self.nested(false, |writer| writer.shape(only, context)),
            [first, ..] => self.nested(context != Context::Free, |writer| {
                writer.shape(first, Context::Operand)?;
                parts[1..].iter().try_for_each(|part| writer.later_summand(part))
            }),
        }
    }

    fn later_summand(&mut self, part: &Shape) -> Written {
        let subtracted = match *part {
            Shape::Negative(ref inner) => Some(Shape::clone(inner)),
            Shape::Closed(game) if !self.forms.notation.names.contains_key(&game) => match *self.forms.games.form(game)
            {
                Form::Negative(inner) => Some(Shape::Closed(inner)),
                Form::Literal(literal) if literal.as_number().is_some_and(|number| (-number).is_positive()) => {
                    return self.put(&format!(" - {}", -literal));
                }
                _ => None,
            },
            _ => None,
        };
        self.put(if subtracted.is_some() { " - " } else { " + " })?;
        self.shape(subtracted.as_ref().unwrap_or(part), Context::Operand)
    }

    fn braces(&mut self, [left, right]: &[Vec<Clause>; 2]) -> Written {
        self.put("{")?;
        self.list(left, Self::clause)?;
        self.put(if left.is_empty() { "|" } else { " |" })?;
        self.put(if right.is_empty() { "" } else { " " })?;
        self.list(right, Self::clause)?;
        self.put("}")
    }

    pub(super) fn clause(&mut self, clause: &Clause) -> Written {
        let outside = self.names.bound.len();
        for qualifier in &clause.qualifiers {
            if let Qualifier::Below(variable, _) | Qualifier::Among(variable, _) | Qualifier::Options(variable, ..) =
                qualifier
            {
                self.names.bind(variable);
            }
        }
        self.shape(&clause.option, Context::Free)?;
        // Each qualifier sees only the variables of those before it.
        let mut unseen = self.names.bound.split_off(outside).into_iter();
        for qualifier in &clause.qualifiers {
            let binding = if matches!(qualifier, Qualifier::If(_)) { None } else { unseen.next() };
            if let Some((_, name)) = &binding {
                self.put(&format!(" for {name}"))?;
            }
            self.qualifier(qualifier)?;
            self.names.bound.extend(binding);
        }
        self.names.bound.truncate(outside);
        Ok(())
    }

    /// What follows `for k`, or else the whole of an `if`.
    fn qualifier(&mut self, qualifier: &Qualifier) -> Written {
        match qualifier {
            Qualifier::Below(_, bound) => {
                let (sign, bound) = match self.tidy(bound) {
                    Number::Binary(Operator::Plus, sum) if sum[1] == Number::Constant(1) => (" <= ", sum[0].clone()),
                    bound => (" < ", bound),
                };
                self.put(sign)?;
                self.operand(&bound, Tightness::Xor)
            }
            Qualifier::Among(_, numbers) => {
                self.put(" in [")?;
                self.list(numbers, Self::number)?;
                self.put("]")
            }
            Qualifier::Options(_, player, parent) => {
                self.put(if *player == Player::Left { " in left" } else { " in right" })?;
                self.nested(true, |writer| writer.shape(parent, Context::Free))
            }
            Qualifier::If(condition) if condition.as_constant() == Some(true) => Ok(()),
            Qualifier::If(condition) => {
                self.put(" if ")?;
                self.formula(condition)
            }
        }
    }
}
