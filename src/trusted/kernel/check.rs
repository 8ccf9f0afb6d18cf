//! Applies the rules to a whole term.

use std::cell::RefCell;
use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::theorem::Grounds;
use super::{
    Combinator, Condition, Instance, KernelError, Kind, Refused, Sequent, SideConditions, Term, TermId, Terms, rules,
};
use crate::trusted::arena::Arena;
use crate::trusted::arithmetic::Arithmetic;
use crate::trusted::budget::{Budget, Resource};
use crate::trusted::game::{Convention, Games};
use crate::trusted::induction::Declared;

/// A term, with what it must prove.
pub type Judgment = (TermId, Sequent);

/// The games, the terms, and what has been checked of them.
///
/// Only shared references to the two stores are given out, so nobody can change the meaning of an id under the memo.
pub struct Kernel {
    games: Games,
    terms: Terms,
    arithmetic: Arithmetic,
    pub(in crate::trusted) theorems: Arena<Declared>,
    /// Judgments that hold with no hypothesis and no open condition, and those of the check under way.
    accepted: RefCell<FxHashSet<Judgment>>,
    /// What each proved term rests on, so that a chain of proofs is walked only once.
    pub(super) grounds: RefCell<FxHashMap<TermId, Rc<Grounds>>>,
    /// Its address tells this kernel from any other, in which the same ids mean other things.
    pub(super) identity: Rc<()>,
}

impl Kernel {
    pub fn new(budget: Rc<Budget>) -> Kernel {
        Kernel {
            games: Games::new(budget.clone()),
            arithmetic: Arithmetic::new(budget.clone()),
            theorems: Arena::default(),
            terms: Terms::new(budget),
            accepted: RefCell::default(),
            grounds: RefCell::default(),
            identity: Rc::default(),
        }
    }

    #[inline]
    pub fn games(&self) -> &Games {
        &self.games
    }

    #[inline]
    pub fn terms(&self) -> &Terms {
        &self.terms
    }

    pub fn arithmetic(&self) -> &Arithmetic {
        &self.arithmetic
    }

    #[inline]
    pub fn budget(&self) -> &Rc<Budget> {
        self.games.budget()
    }

    /// Checks under this convention from now on. A theorem keeps the one that it was made under.
    pub fn adopt(&self, convention: Convention) {
        if convention != self.games.convention() {
            self.accepted.borrow_mut().clear();
            self.games.set_convention(convention);
        }
    }

    /// Checks each step that is written in `term`. That proves nothing yet: the term may have holes, unchecked cycles
    /// or open conditions. Only [`Kernel::prove`] does.
    pub fn check(&self, term: TermId, goal: Sequent, hypotheses: &[Sequent]) -> Result<(), Refused> {
        self.open_conditions((term, goal), hypotheses).map(drop)
    }

    /// Checks each step, and gives the side conditions that depend on variables.
    pub(super) fn open_conditions(&self, root: Judgment, hypotheses: &[Sequent]) -> Result<Vec<Condition>, Refused> {
        let mut visited = Vec::new();
        let result = self.visit(root, hypotheses, &mut visited);
        // A later check must not skip a failure or a condition, nor trust hypotheses or cycles that were only supposed.
        let is_unconditional = result.as_ref().is_ok_and(Vec::is_empty);
        let mut accepted = self.accepted.borrow_mut();
        for judgment in visited {
            let contents = self.terms.contents(judgment.0);
            if !is_unconditional || contents.hypothesis || contents.unchecked_rec {
                accepted.remove(&judgment);
            }
        }
        result
    }

    fn visit(
        &self,
        root: Judgment,
        hypotheses: &[Sequent],
        visited: &mut Vec<Judgment>,
    ) -> Result<Vec<Condition>, Refused> {
        let mut accepted = self.accepted.borrow_mut();
        let mut conditions = SideConditions::new(&self.games);
        let mut pending = vec![root];
        let mut goals = Vec::new();
        while let Some(judgment @ (term, goal)) = pending.pop() {
            let node = self.terms.get(term);
            // These two cost less to check again than to look up, and they cannot branch.
            if !matches!(node, Term::Identity | Term::Move { .. }) {
                if !accepted.insert(judgment) {
                    continue;
                }
                visited.push(judgment);
            }
            let kind_of = |&subterm: &TermId| self.terms.contents(subterm).kind;
            premises(&self.games, node, kind_of, goal, hypotheses, &mut goals)
                .and_then(|()| conditions.check(node, goal))
                .and_then(|()| if let Term::Instance(instance, _) = node { self.confirm(instance) } else { Ok(()) })
                .map_err(|error| Refused { term, goal, error })?;
            pending.extend(node.subterms().iter().copied().zip(goals.iter().copied()));
            if let Term::Rec { sequent, .. } = *node
                && self.needs_another_look(term)
            {
                pending.push((self.terms.below(term)[0], sequent));
            }
        }
        Ok(conditions.into_open())
    }

