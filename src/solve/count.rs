//! Counts the strategies for a sequent, and builds the one with a given number.

use num_bigint::BigUint;
use rustc_hash::FxHashMap;

use super::evaluate::Solver;
use crate::graph::walk::deeper;
use crate::strategy::Turn;
use crate::trusted::budget::{Budget, Limit, Resource};
use crate::trusted::game::{GameError, Player, Undefined};
use crate::trusted::kernel::{Kernel, Kind, Sequent, Term, TermId};

/// Counts can square at each move. One with this many bits has some five million digits.
const MOST_BITS: u64 = 1 << 24;

/// A count from those after each move: Left chooses one of her moves, and a reply to each of Right's.
pub fn combined(kind: Kind, parts: Vec<BigUint>, budget: &Budget) -> Result<BigUint, Limit> {
    parts.into_iter().try_fold(BigUint::from(kind == Kind::Arrow), |total, count| {
        if kind == Kind::Arrow && total.bits() + count.bits() > MOST_BITS {
            return Err(Limit::CountTooLarge { bits: MOST_BITS });
        }
        budget.spend(Resource::Search, 1 + (total.bits() + count.bits()) / 64)?;
        Ok(if kind == Kind::Arrow { total * count } else { total + count })
    })
}

pub struct Counter<'a> {
    kernel: &'a Kernel,
    solver: &'a mut Solver,
    counts: FxHashMap<Sequent, BigUint>,
    strategies: FxHashMap<(Sequent, u64), TermId>,
}

impl<'a> Counter<'a> {
    pub fn new(kernel: &'a Kernel, solver: &'a mut Solver) -> Self {
        Counter { kernel, solver, counts: FxHashMap::default(), strategies: FxHashMap::default() }
    }

    /// A canonical form has just one strategy to itself, and a literal is one.
    fn is_rigid(&self, goal: Sequent) -> bool {
        goal == Sequent::arrow(goal.target, goal.source) && self.kernel.games().as_literal(goal.source).is_some()
    }

    pub fn count(&mut self, goal: Sequent) -> Result<BigUint, GameError> {
        if let Some(known) = self.counts.get(&goal) {
            return Ok(known.clone());
        } else if goal.has_loops(self.kernel.games()) {
            return Err(GameError::Undefined(Undefined::NotShort));
        } else if self.is_rigid(goal) {
            return Ok(1u8.into());
        } else if !self.solver.holds(self.kernel.games(), goal)? {
            return Ok(BigUint::ZERO);
        }
        let turns = Turn::all(self.kernel.games(), goal)?;
        let parts = turns.into_iter().map(|(_, after)| deeper(|| self.count(after))).collect::<Result<_, _>>()?;
        let total = combined(goal.kind, parts, self.kernel.budget())?;
        self.counts.insert(goal, total.clone());
        Ok(total)
    }

    /// The number of ways to choose a strategy for each goal.
    pub fn count_together(&mut self, goals: &[Sequent]) -> Result<BigUint, GameError> {
        let counts = goals.iter().map(|&goal| self.count(goal)).collect::<Result<Vec<_>, _>>()?;
        Ok(counts.into_iter().product())
    }

    /// The choice with this number, which is less than their count.
    pub fn strategies(&mut self, goals: &[Sequent], mut number: u64) -> Result<Vec<TermId>, GameError> {
        let mut terms = Vec::new();
        for &goal in goals {
            let count = u64::try_from(self.count(goal)?).unwrap_or(u64::MAX);
            terms.push(self.strategy(goal, number % count)?);
            number /= count;
        }
        Ok(terms)
    }

    /// The strategy with this number, which is less than their count. Copycats may be spelled out in it.
    pub fn strategy(&mut self, goal: Sequent, number: u64) -> Result<TermId, GameError> {
        if self.is_rigid(goal) {
            return Ok(TermId::IDENTITY);
        } else if let Some(&known) = self.strategies.get(&(goal, number)) {
            return Ok(known);
        }
        let (mut rest, mut replies, mut chosen) = (number, Vec::new(), None);
        for (Turn { owner, index, .. }, after) in Turn::all(self.kernel.games(), goal)? {
            self.kernel.budget().spend(Resource::Search, 1)?;
            let count = u64::try_from(self.count(after)?).unwrap_or(u64::MAX);
            if goal.kind == Kind::Arrow {
                replies.push(deeper(|| self.strategy(after, rest % count))?);
                rest /= count;
            } else if rest < count {
                chosen = Some(Term::Move { owner, index, body: deeper(|| self.strategy(after, rest))? });
                break;
            } else {
                rest -= count;
            }
        }
        let split = self.kernel.games().option_count(goal.source, Player::Left)? as u32;
        let term = self.kernel.terms().add(chosen.unwrap_or(Term::Dituple { split, replies: replies.into() }))?;
        self.strategies.insert((goal, number), term);
        Ok(term)
    }
}
