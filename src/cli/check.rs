//! `check`, once or after each save.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::thread::sleep;
use std::time::{Duration, SystemTime};

use cgtproof::{Disk, Files, Limits, Report, Status};
use clap::Args;
use serde::Serialize;

use super::arguments::Context;
use super::console::Console;
use super::formats::Format;
use super::session::Session;
use super::{input, summary};

const POLL_INTERVAL: Duration = Duration::from_millis(100);
const HOLE: &str = "W0501";
const CLEAR_SCREEN: &str = "\x1b[H\x1b[2J";

#[derive(Args)]
pub struct Check {
    /// The .cgp files to check; `-` is standard input
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,

    /// Check again whenever a file or one of its imports is saved, until Ctrl-C
    #[arg(long)]
    watch: bool,

    #[command(flatten)]
    context: Context,
}

pub fn run(console: &mut Console, arguments: &Check) -> Status {
    let session = |context: &Context| Session::new(context, Limits::default().search);
    if !arguments.watch {
        return check(console, arguments, &session(&arguments.context));
    }
    let is_stream = |path: &&PathBuf| *path == Path::new("-") || path.exists() && !path.is_file();
    if let Some(path) = arguments.files.iter().find(is_stream) {
        return console.fail(&format!("cannot watch `{}`, as it is not a regular file", path.display()));
    }
    let is_dumb = std::env::var_os("TERM").is_some_and(|terminal| terminal == "dumb");
    let clears = console.format == Format::Text && io::stdout().is_terminal() && !is_dumb;
    loop {
        if clears {
            console.print(CLEAR_SCREEN);
        }
        let watched = Watched::default();
        let status = check(console, arguments, &session(&arguments.context.renewed()).files(watched.clone()));
        if console.is_closed() {
            return status;
        }
        console.remark("watching for a save; Ctrl-C stops\n");
        watched.wait_for_save();
    }
}

fn check(console: &mut Console, arguments: &Check, session: &Session) -> Status {
    #[derive(Serialize)]
    struct Checked {
        status: Status,
        files: Vec<Report>,
    }
    let mut checked = Checked { status: Status::Valid, files: Vec::new() };
    for file in &arguments.files {
        let mut report = session.run(|engine| engine.check(&input(file)));
        checked.status = checked.status.max(report.status);
        if console.format == Format::Json {
            checked.files.push(report);
        } else {
            if arguments.watch && console.format == Format::Text {
                // Later holes would push the one at hand off the screen. The verdicts still list them.
                let mut is_first = true;
                report.diagnostics.retain(|diagnostic| diagnostic.code != HOLE || std::mem::take(&mut is_first));
            }
            console.diagnostics(&report.diagnostics);
            console.print(&summary::verdicts(&report));
        }
    }
    if console.format == Format::Json {
        console.json(&checked);
    }
    checked.status
}

/// When a file was saved, and its length. A missing file has neither.
type Stamp = Option<(SystemTime, u64)>;

fn stamp(path: &Path) -> Stamp {
    let metadata = Disk.identify(path).metadata().ok()?;
    Some((metadata.modified().ok()?, metadata.len()))
}

/// The disk, with a stamp from just before each file was read, so that a save during a check is not missed.
#[derive(Clone, Default)]
struct Watched(Rc<RefCell<BTreeMap<PathBuf, Stamp>>>);

impl Files for Watched {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        self.read_at_most(path, Limits::default().file_size)
    }

    fn read_at_most(&self, path: &Path, most: u64) -> io::Result<Vec<u8>> {
        self.0.borrow_mut().entry(path.to_owned()).or_insert_with(|| stamp(path));
        Disk.read_at_most(path, most)
    }

    fn identify(&self, path: &Path) -> PathBuf {
        Disk.identify(path)
    }
}

impl Watched {
    /// Returns once a file has changed and then stayed as it is, since editors save in several steps.
    fn wait_for_save(&self) {
        let files = self.0.borrow();
        let checked: Vec<Stamp> = files.values().copied().collect();
        let mut previous = checked.clone();
        loop {
            sleep(POLL_INTERVAL);
            let current: Vec<Stamp> = files.keys().map(|path| stamp(path)).collect();
            if current != checked && current == previous {
                return;
            }
            previous = current;
        }
    }
}
