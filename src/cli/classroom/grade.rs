//! `grade`

use std::collections::HashSet;
use std::ffi::OsStr;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::time::Duration;

use cgtproof::classroom::{self, Download, Gradebook, Handout, Mark, Sheet, SheetError, Submission};
use cgtproof::{Input, Renderer, Status};
use clap::Args;
use serde::Serialize;

use crate::cli::console::Console;
use crate::cli::flags::EngineFlags;
use crate::cli::formats::Format;
use crate::cli::input;
use crate::cli::save::save;
use crate::cli::session::Session;

pub const HELP: &str = "\
An exercise is a proof with a hole, or one with a `# grade:` or `# hint:` comment. Such comments above it say what counts:
  # grade: 3 points
  # grade: allow auto
  # grade: cut-free
  # grade: with a cut
  # grade: cut on GAME
  # grade: uses NAME
  # grade: no library
  # grade: normal form of TERM
  # grade: one rule a step, normal form of TERM
  # grade: differs from TERM
An `assert` with `=>` is an exercise too, if a comment `# reduction: NAME` names it.
A comment `# solution` above any other statement keeps it out of the handout.

The limits apply to each answer separately. By default an answer gets 5 seconds and one thread.

Exit codes:
  0  the submissions were marked, whatever their marks
  1  the file of exercises has a mistake
  2  wrong usage, or a file that does not exist or cannot be written
  3  the file of exercises is past a limit";

const TIMEOUT: Duration = Duration::from_secs(5);

/// In characters. A file's name may have 255 bytes.
const LONGEST_FILE_NAME: usize = 56;

#[derive(Args)]
pub struct Grade {
    /// The teacher's .cgp file: the one that was handed out, or the solved one that it was made from
    exercises: PathBuf,

    /// A .cgp file or a folder. In a folder, the file with the teacher's file's name is marked, or else the only .cgp file
    #[arg(value_name = "SUBMISSION", required_unless_present_any = ["class", "handout"])]
    submissions: Vec<PathBuf>,

    /// Mark a whole class: a zip or a folder, as Moodle, Canvas or Gradescope exports it
    #[arg(long, value_name = "DOWNLOAD", conflicts_with = "submissions")]
    class: Option<PathBuf>,

    /// Also write each student's name, ID and points into this file, for a spreadsheet
    #[arg(long, value_name = "FILE.csv")]
    gradebook: Option<PathBuf>,

    /// Also write each student's marks and full diagnostics into this folder
    #[arg(long, value_name = "DIR")]
    feedback: Option<PathBuf>,

    /// Mark nothing, and print the sheet for students: with a hole for each solution, and the hints at the end
    #[arg(long, conflicts_with_all = ["submissions", "class", "gradebook", "feedback"])]
    handout: bool,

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
    let (session, input) = (Session::new(&arguments.engine), input::file(&arguments.exercises));
    if arguments.handout {
        return handout(console, session.run(|engine| engine.handout(&input)));
    }
    let sheet = match session.run(|engine| engine.sheet(&input)) {
        Ok(sheet) => sheet,
        Err(error) => return refuse(console, &error),
    };
    let mut marker = Marker { arguments, sheet: &sheet, book: Gradebook::new(&sheet), file_names: HashSet::new() };
    let marked = marker.prepare().and_then(|()| match &arguments.class {
        Some(download) => marker.mark_class(console, download),
        None => marker.mark_submissions(),
    });
    let book = marker.book;
    let saved =
        |status| arguments.gradebook.iter().try_for_each(|path| write(path, &book.spreadsheet())).map(|()| status);
    let status = match marked.and_then(saved) {
        Ok(status) => status,
        Err(message) => return console.fail(&message),
    };
    match console.format {
        Format::Json => console.json(&JsonOutput { status, book }),
        Format::Csv => {
            console.print(&book.csv());
            console.eprint(&book.needs_teacher());
        }
        _ => console.print(&book.table()),
    }
    status
}

