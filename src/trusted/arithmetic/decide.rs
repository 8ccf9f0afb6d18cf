//! Whether some facts imply a formula.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::automaton::{Automaton, Tracks};
use super::condition::Condition;
use super::functions::Graph;
use super::translate::Translation;
use super::{Formula, Function};
use crate::trusted::budget::{Budget, Limit};

/// Past this many transitions, the automata of earlier questions are forgotten.
const MEMORY: usize = 1 << 23;

pub struct Arithmetic {
    pub(super) budget: Rc<Budget>,
    pub(super) graphs: RefCell<FxHashMap<Rc<Function>, Option<Graph>>>,
    pub(super) automata: RefCell<FxHashMap<Condition, Automaton>>,
    /// The size of `automata`.
    pub(super) remembered: Cell<usize>,
}

impl Arithmetic {
    pub fn new(budget: Rc<Budget>) -> Arithmetic {
        Arithmetic { budget, graphs: RefCell::default(), automata: RefCell::default(), remembered: Cell::new(0) }
    }

    pub fn budget(&self) -> &Budget {
        &self.budget
    }

    /// Whether `goal` holds at all natural numbers at which every fact does.
    pub fn entails(&self, facts: &[Formula], goal: &Formula) -> Result<bool, Limit> {
        if goal.as_constant() == Some(true) {
            return Ok(true);
        }
        self.budget.begin_question();
        if self.remembered.get() > MEMORY {
            self.automata.take();
            self.remembered.take();
        }
        // These say that there is a counterexample. Leaving some out can only make that easier.
        let (mut translation, mut parts) = (Translation::new(self), Vec::new());
        translation.assume(goal, false, &mut parts)?;
        facts.iter().try_for_each(|fact| translation.assume(fact, true, &mut parts))?;
        let (definitions, products) = (translation.definitions.remove(0), translation.products);
        // Most questions are settled before the costly parts are added.
        for more in [Vec::new(), definitions, products.congruences] {
            parts.extend(more);
            if !self.can_hold(parts.clone())? {
                return Ok(true);
            }
        }
        parts.extend(products.exact);
        if products.given_up == 0 && self.can_hold(parts)? { Ok(false) } else { Err(Limit::Undecidable) }
    }

    /// Whether some numbers meet all the conditions. Groups that share no track are asked about apart, in order.
    pub(super) fn can_hold(&self, parts: Vec<Condition>) -> Result<bool, Limit> {
        let mut rest: Vec<_> =
            Condition::all(parts).conjuncts().into_iter().map(|part| (part.tracks(), part)).collect();
        while !rest.is_empty() {
            let (mut tracks, mut group, mut found) = (Tracks::new(), Vec::new(), vec![rest.remove(0)]);
            while !found.is_empty() {
                self.budget.spend_transitions(rest.len())?;
                for (more, part) in found {
                    tracks.extend(more);
                    group.push(part);
                }
                found = rest.extract_if(.., |(own, _)| !own.is_disjoint(&tracks)).collect();
            }
            if self.automaton(&Condition::Exists(tracks, group))?.is_empty() {
                return Ok(false);
            }
        }
        Ok(true)
    }
}
