//! Models as text and as pictures.

mod hasse;
mod layers;
mod notation;
mod presented;
mod table;
mod whole;

pub use notation::{Notation, ONLY_ONE, arguments, pair, read_pair};
pub use presented::presentation_text;
pub use table::{Polarities, Table};
pub use whole::{game_text, term_text, value_text};
