//! The kernel: core terms, the rules of the logic, and the only maker of a [`Theorem`].

mod check;
mod combinators;
mod conditions;
mod error;
pub mod rules;
mod sequent;
mod store;
mod survival;
mod term;
mod theorem;

pub use check::{Judgment, Kernel, premises};
pub use conditions::{Condition, SideConditions};
pub use error::{CycleError, KernelError, MisereError, Refused};
pub use sequent::{Kind, Sequent};
pub use store::Terms;
pub use survival::InfinitePlay;
pub use term::{Combinator, Instance, Term, TermId};
pub(super) use theorem::Grounds;
pub use theorem::{Theorem, TrustedLaw};

#[cfg(test)]
mod tests;
