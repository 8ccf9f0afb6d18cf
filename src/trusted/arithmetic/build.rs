//! The automaton of a condition, built in an order that keeps it small. The order cannot change the result.

use std::collections::VecDeque;

use super::Arithmetic;
use super::automaton::{Automaton, Tracks};
use super::condition::Condition;
use crate::trusted::budget::Limit;

/// A disjunction over more tracks than this is taken case by case, since each track doubles the alphabet.
const WIDEST: usize = 8;

impl Arithmetic {
    pub(super) fn automaton(&self, condition: &Condition) -> Result<Automaton, Limit> {
        let (budget, cost) = (&self.budget, condition.cost());
        budget.spend_transitions(cost)?;
        if let Some(known) = self.automata.borrow().get(condition) {
            return Ok(known.clone());
        }
        let automaton = budget.nested(|| match condition {
            Condition::Compare(sum, comparison) => sum.automaton(*comparison, budget),
            Condition::Xor(names) => {
                let step = |&so_far: &bool, letter: usize| Ok(so_far && letter.count_ones().is_multiple_of(2));
                Automaton::explore(Tracks::from([0, 1, 2]), true, step, |&so_far| so_far, budget)?
                    .renamed(names, budget)
            }
            Condition::Accepts(automaton, names) => automaton.renamed(names, budget),
            Condition::Not(inner) => Ok(self.automaton(inner)?.complement()),
            Condition::All(parts) => self.eliminate(&Tracks::new(), parts),
            Condition::Exists(hidden, parts) => self.by_cases(hidden, parts),
        })?;
        self.remembered.set(self.remembered.get() + automaton.transitions() + cost);
        self.automata.borrow_mut().insert(condition.clone(), automaton.clone());
        Ok(automaton)
    }

    fn by_cases(&self, hidden: &Tracks, parts: &[Condition]) -> Result<Automaton, Limit> {
        for (index, part) in parts.iter().enumerate() {
            if let Condition::Not(inner) = part
                && let Condition::All(excluded) = &**inner
                && part.tracks().len() > WIDEST
            {
                let mut no_case = Automaton::constant(true);
                for excluded in excluded {
                    let mut case = parts.to_vec();
                    case[index] = excluded.clone().negated();
                    let case = self.automaton(&Condition::Exists(hidden.clone(), Condition::all(case).conjuncts()))?;
                    no_case = no_case.and(&case.complement(), &self.budget)?;
                    if no_case.is_empty() {
                        break;
                    }
                }
                return Ok(no_case.complement());
            }
        }
        self.eliminate(hidden, parts)
    }

    /// Takes the hidden tracks in turn, the cheapest first: joins the parts that read one, and erases it from them.
    fn eliminate(&self, hidden: &Tracks, parts: &[Condition]) -> Result<Automaton, Limit> {
        let mut pool = Vec::new();
        for part in parts {
            let automaton = self.automaton(part)?;
            if automaton.is_empty() {
                return Ok(Automaton::constant(false));
            }
            pool.push(automaton);
        }
        loop {
            self.budget.spend_transitions(hidden.len() * pool.len())?;
            let cost = |track: &&usize| {
                let readers = pool.iter().filter(|part| part.tracks.contains(track));
                let states: u32 = readers.clone().map(|part| part.states().ilog2()).sum();
                states as usize + 2 * tracks_of(readers).len()
            };
            let open = hidden & &tracks_of(&pool);
            let Some(track) = open.iter().min_by_key(cost) else { return self.join(pool.into()) };
            let readers = pool.extract_if(.., |part| part.tracks.contains(track)).collect();
            let erased = self.join(readers)?.erased(&(hidden - &tracks_of(&pool)), &self.budget)?;
            if erased.is_empty() {
                return Ok(Automaton::constant(false));
            }
            pool.push(erased);
        }
    }

    /// Joins them in pairs, so that the many entries of a table take few rounds.
    fn join(&self, mut parts: VecDeque<Automaton>) -> Result<Automaton, Limit> {
        while let Some(first) = parts.pop_front() {
            let Some(second) = parts.pop_front() else { return Ok(first) };
            parts.push_back(first.and(&second, &self.budget)?);
        }
        Ok(Automaton::constant(true))
    }
}

fn tracks_of<'a>(parts: impl IntoIterator<Item = &'a Automaton>) -> Tracks {
    parts.into_iter().flat_map(|part| &part.tracks).copied().collect()
}
