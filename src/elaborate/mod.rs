//! From syntax to core terms: names, imports, inference, lemmas and holes.
//!
//! Nothing here is trusted. It applies the kernel's rules one at a time so as to place each mistake,
//! and then gives the kernel the whole term.

mod annotations;
mod assertion;
mod auto;
mod binders;
mod builtins;
mod constants;
mod convention;
mod cuts;
mod dituple;
mod encoding;
mod erase;
mod evaluate;
mod expression;
mod files;
mod folding;
mod forms;
mod games;
mod imports;
mod infer;
mod lemma;
mod library;
mod lists;
mod literal;
mod mistake;
mod presentation;
mod program;
mod recursion;
mod schedule;
mod scope;
mod statement;
mod suggest;
mod terms;
mod unroll;
mod uses;

pub use annotations::Annotation;
pub use builtins::{Builtin, PROOF_NAMES};
pub use constants::NAMES as CONSTANT_NAMES;
pub use expression::{Callee, Expr, ExprId};
pub use files::{Disk, Files, Input};
pub use imports::Loader;
pub use library::LIBRARY;
pub use lists::stands_for_many;
pub use mistake::{Gravity, Hint, Mistake, Omission, Place, Problem, Sort, Step, TermShape};
pub use presentation::Presentation;
pub use program::{Claim, DefId, Definition, Grounds, Meaning, Program, Proof, Spelled, Standing, Subject};
pub use scope::normalized;
pub use statement::Argument;
pub use suggest::Suggestions;
