//! `learn`

use std::fmt::Write as _;
use std::fs::{self, File};
use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use cgtproof::classroom::{COURSE_GUIDE, Grade, Lesson, Mark, lessons};
use cgtproof::{Input, Status};
use clap::Args;
use serde::Serialize;

use super::grade::marks;
use crate::cli::console::Console;
use crate::cli::flags::EngineFlags;
use crate::cli::formats::Format;
use crate::cli::session::Session;

#[derive(Args)]
pub struct Learn {
    /// The folder for the lessons. A file that is there already is left as it is
    #[arg(value_name = "DIR", required_unless_present = "hint")]
    folder: Option<PathBuf>,

    /// Write the solutions too, into DIR/solutions
    #[arg(long)]
    solutions: bool,

    /// Print the course's hint for this exercise, and write nothing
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
    title: &'static str,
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

pub fn run(console: &mut Console, arguments: &Learn) -> Status {
    if let Some(exercise) = &arguments.hint {
        return hint(console, exercise, arguments.level.get());
    }
    let folder = arguments.folder.as_deref().expect("it is required without --hint");
    match write_course(folder, arguments) {
        Ok(lessons) if console.format == Format::Json => console.json(&serde_json::json!({ "lessons": lessons })),
        Ok(lessons) => console.print(&summary(&lessons)),
        Err(message) => return console.fail(&message),
    }
    Status::Valid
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
    let original = Input::text(Path::new("<course>").join(lesson.file), lesson.text);
    let sheet = session.run(|engine| engine.sheet(&original)).map_err(|error| error.message)?;
    let submission = session.run(|engine| engine.submission(&sheet, &Input::path(&path), &[]));
    let marked = sheet.exercises().iter().zip(marks(&arguments.engine, &sheet, &submission));
    let exercises = marked.map(|(exercise, mark)| Marked { name: exercise.name().to_owned(), mark }).collect();
    Ok(Progress { file: path.display().to_string(), title: lesson.title, written, exercises })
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
        let _ = writeln!(text, "{action:<5}  {file:<width$}  {solved}/{}  {title}", exercises.len());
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

fn hint(console: &mut Console, exercise: &str, level: usize) -> Status {
    let all: Vec<_> = lessons().into_iter().flat_map(|lesson| lesson.hints).collect();
    let Some(found) = all.iter().find(|hints| hints.exercise == exercise) else {
        let nearest = all.iter().min_by_key(|hints| strsim::osa_distance(&hints.exercise, exercise));
        let advice = nearest.map(|hints| format!("; the nearest is `{}`", hints.exercise)).unwrap_or_default();
        return console.fail(&format!("the course has no exercise `{}`{advice}", exercise.escape_debug()));
    };
    let total = found.hints.len();
    let shown = &found.hints[..level.min(total)];
    if console.format == Format::Json {
        console.json(&serde_json::json!({ "exercise": exercise, "hints": shown, "levels": total }));
        return Status::Valid;
    }
    for (number, hint) in (1..).zip(shown) {
        console.print(&format!("hint {number} of {total}: {hint}\n"));
    }
    if level < total {
        console.print(&format!("For another, add --level {}\n", level + 1));
    }
    Status::Valid
}
