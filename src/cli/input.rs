//! The files and games that arguments name, where `-` is standard input.

use std::io::{self, Read};
use std::path::Path;

use cgtproof::editor::Spelling;
use cgtproof::{Engine, Input};

use super::flags::EngineFlags;

const ENCODING_CODE: &str = "E0002";

pub fn is_stdin(path: &Path) -> bool {
    path == Path::new("-")
}

/// A file's name in messages.
pub fn display_name(path: &Path) -> String {
    if is_stdin(path) { "<stdin>".to_owned() } else { path.display().to_string() }
}

/// Unlike an import, a file on the command line may be a pipe.
pub fn file(path: &Path) -> Input {
    if is_stdin(path) {
        Input::stdin()
    } else if path.metadata().is_ok_and(|metadata| !metadata.is_file() && !metadata.is_dir()) {
        Input::pipe(path)
    } else {
        Input::path(path)
    }
}

/// The text of a game or a sequent. The error is a message for the user.
pub fn expression(argument: &str, flags: &EngineFlags) -> Result<String, String> {
    if argument != "-" {
        return Ok(argument.to_owned());
    }
    read_stdin(flags.limits.to_limits().file_size).map_err(|error| format!("cannot read standard input: {error}"))
}

fn read_stdin(max_size: u64) -> io::Result<String> {
    let mut bytes = Vec::new();
    io::stdin().take(max_size + 1).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > max_size {
        // The engine reports the limit when it is given any text this long. The real text may end inside a character.
        return Ok(" ".repeat(bytes.len()));
    }
    let (text, _, is_malformed) = encoding_rs::UTF_8.decode(&bytes);
    if is_malformed && let Some(error) = encoding_error(&bytes) {
        return Err(io::Error::other(error));
    }
    Ok(text.into_owned())
}

/// What the engine says of a file with these bytes, if it cannot decode them. Formatting reads them and checks nothing.
fn encoding_error(bytes: &[u8]) -> Option<String> {
    let diagnostics = Engine::new().format(&Input::text("<stdin>", bytes), Spelling::AsWritten).diagnostics;
    let error = diagnostics.into_iter().find(|diagnostic| diagnostic.code == ENCODING_CODE)?;
    let (at, notes) = (error.location?, error.notes.join("; "));
    Some(format!("line {}, column {}: {} [{ENCODING_CODE}]; {notes}", at.line, at.column, error.message))
}
