//! Replays an explanation from egg, step by step against the laws. egg's own check passes rules that it does not know.

use std::collections::BTreeSet;
use std::rc::Rc;

use egg::TreeTerm;
use rustc_hash::FxHashMap;

use super::graph::Typed;
use super::laws::Laws;
use crate::graph::walk::deeper;
use crate::rewrite::{Law, RewriteError};
use crate::strategy::terms::replaced;
use crate::trusted::kernel::{self, Sequent, TermId};

/// One law, used at one place of a term.
#[derive(Clone, Debug)]
pub struct Link {
    pub law: Law,
    /// Whether it is used from right to left.
    pub backwards: bool,
    pub path: Vec<u32>,
    /// The whole term, before and after.
    pub terms: [TermId; 2],
}

/// The rewrites from one term to another.
#[derive(Clone, Debug, Default)]
pub struct Chain {
    /// The first of them. All have been replayed.
    pub links: Vec<Link>,
    /// How many there are, up to `u64::MAX`.
    pub length: u64,
    /// The axioms among them.
    pub axioms: BTreeSet<usize>,
}

/// The terms that a part of an explanation goes between, and its number of rewrites.
#[derive(Clone, Copy)]
struct Stretch {
    ends: [TermId; 2],
    length: u64,
}

struct Replay<'r, 'a> {
    laws: &'r mut Laws<'a>,
    reasons: &'r [Law],
    chain: Chain,
    most_links: usize,
    /// The whole term after the last link, and the way down to the part being replayed.
    whole: TermId,
    path: Vec<u32>,
    /// An explanation is a graph, and as a tree may be exponentially larger.
    replayed: FxHashMap<(*const TreeTerm<Typed>, Sequent), Stretch>,
}

/// The chain from one side to the other, or a failure if any step is not a law's. All are in representatives.
pub fn replay(
    (laws, reasons): (&mut Laws, &[Law]),
    explanation: &[Rc<TreeTerm<Typed>>],
    (sides, goal): ([TermId; 2], Sequent),
    most_links: usize,
) -> Result<Chain, RewriteError> {
    let mut replay = Replay {
        laws,
        reasons,
        chain: Chain::default(),
        most_links,
        whole: sides[0],
        path: Vec::new(),
        replayed: FxHashMap::default(),
    };
    let Stretch { ends, length } = replay.sequence(explanation, goal)?;
    if ends == sides { Ok(Chain { length, ..replay.chain }) } else { Err(BROKEN) }
}

const BROKEN: RewriteError = RewriteError::Internal("the e-graph's explanation of an equation does not replay");

impl Replay<'_, '_> {
    fn sequence(&mut self, terms: &[Rc<TreeTerm<Typed>>], goal: Sequent) -> Result<Stretch, RewriteError> {
        let (first, rest) = terms.split_first().ok_or(BROKEN)?;
        let mut whole = self.term(first, goal)?;
        for term in rest {
            let next = self.term(term, goal)?;
            let ends = [whole.ends[1], next.ends[0]];
            let rewrites = match (term.forward_rule, term.backward_rule) {
                (None, None) if ends[0] == ends[1] => 0,
                // A term that a law gives has no rewrites inside it, so the links stay in order.
                (Some(reason), None) if next.length == 0 => self.link(reason.as_str(), false, ends, goal)?,
                (None, Some(reason)) if next.length == 0 => self.link(reason.as_str(), true, ends, goal)?,
                _ => return Err(BROKEN),
            };
            whole = Stretch {
                ends: [whole.ends[0], next.ends[1]],
                length: whole.length.saturating_add(next.length).saturating_add(rewrites),
            };
        }
        Ok(whole)
    }

