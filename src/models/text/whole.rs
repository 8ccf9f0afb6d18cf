//! Games, values and terms on one line, with nothing left out.

use crate::environment::Environment;
use crate::models::categories::Refusal;
use crate::print::{Game, GameWriter, Notation, TermWriter, Unnamed};
use crate::solve::{Solver, ValueId, ValueWriter};
use crate::trusted::game::GameId;
use crate::trusted::kernel::TermId;

/// A line has no way to share, so it can be exponentially longer than its graph.
const LONGEST: usize = 1 << 20;

fn too_long<T>(_: T) -> Refusal {
    Refusal::too_large(format!("written out, a value passes the limit of {LONGEST} characters"))
}

pub fn game_text(env: &Environment, game: GameId) -> Result<String, Refusal> {
    let mut text = String::new();
    GameWriter::new(env, &Notation::default()).write(&mut text, Game::Form(game), LONGEST).map_err(too_long)?;
    Ok(text)
}

pub fn term_text(env: &Environment, term: TermId) -> Result<String, Refusal> {
    let (mut text, notation) = (String::new(), Notation::default());
    let writer = TermWriter { games: GameWriter::new(env, &notation), hypotheses: &[], naming: &Unnamed, has_id: true };
    writer.inline(&mut text, term, None, LONGEST).map_err(too_long)?;
    Ok(text)
}

pub fn value_text(solver: &mut Solver, value: ValueId) -> Result<String, Refusal> {
    ValueWriter::new(solver, false).whole(value, LONGEST)?.ok_or_else(|| too_long(()))
}
