//! `calc` at a goal with variables. As in an ordinary proof, it is short for cuts, sums and swaps.

use std::rc::Rc;

use super::candidates::Referent;
use super::errors::{Failure, StepFailure};
use super::heading::goal_of;
use super::place::Place;
use super::terms::{Built, Part, SchemaElaborator, UNPROVED, at_goal, part_of};
use crate::elaborate::calc::parts_for;
use crate::elaborate::terms::Stop;
use crate::solve::schemas::{differing_summands, route};
use crate::syntax::tree::{CalcStep, GameRef, Spanned, TermRef, TermSyntax};
use crate::syntax::{PartShape, Span};
use crate::trusted::budget::{DEEPEST, Limit};
use crate::trusted::game::{GameError, Shape};
use crate::trusted::induction::{Goal, Schema};
use crate::trusted::kernel::Kind;

/// Each sequent that a chain gives between its two ends.
pub fn sequents_of_chain(steps: &[CalcStep], ends: &[Shape; 2]) -> Vec<Goal> {
    let shapes = [false, true]
        .into_iter()
        .flat_map(|is_backward| [false, true].map(|is_cross| PartShape { is_cross, is_backward }));
    shapes.filter(|&shape| parts_for(steps, shape).is_ok()).map(|shape| goal_of(shape, ends)).collect()
}

impl SchemaElaborator<'_, '_> {
    pub fn calc(
        &mut self,
        span: Span,
        (first, steps): (GameRef, &[CalcStep]),
        place: &Place,
        goal: &Goal,
        part: Part,
    ) -> Built {
        if steps.len() > DEEPEST as usize {
            return Err(Limit::TooDeep.into());
        }
        let written = std::iter::once(first).chain(steps.iter().map(|step| step.game));
        let games: Vec<Option<Shape>> = written.map(|game| self.elaborator.shape(game, &place.context)).collect();
        let Some(games) = games.into_iter().collect::<Option<Vec<Shape>>>() else { return Ok(UNPROVED) };
        let ends = [games[0].clone(), games[steps.len()].clone()];
        let course = self.course(span, (steps, &ends), place, goal, part)?;
        // A step must be all that it says, whether the goal needs that or not.
        let mut pieces = Vec::new();
        for (step, pair) in steps.iter().zip(games.windows(2)) {
            pieces.push(self.calc_step(step, &[pair[0].clone(), pair[1].clone()], place)?);
        }
        let Some((shape, parts)) = course else { return Ok(UNPROVED) };
        let mut chain: Vec<(Schema, Goal)> =
            pieces.into_iter().zip(parts).map(|(mut own, part)| own.swap_remove(part)).collect();
        if shape.is_backward {
            chain.reverse();
        }
        let cut = |(first, so_far): (Schema, Goal), (second, next): (Schema, Goal)| {
            let schema =
                Schema::Cut { middle: next.source, kinds: [so_far.kind, next.kind], halves: Rc::new([first, second]) };
            (schema, Goal { kind: so_far.kind.max(next.kind), source: so_far.source, target: next.target })
        };
        let (schema, proves) = chain.into_iter().reduce(cut).expect("a calculation has a step");
        Ok(at_goal(schema, &proves, goal))
    }

    /// The way in which the chain is read to prove the goal, and which part of each step that takes.
    fn course(
        &mut self,
        span: Span,
        (steps, ends): (&[CalcStep], &[Shape; 2]),
        place: &Place,
        goal: &Goal,
        part: Part,
    ) -> Result<Option<(PartShape, Vec<usize>)>, Stop> {
        let mut failure = None;
        let mut given = Vec::new();
        for is_backward in if matches!(part, Some((_, 1))) { [true, false] } else { [false, true] } {
            let shape = PartShape { is_cross: goal.kind == Kind::Cross, is_backward };
            let proves = goal_of(shape, ends);
            match (self.holds(place, &self.same_goals(&proves, goal)?)?, parts_for(steps, shape)) {
                (true, Ok(parts)) => return Ok(Some((shape, parts))),
                (true, Err(error)) => failure = failure.or(Some(error)),
                (false, Ok(_)) => given.push(proves),
                (false, Err(_)) => {}
            }
        }
        match failure {
            Some((step, error)) => self.fail(step.unwrap_or(span), place, goal, Failure::Chain(error), None)?,
            None => {
                let unmet = self.nearest(&given, goal)?.map(|(_, same)| same);
                self.fail(span, place, goal, Failure::WrongEnds(ends.clone()), unmet.as_ref())?
            }
        };
        Ok(None)
    }

