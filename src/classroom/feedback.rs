//! All that `check` would say of an answer, for the student to read.

use super::bundle::Place;
use super::sheet::Exercise;
use super::slice::Slice;
use super::submission::Submission;
use crate::diagnostics::Diagnostic;
use crate::engine::Engine;

/// The diagnostics of the answer and of what it uses.
pub fn diagnostics(engine: &Engine, exercise: &Exercise, submission: &Submission) -> Vec<Diagnostic> {
    let Ok(bundle) = submission.for_proofs() else { return Vec::new() };
    // A completed file has lost the comments that name its reductions, but has kept their text.
    let reductions: Vec<Place> = match submission.written.as_ref().ok().filter(|_| exercise.is_reduction) {
        None => Vec::new(),
        Some(written) => {
            let own = written.main().reduction_comments().into_iter().filter(|comment| comment.text == exercise.name());
            let last = own
                .filter(|comment| comment.item < written.main().items.len())
                .map(|comment| written.text((0, comment.item)))
                .next_back();
            bundle
                .items()
                .map(|(place, _)| place)
                .filter(|&place| place.0 == 0 && Some(bundle.text(place)) == last)
                .take(1)
                .collect()
        }
    };
    let mut program = engine.program();
    Slice::around(bundle, reductions, Some(exercise.name()).filter(|_| !exercise.is_reduction)).load(&mut program);
    if !exercise.demands.allows_auto {
        program.advise_auto_only_in(Vec::new());
    }
    engine.conclude(program, Some(())).diagnostics
}
