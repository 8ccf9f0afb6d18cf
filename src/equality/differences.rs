//! The plays after which two strategies in normal form differ, shortest first.

use rustc_hash::FxHashSet;

use crate::strategy::Turn;
use crate::strategy::circuit::unwrapped;
use crate::strategy::terms::subgoals;
use crate::trusted::budget::Resource;
use crate::trusted::game::{GameError, Player};
use crate::trusted::kernel::{Kernel, Sequent, Term, TermId};

/// Two strategies for one goal that are not the same at the top.
#[derive(Clone, Copy, Debug)]
pub struct Difference {
    pub terms: [TermId; 2],
    pub goal: Sequent,
    /// What Left does next in each, unless one of them is an assumption or a stuck cut.
    pub moves: Option<[Turn; 2]>,
    visit: usize,
}

/// A goal that one play leads to in both strategies, with what is left of each.
struct Visit {
    terms: [TermId; 2],
    goal: Sequent,
    reached_by: Option<(usize, Turn)>,
}

/// Plays two strategies side by side, breadth first.
pub struct DifferenceSearch {
    visits: Vec<Visit>,
    seen: FxHashSet<([TermId; 2], Sequent)>,
    next: usize,
}

impl DifferenceSearch {
    /// The kernel must have accepted both terms at `goal`.
    pub fn new(terms: [TermId; 2], goal: Sequent) -> DifferenceSearch {
        let visits = vec![Visit { terms, goal, reached_by: None }];
        DifferenceSearch { visits, seen: FxHashSet::default(), next: 0 }
    }

    pub fn next(&mut self, kernel: &Kernel) -> Result<Option<Difference>, GameError> {
        while let Some(&Visit { terms, goal, .. }) = self.visits.get(self.next) {
            let terms = terms.map(|term| unwrapped(kernel, (term, goal)).0);
            let difference = Difference { terms, goal, moves: None, visit: self.next };
            self.next += 1;
            if terms[0] == terms[1] {
                continue;
            }
            let Some((first, second)) =
                continuations(kernel, terms[0], goal)?.zip(continuations(kernel, terms[1], goal)?)
            else {
                return Ok(Some(difference));
            };
            for ((turn, after, one), (other_turn, _, other)) in first.into_iter().zip(second) {
                if turn != other_turn {
                    return Ok(Some(Difference { moves: Some([turn, other_turn]), ..difference }));
                } else if one != other && self.seen.insert(([one, other], after)) {
                    kernel.budget().spend(Resource::Steps, 4)?;
                    self.visits.push(Visit {
                        terms: [one, other],
                        goal: after,
                        reached_by: Some((difference.visit, turn)),
                    });
                }
            }
        }
        Ok(None)
    }

    pub fn all(&mut self, kernel: &Kernel) -> Result<Vec<Difference>, GameError> {
        std::iter::from_fn(|| self.next(kernel).transpose()).collect()
    }

    pub fn play_to(&self, difference: &Difference) -> Vec<Turn> {
        let steps = std::iter::successors(self.visits[difference.visit].reached_by, |&(visit, _)| {
            self.visits[visit].reached_by
        });
        let mut play: Vec<Turn> = steps.map(|(_, turn)| turn).collect();
        play.reverse();
        play
    }
}

type Continuation = (Turn, Sequent, TermId);

/// Each next move that a strategy allows, with the goal and the strategy after it. An assumption, a stuck
/// cut and the copycat on an atom have no known moves, and give `None`.
fn continuations(kernel: &Kernel, term: TermId, goal: Sequent) -> Result<Option<Vec<Continuation>>, GameError> {
    match *kernel.terms().get(term) {
        Term::Move { owner, index, body } => {
            let after = subgoals(kernel, (term, goal), &[])?[0].1;
            return Ok(Some(vec![(Turn::new(Player::Left, owner, index, goal, after), after, body)]));
        }
        Term::Identity | Term::Dituple { .. } if !kernel.games().is_opaque(goal.source) => {}
        _ => return Ok(None),
    }
    let mut moves = Vec::new();
    for (turn @ Turn { owner, index, .. }, after) in Turn::all(kernel.games(), goal)? {
        let reply = match kernel.terms().get(term).subterms().get(moves.len()) {
            Some(&reply) => reply,
            None => kernel.terms().add(Term::Move { owner, index, body: TermId::IDENTITY })?,
        };
        moves.push((turn, after, reply));
    }
    Ok(Some(moves))
}
