//! Loopy games: who survives, with which strategy, and what the games are worth.

mod arena;
mod between;
mod bits;
mod count;
mod dense;
mod forms;
mod graph;
mod grid;
mod grundy;
mod parity;
mod product;
mod sides;
mod sidling;
mod sparse;
mod stoppers;
mod stops;
mod strategy;

pub use between::find_circuit_with_cuts;
pub use count::count_strategies;
pub use forms::{games_of_graph, ordinal_sum_with_loops};
pub use grundy::{Grundy, grundy};
pub use product::Aim;
pub use sides::LoopyValue;
pub use stops::{Stop, Tilt};
pub use strategy::{Wanted, find_circuit, has_many_pairs};

#[cfg(test)]
mod tests;
