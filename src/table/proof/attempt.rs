//! Guesses the periods, has the kernel check them, and says where one fails.

use super::families::Families;
use super::file::{File, Plan};
use super::guess::{FURTHEST, Sequence};
use crate::check::Report;
use crate::diagnostics::{InternalError, Problem, Severity};
use crate::elaborate::{Loader, Program, TheoremError};
use crate::engine::Engine;
use crate::environment::{self, Status};
use crate::syntax::Input;
use crate::syntax::one_line;
use crate::table::errors::{FalsePeriod, TableError};
use crate::table::period::Repetition;
use crate::table::result::{Certainty, Period, ValueTable};
use crate::table::subject::Subject;

struct Prover<'a> {
    engine: &'a Engine,
    program: &'a mut Program,
    subject: &'a mut Subject,
    table: &'a ValueTable,
    families: Families,
    /// Whether the game is more than the first family at the table's number.
    is_compound: bool,
    /// The number at which the last attempt failed.
    suspect: u64,
}

/// What the kernel makes of a file.
enum Verdict {
    Valid,
    /// The values of the sequence at this place do not follow their period at this number.
    FailsAt(usize, u128),
}

/// A file that the kernel accepts, and the period that it proves. `observed` is the table's own.
pub fn prove(
    engine: &Engine,
    program: &mut Program,
    subject: &mut Subject,
    table: &ValueTable,
    observed: Option<Repetition>,
    ascii: bool,
) -> Result<(String, Period), Problem> {
    let pieces = subject.pieces(program)?;
    let (families, is_compound) = (Families::gather(program, &pieces)?, subject.series.is_none());
    let mut prover = Prover { engine, program, subject, table, families, is_compound, suspect: 0 };
    loop {
        let sequences = prover.guess_all(observed)?;
        let main = &sequences[prover.main()];
        let period = Period::new(main.1, main.0.first, Certainty::Proved);
        let words = prover.in_words(&main.0, main.1);
        let heading =
            format!("# The values of {} have {words}.\n# The last theorem gives them all.\n", one_line(&table.game));
        let variable = &prover.subject.variable;
        let plan = Plan {
            families: &prover.families,
            sequences: &sequences,
            pieces: &pieces,
            variable,
            heading: &heading,
            ascii,
        };
        let file = plan.write(prover.program)?;
        match prover.check(&file, &plan, words)? {
            Verdict::Valid => return Ok((file.text, period)),
            // The values up to there show a better period, or say exactly where the table's own fails.
            Verdict::FailsAt(_, number) if number > prover.suspect.into() && number < FURTHEST as u128 => {
                prover.suspect = number as u64;
            }
            Verdict::FailsAt(place, number) => {
                let period = prover.in_words(&sequences[place].0, sequences[place].1);
                return Err(prover.false_period(place, period, number, None).into());
            }
        }
    }
}

