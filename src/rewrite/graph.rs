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
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::interpret::Store;
use super::program::Head;
use crate::trusted::budget::{Budget, Limit, Resource};
use crate::trusted::game::{GameError, GameId, Player};
use crate::trusted::kernel::{Kind, Term};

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

    /// A dense number for each class that has no label.
    #[inline]
    pub fn number(self) -> Option<usize> {
        (self.label == 0).then(|| self.id.into())
    }

    #[inline]
    fn split_label(self) -> Option<(Player, u64, Class)> {
        let code = self.label.checked_sub(1)?;
        Some((Player::BOTH[code as usize % 2], (code / 2).into(), Class { id: self.id, label: 0 }))
    }
}

/// A node of a term, with classes for its subterms.
pub type ClassTerm = Term<Class>;

/// egg lists each e-node as a parent of its children, so as to restore congruence. None is ever pending here, so
/// it is told of a cut's two children, which cost little, and not of a dituple's many.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum ENode {
    Cut {
        middle: GameId,
        halves: [Id; 2],
        labels: [u32; 2],
    },
    /// egg keeps several copies of each e-node, so they share the node itself.
    Other {
        hash: u32,
        node: Rc<ClassTerm>,
    },
}

impl ENode {
    #[inline]
    fn new(node: ClassTerm) -> ENode {
        match node {
            Term::Cut { middle, halves } => {
                ENode::Cut { middle, halves: halves.map(|half| half.id), labels: halves.map(|half| half.label) }
            }
            _ => ENode::Other { hash: FxBuildHasher.hash_one(&node) as u32, node: Rc::new(node) },
        }
    }

    #[inline]
    fn node(&self) -> Cow<'_, ClassTerm> {
        match self {
            &ENode::Cut { middle, halves, labels } => Cow::Owned(Term::Cut {
                middle,
                halves: [0, 1].map(|place| Class { id: halves[place], label: labels[place] }),
            }),
            ENode::Other { node, .. } => Cow::Borrowed(node),
        }
    }
}

impl Hash for ENode {
    #[inline]
    fn hash<H: Hasher>(&self, state: &mut H) {
        match self {
            ENode::Cut { middle, halves, labels } => (middle, halves[0], halves[1], labels[0], labels[1]).hash(state),
            ENode::Other { hash, .. } => state.write_u32(*hash),
        }
    }
}

impl Language for ENode {
    type Discriminant = Discriminant<ENode>;

    fn discriminant(&self) -> Self::Discriminant {
        discriminant(self)
    }

    fn matches(&self, other: &ENode) -> bool {
        let childless = |node: &ENode| node.clone().map_children(|_| Id::default());
        childless(self) == childless(other)
    }

    fn children(&self) -> &[Id] {
        if let ENode::Cut { halves, .. } = self { halves } else { &[] }
    }

    fn children_mut(&mut self) -> &mut [Id] {
        if let ENode::Cut { halves, .. } = self { halves } else { &mut [] }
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
    /// Where a dituple's replies start in `Graph::replies`, where its bar is, and where they end.
    bounds: [u32; 3],
}

#[derive(Default)]
pub struct Graph {
    egraph: EGraph<ENode, ()>,
    facts: Vec<Facts>,
    /// The replies of all dituples, side by side, since rules read little else.
    replies: Vec<Class>,
    /// The normal form of each cut that has joined its class. Most cuts come again, and asking egg reads four tables.
    rewritten_cuts: FxHashMap<(GameId, [Class; 2]), Class>,
    /// Whether the redexes that are cheaper to run again become e-nodes too.
    pub records_every_redex: bool,
}

impl Graph {
    /// The class of `node`: its normal form, once that is known.
    #[inline]
    pub fn add(&mut self, node: ClassTerm, budget: &Budget) -> Result<Class, GameError> {
        if let Term::Move { owner, index, body } = node
            && let Some(labelled) = Class::labelled(owner, index, body)
        {
            return Ok(labelled);
        }
        self.add_node(node, budget).map(|id| self.class_led_by(id))
    }

