//! From a core term to its checked normal form.

use rustc_hash::{FxHashMap, FxHashSet};

use super::extract::{Extracted, Extraction};
use super::graph::{Class, Graph};
use super::machine::{Machine, Stacks};
use super::program::Rule;
use super::rule_set::RuleSet;
use super::unroll::Unrolled;
use crate::graph::walk::{Entered, Fold};
use crate::strategy::circuit;
use crate::trusted::budget::{Limit, Stage};
use crate::trusted::game::{GameError, Games};
use crate::trusted::kernel::{CycleError, Judgment, Kernel, KernelError, Refused, Sequent, Term, TermId, Terms};

/// Why there is no normal form. With the built-in rules, only a limit or a `match` can be the reason.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RewriteError {
    Game(GameError),
    /// A redex rewrites to a term that holds the same redex.
    Loops {
        rule: usize,
    },
    /// A proof that uses itself beneath a cut comes back to the same cut without having made a move.
    MakesNoMove,
    /// A rule asks for a reply or an option that is not there.
    IndexOutOfRange,
    /// The kernel refuses the result, at this goal.
    IllTyped {
        error: KernelError,
        goal: Sequent,
    },
    /// Unrolling a use of a theorem reached this limit.
    TooLargeToUnroll(Limit),
    /// A theorem has a `match` on a proof of this cross-arrow, whose first move is not known.
    NoFirstMove(Sequent),
    /// A bug, with its cause.
    Internal(&'static str),
}

impl From<Limit> for RewriteError {
    fn from(limit: Limit) -> RewriteError {
        RewriteError::Game(limit.into())
    }
}

impl From<Refused> for RewriteError {
    fn from(refused: Refused) -> RewriteError {
        (refused.error, refused.goal).into()
    }
}

impl From<CycleError> for RewriteError {
    fn from(error: CycleError) -> RewriteError {
        match error {
            CycleError::Refused(refused) => refused.into(),
            _ => RewriteError::Internal("the kernel does not accept the cycles of a normal form"),
        }
    }
}

impl From<GameError> for RewriteError {
    fn from(error: GameError) -> RewriteError {
        RewriteError::Game(error)
    }
}

impl From<(KernelError, Sequent)> for RewriteError {
    fn from((error, goal): (KernelError, Sequent)) -> RewriteError {
        match error {
            KernelError::Game(error) => RewriteError::Game(error),
            _ => RewriteError::IllTyped { error, goal },
        }
    }
}

/// One e-graph, shared by all the terms that it is given.
pub struct Normalizer {
    pub rules: RuleSet,
    pub(super) graph: Graph,
    stacks: Stacks,
    /// The normal form of each term that has been rewritten, by its id.
    pub(super) classes: Vec<Option<Class>>,
    extracted: Extracted,
    /// The term for each circular normal form so far.
    pub(super) closed: FxHashMap<Vec<(circuit::CircuitNode, Sequent)>, TermId>,
    fired: Vec<u64>,
    pub(super) unrolled: Unrolled,
}

impl Normalizer {
    pub fn new(rules: RuleSet) -> Normalizer {
        Normalizer {
            fired: vec![0; rules.rules.len()],
            rules,
            graph: Graph::default(),
            stacks: Stacks::default(),
            classes: Vec::new(),
            extracted: Extracted::default(),
            closed: FxHashMap::default(),
            unrolled: Unrolled::default(),
        }
    }

    /// Normalizes a term that the kernel has accepted at `goal`, and has the kernel check the result.
    pub fn normalize(
        &mut self,
        kernel: &Kernel,
        term: TermId,
        goal: Sequent,
        hypotheses: &[Sequent],
    ) -> Result<TermId, RewriteError> {
        let mut term = self.up_to_recs(kernel, (term, goal), hypotheses)?;
        let contents = kernel.terms().contents(term);
        if contents.circular || contents.operator && kernel.games().has_any_loop() {
            term = self.close(kernel, (term, goal), hypotheses)?;
        }
        kernel.check(term, goal, hypotheses)?;
        Ok(term)
    }

    /// Rewrites a judgment in the e-graph, where a `rec` node is a leaf.
    pub(super) fn up_to_recs(
        &mut self,
        kernel: &Kernel,
        (mut term, goal): Judgment,
        hypotheses: &[Sequent],
    ) -> Result<TermId, RewriteError> {
        term = self.unroll(kernel, (term, goal), hypotheses)?;
        // Beside a hypothesis, a copycat that has just become `1` is a new redex. An incomplete set of
        // rules may spell it out again, so a round that gives nothing new is the last.
        let mut seen = FxHashSet::default();
        loop {
            kernel.budget().enter(Stage::Rewrite);
            self.classes.resize(self.classes.len().max(term.index() + 1), None);
            let class = Rewriting { normalizer: self, games: kernel.games(), terms: kernel.terms() }.fold(term)?;
            kernel.budget().enter(Stage::Recheck);
            let (graph, memo) = (&self.graph, &mut self.extracted);
            term = Extraction { graph, kernel, hypotheses, memo, premises: Vec::new() }.fold((class, goal))?;
            if self.rules.redex_in(kernel, term).is_none() || !seen.insert(term) {
                return Ok(term);
            }
        }
    }

    /// Each rule, with how often it has fired.
    pub fn fired(&self) -> impl Iterator<Item = (&Rule, u64)> {
        self.rules.rules.iter().zip(self.fired.iter().copied())
    }

    /// The numbers of e-nodes and of classes.
    pub fn size(&self) -> (usize, usize) {
        (self.graph.node_count(), self.graph.class_count())
    }
}

/// Adds a term to the e-graph from its leaves up, rewriting each node as it goes in.
struct Rewriting<'a> {
    normalizer: &'a mut Normalizer,
    games: &'a Games,
    terms: &'a Terms,
}

impl Fold for Rewriting<'_> {
    type Key = TermId;
    type Plan = ();
    type Value = Class;
    type Error = RewriteError;

    fn enter(&mut self, term: TermId, children: &mut Vec<TermId>) -> Result<Entered<Self>, RewriteError> {
        if let Some(class) = self.normalizer.classes[term.index()] {
            return Ok(Entered::Done(class));
        }
        children.extend(self.terms.get(term).subterms());
        Ok(Entered::Descend(()))
    }

    fn leave(&mut self, term: TermId, (): (), subterms: &[Class]) -> Result<Class, RewriteError> {
        let Normalizer { rules, graph, stacks, classes, fired, .. } = &mut *self.normalizer;
        let class = match self.terms.get(term) {
            Term::Stated { .. } => subterms[0],
            node => {
                Machine { rules, graph, games: self.games, stacks, fired }.normalize(node.with_subterms(subterms))?
            }
        };
        classes[term.index()] = Some(class);
        Ok(class)
    }
}
