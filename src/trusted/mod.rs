//! All that a verdict must trust. Its only product is a [`Theorem`](kernel::Theorem).
//!
//! There is no parser of .cgp files here, no e-graph, no I/O and no search for strategies. docs/trust.md says what each
//! part is trusted for, and docs/soundness.md why the parts that are not rules of the paper are sound.

pub mod arena;
pub mod budget;
pub mod certificate;
pub mod cycles;
pub mod game;
pub mod kernel;
