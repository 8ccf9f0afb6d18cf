//! Puts schemas in sequence and side by side, and leaves out each copycat that does nothing.

use std::rc::Rc;

use crate::trusted::game::Shape;
use crate::trusted::induction::{Goal, Schema};
use crate::trusted::kernel::Kind;

/// A schema, with the goal that it is for.
#[derive(Clone)]
pub struct Proved {
    pub schema: Schema,
    pub goal: Goal,
}

/// The summands that are not written as 0.
pub fn summands(shape: &Shape) -> Vec<Shape> {
    shape.summands().iter().filter(|&part| *part != Shape::ZERO).cloned().collect()
}

pub fn between(kind: Kind, sources: &[Shape], targets: &[Shape]) -> Goal {
    Goal { kind, source: Shape::sum(sources), target: Shape::sum(targets) }
}

impl Proved {
    pub fn copycat(parts: &[Shape]) -> Proved {
        Proved { schema: Schema::Identity, goal: between(Kind::Arrow, parts, parts) }
    }

    fn does_nothing(&self) -> bool {
        matches!(self.schema, Schema::Identity) && summands(&self.goal.source) == summands(&self.goal.target)
    }

    /// `next` must start where this ends.
    pub fn then(self, next: Proved) -> Proved {
        let kinds = [self.goal.kind, next.goal.kind];
        let goal = Goal { kind: kinds[0].max(kinds[1]), source: self.goal.source.clone(), ..next.goal.clone() };
        let schema = match (self.does_nothing(), next.does_nothing()) {
            (true, _) => next.schema,
            (_, true) => self.schema,
            _ => Schema::Cut { middle: self.goal.target, kinds, halves: Rc::new([self.schema, next.schema]) },
        };
        Proved { schema, goal }
    }

    pub fn beside(self, other: Proved) -> Proved {
        let is_empty = |proved: &Proved| proved.does_nothing() && summands(&proved.goal.source).is_empty();
        if is_empty(&self) {
            return other;
        } else if is_empty(&other) {
            return self;
        }
        let joined = |first: &Shape, second: &Shape| Shape::sum(&[summands(first), summands(second)].concat());
        let goal = Goal {
            kind: self.goal.kind.max(other.goal.kind),
            source: joined(&self.goal.source, &other.goal.source),
            target: joined(&self.goal.target, &other.goal.target),
        };
        if self.does_nothing() && other.does_nothing() {
            return Proved { schema: Schema::Identity, goal };
        }
        Proved { schema: Schema::Sum(Rc::new([(self.schema, self.goal), (other.schema, other.goal)])), goal }
    }

    /// This on a part of a sum, and the copycat on the summands around it.
    pub fn amid(self, before: &[Shape], after: &[Shape]) -> Proved {
        Proved::copycat(before).beside(self).beside(Proved::copycat(after))
    }

    /// Swaps some summands into order. `places` says where each must go.
    pub fn sorting(parts: &[Shape], places: &[usize]) -> Proved {
        let (mut parts, mut places) = (parts.to_vec(), places.to_vec());
        let mut proved = Proved::copycat(&parts);
        for wanted in 0..parts.len() {
            let found = (wanted..parts.len()).min_by_key(|&place| places[place]).unwrap_or(wanted);
            if found > wanted {
                let (passed, moved) = (Shape::sum(&parts[wanted..found]), parts[found].clone());
                let goal = Goal::arrow(Shape::sum([&passed, &moved]), Shape::sum([&moved, &passed]));
                let swap = Proved { schema: Schema::Swap(passed, moved), goal };
                proved = proved.then(swap.amid(&parts[..wanted], &parts[found + 1..]));
                parts[wanted..=found].rotate_right(1);
                places[wanted..=found].rotate_right(1);
            }
        }
        proved
    }
}
