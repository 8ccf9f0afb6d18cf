//! Families and theorems: the rules of the logic, applied at a goal with variables.
//!
//! A game's options come as finitely many clauses, and the kernel carries the facts that are known at each place. So
//! each side condition of a rule is a formula of arithmetic. docs/soundness.md says why this is sound.

mod clauses;
mod defined;
mod error;
mod facts;
mod families;
mod measure;
mod rules;
mod same;
mod schema;
mod substitution;
mod theorems;

pub use error::SchemaError;
pub use facts::Facts;
pub use schema::{Goal, Reply, Schema, Statement};
pub use substitution::Substitution;
pub use theorems::{Declared, GeneralTheorem, TheoremId};

#[cfg(test)]
mod tests;
