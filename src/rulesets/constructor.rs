//! How a file writes a ruleset's positions, as in `clobber("XO")` or `kayles(3, 8)`.

use super::{BoardError, Laws};
use crate::trusted::game::Position;

/// Takes the string, if the first argument is one, and the other arguments, which are whole numbers.
/// Gives `None` if the name takes no such arguments.
type Reader = Box<dyn Fn(Option<&str>, &[u32]) -> Option<Result<Position, BoardError>>>;

/// A name that makes a position from its arguments.
pub struct Constructor {
    pub name: String,
    /// What it takes, to follow its name in a sentence.
    pub usage: &'static str,
    pub read: Reader,
    /// Whether every reader of the language orders its options alike, so that a printed file may use it.
    pub is_portable: bool,
}

impl Constructor {
    pub fn new<R: Laws>(
        name: &str,
        usage: &'static str,
        read: impl Fn(Option<&str>, &[u32]) -> Option<Result<R, BoardError>> + 'static,
    ) -> Constructor {
        let read: Reader = Box::new(move |text, numbers| Some(read(text, numbers)?.map(Position::new)));
        Constructor { name: name.to_owned(), usage, read, is_portable: false }
    }

    /// A name that takes one string.
    pub fn board<R: Laws>(
        name: &str,
        usage: &'static str,
        parse: impl Fn(&str) -> Result<R, BoardError> + 'static,
    ) -> Constructor {
        Constructor::new(name, usage, move |text, numbers| match (text, numbers) {
            (Some(board), []) => Some(parse(board)),
            _ => None,
        })
    }
}
