//! The answer in one word about a game that has been read already, for a caller that has many games to ask about.

use serde::Serialize;

use super::dispatch::Calculator;
use super::question::{Answer, AnswerOptions};
use crate::diagnostics::Problem;
use crate::elaborate::Program;
use crate::engine::Engine;
use crate::trusted::game::GameId;

/// What to find out about a game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Measure {
    /// Its canonical form.
    #[default]
    Canon,
    /// Who wins it.
    Outcome,
    /// Its Grundy value.
    Grundy,
}

/// The first line of what the command of that name prints. It is `None` if the program has a mistake.
pub fn measure(
    engine: &Engine,
    program: &mut Program,
    game: GameId,
    measure: Measure,
    ascii: bool,
) -> Result<Option<String>, Problem> {
    let (options, mut answer) = (AnswerOptions { ascii, ..AnswerOptions::default() }, Answer::empty());
    let mut calculator = Calculator { engine, program, options: &options, answer: &mut answer };
    let read = calculator.read_form(game)?;
    match measure {
        Measure::Canon => calculator.canon_of(read)?,
        Measure::Outcome => calculator.outcome_of(read)?,
        Measure::Grundy => calculator.grundy_of(read)?,
    }
    Ok(answer.result)
}
