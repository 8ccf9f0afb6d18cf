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

use super::grade::{marks, session};
use crate::cli::arguments::Context;
use crate::cli::console::Console;
use crate::cli::formats::Format;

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
    context: Context,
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
    let progress = create(&folder.join("README.md"), COURSE_GUIDE)
        .and_then(|_| lessons().iter().map(|lesson| set_out(folder, lesson, arguments)).collect::<Result<Vec<_>, _>>());
    match progress {
        Ok(lessons) if console.format == Format::Json => console.json(&serde_json::json!({ "lessons": lessons })),
        Ok(lessons) => console.print(&summary(&lessons)),
        Err(message) => return console.fail(&message),
    }
    Status::Valid
}

/// Writes a lesson unless it is there, and marks it as it stands.
fn set_out(folder: &Path, lesson: &Lesson, arguments: &Learn) -> Result<Progress, String> {
    let path = folder.join(lesson.file);
    let written = create(&path, lesson.text)?;
    if arguments.solutions {
        create(&folder.join("solutions").join(lesson.file), lesson.solution)?;
    }
    let (sheet, submission) = session(&arguments.context).run(|engine| {
        let original = Input::text(Path::new("<course>").join(lesson.file), lesson.text);
        let sheet = engine.sheet(&original).map_err(|error| error.message)?;
        let submission = engine.submission(&sheet, &Input::path(&path), &[]);
        Ok::<_, String>((sheet, submission))
    })?;
    let marked = sheet.exercises().iter().zip(marks(&arguments.context, &sheet, &submission));
    let exercises = marked.map(|(exercise, mark)| Marked { name: exercise.name().to_owned(), mark }).collect();
    Ok(Progress { file: path.display().to_string(), title: lesson.title, written, exercises })
}

/// Makes a file and says so, unless something has that name already.
fn create(path: &Path, text: &str) -> Result<bool, String> {
    let failure = |error: io::Error| format!("cannot write {}: {error}", path.display());
    path.parent().map_or(Ok(()), fs::create_dir_all).map_err(failure)?;
    let mut file = match File::create_new(path) {
        Err(error) if error.kind() == io::ErrorKind::AlreadyExists => return Ok(false),
        created => created.map_err(failure)?,
    };
    // Half a lesson would pass for the student's work on the next run.
    file.write_all(text.as_bytes()).inspect_err(|_| drop(fs::remove_file(path))).map_err(failure)?;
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
    let mut all =
        lessons.iter().flat_map(|lesson| lesson.exercises.iter().map(move |exercise| (&lesson.file, exercise)));
    let next = all.find_map(|(file, exercise)| Some((file, &exercise.name, exercise.mark.reason.as_ref()?)));
    let _ = match next {
        Some((file, name, reason)) => {
            let quote = if file.contains(' ') { "\"" } else { "" };
            writeln!(
                text,
                "\nNext is `{name}`: {reason}\nOpen {file} in an editor, and run\n  cgtproof check --watch {quote}{file}{quote}"
            )
        }
        None => writeln!(text, "\nEvery exercise is solved."),
    };
    text
}

fn hint(console: &mut Console, exercise: &str, level: usize) -> Status {
    let all: Vec<_> = lessons().into_iter().flat_map(|lesson| lesson.hints).collect();
    let Some(found) = all.iter().find(|hints| hints.exercise == exercise) else {
        let nearest = all.iter().min_by_key(|hints| strsim::osa_distance(&hints.exercise, exercise));
        let advice = nearest.map(|hints| format!("; the nearest is `{}`", hints.exercise)).unwrap_or_default();
        return console.fail(&format!("the course has no exercise `{}`{advice}", exercise.escape_debug()));
    };
    let (shown, total) = (&found.hints[..level.min(found.hints.len())], found.hints.len());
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
