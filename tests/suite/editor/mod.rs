//! What editors need: formatting, and the language server.

mod actions;
mod capabilities;
mod client;
mod disk;
mod fmt_command;
mod format;
mod manual;
mod queries;
mod relations;
mod selection;
mod server;
mod theorems;

use std::path::PathBuf;

use cgtproof::editor::Cursor;

use crate::support::files_in;

fn every_file() -> Vec<PathBuf> {
    ["course", "examples", "library", "tests"].into_iter().flat_map(|folder| files_in(folder, "cgp")).collect()
}

fn cursor_at(text: &str, offset: usize) -> Cursor {
    let line = text[..offset].rsplit('\n').next().unwrap();
    Cursor { line: text[..offset].matches('\n').count() + 1, column: line.chars().count() + 1 }
}

/// A text without its `$`, and the cursor that this marks.
fn marked(text: &str) -> (String, Cursor) {
    (text.replace('$', ""), cursor_at(text, text.find('$').unwrap()))
}