    #[inline]
    fn class_led_by(&self, id: Id) -> Class {
        let class = Class { id, label: 0 };
        self.as_move(class).and_then(|(owner, index, body)| Class::labelled(owner, index, body)).unwrap_or(class)
    }

    #[cold]
    fn unlabelled_move(&self, class: Class) -> Option<(Player, u64, Class)> {
        let Term::Move { owner, index, body } = *self.node(class) else { return None };
        Some((owner, index, body))
    }

    /// Each redex that has been recorded, oldest first, with the class of its normal form.
    pub fn redexes(&self) -> impl Iterator<Item = (Cow<'_, ClassTerm>, Class)> {
        let ids = (0..self.facts.len()).map(Id::from).map(|id| (id, self.egraph.find(id)));
        ids.filter(|(id, leader)| id != leader)
            .map(|(id, leader)| (self.egraph.id_to_node(id).node(), self.class_led_by(leader)))
    }

    fn add_node(&mut self, node: ClassTerm, budget: &Budget) -> Result<Id, GameError> {
        let (head, kind) = (Head::of(&node), node.kind(|&child| self.kind(child)));
        let id = self.egraph.add(ENode::new(node));
        if usize::from(id) == self.facts.len() {
            let (node, start) = (self.egraph.id_to_node(id).node(), self.replies.len());
            if head == Head::Dituple {
                self.replies.extend_from_slice(node.subterms());
            }
            let bounds = [start, start + node.split(), self.replies.len()].map(|place| place as u32);
            self.facts.push(Facts { head, kind, progress: Progress::Untouched, bounds });
            u32::try_from(self.replies.len()).map_err(|_| Limit::NumberTooLarge)?;
            budget.spend(Resource::Terms, 2)?;
            budget.spend_on_list(Resource::Terms, 4 * node.subterms().len() as u64)?;
        }
        Ok(id)
    }

    #[inline]
    pub fn rewritten_cut(&self, node: &ClassTerm) -> Option<Class> {
        let Term::Cut { middle, halves } = *node else { return None };
        self.rewritten_cuts.get(&(middle, halves)).copied()
    }

    /// Records that `node`, whose class is `redex`, rewrites to `normal`.
    pub fn merge(&mut self, node: &ClassTerm, redex: Class, normal: Class, budget: &Budget) -> Result<(), GameError> {
        if let Term::Cut { middle, halves } = *node {
            self.rewritten_cuts.insert((middle, halves), normal);
        }
        let id = if normal.label == 0 { normal.id } else { self.add_node(self.node(normal).into_owned(), budget)? };
        // Between classes with equally many parents, egg keeps the first as leader.
        self.egraph.union(id, redex.id);
        self.facts[usize::from(id)].progress = Progress::Normal;
        Ok(())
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

impl Store for Graph {
    type Ref = Class;

    #[inline]
    fn node(&self, class: Class) -> Cow<'_, ClassTerm> {
        match class.split_label() {
            Some((owner, index, body)) => Cow::Owned(Term::Move { owner, index, body }),
            None => self.egraph.id_to_node(class.id).node(),
        }
    }

    #[inline]
    fn replies(&self, dituple: Class, side: Player) -> &[Class] {
        let bounds = &self.facts[usize::from(dituple.id)].bounds;
        &self.replies[bounds[side as usize] as usize..bounds[side as usize + 1] as usize]
    }

    #[inline]
    fn as_move(&self, class: Class) -> Option<(Player, u64, Class)> {
        match class.split_label() {
            None if matches!(self.head(class), Head::Sigma | Head::Pi) => self.unlabelled_move(class),
            labelled => labelled,
        }
    }

    #[inline]
    fn head(&self, class: Class) -> Head {
        match class.label {
            0 => self.facts[usize::from(class.id)].head,
            label if label % 2 == 1 => Head::Sigma,
            _ => Head::Pi,
        }
    }

    #[inline]
    fn kind(&self, class: Class) -> Kind {
        if class.label == 0 { self.facts[usize::from(class.id)].kind } else { Kind::Cross }
    }
}