    /// Whether the theorem is proved, and says at these arguments what `instance` claims that it does.
    fn confirm(&self, instance: &Instance) -> Result<(), KernelError> {
        let (hypotheses, conclusion) = self.theorem_at(instance.theorem, &instance.arguments)?;
        if hypotheses.len() != instance.hypotheses.len() {
            return Err(KernelError::WrongArity { expected: hypotheses.len(), found: instance.hypotheses.len() });
        }
        for (&given, needed) in instance.hypotheses.iter().zip(hypotheses) {
            rules::conversion(&self.games, given, needed)?;
        }
        rules::conversion(&self.games, conclusion, instance.sequent)
    }

    /// Whether the body of an accepted `rec` node must be checked again. It was checked under some hypotheses and some
    /// convention, which need not be these, and a dituple in misère play or a combinator may have left a condition open.
    fn needs_another_look(&self, rec: TermId) -> bool {
        let contents = self.terms.contents(rec);
        !contents.unchecked_rec && (contents.hypothesis || contents.operator || self.games.convention().is_misere())
    }
}

/// Applies the rule at the head of `node`. `premises` becomes the goal of each subterm, in order.
///
/// `kind_of` only chooses among the three cuts: a wrong answer gives a premise that fails. An instance is taken at its
/// word here, and [`Kernel::check`] confirms it.
#[inline]
pub fn premises<T>(
    games: &Games,
    node: &Term<T>,
    kind_of: impl Fn(&T) -> Kind,
    goal: Sequent,
    hypotheses: &[Sequent],
    premises: &mut Vec<Sequent>,
) -> Result<(), KernelError> {
    let arity = node.subterms().len();
    let wrong_arity = |expected| KernelError::WrongArity { expected, found: arity };
    // How many subterms stand before the bar, and how many after it.
    let sides = || match arity.checked_sub(node.split()) {
        Some(after) => Ok([node.split(), after]),
        None => Err(wrong_arity(node.split())),
    };
    premises.clear();
    match *node {
        Term::Identity => rules::identity(games, goal)?,
        Term::Move { owner, index, .. } => premises.push(rules::first_move(games, owner, index, goal)?),
        Term::Dituple { .. } => rules::dituple(games, sides()?, goal, premises)?,
        Term::Cut { middle, ref halves } => {
            premises.extend(rules::cut(halves.each_ref().map(kind_of), middle, goal)?);
        }
        Term::Stated { sequent, .. } => {
            rules::conversion(games, sequent, goal)?;
            premises.push(sequent);
        }
        Term::Combinator(ref combinator, _) => {
            if let Some(conclusion) = rules::conclusion(games, **combinator)? {
                rules::conversion(games, conclusion, goal)?;
            }
            match **combinator {
                Combinator::Sum(summands) => premises.extend(summands),
                Combinator::Negative => premises.push(rules::negative(games, goal)?),
                Combinator::Diproduct { .. } => rules::diproduct(games, sides()?, goal, premises)?,
                Combinator::Swap(..) | Combinator::Unit(_) | Combinator::Counit(_) => {}
                Combinator::Regroup(..) | Combinator::Dissect(..) => {}
            }
        }
        Term::Instance(ref instance, _) => {
            rules::conversion(games, instance.sequent, goal)?;
            premises.extend(&instance.hypotheses);
        }
        Term::Hypothesis { index, .. } => {
            let hypothesis = hypotheses.get(index as usize).ok_or(KernelError::NoSuchHypothesis(index))?;
            rules::conversion(games, *hypothesis, goal)?;
        }
        Term::Assumption { sequent, .. } | Term::Rec { sequent, .. } | Term::Hole { sequent, .. } => {
            rules::conversion(games, sequent, goal)?
        }
    }
    games.budget().spend(Resource::Steps, premises.len().div_ceil(4) as u64)?;
    if premises.len() == arity { Ok(()) } else { Err(wrong_arity(premises.len())) }
}
