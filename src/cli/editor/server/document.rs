//! One version of a text.

use std::path::{Path, PathBuf};

use cgtproof::{Input, Location};
use lsp_types::{Range, TextEdit, Uri};

use super::lines::{Encoding, Lines};
use super::uri;

pub struct Document {
    pub uri: Uri,
    /// `None` for a file that is not open in the editor.
    pub version: Option<i32>,
    pub path: PathBuf,
    pub text: String,
    pub lines: Lines,
}

impl Document {
    pub fn new(uri: Uri, version: Option<i32>, text: String, encoding: Encoding) -> Document {
        Document { path: uri::to_path(&uri), lines: Lines::new(&text, encoding), uri, version, text }
    }

    pub fn input(&self) -> Input {
        Input::text(&self.path, &*self.text)
    }

    pub fn contains(&self, location: &Location) -> bool {
        Path::new(&location.file) == self.path
    }

    /// The protocol's form of a place in this document.
    pub fn location(&self, location: &Location) -> lsp_types::Location {
        lsp_types::Location::new(self.uri.clone(), self.lines.range(location))
    }

    /// An edit whose lines end as the document's first line does.
    pub fn edit(&self, range: Range, new_text: &str) -> TextEdit {
        let with_line_feeds = new_text.replace("\r\n", "\n").replace('\r', "\n");
        TextEdit::new(range, with_line_feeds.replace('\n', self.line_ending()))
    }

    fn line_ending(&self) -> &'static str {
        let from_first_ending = self.text.trim_start_matches(|character| character != '\r' && character != '\n');
        ["\r\n", "\r"].into_iter().find(|ending| from_first_ending.starts_with(ending)).unwrap_or("\n")
    }
}
