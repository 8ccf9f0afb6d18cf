//! Has the kernel judge the cycles of circular proofs, after eliminating any cuts that lie on them.

use super::errors::RecursionError;
use super::statement::Elaborator;
use crate::diagnostics::{Explain, Problem};
use crate::rewrite::RewriteError;
use crate::syntax::Span;
use crate::trusted::budget::{Limit, Resource};
use crate::trusted::game::GameError;
use crate::trusted::kernel::{CycleError, Judgment, Sequent, TermId};

/// Closing a proof that uses itself beneath a cut may take this much work for each e-node that saturation may have.
const WORK_PER_NODE: u64 = 10;

impl Elaborator<'_> {
    /// Has the kernel check the cycles of some terms, through their cut-free forms if need be, and gives the terms that
    /// it accepted. One that does not close is given up to some depth, with holes. `None` means that it is reported.
    pub fn check_cycles(
        &mut self,
        roots: &[Judgment],
        hypotheses: &[Sequent],
        span: Span,
    ) -> Result<Option<Vec<TermId>>, GameError> {
        let terms: Vec<TermId> = roots.iter().map(|&(term, _)| term).collect();
        let settled = match self.program.kernel.check_cycles(&terms, hypotheses) {
            Err(CycleError::BeneathOperator) => match self.cut_free_together(roots, hypotheses) {
                Some(terms) => Ok(terms),
                None => roots.iter().map(|&root| self.cut_free(root, hypotheses, span)).collect(),
            },
            checked => checked.map(|()| terms.clone()).map_err(Problem::from),
        };
        if settled.as_ref().is_ok_and(|settled| *settled != terms) {
            self.program.env.spare_parts.extend(terms.into_iter().map(|term| (span, term)));
        }
        match settled {
            Ok(terms) => Ok(Some(terms)),
            Err(problem) => match problem.get::<GameError>() {
                Some(&error) => Err(error),
                None => {
                    self.report(problem.at(span));
                    Ok(None)
                }
            },
        }
    }

    /// Eliminates the cuts of a whole group in one pass over its cycles. If that fails, `cut_free` finds out why.
    fn cut_free_together(&mut self, roots: &[Judgment], hypotheses: &[Sequent]) -> Option<Vec<TermId>> {
        if roots.len() < 2 {
            return None;
        }
        let (kernel, normalizer) = (&*self.program.kernel, &mut self.program.scratch.normalizer);
        let work = kernel.budget().saturation.saturating_mul(WORK_PER_NODE);
        let (circuit, _) = kernel.budget().capped(work, || normalizer.circuit(kernel, roots, hypotheses));
        let terms = circuit.ok()?.to_terms(kernel, false).ok()?;
        kernel.check_cycles(&terms, hypotheses).ok()?;
        let is_accepted = |(&term, &(_, goal)): (&TermId, &Judgment)| kernel.check(term, goal, hypotheses).is_ok();
        terms.iter().zip(roots).all(is_accepted).then_some(terms)
    }

    fn cut_free(&mut self, root: Judgment, hypotheses: &[Sequent], span: Span) -> Result<TermId, Problem> {
        let (kernel, normalizer) = (&*self.program.kernel, &mut self.program.scratch.normalizer);
        let budget = kernel.budget().clone();
        let work = budget.saturation.saturating_mul(WORK_PER_NODE);
        let is_stuck = match budget.capped(work, || normalizer.circuit(kernel, &[root], hypotheses)).0 {
            Ok(circuit) => {
                let roots = circuit.to_terms(kernel, false)?;
                match kernel.check_cycles(&roots, hypotheses) {
                    Err(CycleError::BeneathOperator) => true,
                    checked => {
                        // That looks only at `rec` nodes, and the cut-free form may have none.
                        checked?;
                        kernel.check(roots[0], root.1, hypotheses)?;
                        return Ok(roots[0]);
                    }
                }
            }
            Err(RewriteError::Game(GameError::Limit(Limit::Exhausted { resource, .. })))
                if resource != Resource::Output =>
            {
                false
            }
            Err(failure) => return Err(failure.into()),
        };
        let beginning = normalizer.beginning(kernel, root, hypotheses, self.program.options.depth)?;
        self.report(RecursionError::DoesNotClose { is_stuck }.at(span));
        Ok(beginning)
    }
}
