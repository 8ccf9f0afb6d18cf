//! Uses a hypothesis, a lemma, a theorem or a combinator at a goal, and finds the arguments that are left out.

use super::candidates::{Candidate, Head, Referent, shapes_in, with_shapes};
use super::errors::{Failure, UseError};
use super::infer::End;
use super::place::Place;
use super::terms::{Built, Part, SchemaElaborator, UNPROVED};
use crate::elaborate::terms::Stop;
use crate::strategy::matching::Match;
use crate::syntax::tree::{TermRef, UseSyntax};
use crate::syntax::{Relation, Span};
use crate::trusted::arithmetic::Formula;
use crate::trusted::game::{Argument, GameError, Parameter, Shape};
use crate::trusted::induction::{Goal, Schema, Statement, Substitution};

/// The two ends of a goal, as far as they are known.
pub type Ends<'a> = [Option<&'a Shape>; 2];

impl SchemaElaborator<'_, '_> {
    pub fn named(&mut self, span: Span, syntax: &UseSyntax, place: &Place, goal: &Goal, part: Part) -> Built {
        let (candidates, definition) = match self.referent(span, syntax, place)? {
            Referent::Broken => return Ok(UNPROVED),
            Referent::Auto => return self.auto(span, place, goal, part),
            Referent::Candidates(all, _) if syntax.is_bare() && matches!(all[0].head, Head::Identity) => {
                return self.copycat(span, place, goal);
            }
            Referent::Candidates(candidates, definition) => (in_order_for(part, candidates), definition),
        };
        let readings = self.readings_at(&candidates, syntax.proofs(), place, goal)?;
        let mut fitting = Vec::new();
        for reading in readings.iter().filter(|reading| reading.statement.parameters.is_empty()) {
            if reading.statement.conclusion.kind == goal.kind
                && self.holds(place, &self.same_goals(&reading.statement.conclusion, goal)?)?
            {
                fitting.push(reading);
            }
        }
        // Several readings may have the goal for their conclusion, and only one its proofs for its hypotheses.
        for &reading in fitting.iter().filter(|_| fitting.len() > 1) {
            if self.try_out(|this| this.apply(span, reading, syntax.proofs(), place, goal))?.is_some() {
                return self.apply(span, reading, syntax.proofs(), place, goal);
            }
        }
        if let Some(reading) = fitting.first() {
            return self.apply(span, reading, syntax.proofs(), place, goal);
        }
        if let Some(unknown) = readings.iter().find_map(|reading| reading.statement.parameters.first()) {
            return self.refuse(span, UseError::CannotInfer { parameter: unknown.variable.name.clone(), definition });
        }
        let shown = if readings.is_empty() { candidates } else { readings };
        self.mismatch(
            span,
            shown.into_iter().map(|reading| reading.statement.conclusion).collect(),
            definition,
            place,
            goal,
        )
    }

    /// The readings of those candidates that have the goal's kind and outline.
    pub fn readings_at(
        &mut self,
        candidates: &[Candidate],
        proofs: &[TermRef],
        place: &Place,
        goal: &Goal,
    ) -> Result<Vec<Candidate>, Stop> {
        let mut readings = Vec::new();
        for candidate in candidates.iter().filter(|candidate| candidate.statement.conclusion.kind == goal.kind) {
            readings.extend(self.readings(candidate, proofs, place, [Some(&goal.source), Some(&goal.target)])?);
        }
        Ok(readings)
    }

    /// The ways to fill in a candidate's unknowns from the ends of its goal, and then from its proofs.
    pub fn readings(
        &mut self,
        candidate: &Candidate,
        proofs: &[TermRef],
        place: &Place,
        ends: Ends,
    ) -> Result<Vec<Candidate>, Stop> {
        let (kernel, statement) = (self.kernel.clone(), &candidate.statement);
        let mut matches = vec![Match::of_arguments(kernel.games(), &statement.parameters)];
        for (end, shape) in End::BOTH.into_iter().zip(ends) {
            if let Some(shape) = shape {
                matches = narrowed(matches, end.of(&statement.conclusion), shape)?;
            }
        }
        let mut first_part = 0;
        for (&proof, relation) in proofs.iter().zip(&candidate.relations) {
            for end in End::BOTH {
                if matches.iter().any(|found| found.solution().contains(&None))
                    && let Some(shape) = self.infer(proof, place, end, None)?
                {
                    matches = narrowed(matches, end.of(&statement.hypotheses[first_part]), &shape)?;
                }
            }
            first_part += relation.parts().len();
        }
        Ok(matches.iter().map(|found| self.filled_in(candidate, found.solution())).collect::<Result<_, _>>()?)
    }

