//! One pass over the options of a member: it finds the member's value, or else the values that it still needs.

use super::code::{Stop, Test};
use super::plan::{Loops, Sides, Step, Term};
use super::table::Arguments;
use super::{Families, Need};
use crate::solve::values::{ValueId, Values};
use crate::trusted::budget::{Budget, Limit, Resource};

/// So much of a clause's cost is one step of search.
const COST_PER_STEP: usize = 32;

/// How many sums of two values are kept at hand. It is a power of two.
const RECENT_SUMS: usize = 1 << 14;

/// What the passes keep to save time.
#[derive(Default)]
pub struct Workspace {
    /// For each value, the last list of options that it was put in.
    listed_in: Vec<u64>,
    lists: u64,
    /// Two terms and their sum, at a place that the terms give.
    sums: Vec<[ValueId; 3]>,
}

pub struct Pass<'a> {
    pub families: &'a mut Families,
    pub values: &'a mut Values,
    pub budget: &'a Budget,
    pub frame: Vec<i64>,
    pub needs: Vec<Need>,
    /// The cost that has not been paid for yet.
    pub owed: usize,
}

/// The different values among some options.
struct Options {
    list: u64,
    values: Vec<ValueId>,
}

impl Pass<'_> {
    #[inline]
    fn owe(&mut self, cost: usize) -> Result<(), Stop> {
        self.owed += cost;
        if self.owed >= 64 * COST_PER_STEP { self.pay() } else { Ok(()) }
    }

    pub fn pay(&mut self) -> Result<(), Stop> {
        Ok(self.values.spend(1 + std::mem::take(&mut self.owed) / COST_PER_STEP)?)
    }

    /// `None` once any value is found to be needed.
    pub fn braces(&mut self, sides: &Sides) -> Result<Option<ValueId>, Stop> {
        let left = self.options(&sides.left)?;
        let right = sides.right.as_ref().map(|right| self.options(right)).transpose()?;
        if !self.needs.is_empty() {
            return Ok(None);
        } else if let Some(star) = self.mex(&left).filter(|_| right.is_none()) {
            return Ok(Some(self.values.nimber(star)));
        }
        let right = right.unwrap_or_else(|| left.clone());
        self.values.spend((left.len() + right.len()) / 2)?;
        Ok(Some(self.values.simplify([left, right])?))
    }

    fn mex(&self, options: &[ValueId]) -> Option<u32> {
        let mut is_reached = vec![false; options.len() + 1];
        for &option in options {
            if let Some(is_reached) = is_reached.get_mut(self.values.as_nimber(option)? as usize) {
                *is_reached = true;
            }
        }
        is_reached.iter().position(|&is_reached| !is_reached).map(|star| star as u32)
    }

    fn options(&mut self, clauses: &[Loops]) -> Result<Vec<ValueId>, Stop> {
        self.families.workspace.lists += 1;
        let mut options = Options { list: self.families.workspace.lists, values: Vec::new() };
        for clause in clauses {
            self.step(clause, 0, &mut options)?;
        }
        Ok(options.values)
    }

    #[inline(always)]
    fn step(&mut self, clause: &Loops, place: usize, options: &mut Options) -> Result<(), Stop> {
        self.owe(clause.cost)?;
        if place < clause.steps.len() {
            return self.enter(clause, place, options);
        }
        if let Some(value) = self.term(&clause.option)? {
            let listed_in = &mut self.families.workspace.listed_in;
            if listed_in.len() <= value.index() {
                listed_in.resize(value.index() + 1, 0);
            }
            if std::mem::replace(&mut listed_in[value.index()], options.list) != options.list {
                options.values.push(value);
            }
        }
        Ok(())
    }

    fn enter(&mut self, clause: &Loops, place: usize, options: &mut Options) -> Result<(), Stop> {
        let slot = self.frame.len();
        match &clause.steps[place] {
            Step::If(test) if test.holds(&self.frame, self.budget)? => self.step(clause, place + 1, options)?,
            Step::If(_) => {}
            Step::Among(entries) => {
                for entry in entries {
                    self.frame.push(entry.value(&self.frame, self.budget)?);
                    self.step(clause, place + 1, options)?;
                    self.frame.pop();
                }
            }
            Step::Range { bound, from, until } => {
                let (mut start, mut end) = (0, bound.value(&self.frame, self.budget)?);
                self.frame.push(0);
                for test in until {
                    end = self.first_where(test, false, start..end)?;
                }
                for test in from {
                    start = self.first_where(test, true, start..end)?;
                }
                for number in start..end {
                    self.frame[slot] = number;
                    self.step(clause, place + 1, options)?;
                }
                self.frame.pop();
            }
        }
        Ok(())
    }

    /// The first number for the last slot at which a test has this truth, as it then does at all later ones.
    fn first_where(&mut self, test: &Test, truth: bool, mut range: std::ops::Range<i64>) -> Result<i64, Stop> {
        let (slot, cost) = (self.frame.len() - 1, test.cost());
        while !range.is_empty() {
            self.owe(cost)?;
            self.frame[slot] = range.start.midpoint(range.end - 1);
            if test.holds(&self.frame, self.budget)? == truth {
                range.end = self.frame[slot];
            } else {
                range.start = self.frame[slot] + 1;
            }
        }
        Ok(range.start)
    }

    #[cold]
    fn need(&mut self, need: Need) -> Result<Option<ValueId>, Stop> {
        self.budget.spend(Resource::Search, 1)?;
        self.needs.push(need);
        // Many options may need one member, which is to count only once.
        if self.needs.len() == self.needs.capacity() && self.needs.len() >= 1024 {
            self.needs.sort_unstable();
            self.needs.dedup();
            let (room, exhausted) = self.budget.allowance(Resource::Positions);
            if self.needs.len() as u64 > room {
                return Err(exhausted.into());
            }
            self.needs.reserve(self.needs.len());
        }
        Ok(None)
    }

    #[inline(always)]
    fn term(&mut self, term: &Term) -> Result<Option<ValueId>, Stop> {
        let Term::Member(table, codes) = term else { return self.compound(term) };
        let (frame, budget) = (&self.frame, self.budget);
        let known = |arguments: &[i64]| self.families.entries[*table].table.get(arguments);
        let arguments = || codes.iter().map(|code| code.value(frame, budget)).collect::<Result<Arguments, _>>();
        let value = match &codes[..] {
            [only] => known(&[only.value(frame, budget)?]),
            [first, second] => known(&[first.value(frame, budget)?, second.value(frame, budget)?]),
            _ => known(&arguments()?),
        };
        if value.is_some() { Ok(value) } else { self.need(Need::Member(arguments()?, *table)) }
    }

    fn compound(&mut self, term: &Term) -> Result<Option<ValueId>, Stop> {
        Ok(match term {
            Term::Sum(parts) => {
                let mut sum = Some(ValueId::ZERO);
                for part in parts {
                    sum = match (sum, self.term(part)?) {
                        (Some(sum), Some(part)) => Some(self.add(sum, part)?),
                        _ => None,
                    };
                }
                sum
            }
            Term::Member(..) => self.term(term)?,
            &Term::Closed(game) => match self.families.closed.get(&game) {
                None => self.need(Need::Closed(game))?,
                known => known.copied(),
            },
            Term::Literal(literals, code) => {
                let literal = literals.at(code.value(&self.frame, self.budget)?.into());
                Some(self.values.literal(literal.ok_or(Limit::NumberTooLarge)?))
            }
            Term::Braces(sides) => self.braces(sides)?,
            Term::Negative(inner) => self.term(inner)?.map(|inner| self.values.negative(inner)).transpose()?,
        })
    }

    #[inline]
    fn add(&mut self, a: ValueId, b: ValueId) -> Result<ValueId, Stop> {
        if a == ValueId::ZERO {
            return Ok(b);
        }
        let sums = &mut self.families.workspace.sums;
        sums.resize(RECENT_SUMS, [ValueId::ZERO; 3]);
        let recent = &mut sums[(a.index().wrapping_mul(1021) + b.index()) % RECENT_SUMS];
        if recent[..2] != [a, b] {
            self.owed += COST_PER_STEP;
            *recent = [a, b, self.values.add(a, b)?];
        }
        Ok(recent[2])
    }
}
