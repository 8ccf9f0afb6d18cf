//! Watching strategies at work: single rewrites, chains of them, play, and hints.

mod breaking_line;
mod errors;
mod focus;
pub(super) mod hint;
mod hint_text;
pub(super) mod hint_theorem;
mod meaning;
mod next_line;
mod origins;
mod play;
mod reduction;
mod rewriter;
mod slides;
mod steps;
mod trace;
mod typeset;
mod why;

pub use focus::Highlighted;
pub(crate) use hint::hints;
pub use hint::{Hint, Hints};
pub(crate) use play::play;
pub use play::{Ending, Exchange, Match, Move, Position};
pub(crate) use steps::steps;
pub use steps::{Order, StepOptions, Stepping};
pub use trace::{Choice, Choices, Height, Step, TRACE_DEFINITIONS, Trace};
pub(crate) use why::why;
pub use why::{Explanation, Rewrite};
