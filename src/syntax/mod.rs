//! Text to trees with spans, for .cgp files and for rules files, and the graph of imports.

mod bars;
mod contextual;
mod encoding;
mod error;
mod files;
pub mod imports;
mod lexemes;
mod lexer;
mod library;
pub mod look_alikes;
mod names;
mod nodes;
mod parser;
mod products;
mod relation;
pub mod rules;
mod source;
mod spelling;
mod splitter;
mod theorems;
pub mod tree;

pub use contextual::{INNER_WORDS, NUMBER_WORDS};
pub use encoding::{EncodingError, comment_start, decoded, encode_like};
pub use error::{SyntaxError, SyntaxErrorKind};
pub use files::{Disk, Files, Input, NoFiles};
pub use lexemes::{Lexeme, is_name, lexemes, lexemes_as_parsed, one_line};
pub use lexer::{STATEMENT_WORDS, Token, digit_value, is_reserved, token_past};
pub use library::{LIBRARY, module_with};
pub use names::normalized;
pub use parser::{Content, parse, parse_in_halves};
pub use products::{factors, multiple};
pub use relation::{PartShape, Relation};
pub use source::{FileId, Source, Sources, Span};
pub use spelling::Spelling;
