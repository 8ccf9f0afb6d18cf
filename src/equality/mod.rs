//! Whether two strategies are the same, in the free combinatorial game category on some assumptions and axioms.
//!
//! "Proved" is a chain of rewrites from an e-graph, replayed against the laws. "Refuted" is a model of the axioms in
//! which the two differ. An e-graph that has stopped growing refutes nothing.

mod completion;
mod decide;
mod differences;
mod every_order;
mod functions;
mod graph;
mod laws;
mod replay;
mod representatives;
mod saturation;
mod words;

pub use decide::{Decider, Decision, Evidence, Obstacle, Refutation};
pub use differences::DifferenceSearch;
pub use every_order::{SaturatedClass, saturated};
pub use replay::Chain;

use crate::trusted::kernel::{Sequent, TermId};

/// Two terms without holes that the kernel has accepted at one sequent.
#[derive(Clone, Copy, Debug)]
pub struct Equation {
    pub sides: [TermId; 2],
    pub sequent: Sequent,
}