fn refuse(console: &mut Console, error: &SheetError) -> Status {
    if console.format == Format::Json {
        console.json(error);
    } else {
        console.diagnostics(&error.diagnostics);
        console.eprint(&format!("error: {}\n", error.message));
    }
    error.status
}

fn handout(console: &mut Console, handout: Result<Handout, SheetError>) -> Status {
    match (handout, console.format) {
        (Err(error), _) => return refuse(console, &error),
        (_, Format::Csv) => return console.fail("`--handout` prints a .cgp file, so it has no CSV"),
        (Ok(Handout { text, notes, .. }), Format::Json) => {
            console.json(&serde_json::json!({ "status": Status::Valid, "handout": text, "notes": notes }))
        }
        (Ok(Handout { text, notes, .. }), _) => {
            notes.iter().for_each(|note| console.eprint(&format!("note: {note}\n")));
            console.print(&text);
        }
    }
    Status::Valid
}

fn write(path: &Path, text: &str) -> Result<(), String> {
    save(path, text.as_bytes()).map_err(|error| format!("cannot write {}: {error}", path.display()))
}

struct Marker<'a> {
    arguments: &'a Grade,
    sheet: &'a Sheet,
    book: Gradebook,
    /// Those that have been given to feedback, in lower case.
    file_names: HashSet<String>,
}

