//! The kernel's evidence that a statement is proved.

use std::collections::BTreeSet;
use std::rc::Rc;

use rustc_hash::FxHashSet;

use super::{Combinator, Condition, Kernel, KernelError, Refused, Sequent, Term, TermId};
use crate::trusted::budget::{Limit, Resource};
use crate::trusted::game::{Convention, Form, GameId};

/// A term proves a sequent, for all games in place of the variables that meet the conditions, given the hypotheses,
/// the assumptions and the trusted laws.
///
/// Only [`Kernel::prove`] makes one, and nothing changes one.
#[derive(Clone, Debug)]
pub struct Theorem {
    kernel: Rc<()>,
    convention: Convention,
    term: TermId,
    sequent: Sequent,
    variables: Box<[GameId]>,
    hypotheses: Box<[Sequent]>,
    conditions: Box<[Condition]>,
    grounds: Rc<Grounds>,
}

/// A fact about a ruleset that the kernel takes without proof.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum TrustedLaw {
    Regions,
    Dissection,
}

impl TrustedLaw {
    /// What a verdict calls it.
    pub fn name(self) -> &'static str {
        match self {
            TrustedLaw::Regions => "the law of regions",
            TrustedLaw::Dissection => "the law of dissection",
        }
    }
}

/// What a term takes on trust.
#[derive(Clone, Debug, Default)]
pub(in crate::trusted) struct Grounds {
    pub assumptions: BTreeSet<TermId>,
    pub laws: BTreeSet<TrustedLaw>,
}

impl Grounds {
    pub fn add(&mut self, other: &Grounds) {
        self.assumptions.extend(&other.assumptions);
        self.laws.extend(&other.laws);
    }
}

impl Theorem {
    pub fn term(&self) -> TermId {
        self.term
    }

    pub fn sequent(&self) -> Sequent {
        self.sequent
    }

    pub fn hypotheses(&self) -> &[Sequent] {
        &self.hypotheses
    }

    pub(in crate::trusted) fn grounds(&self) -> &Grounds {
        &self.grounds
    }

    /// The variables in the sequent and the hypotheses.
    pub fn variables(&self) -> &[GameId] {
        &self.variables
    }

    /// The side conditions that wait for a use. A theorem without variables has none.
    pub fn conditions(&self) -> &[Condition] {
        &self.conditions
    }

    /// The [`Term::Assumption`] nodes in the term, oldest first.
    pub fn assumptions(&self) -> &BTreeSet<TermId> {
        &self.grounds.assumptions
    }

    pub fn laws(&self) -> &BTreeSet<TrustedLaw> {
        &self.grounds.laws
    }
}

impl Kernel {
    /// Checks every branch of `term`. Gives `None` if all that is written is right, but the term has a hole, or a
    /// `rec` node that [`Kernel::check_cycles`] has not accepted.
    pub fn prove(&self, term: TermId, sequent: Sequent, hypotheses: &[Sequent]) -> Result<Option<Theorem>, Refused> {
        let conditions = self.open_conditions((term, sequent), hypotheses)?;
        let contents = self.terms().contents(term);
        if contents.hole || contents.unchecked_rec {
            return Ok(None);
        }
        let refused = |error| Refused { term, goal: sequent, error };
        let variables = self.variables_in(sequent, hypotheses).map_err(|limit| refused(limit.into()))?;
        // In misère play a hypothesis that mentions a variable is no excuse: the conditions might never hold with it.
        let is_closed = if self.games().convention().is_misere() {
            !sequent.has_variable(self.games())
        } else {
            variables.is_empty()
        };
        if let Some(&condition) = conditions.first()
            && is_closed
        {
            return Err(refused(KernelError::ConditionOnClosedStatement(condition)));
        }
        Ok(Some(Theorem {
            kernel: self.identity.clone(),
            convention: self.games().convention(),
            term,
            sequent,
            variables,
            hypotheses: hypotheses.into(),
            conditions: conditions.into(),
            grounds: self.grounds_of(term).map_err(|limit| refused(limit.into()))?,
        }))
    }

    /// Whether `theorem` is one of this kernel's, about exactly this statement, under the convention that holds now.
    pub fn vouches_for(&self, theorem: &Theorem, sequent: Sequent, hypotheses: &[Sequent]) -> bool {
        Rc::ptr_eq(&theorem.kernel, &self.identity)
            && theorem.convention == self.games().convention()
            && theorem.sequent == sequent
            && *theorem.hypotheses == *hypotheses
    }

    /// The assumptions in any term, proved or not, oldest first.
    pub fn assumptions_in(&self, term: TermId) -> Result<BTreeSet<TermId>, Limit> {
        Ok(self.grounds_of(term)?.assumptions.clone())
    }

    fn variables_in(&self, sequent: Sequent, hypotheses: &[Sequent]) -> Result<Box<[GameId]>, Limit> {
        let games = self.games();
        let ends = hypotheses.iter().chain([&sequent]).flat_map(|sequent| [sequent.source, sequent.target]);
        let mut pending: Vec<GameId> = ends.filter(|&game| games.has_variable(game)).collect();
        let mut seen = BTreeSet::new();
        while let Some(game) = pending.pop() {
            if games.has_variable(game) && seen.insert(game) {
                self.budget().spend(Resource::Steps, 1)?;
                pending.extend(games.form(game).parts());
            }
        }
        Ok(seen.into_iter().filter(|&game| matches!(games.form(game), Form::Variable { .. })).collect())
    }

    fn grounds_of(&self, root: TermId) -> Result<Rc<Grounds>, Limit> {
        let mut known = self.grounds.borrow_mut();
        let mut grounds = Grounds::default();
        let mut pending = vec![root];
        let mut seen = FxHashSet::default();
        // What lies beneath an unchecked `rec` node, or in a theorem that is not proved, is not counted yet.
        let mut may_grow = self.terms().contents(root).unchecked_rec;
        while let Some(term) = pending.pop() {
            let contents = self.terms().contents(term);
            let may_add = contents.assumption || contents.instance || contents.law;
            if !may_add || !seen.insert(term) {
                continue;
            }
            self.budget().spend(Resource::Steps, 1)?;
            if let Some(earlier) = known.get(&term) {
                pending.extend(&earlier.assumptions);
                grounds.laws.extend(&earlier.laws);
            }
            match self.terms().get(term) {
                Term::Assumption { .. } => {
                    grounds.assumptions.insert(term);
                }
                Term::Combinator(combinator, parts) if parts.is_empty() => {
                    grounds.laws.extend(self.law_of(**combinator))
                }
                _ if known.contains_key(&term) => {}
                Term::Instance(instance, proofs) => {
                    match self.general_theorem(instance.theorem) {
                        Some(theorem) => grounds.add(&theorem.grounds),
                        None => may_grow = true,
                    }
                    pending.extend(proofs);
                }
                _ => pending.extend(self.terms().below(term)),
            }
        }
        let grounds = Rc::new(grounds);
        if !seen.is_empty() && !may_grow {
            known.insert(root, grounds.clone());
        }
        Ok(grounds)
    }

    fn law_of(&self, combinator: Combinator) -> Option<TrustedLaw> {
        let games = self.games();
        let has_board = |game| games.summands(&game).iter().any(|&part| games.has_regions(part));
        match combinator {
            // Without a board, `regroup` only reorders a sum, as `swap` could.
            Combinator::Regroup(source, target) if has_board(source) || has_board(target) => Some(TrustedLaw::Regions),
            Combinator::Dissect(..) => Some(TrustedLaw::Dissection),
            _ => None,
        }
    }
}
