//! Untrusted tools for core terms: the moves of a sequent, walks over terms, and strategies as graphs with cycles.

pub mod circuit;
mod substitution;
pub mod terms;
mod turn;

pub use substitution::{GameSubstitution, map_games};
pub use turn::Turn;
pub mod matching;
pub mod variables;
