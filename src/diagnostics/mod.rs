//! Mistakes as data, and their way to words.

mod advice;
mod advice_text;
mod boards;
mod by_form;
pub mod characters;
mod collection;
mod diagnostic;
mod excerpt;
mod game_errors;
mod internal;
mod loops;
mod message;
mod misere;
mod phrases;
mod problem;
mod suggest;
mod wording;

pub use advice::{Advice, Advisor, Truth};
pub use characters::look_alike_in;
pub use collection::Diagnostics;
pub use diagnostic::{Diagnostic, Label, Location, Severity};
pub use internal::InternalError;
pub use message::Message;
pub use phrases::{end, name, options, player};
pub use problem::{Context, Explain, Mistake, Place, Problem, Step};
pub use suggest::Suggestions;
pub use wording::{Wording, WordingCache};
