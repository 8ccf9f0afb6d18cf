//! The kernel: core terms, the rules of the logic, and the only maker of [`Checked`].
//!
//! Nothing else decides validity. It trusts `game`, and nothing that comes after it.

mod arena;
mod check;
mod combinators;
pub mod proviso;
pub mod rules;
mod sequent;
mod survival;
mod term;

pub use arena::Terms;
pub use check::{Checked, Kernel, premises};
pub use proviso::Breach;
pub use rules::Fault;
pub use sequent::{Kind, Sequent};
pub use survival::{InfinitePlay, Loose};
pub use term::{Combinator, Term, TermId};

#[cfg(test)]
mod tests;
