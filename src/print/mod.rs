//! Text for people: games, terms and whole .cgp files.

mod file;
mod games;
mod keyed;
mod loops;
mod move_keys;
mod naming;
mod notation;
pub mod schema;
pub mod symbolic;
mod terms;

pub use file::{Entry, Obstacle, PrintError, Style, convention_statement, print_file};
pub use file::{needed_with_theorems, print_with_theorems};
pub use games::{Game, GameWriter, Spellings, arrow, loopy_value};
pub use keyed::{KeyTable, Keyed};
pub use move_keys::{MoveKeys, ReplyKey, key_text};
pub use naming::{GAME_MARKS, Key, Naming, TERM_MARKS, Unnamed};
pub use notation::Notation;
pub use terms::{Hypotheses, LINE_WIDTH, TermWriter};
