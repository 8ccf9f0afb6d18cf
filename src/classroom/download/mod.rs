//! A class's work, as a learning platform exports it.

mod choice;
mod entries;
mod gradescope;
mod platforms;

use std::path::{Path, PathBuf};

use self::choice::Work;
use self::entries::{Archive, Haul};
use self::platforms::Roster;
use super::sheet::Sheet;
use super::submission::{Layers, Submission};
use crate::engine::Engine;
use crate::syntax::Input;

/// A student's files lie in this folder, which is on no disk.
const ROOT: &str = "<submission>";

/// A zip or a folder with the work of a whole class. Nothing of it is ever written to disk.
pub struct Download {
    archive: Archive,
    platform: Option<&'static str>,
    students: Vec<Student>,
    unclaimed: Vec<String>,
}

/// Somebody who has handed something in. Each member of a group is one.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Student {
    /// As the platform gives it.
    pub name: String,
    /// Moodle's participant number, Canvas's user ID, or Gradescope's student ID.
    pub id: Option<String>,
    is_late: bool,
    /// Each file's place in the archive, and its path as the student had it.
    files: Vec<(usize, String)>,
}

impl Download {
    /// Reads the list of files, and finds whose they are. The error is a sentence for the user.
    pub fn open(path: &Path) -> Result<Download, String> {
        let mut archive = Archive::open(path)?;
        let Roster { platform, mut students, unclaimed } = platforms::sort_out(&mut archive)?;
        students.sort_by_cached_key(|student| (student.name.to_lowercase(), student.id.clone()));
        Ok(Download { archive, platform, students, unclaimed })
    }

    /// `Moodle`, `Canvas` or `Gradescope`. If it is none of them, each file or folder at the top is one student's.
    pub fn platform(&self) -> Option<&'static str> {
        self.platform
    }

    /// In the order of their names.
    pub fn students(&self) -> &[Student] {
        &self.students
    }

    /// The files that belong to no student.
    pub fn unclaimed(&self) -> &[String] {
        &self.unclaimed
    }
}

pub fn handed_in(engine: &Engine, sheet: &Sheet, download: &mut Download, student: usize) -> Submission {
    let Some(student) = download.students.get(student) else {
        return Submission::unreadable("there is no such student");
    };
    let mut haul = Haul::default();
    for (entry, path) in &student.files {
        haul.take(&mut download.archive, *entry, path);
    }
    let work = Work::new(sheet, &haul);
    let mut remarks = Vec::from_iter(student.is_late.then(|| "it was handed in late".to_owned()));
    let mut submission = match work.choose(&mut remarks) {
        Err(reason) => Submission::unreadable(reason),
        Ok(main) => {
            remarks.extend(haul.refusals.iter().cloned());
            let at = |path: &str| Path::new(ROOT).join(path);
            let mut layers = Layers::new(engine, sheet);
            layers.texts.extend(haul.files.iter().map(|(path, bytes)| (at(path), &bytes[..])));
            let resolve = |importer: &Path, written: &str| -> Result<PathBuf, String> {
                let Ok(folder) = importer.strip_prefix(ROOT) else { return Ok(importer.join(written)) };
                let own = || work.find(&folder.to_string_lossy(), written).map(at);
                work.teachers(written).or_else(own).ok_or("it is not among the files that were handed in".to_owned())
            };
            Submission::read(engine, sheet, &layers, &Input::path(at(main)), &resolve)
        }
    };
    submission.remarks = remarks;
    submission
}
