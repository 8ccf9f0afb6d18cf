//! Proofs at goals with variables: the steps of a `calc`, and `auto` in a theorem.

mod compose;
mod route;
mod search;

pub use route::{Reason, differing_summands, route};
pub use search::{Known, find_schema};
