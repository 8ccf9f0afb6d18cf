//! The holes of a loaded file, and what may go in each.

use rustc_hash::FxHashMap;

use crate::elaborate::{ClaimError, Program};
use crate::environment::OpenStep;
use crate::syntax::Span;
use crate::trusted::kernel::Sequent;

#[derive(Clone, Copy)]
pub(crate) struct Hole {
    pub span: Span,
    /// If it answers several moves, or is for two parts, this is the first of its goals.
    pub goal: Sequent,
    pub wanted: Wanted,
}

#[derive(Clone, Copy)]
pub(crate) enum Wanted {
    Strategy,
    /// A strategy for each part of a claim.
    Pair([Sequent; 2]),
    /// The next line of a reduction.
    Line(OpenStep),
}

pub(crate) fn holes(program: &Program) -> Vec<Hole> {
    let steps: FxHashMap<Span, OpenStep> = program.open_steps.iter().map(|&step| (step.hole, step)).collect();
    let mistakes = program.diagnostics.mistakes.iter().filter(|mistake| mistake.problem.is_hole());
    let holes = mistakes.filter_map(|mistake| {
        let (span, goal) = (mistake.span?, mistake.place.as_ref()?.goal);
        let wanted = match (mistake.problem.get(), steps.get(&span)) {
            (Some(&ClaimError::Hole(parts)), _) => Wanted::Pair(parts),
            (_, Some(&step)) => Wanted::Line(step),
            _ => Wanted::Strategy,
        };
        Some(Hole { span, goal, wanted })
    });
    holes.collect()
}
