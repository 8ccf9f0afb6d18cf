mod cheating;
mod course;
mod demands;
mod downloads;
mod explain;
mod glossary;
mod grade;
mod handout;
mod imports;
mod relations;
mod theorems;
mod watch;

use std::path::{Path, PathBuf};

use crate::support::{Run, binary, finish};

/// A scratch folder to run commands in.
struct Folder(tempfile::TempDir);

impl Folder {
    fn with(files: &[(&str, &str)]) -> Folder {
        let folder = Folder(tempfile::tempdir().unwrap());
        files.iter().for_each(|(path, text)| folder.write(path, text));
        folder
    }

    fn path(&self, path: impl AsRef<Path>) -> PathBuf {
        self.0.path().join(path)
    }

    fn write(&self, path: &str, contents: impl AsRef<[u8]>) {
        std::fs::create_dir_all(self.path(path).parent().unwrap()).unwrap();
        std::fs::write(self.path(path), contents).unwrap();
    }

    fn run(&self, arguments: &[&str]) -> Run {
        finish(binary().args(arguments).current_dir(self.0.path()), b"")
    }

    /// For each submission, its grades with spaces between them.
    #[track_caller]
    fn grades(&self, arguments: &[&str]) -> Vec<String> {
        let run = self.run(&[&["grade", "--format", "json"], arguments].concat());
        assert_eq!(run.code, 0, "{}{}", run.out, run.err);
        let words = |row: &serde_json::Value| {
            let marks = row["marks"].as_array().unwrap();
            assert!(marks.iter().all(|mark| (mark["grade"] == "ok") == mark["reason"].is_null()), "{row}");
            marks.iter().map(|mark| mark["grade"].as_str().unwrap()).collect::<Vec<_>>().join(" ")
        };
        run.json()["submissions"].as_array().unwrap().iter().map(words).collect()
    }
}

/// Expects each submission to get its grades.
#[track_caller]
fn marks(sheet: &str, submissions: &[(&str, &str)]) {
    let folder = Folder::with(&[("teacher/sheet.cgp", sheet)]);
    for (text, expected) in submissions {
        folder.write("student/sheet.cgp", text);
        assert_eq!(folder.grades(&["teacher/sheet.cgp", "student"]), [*expected], "{text}");
    }
}
