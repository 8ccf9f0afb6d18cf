//! The shared graph of core terms.

use std::cell::{Cell, OnceCell};
use std::rc::Rc;

use rustc_hash::FxHashSet;

use super::{Combinator, Kind, Sequent, Term, TermId};
use crate::trusted::arena::Interner;
use crate::trusted::budget::{Budget, Limit, Resource};
use crate::trusted::game::GameError;

/// What a term holds at any depth, in the bodies of its accepted `rec` nodes too.
#[derive(Clone, Copy)]
pub struct Contents {
    pub kind: Kind,
    pub hole: bool,
    pub hypothesis: bool,
    pub assumption: bool,
    /// A cut, a combinator or an instance.
    pub operator: bool,
    /// A use of a theorem. The other flags say nothing of that theorem's proof.
    pub instance: bool,
    /// A combinator that may rest on a law.
    pub law: bool,
    /// A `rec` node.
    pub circular: bool,
    /// A `rec` node whose cycles the kernel has not accepted.
    pub unchecked_rec: bool,
}

impl Contents {
    fn and(self, below: Contents) -> Contents {
        Contents {
            kind: self.kind,
            hole: self.hole | below.hole,
            hypothesis: self.hypothesis | below.hypothesis,
            assumption: self.assumption | below.assumption,
            operator: self.operator | below.operator,
            instance: self.instance | below.instance,
            law: self.law | below.law,
            circular: self.circular | below.circular,
            unchecked_rec: self.unchecked_rec | below.unchecked_rec,
        }
    }
}

/// A `rec` node with its body.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rec {
    pub node: TermId,
    pub body: TermId,
    pub sequent: Sequent,
}

struct Facts {
    contents: Cell<Contents>,
    /// Only a `rec` node has one.
    body: OnceCell<TermId>,
}

/// Terms are only ever added. A term's subterms are older than it, so every cycle passes from a `rec` node to its body.
pub struct Terms {
    nodes: Interner<Term, Facts>,
    budget: Rc<Budget>,
}

impl Terms {
    pub(super) fn new(budget: Rc<Budget>) -> Terms {
        let terms = Terms { nodes: Interner::default(), budget };
        terms.insert(Term::Identity);
        terms
    }

    #[inline]
    pub fn get(&self, term: TermId) -> &Term {
        self.nodes.key(term.index())
    }

    #[inline]
    pub fn contents(&self, term: TermId) -> Contents {
        self.nodes.value(term.index()).contents.get()
    }

    /// A term's subterms, or a `rec` node's body.
    pub fn below(&self, term: TermId) -> &[TermId] {
        match self.get(term) {
            Term::Rec { .. } => self.nodes.value(term.index()).body.get().map_or(&[], std::slice::from_ref),
            node => node.subterms(),
        }
    }

    /// Every term so far, in the order of their ids.
    pub fn iter(&self) -> impl Iterator<Item = &Term> {
        (0..self.nodes.len()).map(|index| self.nodes.key(index))
    }

    pub fn add(&self, term: Term) -> Result<TermId, GameError> {
        if let Some(index) = self.nodes.find(&term) {
            return Ok(TermId(index));
        }
        self.budget.spend(Resource::Terms, 1)?;
        self.budget.spend_on_list(Resource::Terms, term.subterms().len() as u64)?;
        Ok(self.insert(term).ok_or(Limit::NumberTooLarge)?)
    }

    fn insert(&self, term: Term) -> Option<TermId> {
        let facts = Facts { contents: Cell::new(self.contents_of(&term)), body: OnceCell::new() };
        self.nodes.insert(term, facts).map(TermId)
    }

    fn contents_of(&self, term: &Term) -> Contents {
        let own = Contents {
            kind: term.kind(|&subterm| self.contents(subterm).kind),
            hole: matches!(term, Term::Hole { .. }),
            hypothesis: matches!(term, Term::Hypothesis { .. }),
            assumption: matches!(term, Term::Assumption { .. }),
            operator: matches!(term, Term::Cut { .. } | Term::Combinator(..) | Term::Instance(..)),
            instance: matches!(term, Term::Instance(..)),
            law: matches!(term, Term::Combinator(it, _) if matches!(**it, Combinator::Regroup(..) | Combinator::Dissect(..))),
            circular: matches!(term, Term::Rec { .. }),
            unchecked_rec: matches!(term, Term::Rec { .. }),
        };
        term.subterms().iter().map(|&subterm| self.contents(subterm)).fold(own, Contents::and)
    }

    /// A new `rec` node. It proves nothing until it has a body and the kernel has accepted its cycles.
    pub fn reserve_rec(&self, sequent: Sequent) -> Result<TermId, GameError> {
        self.add(Term::Rec { number: self.nodes.len() as u32, sequent })
    }

    /// Gives a `rec` node its body. One that has a body keeps it.
    pub fn define(&self, rec: TermId, body: TermId) {
        self.nodes.value(rec.index()).body.get_or_init(|| body);
    }

    /// The `rec` nodes that `roots` reach and that are not accepted yet, or `None` if one of them has no body.
    pub fn unchecked_recs(&self, roots: &[TermId]) -> Option<Vec<Rec>> {
        let mut pending: Vec<TermId> = roots.iter().rev().copied().collect();
        let mut seen = FxHashSet::default();
        let mut recs = Vec::new();
        while let Some(term) = pending.pop() {
            if self.contents(term).unchecked_rec && seen.insert(term) {
                if let Term::Rec { sequent, .. } = *self.get(term) {
                    recs.push(Rec { node: term, body: *self.below(term).first()?, sequent });
                }
                pending.extend(self.below(term));
            }
        }
        Some(recs)
    }

    /// Any of these may lead to any other, so each is taken to hold all that their bodies do.
    pub(super) fn mark_accepted(&self, recs: &[Rec]) {
        let Some(oldest) = recs.iter().map(|rec| rec.node).min() else { return };
        let held = recs.iter().map(|rec| self.contents(rec.body)).fold(self.contents(oldest), Contents::and);
        for rec in recs {
            self.nodes.value(rec.node.index()).contents.set(Contents {
                kind: rec.sequent.kind,
                unchecked_rec: false,
                ..held
            });
        }
        // Only a younger term can hold one of them.
        for index in oldest.index()..self.nodes.len() {
            let (node, contents) = (self.nodes.key(index), &self.nodes.value(index).contents);
            if contents.get().unchecked_rec && !matches!(node, Term::Rec { .. }) {
                contents.set(self.contents_of(node));
            }
        }
    }
}
