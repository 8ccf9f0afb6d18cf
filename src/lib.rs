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

mod budget;
mod categories;
mod certificate;
mod circuit;
mod cycles;
mod elaborate;
mod engine;
mod equality;
mod export;
mod game;
mod kernel;
mod play;
mod refine;
mod render;
mod rewrite;
mod solve;
mod syntax;
mod terms;
mod walk;

pub use budget::{Interruption, Limits, Stage, Watch};
pub use certificate::{Confirmation, Confirmed};
pub use elaborate::{Disk, Files, Input, LIBRARY};
pub use engine::{
    Answer, AnswerOptions, ClaimKind, Details, Engine, ExportFormat, ExportOptions, Exported, Finding,
    NormalizeOptions, Outcome, Question, Report, RuleCount, Statistics, Status, Steps, Verdict, WinningMoves, Witness,
    classroom, editor, models, pictures, playground, tutor,
};
pub use game::{Convention, Player, Ruleset};
pub use render::{Change, Diagnostic, Label, Location, Severity, Simplified, look_alike_in};
pub use rewrite::{BUILT_IN_RULES, built_in_rules};
pub use syntax::decoded;
