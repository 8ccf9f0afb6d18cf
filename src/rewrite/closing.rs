//! Cut elimination on circular proofs.
//!
//! The e-graph rewrites as far as it can and stops at `rec` nodes. Each cut that is stuck there is unfolded once and goes
//! back in, and one that comes round again closes a cycle.

use rustc_hash::{FxHashMap, FxHashSet};

use super::normalizer::{Normalizer, RewriteError};
use super::program::Operator;
use super::step::contract;
use crate::graph::walk::{deeper, need, recurse};
use crate::strategy::circuit::Circuit;
use crate::strategy::terms::{compose, subgoals};
use crate::trusted::budget::Resource;
use crate::trusted::game::GameId;
use crate::trusted::kernel::{Combinator, Judgment, Kernel, Sequent, Term, TermId};

impl Normalizer {
    /// The cut-free circuit of some judgments. Their `rec` nodes must have bodies, but need not have been checked.
    pub fn circuit(
        &mut self,
        kernel: &Kernel,
        judgments: &[Judgment],
        hypotheses: &[Sequent],
    ) -> Result<Circuit, RewriteError> {
        let mut roots = Vec::new();
        for &(term, goal) in judgments {
            roots.push((self.up_to_recs(kernel, (term, goal), hypotheses)?, goal));
        }
        let circuit = Circuit::explore(kernel, (&roots, hypotheses), |kernel, judgment| {
            self.resolve(kernel, judgment, hypotheses)
        })?;
        Ok(circuit.minimal(kernel)?)
    }

    /// The normal forms of valid circular judgments. One at a time, each would walk all the cycles that they share.
    pub fn normalize_together(
        &mut self,
        kernel: &Kernel,
        judgments: &[Judgment],
        hypotheses: &[Sequent],
    ) -> Result<Vec<TermId>, RewriteError> {
        let terms = self.circuit(kernel, judgments, hypotheses)?.to_terms(kernel, false)?;
        kernel.check_cycles_through_cuts(&terms, hypotheses)?;
        for (&term, &(_, goal)) in terms.iter().zip(judgments) {
            kernel.check(term, goal, hypotheses)?;
        }
        Ok(terms)
    }

    /// The normal form of a valid judgment. Equal strategies for one goal mostly get one id, which closes more cycles.
    pub(super) fn close(
        &mut self,
        kernel: &Kernel,
        judgment: Judgment,
        hypotheses: &[Sequent],
    ) -> Result<TermId, RewriteError> {
        let circuit = self.circuit(kernel, &[judgment], hypotheses)?;
        if let Some(&known) = self.closed.get(&circuit.nodes) {
            return Ok(known);
        }
        let roots = circuit.to_terms(kernel, false)?;
        kernel.check_cycles_through_cuts(&roots, hypotheses)?;
        self.closed.insert(circuit.nodes, roots[0]);
        Ok(roots[0])
    }

    /// Unfolds a judgment that the e-graph is done with, until its head is a move or nothing can be done.
    fn resolve(
        &mut self,
        kernel: &Kernel,
        (mut term, mut goal): Judgment,
        hypotheses: &[Sequent],
    ) -> Result<Judgment, RewriteError> {
        let mut seen = FxHashSet::default();
        loop {
            if let Term::Rec { sequent, .. } = *kernel.terms().get(term) {
                goal = sequent;
            }
            let shortened = self.shorten_chain(kernel, (term, goal), hypotheses)?;
            let unfolded = self.unfold(kernel, shortened)?;
            if unfolded == term {
                return Ok((term, goal));
            } else if !seen.insert(term) {
                return Err(RewriteError::MakesNoMove);
            }
            term = self.up_to_recs(kernel, (unfolded, goal), hypotheses)?;
        }
    }

