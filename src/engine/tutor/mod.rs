//! Watching strategies at work: single rewrites, chains of them, play, and hints.

pub(super) mod hint;
mod play;
mod steps;
mod trace;
mod typeset;
mod why;

pub use hint::{Hint, Hints};
pub use play::{Ending, Exchange, Match, Move, Position};
pub use steps::{Order, StepOptions, Stepping};
pub use trace::{Choice, Choices, Height, Step, Trace};
pub use why::{Explanation, Rewrite};

pub use crate::render::Highlighted;
