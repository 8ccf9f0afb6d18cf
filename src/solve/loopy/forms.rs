//! Game forms from a graph of moves. Its loops are unlabelled.

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::arena::{Arena, Place};
use crate::trusted::budget::Resource;
use crate::trusted::game::{GameError, GameId, Games, LoopNode, Loops, Mark, Player, Target};

/// The game of each of some places that lead to one another, given those of the places that they lead on to.
pub fn games_of_component(
    games: &Games,
    arena: &Arena,
    members: &[u32],
    known: &[GameId],
) -> Result<Vec<GameId>, GameError> {
    let inside: FxHashMap<u32, u32> = members.iter().copied().zip(0..).collect();
    let mut exits = IndexSet::<GameId, FxBuildHasher>::default();
    let mut target = |option: &u32| match inside.get(option) {
        Some(&node) => Target::Inside(node),
        None => Target::Exit(exits.insert_full(known[*option as usize]).0 as u32),
    };
    let options =
        |&place: &u32| Player::BOTH.map(|player| arena.options(place, player).iter().map(&mut target).collect());
    let mut nodes: Vec<LoopNode> =
        members.iter().map(options).map(|options| LoopNode { options, mark: Mark::Draw, is_binder: false }).collect();
    // Every cycle has a move to a node that does not come later.
    for from in 0..nodes.len() {
        for target in nodes[from].options.concat() {
            if let Target::Inside(to) = target {
                nodes[to as usize].is_binder |= to as usize <= from;
            }
        }
    }
    if nodes.iter().any(|node| node.is_binder) {
        return games.system(nodes.into(), exits.into_iter().collect(), Loops::DRAW);
    }
    let [left, right] = Player::BOTH.map(|player| {
        arena.options(members[0], player).iter().map(|&option| known[option as usize]).collect::<Vec<_>>()
    });
    Ok(vec![games.braces(&left, &right)?])
}

fn forms(games: &Games, arena: &Arena) -> Result<Vec<GameId>, GameError> {
    let mut forms = vec![GameId::ZERO; arena.places.len()];
    for members in arena.components() {
        games.budget().spend(Resource::Steps, members.len() as u64)?;
        for (&place, form) in members.iter().zip(games_of_component(games, arena, &members, &forms)?) {
            forms[place as usize] = form;
        }
    }
    Ok(forms)
}

/// The game at each position of a graph, given the positions that Left and Right can move to from each.
pub fn games_of_graph(games: &Games, moves: Vec<[Vec<u32>; 2]>) -> Result<Vec<GameId>, GameError> {
    let places = moves.into_iter().map(|options| Place { options, mark: Mark::Draw, game: GameId::ZERO });
    forms(games, &Arena { places: places.collect(), roots: Vec::new() })
}

/// The ordinal sum of a base without loops and a branch whose loops are unlabelled.
pub fn ordinal_sum_with_loops(games: &Games, base: GameId, branch: GameId) -> Result<GameId, GameError> {
    let mut arena = Arena::new(games, &[base, branch], None)?;
    let (base, count) = (arena.places[arena.roots[0] as usize].clone(), arena.places.len() as u32);
    // The second half is the first again, with the base's options at each place.
    for place in 0..count {
        let beside = |player: Player| arena.options(place, player).iter().map(|option| option + count);
        let options =
            Player::BOTH.map(|player| base.options[player as usize].iter().copied().chain(beside(player)).collect());
        arena.places.push(Place { options, ..base });
    }
    let (_, sum) = arena.reached_from(&[arena.roots[1] + count], |place| place);
    Ok(forms(games, &sum)?[0])
}
