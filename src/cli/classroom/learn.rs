//! `learn`

use std::fmt::Write as _;
use std::fs::{self, File};
use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use cgtproof::classroom::{COURSE_GUIDE, Grade, Lesson, Mark, Sheet, Submission, lessons};
use cgtproof::{Input, Status};
use clap::Args;
use serde::Serialize;

use super::grade::{has_extension, marks};
use crate::cli::console::Console;
use crate::cli::flags::EngineFlags;
use crate::cli::formats::Format;
use crate::cli::session::Session;

#[derive(Args)]
pub struct Learn {
    /// The folder for the lessons, or one with a teacher's sheets. No file in it is changed [default: this folder]
    #[arg(value_name = "DIR")]
    folder: Option<PathBuf>,

    /// Write the solutions too, into DIR/solutions
    #[arg(long)]
    solutions: bool,

    /// Print the hint for this exercise of the folder or the course, and write nothing
    #[arg(long, value_name = "EXERCISE", conflicts_with = "solutions")]
    hint: Option<String>,

    /// With --hint, print this many hints
    #[arg(long, value_name = "N", default_value = "1", requires = "hint")]
    level: NonZeroUsize,

    #[command(flatten)]
    engine: EngineFlags,
}

#[derive(Serialize)]
struct Progress {
    file: String,
    title: String,
    /// Whether this run wrote the file.
    written: bool,
    exercises: Vec<Marked>,
}

#[derive(Serialize)]
struct Marked {
    name: String,
    #[serde(flatten)]
    mark: Mark,
}

/// A teacher's sheet in the folder, as the student has it now.
struct OwnCopy {
    path: PathBuf,
    sheet: Sheet,
    submission: Submission,
}

pub fn run(console: &mut Console, arguments: &Learn) -> Status {
    let folder = arguments.folder.as_deref().unwrap_or(Path::new(""));
    let (course, files) = (lessons(), files_in(folder));
    let is_lesson = |path: &&PathBuf| course.iter().any(|lesson| path.ends_with(lesson.file));
    let read = |path: &PathBuf| {
        let (sheet, submission) = Session::new(&arguments.engine).run(|engine| engine.own_copy(&Input::path(path)))?;
        Some(OwnCopy { path: path.clone(), sheet, submission })
    };
    let sheets: Vec<OwnCopy> =
        files.iter().filter(|path| has_extension(path, "cgp") && !is_lesson(path)).filter_map(read).collect();
    if let Some(exercise) = &arguments.hint {
        return hint(console, &sheets, exercise, arguments.level.get());
    }
    let has_course = files.iter().any(|path| is_lesson(&path));
    if arguments.folder.is_none() && !has_course && sheets.is_empty() && !files.is_empty() {
        return console.fail("this folder has other files, and no lesson or sheet; `cgtproof learn week` writes the course into the folder `week`");
    }
    let wants_course = has_course || sheets.is_empty() || arguments.solutions;
    let mut progress = match if wants_course { write_course(folder, arguments) } else { Ok(Vec::new()) } {
        Ok(progress) => progress,
        Err(message) => return console.fail(&message),
    };
    for OwnCopy { path, sheet, submission } in &sheets {
        let exercises = marked(arguments, sheet, submission);
        progress.push(Progress {
            file: path.display().to_string(),
            title: sheet.title().to_owned(),
            written: false,
            exercises,
        });
    }
    if console.format == Format::Json {
        console.json(&serde_json::json!({ "lessons": progress }));
    } else {
        console.print(&summary(&progress));
    }
    Status::Valid
}

/// What is in a folder and is not hidden, by name. The empty path is the current folder.
fn files_in(folder: &Path) -> Vec<PathBuf> {
    let names = Path::new(".").join(folder).read_dir().into_iter().flatten().flatten().map(|entry| entry.file_name());
    let mut files: Vec<PathBuf> =
        names.filter(|name| !name.as_encoded_bytes().starts_with(b".")).map(|name| folder.join(name)).collect();
    files.sort();
    files
}

fn marked(arguments: &Learn, sheet: &Sheet, submission: &Submission) -> Vec<Marked> {
    let marks = sheet.exercises().iter().zip(marks(&arguments.engine, sheet, submission));
    marks.map(|(exercise, mark)| Marked { name: exercise.name().to_owned(), mark }).collect()
}

fn write_course(folder: &Path, arguments: &Learn) -> Result<Vec<Progress>, String> {
    create(&folder.join("README.md"), COURSE_GUIDE)?;
    lessons().iter().map(|lesson| write_and_mark(folder, lesson, arguments)).collect()
}

