//! `grade`

use std::ffi::OsStr;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::time::Duration;

use cgtproof::classroom::{Gradebook, Mark, Sheet, Submission};
use cgtproof::{Input, Status};
use clap::Args;
use serde::Serialize;

use crate::cli::console::Console;
use crate::cli::flags::EngineFlags;
use crate::cli::formats::Format;
use crate::cli::input;
use crate::cli::session::Session;

pub const HELP: &str = "\
An exercise is a proof with a hole. Comments above it set the conditions for full marks:
  # grade: allow auto
  # grade: cut-free
  # grade: no library
  # grade: normal form of TERM
  # grade: differs from TERM
An `assert` with `=>` is an exercise too, if a comment `# reduction: NAME` names it.

The limits apply to each answer separately. By default an answer gets 5 seconds and one thread.

Exit codes:
  0  the submissions were marked, whatever their marks
  1  the file of exercises has a mistake
  2  wrong usage, or a file that does not exist
  3  the file of exercises is past a limit";

const TIMEOUT: Duration = Duration::from_secs(5);

#[derive(Args)]
pub struct Grade {
    /// The teacher's .cgp file, as it was handed out
    exercises: PathBuf,

    /// A .cgp file or a folder. In a folder, the file with the teacher's file's name is marked, or else the only .cgp file
    #[arg(value_name = "SUBMISSION", required = true)]
    submissions: Vec<PathBuf>,

    #[command(flatten)]
    engine: EngineFlags,
}

#[derive(Serialize)]
struct JsonOutput {
    status: Status,
    #[serde(flatten)]
    book: Gradebook,
}

pub fn run(console: &mut Console, arguments: &Grade) -> Status {
    let flags = &arguments.engine;
    let sheet = match Session::new(flags).run(|engine| engine.sheet(&input::file(&arguments.exercises))) {
        Ok(sheet) => sheet,
        Err(error) if console.format == Format::Json => {
            console.json(&error);
            return error.status;
        }
        Err(error) => {
            console.diagnostics(&error.diagnostics);
            console.eprint(&format!("error: {}\n", error.message));
            return error.status;
        }
    };
    let name = arguments.exercises.file_name().unwrap_or_default();
    let files: Vec<_> = arguments.submissions.iter().map(|path| main_file(path, name)).collect();
    let class: Vec<PathBuf> = files.iter().flatten().cloned().collect();
    let mut status = Status::Valid;
    let mut book = Gradebook::new(&sheet);
    for (path, file) in arguments.submissions.iter().zip(files) {
        if path.symlink_metadata().is_err() {
            status = Status::Error;
        }
        let submission = match file {
            Ok(file) => Session::new(flags).run(|engine| engine.submission(&sheet, &Input::path(file), &class)),
            Err(reason) => Submission::unreadable(reason),
        };
        book.add(&path.display().to_string(), marks(flags, &sheet, &submission));
    }
    match console.format {
        Format::Json => console.json(&JsonOutput { status, book }),
        Format::Csv => console.print(&book.csv()),
        _ => console.print(&book.table()),
    }
    status
}

/// Each answer gets a new session, and so its own timeout and memory.
pub fn marks(flags: &EngineFlags, sheet: &Sheet, submission: &Submission) -> Vec<Mark> {
    let mut flags = flags.clone();
    flags.limits.timeout.get_or_insert(TIMEOUT);
    // With threads, whether an answer stays within a limit would depend on how they happen to run.
    flags.jobs.get_or_insert(NonZeroUsize::MIN);
    let mark = |exercise| Session::after_other_work(&flags).run(|engine| engine.mark(exercise, submission));
    sheet.exercises().iter().map(mark).collect()
}

/// The file to mark, for a path on the command line.
fn main_file(path: &Path, name: &OsStr) -> Result<PathBuf, String> {
    if !path.is_dir() {
        return Ok(path.to_owned());
    }
    // `components` drops a slash at the end, with which `is_symlink` would follow the link.
    if path.components().as_path().is_symlink() {
        return Err("it is a link to another folder".to_owned());
    }
    if path.join(name).symlink_metadata().is_ok() {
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
