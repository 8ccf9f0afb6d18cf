//! Fills a table, and says what its period is.

use indexmap::IndexSet;

use super::errors::{AtEntry, TableError};
use super::period::{self, Reading, Repetition};
use super::proof::prove;
use super::result::{Axis, Certainty, Period, TabulateOptions, ValueTable};
use super::subject::{Entry, Subject};
use crate::calculator::Measure;
use crate::check::Finding;
use crate::diagnostics::{Explain, Problem};
use crate::elaborate::{FileError, Program};
use crate::engine::Engine;
use crate::environment::Status;
use crate::solve::heap_that_settles;
use crate::syntax::{Token, lexemes, normalized};
use crate::trusted::budget::Resource;

pub fn tabulate(engine: &Engine, game: &str, axes: &[Axis], options: &TabulateOptions) -> Finding<ValueTable> {
    let mut program = engine.program();
    let mut table = ValueTable {
        game: game.to_owned(),
        of: options.of,
        axes: axes.to_vec(),
        values: Vec::new(),
        period: None,
        conclusion: None,
        proof: None,
    };
    if let Err(problem) = complete(engine, &mut program, &mut table, options) {
        program.diagnostics.mistakes.push(problem.at(None));
    }
    // What was found before a limit is still worth having.
    let status = program.status();
    let result = (status <= Status::Incomplete && !table.values.is_empty()).then_some(table);
    let finding = Finding { status, result, diagnostics: program.take_diagnostics(options.ascii) };
    engine.dispose(program);
    finding
}

fn complete(
    engine: &Engine,
    program: &mut Program,
    table: &mut ValueTable,
    options: &TabulateOptions,
) -> Result<(), Problem> {
    check_request(&table.axes, options)?;
    let Some(mut subject) = Subject::read(engine, program, &table.game, &table.axes) else { return Ok(()) };
    for axis in table.axes.iter().filter(|axis| !occurs(&axis.name, &table.game)) {
        program.diagnostics.mistakes.push(TableError::UnusedName(axis.name.clone()).at(None));
    }
    if options.proof && program.convention().is_misere() {
        return Err(FileError::NormalPlayOnly("a proof of a period").into());
    }
    let readings = fill(engine, program, &mut subject, table, options)?;
    if !options.period && !options.proof {
        return Ok(());
    }

    let Axis { first, last, .. } = table.axes[0];
    let code = subject.code_for_periodicity(program, options.of)?;
    let settled_at = |found: Repetition| {
        let code = code.as_ref().filter(|_| !found.is_rising())?;
        Some(heap_that_settles(code, first + found.start as u64, found.length as u64))
    };
    let certain = period::certain(&readings, |found| settled_at(found).is_some_and(|enough| enough <= last));
    let found = certain.or_else(|| period::observe(&readings));
    let certainty = if certain.is_some() { Certainty::PeriodicityTheorem } else { Certainty::Observed };
    table.period = found.map(|found| Period::new(found, first, certainty));
    table.conclusion = Some(conclusion(table, found.and_then(settled_at)));

    if options.proof {
        let (file, period) = prove(engine, program, &mut subject, table, found, options.ascii)?;
        program.kernel.budget().spend(Resource::Output, file.len() as u64)?;
        (table.proof, table.period) = (Some(file), Some(period));
        table.conclusion = Some(conclusion(table, None));
    }
    Ok(())
}

fn check_request(axes: &[Axis], options: &TabulateOptions) -> Result<(), TableError> {
    for axis in axes {
        if !matches!(&lexemes(&axis.name)[..], [only] if only.token == Some(Token::Name) && only.range.len() == axis.name.len())
        {
            return Err(TableError::NotAName(axis.name.clone()));
        } else if axis.first > axis.last {
            return Err(TableError::Backward(axis.clone()));
        }
    }
    match axes {
        [_] if options.proof && options.of == Measure::Outcome => Err(TableError::ProofOfOutcomes),
        [_] => Ok(()),
        [down, across] if normalized(&down.name) == normalized(&across.name) => {
            Err(TableError::NameTwice(down.name.clone()))
        }
        [_, _] if options.period || options.proof => Err(TableError::PeriodOfGrid),
        [_, _] => Ok(()),
        _ => Err(TableError::AxisCount(axes.len())),
    }
}

