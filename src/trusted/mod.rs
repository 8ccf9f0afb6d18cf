//! All that a verdict must trust. Its only products are a [`Theorem`](kernel::Theorem) about given games, and a
//! [`GeneralTheorem`](induction::GeneralTheorem) about all of them.
//!
//! There is no parser of .cgp files here, no e-graph, no I/O and no search for strategies. docs/trust.md says what each
//! part is trusted for, and docs/soundness.md why the parts that are not rules of the paper are sound.

pub mod arena;
pub mod arithmetic;
pub mod budget;
pub mod certificate;
pub mod cycles;
pub mod game;
pub mod induction;
pub mod kernel;
