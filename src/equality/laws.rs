//! What each law makes of a term. The e-graph finds its steps by this, and the replay judges them by it.

use super::Equation;
use super::representatives::Representatives;
use crate::rewrite::{Law, RewriteError, RuleSet, contract, is_copycat};
use crate::strategy::Turn;
use crate::trusted::game::Player;
use crate::trusted::kernel::{Judgment, Kernel, Term, TermId, rules};

pub struct Laws<'a> {
    pub kernel: &'a Kernel,
    pub rules: &'a RuleSet,
    pub axioms: &'a [Equation],
    pub representatives: Representatives,
}

impl Laws<'_> {
    /// The same judgment, in representatives.
    pub fn represent(&mut self, (term, goal): Judgment) -> Result<Judgment, RewriteError> {
        Ok((self.representatives.term(self.kernel, term)?, self.representatives.sequent(self.kernel.games(), goal)?))
    }

    /// Applies a law from left to right, at the top of a valid judgment in representatives, if it applies there.
    pub fn apply(&mut self, law: Law, judgment @ (term, goal): Judgment) -> Result<Option<TermId>, RewriteError> {
        let node = self.kernel.terms().get(term).clone();
        let result = match law {
            Law::Rule(rule) if self.rules.matches(rule, self.kernel.games(), &node, self.kernel.terms()) => {
                contract(self.kernel, self.rules, rule, term)?.result
            }
            Law::Copycat if is_copycat(self.kernel, &node, goal)? => TermId::IDENTITY,
            Law::Components if rules::moves_second(self.kernel.games(), goal).is_ok() => self.components(judgment)?,
            Law::Axiom(axiom)
                if self.represent((self.axioms[axiom].sides[0], self.axioms[axiom].sequent))? == judgment =>
            {
                self.axioms[axiom].sides[1]
            }
            _ => return Ok(None),
        };
        Ok(Some(self.representatives.term(self.kernel, result)?))
    }

    /// `[σᵢ·1 ; f, … | f ; πₗ·1, …]`
    fn components(&mut self, (term, goal): Judgment) -> Result<TermId, RewriteError> {
        let (games, terms) = (self.kernel.games(), self.kernel.terms());
        let mut replies = Vec::new();
        for (Turn { owner, index, .. }, _) in Turn::all(games, goal)? {
            let copy = terms.add(Term::Move { owner, index, body: TermId::IDENTITY })?;
            let halves = if owner == Player::Left { [copy, term] } else { [term, copy] };
            replies.push(terms.add(Term::Cut { middle: goal.right_moves_in(owner), halves })?);
        }
        let split = games.option_count(goal.source, Player::Left)? as u32;
        Ok(terms.add(Term::Dituple { split, replies: replies.into() })?)
    }
}
