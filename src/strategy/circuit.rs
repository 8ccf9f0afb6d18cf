//! A strategy as a graph that may have cycles, and the smallest circular term for it.

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::terms::subgoals;
use crate::graph::refine::unfoldings;
use crate::graph::walk::{need, recurse};
use crate::trusted::budget::{Limit, Resource};
use crate::trusted::cycles::{Successors, components};
use crate::trusted::game::{GameError, Player};
use crate::trusted::kernel::{CycleError, Judgment, Kernel, KernelError, Kind, Refused, Sequent, Term, TermId};

#[derive(Clone, PartialEq, Eq, Hash)]
pub enum CircuitNode {
    /// A term that leads back to no other node.
    Finite(TermId),
    Open(Term<u32>),
}

impl CircuitNode {
    fn children(&self) -> &[u32] {
        if let CircuitNode::Open(node) = self { node.subterms() } else { &[] }
    }

    fn with_children(&self, children: impl Fn(u32) -> u32) -> CircuitNode {
        let CircuitNode::Open(node) = self else { return self.clone() };
        CircuitNode::Open(node.with_subterms(&node.subterms().iter().map(|&child| children(child)).collect::<Vec<_>>()))
    }
}

/// Each node keeps the rule at its head, given its goal.
pub struct Circuit {
    pub nodes: Vec<(CircuitNode, Sequent)>,
    pub roots: Vec<u32>,
}

impl Circuit {
    /// Walks valid judgments. `resolve` gives one that is the same strategy, and neither a `rec` node nor a stated sequent.
    pub fn explore<E: From<GameError> + From<Limit>>(
        kernel: &Kernel,
        (roots, hypotheses): (&[Judgment], &[Sequent]),
        mut resolve: impl FnMut(&Kernel, Judgment) -> Result<Judgment, E>,
    ) -> Result<Circuit, E> {
        let (mut found, mut numbers) = (IndexSet::<Judgment, FxBuildHasher>::default(), FxHashMap::default());
        let (mut nodes, mut pending, mut own_roots) = (Vec::<(CircuitNode, Sequent)>::new(), roots.to_vec(), None);
        let mut parent: Option<Judgment> = None;
        loop {
            let mut children = Vec::new();
            for judgment in pending.drain(..) {
                kernel.budget().spend(Resource::Steps, 1)?;
                children.push(match numbers.get(&judgment) {
                    Some(&number) => number,
                    None => *numbers.entry(judgment).or_insert(found.insert_full(resolve(kernel, judgment)?).0 as u32),
                });
            }
            match parent {
                None => own_roots = Some(children),
                Some((term, goal)) if is_finite(kernel, (term, goal)) => nodes.push((CircuitNode::Finite(term), goal)),
                Some((term, goal)) => {
                    nodes.push((CircuitNode::Open(kernel.terms().get(term).with_subterms(&children)), goal))
                }
            }
            parent = found.get_index(nodes.len()).copied();
            match parent {
                None => return Ok(Circuit { nodes, roots: own_roots.unwrap_or_default() }),
                Some(judgment) if is_finite(kernel, judgment) => {}
                Some(judgment) => pending = subgoals(kernel, judgment, hypotheses)?,
            }
        }
    }

    /// Turns each spelled-out copycat into `1`. Copying for ever is the copycat only between games of one form.
    fn collapse_copycats(&mut self, kernel: &Kernel) -> Result<(), GameError> {
        let (mut copies, mut followed, mut failed) = (vec![true; self.nodes.len()], Vec::new(), Vec::new());
        for (number, (node, _)) in (0..).zip(&self.nodes) {
            let mut copy = |owner, side: &[u32]| {
                (0..).zip(side).all(|(place, &reply)| match &self.nodes[reply as usize].0 {
                    &CircuitNode::Open(Term::Move { owner: moved, index, body }) => {
                        followed.push((body, number));
                        (moved, index) == (owner, place)
                    }
                    &CircuitNode::Finite(term) => {
                        *kernel.terms().get(term) == Term::Move { owner, index: place, body: TermId::IDENTITY }
                    }
                    CircuitNode::Open(_) => false,
                })
            };
            let is_copy = match node {
                CircuitNode::Finite(TermId::IDENTITY) => true,
                CircuitNode::Open(Term::Dituple { split, replies }) => {
                    copy(Player::Left, &replies[..*split as usize]) && copy(Player::Right, &replies[*split as usize..])
                }
                _ => false,
            };
            if !is_copy {
                failed.push(number);
            }
        }
        let parents = Successors::new(self.nodes.len(), followed.into_iter());
        while let Some(node) = failed.pop() {
            if std::mem::take(&mut copies[node as usize]) {
                failed.extend(parents.of(node as usize));
            }
        }
        for ((node, goal), _) in self.nodes.iter_mut().zip(copies).filter(|&(_, copies)| copies) {
            if kernel.games().same(goal.source, goal.target)? {
                *node = CircuitNode::Finite(TermId::IDENTITY);
            }
        }
        Ok(())
    }

