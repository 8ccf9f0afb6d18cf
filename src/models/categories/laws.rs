//! Tests a game category against its equations, on cases drawn at random from a fixed seed.

use std::fmt;

use serde::Serialize;

use super::category::{GameCategory, Options, Refusal};
use super::trial::{Stop, Trial};

/// Draws for each case that is wanted. Most give objects with no arrow between them, and so no case.
const DRAWS_PER_CASE: usize = 100;

/// A law, and how many cases of it held.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct LawCount {
    /// Its name. Those of the rewrite rules are the rules' own.
    pub law: &'static str,
    /// Fewer than were asked for if the objects have few arrows between them.
    pub cases: usize,
}

/// A case in which a law fails, or which the model could not finish.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Violation {
    /// The law's name.
    pub law: &'static str,
    /// Its two different sides, or why the model refused an operation.
    pub reason: Refusal,
}

impl fmt::Display for Violation {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "the law `{}` fails: {}", self.law, self.reason)
    }
}

impl std::error::Error for Violation {}

/// Tests up to `cases` cases of each law: the five coherence equations of 4.3, that the copycat is the identity,
/// and the laws of a category with a module. The cases are built from `objects` and from the games born by day 1.
pub fn check_laws<C: GameCategory + ?Sized>(
    model: &C,
    objects: &[C::Object],
    cases: usize,
) -> Result<Vec<LawCount>, Violation> {
    let simplest = first_objects(model).map_err(|reason| Violation { law: "diproduct", reason })?;
    let mut trial = Trial::new(model, [objects, &simplest].concat());
    let mut counts = Vec::new();
    for (law, test) in Trial::LAWS {
        let mut held = 0;
        for _ in 0..cases.saturating_mul(DRAWS_PER_CASE) {
            match test(&mut trial) {
                Ok(()) => held += 1,
                Err(Stop::NoCase) => {}
                Err(Stop::Failed(reason)) => return Err(Violation { law, reason }),
            }
            if held == cases {
                break;
            }
        }
        counts.push(LawCount { law, cases: held });
    }
    Ok(counts)
}

/// The images of 1, *, 0 and -1.
pub fn first_objects<C: GameCategory + ?Sized>(model: &C) -> Result<Vec<C::Object>, Refusal> {
    let zero = model.diproduct(&Options::new([], []))?;
    let side = |has_move: bool| has_move.then(|| zero.clone());
    let sides = [[true, false], [true, true], [false, false], [false, true]];
    sides.into_iter().map(|[left, right]| model.diproduct(&Options::new(side(left), side(right)))).collect()
}
