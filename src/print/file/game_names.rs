//! Chooses the forms that get a `game` statement of their own.

use std::convert::Infallible;

use rustc_hash::FxHashMap;

use super::needed::written_parts;
use crate::graph::walk::{need, recurse};
use crate::print::notation::Notation;
use crate::trusted::game::{Form, GameId, Games};

/// Rough widths in characters: of a name, and of a `game` statement apart from its form.
const NAME: u64 = 4;
const STATEMENT: u64 = 14;

/// A form that is narrower reads better than any name for it.
const NARROWEST: u64 = 32;

/// The forms beneath `roots` that would be repeated at length, each after those that it mentions.
pub fn worth_naming(games: &Games, notation: &Notation, roots: impl IntoIterator<Item = GameId>) -> Vec<GameId> {
    let named = &notation.names;
    let roots: Vec<GameId> = roots.into_iter().filter(|&root| games.as_literal(root).is_none()).collect();
    let mut uses: FxHashMap<GameId, u64> = FxHashMap::default();
    let mut pending = roots.clone();
    while let Some(game) = pending.pop() {
        let count = uses.entry(game).or_default();
        *count += 1;
        if *count == 1 && !named.contains_key(&game) {
            pending.extend(written_parts(games.form(game)));
        }
    }
    let mut chosen = Vec::new();
    let mut widths = FxHashMap::default();
    for root in roots {
        let Ok(_) = recurse(&mut widths, root, |game, known| -> Result<_, Infallible> {
            let width = match games.form(game) {
                _ if named.contains_key(&game) => return Ok(Some(NAME)),
                Form::Literal(literal) => return Ok(Some(literal.to_string().len() as u64)),
                // A board says more than a name for it would.
                Form::Position(position) => return Ok(Some(position.to_string().len() as u64)),
                form => need!(known.all(written_parts(form)))
                    .into_iter()
                    .fold(2, |width: u64, part| width.saturating_add(part).saturating_add(2)),
            };
            let pays = width >= NARROWEST && (uses[&game] - 1).saturating_mul(width - NAME) > STATEMENT;
            if pays && !games.has_atom(game) && !super::loops::is_anchor(games, notation, game) {
                chosen.push(game);
                return Ok(Some(NAME));
            }
            Ok(Some(width))
        });
    }
    chosen
}
