//! The course: each file of course/lessons, with the file of the same name in course/solutions.

use std::path::Path;

use include_dir::{Dir, include_dir};
use serde::Serialize;

use super::outline::Outline;
use crate::syntax::Input;

static COURSE: Dir = include_dir!("$CARGO_MANIFEST_DIR/course");

/// How to take the course, in Markdown.
pub const COURSE_GUIDE: &str = include_str!("../../course/README.md");

/// One lesson of the built-in course.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Lesson {
    /// The name to save it under.
    pub file: &'static str,
    /// Its first line.
    pub title: &'static str,
    /// The .cgp file that a student edits, with a hole in each exercise.
    pub text: &'static str,
    /// A .cgp file that solves every exercise.
    pub solution: &'static str,
    /// The hints for each exercise, in order.
    pub hints: Vec<Hints>,
}

/// The teacher's hints for one exercise.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Hints {
    /// The exercise's name, which is unique in the course.
    pub exercise: String,
    /// Each gives away more than the one before.
    pub hints: Vec<String>,
}

/// The lessons, in order.
pub fn lessons() -> Vec<Lesson> {
    let files = COURSE.get_dir("lessons").into_iter().flat_map(Dir::files);
    let mut lessons: Vec<Lesson> = files.filter_map(|file| lesson(file.path().file_name()?.to_str()?)).collect();
    lessons.sort_by_key(|lesson| lesson.file);
    lessons
}

impl Lesson {
    /// The lesson as a sheet. It lies in a folder of its own, beside no student's work.
    pub fn input(&self) -> Input {
        Input::text(Path::new("<course>").join(self.file), self.text)
    }
}

/// The lesson that a file is a copy of, going by its name.
pub(super) fn lesson_in(path: &Path) -> Option<Lesson> {
    let file = COURSE.get_file(Path::new("lessons").join(path.file_name()?))?;
    lesson(file.path().file_name()?.to_str()?)
}

fn lesson(file: &'static str) -> Option<Lesson> {
    let read = |folder: &str| COURSE.get_file(format!("{folder}/{file}"))?.contents_utf8();
    let (text, solution) = (read("lessons")?, read("solutions")?);
    let outline = Outline::new(solution.as_bytes()).ok()?;
    let all = outline.hints();
    let hints = all
        .chunk_by(|first, second| first.0 == second.0)
        .map(|own| Hints { exercise: own[0].0.to_owned(), hints: own.iter().map(|hint| hint.1.to_owned()).collect() });
    let title = text.lines().next()?.trim_start_matches(['#', ' ']);
    Some(Lesson { file, title, text, solution, hints: hints.collect() })
}
