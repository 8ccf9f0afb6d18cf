//! Numbers and conditions, prepared to be evaluated many times. A variable is a slot in a frame.

use std::rc::Rc;

use crate::strategy::variables::in_number;
use crate::trusted::arithmetic::{Comparison, Formula, Number, Operator, Variable};
use crate::trusted::budget::Budget;
use crate::trusted::game::{Argument, GameError, Games};
use crate::trusted::induction::Substitution;

/// Why the quick way gives no answer.
pub enum Stop {
    /// The family takes games, or one of its numbers is too large for a slot.
    Unsuited,
    Error(GameError),
}

impl<E: Into<GameError>> From<E> for Stop {
    fn from(error: E) -> Stop {
        Stop::Error(error.into())
    }
}

#[derive(Clone, PartialEq)]
pub enum Code {
    /// A constant, and a factor for some slots.
    Linear(i64, Vec<(usize, i64)>),
    Binary(Operator, Box<[Code; 2]>),
    /// It is evaluated as it stands, with these variables for the first slots.
    Other(Number, Vec<Variable>),
}

#[derive(Clone, PartialEq)]
pub enum Test {
    Compare(Comparison, [Code; 2]),
    Not(Box<Test>),
    All(Vec<Test>),
    Any(Vec<Test>),
}

/// The variables in scope, by slot, each with whether it may be negative.
#[derive(Default)]
pub struct Slots(pub Vec<(Variable, bool)>);

/// How a number changes as one slot grows.
#[derive(Clone, Copy, PartialEq)]
pub enum Trend {
    Flat,
    Rising,
    Falling,
}

impl Trend {
    fn of(factor: i64) -> Trend {
        [Trend::Falling, Trend::Flat, Trend::Rising][(factor.signum() + 1) as usize]
    }

    pub fn reversed(self) -> Trend {
        match self {
            Trend::Flat => Trend::Flat,
            Trend::Rising => Trend::Falling,
            Trend::Falling => Trend::Rising,
        }
    }

    /// That of a sum.
    pub fn and(self, other: Trend) -> Option<Trend> {
        match (self, other) {
            (Trend::Flat, only) | (only, Trend::Flat) => Some(only),
            _ => (self == other).then_some(self),
        }
    }
}

/// `left + factor × right`, if both are linear and it fits.
fn combined(left: &Code, factor: i64, right: &Code) -> Option<Code> {
    let (Code::Linear(constant, terms), Code::Linear(added, more)) = (left, right) else { return None };
    let mut terms = terms.clone();
    for &(slot, own) in more {
        let scaled = own.checked_mul(factor)?;
        match terms.iter_mut().find(|term| term.0 == slot) {
            Some(term) => term.1 = term.1.checked_add(scaled)?,
            None => terms.push((slot, scaled)),
        }
    }
    terms.retain(|term| term.1 != 0);
    Some(Code::Linear(constant.checked_add(added.checked_mul(factor)?)?, terms))
}

impl Slots {
    pub fn code(&self, games: &Games, number: &Number) -> Result<Code, Stop> {
        games.budget().nested(|| {
            Ok(match number {
                &Number::Constant(value) => Code::Linear(i64::try_from(value).or(Err(Stop::Unsuited))?, Vec::new()),
                Number::Variable(variable) => {
                    let slot = self.0.iter().rposition(|slot| slot.0 == *variable).ok_or(Stop::Unsuited)?;
                    Code::Linear(0, vec![(slot, 1)])
                }
                Number::Binary(operator, operands) => {
                    let operands = [self.code(games, &operands[0])?, self.code(games, &operands[1])?];
                    let linear = match (operator, &operands) {
                        (Operator::Plus, [left, right]) => combined(left, 1, right),
                        (Operator::Minus, [left, right]) => combined(left, -1, right),
                        (
                            Operator::Times,
                            [Code::Linear(factor, terms), other] | [other, Code::Linear(factor, terms)],
                        ) if terms.is_empty() => combined(&Code::Linear(0, Vec::new()), *factor, other),
                        _ => None,
                    };
                    linear.unwrap_or_else(|| Code::Binary(*operator, Box::new(operands)))
                }
                _ => self.other(games, number)?,
            })
        })
    }

    /// Its variables are named by their slots, so that the two sides of an impartial family come out equal.
    fn other(&self, games: &Games, number: &Number) -> Result<Code, GameError> {
        let (name, mut substitution, mut variables) = (Rc::from(""), Substitution::total(games), Vec::new());
        for (id, (variable, _)) in (0..).zip(&self.0) {
            let own = Variable { id, name: Rc::clone(&name) };
            substitution = substitution.with(variable, Argument::Number((&own).into()));
            variables.push(own);
        }
        let number = substitution.number(number)?;
        let used = in_number(&number).last().map_or(0, |last| last.id as usize + 1);
        variables.truncate(used);
        Ok(Code::Other(number, variables))
    }

