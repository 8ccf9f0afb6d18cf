//! The e-graph of one term, with every redex in it, to be looked at.

use std::borrow::Cow;

use rustc_hash::FxHashMap;

use super::interpret::Store;
use super::normalizer::{Normalizer, RewriteError};
use super::rule_set::RuleSet;
use crate::graph::walk::{need, recurse};
use crate::trusted::game::{GameError, Games};
use crate::trusted::kernel::{Kernel, Sequent, TermId, Terms};

pub use super::graph::{Class, ClassTerm};

pub struct Snapshot {
    normalizer: Normalizer,
    root: Class,
    redexes: FxHashMap<Class, Vec<ClassTerm>>,
    terms: FxHashMap<Class, TermId>,
}

impl Snapshot {
    /// Normalizes a term that the kernel has accepted at `goal`, in an e-graph of its own.
    pub fn new(
        rules: RuleSet,
        kernel: &Kernel,
        (term, goal): (TermId, Sequent),
        hypotheses: &[Sequent],
    ) -> Result<Snapshot, RewriteError> {
        let mut normalizer = Normalizer::new(rules);
        normalizer.graph.records_every_redex = true;
        normalizer.normalize(kernel, term, goal, hypotheses)?;
        let mut redexes: FxHashMap<Class, Vec<ClassTerm>> = FxHashMap::default();
        for (redex, class) in normalizer.graph.redexes() {
            redexes.entry(class).or_default().push(redex.into_owned());
        }
        let root = normalizer.classes[term.index()].expect("the term has been rewritten");
        Ok(Snapshot { normalizer, root, redexes, terms: FxHashMap::default() })
    }

    /// The class of the whole term.
    pub fn root(&self) -> Class {
        self.root
    }

    /// The class of one of its subterms.
    pub fn class_of(&self, term: TermId) -> Option<Class> {
        *self.normalizer.classes.get(term.index())?
    }

    /// The one e-node of a class that no rule rewrites.
    pub fn normal_node(&self, class: Class) -> Cow<'_, ClassTerm> {
        self.normalizer.graph.node(class)
    }

    /// The other e-nodes of a class, oldest first.
    pub fn redexes(&self, class: Class) -> &[ClassTerm] {
        self.redexes.get(&class).map_or(&[], Vec::as_slice)
    }

    /// The name of the rule that rewrites an e-node.
    pub fn rule(&self, games: &Games, node: &ClassTerm) -> Option<&str> {
        let Normalizer { rules, graph, .. } = &self.normalizer;
        rules.find(games, node, graph).map(|rule| &*rules.rules[rule].name)
    }

    /// A class's normal form. A class has no sequent, so a copycat stays spelled out.
    pub fn normal_form(&mut self, terms: &Terms, class: Class) -> Result<TermId, GameError> {
        recurse(&mut self.terms, class, |class, known| {
            let node = self.normalizer.graph.node(class);
            let subterms = need!(known.all(node.subterms().iter().copied()));
            terms.add(node.with_subterms(&subterms)).map(Some)
        })
    }
}
