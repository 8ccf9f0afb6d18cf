//! A misère game as a loopy game of normal play.

use rustc_hash::FxHashMap;

use super::errors::ExpressionError;
use crate::diagnostics::Problem;
use crate::environment::constant;
use crate::graph::walk::{need, recurse};
use crate::trusted::budget::Resource;
use crate::trusted::game::{GameError, GameId, Games, Undefined};

/// `misere(G)`: G with a move to `WIN` wherever Left has none, and to `LOSE` wherever Right has none.
pub fn encoded(games: &Games, game: GameId) -> Result<GameId, Problem> {
    if games.has_atom(game) {
        return Err(ExpressionError::NoValue(game).into());
    } else if games.has_loops(game) {
        return Err(GameError::Undefined(Undefined::NotShort).into());
    }
    let ends = [constant(games, "WIN")?, constant(games, "LOSE")?];
    recurse(&mut FxHashMap::default(), game, |position, known| {
        let sides = games.sides(position)?;
        games.budget().spend(Resource::Steps, 1 + (sides[0].len() + sides[1].len()) as u64)?;
        let [left, right] = sides.map(|side| known.all(side));
        let mut sides = [need!(left), need!(right)];
        for (side, end) in sides.iter_mut().zip(ends) {
            side.extend(end.filter(|_| side.is_empty()));
        }
        Ok(Some(games.braces(&sides[0], &sides[1])?))
    })
}
