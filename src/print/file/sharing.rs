//! Chooses the subterms that get a `proof` statement of their own.
//!
//! A name stands for a term at one sequent, so the graph here has a node for each large subterm and its
//! goal. No choice depends on how long a name is: reading the file back then leads to the same choices.

use std::rc::Rc;

use indexmap::IndexSet;
use rustc_hash::FxHashMap;

use super::names::Names;
use super::{Entry, PrintError, list_keys};
use crate::environment::{Environment, whole_name};
use crate::graph::walk::{Entered, Fold, NodeMemo};
use crate::print::naming::{Key, Naming};
use crate::trusted::game::{GameError, GameId};
use crate::trusted::kernel::{self, Kernel, KernelError, Sequent, Term, TermId, Terms, rules};

/// Rough widths in characters: of a name, and of a `proof` statement apart from its term.
const NAME: u64 = 8;
const STATEMENT: u64 = 60;

/// A term that is narrower reads better than any name for it.
const NARROWEST: u64 = 40;

/// Helpers of a proof with a longer name are called `step_1` and so on.
const LONGEST_STEM: usize = 24;

pub type NodeId = u32;

/// The arguments with which a lemma uses its own helpers, and the sequents of its hypotheses.
pub type Header = (String, Vec<Sequent>);

struct Node {
    term: TermId,
    goal: Sequent,
    header: usize,
    /// Where its subterms' nodes start in `Sharing::beneath`.
    first: usize,
    uses: u64,
    width: u64,
    /// Set once its statement has been printed.
    name: Option<Box<str>>,
}

/// One of the user's proofs.
#[derive(Clone, Copy)]
struct Root {
    node: Option<NodeId>,
    /// How many nodes there are once it is done.
    end: usize,
    /// Whether later proofs refer to its node by its name.
    lends_name: bool,
}

/// Nodes come after their subterms', in the order of the proofs that first need them.
#[derive(Default)]
pub struct Sharing {
    nodes: Vec<Node>,
    beneath: Vec<Option<NodeId>>,
    /// In a lemma with lists, the form that names a move or a reply in place of its number: by node and place.
    keys: FxHashMap<(NodeId, usize), Key<'static>>,
    headers: IndexSet<Header>,
    roots: Vec<Root>,
    /// The width of each term written out in full.
    full_widths: Vec<u64>,
    expand: bool,
}

/// The width of a node apart from its subterms.
fn own_width(node: &Term) -> u64 {
    match node {
        Term::Identity => 1,
        Term::Move { .. } => 3,
        _ => 4 + 2 * node.subterms().len() as u64,
    }
}

/// A term without the moves in front of it, and their width.
fn after_moves(terms: &Terms, mut term: TermId) -> (TermId, u64) {
    let mut width = 0;
    while let node @ &Term::Move { body, .. } = terms.get(term) {
        (term, width) = (body, width + own_width(node));
    }
    (term, width)
}

impl Sharing {
    pub fn new(
        env: &Environment,
        entries: &[Entry],
        goals: &[Sequent],
        headers: &[Header],
        expand: bool,
    ) -> Result<Sharing, PrintError> {
        let mut sharing = Sharing { expand, ..Sharing::default() };
        for node in env.kernel.terms().iter() {
            let widths = node.subterms().iter().map(|subterm| sharing.full_widths[subterm.index()]);
            sharing.full_widths.push(widths.fold(own_width(node), u64::saturating_add));
        }
        let mut known = NodeMemo::default();
        for ((Entry { span, proof, term, .. }, &goal), header) in entries.iter().zip(goals).zip(headers) {
            let has_lists = proof.has_lists;
            let header = sharing.headers.insert_full(header.clone()).0;
            let mut builder = Builder {
                sharing: &mut sharing,
                kernel: &env.kernel,
                known: &mut known,
                header,
                has_lists,
                is_printable: true,
                premises: Vec::new(),
            };
            let root = if expand && !has_lists { None } else { builder.fold((*term, goal))? };
            if !builder.is_printable {
                return Err(PrintError::Lemma(*span, super::Obstacle::NumberAfterList));
            }
            sharing.roots.push(Root { node: root, end: sharing.nodes.len(), lends_name: false });
        }
        Ok(sharing)
    }