    fn filled_in(&self, candidate: &Candidate, solution: Vec<Option<Argument>>) -> Result<Candidate, GameError> {
        let mut substitution = Substitution::partial(self.kernel.games());
        let mut parameters: Vec<Parameter> = Vec::new();
        for (unknown, found) in candidate.statement.parameters.iter().zip(solution) {
            match found {
                Some(found) => substitution = substitution.with(&unknown.variable, found),
                None => parameters.push(unknown.clone()),
            }
        }
        Ok(Candidate {
            arguments: substitution.arguments(&candidate.arguments)?,
            statement: Statement { parameters, ..substitution.statement(&candidate.statement)? },
            ..candidate.clone()
        })
    }

    /// Checks the condition and the proofs of a reading whose conclusion is the goal.
    fn apply(&mut self, span: Span, reading: &Candidate, written: &[TermRef], place: &Place, goal: &Goal) -> Built {
        let Candidate { head, arguments, statement, relations } = reading;
        for argument in arguments {
            if let Argument::Number(number) = argument
                && !self.require(span, place, goal, &number.natural(), || Failure::NegativeArgument(number.clone()))?
            {
                return Ok(UNPROVED);
            }
        }
        self.require(span, place, goal, &statement.condition, || Failure::ConditionFails(statement.condition.clone()))?;
        let mut proofs = Vec::new();
        for (&term, &relation) in written.iter().zip(relations) {
            let parts = &statement.hypotheses[proofs.len()..][..relation.parts().len()];
            proofs.extend(self.claim(term, place, parts, relation)?);
        }
        let mut shapes = shapes_in(arguments);
        let mut next = || shapes.next().expect("a combinator has its games");
        Ok(match head {
            &Head::Hypothesis(index) => Schema::Hypothesis(index),
            &Head::Theorem(theorem) => {
                self.written_uses.push((theorem, arguments.clone(), span));
                Schema::Theorem { theorem, arguments: arguments.clone(), proofs }
            }
            Head::Lemma(Some(lemma), variables) => {
                Schema::Lemma { lemma: lemma.clone(), games: with_shapes(variables, arguments), proofs }
            }
            Head::Lemma(None, _) => UNPROVED,
            Head::Identity => Schema::Identity,
            Head::Swap => Schema::Swap(next(), next()),
            Head::Unit => Schema::Unit(next()),
            Head::Counit => Schema::Counit(next()),
        })
    }

    /// Of some sequents, the first that differs from the goal only in its numbers, and when it is the goal.
    pub fn nearest(&self, sequents: &[Goal], goal: &Goal) -> Result<Option<(Goal, Formula)>, GameError> {
        for sequent in sequents {
            let same = self.same_goals(sequent, goal)?;
            if same.as_constant().is_none() {
                return Ok(Some((sequent.clone(), same)));
            }
        }
        Ok(None)
    }

    /// Reports a term that proves these sequents, none of which is the goal.
    pub fn mismatch(
        &mut self,
        span: Span,
        proves: Vec<Goal>,
        definition: Option<Span>,
        place: &Place,
        goal: &Goal,
    ) -> Built {
        if self.on_trial {
            return Err(Stop::TrialFailed);
        }
        // With two parts, the nearer is the one that is the goal at some numbers.
        let mut proves = proves;
        if let [first, _] = &proves[..]
            && self.holds(place, &self.same_goals(first, goal)?.negated())?
        {
            proves.reverse();
        }
        match self.nearest(&proves, goal)? {
            Some((proves, same)) => {
                self.fail(span, place, goal, Failure::OtherNumbers { proves, definition }, Some(&same))
            }
            None => self.fail(span, place, goal, Failure::OtherSequent { proves, definition }, None),
        }
    }
}

/// The candidates in the order in which to try them for one part of a claim. `swap` proves both parts of an equation.
pub fn in_order_for(part: Part, mut candidates: Vec<Candidate>) -> Vec<Candidate> {
    if let (Some((Relation::Equal, _)), [only @ Candidate { head: Head::Swap, .. }]) = (part, &candidates[..]) {
        let mut back = only.clone();
        back.arguments.reverse();
        let Goal { source, target, .. } = &mut back.statement.conclusion;
        std::mem::swap(source, target);
        candidates.push(back);
    }
    if let Some((_, 1)) = part {
        candidates.reverse();
    }
    candidates
}

fn narrowed<'a>(matches: Vec<Match<'a>>, pattern: &Shape, shape: &Shape) -> Result<Vec<Match<'a>>, GameError> {
    Ok(matches.into_iter().map(|found| found.shape(pattern, shape)).collect::<Result<Vec<_>, _>>()?.concat())
}
