//! The editor's open documents, laid over the disk.

use std::collections::{HashMap, HashSet};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use cgtproof::{Disk, Engine, Files, Limits};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};

use super::Settings;
use super::lines::Lines;

/// One version of a text.
pub struct Document {
    pub uri: String,
    pub version: Option<i64>,
    pub path: PathBuf,
    pub text: String,
    pub lines: Lines,
}

impl Document {
    pub fn new(uri: String, version: Option<i64>, text: String) -> Document {
        Document { path: path_of(&uri), lines: Lines::new(&text), uri, version, text }
    }
}

/// The identities of the files that a check has asked for, whether or not they exist.
pub type Reads = Mutex<HashSet<PathBuf>>;

pub struct Workspace {
    settings: Settings,
    /// By their identities.
    documents: Mutex<HashMap<PathBuf, Arc<Document>>>,
}

/// Each update of what is locked here is one step, so a panic elsewhere leaves it whole.
pub fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The same for every path to a file, and both before and after the file is first saved.
pub fn identity(path: &Path) -> PathBuf {
    match (path.canonicalize(), path.parent().zip(path.file_name())) {
        (Ok(real), _) => real,
        (_, Some((folder, name))) => Disk.identify(folder).join(name),
        _ => Disk.identify(path),
    }
}

impl Workspace {
    pub fn new(settings: Settings) -> Workspace {
        Workspace { settings, documents: Mutex::default() }
    }

    pub fn open(&self, document: &Arc<Document>) {
        locked(&self.documents).insert(identity(&document.path), document.clone());
    }

    pub fn close(&self, path: &Path) {
        locked(&self.documents).retain(|_, document| document.path != path);
    }

    fn opened(&self, path: &Path) -> Option<Arc<Document>> {
        locked(&self.documents).get(&identity(path)).cloned()
    }

    /// The file at a path, open or not. A module of the built-in library has none.
    pub fn document(&self, path: &Path) -> Option<Arc<Document>> {
        self.opened(path).or_else(|| {
            let text = cgtproof::decoded(&Disk.read(path).ok()?)?.into_owned();
            Some(Arc::new(Document::new(uri_of(&identity(path)), None, text)))
        })
    }

    /// An engine that sees unsaved text, and notes in `reads` what it reads.
    pub fn engine(self: &Arc<Self>, reads: Arc<Reads>) -> Engine {
        let mut limits = Limits::default();
        limits.search = self.settings.max_search;
        let engine = Engine::new().limits(limits).files(Overlay { workspace: self.clone(), reads });
        self.settings.with.iter().fold(engine, Engine::with)
    }
}

struct Overlay {
    workspace: Arc<Workspace>,
    reads: Arc<Reads>,
}

impl Files for Overlay {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        // Noted first: an edit then either comes before the reading, or sees the note and checks again.
        locked(&self.reads).insert(identity(path));
        self.workspace.opened(path).map_or_else(|| Disk.read(path), |document| Ok(document.text.clone().into()))
    }

    fn identify(&self, path: &Path) -> PathBuf {
        identity(path)
    }
}

/// A URI of another scheme, such as that of a buffer with no name yet, stands for itself.
pub fn path_of(uri: &str) -> PathBuf {
    let Some(path) = uri.strip_prefix("file:") else { return uri.into() };
    let path = path
        .strip_prefix("//localhost")
        .or(path.strip_prefix("//").filter(|rest| rest.starts_with('/')))
        .unwrap_or(path);
    let path = percent_decode_str(path).decode_utf8_lossy();
    let has_drive = cfg!(windows) && path.as_bytes().get(2) == Some(&b':');
    path[usize::from(has_drive)..].into()
}

fn uri_of(path: &Path) -> String {
    const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-').remove(b'_').remove(b'~');
    let path = path.to_string_lossy();
    let path =
        if cfg!(windows) { format!("/{}", path.trim_start_matches(r"\\?\").replace('\\', "/")) } else { path.into() };
    format!("file://{}", utf8_percent_encode(&path, ESCAPED))
}
