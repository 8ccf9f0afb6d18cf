//! The e-graph, whose e-nodes are the kernel's nodes over classes.
//!
//! Terms are normalized innermost first, so an e-node's children are always normal forms. A redex is
//! therefore nobody's child when it joins its result's class: the result stays the class's leader,
//! no congruence is ever pending, and the e-graph needs no rebuilding.

use std::borrow::Cow;
use std::hash::{BuildHasher, Hash, Hasher};
use std::mem::{Discriminant, discriminant};
use std::rc::Rc;

use egg::{EGraph, Id, Language};
use rustc_hash::FxBuildHasher;
use smallvec::SmallVec;

use super::program::Head;
use crate::budget::{Budget, Limit, Resource};
use crate::game::Player;
use crate::kernel::{Kind, Term};

/// A class, perhaps after a `σ` or `π`. Most nodes of a strategy are moves, and as labels on edges they cost nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Class {
    id: Id,
    /// 0 for no move; otherwise 1, plus the owner, plus twice the index.
    label: u32,
}

impl Hash for Class {
    #[inline]
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u64((usize::from(self.id) as u64) << 32 | u64::from(self.label));
    }
}

impl Class {
    /// A move as a label, unless its body has one already or its index is too large.
    #[inline]
    pub fn labelled(owner: Player, index: u64, body: Class) -> Option<Class> {
        (body.label == 0 && index < 1 << 30).then(|| Class { id: body.id, label: 1 + owner as u32 + 2 * index as u32 })
    }

    #[inline]
    fn split_label(self) -> Option<(Player, u64, Class)> {
        let code = self.label.checked_sub(1)?;
        Some((Player::BOTH[code as usize % 2], (code / 2).into(), Class { id: self.id, label: 0 }))
    }
}

pub type Node = Term<Class>;

/// egg keeps several copies of each e-node, so they share the node itself.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct ENode {
    hash: u32,
    node: Rc<Node>,
    children: SmallVec<[Id; 4]>,
}

impl Hash for ENode {
    #[inline]
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u32(self.hash);
    }
}

impl Language for ENode {
    type Discriminant = Discriminant<Node>;

    fn discriminant(&self) -> Self::Discriminant {
        discriminant(&*self.node)
    }

    fn matches(&self, other: &ENode) -> bool {
        let shape =
            |node: &Node| node.with_subterms(&node.subterms().iter().map(|child| child.label).collect::<Vec<_>>());
        shape(&self.node) == shape(&other.node)
    }

    fn children(&self) -> &[Id] {
        &self.children
    }

    fn children_mut(&mut self) -> &mut [Id] {
        &mut self.children
    }
}

/// How far a class has been rewritten.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Progress {
    Untouched,
    Rewriting,
    Normal,
}

#[derive(Clone, Copy)]
struct Facts {
    head: Head,
    kind: Kind,
    progress: Progress,
}

#[derive(Default)]
pub struct Graph {
    egraph: EGraph<ENode, ()>,
    facts: Vec<Facts>,
}

impl Graph {
    /// The class of `node`: its normal form, once that is known.
    #[inline]
    pub fn add(&mut self, node: Node, budget: &Budget) -> Result<Class, Limit> {
        if let Term::Move { owner, index, body } = node
            && let Some(labelled) = Class::labelled(owner, index, body)
        {
            return Ok(labelled);
        }
        let class = Class { id: self.add_node(node, budget)?, label: 0 };
        Ok(self.as_move(class).and_then(|(owner, index, body)| Class::labelled(owner, index, body)).unwrap_or(class))
    }

    fn add_node(&mut self, node: Node, budget: &Budget) -> Result<Id, Limit> {
        let facts =
            Facts { head: Head::of(&node), kind: node.kind(|&child| self.kind(child)), progress: Progress::Untouched };
        let (children, width) = (node.subterms().iter().map(|child| child.id).collect(), node.subterms().len() as u64);
        let id = self.egraph.add(ENode { hash: FxBuildHasher.hash_one(&node) as u32, node: Rc::new(node), children });
        if usize::from(id) == self.facts.len() {
            self.facts.push(facts);
            // An e-node is stored three times, and each child records it as a parent.
            budget.spend(Resource::Terms, 2)?;
            budget.spend_on_list(Resource::Terms, 4 * width)?;
        }
        Ok(id)
    }

    /// Records that `redex` rewrites to `normal`.
    pub fn merge(&mut self, redex: Class, normal: Class, budget: &Budget) -> Result<(), Limit> {
        let id = if normal.label == 0 { normal.id } else { self.add_node(self.node(normal).into_owned(), budget)? };
        // Between classes with equally many parents, egg keeps the first as leader.
        self.egraph.union(id, redex.id);
        self.facts[usize::from(id)].progress = Progress::Normal;
        Ok(())
    }

    #[inline]
    pub fn node(&self, class: Class) -> Cow<'_, Node> {
        match class.split_label() {
            Some((owner, index, body)) => Cow::Owned(Term::Move { owner, index, body }),
            None => Cow::Borrowed(self.unlabelled(class)),
        }
    }

    /// The node of a class, whatever move comes before it.
    #[inline]
    pub fn unlabelled(&self, class: Class) -> &Node {
        &self.egraph.id_to_node(class.id).node
    }

    #[inline]
    pub fn as_move(&self, class: Class) -> Option<(Player, u64, Class)> {
        class.split_label().or_else(|| {
            match matches!(self.head(class), Head::Sigma | Head::Pi).then(|| self.unlabelled(class))? {
                &Term::Move { owner, index, body } => Some((owner, index, body)),
                _ => None,
            }
        })
    }

    #[inline]
    pub fn head(&self, class: Class) -> Head {
        match class.label {
            0 => self.facts[usize::from(class.id)].head,
            label if label % 2 == 1 => Head::Sigma,
            _ => Head::Pi,
        }
    }

    #[inline]
    pub fn kind(&self, class: Class) -> Kind {
        if class.label == 0 { self.facts[usize::from(class.id)].kind } else { Kind::Cross }
    }

    #[inline]
    pub fn progress(&self, class: Class) -> Progress {
        if class.label == 0 { self.facts[usize::from(class.id)].progress } else { Progress::Normal }
    }

    pub fn set_progress(&mut self, redex: Class, progress: Progress) {
        self.facts[usize::from(redex.id)].progress = progress;
    }

    pub fn node_count(&self) -> usize {
        self.facts.len()
    }

    pub fn class_count(&self) -> usize {
        self.egraph.number_of_classes()
    }
}
