//! What the writer of terms asks about each occurrence of a subterm: its name, its key, and whether it is picked out.

use std::convert::Infallible;

use crate::trusted::game::GameId;
use crate::trusted::kernel::TermId;

/// Control characters, which no name holds.
pub const TERM_MARKS: [&str; 2] = ["\u{1}", "\u{2}"];
pub const GAME_MARKS: [&str; 2] = ["\u{3}", "\u{4}"];

#[derive(Clone, Copy, PartialEq)]
pub enum Key<'a> {
    Form(GameId),
    /// A game or a move's name that is written already.
    Text(&'a str),
    /// An earlier reply's key covers this move too.
    Answered,
}

/// Tells which subterms are written as names. A `Mark` follows one occurrence of a subterm.
pub trait Naming {
    type Mark: Copy;

    fn name(&self, mark: Self::Mark) -> Option<&str>;

    /// The subterm that is marked. A move has no mark of its own, but its body's, unless it may go by form.
    fn term(&self, mark: Self::Mark) -> TermId;

    /// The key by which to name this move, or the move that the reply at `place` answers.
    fn key(&self, mark: Self::Mark, place: usize) -> Option<Key<'_>>;

    fn beneath(&self, mark: Self::Mark, place: usize) -> Option<Self::Mark>;

    /// If this subterm is to stand between [`TERM_MARKS`], its mark in there.
    fn enter_focus(&self, _: Self::Mark) -> Option<Self::Mark> {
        None
    }

    /// Whether this is such a mark. A cut that bears it shows its game, between [`GAME_MARKS`].
    fn is_focus(&self, _: Self::Mark) -> bool {
        false
    }
}

pub struct Unnamed;

impl Naming for Unnamed {
    type Mark = Infallible;

    fn name(&self, mark: Infallible) -> Option<&str> {
        match mark {}
    }

    fn term(&self, mark: Infallible) -> TermId {
        match mark {}
    }

    fn key(&self, mark: Infallible, _: usize) -> Option<Key<'_>> {
        match mark {}
    }

    fn beneath(&self, mark: Infallible, _: usize) -> Option<Infallible> {
        match mark {}
    }
}
