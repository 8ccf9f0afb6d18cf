//! A large value as `game` statements, with a name for each part that occurs more than once.

use indexmap::IndexSet;
use rustc_hash::FxHashMap;

use super::dispatch::Calculator;
use crate::diagnostics::Problem;
use crate::environment::Environment;
use crate::graph::walk::{need, recurse};
use crate::print::{Game, GameWriter, Notation};
use crate::text::Full;
use crate::trusted::budget::Resource;
use crate::trusted::game::{Form, GameError, GameId, Loops};

/// A shorter part is as easily read as a name is.
const SHORTEST_NAMED: usize = 20;

/// A game is written in one piece for as long as that takes no more bytes than this.
const LONGEST_WHOLE: usize = 10_000;

/// A form as one expression, or if that is long, as statements. A canonical one is written as `canon` writes it.
pub fn readable_text(calculator: &mut Calculator, form: GameId, is_canonical: bool) -> Result<String, Problem> {
    let kernel = calculator.program.kernel.clone();
    let (games, mut text) = (kernel.games(), String::new());
    let notation = Notation::for_forms(calculator.program, false);
    if GameWriter::new(calculator.program, &notation).write(&mut text, Game::Form(form), LONGEST_WHOLE).is_err() {
        let is_drawn_out = games.loops(form) == Loops::DRAW && matches!(games.form(form), Form::Loop(..));
        return Ok(if is_drawn_out {
            position_by_position(calculator.program, form)?
        } else {
            with_shared_parts(calculator.program, form, false)?
        });
    }
    match games.form(form) {
        _ if !is_canonical || games.convention().is_misere() => Ok(text),
        Form::Sided(_) | Form::Read(..) => {
            let value = calculator.program.scratch.solver.loopy_value(games, form)?;
            Ok(calculator.describe(value)?.0)
        }
        _ => calculator.value_text(form),
    }
}

/// A `rec game` for each position. Nested loops may take exponentially more text.
fn position_by_position(env: &Environment, form: GameId) -> Result<String, GameError> {
    let (games, mut positions, mut text) = (env.kernel.games(), IndexSet::from([form]), String::new());
    let name = |place: usize| if place == 0 { "value".to_owned() } else { format!("G{place}") };
    for place in 0.. {
        let Some(&game) = positions.get_index(place) else { break };
        let mut named = |option| {
            games
                .as_literal(option)
                .map_or_else(|| name(positions.insert_full(option).0), |literal| literal.to_string())
        };
        let [left, right] =
            games.sides(game)?.map(|side| side.into_iter().map(&mut named).collect::<Vec<_>>().join(", "));
        let line = format!("rec game {} = {{{left} | {right}}}\n", name(place));
        games.budget().spend(Resource::Output, line.len() as u64)?;
        text += &line;
    }
    Ok(text)
}

/// The last statement defines `value`, and the others `G1`, `G2`, and so on.
pub fn with_shared_parts(env: &Environment, form: GameId, ascii: bool) -> Result<String, GameError> {
    let (games, mut uses, mut order) = (env.kernel.games(), FxHashMap::<GameId, u32>::default(), Vec::new());
    recurse(&mut FxHashMap::default(), form, |game, known| {
        need!(known.all(games.form(game).parts()));
        games.budget().spend(Resource::Steps, 1)?;
        games.form(game).parts().for_each(|part| *uses.entry(part).or_default() += 1);
        order.push(game);
        Ok::<_, GameError>(Some(()))
    })?;
    let (mut notation, mut text) = (Notation::for_forms(env, ascii), String::new());
    let mut names = (1..).map(|number| format!("G{number}")).filter(|name| !env.defines(name));
    for game in order.into_iter().filter(|game| uses.get(game).is_none_or(|&count| count > 1)) {
        let ((most, too_long), mut body) = (games.budget().allowance(Resource::Output), String::new());
        let most = usize::try_from(most).unwrap_or(usize::MAX);
        GameWriter::new(env, &notation).write(&mut body, Game::Form(game), most).map_err(|Full| too_long)?;
        games.budget().spend(Resource::Output, body.len() as u64)?;
        if game == form {
            text += &format!("game value = {body}");
        } else if body.len() >= SHORTEST_NAMED {
            let name = names.next().unwrap_or_default();
            text += &format!("game {name} = {body}\n");
            notation.names.insert(game, name.into());
        }
    }
    Ok(text)
}
