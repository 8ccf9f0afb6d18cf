//! The shortest play on which two strategies in normal form part.

use rustc_hash::FxHashSet;

use crate::budget::{Limit, Resource};
use crate::game::Player;
use crate::kernel::{Checked, Kernel, Sequent, Term, TermId, rules};
use crate::play::Turn;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Divergence {
    pub play: Vec<Turn>,
    /// What Left does next, in each strategy.
    pub answers: [Turn; 2],
}

struct Visit {
    terms: [TermId; 2],
    goal: Sequent,
    reached_by: Option<(usize, Turn)>,
}

/// Searches breadth first. Both proofs have the same sequent, and no cut.
pub fn first_divergence(kernel: &mut Kernel, proofs: [Checked; 2]) -> Result<Option<Divergence>, Limit> {
    let mut visits = vec![Visit { terms: proofs.map(Checked::term), goal: proofs[0].sequent(), reached_by: None }];
    let mut seen = FxHashSet::default();
    let mut next = 0;
    while let Some(&Visit { terms, goal, .. }) = visits.get(next) {
        let [first, second] = [continuations(kernel, terms[0], goal)?, continuations(kernel, terms[1], goal)?];
        for ((turn, after, one), (other_turn, _, other)) in first.into_iter().zip(second) {
            if turn != other_turn {
                let steps = std::iter::successors(visits[next].reached_by, |&(visit, _)| visits[visit].reached_by);
                let mut play: Vec<Turn> = steps.map(|(_, turn)| turn).collect();
                play.reverse();
                return Ok(Some(Divergence { play, answers: [turn, other_turn] }));
            }
            if one != other && seen.insert((one, other)) {
                kernel.games.budget.spend(Resource::Steps, 4)?;
                visits.push(Visit { terms: [one, other], goal: after, reached_by: Some((next, turn)) });
            }
        }
        next += 1;
    }
    Ok(None)
}

/// Each next move that a strategy allows, with the goal and the strategy after it.
fn continuations(kernel: &mut Kernel, term: TermId, goal: Sequent) -> Result<Vec<(Turn, Sequent, TermId)>, Limit> {
    if let Term::Move { owner, index, body } = *kernel.terms.get(term) {
        let after = rules::first_move(&mut kernel.games, owner, index, goal).ok();
        return Ok(after
            .map(|after| (Turn::new(Player::Left, owner, index, goal, after), after, body))
            .into_iter()
            .collect());
    }
    let mut moves = Vec::new();
    for (turn @ Turn { owner, index, .. }, after) in Turn::all(&mut kernel.games, goal)? {
        let reply = match kernel.terms.get(term).subterms().get(moves.len()) {
            Some(&reply) => reply,
            None => kernel.terms.add(Term::Move { owner, index, body: TermId::IDENTITY })?,
        };
        moves.push((turn, after, reply));
    }
    Ok(moves)
}
