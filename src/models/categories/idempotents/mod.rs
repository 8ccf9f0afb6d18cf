//! Idempotents in games (section 6). Every game here is free of atoms, and every strategy of assumptions.

mod cycle;
mod reduce;
mod search;
mod split;
mod tree;

pub use cycle::Cycle;
pub use reduce::{Reducer, Reduction};
pub use search::Idempotents;
pub use split::{Splitter, Splitting};
