//! `check`, and what the commands that look at one proof have in common.

mod examine;
mod report;

pub use examine::Finding;
pub(crate) use examine::{Named, Opened, find_proof, hole_goals};
pub(crate) use examine::{check, examine, open};
pub use report::{ClaimKind, Outcome, Report, RuleCount, Statistics, Verdict};
