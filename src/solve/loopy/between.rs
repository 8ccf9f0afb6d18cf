//! A small game between two large ones. A strategy between two games may visit most pairs of their positions, while
//! a cut at such a game visits each position only a few times.

use super::arena::Arena;
use crate::budget::Limit;
use crate::game::{Binder, GameId, Games, Mark};
use crate::kernel::{Kind, Sequent};

/// The halves of each cut that is worth trying for a sequent. Its game has only 0 and itself for options.
pub fn cuts_to_try(games: &mut Games, goal: Sequent) -> Result<Vec<[Sequent; 2]>, Limit> {
    let arena = Arena::new(games, &[goal.source, goal.target], None)?;
    let is_small = |root: &u32| arena.reached_from(&[*root], |place| place).0.len() <= 2;
    if arena.roots.iter().any(is_small) {
        return Ok(Vec::new());
    }
    let label = match games.loops(goal.source).and(games.loops(goal.target)).uniform() {
        Some(Mark::Priority(priority)) => Mark::winner(priority),
        _ => None,
    };
    let (variable, mut cuts) = (games.bound()?, Vec::new());
    let sides: [&[GameId]; 4] = [&[], &[GameId::ZERO], &[variable], &[GameId::ZERO, variable]];
    for (left, right) in sides.into_iter().flat_map(|left| sides.map(|right| (left, right))) {
        let body = games.braces(left, right)?;
        let middle = games.tie(&[Binder { variable, label, body }])?[0];
        let (first, second) = (Sequent::arrow(goal.source, middle), Sequent::arrow(middle, goal.target));
        cuts.push([Sequent { kind: goal.kind, ..first }, second]);
        cuts.extend((goal.kind == Kind::Cross).then_some([first, Sequent { kind: goal.kind, ..second }]));
    }
    Ok(cuts)
}