impl Marker<'_> {
    /// Refuses now what would otherwise fail once the whole class is marked, or would destroy the teacher's files.
    fn prepare(&self) -> Result<(), String> {
        if let Some(path) = &self.arguments.gradebook {
            let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
            if path.is_file() && !has_extension(path, "csv")
                || has_extension(path, "xlsx")
                || has_extension(path, "xls")
            {
                return Err(format!(
                    "`--gradebook` writes CSV, and the name of {} does not end in .csv",
                    path.display()
                ));
            } else if !folder.is_dir() {
                return Err(format!("cannot write {}: there is no folder {}", path.display(), folder.display()));
            }
        }
        let Some(folder) = &self.arguments.feedback else { return Ok(()) };
        std::fs::create_dir_all(folder).map_err(|error| format!("cannot write {}: {error}", folder.display()))
    }

    fn mark_class(&mut self, console: &Console, path: &Path) -> Result<Status, String> {
        if has_extension(path, "cgp") {
            return Err(format!(
                "`--class` takes a zip or a folder; to mark {} alone, leave the flag out",
                path.display()
            ));
        }
        let mut download =
            Download::open(path).map_err(|reason| format!("cannot read {}: {reason}", path.display()))?;
        if download.platform().is_none() {
            console.eprint("note: this is not laid out as by Moodle, Canvas or Gradescope, so each file or folder in it is taken for one student's\n");
        }
        for (place, student) in download.students().to_vec().into_iter().enumerate() {
            let session = Session::after_other_work(&self.arguments.engine);
            let submission = session.run(|engine| engine.handed_in(self.sheet, &mut download, place));
            self.add(&student.name, student.id.as_deref(), &submission)?;
        }
        download.unclaimed().iter().for_each(|file| self.book.add_unclaimed(file));
        Ok(Status::Valid)
    }

    fn mark_submissions(&mut self) -> Result<Status, String> {
        let Grade { exercises, submissions, engine: flags, .. } = self.arguments;
        let is_download = |path: &&PathBuf| match path.is_dir() {
            true => Download::open(path).is_ok_and(|download| download.platform().is_some()),
            false => has_extension(path, "zip") && path.is_file(),
        };
        if let Some(download) = submissions.iter().find(is_download) {
            let (sheet, download) = (exercises.display(), download.display());
            return Err(format!(
                "{download} looks like the download of a class; mark it with `cgtproof grade \"{sheet}\" --class \"{download}\"`"
            ));
        }
        let files: Vec<_> =
            submissions.iter().map(|path| main_file(path, exercises.file_name().unwrap_or_default())).collect();
        let class: Vec<PathBuf> = files.iter().flatten().cloned().collect();
        for (path, file) in submissions.iter().zip(files) {
            let submission = match file {
                Ok(file) => Session::new(flags).run(|engine| engine.submission(self.sheet, &Input::path(file), &class)),
                Err(reason) => Submission::unreadable(reason),
            };
            self.add(&path.display().to_string(), None, &submission)?;
        }
        Ok(if submissions.iter().all(|path| path.symlink_metadata().is_ok()) { Status::Valid } else { Status::Error })
    }

    fn add(&mut self, name: &str, id: Option<&str>, submission: &Submission) -> Result<(), String> {
        let (flags, marks) = (&self.arguments.engine, marks(&self.arguments.engine, self.sheet, submission));
        let is_wanting: Vec<bool> = marks.iter().map(|mark| mark.grade != classroom::Grade::Ok).collect();
        self.book.add_student(name, id, marks, submission.remarks());
        let Some(folder) = &self.arguments.feedback else { return Ok(()) };
        let (mut renderer, mut details) = (Renderer::default(), Vec::new());
        for (exercise, is_wanting) in self.sheet.exercises().iter().zip(is_wanting) {
            let diagnostics =
                is_wanting.then(|| for_one_answer(flags).run(|engine| engine.feedback(exercise, submission)));
            details.push(
                diagnostics.iter().flatten().map(|diagnostic| renderer.render(diagnostic, false)).collect::<String>(),
            );
        }
        let mut text = self.book.feedback(&details);
        if let Some(completed) =
            submission.completed_text().filter(|_| details.iter().any(|details| !details.is_empty()))
        {
            text +=
                "\nYour answers were put together with the sheet. The lines that the diagnostics quote are these:\n\n";
            text.extend((1..).zip(completed.lines()).map(|(number, line)| format!("{number:>4}  {line}\n")));
        }
        write(&folder.join(self.file_name(name, id)), &text)
    }

    /// A name from a download must not lead out of the folder, nor take another student's place.
    fn file_name(&mut self, name: &str, id: Option<&str>) -> String {
        let safe = |text: &str, most: usize| {
            let words = text.split(|character: char| !character.is_alphanumeric()).filter(|word| !word.is_empty());
            words.collect::<Vec<_>>().join("-").chars().take(most).collect::<String>()
        };
        let stem = safe(name, LONGEST_FILE_NAME - 16) + &id.map(|id| format!("_{}", safe(id, 15))).unwrap_or_default();
        let names = (1..).map(|number| {
            if number == 1 { format!("{stem}.feedback.txt") } else { format!("{stem}.{number}.feedback.txt") }
        });
        names.into_iter().find(|name| self.file_names.insert(name.to_lowercase())).unwrap_or_default()
    }
}

/// A new session, and so a timeout and memory of its own.
fn for_one_answer(flags: &EngineFlags) -> Session {
    let mut flags = flags.clone();
    flags.limits.timeout.get_or_insert(TIMEOUT);
    // With threads, whether an answer stays within a limit would depend on how they happen to run.
    flags.jobs.get_or_insert(NonZeroUsize::MIN);
    Session::after_other_work(&flags)
}

pub fn marks(flags: &EngineFlags, sheet: &Sheet, submission: &Submission) -> Vec<Mark> {
    let mark = |exercise| for_one_answer(flags).run(|engine| engine.mark(exercise, submission));
    sheet.exercises().iter().map(mark).collect()
}

pub fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|own| own.eq_ignore_ascii_case(extension))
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
    let mut files = visible.map(|entry| entry.path()).filter(|file| {
        has_extension(file, "cgp") || has_extension(file, "txt") && has_extension(&file.with_extension(""), "cgp")
    });
    match (files.next(), files.next()) {
        (Some(only), None) => Ok(only),
        (None, _) => Err("the folder has no .cgp file".to_owned()),
        _ => Err(format!("the folder has several .cgp files, and none is called {}", name.display())),
    }
}
