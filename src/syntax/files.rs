//! Where source text comes from.

use std::borrow::Cow;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Component, Path, PathBuf};
use std::sync::OnceLock;

use unicode_normalization::UnicodeNormalization;

use crate::trusted::budget::Limits;

/// A store of files. Implement it to check text that is not on disk, or to confine imports.
pub trait Files {
    /// The bytes of a file.
    fn read(&self, path: &Path) -> io::Result<Vec<u8>>;

    /// The same, but a file of more than `most` bytes may be refused with [`io::ErrorKind::FileTooLarge`].
    /// The engine calls this one.
    fn read_at_most(&self, path: &Path, most: u64) -> io::Result<Vec<u8>> {
        let _ = most;
        self.read(path)
    }

    /// A key that is equal for two paths to one file. By default, the path without its `.` and `..`.
    fn identify(&self, path: &Path) -> PathBuf {
        tidy(path)
    }
}

/// For text that imports nothing.
pub struct NoFiles;

impl Files for NoFiles {
    fn read(&self, _: &Path) -> io::Result<Vec<u8>> {
        Err(io::Error::other("a value cannot import"))
    }
}

/// The regular files of the file system.
#[derive(Clone, Copy, Debug, Default)]
pub struct Disk;

impl Files for Disk {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        self.read_at_most(path, Limits::default().file_size)
    }

    fn read_at_most(&self, path: &Path, most: u64) -> io::Result<Vec<u8>> {
        let path = as_stored(path);
        // Opening a pipe or a device could block for ever.
        let metadata = path.metadata()?;
        if metadata.is_dir() {
            return Err(io::Error::other("it is a directory"));
        } else if !metadata.is_file() {
            return Err(io::Error::other("it is not a regular file"));
        } else if metadata.len() > most {
            return Err(io::ErrorKind::FileTooLarge.into());
        }
        read_bounded(File::open(path)?, most)
    }

    fn identify(&self, path: &Path) -> PathBuf {
        as_stored(path).canonicalize().unwrap_or_else(|_| tidy(path))
    }
}

/// Systems differ on whether an accent in a file's name is a character of its own, and a file that is copied from one
/// to another keeps its bytes.
fn as_stored(path: &Path) -> Cow<'_, Path> {
    if path.as_os_str().is_ascii() || path.exists() {
        return path.into();
    }
    let mut stored = PathBuf::new();
    for part in path {
        let others = part.to_str().into_iter().flat_map(|name| [name.nfc().collect::<String>(), name.nfd().collect()]);
        let mut spellings = std::iter::once(stored.join(part)).chain(others.map(|name| stored.join(name)));
        match spellings.find(|spelling| spelling.exists()) {
            Some(found) => stored = found,
            None => return path.into(),
        }
    }
    stored.into()
}

fn read_bounded(reader: impl Read, most: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    reader.take(most.saturating_add(1)).read_to_end(&mut bytes)?;
    within(bytes, most)
}

fn tidy(path: &Path) -> PathBuf {
    let mut tidied = PathBuf::new();
    for component in path.components() {
        match component {
            Component::CurDir => {}
            Component::ParentDir if tidied.file_name().is_some() => {
                tidied.pop();
            }
            other => tidied.push(other),
        }
    }
    tidied
}

/// A file to read: its path, which names it in messages and anchors its imports, and perhaps its contents.
#[derive(Debug)]
pub struct Input {
    pub(crate) path: PathBuf,
    contents: Contents,
}

#[derive(Debug)]
enum Contents {
    InFiles,
    Given(io::Result<Vec<u8>>),
    /// It can be read only once, and not before the limit on its size is known.
    Pipe {
        is_stdin: bool,
        bytes: OnceLock<io::Result<Vec<u8>>>,
    },
}

impl Input {
    /// A file that the engine reads through its [`Files`].
    pub fn path(path: impl Into<PathBuf>) -> Input {
        Input { path: path.into(), contents: Contents::InFiles }
    }

    /// Text at hand, as if it were saved at `path`.
    pub fn text(path: impl Into<PathBuf>, text: impl Into<Vec<u8>>) -> Input {
        Input { path: path.into(), contents: Contents::Given(Ok(text.into())) }
    }

    /// The contents of a stream, read now, within the default limit on a file's size. A failure is reported when
    /// the input is used.
    pub fn stream(path: impl Into<PathBuf>, stream: io::Result<impl Read>) -> Input {
        let most = Limits::default().file_size;
        let bytes = stream.and_then(|stream| read_bounded(stream, most));
        Input { path: path.into(), contents: Contents::Given(bytes) }
    }

    /// Standard input, read when it is first used.
    pub fn stdin() -> Input {
        Input { path: "<stdin>".into(), contents: Contents::Pipe { is_stdin: true, bytes: OnceLock::new() } }
    }

    /// A named pipe or a device, read when it is first used.
    pub fn pipe(path: impl Into<PathBuf>) -> Input {
        Input { path: path.into(), contents: Contents::Pipe { is_stdin: false, bytes: OnceLock::new() } }
    }

    pub(crate) fn read(&self, files: &dyn Files, most: u64) -> io::Result<Cow<'_, [u8]>> {
        let kept = match &self.contents {
            Contents::InFiles => return within(files.read_at_most(&self.path, most)?.into(), most),
            Contents::Given(bytes) => bytes,
            Contents::Pipe { is_stdin: true, bytes } => bytes.get_or_init(|| read_bounded(io::stdin(), most)),
            Contents::Pipe { bytes, .. } => bytes.get_or_init(|| read_bounded(File::open(&self.path)?, most)),
        };
        within(kept.as_ref().map_err(|error| io::Error::new(error.kind(), error.to_string()))?.into(), most)
    }
}

fn within<B: AsRef<[u8]>>(bytes: B, most: u64) -> io::Result<B> {
    if bytes.as_ref().len() as u64 > most { Err(io::ErrorKind::FileTooLarge.into()) } else { Ok(bytes) }
}
