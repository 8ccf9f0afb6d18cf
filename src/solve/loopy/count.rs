//! Counts the strategies for a loopy sequent, as trees.

use num_bigint::BigUint;

use super::arena::Arena;
use super::graph::Graph;
use super::product::{Aim, Product};
use super::sparse::solve;
use crate::solve::count::combined;
use crate::trusted::cycles::{Successors, components};
use crate::trusted::game::{GameError, Games, Player};
use crate::trusted::kernel::Sequent;

/// `None` is infinitely many: a choice can be put off by going round a cycle, any number of times.
pub fn count_strategies(games: &Games, goal: Sequent) -> Result<Option<BigUint>, GameError> {
    let arena = Arena::new(games, &[goal.source, goal.target], None)?;
    let product =
        Product::new(&arena, &[(goal.kind, [arena.roots[0], arena.roots[1]])], Aim::SurviveEveryWay, games.budget())?;
    let (wins, vertices) = (solve(&product, games.budget())?.left_wins, product.size());
    if !wins[0] {
        return Ok(Some(BigUint::ZERO));
    }
    let safe = |vertex: u32| {
        let reached = product.moves_of(vertex).iter().map(|turn| turn.other);
        reached.filter(|&to| wins[to as usize]).collect::<Vec<_>>()
    };
    let winning = || (0..vertices as u32).filter(|&vertex| wins[vertex as usize]);
    let component = components(vertices, winning().flat_map(|from| safe(from).into_iter().map(move |to| (from, to))));
    let members = Successors::new(vertices, winning().map(|vertex| (component[vertex as usize], vertex)));
    let mut counts: Vec<Option<BigUint>> = Vec::new();
    for number in 0..=component[0] {
        let (members, one) = (members.of(number as usize), Some(BigUint::from(1u8)));
        let count_of =
            |to: u32| if component[to as usize] == number { &one } else { &counts[component[to as usize] as usize] };
        let has_choice = |&vertex: &u32| {
            product.mover(vertex) == Player::Left && safe(vertex).len() > 1
                || safe(vertex).into_iter().any(|to| *count_of(to) != one)
        };
        let count = match *members {
            [only] => {
                let parts: Option<Vec<BigUint>> = safe(only).into_iter().map(|to| count_of(to).clone()).collect();
                parts.map(|parts| combined(product.vertex(only).kind, parts, games.budget())).transpose()?
            }
            _ => one.clone().filter(|_| !members.iter().any(has_choice)),
        };
        counts.push(count);
    }
    Ok(counts.pop().flatten())
}
