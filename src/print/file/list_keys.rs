//! In a lemma with lists, numbers mean nothing at or past a list, so moves and replies there go by form.

use rustc_hash::FxHashMap;

use crate::environment::stands_for_many;
use crate::print::naming::Key;
use crate::strategy::Turn;
use crate::trusted::game::{GameError, Player};
use crate::trusted::kernel::{Kernel, Sequent, Term, TermId};

/// The keys for a node's places, or `None` if it tells apart two options that only numbers could.
pub fn keys(kernel: &Kernel, term: TermId, goal: Sequent) -> Result<Option<Vec<(usize, Key<'static>)>>, GameError> {
    let (games, node) = (kernel.games(), kernel.terms().get(term));
    let mut keys = Vec::new();
    if !matches!(node, Term::Move { .. } | Term::Dituple { .. }) {
        return Ok(Some(keys));
    }
    let turns: Vec<(usize, Turn)> = Turn::all(games, goal)?.into_iter().map(|(turn, _)| turn).enumerate().collect();
    for side in Player::BOTH {
        let turns: Vec<(usize, Turn)> = turns.iter().copied().filter(|(_, turn)| turn.owner == side).collect();
        let Some(list) = turns.iter().position(|(_, turn)| stands_for_many(games, turn.to)) else { continue };
        // For each option, the first that is the same form.
        let mut firsts = Vec::new();
        for (_, turn) in &turns {
            let mut first = 0;
            while !games.same(turns[first].1.to, turn.to)? {
                first += 1;
            }
            firsts.push(first);
        }
        if let Term::Move { owner, index, .. } = *node {
            let index = index as usize;
            if owner == side && index >= list {
                if firsts[index] != index {
                    return Ok(None);
                }
                keys.push((0, Key::Form(turns[index].1.to)));
            }
            continue;
        }
        // A key answers every option of its form, so the keys start early enough to take in all of those.
        let start = (0..=list).rfind(|&start| firsts[start..].iter().all(|&first| first >= start)).unwrap_or(0);
        let mut replies = FxHashMap::default();
        for (option, &(place, turn)) in turns.iter().enumerate().skip(start) {
            if *replies.entry(firsts[option]).or_insert(node.subterms()[place]) != node.subterms()[place] {
                return Ok(None);
            }
            keys.push((place, if firsts[option] == option { Key::Form(turn.to) } else { Key::Answered }));
        }
    }
    Ok(Some(keys))
}
