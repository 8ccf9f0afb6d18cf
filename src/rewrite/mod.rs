//! Cut elimination in an e-graph, by rules read from a rules file. The kernel checks all that comes out.

mod compile;
mod difference;
mod extract;
mod graph;
mod machine;
mod normalizer;
mod pattern;
mod program;
mod rule_set;
pub mod snapshot;

pub use compile::{RuleError, RuleErrorKind};
pub use difference::{Divergence, first_divergence};
pub use normalizer::{Failure, NormalForm, Normalizer};
pub use rule_set::{BUILT_IN_RULES, RuleSet, built_in_rules};
