//! The files and games that arguments name, where `-` is standard input.

use std::io::{self, Read};
use std::path::Path;

use cgtproof::Input;

use super::flags::EngineFlags;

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
    let text = cgtproof::decoded(&bytes).ok_or_else(|| io::Error::other("it is not text in UTF-8; save it as that"))?;
    Ok(text.into_owned())
}
