//! Finds the key of each move and reply in a term, and hands them to the writer of terms.

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::move_keys::{MoveKeys, ReplyKey};
use super::naming::{Key, Naming};
use crate::strategy::terms::subgoals;
use crate::trusted::budget::Resource;
use crate::trusted::game::{GameError, Player};
use crate::trusted::kernel::{Judgment, Kernel, Term, TermId, Terms};

/// A key depends on the goal as well as on the term, so this has a node for each judgment.
#[derive(Default)]
pub struct KeyTable {
    judgments: IndexSet<Judgment, FxBuildHasher>,
    /// For each node, those of its subterms.
    beneath: Vec<Box<[usize]>>,
    /// By node and subterm.
    keys: FxHashMap<(usize, usize), ReplyKey>,
}

impl KeyTable {
    /// Adds the keys of a judgment that the kernel has checked.
    pub fn add(&mut self, kernel: &Kernel, move_keys: MoveKeys, root: Judgment) -> Result<(), GameError> {
        self.judgments.insert(root);
        while let Some(&judgment @ (term, _)) = self.judgments.get_index(self.beneath.len()) {
            kernel.budget().spend(Resource::Steps, 1)?;
            let node = kernel.terms().get(term);
            // Only a leaf asks for the hypotheses.
            let premises = if node.subterms().is_empty() { Vec::new() } else { subgoals(kernel, judgment, &[])? };
            self.add_keys(move_keys, node, judgment)?;
            let beneath = premises.into_iter().map(|premise| self.judgments.insert_full(premise).0).collect();
            self.beneath.push(beneath);
        }
        Ok(())
    }

    fn add_keys(&mut self, move_keys: MoveKeys, node: &Term, (_, goal): Judgment) -> Result<(), GameError> {
        let number = self.beneath.len();
        match *node {
            Term::Move { owner, index, .. } => {
                if let Some(text) = move_keys.of_move(goal.left_moves_in(owner), owner, index)? {
                    self.keys.insert((number, 0), ReplyKey::Text(text));
                }
            }
            Term::Dituple { ref replies, .. } => {
                for (owner, start) in [(Player::Left, 0), (Player::Right, node.split())] {
                    let Some(keys) = move_keys.of_replies(goal.right_moves_in(owner), owner)? else { continue };
                    // One key cannot give two replies.
                    let agrees = |(index, key): (usize, &ReplyKey)| match key {
                        ReplyKey::SameAs(first) => replies[start + first] == replies[start + index],
                        ReplyKey::Text(_) => true,
                    };
                    if keys.iter().enumerate().all(agrees) {
                        self.keys.extend((start..).map(|place| (number, place)).zip(keys));
                    }
                }
            }
            _ => {}
        }
        Ok(())
    }
}

/// Another naming, with a table's keys added to it.
pub struct Keyed<'a, N> {
    pub inner: &'a N,
    pub table: &'a KeyTable,
    pub terms: &'a Terms,
}

#[derive(Clone, Copy)]
pub struct KeyedMark<M> {
    node: usize,
    inner: Option<M>,
}

impl<N: Naming> Keyed<'_, N> {
    /// The mark of a judgment that is in the table.
    pub fn mark(&self, judgment: Judgment, inner: Option<N::Mark>) -> KeyedMark<N::Mark> {
        KeyedMark { node: self.table.judgments.get_index_of(&judgment).expect("the judgment was added"), inner }
    }

    /// The inner mark, unless this is a move and that is its body's.
    fn own_inner(&self, mark: KeyedMark<N::Mark>) -> Option<N::Mark> {
        let term = self.term(mark);
        let is_move = matches!(self.terms.get(term), Term::Move { .. });
        mark.inner.filter(|&inner| !is_move || self.inner.term(inner) == term)
    }
}

impl<N: Naming> Naming for Keyed<'_, N> {
    type Mark = KeyedMark<N::Mark>;

    fn name(&self, mark: Self::Mark) -> Option<&str> {
        self.inner.name(self.own_inner(mark)?)
    }

    fn term(&self, mark: Self::Mark) -> TermId {
        self.table.judgments[mark.node].0
    }

    fn key(&self, mark: Self::Mark, place: usize) -> Option<Key<'_>> {
        match self.table.keys.get(&(mark.node, place)) {
            Some(ReplyKey::Text(text)) => Some(Key::Text(text)),
            Some(ReplyKey::SameAs(_)) => Some(Key::Answered),
            None => self.inner.key(self.own_inner(mark)?, place),
        }
    }

    fn beneath(&self, mark: Self::Mark, place: usize) -> Option<Self::Mark> {
        let inner = match self.own_inner(mark) {
            Some(own) => self.inner.beneath(own, place),
            None => mark.inner,
        };
        Some(KeyedMark { node: self.table.beneath[mark.node][place], inner })
    }
}
