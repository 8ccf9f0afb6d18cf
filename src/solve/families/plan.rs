//! A family's clauses as nested loops.

use super::code::{Code, Slots, Stop, Test, Trend};
use crate::trusted::arithmetic::Comparison;
use crate::trusted::game::{Argument, Clause, FamilyId, GameId, Games, Literals, Qualifier, Shape, Sort};

#[derive(PartialEq)]
pub struct Sides {
    pub left: Vec<Loops>,
    /// There are none if they are Left's.
    pub right: Option<Vec<Loops>>,
}

/// One clause.
#[derive(PartialEq)]
pub struct Loops {
    pub steps: Vec<Step>,
    pub option: Term,
    /// About how long one pass through the innermost step takes.
    pub cost: usize,
}

/// Each but `If` fills the next slot.
#[derive(PartialEq)]
pub enum Step {
    /// The numbers below a bound that pass some tests. Each test of `from` fails and then holds as the number grows,
    /// and each of `until` holds and then fails, so both ends are found by bisection.
    Range {
        bound: Code,
        from: Vec<Test>,
        until: Vec<Test>,
    },
    Among(Vec<Code>),
    If(Test),
}

#[derive(PartialEq)]
pub enum Term {
    Closed(GameId),
    Literal(Literals, Code),
    /// With the number of its family's table.
    Member(usize, Vec<Code>),
    Braces(Box<Sides>),
    Negative(Box<Term>),
    Sum(Vec<Term>),
}

pub struct Planner<'a> {
    pub games: &'a Games,
    pub slots: Slots,
    pub table_of: &'a mut dyn FnMut(FamilyId) -> usize,
}

impl Term {
    fn cost(&self) -> usize {
        match self {
            Term::Closed(_) => 2,
            Term::Literal(_, code) => 8 + code.cost(),
            Term::Member(_, codes) => 1 + codes.iter().map(Code::cost).sum::<usize>(),
            Term::Braces(_) => 32,
            Term::Negative(inner) => 4 + inner.cost(),
            Term::Sum(parts) => parts.iter().map(Term::cost).sum(),
        }
    }
}

impl Planner<'_> {
    pub fn family(&mut self, family: FamilyId) -> Result<Sides, Stop> {
        let family = self.games.family(family);
        if family.parameters.iter().any(|parameter| parameter.sort == Sort::Game) {
            return Err(Stop::Unsuited);
        }
        self.slots.0 = family.parameters.iter().map(|parameter| (parameter.variable.clone(), false)).collect();
        self.sides(&family.definition().ok_or(Stop::Unsuited)?.sides)
    }

    fn sides(&mut self, [left, right]: &[Vec<Clause>; 2]) -> Result<Sides, Stop> {
        let mut side = |clauses: &[Clause]| clauses.iter().map(|it| self.clause(it)).collect::<Result<Vec<_>, _>>();
        let (left, right) = (side(left)?, side(right)?);
        Ok(Sides { right: (right != left).then_some(right), left })
    }

    fn clause(&mut self, clause: &Clause) -> Result<Loops, Stop> {
        let (games, outer) = (self.games, self.slots.0.len());
        let (mut steps, mut cost) = (Vec::new(), 0);
        // The step that fills each slot of this clause.
        let mut fillers = Vec::new();
        for qualifier in &clause.qualifiers {
            let (step, slot) = match qualifier {
                Qualifier::Below(variable, bound) => {
                    let bound = self.slots.code(games, bound)?;
                    cost += bound.cost();
                    (Step::Range { bound, from: Vec::new(), until: Vec::new() }, (variable.clone(), false))
                }
                Qualifier::Among(variable, entries) => {
                    let codes = entries.iter().map(|entry| self.slots.code(games, entry));
                    let codes = codes.collect::<Result<Vec<_>, _>>()?;
                    cost += codes.iter().map(Code::cost).max().unwrap_or(0);
                    (Step::Among(codes), (variable.clone(), true))
                }
                Qualifier::Options(..) => return Err(Stop::Unsuited),
                Qualifier::If(condition) => {
                    let tests = match self.slots.test(games, condition)? {
                        Test::All(parts) => parts,
                        only => vec![only],
                    };
                    for test in tests {
                        if self.narrow(&test, &mut steps, &fillers, outer).is_none() {
                            cost += test.cost();
                            steps.push(Step::If(test));
                        }
                    }
                    continue;
                }
            };
            fillers.push(steps.len());
            steps.push(step);
            self.slots.0.push(slot);
        }
        let option = self.term(&clause.option)?;
        self.slots.0.truncate(outer);
        Ok(Loops { steps, cost: cost + option.cost(), option })
    }

    /// Makes a test an end of the range of its innermost variable, if it is one.
    fn narrow(&self, test: &Test, steps: &mut [Step], fillers: &[usize], outer: usize) -> Option<()> {
        let Test::Compare(comparison, [left, right]) = test else { return None };
        let slot = left.width().max(right.width()).checked_sub(1)?;
        let Step::Range { from, until, .. } = &mut steps[fillers[slot.checked_sub(outer)?]] else { return None };
        let trend = self.slots.trend(left, slot)?.and(self.slots.trend(right, slot)?.reversed())?;
        let (at_most, at_least) = if trend == Trend::Falling { (from, until) } else { (until, from) };
        if *comparison == Comparison::Equal {
            at_most.push(Test::Compare(Comparison::AtMost, [left.clone(), right.clone()]));
            at_least.push(Test::Compare(Comparison::AtMost, [right.clone(), left.clone()]));
        } else {
            at_most.push(test.clone());
        }
        Some(())
    }

    fn term(&mut self, shape: &Shape) -> Result<Term, Stop> {
        let games = self.games;
        games.budget().nested(|| {
            Ok(match shape {
                &Shape::Closed(game) => Term::Closed(game),
                Shape::Variable(_) => return Err(Stop::Unsuited),
                Shape::Call(family, arguments) => {
                    let code = |argument: &Argument| match argument {
                        Argument::Number(number) => self.slots.code(games, number),
                        Argument::Game(_) => Err(Stop::Unsuited),
                    };
                    let mut codes = arguments.iter().map(code).collect::<Result<Vec<_>, _>>()?;
                    match games.family(*family).literals() {
                        Some(literals) => Term::Literal(literals, codes.pop().ok_or(Stop::Unsuited)?),
                        None => Term::Member((self.table_of)(*family), codes),
                    }
                }
                Shape::Braces(sides) => Term::Braces(Box::new(self.sides(sides)?)),
                Shape::Negative(inner) => Term::Negative(Box::new(self.term(inner)?)),
                Shape::Sum(parts) => Term::Sum(parts.iter().map(|part| self.term(part)).collect::<Result<_, _>>()?),
            })
        })
    }
}
