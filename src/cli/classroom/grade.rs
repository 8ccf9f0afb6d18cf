//! `grade`

use std::ffi::OsStr;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::time::Duration;

use cgtproof::classroom::{Gradebook, Mark, Sheet, Submission};
use cgtproof::{Input, Limits, Status};
use clap::Args;
use serde::Serialize;

use crate::cli::arguments::Context;
use crate::cli::console::Console;
use crate::cli::formats::Format;
use crate::cli::input;
use crate::cli::session::Session;

pub const HELP: &str = "\
An exercise is a proof with a hole. A comment above it may make demands:
  # grade: allow auto
  # grade: cut-free
  # grade: no library
  # grade: normal form of TERM
  # grade: differs from TERM

Each answer has the limits to itself, with 5 seconds and one thread unless flags say otherwise.
The exit code is 0 whatever the marks, and 2 if a submission does not exist.";

const TIMEOUT: Duration = Duration::from_secs(5);

#[derive(Args)]
pub struct Grade {
    /// The teacher's .cgp file, as it was handed out
    exercises: PathBuf,

    /// A .cgp file, or a folder that has a file named like the teacher's or only one .cgp file
    #[arg(value_name = "SUBMISSION", required = true)]
    submissions: Vec<PathBuf>,

    #[command(flatten)]
    context: Context,
}

pub fn run(console: &mut Console, arguments: &Grade) -> Status {
    #[derive(Serialize)]
    struct Graded {
        status: Status,
        #[serde(flatten)]
        book: Gradebook,
    }
    let sheet = match session(&arguments.context).run(|engine| engine.sheet(&input(&arguments.exercises))) {
        Ok(sheet) => sheet,
        Err(error) if console.format == Format::Json => {
            console.json(&error);
            return error.status;
        }
        Err(error) => {
            console.diagnostics(&error.diagnostics);
            console.remark(&format!("error: {}\n", error.message));
            return error.status;
        }
    };
    let name = arguments.exercises.file_name().unwrap_or_default();
    let files: Vec<_> = arguments.submissions.iter().map(|path| main_file(path, name)).collect();
    let class: Vec<PathBuf> = files.iter().flatten().cloned().collect();
    let mut graded = Graded { status: Status::Valid, book: Gradebook::new(&sheet) };
    for (path, file) in arguments.submissions.iter().zip(files) {
        if path.symlink_metadata().is_err() {
            graded.status = Status::Error;
        }
        let submission = file.map_or_else(Submission::unreadable, |file| {
            session(&arguments.context).run(|engine| engine.submission(&sheet, &Input::path(file), &class))
        });
        graded.book.add(&path.display().to_string(), marks(&arguments.context, &sheet, &submission));
    }
    match console.format {
        Format::Json => console.json(&graded),
        Format::Csv => console.print(&graded.book.csv()),
        _ => console.print(&graded.book.table()),
    }
    graded.status
}

pub fn session(context: &Context) -> Session {
    Session::new(context, Limits::default().search)
}

/// Each answer gets a new session, and so a new clock and its own memory.
pub fn marks(context: &Context, sheet: &Sheet, submission: &Submission) -> Vec<Mark> {
    let mut context = context.renewed();
    context.timeout.get_or_insert(TIMEOUT);
    // With threads, whether an answer stays within a limit would depend on how they happen to run.
    context.jobs.get_or_insert(NonZeroUsize::MIN);
    let exercises = sheet.exercises().iter();
    exercises.map(|exercise| session(&context.renewed()).run(|engine| engine.mark(exercise, submission))).collect()
}

/// The file to mark, for a path on the command line.
fn main_file(path: &Path, name: &OsStr) -> Result<PathBuf, String> {
    if !path.is_dir() {
        return Ok(path.to_owned());
    }
    // A slash at the end would hide the link.
    if path.components().as_path().is_symlink() {
        return Err("it is a link to another folder".to_owned());
    } else if path.join(name).symlink_metadata().is_ok() {
        return Ok(path.join(name));
    }
    let entries = path.read_dir().map_err(|error| error.to_string())?.flatten();
    let visible = entries.filter(|entry| !entry.file_name().as_encoded_bytes().starts_with(b"."));
    let mut files = visible.map(|entry| entry.path()).filter(|file| file.extension().is_some_and(|end| end == "cgp"));
    match (files.next(), files.next()) {
        (Some(only), None) => Ok(only),
        (None, _) => Err("the folder has no .cgp file".to_owned()),
        _ => Err(format!("the folder has several .cgp files, and none is called {}", name.display())),
    }
}
