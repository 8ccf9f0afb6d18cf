//! Writing files.

use std::fs::File;
use std::io::{self, Write};
use std::path::Path;

/// Replaces a file in one step, so that a failure leaves the old one whole. It keeps its permissions.
pub fn save(path: &Path, contents: &(impl AsRef<[u8]> + ?Sized)) -> io::Result<()> {
    if path.metadata().is_ok_and(|metadata| !metadata.is_file()) {
        return std::fs::write(path, contents);
    }
    let path = path.canonicalize().unwrap_or_else(|_| path.to_owned());
    let draft = path.with_extension(format!("{}.tmp", std::process::id()));
    File::create(&draft)
        .and_then(|mut file| {
            path.metadata().map_or(Ok(()), |old| file.set_permissions(old.permissions()))?;
            file.write_all(contents.as_ref())
        })
        .and_then(|()| std::fs::rename(&draft, &path))
        .inspect_err(|_| drop(std::fs::remove_file(&draft)))
}
