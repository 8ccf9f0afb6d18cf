//! From syntax to core terms: names, imports, inference, lemmas and holes.
//!
//! Nothing here is trusted. It applies the kernel's rules one at a time so as to place each mistake,
//! and then gives the kernel the whole term.

mod arguments;
mod assertion;
mod auto;
mod binders;
mod builtins;
mod calc;
mod claims;
mod convention;
mod cuts;
mod cycles;
mod dituple;
mod encoding;
mod erase;
mod errors;
mod evaluate;
mod families;
mod file;
mod folding;
mod forms;
mod games;
mod imports;
mod infer;
mod instances;
mod lemma;
mod list_schema;
mod lists;
mod literal;
mod moves;
mod named;
mod open;
mod operators;
mod pattern;
mod plain;
mod presentation;
mod program;
mod proofs;
mod rec_games;
mod recursion;
mod reduction;
mod schedule;
mod scope;
mod statement;
mod summands;
mod symbolic;
mod terms;
mod theorem;
mod theorem_names;
mod theorems;
mod unroll;
mod uses;
mod verbatim;
mod warnings;

pub use errors::files::FileError;
pub use errors::{AssertionError, ClaimError, ExpressionError, InstanceError, NameError, RecursionError, TermError};
pub use imports::Loader;
pub use operators::game_of_stop;
pub use program::{LoadOptions, Program};
pub use reduction::rewritten_everywhere;
pub use statement::Argument;
pub use theorems::{ClaimTruth, Failure, InFalseClaim, Replacement, TheoremError};