    /// The same strategies with each arrow just once for each form of its goal, numbered in the order of a search.
    pub fn minimal(mut self, kernel: &Kernel) -> Result<Circuit, GameError> {
        self.collapse_copycats(kernel)?;
        let labels = self.nodes.iter().map(|(node, _)| node.with_children(|_| 0));
        let classes = unfoldings(labels, |node| self.nodes[node].0.children(), kernel.budget())?;
        let (mut kept, mut numbers, mut members) =
            (Vec::new(), FxHashMap::default(), FxHashMap::<u32, Vec<u32>>::default());
        let mut number = |node: u32, kept: &mut Vec<u32>| -> Result<u32, GameError> {
            if let Some(&number) = numbers.get(&node) {
                return Ok(number);
            }
            let (goal, alike) = (self.nodes[node as usize].1, members.entry(classes[node as usize]).or_default());
            for &number in alike.iter() {
                let other = self.nodes[kept[number as usize] as usize].1;
                if kernel.games().same(goal.source, other.source)? && kernel.games().same(goal.target, other.target)? {
                    return Ok(*numbers.entry(node).or_insert(number));
                }
            }
            if self.may_be_rec(node) {
                alike.push(kept.len() as u32);
            }
            kept.push(node);
            Ok(*numbers.entry(node).or_insert(kept.len() as u32 - 1))
        };
        let roots = self.roots.iter().map(|&root| number(root, &mut kept)).collect::<Result<_, _>>()?;
        let mut nodes = Vec::new();
        while let Some((node, goal)) = kept.get(nodes.len()).map(|&node| &self.nodes[node as usize]) {
            let children =
                node.children().iter().map(|&child| number(child, &mut kept)).collect::<Result<Vec<_>, _>>()?;
            nodes.push((
                if let CircuitNode::Open(node) = node {
                    CircuitNode::Open(node.with_subterms(&children))
                } else {
                    node.clone()
                },
                *goal,
            ));
        }
        Ok(Circuit { nodes, roots })
    }

    /// The smallest term for each root. If the kernel refuses their cycles, no theorem will come of them.
    pub fn checked_terms(self, kernel: &Kernel) -> Result<Vec<TermId>, GameError> {
        let roots = self.minimal(kernel)?.to_terms(kernel, false)?;
        if let Err(CycleError::Refused(Refused { error: KernelError::Game(error), .. })) =
            kernel.check_cycles(&roots, &[])
        {
            Err(error)
        } else {
            Ok(roots)
        }
    }

    /// An arrow that does more than hand over to the copycat. Every cycle has one.
    fn may_be_rec(&self, node: u32) -> bool {
        let is_copy = |node: u32| self.nodes[node as usize].0 == CircuitNode::Finite(TermId::IDENTITY);
        let (node, goal) = &self.nodes[node as usize];
        goal.kind == Kind::Arrow
            && node
                .children()
                .iter()
                .any(|&reply| !matches!(self.nodes[reply as usize].0.children(), &[body] if is_copy(body)))
    }

    /// A term for each root, whose cycles the kernel has yet to check. Each arrow on a cycle is a `rec` node, and so
    /// is each that is used twice if `names_shared`.
    pub fn to_terms(&self, kernel: &Kernel, names_shared: bool) -> Result<Vec<TermId>, GameError> {
        let edges =
            || (0..).zip(&self.nodes).flat_map(|(from, (node, _))| node.children().iter().map(move |&to| (from, to)));
        let component = components(self.nodes.len(), edges());
        let mut uses = vec![0u32; self.nodes.len()];
        let is_move = |node: u32| matches!(self.nodes[node as usize].0, CircuitNode::Open(Term::Move { .. }));
        for (from, to) in edges() {
            let used = if is_move(to) { self.nodes[to as usize].0.children()[0] } else { to };
            uses[used as usize] += u32::from(names_shared && !is_move(from));
            uses[to as usize] += 2 * u32::from(component[from as usize] == component[to as usize]);
        }
        let (mut terms, mut recs) = (FxHashMap::default(), Vec::new());
        for node in (0..self.nodes.len() as u32).filter(|&node| uses[node as usize] > 1 && self.may_be_rec(node)) {
            recs.push((node, *terms.entry(node).or_insert(kernel.terms().reserve_rec(self.nodes[node as usize].1)?)));
        }
        let mut build = |kernel: &Kernel, node: u32| {
            recurse(&mut terms, node, |node, known| match &self.nodes[node as usize].0 {
                CircuitNode::Finite(term) => Ok(Some(*term)),
                CircuitNode::Open(node) => {
                    kernel.terms().add(node.with_subterms(&need!(known.all(node.subterms().iter().copied())))).map(Some)
                }
            })
        };
        for (node, rec) in recs {
            let CircuitNode::Open(node) = &self.nodes[node as usize].0 else { continue };
            let subterms = node.subterms().iter().map(|&child| build(kernel, child)).collect::<Result<Vec<_>, _>>()?;
            let body = kernel.terms().add(node.with_subterms(&subterms))?;
            kernel.terms().define(rec, body);
        }
        self.roots.iter().map(|&root| build(kernel, root)).collect()
    }
}

/// Whether nothing in a judgment can come round again.
fn is_finite(kernel: &Kernel, (term, goal): Judgment) -> bool {
    let contents = kernel.terms().contents(term);
    term == TermId::IDENTITY
        || !(contents.circular || contents.operator && kernel.games().has_any_loop() || goal.has_loops(kernel.games()))
}

/// The judgment beneath any `rec` nodes and stated sequents at the head of a valid one.
pub fn unwrapped(kernel: &Kernel, mut judgment: Judgment) -> Judgment {
    while let &(Term::Rec { sequent, .. } | Term::Stated { sequent, .. }) = kernel.terms().get(judgment.0) {
        judgment = (kernel.terms().below(judgment.0)[0], sequent);
    }
    judgment
}
