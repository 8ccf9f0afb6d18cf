//! A student's files, and which files those may import.

use std::path::{Component, Path, PathBuf};

use super::bundle::{Bundle, folder_of};
use super::sheet::Sheet;
use crate::engine::Engine;
use crate::syntax::{Files, Input};

/// A student's file with what it imports, or the reason why it cannot be marked.
pub struct Submission(pub(super) Result<Bundle, String>);

impl Submission {
    /// One that could not be found, and gets no marks for this reason.
    pub fn unreadable(reason: impl Into<String>) -> Submission {
        Submission(Err(reason.into()))
    }
}

pub fn submission(engine: &Engine, sheet: &Sheet, input: &Input, class: &[PathBuf]) -> Submission {
    let files = &*engine.files;
    let bounds =
        Bounds { files, sheet, class, file: files.identify(&input.path), folder: folder_of(files, &input.path) };
    let bundle = Bundle::read(engine, input, |folder, written| bounds.resolve(folder, written));
    Submission(bundle.and_then(|bundle| match input.path.file_name() {
        Some(name) if is_link(files, &input.path) => Err(format!("{} is a link to another file", name.display())),
        _ => Ok(bundle),
    }))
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
