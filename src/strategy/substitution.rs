//! Puts games in place of a lemma's variables.

use rustc_hash::FxHashMap;

use crate::graph::walk::{need, recurse};
use crate::trusted::budget::Resource;
use crate::trusted::game::{GameError, GameId, Games};
use crate::trusted::kernel::{Combinator, Sequent, Term};

/// Games for a lemma's variables, and for each game over them that has been asked for.
pub struct GameSubstitution(FxHashMap<GameId, GameId>);

impl GameSubstitution {
    pub fn new(variables: &[GameId], games: &[GameId]) -> Self {
        GameSubstitution(variables.iter().copied().zip(games.iter().copied()).collect())
    }

    pub fn game(&mut self, games: &Games, game: GameId) -> Result<GameId, GameError> {
        if !games.has_atom(game) {
            return Ok(game);
        }
        recurse(&mut self.0, game, |game, known| {
            if !games.has_atom(game) {
                return Ok(Some(game));
            }
            let parts = need!(known.all(games.form(game).parts()));
            games.budget().spend(Resource::Steps, 1 + parts.len() as u64 / 4)?;
            games.rebuild(game, &parts).map(Some)
        })
    }

    pub fn sequent(&mut self, games: &Games, sequent: Sequent) -> Result<Sequent, GameError> {
        Ok(Sequent { source: self.game(games, sequent.source)?, target: self.game(games, sequent.target)?, ..sequent })
    }
}

/// Replaces each game that a node carries.
pub fn map_games(
    node: &mut Term,
    mut replace: impl FnMut(GameId) -> Result<GameId, GameError>,
) -> Result<(), GameError> {
    let games = match node {
        Term::Cut { middle, .. } => vec![middle],
        Term::Stated { sequent, .. } | Term::Hole { sequent, .. } => vec![&mut sequent.source, &mut sequent.target],
        Term::Combinator(combinator, _) => match &mut **combinator {
            Combinator::Sum([f, g]) => vec![&mut f.source, &mut f.target, &mut g.source, &mut g.target],
            Combinator::Swap(g, h) | Combinator::Regroup(g, h) | Combinator::Dissect(g, h) => vec![g, h],
            Combinator::Unit(game) | Combinator::Counit(game) => vec![game],
            Combinator::Negative | Combinator::Diproduct { .. } => Vec::new(),
        },
        Term::Identity | Term::Move { .. } | Term::Dituple { .. } | Term::Hypothesis { .. } => Vec::new(),
        // An assumption was stated outside any lemma, and a `rec` node's sequent is its body's.
        Term::Assumption { .. } | Term::Rec { .. } => Vec::new(),
        // The kernel takes no instance at a variable.
        Term::Instance(..) => Vec::new(),
    };
    for game in games {
        *game = replace(*game)?;
    }
    Ok(())
}
