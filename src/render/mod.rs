//! Text for people: games, terms, whole .cgp files and diagnostics.

mod diagnostic;
mod excerpt;
mod file;
mod games;
mod messages;
mod terms;
mod text;

pub use diagnostic::{Diagnostic, Label, Location, Severity};
pub use file::{Entry, Style, print_file};
pub use messages::Wording;
