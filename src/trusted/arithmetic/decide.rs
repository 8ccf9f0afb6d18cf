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
pub const MEMORY: usize = 1 << 23;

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
        if self.remembered.get() > MEMORY {
            self.automata.take();
            self.remembered.take();
        }
        let mut translation = Translation::new(self);
        match self.decide(&mut translation, facts, goal) {
            Err(too_large @ Limit::AutomataTooLarge { .. }) if translation.products.has_large_factor => {
                let mut rougher = Translation::new(self);
                rougher.products.hides_large_factors = true;
                let answer = self.decide(&mut rougher, facts, goal);
                if answer == Err(Limit::Undecidable) { Err(too_large) } else { answer }
            }
            answer => answer,
        }
    }

    fn decide(&self, translation: &mut Translation, facts: &[Formula], goal: &Formula) -> Result<bool, Limit> {
        self.budget.begin_question();
        // These say that there is a counterexample. Leaving some out can only make that easier.
        let mut parts = Vec::new();
        translation.assume(goal, false, &mut parts)?;
        facts.iter().try_for_each(|fact| translation.assume(fact, true, &mut parts))?;
        let Translation { definitions, products, .. } = translation;
        // Most questions are settled before the costly parts are added.
        for more in [&mut Vec::new(), &mut definitions[0], &mut products.congruences] {
            parts.append(more);
            if !self.can_hold(parts.clone())? {
                return Ok(true);
            }
        }
        parts.append(&mut products.exact);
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