    /// For each proof, the subterms to define just before it.
    pub fn choose_helpers(
        &mut self,
        env: &Environment,
        entries: &[Entry],
        names: &mut Names,
    ) -> Vec<Vec<(NodeId, Rc<str>)>> {
        let terms = env.kernel.terms();
        let mut next = 0;
        let mut helpers = vec![Vec::new(); entries.len()];
        for (place, &Entry { ref name, ref proof, term, .. }) in entries.iter().enumerate() {
            let Root { node: root, end, .. } = self.roots[place];
            let name = whole_name(name);
            if proof.has_lists {
                next = end;
                continue;
            }
            let stem = if name.len() > LONGEST_STEM { "step_".to_owned() } else { format!("{name}_") };
            // A proof's own name serves for its whole term, unless a lemma's variable hides it.
            let own = root.filter(|&root| self.nodes[root as usize].term == term && !names.is_local(name));
            // A part has no name of its own that is in scope throughout.
            let own = own.filter(|_| !entries[place].is_part());
            for id in next..end {
                let width = self.width(terms, &self.nodes[id]);
                let pays = width >= NARROWEST && (self.nodes[id].uses - 1).saturating_mul(width - NAME) > STATEMENT;
                let is_helper = pays && own != Some(id as NodeId);
                if is_helper {
                    helpers[place].push((id as NodeId, names.fresh(&stem)));
                }
                self.nodes[id].width = if is_helper { NAME } else { width };
            }
            next = end;
            if let Some(own) = own.map(|own| &mut self.nodes[own as usize]).filter(|own| own.width >= NARROWEST) {
                own.width = NAME;
                self.roots[place].lends_name = true;
            }
        }
        helpers
    }

    fn width(&self, terms: &Terms, node: &Node) -> u64 {
        let subterms = terms.get(node.term).subterms().iter().zip(&self.beneath[node.first..]);
        let widths = subterms.map(|(&subterm, beneath)| match beneath {
            Some(beneath) => after_moves(terms, subterm).1.saturating_add(self.nodes[*beneath as usize].width),
            None => self.full_widths[subterm.index()],
        });
        widths.fold(own_width(terms.get(node.term)), u64::saturating_add)
    }

    /// A lower bound on the size of the output, so that a hopeless one is refused at once.
    pub fn least_size(&self, entries: &[Entry]) -> u64 {
        let widths = entries.iter().filter(|_| self.expand).map(|entry| self.full_widths[entry.term.index()] / 2);
        widths.fold(0, u64::saturating_add)
    }

    /// The games that name moves and replies.
    pub fn forms(&self) -> Vec<GameId> {
        let mut forms: Vec<GameId> =
            self.keys.values().filter_map(|key| if let Key::Form(form) = *key { Some(form) } else { None }).collect();
        forms.sort_unstable();
        forms
    }

    pub fn judgment(&self, node: NodeId) -> (TermId, Sequent) {
        (self.nodes[node as usize].term, self.nodes[node as usize].goal)
    }

    pub fn root(&self, place: usize) -> Option<NodeId> {
        self.roots[place].node
    }

    /// The node that later proofs refer to by this proof's name.
    pub fn named_by(&self, place: usize) -> Option<NodeId> {
        self.root(place).filter(|_| self.roots[place].lends_name)
    }

    /// From now on, the node is written as this name.
    pub fn announce(&mut self, node: NodeId, name: &str) {
        let node = &mut self.nodes[node as usize];
        node.name = Some(format!("{name}{}", self.headers[node.header].0).into());
    }
}

