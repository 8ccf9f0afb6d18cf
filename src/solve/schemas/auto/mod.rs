//! `auto` in a theorem.
//!
//! A *way* is a short proof of a goal that is right under some condition, its *guard*. The search lists the ways that
//! the theorems at hand suggest, and picks a few whose guards cover all the numbers that the facts allow. It picks by
//! trying small numbers, and then asks the automata whether it has missed any. The guards become `if` and `choose`.

mod cases;
mod cover;
mod groups;
mod guard;
mod numbers;
mod questions;
mod rules;
mod search;
mod steps;
mod ways;

pub use search::{Known, Outcome, Stuck, search};
