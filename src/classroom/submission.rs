//! A student's files, and which files those may import.

use std::io;
use std::path::{Component, Path, PathBuf};

use rustc_hash::FxHashMap;

use super::bundle::{Bundle, folder_of};
use super::completion::completed;
use super::sheet::Sheet;
use crate::engine::Engine;
use crate::syntax::{Files, Input};

/// A student's file with what it imports, or the reason why it cannot be marked.
pub struct Submission {
    pub(super) written: Result<Bundle, String>,
    /// The same, put together with the sheet, if it needs that.
    completed: Option<Bundle>,
    pub(super) remarks: Vec<String>,
}

impl Submission {
    /// One that could not be found, and gets no marks for this reason.
    pub fn unreadable(reason: impl Into<String>) -> Submission {
        Submission { written: Err(reason.into()), completed: None, remarks: Vec::new() }
    }

    /// What the teacher should know of it, such as that it is late, or that a file was not read.
    pub fn remarks(&self) -> &[String] {
        &self.remarks
    }

    /// The file that is marked, if the answers had to be put together with the sheet. Diagnostics are about this text.
    pub fn completed_text(&self) -> Option<&str> {
        Some(&self.completed.as_ref()?.main().text)
    }

    pub(super) fn of(bundle: Bundle) -> Submission {
        Submission { written: Ok(bundle), completed: None, remarks: Vec::new() }
    }

    pub(super) fn read(
        engine: &Engine,
        sheet: &Sheet,
        files: &dyn Files,
        input: &Input,
        resolve: &dyn Fn(&Path, &str) -> Result<PathBuf, String>,
    ) -> Submission {
        let written = Bundle::read(engine, files, input, resolve);
        let completed = written.as_ref().ok().and_then(|bundle| completed(sheet, bundle)).and_then(|completed| {
            let mut bundle = Bundle::read(engine, files, &Input::text(&input.path, completed.text), resolve).ok()?;
            bundle.written_lines = Some(completed.lines.into());
            Some(bundle)
        });
        Submission { written, completed, remarks: Vec::new() }
    }

    pub(super) fn for_proofs(&self) -> Result<&Bundle, &String> {
        self.completed.as_ref().map_or(self.written.as_ref(), Ok)
    }
}

/// The engine's files, with some texts laid over them.
pub(super) struct Layers<'a> {
    beneath: &'a dyn Files,
    /// By what [`Files::identify`] gives.
    pub texts: FxHashMap<PathBuf, &'a [u8]>,
}

impl<'a> Layers<'a> {
    /// Whoever imports the teacher's file gets the handout, and not the solutions.
    pub fn new(engine: &'a Engine, sheet: &'a Sheet) -> Self {
        let handout = (sheet.bundle.members[0].path.clone(), sheet.handout.as_bytes());
        Layers { beneath: &*engine.files, texts: FxHashMap::from_iter([handout]) }
    }
}

impl Files for Layers<'_> {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        self.read_at_most(path, u64::MAX)
    }

    fn read_at_most(&self, path: &Path, most: u64) -> io::Result<Vec<u8>> {
        match self.texts.get(&self.identify(path)) {
            Some(text) => Ok(text.to_vec()),
            None => self.beneath.read_at_most(path, most),
        }
    }

    fn identify(&self, path: &Path) -> PathBuf {
        if self.texts.contains_key(path) { path.to_owned() } else { self.beneath.identify(path) }
    }
}

pub fn submission(engine: &Engine, sheet: &Sheet, input: &Input, class: &[PathBuf]) -> Submission {
    let files = &*engine.files;
    let bounds =
        Bounds { files, sheet, class, file: files.identify(&input.path), folder: folder_of(files, &input.path) };
    let mut layers = Layers::new(engine, sheet);
    // A teacher may mark her own solutions.
    layers.texts.remove(&bounds.file);
    let submission =
        Submission::read(engine, sheet, &layers, input, &|folder, written| bounds.resolve(folder, written));
    match input.path.file_name() {
        Some(name) if submission.written.is_ok() && is_link(files, &input.path) => {
            Submission::unreadable(format!("{} is a link to another file", name.display()))
        }
        _ => submission,
    }
}

/// Whether a file is known by another name, or lies elsewhere, than its path says.
fn is_link(files: &dyn Files, path: &Path) -> bool {
    let real = files.identify(path);
    let is_same_name = real.file_name().zip(path.file_name()).is_some_and(|(a, b)| a.eq_ignore_ascii_case(b));
    !is_same_name || folder_of(files, &real) != folder_of(files, path)
}

/// In a store of relative paths a folder may be empty, and so begin every path.
fn is_within(path: &Path, folder: &Path) -> bool {
    path.strip_prefix(folder).is_ok_and(|rest| rest.components().all(|part| matches!(part, Component::Normal(_))))
}

struct Bounds<'a> {
    files: &'a dyn Files,
    sheet: &'a Sheet,
    class: &'a [PathBuf],
    file: PathBuf,
    folder: PathBuf,
}

impl Bounds<'_> {
    fn resolve(&self, importer: &Path, written: &str) -> Result<PathBuf, String> {
        let handed_out = |folder: &Path| {
            let path = folder.join(written);
            let real = self.files.identify(&path);
            self.sheet.bundle.members.iter().any(|member| member.path == real).then_some(path)
        };
        // The teacher's copy comes first: students need not hand in the files that came with the sheet.
        let from_sheet = Some(&*self.sheet.folder).filter(|_| importer == self.folder).and_then(handed_out);
        if let Some(path) = from_sheet.or_else(|| handed_out(importer)) {
            return Ok(path);
        }
        let path = self.files.identify(&importer.join(written));
        let takes = |folder: &Path| is_within(&path, folder) && !self.is_strictly_in(folder);
        let is_classmates = |file: &PathBuf| {
            // Links are not followed here, or a classmate could claim this submission's files with one.
            let folder = folder_of(self.files, file);
            let real = folder.join(file.file_name().unwrap_or_default());
            real != self.file && (real == path || folder != self.folder && takes(&folder))
        };
        if takes(&self.sheet.folder) {
            Err("it is in the teacher's folder, and the exercises do not import it".to_owned())
        } else if !is_within(&path, &self.folder) {
            Err("it is outside the submission's folder".to_owned())
        } else if self.class.iter().any(is_classmates) {
            Err("it is part of another submission".to_owned())
        } else {
            Ok(path)
        }
    }

    fn is_strictly_in(&self, folder: &Path) -> bool {
        self.folder != folder && is_within(&self.folder, folder)
    }
}