fn occurs(name: &str, game: &str) -> bool {
    let is_name = |text: &str| normalized(text) == normalized(name);
    lexemes(game).into_iter().any(|lexeme| lexeme.token == Some(Token::Name) && is_name(&game[lexeme.range]))
}

/// Finds the entries in order. If a period is wanted, it gives what that needs of each.
fn fill(
    engine: &Engine,
    program: &mut Program,
    subject: &mut Subject,
    table: &mut ValueTable,
    options: &TabulateOptions,
) -> Result<Vec<Reading>, Problem> {
    let budget = program.kernel.budget().clone();
    let count = table.axes.iter().map(Axis::count).fold(1, u64::saturating_mul);
    // Paying now refuses a range that is far too long before any work is done.
    budget.spend(Resource::Positions, count)?;

    let (mut readings, mut texts) = (Vec::new(), IndexSet::new());
    for place in 0..count {
        let numbers = match &table.axes[..] {
            [down, across] => vec![down.first + place / across.count(), across.first + place % across.count()],
            axes => vec![axes[0].first + place],
        };
        let mut add_entry = || -> Result<(), Problem> {
            let Entry { text, value } = subject.entry(engine, program, &numbers, options)?;
            budget.spend(Resource::Output, text.len() as u64 + 1)?;
            if options.period || options.proof {
                readings.push(match value {
                    Some(value) => Reading::of_value(&mut program.scratch.solver, value)?,
                    None => Reading::of_text(texts.insert_full(text.clone()).0),
                });
            }
            table.values.push(text);
            Ok(())
        };
        add_entry().map_err(|problem| AtEntry::new(problem, &table.axes, &numbers))?;
    }
    Ok(readings)
}

impl Period {
    /// For a repetition in values that begin at the number `first`.
    pub(super) fn new(found: Repetition, first: u64, certainty: Certainty) -> Period {
        Period {
            length: found.length as u64,
            start: first + found.start as u64,
            rise: found.rise.as_game(),
            nimber_rise: found.rise.nimber.unsigned_abs(),
            certainty,
        }
    }

    /// `period 2 from n = 0, changing by -1 each time`
    pub(super) fn in_words(&self, name: &str, of: Measure) -> String {
        let mut words = format!("period {} from {name} = {}", self.length, self.start);
        if let Some(rise) = &self.rise {
            let verb = if rise.starts_with(['-', 'v']) { "changing" } else { "rising" };
            words += &format!(", {verb} by {rise} each time");
        }
        if self.nimber_rise > 0 {
            let subject = if of == Measure::Grundy { "" } else { "the nimber " };
            words += &format!(", {subject}rising by {} each time", self.nimber_rise);
        }
        words
    }
}

/// The last line. A table up to `settled_at` would make an observed period certain.
fn conclusion(table: &ValueTable, settled_at: Option<u64>) -> String {
    let Axis { name, last, .. } = &table.axes[0];
    let Some(period) = &table.period else { return format!("no period is seen up to {name} = {last}") };
    let grounds = match (period.certainty, settled_at) {
        (Certainty::Observed, None) => format!("only observed, up to {name} = {last}"),
        (Certainty::Observed, Some(enough)) => {
            format!("only observed, up to {name} = {last}; a table up to {enough} would settle it")
        }
        (Certainty::PeriodicityTheorem, _) => "certain, by the Guy-Smith periodicity theorem".to_owned(),
        (Certainty::Proved, _) => "certain, by a proof that the kernel has checked".to_owned(),
    };
    format!("{}: {grounds}", period.in_words(name, table.of))
}
