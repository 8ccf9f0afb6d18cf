//! Simpler forms of a game in which one player wins every loop. Each is confirmed by solving both sequents with the game.

use super::arena::{Arena, Place};
use super::product::{Aim, Product};
use super::sparse::solve;
use crate::trusted::budget::Budget;
use crate::trusted::game::{GameError, Player};
use crate::trusted::kernel::Kind;

/// Sidling gives up once its game has this many places, or its plays this many rounds.
const MOST_PLACES: usize = 1024;
const MOST_ROUNDS: u32 = 64;

pub type Move = (u32, Player, u32);

/// The same game with two copies of each place, so that each can be simplified for the player who moves to it.
pub fn by_last_mover(arena: &Arena) -> Arena {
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

/// Removes or bypasses `unwanted` moves, for as long as that leaves fewer of them and keeps the value.
pub fn pruned(mut arena: Arena, unwanted: impl Fn(&Arena) -> Vec<Move>, budget: &Budget) -> Result<Arena, GameError> {
    'improved: loop {
        let moves = unwanted(&arena);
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
                if unwanted(&changed).len() < moves.len() && are_equivalent(&arena, &changed, budget)? {
                    arena = changed;
                    continue 'improved;
                }
            }
        }
        return Ok(arena);
    }
}

/// A stopper that is equivalent to the game, found by sidling, if there is one.
///
/// The first guess for every position is `on` if Left wins the loops, and `off` if Right does. Each round makes a
/// closer one, by putting the last guesses at the ends of the moves that make the game no stopper.
pub fn sidled(arena: &Arena, winner: Player, budget: &Budget) -> Result<Option<Arena>, GameError> {
    let (size, endless) = (arena.places.len() as u32, arena.alternating_moves());
    let pass = |place| Player::BOTH.map(|player| if player == winner { vec![place] } else { Vec::new() });
    let mut places: Vec<Place> = (0..size).map(|place| Place { options: pass(place), ..arena.places[0] }).collect();
    for round in (1..=MOST_ROUNDS).take_while(|round| (round * size) as usize <= MOST_PLACES) {
        for (from, place) in (0..).zip(&arena.places) {
            let guess = |player, to| to + size * (round - u32::from(endless.contains(&(from, player, to))));
            let options =
                Player::BOTH.map(|player| arena.options(from, player).iter().map(|&to| guess(player, to)).collect());
            places.push(Place { options, ..*place });
        }
        // A later guess is never further off, so it is enough to look now and then.
        if round.is_power_of_two() {
            let guess =
                Arena { places: places.clone(), roots: vec![arena.roots[0] + size * round] }.redirected(|place| place);
            if are_equivalent(arena, &guess, budget)? {
                return Ok(Some(guess));
            }
        }
    }
    Ok(None)
}
