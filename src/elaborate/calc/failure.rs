//! Gathers what a message needs about a step that is not proved.

use std::rc::Rc;

use super::route::{Router, differing_summands};
use crate::elaborate::errors::{CalcError, FailedStep};
use crate::elaborate::open::{Applied, Candidate};
use crate::elaborate::statement::Local;
use crate::elaborate::terms::{Stop, TermElaborator};
use crate::environment::{DefId, Meaning};
use crate::syntax::tree::CalcStep;
use crate::trusted::budget::Resource;
use crate::trusted::game::GameError;
use crate::trusted::kernel::Sequent;

/// How much work may go into finding the proofs that would fit a failed step, and how many are named.
const WORK_FOR_SUGGESTIONS: u64 = 20_000;
const MOST_SUGGESTIONS: usize = 3;

impl TermElaborator<'_, '_> {
    pub(super) fn fail_step(
        &mut self,
        step: &CalcStep,
        parts: &[Sequent],
        failing: usize,
        candidates: &[Applied],
    ) -> Result<(), Stop> {
        let goal = parts[failing];
        let kernel = self.elaborator.program.kernel.clone();
        let mut suggestions = Vec::new();
        if !self.on_trial {
            // The search is a courtesy, so it keeps what it has found when its share runs out.
            let _ = kernel.budget().capped(WORK_FOR_SUGGESTIONS, || self.suggest(parts, &mut suggestions));
        }
        let mut differing = differing_summands(&kernel, goal)?;
        if step.relation.parts()[failing].is_backward {
            differing.reverse();
        }
        let failed = FailedStep {
            parts: parts.to_vec(),
            failing,
            differing,
            reason: step.reason.map(|reason| self.node(reason).span),
            reason_proves: candidates.iter().map(|applied| applied.candidate.conclusion()).collect(),
            suggestions,
            variables: self.variables.clone(),
            hypotheses: self.hypotheses.clone(),
        };
        self.fail(step.span, CalcError::Step(Box::new(failed)), goal).map(drop)
    }

    /// The hypotheses and then the proofs in scope, latest first, that would serve as the reason for these parts.
    fn suggest(&self, parts: &[Sequent], names: &mut Vec<Rc<str>>) -> Result<(), GameError> {
        let (elaborator, program) = (&*self.elaborator, &*self.elaborator.program);
        let mut hypotheses: Vec<_> =
            elaborator.locals.iter().filter(|(_, local)| matches!(local.1, Local::Hypothesis(..))).collect();
        hypotheses.sort_by_key(|(_, local)| local.0);
        let hypotheses = hypotheses.into_iter().map(|(name, &(span, local))| (name, local.candidates(span)));
        let definitions = (0..program.definitions.len() as u32).rev().map(DefId).filter_map(|id| {
            let name = &program[id].name;
            let ids = match program[id].meaning {
                Meaning::Parts(parts) => parts.to_vec(),
                _ => vec![id],
            };
            let is_usable = elaborator.definition(name) == Some(id)
                && !elaborator.locals.contains_key(name)
                && program.is_valid(ids[0]);
            is_usable.then(|| {
                let lemmas = ids.into_iter().filter_map(|id| elaborator.lemma_candidate(id, &[]));
                let theorems = elaborator.open_uses(id, &[]).into_iter().map(Candidate::Theorem);
                (name, lemmas.chain(theorems).collect::<Vec<_>>())
            })
        });
        for (name, candidates) in hypotheses.chain(definitions) {
            program.kernel.budget().spend(Resource::Steps, 1)?;
            let usable = candidates.into_iter().filter(|candidate| candidate.hypotheses().is_empty());
            let applied: Vec<Applied> = usable.map(Applied::without_arguments).collect();
            let mut router = Router::new(&program.kernel, &applied);
            let mut fits = !applied.is_empty();
            for &part in parts {
                fits = fits && router.route(part)?.is_some();
            }
            if fits {
                names.push(name.clone());
            }
            if names.len() == MOST_SUGGESTIONS {
                break;
            }
        }
        Ok(())
    }
}
