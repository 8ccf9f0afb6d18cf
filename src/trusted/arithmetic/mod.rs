//! The arithmetic of families and theorems, and the procedure that decides it.
//!
//! A question becomes conditions on natural numbers (`translate`), and those become an automaton that accepts the
//! binary digits of each counterexample (`build`). The answer is yes if it accepts nothing (`decide`).

mod automaton;
mod build;
mod condition;
mod decide;
mod functions;
mod linear;
mod products;
mod syntax;
#[cfg(test)]
mod tests;
mod translate;
mod value;

pub use decide::Arithmetic;
pub use syntax::{Comparison, Formula, Function, Number, Operator, Variable};
