//! The steps of a way, and the schema that they stand for.

use std::rc::Rc;

use super::numbers::{tidy_argument, tidy_shape};
use crate::solve::schemas::compose::Proved;
use crate::solve::schemas::route::route;
use crate::trusted::arithmetic::Formula;
use crate::trusted::game::{GameError, Player, Shape};
use crate::trusted::induction::{Facts, Goal, Schema, Substitution};
use crate::trusted::kernel::Kernel;

#[derive(Clone)]
pub struct Step {
    pub goal: Goal,
    pub by: By,
}

#[derive(Clone)]
pub enum By {
    Reordering,
    /// A theorem or a hypothesis, on some of the summands.
    Reason(Proved),
    Move {
        owner: Player,
        option: Shape,
        steps: Vec<Step>,
    },
    /// A whole proof, which mentions no witness.
    Schema(Schema),
}

/// How long the steps are to read.
pub fn length(steps: &[Step]) -> usize {
    let of_step = |step: &Step| match &step.by {
        By::Reordering => 1,
        By::Reason(_) => 2,
        By::Move { steps, .. } => 2 + length(steps),
        By::Schema(_) => 20,
    };
    steps.iter().map(of_step).sum()
}

/// The steps with values put for some witnesses.
pub fn put(steps: &[Step], substitution: &Substitution) -> Result<Vec<Step>, GameError> {
    let shape = |shape: &Shape| substitution.shape(shape).map(|shape| tidy_shape(&shape));
    let goal = |goal: &Goal| -> Result<Goal, GameError> {
        Ok(Goal { kind: goal.kind, source: shape(&goal.source)?, target: shape(&goal.target)? })
    };
    let reason = |schema: &Schema| -> Result<Schema, GameError> {
        Ok(match schema {
            Schema::Theorem { theorem, arguments, proofs } => {
                let arguments = substitution.arguments(arguments)?.iter().map(tidy_argument).collect();
                Schema::Theorem { theorem: *theorem, arguments, proofs: proofs.clone() }
            }
            Schema::Unit(game) => Schema::Unit(shape(game)?),
            Schema::Counit(game) => Schema::Counit(shape(game)?),
            _ => schema.clone(),
        })
    };
    let step = |step: &Step| {
        let by = match &step.by {
            By::Reason(used) => By::Reason(Proved { schema: reason(&used.schema)?, goal: goal(&used.goal)? }),
            By::Move { owner, option, steps } => {
                By::Move { owner: *owner, option: shape(option)?, steps: put(steps, substitution)? }
            }
            By::Reordering | By::Schema(_) => step.by.clone(),
        };
        Ok(Step { goal: goal(&step.goal)?, by })
    };
    steps.iter().map(step).collect()
}

/// Each step is routed as it would be in a `calc`, so that the proof reads back as one.
pub fn schema_of(kernel: &Kernel, facts: &Facts, steps: &[Step]) -> Result<Option<Schema>, GameError> {
    let mut whole: Option<Proved> = None;
    for Step { goal, by } in steps {
        let schema = match by {
            By::Reordering => route(kernel, facts, goal, None)?,
            By::Reason(used) => {
                let mut reason =
                    |part: &Goal| Ok(is_same(kernel, facts, &used.goal, part)?.then(|| used.schema.clone()));
                route(kernel, facts, goal, Some(&mut reason))?
            }
            By::Move { owner, option, steps } => schema_of(kernel, facts, steps)?.map(|body| Schema::Move {
                owner: *owner,
                option: option.clone(),
                index: None,
                body: Rc::new(body),
            }),
            By::Schema(schema) => Some(schema.clone()),
        };
        let Some(schema) = schema else { return Ok(None) };
        let next = Proved { schema, goal: goal.clone() };
        whole = Some(match whole {
            Some(earlier) => earlier.then(next),
            None => next,
        });
    }
    Ok(whole.map(|whole| whole.schema))
}

fn is_same(kernel: &Kernel, facts: &Facts, a: &Goal, b: &Goal) -> Result<bool, GameError> {
    let games = kernel.games();
    let same = Formula::all([games.same_shapes(&a.source, &b.source)?, games.same_shapes(&a.target, &b.target)?]);
    Ok(a.kind == b.kind && same.as_constant() != Some(false) && kernel.arithmetic().entails(&facts.formulas, &same)?)
}
