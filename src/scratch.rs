//! The untrusted searches, with what they have found so far. Dropping all of it would change no verdict.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use crate::environment::Environment;
use crate::rewrite::{Normalizer, RuleSet};
use crate::solve::{Search, Solver, ValueWriter};
use crate::strategy::GameSubstitution;
use crate::trusted::budget::{Budget, Resource};
use crate::trusted::game::{Dyadic, GameError, GameId, Games, Literal};
use crate::trusted::kernel::{Judgment, Kernel, KernelError, Sequent, SideConditions, TermId};

/// How many choices of games for a lemma's variables are tried, in looking for a counterexample.
const MOST_CHOICES: usize = 1024;

pub struct Scratch {
    /// It has the built-in rules. Assertions are never decided by any others.
    pub normalizer: Normalizer,
    pub solver: Solver,
    /// Valid strategies by their sequents, for `auto` to reuse.
    pub proved: FxHashMap<Sequent, TermId>,
    /// The assumptions and valid proofs that are about atoms, in order, for `auto` to build on.
    pub about_atoms: Vec<Judgment>,
}

/// Each variable or atom, with the game that takes its place.
pub type Counterexample = Vec<(GameId, GameId)>;

/// The games that are tried in place of a variable: 0, 1, -1 and *.
pub fn sample_games(games: &Games) -> Result<Vec<GameId>, GameError> {
    let integer = |number| Literal::number(Dyadic::integer(number));
    let samples = [integer(0), integer(1), integer(-1), Literal { star: 1, ..Literal::ZERO }];
    samples.into_iter().map(|sample| games.literal(sample)).collect()
}

impl Scratch {
    pub fn new(budget: Rc<Budget>, rules: RuleSet) -> Scratch {
        Scratch {
            normalizer: Normalizer::new(rules),
            solver: Solver::new(budget),
            proved: FxHashMap::default(),
            about_atoms: Vec::new(),
        }
    }

    /// A writer that uses no built-in name that the user's files hide.
    pub fn value_writer(&mut self, env: &Environment, ascii: bool) -> ValueWriter<'_> {
        ValueWriter::new(&mut self.solver, ascii).avoiding(|name| env.defines(name))
    }

    pub fn find_strategy(
        &mut self,
        kernel: &Kernel,
        goal: Sequent,
        hypotheses: &[Sequent],
    ) -> Result<Option<TermId>, GameError> {
        Search::new(kernel, &mut self.solver, &mut self.proved, hypotheses).run_with_facts(goal, &self.about_atoms)
    }

    /// Sample games for the variables and atoms, with which the hypotheses and assumptions hold and the goal does not.
    pub fn counterexample(
        &mut self,
        env: &Environment,
        variables: &[GameId],
        hypotheses: &[Sequent],
        goal: Sequent,
    ) -> Result<Option<Counterexample>, GameError> {
        let games = env.kernel.games();
        let mut variables = variables.to_vec();
        let mut hypotheses = hypotheses.to_vec();
        if hypotheses.iter().chain([&goal]).any(|sequent| sequent.has_atom(games)) {
            variables.extend(env.presentation.atoms.iter().map(|&(_, atom)| atom));
            hypotheses.extend(env.presentation.assumptions.iter().map(|assumption| assumption.statement.sequent));
        }
        let samples = sample_games(games)?;
        let choices = samples.len().saturating_pow(variables.len() as u32).min(MOST_CHOICES);
        'choices: for choice in 0..choices {
            // Each digit of the choice picks one variable's sample.
            let digit = |place: usize| choice / samples.len().saturating_pow(place as u32) % samples.len();
            let chosen: Vec<GameId> = (0..variables.len()).map(|place| samples[digit(place)]).collect();
            games.budget().spend(Resource::Search, (variables.len() + hypotheses.len()) as u64)?;
            let mut substitution = GameSubstitution::new(&variables, &chosen);
            for (sequent, wanted) in hypotheses.iter().map(|&hypothesis| (hypothesis, true)).chain([(goal, false)]) {
                let instance = substitution.sequent(games, sequent)?;
                let is_in_universe = match SideConditions::new(games).in_universe(instance) {
                    Err(KernelError::Game(error)) => return Err(error),
                    result => result.is_ok(),
                };
                if !is_in_universe || self.solver.holds(games, instance)? != wanted {
                    continue 'choices;
                }
            }
            return Ok(Some(variables.into_iter().zip(chosen).collect()));
        }
        Ok(None)
    }
}