impl Prover<'_> {
    /// The place of the game's own sequence.
    fn main(&self) -> usize {
        if self.is_compound { self.families.series.len() } else { 0 }
    }

    /// The game's own sequence is guessed first, so that a message is about it if it can be.
    fn guess_all(&mut self, observed: Option<Repetition>) -> Result<Vec<(Sequence, Repetition)>, Problem> {
        let (main, last) = (self.main(), self.table.axes[0].last);
        let own = self.guess(main, last)?;
        if let Some(observed) = observed {
            self.confirm(&own, observed)?;
        }
        let mut sequences = vec![self.with_period(main, own)?];
        for place in (0..self.families.series.len()).filter(|&place| place != main) {
            let sequence = self.guess(place, 0)?;
            sequences.insert(place, self.with_period(place, sequence)?);
        }
        Ok(sequences)
    }

    fn guess(&mut self, place: usize, last: u64) -> Result<Sequence, Problem> {
        let (subject, series) = (&mut *self.subject, self.families.series.get_index(place));
        let mut source = |program: &mut Program, n| match series {
            Some(series) => subject.evaluator.value(program, series, n),
            None => subject.value(program, n),
        };
        let first = if series.is_some() { 0 } else { self.table.axes[0].first };
        Sequence::guess(self.program, &mut source, first..=last, self.suspect)
    }

    fn with_period(&self, place: usize, sequence: Sequence) -> Result<(Sequence, Repetition), TableError> {
        match sequence.period {
            Some(period) => Ok((sequence, period)),
            None => Err(TableError::NoPeriod { game: self.game(place), last: sequence.last() }),
        }
    }

    /// That the table's period holds for all the values that are known.
    fn confirm(&self, sequence: &Sequence, observed: Repetition) -> Result<(), TableError> {
        let start = observed.start + (self.table.axes[0].first - sequence.first) as usize;
        let observed = Repetition { start, ..observed };
        let Some(exception) = observed.first_exception(&sequence.readings) else { return Ok(()) };
        let later = sequence.period.map(|period| (self.in_words(sequence, period), sequence.last()));
        let number = u128::from(sequence.first) + exception as u128;
        Err(self.false_period(self.main(), self.in_words(sequence, observed), number, later))
    }

    /// Checks a file by itself, without the definitions of `--with`.
    fn check(&self, file: &File, plan: &Plan, period: String) -> Result<Verdict, Problem> {
        let (mut program, input) = (self.engine.program(), Input::text("<proof>", file.text.as_str()));
        Loader::new(&mut program, &*self.engine.files, &[]).file(&input);
        let failure = first_failure(&program, file, plan);
        let report = Report::new(&input, &mut program);
        self.engine.dispose(program);
        let error = report.diagnostics.into_iter().find(|diagnostic| diagnostic.severity == Severity::Error);
        match (report.status, failure, error) {
            (Status::Valid, ..) => Ok(Verdict::Valid),
            (_, Some((place, number)), _) => Ok(Verdict::FailsAt(place, number)),
            (Status::Incomplete, _, Some(limit)) => {
                Err(TableError::Unchecked { limit: Box::new(limit), period }.into())
            }
            (_, _, error) => {
                let cause = error.map(|error| error.message).unwrap_or_default();
                Err(InternalError(format!("the proof of a period is not valid ({cause})")).into())
            }
        }
    }

    fn false_period(&self, place: usize, period: String, number: u128, later: Option<(String, u64)>) -> TableError {
        let (game, name) = (self.game(place), self.table.axes[0].name.clone());
        TableError::FalsePeriod(Box::new(FalsePeriod { game, period, place: (name, number), later }))
    }

    fn in_words(&self, sequence: &Sequence, period: Repetition) -> String {
        Period::new(period, sequence.first, Certainty::Observed).in_words(&self.table.axes[0].name, self.table.of)
    }

    /// The game of the sequence at this place, for a message.
    fn game(&self, place: usize) -> String {
        match self.families.series.get_index(place).filter(|_| place != self.main()) {
            Some(series) => series.text(self.program.kernel.games(), &self.table.axes[0].name),
            None => one_line(&self.table.game),
        }
    }
}

/// The sequence whose theorem fails at the least number, and that number. A sum is blamed only if no family is.
///
/// A theorem that fails where the values are known to follow their period is no evidence against that period.
fn first_failure(program: &Program, file: &File, plan: &Plan) -> Option<(usize, u128)> {
    let failures = program.diagnostics.mistakes.iter().filter_map(|mistake| {
        let &(_, number) = mistake.problem.get::<TheoremError>()?.site.example.numbers.first()?;
        let claim = program.claims.iter().find(|claim| mistake.span.is_some_and(|span| claim.span.holds(span)))?;
        let environment::Subject::Theorem { name, .. } = &claim.subject else { return None };
        let place = file.theorems.iter().position(|theorem| **theorem == **name)?;
        (number > plan.sequences[place].0.last().into()).then_some((place, number.unsigned_abs()))
    });
    failures.min_by_key(|&(place, number)| (place == plan.families.series.len(), number))
}
