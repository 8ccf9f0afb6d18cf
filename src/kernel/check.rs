//! Applies the rules to a whole term.

use std::rc::Rc;

use rustc_hash::FxHashSet;

use super::proviso::side_conditions;
use super::rules::{self, Fault};
use super::{Combinator, Kind, Sequent, Term, TermId, Terms};
use crate::budget::{Budget, Resource};
use crate::game::{Convention, Games};

/// Evidence that a term without holes proves a sequent, from the assumptions in it and the hypotheses that it was
/// checked under. In misère play, the side conditions on a lemma's variables are left to its uses.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Checked {
    term: TermId,
    sequent: Sequent,
}

impl Checked {
    pub fn term(self) -> TermId {
        self.term
    }

    pub fn sequent(self) -> Sequent {
        self.sequent
    }
}

type Judgment = (TermId, Sequent);

pub struct Kernel {
    pub games: Games,
    pub terms: Terms,
    /// Judgments that hold without hypotheses, and those of the check under way.
    accepted: FxHashSet<Judgment>,
    refused: Option<Judgment>,
    has_put_off: bool,
}

impl Kernel {
    pub fn new(budget: Rc<Budget>) -> Kernel {
        let (games, terms) = (Games::new(budget.clone()), Terms::new(budget));
        Kernel { games, terms, accepted: FxHashSet::default(), refused: None, has_put_off: false }
    }

    /// The judgment whose rule did not apply, if the last check failed.
    pub fn refused(&self) -> Option<(TermId, Sequent)> {
        self.refused
    }

    /// Whether the last check, in misère play, met a variable. Its side conditions there are not checked, which only a
    /// lemma can afford.
    pub fn has_put_off_conditions(&self) -> bool {
        self.has_put_off
    }

    /// Checks under this convention from now on.
    pub fn adopt(&mut self, convention: Convention) {
        if convention != self.games.convention() {
            self.accepted.clear();
            self.games.set_convention(convention);
        }
    }

    /// Checks every branch of `term`. Gives `None` if all that is written is right but a hole or an untied knot
    /// remains.
    pub fn check(&mut self, term: TermId, goal: Sequent, hypotheses: &[Sequent]) -> Result<Option<Checked>, Fault> {
        let mut visited = Vec::new();
        (self.refused, self.has_put_off) = (None, false);
        let result = self.visit((term, goal), hypotheses, &mut visited);
        for judgment in visited {
            let contents = self.terms.contents(judgment.0);
            if result.is_err() || self.has_put_off || contents.hypothesis || contents.untied {
                self.accepted.remove(&judgment);
            }
        }
        result?;
        let contents = self.terms.contents(term);
        Ok((!contents.hole && !contents.untied).then_some(Checked { term, sequent: goal }))
    }

    fn visit(&mut self, root: Judgment, hypotheses: &[Sequent], visited: &mut Vec<Judgment>) -> Result<(), Fault> {
        let (mut pending, mut goals) = (vec![root], Vec::new());
        let is_misere = self.games.convention().is_misere();
        while let Some(judgment @ (term, goal)) = pending.pop() {
            self.has_put_off |= is_misere && goal.has_variable(&self.games);
            // These two cost less to check again than to look up, and they cannot branch.
            if !matches!(self.terms.get(term), Term::Identity | Term::Move { .. }) {
                if !self.accepted.insert(judgment) {
                    continue;
                }
                visited.push(judgment);
            }
            let kind_of = |&subterm: &TermId| self.terms.contents(subterm).kind;
            premises(&mut self.games, self.terms.get(term), kind_of, goal, hypotheses, &mut goals)
                .and_then(|()| side_conditions(&mut self.games, self.terms.get(term), goal))
                .inspect_err(|_| self.refused = Some(judgment))?;
            pending.extend(self.terms.get(term).subterms().iter().copied().zip(goals.iter().copied()));
            // A knot was tied under some hypotheses, which need not be these, and perhaps with conditions put off.
            if let Term::Rec { sequent, .. } = *self.terms.get(term)
                && let contents = self.terms.contents(term)
                && (contents.hypothesis || is_misere && !contents.untied)
            {
                pending.push((self.terms.below(term)[0], sequent));
            }
        }
        Ok(())
    }
}

/// Applies the rule at the head of `node`. `premises` becomes the goal of each subterm, in order.
///
/// `kind_of` only chooses among the three cuts: a wrong answer gives a premise that fails.
#[inline]
pub fn premises<T>(
    games: &mut Games,
    node: &Term<T>,
    kind_of: impl Fn(&T) -> Kind,
    goal: Sequent,
    hypotheses: &[Sequent],
    premises: &mut Vec<Sequent>,
) -> Result<(), Fault> {
    let arity = node.subterms().len();
    let sides = |split: u32| Ok([split as usize, arity.checked_sub(split as usize).ok_or(Fault::Malformed)?]);
    premises.clear();
    match *node {
        Term::Identity => rules::identity(games, goal)?,
        Term::Move { owner, index, .. } => premises.push(rules::first_move(games, owner, index, goal)?),
        Term::Dituple { split, .. } => sides(split).and_then(|sides| rules::dituple(games, sides, goal, premises))?,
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
                Combinator::Diproduct { split } => rules::diproduct(games, sides(split)?, goal, premises)?,
                Combinator::Swap(..) | Combinator::Unit(_) | Combinator::Counit(_) | Combinator::Regroup(..) => {}
            }
        }
        Term::Hypothesis { index, .. } => {
            rules::conversion(games, *hypotheses.get(index as usize).ok_or(Fault::Malformed)?, goal)?;
        }
        Term::Assumption { sequent, .. } | Term::Rec { sequent, .. } | Term::Hole { sequent, .. } => {
            rules::conversion(games, sequent, goal)?
        }
    }
    games.budget.spend(Resource::Steps, premises.len().div_ceil(4) as u64)?;
    if premises.len() == arity { Ok(()) } else { Err(Fault::Malformed) }
}
