//! Text to trees with spans, for .cgp files and for rules files.

mod bars;
mod error;
mod lexemes;
mod lexer;
mod parser;
pub mod rules;
mod source;
pub mod tree;

pub use error::{SyntaxError, SyntaxErrorKind};
pub use lexemes::lexemes;
pub use lexer::{STATEMENT_WORDS, Token, digit_value, is_reserved};
pub use parser::{Content, parse};
pub use source::{EncodingError, FileId, MOST_BYTES, Source, Sources, Span, encode_like};
