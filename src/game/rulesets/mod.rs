//! The built-in rulesets.

mod domineering;
mod grid;

pub use domineering::Domineering;
pub use grid::{BoardError, MOST_CELLS};
