//! Which sequents a chain of relations gives between its two ends.

use crate::elaborate::errors::ChainError;
use crate::syntax::tree::CalcStep;
use crate::syntax::{PartShape, Span};

/// For each step, the place of the part that a sequent of this shape takes from it. An error comes with the step to blame.
pub fn parts_for(steps: &[CalcStep], wanted: PartShape) -> Result<Vec<usize>, (Option<Span>, ChainError)> {
    let place_in = |step: &CalcStep, is_cross| {
        step.relation.parts().iter().position(|&shape| shape == PartShape { is_cross, ..wanted })
    };
    let mut parts = Vec::new();
    // The step that holds Left's first move.
    let mut cross: Option<&CalcStep> = None;
    for step in steps {
        parts.push(match (place_in(step, false), place_in(step, true), cross) {
            (Some(arrow), ..) => arrow,
            (None, None, _) => return Err((Some(step.span), ChainError::OneWay(step.relation))),
            (None, Some(_), Some(first)) => {
                return Err((Some(step.span), ChainError::TwoFirstMoves { first: first.span }));
            }
            (None, Some(place), None) => {
                cross = Some(step);
                place
            }
        });
    }
    match (cross, wanted.is_cross) {
        (Some(step), false) => return Err((Some(step.span), ChainError::MovesFirst(step.relation))),
        (None, true) => {
            let strict = steps.iter().enumerate().find_map(|(number, step)| Some((number, place_in(step, true)?)));
            let (number, place) = strict.ok_or((None, ChainError::NoFirstMove))?;
            parts[number] = place;
        }
        (Some(_), true) | (None, false) => {}
    }
    Ok(parts)
}
