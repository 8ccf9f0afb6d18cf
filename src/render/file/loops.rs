//! Prints unlabelled loops as `rec game` statements.

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::Printer;
use crate::budget::Limit;
use crate::game::{Form, GameId, Games, Mark, Player};
use crate::render::games::Game;
use crate::render::text::Full;

/// Whether a position needs a name for a cycle through it to be written.
pub fn is_anchor(games: &Games, game: GameId) -> bool {
    match games.form(game) {
        Form::Loop(system, node) => {
            system.nodes[*node as usize].is_binder && games.mark(game) == Mark::Draw && !games.has_atom(game)
        }
        Form::Position(_) => games.has_loops(game),
        _ => false,
    }
}

/// The games that writing a loopy one mentions, once [`expand`] has seen it.
fn mentioned(games: &Games, game: GameId) -> Vec<GameId> {
    match games.form(game) {
        Form::Loop(..) | Form::Position(_) => {
            Player::BOTH.into_iter().flat_map(|player| games.expanded(game, player)).flatten().copied().collect()
        }
        form => form.parts().collect(),
    }
}

/// Makes the options of each loop beneath `roots`, since writing cannot.
pub fn expand(games: &mut Games, roots: impl IntoIterator<Item = GameId>) -> Result<(), Limit> {
    let (mut found, mut next): (IndexSet<GameId, FxBuildHasher>, _) =
        (roots.into_iter().filter(|&root| games.has_loops(root)).collect(), 0);
    while let Some(&game) = found.get_index(next) {
        if matches!(games.form(game), Form::Loop(..) | Form::Position(_)) {
            Player::BOTH.into_iter().try_for_each(|player| games.options(game, player).map(drop))?;
        }
        found.extend(mentioned(games, game).into_iter().filter(|&below| games.has_loops(below)));
        next += 1;
    }
    Ok(())
}

impl Printer<'_> {
    /// Defines each anchor beneath `roots` that has no name yet.
    pub(super) fn loops(&mut self, roots: &[GameId]) -> Result<(), Full> {
        let games = &self.program.kernel.games;
        let (mut found, mut next): (IndexSet<GameId, FxBuildHasher>, _) =
            (roots.iter().map(|&root| self.notation.spelling(root)).collect(), 0);
        let (mut anchors, mut short) = (Vec::new(), Vec::new());
        while let Some(&game) = found.get_index(next) {
            next += 1;
            if !games.has_loops(game) {
                short.extend((next > roots.len()).then_some(game));
            } else if !self.notation.names.contains_key(&game) && self.loops_seen.insert(game) {
                let is_built_in =
                    self.notation.built_in_name(games, game).is_some() && !self.own_names.contains_key(&game);
                anchors.extend((is_anchor(games, game) && !is_built_in).then_some(game));
                found.extend(mentioned(games, game).into_iter().map(|below| self.notation.spelling(below)));
            }
        }
        if anchors.is_empty() {
            return Ok(());
        }
        self.repeated_games(&short)?;
        for &anchor in &anchors {
            let name = self.own_names.get(&anchor).cloned().unwrap_or_else(|| self.names.fresh("G"));
            self.notation.names.insert(anchor, name);
        }
        for anchor in anchors {
            let name = self.notation.names[&anchor].clone();
            self.game_statement(("rec game", &name), &[], Game::Definition(anchor))?;
        }
        Ok(())
    }
}
