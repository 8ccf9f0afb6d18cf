//! Writing files.

use std::io;
use std::path::Path;

/// Replaces a file in one step, so that a failure leaves the old one whole.
pub fn save(path: &Path, contents: &str) -> io::Result<()> {
    if path.metadata().is_ok_and(|metadata| !metadata.is_file()) {
        return std::fs::write(path, contents);
    }
    let path = path.canonicalize().unwrap_or_else(|_| path.to_owned());
    let draft = path.with_extension(format!("{}.tmp", std::process::id()));
    std::fs::write(&draft, contents)
        .and_then(|()| std::fs::rename(&draft, &path))
        .inspect_err(|_| drop(std::fs::remove_file(&draft)))
}
