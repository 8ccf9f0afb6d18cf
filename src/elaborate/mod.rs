//! From syntax to core terms: names, imports, inference, lemmas and holes.
//!
//! Nothing here is trusted. It applies the kernel's rules one at a time so as to place each mistake,
//! and then gives the kernel the whole term.

mod assertion;
mod builtins;
mod cuts;
mod dituple;
mod evaluate;
mod expression;
mod files;
mod forms;
mod games;
mod imports;
mod infer;
mod lemma;
mod literal;
mod mistake;
mod program;
mod scope;
mod statement;
mod suggest;
mod terms;
mod uses;

pub use builtins::{Builtin, PROOF_NAMES};
pub use expression::{Callee, Expr, ExprId};
pub use files::{Disk, Files, Input};
pub use mistake::{Gravity, Hint, Mistake, Place, Problem, Sort, Step, TermShape};
pub use program::{Claim, DefId, Meaning, Program, Proof, Spelled, Standing, Subject};
pub use scope::normalized;
pub use suggest::Suggestions;
