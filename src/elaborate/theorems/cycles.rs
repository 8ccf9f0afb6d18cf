//! Finds where a schema uses the theorems of its own group, since each such use must make something smaller.

use super::terms::SchemaElaborator;
use crate::elaborate::symbolic::CycleUse;
use crate::syntax::Span;
use crate::trusted::induction::{Schema, TheoremId};

impl SchemaElaborator<'_, '_> {
    /// The uses in the schema of each part. One that `auto` has found is put at `body`.
    pub fn cycle_uses(&self, schemas: &[Schema], body: Span) -> Vec<CycleUse> {
        let members: Vec<TheoremId> =
            self.group.iter().flat_map(|member| &member.heading).flat_map(|heading| heading.parts.clone()).collect();
        let member = |theorem: &TheoremId| members.iter().position(|member| member == theorem);
        let mut uses = Vec::new();
        for (part, schema) in self.heading.parts.iter().zip(schemas) {
            let from = member(part).expect("a theorem is in its own group");
            let mut pending = vec![(schema, self.heading.place.context.clone())];
            while let Some((schema, context)) = pending.pop() {
                let here = |schema| (schema, context.clone());
                if let Schema::Dituple(replies) | Schema::Match { branches: replies, .. } = schema {
                    let replies = replies.iter().flatten().rev();
                    pending.extend(replies.map(|reply| (&reply.body, context.within(&reply.clause.qualifiers))));
                }
                match schema {
                    Schema::Move { body, .. } | Schema::Negative(body) | Schema::Match { subject: body, .. } => {
                        pending.push(here(&**body))
                    }
                    Schema::Cut { halves, .. } => pending.extend(halves.iter().rev().map(here)),
                    Schema::Sum(operands) => pending.extend(operands.iter().rev().map(|operand| here(&operand.0))),
                    Schema::If(condition, branches) => {
                        pending.push((&branches[1], context.given(condition.clone().negated())));
                        pending.push((&branches[0], context.given(condition.clone())));
                    }
                    Schema::Choose(numbers, condition, body) => {
                        pending.push((body, context.choosing(numbers, condition)))
                    }
                    Schema::Lemma { proofs, .. } => pending.extend(proofs.iter().map(here)),
                    Schema::Theorem { theorem, arguments, proofs } => {
                        pending.extend(proofs.iter().map(here));
                        let written = self.written_uses.iter().find(|used| used.0 == *theorem && used.1 == *arguments);
                        let (span, arguments) = (written.map_or(body, |used| used.2), arguments.clone());
                        uses.extend(member(theorem).map(|to| CycleUse { from, to, span, context, arguments }));
                    }
                    Schema::Dituple(_)
                    | Schema::Identity
                    | Schema::Swap(..)
                    | Schema::Unit(_)
                    | Schema::Counit(_)
                    | Schema::Hypothesis(_)
                    | Schema::Impossible => {}
                }
            }
        }
        uses
    }
}