    /// Opens each `rec` node that only operators stand above, and makes one move in each combinator that waits for that.
    fn unfold(&mut self, kernel: &Kernel, root: TermId) -> Result<TermId, RewriteError> {
        recurse(&mut FxHashMap::default(), root, |term, known| {
            kernel.budget().spend(Resource::Steps, 1)?;
            let node = kernel.terms().get(term).clone();
            if let Term::Rec { .. } = node {
                return Ok(Some(kernel.terms().below(term)[0]));
            } else if Operator::of(&node).is_none() {
                return Ok(Some(term));
            } else if let Some(inner) = without_idle_combinator(kernel, &node) {
                return Ok(Some(inner));
            }
            // A copycat that is spelled out and no more would become `1` again.
            let mut result = term;
            while let Some(rule) = self.rules.find_written(kernel.games(), kernel.terms().get(result), kernel.terms()) {
                result = contract(kernel, &self.rules, rule, result)?.result;
            }
            if result != term {
                return Ok(Some(result));
            }
            let subterms = need!(known.all(node.subterms().iter().copied()));
            Ok(Some(kernel.terms().add(node.with_subterms(&subterms))?))
        })
    }

    /// Composes the valid neighbours in a chain of three or more, so that the states of its cuts are not multiplied.
    fn shorten_chain(
        &mut self,
        kernel: &Kernel,
        judgment: Judgment,
        hypotheses: &[Sequent],
    ) -> Result<TermId, RewriteError> {
        let (mut rest, mut factors) = (judgment, Vec::new());
        while matches!(kernel.terms().get(rest.0), Term::Cut { .. }) {
            let halves = subgoals(kernel, rest, hypotheses)?;
            factors.push(halves[1]);
            rest = halves[0];
        }
        if factors.len() < 2 {
            return Ok(judgment.0);
        }
        let mut chain = vec![rest];
        for factor in factors.into_iter().rev() {
            let pair = [chain[chain.len() - 1], factor];
            let is_whole = |(term, _): &Judgment| {
                let contents = kernel.terms().contents(*term);
                !(contents.unchecked_rec || contents.hole || contents.hypothesis || contents.assumption)
            };
            if !pair.iter().all(is_whole) || pair.iter().any(|(_, goal)| goal.has_atom(kernel.games())) {
                chain.push(factor);
            } else if let Some(cut) = compose(kernel.terms(), pair.into_iter())? {
                chain.pop();
                chain.push((deeper(|| self.close(kernel, cut, hypotheses))?, cut.1));
            }
        }
        Ok(compose(kernel.terms(), chain.into_iter())?.map_or(judgment.0, |(term, _)| term))
    }

    /// The first `depth` moves of a judgment that does not close, with holes for the rest.
    pub fn beginning(
        &mut self,
        kernel: &Kernel,
        (root, goal): Judgment,
        hypotheses: &[Sequent],
        depth: u32,
    ) -> Result<TermId, RewriteError> {
        let (root, budget) = (self.up_to_recs(kernel, (root, goal), hypotheses)?, kernel.budget().clone());
        recurse(&mut FxHashMap::default(), ((root, goal), depth), |(judgment @ (term, goal), depth), known| {
            if !kernel.terms().contents(term).unchecked_rec {
                return Ok(Some(term));
            }
            let resolved = (depth > 0)
                .then(|| budget.capped(budget.saturation, || self.resolve(kernel, judgment, hypotheses)).0.ok());
            let resolved = resolved.flatten().filter(|&(term, _)| Operator::of(kernel.terms().get(term)).is_none());
            let Some(resolved) = resolved else {
                return Ok(Some(kernel.terms().add(Term::Hole { name: "?".into(), sequent: goal })?));
            };
            let subterms =
                need!(known.all(subgoals(kernel, resolved, hypotheses)?.into_iter().map(|below| (below, depth - 1))));
            Ok::<_, RewriteError>(Some(kernel.terms().add(kernel.terms().get(resolved.0).with_subterms(&subterms))?))
        })
    }
}

/// `f` for `-(-f)` and for `f + id<0>`. Around a `rec` node, these would pile up at each turn of its cycle.
fn without_idle_combinator(kernel: &Kernel, node: &Term) -> Option<TermId> {
    let Term::Combinator(combinator, operands) = node else { return None };
    let is_idle =
        |place: usize, parts: [Sequent; 2]| operands[place] == TermId::IDENTITY && parts[place].source == GameId::ZERO;
    match (**combinator, operands.first().map(|&operand| kernel.terms().get(operand))) {
        (Combinator::Negative, Some(Term::Combinator(inner, body))) if **inner == Combinator::Negative => Some(body[0]),
        (Combinator::Sum(parts), _) => (0..2).find(|&place| is_idle(place, parts)).map(|place| operands[1 - place]),
        _ => None,
    }
}
