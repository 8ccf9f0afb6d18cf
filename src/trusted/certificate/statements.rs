//! Writes theorems, families and functions. Each operand that is itself an operation stands in parentheses.

use super::words::{Words, distinct};
use crate::trusted::arithmetic::{Comparison, Formula, Function, Number, Operator, Variable};
use crate::trusted::budget::{Limit, Resource};
use crate::trusted::game::{Argument, Clause, Family, Parameter, Player, Qualifier, Shape, Sort};
use crate::trusted::induction::{Goal, Statement};
use crate::trusted::kernel::Kind;

type Text = Result<String, Limit>;

fn variable(variable: &Variable) -> String {
    distinct(&variable.name)
}

fn parameters(parameters: &[Parameter]) -> String {
    let written = |own: &Parameter| variable(&own.variable) + if own.sort == Sort::Number { " : nat" } else { "" };
    parameters.iter().map(written).collect::<Vec<_>>().join(", ")
}

/// All that is written here has been accepted by the kernel, which bounds its depth.
impl Words<'_> {
    pub fn statement(&mut self, statement: &Statement) -> Text {
        let mut text = statement.name.to_string();
        if !statement.parameters.is_empty() {
            text += &format!("<{}>", parameters(&statement.parameters));
        }
        if !statement.hypotheses.is_empty() {
            text += &format!("({})", self.joined(&statement.hypotheses, ", ", Self::goal)?);
        }
        if statement.condition.as_constant() != Some(true) {
            text += &format!(" if {}", self.formula(&statement.condition)?);
        }
        let conclusion = self.goal(&statement.conclusion)?;
        self.paid(format!("{text} : {conclusion}"))
    }

    pub fn family(&mut self, family: &Family) -> Text {
        let body = self.sides(&family.definition().expect("each family has been defined").sides)?;
        self.paid(format!("family {}({}) = {body}", distinct(&family.name), parameters(&family.parameters)))
    }

    pub fn function(&mut self, function: &Function) -> Text {
        let parameters = function.parameters().iter().map(variable).collect::<Vec<_>>().join(", ");
        let body = self.number(function.body())?;
        self.paid(format!("number {}({parameters}) = {body}", distinct(function.name())))
    }

    fn paid(&self, text: String) -> Text {
        self.games.budget().spend(Resource::Output, text.len() as u64).map(|()| text)
    }

    fn joined<T>(&mut self, items: &[T], separator: &str, write: fn(&mut Self, &T) -> Text) -> Text {
        Ok(items.iter().map(|item| write(self, item)).collect::<Result<Vec<_>, _>>()?.join(separator))
    }

    fn goal(&mut self, Goal { kind, source, target }: &Goal) -> Text {
        Ok(format!(
            "{} {} {}",
            self.shape(source)?,
            if *kind == Kind::Arrow { "->" } else { "~>" },
            self.shape(target)?
        ))
    }

    fn shape(&mut self, shape: &Shape) -> Text {
        let text = match shape {
            &Shape::Closed(game) => self.game(game),
            Shape::Variable(own) => variable(own),
            Shape::Call(family, arguments) => {
                let arguments = self.joined(arguments, ", ", |words, argument| match argument {
                    Argument::Number(number) => words.number(number),
                    Argument::Game(shape) => words.shape(shape),
                })?;
                format!("{}({arguments})", self.mention(&self.games.family(*family).name))
            }
            Shape::Braces(sides) => self.sides(sides)?,
            Shape::Negative(inner) if matches!(**inner, Shape::Variable(_) | Shape::Call(..)) => {
                format!("-{}", self.shape(inner)?)
            }
            Shape::Negative(inner) => format!("-({})", self.shape(inner)?),
            Shape::Sum(parts) if parts.is_empty() => "0".to_owned(),
            Shape::Sum(parts) => self.joined(parts, " + ", Self::shape)?,
        };
        self.paid(text)
    }

    fn sides(&mut self, [left, right]: &[Vec<Clause>; 2]) -> Text {
        Ok(format!("{{{} | {}}}", self.joined(left, ", ", Self::clause)?, self.joined(right, ", ", Self::clause)?))
    }

    fn clause(&mut self, clause: &Clause) -> Text {
        let qualifiers = self.joined(&clause.qualifiers, "", |words, qualifier| {
            Ok(match qualifier {
                Qualifier::Below(bound, end) => format!(" for {} < {}", variable(bound), words.operand(end)?),
                Qualifier::Among(bound, numbers) => {
                    format!(" for {} in [{}]", variable(bound), words.joined(numbers, ", ", Self::number)?)
                }
                Qualifier::Options(bound, player, parent) => {
                    let side = if *player == Player::Left { "left" } else { "right" };
                    format!(" for {} in {side}({})", variable(bound), words.shape(parent)?)
                }
                Qualifier::If(condition) => format!(" if {}", words.formula(condition)?),
            })
        })?;
        Ok(self.shape(&clause.option)? + &qualifiers)
    }

    fn number(&mut self, number: &Number) -> Text {
        let text = match number {
            Number::Constant(value) => value.to_string(),
            Number::Variable(own) => variable(own),
            Number::Binary(operator, operands) => match operator {
                Operator::Plus => self.joined(&**operands, " + ", Self::operand)?,
                Operator::Minus => self.joined(&**operands, " - ", Self::operand)?,
                Operator::Times => self.joined(&**operands, " * ", Self::operand)?,
                Operator::Div => self.joined(&**operands, " div ", Self::operand)?,
                Operator::Mod => self.joined(&**operands, " mod ", Self::operand)?,
                Operator::Xor => self.joined(&**operands, " xor ", Self::operand)?,
                Operator::Min => format!("min({})", self.joined(&**operands, ", ", Self::number)?),
                Operator::Max => format!("max({})", self.joined(&**operands, ", ", Self::number)?),
            },
            Number::If(condition, branches) => {
                format!("if {} then {}", self.formula(condition)?, self.joined(&**branches, " else ", Self::operand)?)
            }
            Number::Table(entries, index) => {
                format!("[{}][{}]", self.joined(entries, ", ", Self::number)?, self.number(index)?)
            }
            Number::Call(function, arguments) => {
                format!("{}({})", self.mention(function.name()), self.joined(arguments, ", ", Self::number)?)
            }
        };
        self.paid(text)
    }

    fn operand(&mut self, number: &Number) -> Text {
        let is_compound = matches!(number, Number::Constant(..0) | Number::Binary(..) | Number::If(..));
        self.number(number).map(|text| if is_compound { format!("({text})") } else { text })
    }

    fn formula(&mut self, formula: &Formula) -> Text {
        let part = |words: &mut Self, part: &Formula| match part {
            Formula::Compare(..) => words.formula(part),
            _ => words.formula(part).map(|text| format!("({text})")),
        };
        let text = match formula {
            Formula::Compare(Comparison::Equal, sides) => self.joined(&**sides, " = ", Self::operand)?,
            Formula::Compare(Comparison::Less, sides) => self.joined(&**sides, " < ", Self::operand)?,
            Formula::Compare(Comparison::AtMost, sides) => self.joined(&**sides, " <= ", Self::operand)?,
            Formula::Not(inner) => match &**inner {
                Formula::Compare(Comparison::Equal, sides) => self.joined(&**sides, " != ", Self::operand)?,
                _ => format!("not ({})", self.formula(inner)?),
            },
            Formula::And(parts) if parts.is_empty() => "0 = 0".to_owned(),
            Formula::Or(parts) if parts.is_empty() => "0 = 1".to_owned(),
            Formula::And(parts) => self.joined(parts, " and ", part)?,
            Formula::Or(parts) => self.joined(parts, " or ", part)?,
            Formula::Exists(bound, body) => format!("exists {} : ({})", variable(bound), self.formula(body)?),
        };
        self.paid(text)
    }
}
