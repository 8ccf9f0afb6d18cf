//! The solver: values, order, strategies and their number.
//!
//! It is not trusted: each strategy that it finds goes to the kernel. Its other answers come without a proof.

mod arithmetic;
mod atomic_weight;
mod by_parts;
mod chain;
mod compounds;
mod compress;
mod count;
mod deduction;
mod dissection;
mod evaluate;
mod families;
mod forms;
mod heating;
mod hot_sums;
mod impartial;
mod literal_sums;
pub mod loopy;
pub mod misere;
mod nim_sequence;
mod numbers;
mod order;
mod positions;
pub mod schemas;
mod simplify;
mod strategy;
mod thermograph;
mod threads;
mod uptimals;
mod values;
mod winner;
mod writer;

pub use crate::strategy::least;
pub use compounds::{Compound, compound};
pub use count::Counter;
pub use evaluate::Solver;
pub use literal_sums::THEOREMS;
pub use nim_sequence::{NimSequences, heap_that_settles};
pub use simplify::{Reduction, Simplification};
pub use strategy::Search;
pub use thermograph::Thermograph;
pub use uptimals::Uptimal;
pub use values::ValueId;
pub use writer::ValueWriter;
