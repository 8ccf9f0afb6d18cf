//! Cut elimination in an e-graph, by rules read from a rules file. The kernel checks all that comes out.

mod closing;
mod compile;
mod extract;
mod graph;
mod head;
mod interpret;
mod machine;
mod normalizer;
mod orders;
mod pattern;
mod program;
mod rule_set;
pub mod snapshot;
mod step;
mod unroll;

pub use compile::{RulesFileError, RulesFileErrorKind};
pub use extract::is_copycat;
pub use head::{Event, HiddenMove, head_form};
pub use normalizer::{Normalizer, RewriteError};
pub use orders::Orders;
pub use program::{Head, Operator};
pub use rule_set::{BUILT_IN_RULES, RuleSet, built_in_rules};
pub use step::{Contraction, Law, Order, Redex, Stepper, contract};
pub use unroll::Used;
