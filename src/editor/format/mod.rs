//! The formatter. It sets the space between tokens, and never adds, drops or moves one.
//! Only `by_form`, a pass before it, changes tokens.

mod alignment;
mod blocks;
mod by_form;
mod layout;
mod words;

use serde::Serialize;

use super::roles::roles;
use crate::check::Finding;
use crate::diagnostics::Problem;
use crate::engine::Engine;
use crate::environment::Status;
use crate::syntax::tree::Tree;
use crate::syntax::{self, Content, FileId, Input, lexemes_as_parsed};

pub use crate::syntax::Spelling;

/// A file, laid out.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Formatted {
    /// Whether `bytes` differ from the file's.
    pub changed: bool,
    /// The text, with `\n` for every line ending.
    pub text: String,
    /// The same in the file's own encoding, with its byte-order mark and its line ending. A byte of a comment that
    /// is not UTF-8 is U+FFFD in `text`, and itself here.
    #[serde(skip)]
    pub bytes: Vec<u8>,
}

/// How the moves of a formatted file are written.
#[derive(Clone, Copy, PartialEq)]
pub enum Moves {
    AsWritten,
    ByForm,
}

pub fn format(engine: &Engine, input: &Input, spelling: Spelling, moves: Moves) -> Finding<Formatted> {
    let mut program = engine.program();
    let (original, input) = match input.read(&*engine.files, engine.limits.file_size) {
        Ok(bytes) => (bytes.to_vec(), Input::text(&input.path, bytes)),
        Err(error) => (Vec::new(), Input::stream(&input.path, Err::<&[u8], _>(error))),
    };
    let Ok(file) = program.read(&*engine.files, &input, None) else { return engine.conclude(program, None) };
    let mut old = program.sources.get(file).text.clone();
    let (mut tree, errors) = syntax::parse(file, &old, Content::Statements);
    if !errors.is_empty() {
        program.diagnostics.mistakes.extend(errors.into_iter().map(|error| Problem::from(error.kind).at(error.span)));
        return engine.conclude(program, None);
    }
    if moves == Moves::ByForm {
        let keyed = by_form::with_keys(engine, &input, &tree, spelling);
        let Some(text) = keyed.result else {
            return Finding { status: keyed.status, result: None, diagnostics: keyed.diagnostics };
        };
        old = text.into();
        tree = syntax::parse(file, &old, Content::Statements).0;
    }
    let text = lay_out(&old, &tree, spelling);
    if !is_faithful(file, &old, &tree, &text, spelling) {
        return Finding { status: Status::Error, result: None, diagnostics: Vec::new() };
    }
    let bytes = syntax::encode_like(&original, &text);
    Finding::of(Formatted { changed: bytes != original, text, bytes })
}

fn lay_out(text: &str, tree: &Tree, spelling: Spelling) -> String {
    let mut words = words::read(text, &lexemes_as_parsed(text, tree), &roles(text, tree, &tree.statements), spelling);
    let lines = layout::break_lines(&words);
    alignment::align(&mut words, &lines);
    layout::write(&words, &lines)
}

fn is_faithful(file: FileId, old: &str, old_tree: &Tree, new: &str, spelling: Spelling) -> bool {
    // Two spellings of a token mean the same if they are the same in ASCII.
    let common = if spelling == Spelling::AsWritten { spelling } else { Spelling::Ascii };
    let stream = |text, tree| {
        let tokens = lexemes_as_parsed(text, tree).into_iter();
        tokens.flat_map(move |lexeme| match common.of(lexeme.token, &text[lexeme.range]) {
            // In ASCII, `≥` is two tokens.
            spelled if spelled == ">=" => [Some(">".into()), Some("=".into())],
            spelled => [Some(spelled), None],
        })
    };
    let (tree, errors) = syntax::parse(file, new, Content::Statements);
    errors.is_empty()
        && tree.statements.len() == old_tree.statements.len()
        && stream(old, old_tree).flatten().eq(stream(new, &tree).flatten())
        && lay_out(new, &tree, spelling) == new
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::syntax::Sources;

    #[test]
    fn a_result_that_differs_or_is_not_final_is_refused() {
        let (file, _) = Sources::default().add("test.cgp", b"");
        let old = "game g={↑|1} # up";
        let (tree, _) = syntax::parse(file, old, Content::Statements);
        let accepts = |new| is_faithful(file, old, &tree, new, Spelling::Ascii);
        assert!(accepts("game g = {^ | 1}  # up\n"));
        for wrong in ["game g = {v | 1}  # up\n", "game g = {^ | 1}\n", "game g = {^|1}  # up\n", "game g = {^ |\n"] {
            assert!(!accepts(wrong), "{wrong}");
        }
    }
}