    pub fn test(&self, games: &Games, formula: &Formula) -> Result<Test, Stop> {
        let each = |parts: &[Formula]| parts.iter().map(|part| self.test(games, part)).collect::<Result<_, _>>();
        games.budget().nested(|| {
            Ok(match formula {
                Formula::Compare(comparison, sides) => {
                    Test::Compare(*comparison, [self.code(games, &sides[0])?, self.code(games, &sides[1])?])
                }
                Formula::Not(inner) => match self.test(games, inner)? {
                    Test::Compare(Comparison::Less, [left, right]) => Test::Compare(Comparison::AtMost, [right, left]),
                    Test::Compare(Comparison::AtMost, [left, right]) => Test::Compare(Comparison::Less, [right, left]),
                    inner => Test::Not(Box::new(inner)),
                },
                Formula::And(parts) => Test::All(each(parts)?),
                Formula::Or(parts) => Test::Any(each(parts)?),
                Formula::Exists(..) => return Err(Stop::Unsuited),
            })
        })
    }

    fn is_natural(&self, code: &Code) -> bool {
        match code {
            Code::Linear(constant, terms) => {
                *constant >= 0 && terms.iter().all(|&(slot, factor)| factor > 0 && !self.0[slot].1)
            }
            Code::Binary(Operator::Minus, _) | Code::Other(..) => false,
            Code::Binary(_, operands) => operands.iter().all(|operand| self.is_natural(operand)),
        }
    }

    /// `None` unless it has a value everywhere, and moves only one way.
    pub fn trend(&self, code: &Code, slot: usize) -> Option<Trend> {
        match code {
            Code::Linear(_, terms) => Some(Trend::of(terms.iter().find(|term| term.0 == slot).map_or(0, |it| it.1))),
            Code::Binary(operator, operands) => {
                let (left, right) = (self.trend(&operands[0], slot)?, self.trend(&operands[1], slot)?);
                match operator {
                    Operator::Plus | Operator::Min | Operator::Max => left.and(right),
                    Operator::Minus => left.and(right.reversed()),
                    Operator::Times if self.is_natural(code) || [left, right] == [Trend::Flat; 2] => left.and(right),
                    Operator::Div if self.is_natural(code) && operands[1].is_positive_constant() => Some(left),
                    _ => None,
                }
            }
            Code::Other(..) => None,
        }
    }
}

impl Code {
    fn is_positive_constant(&self) -> bool {
        matches!(self, Code::Linear(1.., terms) if terms.is_empty())
    }

    /// How many slots it needs.
    pub fn width(&self) -> usize {
        match self {
            Code::Linear(_, terms) => terms.iter().map(|term| term.0 + 1).max().unwrap_or(0),
            Code::Binary(_, operands) => operands[0].width().max(operands[1].width()),
            Code::Other(_, variables) => variables.len(),
        }
    }

    /// About how long it takes.
    pub fn cost(&self) -> usize {
        match self {
            Code::Linear(_, terms) => 1 + terms.len() / 2,
            Code::Binary(_, operands) => 1 + operands[0].cost() + operands[1].cost(),
            Code::Other(_, variables) => 32 + variables.len(),
        }
    }

    #[inline]
    pub fn value(&self, frame: &[i64], budget: &Budget) -> Result<i64, Stop> {
        let Code::Linear(constant, terms) = self else { return self.nonlinear_value(frame, budget) };
        let add = |sum: i64, &(slot, factor): &(usize, i64)| sum.checked_add(frame[slot].checked_mul(factor)?);
        terms.iter().try_fold(*constant, add).ok_or(Stop::Unsuited)
    }

    fn nonlinear_value(&self, frame: &[i64], budget: &Budget) -> Result<i64, Stop> {
        let value = match self {
            Code::Linear(..) => return self.value(frame, budget),
            Code::Binary(operator, operands) => {
                operator.apply(operands[0].value(frame, budget)?.into(), operands[1].value(frame, budget)?.into())?
            }
            Code::Other(number, variables) => {
                let assignment: Vec<_> = variables.iter().cloned().zip(frame.iter().map(|&slot| slot.into())).collect();
                number.value(&assignment, budget)?
            }
        };
        value.and_then(|value| i64::try_from(value).ok()).ok_or(Stop::Unsuited)
    }
}

impl Test {
    pub fn cost(&self) -> usize {
        match self {
            Test::Compare(_, sides) => sides.iter().map(Code::cost).sum(),
            Test::Not(inner) => inner.cost(),
            Test::All(parts) | Test::Any(parts) => parts.iter().map(Test::cost).sum(),
        }
    }

    pub fn holds(&self, frame: &[i64], budget: &Budget) -> Result<bool, Stop> {
        let some_part_is = |parts: &[Test], truth| {
            for part in parts {
                if part.holds(frame, budget)? == truth {
                    return Ok(true);
                }
            }
            Ok::<_, Stop>(false)
        };
        Ok(match self {
            Test::Compare(comparison, [left, right]) => {
                let (left, right) = (left.value(frame, budget)?, right.value(frame, budget)?);
                match comparison {
                    Comparison::Equal => left == right,
                    Comparison::Less => left < right,
                    Comparison::AtMost => left <= right,
                }
            }
            Test::Not(inner) => !inner.holds(frame, budget)?,
            Test::All(parts) => !some_part_is(parts, false)?,
            Test::Any(parts) => some_part_is(parts, true)?,
        })
    }
}
