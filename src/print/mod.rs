//! Text for people: games, terms, whole .cgp files and diagnostics.

mod file;
mod games;
mod loops;
mod naming;
mod notation;
mod terms;

pub use file::{Entry, PrintError, Style, convention_statement, print_file};
pub use games::{Game, GameWriter, arrow, loopy_value};
pub use naming::{GAME_MARKS, Key, Naming, TERM_MARKS, Unnamed};
pub use notation::Notation;
pub use terms::{Hypotheses, LINE_WIDTH, TermWriter};
