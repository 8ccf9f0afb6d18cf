//! `auto`: a strategy found by search.

use rustc_hash::FxHashMap;

use super::errors::TermError;
use super::terms::{Plan, Stop, Task, TermElaborator};
use super::uses::Referent;
use crate::diagnostics::Problem;
use crate::solve::Search;
use crate::syntax::tree::TermRef;
use crate::trusted::game::{GameError, GameId};
use crate::trusted::kernel::{Judgment, Sequent, TermId};

/// How far a search goes.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Effort {
    /// It plays the goal out.
    Play,
    /// Failing that, it chains the hypotheses and assumptions.
    Deduce,
}

impl TermElaborator<'_, '_> {
    fn search(&mut self, goal: Sequent, effort: Effort) -> Result<Option<TermId>, GameError> {
        let (env, scratch) = self.elaborator.program.parts();
        let run = |search: Search, assumed: &[Judgment]| match effort {
            Effort::Play => search.run(goal),
            Effort::Deduce => search.run_with_facts(goal, assumed),
        };
        let Some(unrolling) = &self.elaborator.unrolling else {
            let search = Search::new(&env.kernel, &mut scratch.solver, &mut scratch.proved, &self.hypotheses);
            return run(search, &scratch.about_atoms);
        };
        // A lemma with lists is elaborated again for each length, and must come to the same strategy each time.
        // So it uses nothing that was proved or assumed since.
        let mut assumed = Vec::new();
        for assumption in &env.presentation.assumptions {
            if assumption.definition < unrolling.definitions_before && env.is_valid(assumption.definition) {
                assumed.push((assumption.term, assumption.statement.sequent));
            }
        }
        let mut proved = FxHashMap::default();
        let mut search = Search::new(&env.kernel, &mut scratch.solver, &mut proved, &self.hypotheses);
        search.uniform = true;
        run(search, &assumed)
    }

    fn finds(&mut self, goal: Sequent, effort: Effort) -> Result<bool, GameError> {
        Ok(self.search(goal, effort)?.is_some())
    }

    pub fn auto(&mut self, task: Task) -> Result<Plan, Stop> {
        let found = self.search(task.goal, Effort::Deduce);
        let program = &mut *self.elaborator.program;
        let has_atom = task.goal.has_atom(program.kernel.games());
        let variables = if has_atom || !self.hypotheses.is_empty() { &self.variables[..] } else { &[] };
        let problem = match found {
            Ok(Some(term)) => return Ok(Plan::Found(term)),
            Ok(None) => match program.counterexample(variables, &self.hypotheses, task.goal)? {
                Some(counterexample) => TermError::NoStrategy { counterexample }.into(),
                None => TermError::AutoUndecided.into(),
            },
            Err(error) => Problem::from(error),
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
        let first_moves = Sequent::cross(goal.source, middle);
        if self.finds(first_moves, Effort::Play)? {
            return Ok(false);
        }
        if !self.finds(first_moves, Effort::Deduce)? {
            return Ok(true);
        }
        // The first half would need a deduction to hold the move, so the second has it if it can.
        Ok(self.finds(Sequent::arrow(goal.source, middle), Effort::Deduce)?
            && self.finds(Sequent::cross(middle, goal.target), Effort::Deduce)?)
    }
}
