//! A proof engine for the strategy logic of combinatorial games.
//!
//! A proof of `G -> H` is a winning strategy for Left, moving second in H - G, written as a term.
//! An [`Engine`] checks such proofs, eliminates their cuts, and finds them.
//!
//! ```
//! use cgtproof::{Engine, Input, NormalizeOptions, Status};
//!
//! let text = "proof f : 0 -> 1/2 = [ | σ₁·1 ]
//!             proof g : 1/2 -> 1 = [ σ₁·1 | ]
//!             proof h : 0 -> 1   = f ; g";
//! let mut options = NormalizeOptions::default();
//! options.only.push("h".to_owned());
//!
//! let report = Engine::new().normalize(&Input::text("half.cgp", text), &options);
//! assert_eq!(report.status, Status::Valid);
//! assert_eq!(report.output.as_deref(), Some("proof h : 0 -> 1 = [ | ]\n"));
//! ```
//!
//! # A ruleset of your own
//!
//! ```
#![doc = include_str!("../examples/custom_ruleset.rs")]
//! ```
//!
//! [`models`] has a worked example of a model.

#[cfg(doctest)]
#[doc = include_str!("../docs/rust-api.md")]
struct ApiPage;

pub mod classroom;
pub mod editor;
pub mod games;
pub mod models;
pub mod pictures;
pub mod playground;
pub mod table;
pub mod tutor;

mod calculator;
mod check;
mod diagnostics;
mod elaborate;
mod engine;
mod environment;
mod equality;
mod export;
mod graph;
mod normalize;
mod print;
mod rewrite;
mod rulesets;
mod scratch;
mod solve;
mod strategy;
mod syntax;
mod text;
mod trusted;

pub use calculator::{Answer, AnswerOptions, Change, Details, Question, Simplified, Steps, WinningMoves, Witness};
pub use check::{ClaimKind, Finding, Outcome, Report, RuleCount, Statistics, Verdict};
pub use diagnostics::{Diagnostic, Label, Location, Renderer, Severity, look_alike_in};
pub use engine::Engine;
pub use environment::Status;
pub use export::{ExportFormat, ExportOptions, Exported};
pub use normalize::NormalizeOptions;
pub use rewrite::{BUILT_IN_RULES, built_in_rules};
pub use rulesets::Ruleset;
pub use syntax::{Disk, Files, Input, LIBRARY, decoded};
pub use trusted::budget::{Interruption, Limits, Stage, Watch};
pub use trusted::certificate::{Confirmation, Confirmed, ConfirmedTheorem};
pub use trusted::game::{Convention, Player};
