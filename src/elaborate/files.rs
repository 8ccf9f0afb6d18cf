//! Where source text comes from.

use std::io::{self, Read};
use std::path::{Component, Path, PathBuf};

use crate::syntax::MOST_BYTES;

/// A store of files. Implement it to check text that is not on disk, or to confine imports.
pub trait Files {
    /// The bytes of a file.
    fn read(&self, path: &Path) -> io::Result<Vec<u8>>;

    /// A key that is equal for two paths to one file. By default, the path without its `.` and `..`.
    fn identify(&self, path: &Path) -> PathBuf {
        tidy(path)
    }
}

/// The regular files of the file system.
#[derive(Clone, Copy, Debug, Default)]
pub struct Disk;

impl Files for Disk {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        // Opening a pipe or a device could block for ever.
        let metadata = path.metadata()?;
        if metadata.is_dir() {
            return Err(io::Error::other("it is a directory"));
        } else if !metadata.is_file() {
            return Err(io::Error::other("it is not a regular file"));
        } else if metadata.len() > MOST_BYTES as u64 {
            return Err(io::ErrorKind::FileTooLarge.into());
        }
        read_bounded(std::fs::File::open(path)?)
    }

    fn identify(&self, path: &Path) -> PathBuf {
        path.canonicalize().unwrap_or_else(|_| tidy(path))
    }
}

fn read_bounded(reader: impl Read) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    reader.take(MOST_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

fn tidy(path: &Path) -> PathBuf {
    let mut tidied = PathBuf::new();
    for component in path.components() {
        match component {
            Component::CurDir => {}
            Component::ParentDir if tidied.file_name().is_some() => drop(tidied.pop()),
            other => tidied.push(other),
        }
    }
    tidied
}

/// A file to read: its path, which names it in messages and anchors its imports, and perhaps its contents.
#[derive(Debug)]
pub struct Input {
    pub(crate) path: PathBuf,
    contents: Option<io::Result<Vec<u8>>>,
}

impl Input {
    /// A file that the engine reads through its [`Files`].
    pub fn path(path: impl Into<PathBuf>) -> Input {
        Input { path: path.into(), contents: None }
    }

    /// Text at hand, as if it were saved at `path`.
    pub fn text(path: impl Into<PathBuf>, text: impl Into<Vec<u8>>) -> Input {
        Input { path: path.into(), contents: Some(Ok(text.into())) }
    }

    /// The contents of a stream, read now. A failure is reported when the input is used.
    pub fn stream(path: impl Into<PathBuf>, stream: io::Result<impl Read>) -> Input {
        Input { path: path.into(), contents: Some(stream.and_then(read_bounded)) }
    }

    pub(crate) fn read(&self, files: &dyn Files) -> io::Result<std::borrow::Cow<'_, [u8]>> {
        let bytes: std::borrow::Cow<[u8]> = match &self.contents {
            None => files.read(&self.path)?.into(),
            Some(Ok(bytes)) => bytes.into(),
            Some(Err(error)) => return Err(io::Error::new(error.kind(), error.to_string())),
        };
        if bytes.len() > MOST_BYTES { Err(io::ErrorKind::FileTooLarge.into()) } else { Ok(bytes) }
    }
}
