//! Proofs as people write them: claims with two parts, games left out, calculations and reductions.

mod calc;
mod claims;
mod left_out;
mod reductions;

use crate::support::rejects;

const STARS: &str = "proof stars : * + * = 0 := (counit<*>, unit<*>)\nproof positive : 0 < ^ := auto\n";

#[track_caller]
fn says(text: &str, code: &str, phrases: &[&str]) {
    let message = rejects(text, code);
    for phrase in phrases {
        assert!(message.contains(phrase), "no {phrase:?} in\n{message}");
    }
}
