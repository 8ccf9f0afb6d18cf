//! A `theorem` statement, and how its verdict is read off the kernel's evidence.

use std::rc::Rc;

use super::{DefId, Environment, Meaning};
use crate::syntax::{PartShape, Relation, Span};
use crate::trusted::game::Convention;
use crate::trusted::induction::{GeneralTheorem, Goal, TheoremId};
use crate::trusted::kernel::Kind;

pub struct TheoremDefinition {
    pub relation: Relation,
    /// One kernel statement for each of `relation.parts()`, with the same parameters, condition and hypotheses.
    pub parts: Vec<TheoremId>,
    /// As they are written. Each gives one or two of the statement's hypotheses.
    pub hypotheses: Vec<(Rc<str>, Relation)>,
    /// The whole statement.
    pub span: Span,
    /// The theorems, proofs and lemmas that it names, outside its own group.
    pub uses: Vec<DefId>,
}

/// A theorem of the library that a found proof uses, although no file has imported it.
#[derive(Clone, Copy)]
pub struct Citation {
    pub module: &'static str,
    pub name: &'static str,
    /// Its place, if the theorem has two parts.
    pub part: Option<usize>,
}

/// Where a theorem's statement is written.
#[derive(Clone, Copy)]
pub struct Heading {
    /// From its name to the end of its claim.
    pub whole: Span,
    pub claim: Span,
}

impl Environment {
    /// The `theorem` that a statement of the kernel's is a part of, with that part's place.
    pub fn theorem_with_part(&self, theorem: TheoremId) -> Option<(DefId, &TheoremDefinition, usize)> {
        self.defined().find_map(|(id, definition)| {
            let Meaning::Theorem(definition) = &definition.meaning else { return None };
            Some((id, &**definition, definition.parts.iter().position(|&part| part == theorem)?))
        })
    }

    /// The kernel's theorem for each part, if together they say what the relation does of one pair of games.
    pub(super) fn general_theorems_of(&self, definition: &TheoremDefinition) -> Option<Vec<&GeneralTheorem>> {
        let shapes = definition.relation.parts();
        if self.convention() != Convention::Normal || shapes.len() != definition.parts.len() {
            return None;
        }
        let first = self.kernel.statement(definition.parts[0]);
        let conclusion = |shape: &PartShape| {
            let Goal { source, target, .. } = first.conclusion.clone();
            let kind = if shape.is_cross { Kind::Cross } else { Kind::Arrow };
            if shape.is_backward == shapes[0].is_backward {
                Goal { kind, source, target }
            } else {
                Goal { kind, source: target, target: source }
            }
        };
        let theorem = |(&part, shape): (&TheoremId, &PartShape)| {
            let statement = self.kernel.statement(part);
            let is_this_part = statement.parameters == first.parameters
                && statement.condition == first.condition
                && statement.hypotheses == first.hypotheses
                && statement.conclusion == conclusion(shape);
            self.kernel.general_theorem(part).filter(|_| is_this_part)
        };
        definition.parts.iter().zip(shapes).map(theorem).collect()
    }
}
