//! For a page that is clicked on: the terms that a hole could take, trees whose nodes say what a click would do, the
//! boards of a play, and instances and counterexamples to play against.
//!
//! ```
//! use cgtproof::{Engine, Input};
//!
//! let input = Input::text("half.cgp", "proof f : 0 -> 1/2 = ?");
//! let goals = Engine::new().goals(&input).result.unwrap().goals;
//! assert_eq!(goals[0].fills[0].text, "[ | <1> => ? ]");
//! ```

mod board;
mod definitions;
mod derivation;
mod examples;
mod goals;
mod table;
mod theorem_goals;

pub use board::{Board, Square};
pub use definitions::Definitions;
pub(crate) use definitions::definitions;
pub(crate) use derivation::derivation;
pub use derivation::{Derivation, Handle};
pub(crate) use examples::examples;
pub use examples::{Counterexample, Examples, Instance};
pub(crate) use goals::goals;
pub use goals::{Fill, Goal, Goals};
pub use table::{GameTree, Part, Side, Table};