/// Writes a lesson unless its file exists, and marks what the file then holds.
fn write_and_mark(folder: &Path, lesson: &Lesson, arguments: &Learn) -> Result<Progress, String> {
    let path = folder.join(lesson.file);
    let written = create(&path, lesson.text)?;
    if arguments.solutions {
        create(&folder.join("solutions").join(lesson.file), lesson.solution)?;
    }
    let session = Session::new(&arguments.engine);
    let sheet = session.run(|engine| engine.sheet(&lesson.input())).map_err(|error| error.message)?;
    let submission = session.run(|engine| engine.submission(&sheet, &Input::path(&path), &[]));
    let exercises = marked(arguments, &sheet, &submission);
    Ok(Progress { file: path.display().to_string(), title: lesson.title.to_owned(), written, exercises })
}

/// Creates a file unless it exists. Returns whether it did.
fn create(path: &Path, text: &str) -> Result<bool, String> {
    let failure = |error: io::Error| format!("cannot write {}: {error}", path.display());
    if let Some(folder) = path.parent() {
        fs::create_dir_all(folder).map_err(failure)?;
    }
    let mut file = match File::create_new(path) {
        Err(error) if error.kind() == io::ErrorKind::AlreadyExists => return Ok(false),
        created => created.map_err(failure)?,
    };
    if let Err(error) = file.write_all(text.as_bytes()) {
        // The next run would take half a lesson for the student's work, and keep it.
        let _ = fs::remove_file(path);
        return Err(failure(error));
    }
    Ok(true)
}

fn summary(lessons: &[Progress]) -> String {
    let width = lessons.iter().map(|lesson| lesson.file.chars().count()).max().unwrap_or(0);
    let mut text = String::new();
    for Progress { file, title, written, exercises } in lessons {
        let solved = exercises.iter().filter(|exercise| exercise.mark.grade == Grade::Ok).count();
        let action = if *written { "wrote" } else { "kept" };
        let line = format!("{action:<5}  {file:<width$}  {solved}/{}  {title}", exercises.len());
        let _ = writeln!(text, "{}", line.trim_end());
    }
    text + "\n" + &what_next(lessons)
}

fn what_next(lessons: &[Progress]) -> String {
    for Progress { file, exercises, .. } in lessons {
        for Marked { name, mark } in exercises {
            if let Some(reason) = &mark.reason {
                let argument = if file.contains(' ') { format!("\"{file}\"") } else { file.clone() };
                return format!(
                    "Next is `{name}`: {reason}\nOpen {file} in an editor, and run\n  cgtproof check --watch {argument}\n"
                );
            }
        }
    }
    "Every exercise is solved.\n".to_owned()
}

fn hint(console: &mut Console, sheets: &[OwnCopy], exercise: &str, level: usize) -> Status {
    let course = lessons();
    let own = sheets.iter().flat_map(|own| {
        own.sheet.exercises().iter().map(|exercise| (exercise.name(), own.sheet.hints(exercise.name())))
    });
    let built_in = course.iter().flat_map(|lesson| &lesson.hints);
    let built_in = built_in.map(|own| (own.exercise.as_str(), own.hints.iter().map(String::as_str).collect()));
    let all: Vec<(&str, Vec<&str>)> = own.chain(built_in).collect();
    let Some((_, hints)) = all.iter().find(|(name, _)| *name == exercise) else {
        let nearest = all.iter().min_by_key(|(name, _)| strsim::osa_distance(name, exercise));
        let advice = nearest.map(|(name, _)| format!("; the nearest is `{name}`")).unwrap_or_default();
        let place = if sheets.is_empty() { "the course has" } else { "the sheets and the course have" };
        return console.fail(&format!("{place} no exercise `{}`{advice}", exercise.escape_debug()));
    };
    let total = hints.len();
    let shown = &hints[..level.min(total)];
    if console.format == Format::Json {
        console.json(&serde_json::json!({ "exercise": exercise, "hints": shown, "levels": total }));
        return Status::Valid;
    }
    if total == 0 {
        console.print("The sheet has no hint for this exercise. `cgtproof hint FILE` works one out.\n");
    }
    for (number, hint) in (1..).zip(shown) {
        console.print(&format!("hint {number} of {total}: {hint}\n"));
    }
    if level < total {
        console.print(&format!("For another, add --level {}\n", level + 1));
    }
    Status::Valid
}
