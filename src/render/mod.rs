//! Text for people: games, terms, whole .cgp files and diagnostics.

mod diagnostic;
mod excerpt;
mod file;
mod focus;
mod games;
mod loops;
mod meaning;
mod messages;
mod misere;
pub mod models;
mod naming;
mod notation;
pub mod pictures;
mod reasons;
mod terms;
mod text;
mod thermograph;
mod values;

pub use diagnostic::{Diagnostic, Label, Location, Severity};
pub use file::{Entry, Style, print_file};
pub use focus::Highlighted;
pub use games::loopy_value;
pub use messages::{Wording, look_alike_in};
pub use misere::{form_text, refutation_file};
pub use reasons::{Change, Simplified};
pub use text::{clipped, counted, harmless};
pub use thermograph::thermograph_svg;
pub use values::ValueWriter;
