//! `check`, once or after each save.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::thread::sleep;
use std::time::Duration;

use cgtproof::{Disk, Files, Limits, Report, Status};
use clap::Args;
use serde::Serialize;

use super::console::Console;
use super::flags::EngineFlags;
use super::formats::Format;
use super::session::Session;
use super::stamp::Stamp;
use super::{input, summary, terminal};

const POLL_INTERVAL: Duration = Duration::from_millis(100);
const HOLE_CODE: &str = "W0501";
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
    engine: EngineFlags,
}

#[derive(Serialize)]
struct JsonOutput {
    status: Status,
    files: Vec<Report>,
}

pub fn run(console: &mut Console, arguments: &Check) -> Status {
    if arguments.watch {
        watch(console, arguments)
    } else {
        check(console, arguments, &Session::new(&arguments.engine))
    }
}

fn check(console: &mut Console, arguments: &Check, session: &Session) -> Status {
    console.begin_run();
    let mut status = Status::Valid;
    let mut reports = Vec::new();
    for file in &arguments.files {
        let mut report = session.run(|engine| engine.check(&input::file(file)));
        status = status.max(report.status);
        if console.format == Format::Json {
            reports.push(report);
            continue;
        }
        if arguments.watch && console.format == Format::Text {
            keep_only_first_hole(&mut report);
        }
        console.diagnostics(&report.diagnostics);
        console.print(&summary::verdicts(&report));
    }
    if console.format == Format::Json {
        console.json(&JsonOutput { status, files: reports });
    }
    status
}

/// Later holes would push the one that the user is working on off the screen. The verdicts still list them.
fn keep_only_first_hole(report: &mut Report) {
    let mut holes = 0;
    report.diagnostics.retain(|diagnostic| {
        if diagnostic.code != HOLE_CODE {
            return true;
        }
        holes += 1;
        holes == 1
    });
}

fn watch(console: &mut Console, arguments: &Check) -> Status {
    let is_unwatchable = |path: &&PathBuf| input::is_stdin(path) || (path.exists() && !path.is_file());
    if let Some(path) = arguments.files.iter().find(is_unwatchable) {
        return console.fail(&format!("cannot watch `{}`, as it is not a regular file", path.display()));
    }
    let clears_screen = console.format == Format::Text && terminal::enable_escapes(&io::stdout());
    loop {
        if clears_screen {
            console.print(CLEAR_SCREEN);
        }
        let disk = WatchedDisk::default();
        let status = check(console, arguments, &Session::after_other_work(&arguments.engine).files(disk.clone()));
        if console.is_closed() {
            return status;
        }
        console.eprint("watching for a save; Ctrl-C stops\n");
        disk.wait_for_save();
    }
}

/// The disk, with a stamp from just before each file was read, so that a save during a check is not missed.
#[derive(Clone, Default)]
struct WatchedDisk {
    stamps: Rc<RefCell<BTreeMap<PathBuf, Stamp>>>,
}

impl Files for WatchedDisk {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        self.read_at_most(path, Limits::default().file_size)
    }

    fn read_at_most(&self, path: &Path, max_size: u64) -> io::Result<Vec<u8>> {
        self.stamps.borrow_mut().entry(path.to_owned()).or_insert_with(|| Stamp::of(path));
        Disk.read_at_most(path, max_size)
    }

    fn identify(&self, path: &Path) -> PathBuf {
        Disk.identify(path)
    }
}

impl WatchedDisk {
    /// Returns once a file has changed and then stayed as it is, since editors save in several steps.
    fn wait_for_save(&self) {
        let files = self.stamps.borrow();
        let checked: Vec<Stamp> = files.values().copied().collect();
        let mut previous = checked.clone();
        loop {
            sleep(POLL_INTERVAL);
            let current: Vec<Stamp> = files.keys().map(|path| Stamp::of(path)).collect();
            if current != checked && current == previous {
                return;
            }
            previous = current;
        }
    }
}
