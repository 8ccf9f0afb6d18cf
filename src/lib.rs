//! A proof engine for the strategy logic of combinatorial games.
//!
//! A proof of `G -> H` is a winning strategy for Left, moving second in H - G, written as a term.
//! An [`Engine`] checks such proofs and eliminates their cuts.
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

mod budget;
mod elaborate;
mod engine;
mod game;
mod kernel;
mod render;
mod rewrite;
mod syntax;
mod walk;

pub use budget::Limits;
pub use elaborate::{Disk, Files, Input};
pub use engine::{ClaimKind, Engine, NormalizeOptions, Outcome, Report, RuleCount, Statistics, Status, Verdict};
pub use render::{Diagnostic, Label, Location, Severity};
pub use rewrite::{BUILT_IN_RULES, built_in_rules};
