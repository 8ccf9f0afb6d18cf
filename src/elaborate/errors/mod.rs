//! What can be wrong with a file, each with its code and its words.

mod calc;
mod claims;
mod equations;
pub mod files;
mod games;
mod instances;
mod move_names;
mod names;
mod open;
mod recursion;
mod reductions;
mod syntax;
mod terms;

pub use calc::{CalcError, ChainError, FailedStep};
pub use claims::ClaimError;
pub use equations::AssertionError;
pub use games::ExpressionError;
pub use instances::InstanceError;
pub use move_names::MoveNameError;
pub use names::{Hint, NameError, Sort};
pub use open::{Conclusion, OpenError};
pub use recursion::RecursionError;
pub use reductions::ReductionError;
pub use terms::{TermError, TermShape};
