//! Mistakes as data, and the words for them.

mod advice;
mod advice_text;
mod boards;
mod by_form;
pub mod characters;
mod collection;
mod diagnostic;
mod difference;
mod echo;
mod excerpt;
mod game_errors;
mod internal;
mod loops;
mod message;
mod misere;
mod moves;
mod phrases;
mod problem;
mod slips;
mod suggest;
mod wording;

pub use advice::{Advice, Advisor, DeadEnd, LosingMove, Truth};
pub use characters::look_alike_in;
pub use collection::Diagnostics;
pub use diagnostic::{Diagnostic, Label, Location, Renderer, Severity};
pub use internal::InternalError;
pub use message::Message;
pub use moves::{DIFFERENCE_GAME, head, minus};
pub use phrases::{name, options, player};
pub use problem::{Context, Explain, Mistake, Place, Problem, Step};
pub use suggest::Suggestions;
pub use wording::{Wording, WordingCache};
