//! Respells games without the rulesets whose order of options another reader of the language might not share.

use rustc_hash::FxHashMap;

use super::needed::written_parts;
use crate::graph::walk::{need, recurse};
use crate::rulesets::Domineering;
use crate::trusted::game::{Form, GameError, GameId, Games, Player, Value};

/// A loopy position is foreign too, but it gets a name instead.
fn is_foreign(form: &Form) -> bool {
    matches!(form, Form::Position(position) if position.of_ruleset::<Domineering>().is_none() && !position.is_loopy())
}

/// The same form, with braces for each foreign position. `respelled` remembers it, and all that it is made of.
pub fn respell(games: &Games, respelled: &mut FxHashMap<GameId, GameId>, game: GameId) -> Result<GameId, GameError> {
    recurse(respelled, game, |game, known| {
        if is_foreign(games.form(game)) {
            let left = known.all(games.options(game, Player::Left)?.iter().copied());
            let right = known.all(games.options(game, Player::Right)?.iter().copied());
            let braces = games.braces(&need!(left), &need!(right))?;
            // Compared from the bottom up, sums match part by part and are never played out.
            return games.same(game, braces).map(|_| Some(braces));
        }
        let parts = need!(known.all(written_parts(games.form(game))));
        let Form::Instance(family, arguments) = games.form(game) else { return games.rebuild(game, &parts).map(Some) };
        let mut parts = parts.into_iter();
        let respelled = |&argument: &Value| match argument {
            Value::Game(game) => Value::Game(parts.next().unwrap_or(game)),
            Value::Number(_) => argument,
        };
        games.instance(*family, &arguments.iter().map(respelled).collect::<Vec<_>>()).map(Some)
    })
}

/// Whether respelling a game would play a foreign position out.
pub fn holds_foreign(games: &Games, known: &mut FxHashMap<GameId, bool>, game: GameId) -> bool {
    let Ok(holds) = recurse(known, game, |game, known| -> Result<_, std::convert::Infallible> {
        Ok(Some(is_foreign(games.form(game)) || need!(known.all(written_parts(games.form(game)))).contains(&true)))
    });
    holds
}
