//! Proofs at goals with variables: the steps of a `calc`, and `auto` in a theorem.

mod auto;
mod compose;
mod route;

pub use auto::{Known, Outcome, Stuck, search};
pub use route::{differing_summands, route};