    /// A schema for each part of a step, with its goal.
    fn calc_step(&mut self, step: &CalcStep, games: &[Shape; 2], place: &Place) -> Result<Vec<(Schema, Goal)>, Stop> {
        let goals: Vec<Goal> = step.relation.parts().iter().map(|&shape| goal_of(shape, games)).collect();
        let reason = step.reason.map(|reason| self.elaborator.tree.bare(reason));
        let syntax = reason.map(|reason| (reason, self.node(reason)));
        if let Some((reason, node)) = syntax
            && (matches!(node.syntax, TermSyntax::Hole) || self.is_auto(node, place)?)
        {
            return Ok(self.claim(reason, place, &goals, step.relation)?.into_iter().zip(goals).collect());
        }
        let mut pieces = Vec::new();
        for (number, goal) in goals.into_iter().enumerate() {
            let reason = match syntax {
                Some((_, Spanned { syntax: TermSyntax::Group(pair), .. }))
                    if pair.len() == 2 && step.relation.has_two_parts() =>
                {
                    Some((pair[number], None))
                }
                _ => reason.map(|reason| (reason, part_of(step.relation, number))),
            };
            pieces.push((self.piece(step, reason, place, &goal)?, goal));
        }
        Ok(pieces)
    }

    fn is_auto(&mut self, node: &Spanned<TermSyntax>, place: &Place) -> Result<bool, GameError> {
        let TermSyntax::Use(syntax) = &node.syntax else { return Ok(false) };
        Ok(matches!(self.referent(node.span, syntax, place)?, Referent::Auto))
    }

    fn piece(&mut self, step: &CalcStep, reason: Option<(TermRef, Part)>, place: &Place, goal: &Goal) -> Built {
        let kernel = self.kernel.clone();
        let facts = &place.context.facts;
        let Some((term, part)) = reason else {
            return route(&kernel, facts, goal, None)?.map_or_else(|| self.fail_step(step, None, place, goal), Ok);
        };
        let mut uses = Vec::new();
        let mut by_reason = |wanted: &Goal| {
            let schema = self.try_out(|this| this.check_part(term, place, wanted, part))?;
            uses.extend(schema.is_some().then(|| wanted.clone()));
            Ok(schema)
        };
        let Some(schema) = route(&kernel, facts, goal, Some(&mut by_reason))? else {
            return self.fail_step(step, reason, place, goal);
        };
        // A trial has not reported the reason's holes.
        for wanted in uses.iter().filter(|_| !self.on_trial).collect::<Vec<_>>() {
            self.check_part(term, place, wanted, part)?;
        }
        Ok(schema)
    }

    fn fail_step(&mut self, step: &CalcStep, reason: Option<(TermRef, Part)>, place: &Place, goal: &Goal) -> Built {
        if self.on_trial {
            return Err(Stop::TrialFailed);
        }
        let differing = differing_summands(&self.kernel, &place.context.facts, goal)?;
        let changed = Goal { kind: goal.kind, source: Shape::sum(&differing[0]), target: Shape::sum(&differing[1]) };
        let mut proves = Vec::new();
        if let Some((term, part)) = reason {
            let Spanned { span, syntax: TermSyntax::Use(syntax) } = self.node(self.elaborator.tree.bare(term)) else {
                // A term that is written out is taken for the whole step, and shows its own mistake.
                return self.check_part(term, place, goal, part);
            };
            let Referent::Candidates(candidates, _) = self.referent(*span, syntax, place)? else { return Ok(UNPROVED) };
            let games = self.kernel.games();
            let negated = Goal {
                kind: goal.kind,
                source: games.negated(&changed.target)?,
                target: games.negated(&changed.source)?,
            };
            for wanted in [goal, &changed, &negated] {
                let readings = self.readings_at(&candidates, syntax.proofs(), place, wanted)?;
                let conclusions: Vec<Goal> = readings.into_iter().map(|reading| reading.statement.conclusion).collect();
                let mut has_outline = false;
                for conclusion in &conclusions {
                    has_outline |= self.same_goals(conclusion, wanted)?.as_constant() != Some(false);
                }
                // The reason is meant for this, so its own mistake says the most.
                if has_outline && !self.fits(term, place, wanted, part)? {
                    return self.check_part(term, place, wanted, part);
                }
            }
            proves.extend(candidates.into_iter().map(|candidate| candidate.statement.conclusion));
        }
        let failure = StepFailure { reason: reason.map(|(term, _)| self.node(term).span), proves, differing };
        self.fail(step.span, place, goal, Failure::Step(failure), None)
    }
}
