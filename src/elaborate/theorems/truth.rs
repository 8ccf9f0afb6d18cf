//! Tries a theorem's claim, or a goal inside it, at a few values. This only helps a message: no verdict rests on it.

use super::place::Place;
use super::terms::SchemaElaborator;
use crate::elaborate::symbolic::Example;
use crate::scratch::sample_games;
use crate::strategy::variables;
use crate::trusted::arithmetic::Variable;
use crate::trusted::game::{Parameter, Player, Sort, Value, Values};
use crate::trusted::induction::Goal;

/// Each number parameter is tried below this, and no more than so many instances are.
const SMALL_NUMBERS: i128 = 9;
const MOST_TRIED: usize = 200;

/// The solver is asked no more in a theorem once it has failed to answer so often.
const MOST_UNSETTLED: u32 = 3;
const STEPS_FOR_A_GOAL: u64 = 100_000;

/// A value for each of some variables.
pub type Instance = Vec<(Variable, Value)>;

#[derive(Clone, Debug)]
pub enum ClaimTruth {
    /// Where the step fails, or else at small values.
    FalseAt(Instance),
    /// It is true at the numbers at which the step fails.
    TrueThere,
    Unknown,
}

fn values_of(instance: &Instance) -> Values {
    let mut values = Values::default();
    for (variable, value) in instance.iter().cloned() {
        match value {
            Value::Number(number) => values.numbers.push((variable, number)),
            Value::Game(game) => values.games.push((variable, game)),
        }
    }
    values
}

impl SchemaElaborator<'_, '_> {
    pub fn truth_of_claim(&mut self, example: &Example) -> ClaimTruth {
        let parameters = &self.heading.parameters;
        let there = self.instances(parameters, Some(example));
        let mut is_true_there = parameters.iter().all(|parameter| parameter.sort == Sort::Number) && !there.is_empty();
        for instance in there {
            match self.claim_holds_at(&instance) {
                Some(false) => return ClaimTruth::FalseAt(instance),
                holds => is_true_there &= holds.is_some(),
            }
        }
        match self.instances(parameters, None).into_iter().find(|instance| self.claim_holds_at(instance) == Some(false))
        {
            Some(instance) => ClaimTruth::FalseAt(instance),
            None if is_true_there => ClaimTruth::TrueThere,
            None => ClaimTruth::Unknown,
        }
    }

    /// Values that reach a goal, and at which it is false: with the example's numbers, or else with small ones.
    pub fn where_goal_is_false(&mut self, place: &Place, goal: &Goal, example: Option<&Example>) -> Option<Instance> {
        let mut free = variables::in_shape(&goal.source);
        free.extend(variables::in_shape(&goal.target));
        let (mut parameters, facts) = (place.context.variables.clone(), &place.context.facts);
        let needs_games = !place.hypotheses.is_empty()
            || parameters.iter().any(|own| own.sort == Sort::Game && free.contains(&own.variable));
        parameters.retain(|parameter| needs_games || parameter.sort == Sort::Number);
        let there = example.map(|example| self.instances(&parameters, Some(example))).unwrap_or_default();
        let small = self.instances(&parameters, None).into_iter().map(|instance| (instance, false));
        let found = there.into_iter().map(|instance| (instance, true)).chain(small).find(|(instance, is_known)| {
            let (mut values, kernel) = (values_of(instance), self.kernel.clone());
            let game = |wanted: &Variable| values.games.iter().find(|entry| entry.0 == *wanted).map(|entry| entry.1);
            let is_option = |(option, owner, parent): &(Variable, Player, Variable)| {
                let options = game(parent).and_then(|parent| kernel.games().options(parent, *owner).ok());
                options.zip(game(option)).is_some_and(|(options, option)| options.contains(&option))
            };
            (*is_known || facts.formulas.iter().all(|fact| fact.holds(&values.numbers, kernel.budget()) == Ok(true)))
                && (!needs_games || facts.options.iter().all(is_option))
                && place.hypotheses.iter().all(|hypothesis| self.is_true(hypothesis, &mut values) == Some(true))
                && self.is_true(goal, &mut values) == Some(false)
        });
        found.map(|(instance, _)| instance)
    }

    /// Some values of these variables, the smallest first. An example, if there is one, fixes the numbers.
    fn instances(&self, parameters: &[Parameter], example: Option<&Example>) -> Vec<Instance> {
        let samples = sample_games(self.kernel.games()).unwrap_or_default();
        // Each has the sum of the places of its values.
        let mut instances: Vec<(usize, Instance)> = vec![(0, Vec::new())];
        for Parameter { variable, sort } in parameters {
            let values: Vec<Value> = match (sort, example) {
                (Sort::Game, _) => samples.iter().copied().map(Value::Game).collect(),
                (Sort::Number, None) => (0..SMALL_NUMBERS).map(Value::Number).collect(),
                (Sort::Number, Some(example)) => example
                    .numbers
                    .iter()
                    .filter(|known| known.0 == *variable)
                    .map(|known| Value::Number(known.1))
                    .collect(),
            };
            let extended = instances.iter().flat_map(|(size, instance)| {
                let with = move |(place, &value)| {
                    (size + place, instance.iter().cloned().chain([(variable.clone(), value)]).collect())
                };
                values.iter().enumerate().map(with)
            });
            instances = extended.collect();
            instances.sort_by_key(|&(size, _)| size);
            instances.truncate(MOST_TRIED);
        }
        instances.into_iter().map(|(_, instance)| instance).collect()
    }

    /// `None` if the condition or a hypothesis fails there, or if a short search does not tell.
    fn claim_holds_at(&mut self, instance: &Instance) -> Option<bool> {
        let (kernel, mut values) = (self.kernel.clone(), values_of(instance));
        let first = kernel.statement(self.heading.parts[0]);
        first.condition.holds(&values.numbers, kernel.budget()).ok()?.then_some(())?;
        for hypothesis in &first.hypotheses {
            self.is_true(hypothesis, &mut values)?.then_some(())?;
        }
        for &part in &self.heading.parts {
            if !self.is_true(&kernel.statement(part).conclusion, &mut values)? {
                return Some(false);
            }
        }
        Some(true)
    }

    fn is_true(&mut self, goal: &Goal, values: &mut Values) -> Option<bool> {
        if self.unsettled_goals == MOST_UNSETTLED {
            return None;
        }
        let (sequent, _) = self.kernel.budget().capped(STEPS_FOR_A_GOAL, || self.kernel.sequent_at(goal, values));
        let truth = sequent.ok().and_then(|sequent| self.elaborator.program.advisor().is_true(sequent));
        self.unsettled_goals += u32::from(truth.is_none());
        truth
    }
}
