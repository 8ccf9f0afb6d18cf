//! The e-graph, whose e-nodes are the kernel's nodes over classes.
//!
//! Terms are normalized innermost first, so an e-node's children are always normal forms. A redex is
//! therefore nobody's child when it joins its result's class: the result stays the class's leader,
//! no congruence is ever pending, and the e-graph needs no rebuilding.

use std::mem::{Discriminant, discriminant};

use egg::{EGraph, Id, Language};

use crate::budget::{Budget, Limit, Resource};
use crate::kernel::{Kind, Term};

pub type Node = Term<Id>;

impl Language for Node {
    type Discriminant = Discriminant<Node>;

    fn discriminant(&self) -> Self::Discriminant {
        discriminant(self)
    }

    fn matches(&self, other: &Node) -> bool {
        self.len() == other.len() && *self == other.with_subterms(self.subterms())
    }

    fn children(&self) -> &[Id] {
        self.subterms()
    }

    fn children_mut(&mut self) -> &mut [Id] {
        match self {
            Term::Move { body, .. } | Term::Stated { body, .. } => std::slice::from_mut(body),
            Term::Dituple { replies: children, .. } | Term::Combinator(_, children) => children,
            Term::Cut { halves, .. } => halves,
            Term::Identity | Term::Hypothesis { .. } | Term::Hole { .. } => &mut [],
        }
    }
}

/// How far a class has been rewritten.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Progress {
    Untouched,
    Rewriting,
    Normal,
}

#[derive(Default)]
pub struct Graph {
    egraph: EGraph<Node, ()>,
    facts: Vec<(Kind, Progress)>,
}

impl Graph {
    /// The class of `node`: its normal form, once that is known.
    pub fn add(&mut self, node: Node, budget: &Budget) -> Result<Id, Limit> {
        let (kind, width) = (node.kind(|&child| self.kind(child)), node.len() as u64);
        let id = self.egraph.add(node);
        if usize::from(id) == self.facts.len() {
            self.facts.push((kind, Progress::Untouched));
            // An e-node is stored three times, and each child records it as a parent.
            budget.spend(Resource::Terms, 2)?;
            budget.spend_on_list(Resource::Terms, 2 * width)?;
        }
        Ok(id)
    }

    /// Records that `redex` rewrites to `normal`.
    pub fn merge(&mut self, redex: Id, normal: Id) {
        // Between classes with equally many parents, egg keeps the first as leader.
        self.egraph.union(normal, redex);
        self.set_progress(normal, Progress::Normal);
    }

    #[inline]
    pub fn node(&self, id: Id) -> &Node {
        self.egraph.id_to_node(id)
    }

    pub fn kind(&self, id: Id) -> Kind {
        self.facts[usize::from(id)].0
    }

    pub fn progress(&self, id: Id) -> Progress {
        self.facts[usize::from(id)].1
    }

    pub fn set_progress(&mut self, id: Id, progress: Progress) {
        self.facts[usize::from(id)].1 = progress;
    }

    pub fn node_count(&self) -> usize {
        self.facts.len()
    }

    pub fn class_count(&self) -> usize {
        self.egraph.number_of_classes()
    }
}
