//! Claims, and their one or two parts.

use rustc_hash::FxHashSet;

use super::errors::ClaimError;
use super::statement::Elaborator;
use super::terms::{Role, Stop, Task, TermElaborator};
use super::uses::{Referent, Source};
use crate::diagnostics::{Explain, Step};
use crate::environment::{Parts, Spelled};
use crate::syntax::tree::{ClaimSyntax, TermRef, TermSyntax};
use crate::syntax::{Relation, Span};
use crate::trusted::game::{Form, GameError, GameId};
use crate::trusted::kernel::{Combinator, Sequent};

/// Whether a term of this shape gives a part of a claim from the same part of each of its operands.
pub fn acts_on_each_part(syntax: &TermSyntax) -> bool {
    match syntax {
        TermSyntax::Sum(_) | TermSyntax::Negative(_) | TermSyntax::Diproduct { .. } => true,
        TermSyntax::Group(items) => items.len() == 1,
        _ => false,
    }
}

/// A term with a mistake counts, so that it gets no second message.
fn may_be_either_part(referent: &Referent) -> bool {
    match referent {
        Referent::Identity | Referent::Auto | Referent::Open(_) | Referent::Broken => true,
        Referent::Shown(_, source) => {
            matches!(source, Source::Identity | Source::Combinator(Combinator::Swap(..) | Combinator::Regroup(..)))
        }
        Referent::Nothing | Referent::Folding(_) => false,
    }
}

impl Elaborator<'_> {
    /// The parts of a claim, unless it has a mistake.
    pub fn claim(&mut self, syntax: ClaimSyntax) -> Option<Parts> {
        let [left, right] = syntax.games.map(|game| {
            let written = self.expression(game)?;
            Some((written, self.program.expressions[written].value?))
        });
        let games = [left?, right?];
        self.allows(syntax.relation, games.map(|(_, game)| game), self.tree.claim_span(syntax))
            .then(|| Spelled::parts(syntax.relation, games))
    }

    /// A claim where only one with a single part may stand.
    pub fn sequent(&mut self, syntax: ClaimSyntax) -> Option<Spelled> {
        match self.claim(syntax)?[..] {
            [only] => Some(only),
            ref parts => {
                self.report(
                    ClaimError::OnePartOnly([parts[0].sequent, parts[1].sequent]).at(self.tree.claim_span(syntax)),
                );
                None
            }
        }
    }

    /// Whether a relation has a meaning between these games. Reports it if not.
    pub fn allows(&mut self, relation: Relation, games: [GameId; 2], span: Span) -> bool {
        if !relation.denies() {
            return true;
        }
        if self.program.convention().is_misere() {
            self.report(ClaimError::DeniesInMisere(relation).at(span));
            return false;
        }
        let Some(game) = games.into_iter().find(|&game| !self.keep_loop_free(game)) else { return true };
        self.report(ClaimError::DeniesWithLoops { relation, game }.at(span));
        false
    }

    /// Whether a game has no loops. Its variables must then have none either, at any use of this statement.
    pub fn keep_loop_free(&mut self, game: GameId) -> bool {
        let games = self.program.kernel.games();
        let (mut pending, mut seen) = (vec![game], FxHashSet::default());
        while let Some(part) = pending.pop() {
            if games.has_variable(part) && seen.insert(part) {
                if matches!(games.form(part), Form::Variable { .. }) {
                    self.loop_free.insert(part);
                }
                pending.extend(games.form(part).parts());
            }
        }
        !games.has_loops(game)
    }
}

impl TermElaborator<'_, '_> {
    /// The two terms of `(t, u)`.
    pub fn pair(&self, term: TermRef) -> Option<[TermRef; 2]> {
        let TermSyntax::Group(items) = &self.node(self.elaborator.tree.bare(term)).syntax else { return None };
        (**items).try_into().ok()
    }

    /// A task for each part of a claim that `term` is to prove, or `None` once a mistake is reported.
    pub fn tasks_for(
        &mut self,
        term: TermRef,
        parts: &[Sequent],
        step: Option<Step>,
    ) -> Result<Option<Vec<Task>>, Stop> {
        let &[first, second] = parts else { return Ok(Some(vec![self.child(term, parts[0], step)])) };
        let bare = self.elaborator.tree.bare(term);
        let (node, referent) = (self.node(bare), self.subterm(bare).referent.clone());
        let terms = match (self.pair(term), &node.syntax) {
            (Some([one, other]), _)
                if !self.suits(one, first)?
                    && !self.suits(other, second)?
                    && self.suits(one, second)?
                    && self.suits(other, first)? =>
            {
                self.fail(node.span, ClaimError::PartsExchanged([first, second]), first)?;
                return Ok(None);
            }
            (Some(pair), _) => pair,
            (None, TermSyntax::Hole) => {
                if !self.on_trial {
                    self.fail(node.span, ClaimError::Hole([first, second]), first)?;
                }
                [term; 2]
            }
            // The two parts of `<` go the same way, so one chain of cuts may give both.
            (None, TermSyntax::Cut { .. }) if first.kind != second.kind => [term; 2],
            (None, syntax) if acts_on_each_part(syntax) || may_be_either_part(&referent) => [term; 2],
            (None, syntax) => {
                let is_cut = matches!(syntax, TermSyntax::Cut { .. });
                self.fail(node.span, ClaimError::PairNeeded { parts: [first, second], is_cut }, first)?;
                return Ok(None);
            }
        };
        let roles = if terms[0] == terms[1] { [Role::FirstPart, Role::SecondPart] } else { [Role::Whole; 2] };
        // Each part of a use asks for both parts of its arguments, so their results are worth remembering.
        let task = |place: usize| {
            let mut task = self.child(terms[place], parts[place], step).shared();
            task.role = roles[place];
            task
        };
        Ok(Some(vec![task(0), task(1)]))
    }

    /// Whether a term may prove a sequent, for all that it shows of itself.
    fn suits(&mut self, term: TermRef, goal: Sequent) -> Result<bool, GameError> {
        Ok(self.subterm(term).kind.is_none_or(|kind| kind == goal.kind)
            && self.admits(term, [goal.source, goal.target])?)
    }

    /// The first name in the statement that stands for two parts, and does not say which.
    pub fn bare_pair(&self) -> Option<TermRef> {
        self.elaborator.extent.terms.clone().map(TermRef).find(|&term| {
            matches!((&self.subterm(term).referent, &self.node(term).syntax), (Referent::Open(parts), TermSyntax::Use(_)) if parts.len() == 2)
        })
    }
}
