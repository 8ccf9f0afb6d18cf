//! The files that a check sees: the editor's open documents first, and then the disk.

use std::collections::HashMap;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use cgtproof::{Disk, Engine, Files, Limits};

use super::capabilities::Support;
use super::document::Document;
use super::{Settings, uri};
use crate::cli::stamp::Stamp;

/// Ignores poisoning. Each update under these locks is a single step, so a panic cannot leave one half done.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The same for every path to a file, and both before and after the file is first saved.
fn canonical(path: &Path) -> PathBuf {
    if let Ok(existing) = path.canonicalize() {
        return existing;
    }
    match (path.parent(), path.file_name()) {
        (Some(folder), Some(name)) => Disk.identify(folder).join(name),
        _ => Disk.identify(path),
    }
}

pub struct Workspace {
    settings: Settings,
    pub support: Support,
    /// By their canonical paths.
    open_documents: Mutex<HashMap<PathBuf, Arc<Document>>>,
}

impl Workspace {
    pub fn new(settings: Settings, support: Support) -> Workspace {
        Workspace { settings, support, open_documents: Mutex::default() }
    }

    pub fn open(&self, document: &Arc<Document>) {
        lock(&self.open_documents).insert(canonical(&document.path), document.clone());
    }

    pub fn close(&self, path: &Path) {
        lock(&self.open_documents).retain(|_, document| document.path != path);
    }

    fn open_document(&self, path: &Path) -> Option<Arc<Document>> {
        lock(&self.open_documents).get(&canonical(path)).cloned()
    }

    /// The file at a path, open or not. A module of the built-in library has none.
    pub fn document(&self, path: &Path) -> Option<Arc<Document>> {
        if let Some(document) = self.open_document(path) {
            return Some(document);
        }
        // A file that the engine cannot decode still needs its lines, for the place of that error.
        let text = encoding_rs::UTF_8.decode(&Disk.read(path).ok()?).0.into_owned();
        Some(Arc::new(Document::new(uri::from_path(&canonical(path))?, None, text, self.support.encoding)))
    }

    /// An engine that sees unsaved text, and records in `imports` the files that it reads.
    pub fn engine(self: &Arc<Self>, imports: Arc<Imports>) -> Engine {
        let mut limits = Limits::default();
        limits.search = self.settings.max_search;
        let mut engine = Engine::new().limits(limits).files(Overlay { workspace: self.clone(), imports });
        for file in &self.settings.with {
            engine = engine.with(file);
        }
        engine
    }
}

/// The files that a check has asked for, whether or not they exist, by their canonical paths.
#[derive(Default)]
pub struct Imports(Mutex<HashMap<PathBuf, Import>>);

struct Import {
    /// As the check asked for it, so that a link that is pointed elsewhere counts as a change.
    path: PathBuf,
    stamp: Stamp,
}

impl Imports {
    fn record(&self, path: &Path) {
        lock(&self.0)
            .entry(canonical(path))
            .or_insert_with(|| Import { path: path.to_owned(), stamp: Stamp::of(path) });
    }

    pub fn include(&self, path: &Path) -> bool {
        lock(&self.0).contains_key(&canonical(path))
    }

    /// An import that is open in the editor does not count, since it is not read from the disk.
    pub fn have_changed_on_disk(&self, workspace: &Workspace) -> bool {
        let has_changed = |import: &Import| {
            Stamp::of(&import.path) != import.stamp && workspace.open_document(&import.path).is_none()
        };
        lock(&self.0).values().any(has_changed)
    }
}

struct Overlay {
    workspace: Arc<Workspace>,
    imports: Arc<Imports>,
}

impl Files for Overlay {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        // Record before reading. A change then either comes before the reading, or is noticed and starts a new check.
        self.imports.record(path);
        match self.workspace.open_document(path) {
            Some(document) => Ok(document.text.clone().into_bytes()),
            None => Disk.read(path),
        }
    }

    fn identify(&self, path: &Path) -> PathBuf {
        canonical(path)
    }
}
