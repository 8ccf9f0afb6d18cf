//! `check`, and what the commands that look at one proof have in common.

mod examine;
mod holes;
mod report;

pub use examine::Finding;
pub(crate) use examine::{Named, Opened, find_definition, find_proof};
pub(crate) use examine::{check, examine, open};
pub(crate) use holes::{Hole, Wanted, holes};
pub use report::{ClaimKind, Outcome, Report, RuleCount, Statistics, Verdict};

#[cfg(test)]
mod tests;
