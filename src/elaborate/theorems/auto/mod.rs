//! `auto` in a theorem.

mod generalize;
mod written;

use std::rc::Rc;

use super::errors::Failure;
use super::place::Place;
use super::terms::{Built, Part, SchemaElaborator, UNPROVED};
use super::truth::Instance;
use crate::environment::{DefId, Defect, Meaning};
use crate::solve::schemas::{Known, Outcome, Stuck, search};
use crate::syntax::Span;
use crate::trusted::arithmetic::{Formula, Number, Variable};
use crate::trusted::game::Value;
use crate::trusted::induction::{Goal, Schema, TheoremId};

pub use written::{Gap, Replacement};

impl SchemaElaborator<'_, '_> {
    pub fn auto(&mut self, span: Span, place: &Place, goal: &Goal, part: Part) -> Built {
        if self.refuted_auto == Some(span) && !self.on_trial {
            return Ok(UNPROVED);
        }
        // A search for a false goal is the longest of all.
        let outcome = match self.where_goal_is_false(place, goal, None) {
            Some(instance) => Outcome::False(numbers_in(instance)),
            None => {
                let known = self.known(place);
                search(&self.kernel, &known, &place.context.facts, goal)?
            }
        };
        let stuck = match outcome {
            Outcome::Found { schema, measure } => {
                self.note_gap(span, place, goal, part.map_or(0, |part| part.1), false);
                self.note_theorems_in(&schema);
                self.measure = self.measure.take().or(measure.filter(|_| !self.on_trial));
                return Ok(schema);
            }
            Outcome::False(numbers) => Stuck { option: None, numbers },
            Outcome::Stuck(stuck) => stuck,
        };
        let is_in_scope = |variable: &_| place.context.variables.iter().any(|own| own.variable == *variable);
        let outer = stuck.numbers.iter().filter(|(variable, _)| is_in_scope(variable));
        let there =
            Formula::all(outer.map(|(variable, value)| Formula::equal(&variable.into(), &Number::Constant(*value))));
        self.fail(span, place, goal, Failure::NotFound(stuck), Some(&there.negated()))
    }

    /// Keeps what is needed to write out the proof at an `auto`, or to offer one for a hole.
    pub fn note_gap(&mut self, span: Span, place: &Place, goal: &Goal, part: usize, is_hole: bool) {
        if !self.on_trial {
            let (known, statement) = (self.known(place), self.elaborator.extent.span);
            let gap = Gap { span, statement, is_hole, part, known, place: place.clone(), goal: goal.clone() };
            self.elaborator.program.state.gaps.push(gap);
        }
    }

    fn known(&mut self, place: &Place) -> Known {
        Known {
            earlier: self.earlier_theorems(),
            own: self.heading.parts.clone(),
            parameters: self.heading.parameters.clone(),
            decreasing: self.heading.decreasing.clone(),
            earlier_measure: self.measure.clone(),
            hypotheses: place.hypotheses.clone(),
        }
    }

    /// The parts of the valid theorems that have names here, the latest first.
    fn earlier_theorems(&mut self) -> Rc<[TheoremId]> {
        let elaborator = &*self.elaborator;
        let find = || {
            let mut theorems = Vec::new();
            for (id, definition) in elaborator.program.defined() {
                if let Meaning::Theorem(theorem) = &definition.meaning
                    && definition.defect == Defect::None
                    && elaborator.definition(&definition.name) == Some(id)
                    && self.group.iter().all(|member| member.name != definition.name)
                {
                    theorems.push(&theorem.parts);
                }
            }
            theorems.into_iter().rev().flatten().copied().collect()
        };
        self.earlier.get_or_insert_with(find).clone()
    }

    fn note_theorems_in(&mut self, schema: &Schema) {
        let mut pending = vec![schema];
        while let Some(schema) = pending.pop() {
            if let Schema::Dituple(replies) | Schema::Match { branches: replies, .. } = schema {
                pending.extend(replies.iter().flatten().map(|reply| &reply.body));
            }
            match schema {
                Schema::Move { body, .. } | Schema::Negative(body) | Schema::Choose(_, _, body) => pending.push(body),
                Schema::Cut { halves, .. } | Schema::If(_, halves) => pending.extend(halves.iter()),
                Schema::Sum(operands) => pending.extend(operands.iter().map(|operand| &operand.0)),
                Schema::Theorem { theorem, .. } => {
                    let used: Option<DefId> = self.elaborator.program.theorem_with_part(*theorem).map(|found| found.0);
                    self.uses.extend(used);
                }
                _ => {}
            }
        }
    }
}

fn numbers_in(instance: Instance) -> Vec<(Variable, i128)> {
    let number = |(variable, value)| if let Value::Number(number) = value { Some((variable, number)) } else { None };
    instance.into_iter().filter_map(number).collect()
}
