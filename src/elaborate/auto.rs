//! `auto`: a strategy found by search.

use rustc_hash::FxHashMap;

use super::errors::TermError;
use super::terms::{Plan, Stop, Task, TermElaborator};
use super::uses::Referent;
use crate::diagnostics::Problem;
use crate::solve::Search;
use crate::syntax::tree::TermRef;
use crate::trusted::game::{GameError, GameId};
use crate::trusted::kernel::{Sequent, TermId};

impl TermElaborator<'_, '_> {
    /// A lemma with lists is elaborated again for each length, and must come to the same strategy each time.
    fn search(&mut self, goal: Sequent) -> Result<Option<TermId>, GameError> {
        let program = &mut *self.elaborator.program;
        if self.elaborator.unrolling.is_none() {
            return program.find_strategy(goal, &self.hypotheses);
        }
        let mut proved = FxHashMap::default();
        let mut search = Search::new(&program.kernel, &mut program.scratch.solver, &mut proved, &self.hypotheses);
        search.uniform = true;
        search.run(goal)
    }

    pub fn auto(&mut self, task: Task) -> Result<Plan, Stop> {
        let found = self.search(task.goal);
        let program = &mut *self.elaborator.program;
        let has_atom = task.goal.has_atom(program.kernel.games());
        let variables = if has_atom || !self.hypotheses.is_empty() { &self.variables[..] } else { &[] };
        let problem = match found {
            Ok(Some(term)) => return Ok(Plan::Found(term)),
            Ok(None) => match program.counterexample(variables, &self.hypotheses, task.goal)? {
                Some(counterexample) => TermError::NoStrategy { counterexample }.into(),
                None => TermError::AutoUndecided.into(),
            },
            Err(limit) => Problem::from(limit),
        };
        self.fail(self.node(task.term).span, problem, task.goal)
    }

    /// In `auto ;<H> auto` as a cross-arrow, whether Left's first move has to be in the second half.
    pub fn second_moves_first(
        &mut self,
        goal: Sequent,
        halves: [TermRef; 2],
        middle: GameId,
    ) -> Result<bool, GameError> {
        let is_auto = |half| matches!(self.subterm(half).referent, Referent::Auto);
        if halves.iter().any(|&half| self.subterm(half).kind.is_some()) || !halves.into_iter().any(is_auto) {
            return Ok(false);
        }
        Ok(self.search(Sequent::cross(goal.source, middle))?.is_none())
    }
}
