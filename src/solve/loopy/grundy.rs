//! The extended Grundy values of impartial hypergames, after Smith.

use std::collections::BTreeSet;

use super::arena::Arena;
use crate::solve::Solver;
use crate::trusted::budget::Resource;
use crate::trusted::game::{GameError, GameId, Games, Loops, Player};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Grundy {
    Finite(u32),
    /// ∞_K, with the finite values K of the options.
    Infinite(BTreeSet<u32>),
}

/// `None` if a loop has a label, or if the players' options differ anywhere.
pub fn grundy(solver: &mut Solver, games: &Games, game: GameId) -> Result<Option<Grundy>, GameError> {
    if games.loops(game) != Loops::DRAW {
        return Ok(None);
    }
    let arena = Arena::new(games, &[game], Some(solver))?;
    let options = |place: u32, player| arena.options(place, player).iter().copied().collect::<BTreeSet<u32>>();
    if (0..arena.places.len() as u32).any(|place| options(place, Player::Left) != options(place, Player::Right)) {
        return Ok(None);
    }
    let mut values: Vec<Option<u32>> = vec![None; arena.places.len()];
    let finite = |values: &[Option<u32>], place| -> BTreeSet<u32> {
        arena.options(place, Player::Left).iter().filter_map(|&option| values[option as usize]).collect()
    };
    for mut open in arena.components() {
        loop {
            // A place takes its mex once every option without a value can be moved to that mex.
            let mut settled = Vec::new();
            for &place in &open {
                let below = finite(&values, place);
                let mex = (0..).find(|value| !below.contains(value)).unwrap_or_default();
                let mut unknown =
                    arena.options(place, Player::Left).iter().filter(|&&option| values[option as usize].is_none());
                games.budget().spend(Resource::Search, 1 + below.len() as u64)?;
                if unknown.all(|&option| finite(&values, option).contains(&mex)) {
                    settled.push((place, mex));
                }
            }
            if settled.is_empty() {
                break;
            }
            for (place, value) in settled {
                values[place as usize] = Some(value);
            }
            open.retain(|&place| values[place as usize].is_none());
        }
    }
    let root = arena.roots[0];
    Ok(Some(values[root as usize].map_or_else(|| Grundy::Infinite(finite(&values, root)), Grundy::Finite)))
}
