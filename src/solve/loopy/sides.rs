//! The value of a loopy game: a stopper, or a stopper for each of its two readings.
//!
//! A side is found by trial. A move on a cycle of alternating play is removed or bypassed, and the change is kept if
//! the game is still equivalent to what it was. So an answer is right, but one may be missed.

use super::arena::{Arena, Place};
use super::product::{Aim, Product};
use super::sparse::solve;
use crate::solve::Solver;
use crate::trusted::budget::Budget;
use crate::trusted::game::{GameError, GameId, Games, Loops, Mark, Player};
use crate::trusted::kernel::Kind;

#[derive(Clone, Copy)]
pub enum LoopyValue {
    Stopper(GameId),
    /// The onside and the offside, each if it was found to be a stopper.
    Sides([Option<GameId>; 2]),
    /// Every loop is a win for this player, and the game is equivalent to this stopper read so.
    Fixed(Player, Option<GameId>),
    /// Its loops are of several kinds.
    Mixed,
}

impl LoopyValue {
    /// The canonical form, if the value is one game.
    pub fn form(self, games: &Games) -> Result<Option<GameId>, GameError> {
        Ok(match self {
            LoopyValue::Stopper(form) => Some(form),
            LoopyValue::Sides([onside, offside]) if onside == offside => onside,
            LoopyValue::Fixed(winner, Some(form)) => Some(games.read(winner, form)?),
            LoopyValue::Sides(_) | LoopyValue::Fixed(_, None) | LoopyValue::Mixed => None,
        })
    }
}

impl Solver {
    pub fn loopy_value(&mut self, games: &Games, game: GameId) -> Result<LoopyValue, GameError> {
        let loops = games.loops(game);
        if loops == Loops::DRAW {
            let arena = Arena::new(games, &[game], Some(self))?;
            if arena.alternating_moves().is_empty() {
                return self.canonical_stopper(games, &arena).map(LoopyValue::Stopper);
            }
        }
        let labels = Player::BOTH.map(|winner| loops.has(Loops::won_by(winner)));
        Ok(match (loops.has(Loops::DRAW), labels) {
            (true, _) if loops.has(Loops::SIDED) || labels == [false; 2] => {
                LoopyValue::Sides([self.side(games, game, Player::Left)?, self.side(games, game, Player::Right)?])
            }
            (false, [true, false]) => LoopyValue::Fixed(Player::Left, self.side(games, game, Player::Left)?),
            (false, [false, true]) => LoopyValue::Fixed(Player::Right, self.side(games, game, Player::Right)?),
            _ => LoopyValue::Mixed,
        })
    }

    /// A canonical stopper that is equivalent to a game when `winner` wins every loop of both.
    fn side(&mut self, games: &Games, game: GameId, winner: Player) -> Result<Option<GameId>, GameError> {
        let read = games.read(winner, game)?;
        let mut arena = Arena::new(games, &[read], Some(self))?;
        if arena.places.iter().any(|place| Mark::winner(place.mark.priority(winner)) == Some(winner.opponent())) {
            return Ok(None);
        }
        for place in arena.places.iter_mut() {
            place.mark = Mark::won_by(winner);
        }
        for _ in 0..2 {
            arena = pruned(arena, games.budget())?;
            if arena.alternating_moves().is_empty() {
                return self.canonical_stopper(games, &arena).map(Some);
            }
            arena = by_last_mover(&arena);
        }
        Ok(None)
    }
}

/// The same game with two copies of each place, so that each can be simplified for the player who moves to it.
fn by_last_mover(arena: &Arena) -> Arena {
    let copy = |place: &Place| Place {
        options: Player::BOTH
            .map(|player| place.options[player as usize].iter().map(|option| 2 * option + player as u32).collect()),
        ..*place
    };
    let places = arena.places.iter().flat_map(|place| [copy(place), copy(place)]).collect();
    Arena { places, roots: vec![2 * arena.roots[0]] }.redirected(|place| place)
}

fn are_equivalent(first: &Arena, second: &Arena, budget: &Budget) -> Result<bool, GameError> {
    let (mut both, offset) = (first.clone(), first.places.len() as u32);
    both.places.extend(second.places.iter().cloned());
    for option in both.places[offset as usize..].iter_mut().flat_map(|place| &mut place.options).flatten() {
        *option += offset;
    }
    let [a, b] = [first.roots[0], second.roots[0] + offset];
    let product = Product::new(&both, &[(Kind::Arrow, [a, b]), (Kind::Arrow, [b, a])], Aim::Survive, budget)?;
    Ok(solve(&product, budget)?.left_wins[..2] == [true; 2])
}

/// Breaks cycles of alternating play for as long as that keeps the value.
fn pruned(mut arena: Arena, budget: &Budget) -> Result<Arena, GameError> {
    'improved: loop {
        let moves = arena.alternating_moves();
        for &(place, player, option) in &moves {
            let bypasses =
                arena.options(option, player.opponent()).iter().map(|&answer| arena.options(answer, player).to_vec());
            for replacements in [Vec::new()].into_iter().chain(bypasses).collect::<Vec<_>>() {
                let mut changed = arena.clone();
                let options = &mut changed.places[place as usize].options[player as usize];
                options.extend(replacements);
                options.retain(|&other| other != option);
                options.sort_unstable();
                options.dedup();
                changed = changed.redirected(|place| place);
                if changed.alternating_moves().len() < moves.len() && are_equivalent(&arena, &changed, budget)? {
                    arena = changed;
                    continue 'improved;
                }
            }
        }
        return Ok(arena);
    }
}
