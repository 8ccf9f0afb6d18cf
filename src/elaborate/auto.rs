//! `auto`: a strategy found by search.

use rustc_hash::FxHashMap;

use super::lemma::GameSubstitution;
use super::mistake::Problem;
use super::program::Program;
use super::terms::{Plan, Stop, Strategist, Task, judged};
use super::uses::Referent;
use crate::budget::{Limit, Resource};
use crate::game::{Dyadic, GameId, Literal};
use crate::kernel::{Sequent, TermId, proviso};
use crate::solve::Search;
use crate::syntax::tree::TermRef;

/// How many choices of games for a lemma's variables are tried, in looking for a counterexample.
const MOST_CHOICES: usize = 1024;

impl Program {
    pub fn find_strategy(&mut self, goal: Sequent, hypotheses: &[Sequent]) -> Result<Option<TermId>, Limit> {
        Search::new(&mut self.kernel, &mut self.solver, &mut self.proved, hypotheses).run(goal)
    }

    /// Games from 0, 1, -1 and * for the variables and atoms, with which the hypotheses and assumptions hold and
    /// the goal does not.
    pub fn counterexample(
        &mut self,
        variables: &[GameId],
        hypotheses: &[Sequent],
        goal: Sequent,
    ) -> Result<Option<Vec<(GameId, GameId)>>, Limit> {
        let (games, solver) = (&mut self.kernel.games, &mut self.solver);
        let (mut variables, mut hypotheses) = (variables.to_vec(), hypotheses.to_vec());
        if hypotheses.iter().chain([&goal]).any(|sequent| sequent.has_atom(games)) {
            variables.extend(self.presentation.atoms.iter().map(|&(_, atom)| atom));
            hypotheses.extend(self.presentation.assumptions.iter().map(|assumption| assumption.statement.sequent));
        }
        let integer = |number| Literal::number(Dyadic::integer(number));
        let samples = [integer(0), integer(1), integer(-1), Literal { star: 1, ..Literal::ZERO }];
        let choices = 4usize.checked_pow(variables.len() as u32).map_or(MOST_CHOICES, |all| all.min(MOST_CHOICES));
        'choices: for choice in 0..choices {
            let sample = |place: usize| samples[choice.checked_shr(2 * place as u32).unwrap_or(0) % 4];
            let chosen =
                (0..variables.len()).map(|place| games.literal(sample(place))).collect::<Result<Vec<_>, _>>()?;
            games.budget.spend(Resource::Search, (variables.len() + hypotheses.len()) as u64)?;
            let mut substitution = GameSubstitution::new(&variables, &chosen);
            for (sequent, wanted) in hypotheses.iter().map(|&hypothesis| (hypothesis, true)).chain([(goal, false)]) {
                let instance = substitution.sequent(games, sequent)?;
                if judged(proviso::in_universe(games, instance))?.is_err() || solver.holds(games, instance)? != wanted {
                    continue 'choices;
                }
            }
            return Ok(Some(variables.into_iter().zip(chosen).collect()));
        }
        Ok(None)
    }
}

impl Strategist<'_, '_> {
    /// A lemma with lists is elaborated again for each length, and must come to the same strategy each time.
    fn search(&mut self, goal: Sequent) -> Result<Option<TermId>, Limit> {
        let program = &mut *self.elaborator.program;
        if self.elaborator.unrolling.is_none() {
            return program.find_strategy(goal, &self.hypotheses);
        }
        let mut proved = FxHashMap::default();
        let mut search = Search::new(&mut program.kernel, &mut program.solver, &mut proved, &self.hypotheses);
        search.uniform = true;
        search.run(goal)
    }

    pub fn auto(&mut self, task: Task) -> Result<Plan, Stop> {
        let found = self.search(task.goal);
        let program = &mut *self.elaborator.program;
        let has_atom = task.goal.has_atom(&program.kernel.games);
        let variables = if has_atom || !self.hypotheses.is_empty() { &self.variables[..] } else { &[] };
        let problem = match found {
            Ok(Some(term)) => return Ok(Plan::Found(term)),
            Ok(None) => match program.counterexample(variables, &self.hypotheses, task.goal)? {
                Some(counterexample) => Problem::NoStrategy { counterexample },
                None => Problem::AutoUndecided,
            },
            Err(limit) => Problem::Limit(limit),
        };
        self.fail(self.node(task.term).span, problem, task.goal)
    }

    /// In `auto ;<H> auto` as a cross-arrow, whether Left's first move has to be in the second half.
    pub fn second_moves_first(&mut self, goal: Sequent, halves: [TermRef; 2], middle: GameId) -> Result<bool, Limit> {
        let is_auto = |half| matches!(self.subterm(half).referent, Referent::Auto);
        if halves.iter().any(|&half| self.subterm(half).kind.is_some()) || !halves.into_iter().any(is_auto) {
            return Ok(false);
        }
        Ok(self.search(Sequent::cross(goal.source, middle))?.is_none())
    }
}
