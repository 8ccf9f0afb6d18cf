//! The answer in one word about a game that has been read already, for a caller that has many games to ask about.

use serde::Serialize;

use super::dispatch::Calculator;
use super::question::{Answer, AnswerOptions};
use super::read::Read;
use crate::diagnostics::Problem;
use crate::elaborate::{FileError, Program};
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
    let game = calculator.spell(game);
    match (measure, calculator.classify(game, &[game])?) {
        (Measure::Canon, Read::Finite(game)) => calculator.canon(game)?,
        (Measure::Canon, Read::Loopy(game)) => calculator.loopy_canon(game)?,
        (Measure::Canon, Read::Misere(game)) => calculator.misere_canon(game)?,
        (Measure::Outcome, Read::Finite(game)) => calculator.outcome(game)?,
        (Measure::Outcome, Read::Loopy(game)) => calculator.loopy_outcome(game)?,
        (Measure::Outcome, Read::Misere(game)) => calculator.misere_outcome(game)?,
        (Measure::Grundy, Read::Finite(game)) => calculator.grundy(game)?,
        (Measure::Grundy, Read::Loopy(game)) => calculator.loopy_grundy(game)?,
        (Measure::Grundy, Read::Misere(_)) => return Err(FileError::NormalPlayOnly("a Grundy value").into()),
        (_, Read::Mistake) => {}
    }
    Ok(answer.result)
}
