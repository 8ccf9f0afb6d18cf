//! What can be wrong with a file, each with its code and its words.

mod calc;
mod claims;
mod move_names;
mod open;
mod reductions;
mod equations;
pub mod files;
mod games;
mod names;
mod recursion;
mod syntax;
mod terms;

pub use equations::AssertionError;
pub use games::ExpressionError;
pub use names::{Hint, NameError, Sort};
pub use recursion::RecursionError;
pub use terms::{TermError, TermShape};
pub use calc::{CalcError, FailedStep};
pub use claims::ClaimError;
pub use move_names::MoveNameError;
pub use open::OpenError;
pub use reductions::ReductionError;
