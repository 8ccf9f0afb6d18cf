//! One rewrite at a time, at any place in a term, by the same rules that the e-graph runs.

use rustc_hash::FxHashMap;

use super::extract::is_copycat;
use super::interpret::{Cursor, Operands};
use super::normalizer::RewriteError;
use super::program::Operator;
use super::rule_set::RuleSet;
use crate::graph::walk::{need, recurse};
use crate::strategy::terms::subgoals;
use crate::trusted::budget::Resource;
use crate::trusted::game::GameError;
use crate::trusted::kernel::{Judgment, Kernel, Sequent, Term, TermId};

/// Why two terms are the same strategy.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Law {
    /// The rule at this place in its set.
    Rule(usize),
    /// A spelled-out copycat is `1`.
    Copycat,
    /// A `rec` node is its body.
    Unfold,
    /// A redex that has come round again is the strategy of its first rewriting, at this step.
    Repeat(usize),
    /// An arrow between games with known moves is the dituple of its components.
    Components,
    /// The axiom at this place among those that were given.
    Axiom(usize),
}

/// One occurrence of a subterm that a law rewrites.
#[derive(Clone, Debug)]
pub struct Redex {
    /// Which subterm to take at each level.
    pub path: Vec<u32>,
    pub term: TermId,
    pub goal: Sequent,
    pub law: Law,
}

/// How the redexes of a term are numbered, each from left to right.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Order {
    InnerFirst,
    OuterFirst,
}

pub struct Contraction {
    pub result: TermId,
    /// The cuts and combinators that the rule made.
    pub new_redexes: Vec<TermId>,
}

/// Applies a rule once, at the top of a term that it matches.
pub fn contract(kernel: &Kernel, rules: &RuleSet, rule: usize, redex: TermId) -> Result<Contraction, RewriteError> {
    kernel.budget().spend(Resource::Rewrites, 1)?;
    let (mut cursor, mut operands) = (Cursor::new(kernel.terms().get(redex).clone()), Operands::default());
    let mut new_redexes = Vec::new();
    while let Some(instruction) = rules.rules[rule].behaviour.program.get(cursor.next) {
        if let Some(node) = cursor.advance(instruction, &mut operands, kernel.terms(), kernel.games())? {
            let (is_operator, term) = (Operator::of(&node).is_some(), kernel.terms().add(node)?);
            new_redexes.extend(is_operator.then_some(term));
            operands.values.push(term);
        }
    }
    Ok(Contraction { result: operands.values[0], new_redexes })
}

/// Copycats are collapsed last, as they are on the way out of the e-graph.
const PHASES: usize = 2;

#[derive(Clone, Copy)]
struct Census {
    /// The law at the top, in each phase.
    own: [Option<Law>; PHASES],
    /// The redexes in the term as a tree, its own included, up to `u64::MAX`.
    counts: [u64; PHASES],
}

/// Finds the redexes of terms that the kernel has accepted, and that state no sequent.
pub struct Stepper {
    hypotheses: Vec<Sequent>,
    known: FxHashMap<Judgment, Census>,
}

impl Stepper {
    pub fn new(hypotheses: Vec<Sequent>) -> Stepper {
        Stepper { hypotheses, known: FxHashMap::default() }
    }

    fn census(&mut self, kernel: &Kernel, rules: &RuleSet, root: Judgment) -> Result<Census, GameError> {
        recurse(&mut self.known, root, |judgment @ (term, goal), known| {
            let below = need!(known.all(subgoals(kernel, judgment, &self.hypotheses)?));
            let inside = |phase: usize| below.iter().map(|census| census.counts[phase]).fold(0, u64::saturating_add);
            let node = kernel.terms().get(term).clone();
            let is_rec = |&operand: &TermId| matches!(kernel.terms().get(operand), Term::Rec { .. });
            let law = (rules.find_written(kernel.games(), &node, kernel.terms()).map(Law::Rule))
                .or((Operator::of(&node).is_some() && node.subterms().iter().any(is_rec)).then_some(Law::Unfold))
                .or(rules.find(kernel.games(), &node, kernel.terms()).filter(|_| inside(0) == 0).map(Law::Rule));
            let own = [law, is_copycat(kernel, &node, goal)?.then_some(Law::Copycat)];
            let counts = [0, 1].map(|phase| inside(phase).saturating_add(own[phase].is_some().into()));
            Ok(Some(Census { own, counts }))
        })
    }

    /// The phase that a term is in, and how many redexes it has.
    fn phase(&mut self, kernel: &Kernel, rules: &RuleSet, root: Judgment) -> Result<(usize, u64), GameError> {
        let counts = self.census(kernel, rules, root)?.counts;
        let phase = usize::from(counts[0] == 0);
        Ok((phase, counts[phase]))
    }

    pub fn count(&mut self, kernel: &Kernel, rules: &RuleSet, root: Judgment) -> Result<u64, GameError> {
        Ok(self.phase(kernel, rules, root)?.1)
    }

    /// The redex with this number, from 0, if there are so many.
    pub fn nth(
        &mut self,
        kernel: &Kernel,
        rules: &RuleSet,
        mut here: Judgment,
        (order, mut number): (Order, u64),
    ) -> Result<Option<Redex>, GameError> {
        let ((phase, count), mut path) = (self.phase(kernel, rules, here)?, Vec::new());
        if number >= count {
            return Ok(None);
        }
        'descent: loop {
            let own = self.known[&here].own[phase];
            if order == Order::InnerFirst || own.is_none() || number > 0 {
                number -= u64::from(order == Order::OuterFirst && own.is_some());
                for (place, below) in (0..).zip(subgoals(kernel, here, &self.hypotheses)?) {
                    let count = self.known[&below].counts[phase];
                    if number < count {
                        path.push(place);
                        here = below;
                        continue 'descent;
                    }
                    number -= count;
                }
            }
            return Ok(own.map(|law| Redex { path, term: here.0, goal: here.1, law }));
        }
    }
}