impl Naming for Sharing {
    type Mark = NodeId;

    fn name(&self, node: NodeId) -> Option<&str> {
        self.nodes[node as usize].name.as_deref()
    }

    fn term(&self, node: NodeId) -> TermId {
        self.nodes[node as usize].term
    }

    fn key(&self, node: NodeId, place: usize) -> Option<Key<'_>> {
        self.keys.get(&(node, place)).copied()
    }

    fn beneath(&self, node: NodeId, place: usize) -> Option<NodeId> {
        self.beneath[self.nodes[node as usize].first + place]
    }
}

struct Builder<'a> {
    sharing: &'a mut Sharing,
    kernel: &'a Kernel,
    known: &'a mut NodeMemo<(Sequent, u32), NodeId>,
    header: usize,
    /// In a lemma with lists, every subterm has a node, moves too, and none gets a name.
    has_lists: bool,
    is_printable: bool,
    premises: Vec<Sequent>,
}

impl Builder<'_> {
    /// Notes the forms for the node that is about to be added.
    fn add_list_keys(&mut self, term: TermId, goal: Sequent) -> Result<(), GameError> {
        let id = self.sharing.nodes.len() as NodeId;
        match list_keys::keys(self.kernel, term, goal)? {
            Some(keys) => self.sharing.keys.extend(keys.into_iter().map(|(place, key)| ((id, place), key))),
            None => self.is_printable = false,
        }
        Ok(())
    }
}

impl Fold for Builder<'_> {
    type Key = (TermId, Sequent);
    type Plan = ();
    type Value = Option<NodeId>;
    type Error = GameError;

    fn enter(&mut self, (term, goal): Self::Key, children: &mut Vec<Self::Key>) -> Result<Entered<Self>, GameError> {
        let terms = self.kernel.terms();
        let node = terms.get(term);
        if self.sharing.full_widths[term.index()] < NARROWEST && !self.has_lists {
            return Ok(Entered::Done(None));
        }
        // Most nodes are moves to a strategy that has a node already.
        let named = match *node {
            Term::Move { .. } if self.has_lists => None,
            Term::Move { owner, index, body } => {
                rules::first_move(self.kernel.games(), owner, index, goal).ok().map(|after| (body, after))
            }
            _ => Some((term, goal)),
        };
        if let Some(known) = named.and_then(|(term, goal)| self.known.get(term.index(), (goal, self.header as u32))) {
            self.sharing.nodes[known as usize].uses += 1;
            return Ok(Entered::Done(Some(known)));
        }
        let kind_of = |&subterm: &TermId| terms.contents(subterm).kind;
        let hypotheses = &self.sharing.headers[self.header].1;
        match kernel::premises(self.kernel.games(), node, kind_of, goal, hypotheses, &mut self.premises) {
            Ok(()) => children.extend(node.subterms().iter().copied().zip(self.premises.iter().copied())),
            Err(KernelError::Game(error)) => return Err(error),
            Err(error) => unreachable!("a printed term has been checked, yet: {error:?}"),
        }
        Ok(Entered::Descend(()))
    }

    fn leave(
        &mut self,
        (term, goal): Self::Key,
        (): (),
        beneath: &[Option<NodeId>],
    ) -> Result<Option<NodeId>, GameError> {
        if self.has_lists {
            self.add_list_keys(term, goal)?;
        } else if matches!(self.kernel.terms().get(term), Term::Move { .. }) {
            return Ok(beneath[0]);
        }
        let Sharing { nodes, beneath: all_beneath, .. } = &mut *self.sharing;
        let id = nodes.len() as NodeId;
        nodes.push(Node { term, goal, header: self.header, first: all_beneath.len(), uses: 1, width: 0, name: None });
        all_beneath.extend(beneath);
        self.known.insert(term.index(), (goal, self.header as u32), id);
        Ok(Some(id))
    }
}
