//! The shared graph of core terms.

use std::rc::Rc;

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::{Kind, Sequent, Term, TermId};
use crate::budget::{Budget, Limit, Resource};

/// What a term holds, at any depth, and through the knots that are tied.
#[derive(Clone, Copy)]
pub struct Contents {
    pub kind: Kind,
    pub hole: bool,
    pub hypothesis: bool,
    pub assumption: bool,
    /// A cut or a combinator.
    pub operator: bool,
    /// A knot.
    pub circular: bool,
    /// A knot that the kernel has not accepted.
    pub untied: bool,
}

impl Contents {
    fn and(self, below: Contents) -> Contents {
        Contents {
            kind: self.kind,
            hole: self.hole | below.hole,
            hypothesis: self.hypothesis | below.hypothesis,
            assumption: self.assumption | below.assumption,
            operator: self.operator | below.operator,
            circular: self.circular | below.circular,
            untied: self.untied | below.untied,
        }
    }
}

/// A knot, its body and its sequent.
pub type Knot = (TermId, TermId, Sequent);

/// A term's subterms are older than it, so every cycle passes from a knot to its body.
pub struct Terms {
    nodes: IndexSet<Term, FxBuildHasher>,
    contents: Vec<Contents>,
    bodies: FxHashMap<TermId, TermId>,
    budget: Rc<Budget>,
}

impl Terms {
    pub fn new(budget: Rc<Budget>) -> Terms {
        let (nodes, contents, bodies) = ([Term::Identity].into_iter().collect(), Vec::new(), FxHashMap::default());
        let mut terms = Terms { nodes, contents, bodies, budget };
        terms.contents.push(terms.contents_of(&Term::Identity));
        terms
    }

    #[inline]
    pub fn get(&self, term: TermId) -> &Term {
        &self.nodes[term.index()]
    }

    #[inline]
    pub fn contents(&self, term: TermId) -> Contents {
        self.contents[term.index()]
    }

    /// A term's subterms, or a knot's body.
    pub fn below(&self, term: TermId) -> &[TermId] {
        match self.get(term) {
            Term::Rec { .. } => self.bodies.get(&term).map_or(&[], std::slice::from_ref),
            node => node.subterms(),
        }
    }

    /// Every term, in the order of their ids.
    pub fn iter(&self) -> impl Iterator<Item = &Term> {
        self.nodes.iter()
    }

    pub fn add(&mut self, term: Term) -> Result<TermId, Limit> {
        if let Some(index) = self.nodes.get_index_of(&term) {
            return Ok(TermId(index as u32));
        }
        let id = TermId(u32::try_from(self.nodes.len()).map_err(|_| Limit::NumberTooLarge)?);
        self.budget.spend(Resource::Terms, 1)?;
        self.budget.spend_on_list(Resource::Terms, term.subterms().len() as u64)?;
        self.contents.push(self.contents_of(&term));
        self.nodes.insert(term);
        Ok(id)
    }

    fn contents_of(&self, term: &Term) -> Contents {
        let own = Contents {
            kind: term.kind(|&subterm| self.contents(subterm).kind),
            hole: matches!(term, Term::Hole { .. }),
            hypothesis: matches!(term, Term::Hypothesis { .. }),
            assumption: matches!(term, Term::Assumption { .. }),
            operator: matches!(term, Term::Cut { .. } | Term::Combinator(..)),
            circular: matches!(term, Term::Rec { .. }),
            untied: matches!(term, Term::Rec { .. }),
        };
        term.subterms().iter().map(|&subterm| self.contents(subterm)).fold(own, Contents::and)
    }

    /// A new knot. It proves nothing until it has been given a body, and the kernel has tied it.
    pub fn reserve(&mut self, sequent: Sequent) -> Result<TermId, Limit> {
        self.add(Term::Rec { knot: self.nodes.len() as u32, sequent })
    }

    /// Gives a knot its body, unless it has one.
    pub fn define(&mut self, knot: TermId, body: TermId) {
        self.bodies.entry(knot).or_insert(body);
    }

    /// The untied knots that `roots` reach, or `None` if one of them has no body.
    pub fn untied_knots(&self, roots: &[TermId]) -> Option<Vec<Knot>> {
        let (mut pending, mut seen, mut knots): (Vec<_>, _, _) =
            (roots.iter().rev().copied().collect(), FxHashSet::default(), Vec::new());
        while let Some(term) = pending.pop() {
            if self.contents(term).untied && seen.insert(term) {
                if let Term::Rec { sequent, .. } = *self.get(term) {
                    knots.push((term, *self.bodies.get(&term)?, sequent));
                }
                pending.extend(self.below(term));
            }
        }
        Some(knots)
    }

    pub(super) fn mark_tied(&mut self, knots: &[Knot]) {
        let Some(oldest) = knots.iter().map(|&(knot, ..)| knot).min() else { return };
        let held = knots.iter().map(|&(_, body, _)| self.contents(body)).fold(self.contents(oldest), Contents::and);
        for &(knot, _, sequent) in knots {
            self.contents[knot.index()] = Contents { kind: sequent.kind, untied: false, ..held };
        }
        for index in oldest.index()..self.nodes.len() {
            if self.contents[index].untied && !matches!(self.nodes[index], Term::Rec { .. }) {
                self.contents[index] = self.contents_of(&self.nodes[index]);
            }
        }
    }
}
