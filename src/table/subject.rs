//! The game that a table is about, with names in place of its numbers.

use std::rc::Rc;

use super::errors::{Obstacle, TableError};
use super::pieces::{self, Piece};
use super::result::{Axis, TabulateOptions};
use super::series::{Evaluator, Series};
use crate::calculator::{Measure, measure};
use crate::diagnostics::{InternalError, Problem};
use crate::elaborate::{Loader, Program};
use crate::engine::Engine;
use crate::environment::{ExprId, Status};
use crate::solve::ValueId;
use crate::syntax::one_line;
use crate::syntax::{Input, normalized};
use crate::trusted::arithmetic::{Number, Variable};
use crate::trusted::game::{GameError, GameId, Literal};

pub struct Subject {
    text: String,
    expression: ExprId,
    /// It stands for the first axis in the game's pieces.
    pub variable: Variable,
    /// What the game is, if it is just one family or ruleset at the table's one number.
    pub series: Option<Series>,
    pub evaluator: Evaluator,
}

pub struct Entry {
    pub text: String,
    /// The value that the text shows, in normal play without loops.
    pub value: Option<ValueId>,
}

impl Subject {
    /// Loads the `--with` files and the game. It gives `None` after a mistake, which has been recorded.
    pub fn read(engine: &Engine, program: &mut Program, text: &str, axes: &[Axis]) -> Option<Subject> {
        let names: Vec<Rc<str>> = axes.iter().map(|axis| normalized(&axis.name).into()).collect();
        let mut loader = Loader::new(program, &*engine.files, &engine.preludes);
        let expression = loader.argument_with_parameters(&Input::text("<game>", text), &names);
        // Only a file's definitions are wanted, so its holes do not count against the table.
        program.diagnostics.overlook_holes();
        let expression = expression.filter(|_| program.status() == Status::Valid)?;

        let variable = program.kernel.games().fresh_variable(&names[0]);
        let mut subject =
            Subject { text: one_line(text), expression, variable, series: None, evaluator: Evaluator::default() };
        if axes.len() == 1
            && let Ok([Piece::Member { series, argument, is_negated: false }]) = subject.pieces(program).as_deref()
            && *argument == Number::from(&subject.variable)
        {
            subject.series = Some(series.clone());
        }
        Some(subject)
    }

    /// The summands of a game with one number.
    pub fn pieces(&self, program: &Program) -> Result<Vec<Piece>, Problem> {
        let pieces = pieces::of_expression(program, self.expression, &[(&self.variable).into()])?;
        Ok(pieces.ok_or_else(|| TableError::Unprovable(Obstacle::Summand(self.text.clone())))?)
    }

    pub fn entry(
        &mut self,
        engine: &Engine,
        program: &mut Program,
        numbers: &[u64],
        options: &TabulateOptions,
    ) -> Result<Entry, Problem> {
        let is_normal = !program.convention().is_misere();
        let shows_value = is_normal && options.of != Measure::Outcome;
        if let Some(series) = self.series.as_ref().filter(|_| is_normal)
            && let Some(size) = self.evaluator.heap(program, series, numbers[0])?
        {
            let text = match options.of {
                Measure::Canon => Literal { star: size, ..Literal::ZERO }.to_string(),
                Measure::Outcome => if size == 0 { "P" } else { "N" }.to_owned(),
                Measure::Grundy => size.to_string(),
            };
            return Ok(Entry { text, value: shows_value.then(|| program.scratch.solver.values.nimber(size)) });
        }
        let game = self.game(program, numbers)?;
        let text = measure(engine, program, game, options.of, options.ascii)?;
        let text = text.ok_or_else(|| InternalError::new("an entry of a table has no text"))?;
        let games = program.kernel.games();
        let value = (shows_value && !games.has_loops(game)).then(|| program.scratch.solver.value(games, game));
        Ok(Entry { text, value: value.transpose()? })
    }

    fn game(&self, program: &mut Program, numbers: &[u64]) -> Result<GameId, Problem> {
        program.evaluate_at(self.expression, &numbers.iter().map(|&number| number.into()).collect::<Vec<i128>>())
    }

    /// The value in normal play of a game with one number.
    pub fn value(&self, program: &mut Program, n: u64) -> Result<ValueId, Problem> {
        let game = self.game(program, &[n])?;
        Ok(program.scratch.solver.value(program.kernel.games(), game)?)
    }

    /// An octal code with both players' moves, if the periodicity theorem applies to these entries of the game.
    pub fn code_for_periodicity(&mut self, program: &Program, of: Measure) -> Result<Option<Vec<u8>>, GameError> {
        let Some(series) = &self.series else { return Ok(None) };
        let Some([left, right]) = self.evaluator.codes(program, series)? else { return Ok(None) };
        let digit = |taken: usize| left.get(taken).unwrap_or(&0) | right.get(taken).unwrap_or(&0);
        let code: Vec<u8> = (0..left.len().max(right.len())).map(digit).collect();
        // The outcomes of two heaps do not decide that of their sum.
        Ok((of != Measure::Outcome || code.iter().all(|digit| digit & 4 == 0)).then_some(code))
    }
}
