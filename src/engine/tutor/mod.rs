//! Watching strategies at work: single rewrites, chains of them, play, and hints.

pub(super) mod hint;
mod play;
mod steps;
mod typeset;
mod why;

pub use hint::{Hint, Hints};
pub use play::{Ending, Exchange, Match, Move, Position};
pub use steps::{Choice, Choices, Height, Order, Step, StepOptions, Stepping, Trace};
pub use why::{Explanation, Rewrite};

pub use crate::render::Highlighted;
