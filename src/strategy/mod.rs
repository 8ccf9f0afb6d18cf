//! Untrusted tools for core terms: the moves of a sequent, walks over terms, and strategies as graphs with cycles.

pub mod circuit;
mod least;
mod lemma;
pub mod matching;
mod substitution;
pub mod terms;
mod turn;
pub mod variables;

pub use least::least;
pub use lemma::substituted;
pub use substitution::{GameSubstitution, map_games};
pub use turn::Turn;
