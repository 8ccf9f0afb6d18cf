//! Finds the period that a proof is to be about. It may look beyond the table, since the proof will show if it is wrong.

use std::ops::RangeInclusive;

use super::functions;
use super::scale::Scale;
use crate::diagnostics::Problem;
use crate::elaborate::Program;
use crate::solve::{Solver, ValueId};
use crate::table::period::{self, Reading, Repetition};
use crate::trusted::budget::Limit;
use crate::trusted::game::GameError;

/// No more values than this are looked at, unless the table has more.
pub const FURTHEST: usize = 1 << 14;

/// What looking beyond the table may spend.
const MOST_WORK: u64 = 2_000_000;

/// A period is tried on twice the values that it takes to show it and on this many more, which settles any octal game.
const MARGIN: usize = 34;

/// The values of some game, at the numbers from `first` on.
pub struct Sequence {
    pub first: u64,
    pub values: Vec<ValueId>,
    pub readings: Vec<Reading>,
    /// It holds for all the values so far.
    pub period: Option<Repetition>,
}

/// Gives the value at a number.
pub type Source<'a> = dyn FnMut(&mut Program, u64) -> Result<ValueId, Problem> + 'a;

impl Sequence {
    /// The values at these numbers, and as far beyond them as it takes to pass `suspect` and find a period that lasts.
    pub fn guess(
        program: &mut Program,
        source: &mut Source,
        numbers: RangeInclusive<u64>,
        suspect: u64,
    ) -> Result<Sequence, Problem> {
        let (first, last) = numbers.into_inner();
        let mut sequence = Sequence { first, values: Vec::new(), readings: Vec::new(), period: None };
        sequence.extend(program, source, usize::try_from(last - first).unwrap_or(usize::MAX).saturating_add(1))?;
        let budget = program.kernel.budget().clone();
        match budget.capped(MOST_WORK, || sequence.look_further(program, source, suspect)).0 {
            Err(problem) if matches!(problem.get(), Some(GameError::Limit(Limit::Interrupted(_)))) => Err(problem),
            // The values that were found may show a period all the same.
            _ => Ok(Sequence { period: period::observe(&sequence.readings), ..sequence }),
        }
    }

    fn look_further(&mut self, program: &mut Program, source: &mut Source, suspect: u64) -> Result<(), Problem> {
        let furthest = FURTHEST.max(2 * self.values.len() + MARGIN);
        self.extend(program, source, suspect.saturating_sub(self.first) as usize + 1)?;
        loop {
            let wanted = match period::observe(&self.readings) {
                Some(found) => 2 * (found.start + found.length) + MARGIN,
                None => 2 * self.values.len(),
            };
            if wanted.min(furthest) <= self.values.len() {
                return Ok(());
            }
            self.extend(program, source, wanted.min(furthest))?;
        }
    }

    fn extend(&mut self, program: &mut Program, source: &mut Source, count: usize) -> Result<(), Problem> {
        while self.values.len() < count {
            program.scratch.solver.values.spend(1)?;
            let number = self.first.checked_add(self.values.len() as u64).ok_or(Limit::NumberTooLarge)?;
            let value = source(program, number)?;
            self.readings.push(Reading::of_value(&mut program.scratch.solver, value)?);
            self.values.push(value);
        }
        Ok(())
    }

    pub fn last(&self) -> u64 {
        self.first + (self.values.len() as u64 - 1)
    }

    /// The definitions of the functions with these names, which give the arguments of each value.
    pub fn functions(&self, solver: &Solver, scale: &Scale, period: Repetition, names: &[String]) -> Vec<String> {
        let places: Vec<_> =
            self.values[..period.start + period.length].iter().map(|&value| scale.place(solver, value)).collect();
        let define = |(parameter, name): (usize, &String)| {
            let numbers: Vec<u128> = places.iter().map(|place| place[parameter]).collect();
            let (before, cycle) = numbers.split_at(period.start);
            functions::periodic(name, self.first, before, cycle, scale.rise(period.rise)[parameter])
        };
        names.iter().enumerate().map(define).collect()
    }
}
