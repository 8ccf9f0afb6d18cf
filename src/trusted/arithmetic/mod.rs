//! The arithmetic of families and theorems, and the procedure that decides it.

mod decide;
mod syntax;
mod value;

pub use decide::Arithmetic;
pub use syntax::{Comparison, Formula, Function, Number, Operator, Variable};
pub use value::Assignment;
