//! What editors need, with no protocol in it.
//!
//! [`Engine::format`](crate::Engine::format) and an [`Outline`] only parse, so they are quick whatever a file claims.
//! An [`Analysis`] checks the file, and may search.

mod actions;
mod analysis;
mod bound;
mod completion;
mod format;
mod hover;
mod names;
mod outline;
mod replies;
mod roles;

pub use actions::{Action, ActionKind};
pub use analysis::Analysis;
pub(crate) use analysis::analyze;
pub use completion::{Completion, Completions};
pub use format::{Formatted, Spelling};
pub(crate) use format::{Moves, format};
pub use hover::Hover;
pub(crate) use outline::outline;
pub use outline::{Outline, Symbol, SymbolKind};

use crate::syntax::{Source, Span};

/// A place between two characters. Lines and columns are counted as in a [`Location`](crate::Location).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cursor {
    /// The line, from 1.
    pub line: usize,
    /// The column in characters, from 1. One past the line's end means its end.
    pub column: usize,
}

impl Cursor {
    fn offset_in(self, source: &Source) -> usize {
        let Some(line) = source.line_range(self.line.saturating_sub(1)) else { return source.text.len() };
        let mut characters = source.text[line.clone()].char_indices();
        characters.nth(self.column.saturating_sub(1)).map_or(line.end, |(offset, _)| line.start + offset)
    }
}

/// Whether a cursor at `offset` is in a span or just after it.
fn touches(span: Span, offset: usize) -> bool {
    (span.range().start..=span.range().end).contains(&offset)
}
