//! Reads cuts, sums and swaps as the steps of a calculation.

use crate::graph::walk::deeper;
use crate::trusted::game::Shape;
use crate::trusted::induction::{Goal, Schema};

pub struct Link<'a> {
    pub goal: Goal,
    pub by: By<'a>,
}

#[derive(Clone, Copy)]
pub enum By<'a> {
    Reordering,
    /// This proves the whole step.
    Term(&'a Schema),
    /// This name proves a part of it, and the rest is reordering.
    Part(&'a Schema),
}

pub fn is_name(schema: &Schema) -> bool {
    matches!(schema, Schema::Theorem { .. } | Schema::Hypothesis(_) | Schema::Unit(_) | Schema::Counit(_))
}

/// The steps of a schema. Reordering needs no step of its own beside one that has a name for its reason.
pub fn links<'a>(schema: &'a Schema, goal: &Goal) -> Vec<Link<'a>> {
    let mut links: Vec<Link> = Vec::new();
    let mut pending = vec![(schema, goal.clone())];
    while let Some((schema, goal)) = pending.pop() {
        if let Schema::Cut { middle, kinds, halves } = schema {
            let half = |place: usize, source: &Shape, target: &Shape| {
                (&halves[place], Goal { kind: kinds[place], source: source.clone(), target: target.clone() })
            };
            pending.extend([half(1, middle, &goal.target), half(0, &goal.source, middle)]);
            continue;
        }
        let by = match reasons(schema)[..] {
            [] => By::Reordering,
            [only] if is_name(only) && !is_name(schema) => By::Part(only),
            _ => By::Term(schema),
        };
        match links.last_mut().and_then(|last| Some((together(last.by, by)?, last))) {
            Some((by, last)) => {
                *last = Link {
                    goal: Goal { kind: goal.kind.max(last.goal.kind), source: last.goal.source.clone(), ..goal },
                    by,
                };
            }
            None => links.push(Link { goal, by }),
        }
    }
    links
}

fn together<'a>(first: By<'a>, second: By<'a>) -> Option<By<'a>> {
    match (first, second) {
        (By::Reordering, By::Reordering) => Some(By::Reordering),
        (By::Reordering, By::Term(name) | By::Part(name)) | (By::Term(name) | By::Part(name), By::Reordering) => {
            is_name(name).then_some(By::Part(name))
        }
        _ => None,
    }
}

/// The parts of a schema that do more than reorder summands.
fn reasons(schema: &Schema) -> Vec<&Schema> {
    deeper(|| match schema {
        Schema::Identity | Schema::Swap(..) => Vec::new(),
        Schema::Cut { halves, .. } => halves.iter().flat_map(reasons).collect(),
        Schema::Sum(operands) => operands.iter().flat_map(|operand| reasons(&operand.0)).collect(),
        Schema::Negative(body) => reasons(body),
        _ => vec![schema],
    })
}
