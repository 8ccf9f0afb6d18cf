//! Proves that a period goes on for ever.
//!
//! It guesses the period of each family that the game is made of, writes a .cgp file that says so, and has the kernel
//! check that file as it would any other. Nothing here is trusted.

mod attempt;
mod definitions;
mod families;
mod file;
mod functions;
mod guess;
mod lemmas;
mod listed;
mod moves;
mod names;
mod rulesets;
mod scale;
mod theorems;

pub use attempt::prove;