    /// A node, with a sequence for each of its subterms.
    fn term(&mut self, term: &Rc<TreeTerm<Typed>>, goal: Sequent) -> Result<Stretch, RewriteError> {
        let key = (Rc::as_ptr(term), goal);
        if let Some(&known) = self.replayed.get(&key)
            && (known.length == 0 || self.chain.links.len() >= self.most_links)
        {
            return Ok(known);
        }
        let kinds = term.child_proofs.iter().map(|proof| proof.first().map(|first| first.node.goal.kind));
        let kinds: Vec<_> = kinds
            .collect::<Option<_>>()
            .filter(|kinds: &Vec<_>| kinds.len() == term.node.node.subterms().len())
            .ok_or(BROKEN)?;
        let (node, mut goals) = (term.node.node.with_subterms(&kinds), Vec::new());
        kernel::premises(self.laws.kernel.games(), &node, |&kind| kind, goal, &[], &mut goals)
            .map_err(|error| (error, goal))?;
        let (mut subterms, mut length) = ([Vec::new(), Vec::new()], 0u64);
        for (place, (proof, goal)) in (0..).zip(term.child_proofs.iter().zip(goals)) {
            let goal = self.laws.representatives.sequent(self.laws.kernel.games(), goal)?;
            self.path.push(place);
            let below = deeper(|| self.sequence(proof, goal))?;
            self.path.pop();
            for (subterms, end) in subterms.iter_mut().zip(below.ends) {
                subterms.push(end);
            }
            length = length.saturating_add(below.length);
        }
        let [start, end] = subterms.map(|subterms| self.laws.kernel.terms().add(node.with_subterms(&subterms)));
        let stretch = Stretch { ends: [start?, end?], length };
        self.replayed.insert(key, stretch);
        Ok(stretch)
    }

    /// Confirms one rewrite, and counts it.
    fn link(&mut self, reason: &str, backwards: bool, ends: [TermId; 2], goal: Sequent) -> Result<u64, RewriteError> {
        let law = *reason.parse().ok().and_then(|place: usize| self.reasons.get(place)).ok_or(BROKEN)?;
        for term in ends {
            self.laws.kernel.check(term, goal, &[]).map_err(RewriteError::from)?;
        }
        let (from, to) = (ends[usize::from(backwards)], ends[usize::from(!backwards)]);
        if self.laws.apply(law, (from, goal))? != Some(to) {
            return Err(BROKEN);
        }
        if let Law::Axiom(axiom) = law {
            self.chain.axioms.insert(axiom);
        }
        if self.chain.links.len() < self.most_links {
            let terms = [self.whole, replaced(self.laws.kernel.terms(), self.whole, &self.path, ends[1])?];
            self.chain.links.push(Link { law, backwards, path: self.path.clone(), terms });
            self.whole = terms[1];
        }
        Ok(1)
    }
}

#[cfg(test)]
mod tests {
    use super::super::graph::Graph;
    use super::*;
    use crate::rewrite::RuleSet;
    use crate::trusted::budget::{Budget, Limits};
    use crate::trusted::game::GameId;
    use crate::trusted::kernel::{Kernel, Term};

    #[test]
    fn a_union_that_no_law_justifies_is_refused() {
        let rules = RuleSet::built_in(&mut Default::default());
        let laws = (0..rules.rules.len()).map(Law::Rule).chain([Law::Copycat, Law::Components]);
        for (law, is_true) in laws.map(|law| (law, law == Law::Rule(0))) {
            let kernel = &Kernel::new(Rc::new(Budget::new(&Limits::default(), None)));
            let goal = Sequent::arrow(GameId::ZERO, GameId::ZERO);
            let f = kernel.terms().add(Term::Assumption { name: "f".into(), sequent: goal }).unwrap();
            let cut = kernel.terms().add(Term::Cut { middle: GameId::ZERO, halves: [f, TermId::IDENTITY] }).unwrap();
            let mut graph =
                Graph::new(Laws { kernel, rules: &rules, axioms: &[], representatives: Default::default() });
            let (Ok(first), Ok(second)) = (graph.add((cut, goal)), graph.merge((cut, goal), f, law)) else { panic!() };
            let explanation = graph.explain([first, second]).explanation_trees;
            let chain = replay((&mut graph.laws, &graph.reasons), &explanation, ([cut, f], goal), 1);
            assert_eq!(chain.is_ok(), is_true, "{law:?}");
        }
    }
}
