//! `fmt`: formats files in place, or a pipe.

use std::io;
use std::path::{Path, PathBuf};

use cgtproof::editor::{Formatted, Spelling};
use cgtproof::{Diagnostic, Disk, Engine, Files, Status};
use clap::Args;
use serde::Serialize;

use crate::cli::console::Console;
use crate::cli::formats::Format;
use crate::cli::input;
use crate::cli::limits::FileLimitFlags;
use crate::cli::save::save;

pub const EXIT_CODES: &str = "\
Exit codes:
  0  every file is formatted
  1  a file has a syntax error, or with --by-form any mistake, or with --check one would change
  2  wrong usage, or a file that cannot be read or written
  3  a file is past a limit";

/// Lower than for other commands: formatting takes several times the memory of parsing, and has no memory limit.
const DEFAULT_MAX_TOKENS: u64 = 4_000_000;

#[derive(Args)]
pub struct Fmt {
    /// The files to rewrite; `-` reads standard input and prints the result
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Write nothing, and list the files that would change
    #[arg(long)]
    check: bool,
    /// Spell symbols in ASCII: sigma1.f, ->, ^
    #[arg(long, conflicts_with = "unicode")]
    ascii: bool,
    /// Spell symbols in Unicode: σ₁·f, →, ↑
    #[arg(long)]
    unicode: bool,
    /// Write each move by the game that it leads to, as in `σ<0>·f`, and on a board by its name. This checks the file first
    #[arg(long)]
    by_form: bool,
    #[command(flatten)]
    limits: FileLimitFlags,
}

#[derive(Serialize)]
struct FileReport {
    file: String,
    status: Status,
    changed: bool,
    /// The formatted text of a pipe.
    #[serde(skip_serializing_if = "Option::is_none")]
    output: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<String>,
    diagnostics: Vec<Diagnostic>,
}

pub fn run(console: &mut Console, arguments: &Fmt) -> Status {
    let reports: Vec<FileReport> = arguments.files.iter().map(|path| format_file(console, arguments, path)).collect();
    let status = reports.iter().map(|report| report.status).max().unwrap_or(Status::Valid);
    if console.format == Format::Json {
        console.json(&serde_json::json!({ "status": status, "files": reports }));
    }
    status
}

impl Fmt {
    fn spelling(&self) -> Spelling {
        if self.ascii {
            Spelling::Ascii
        } else if self.unicode {
            Spelling::Unicode
        } else {
            Spelling::AsWritten
        }
    }
}

fn format_file(console: &mut Console, arguments: &Fmt, path: &Path) -> FileReport {
    let mut limits = arguments.limits.to_limits();
    limits.tokens = arguments.limits.max_tokens.unwrap_or(DEFAULT_MAX_TOKENS);
    let engine = Engine::new().limits(limits);
    let input = input::file(path);
    let finding = if arguments.by_form {
        engine.format_by_form(&input, arguments.spelling())
    } else {
        engine.format(&input, arguments.spelling())
    };
    let mut report = FileReport {
        file: input::display_name(path),
        status: finding.status,
        changed: finding.result.as_ref().is_some_and(|formatted| formatted.changed),
        output: None,
        error: None,
        diagnostics: finding.diagnostics,
    };
    let is_json = console.format == Format::Json;
    match finding.result {
        Some(_) if arguments.check && report.changed => {
            report.status = Status::Rejected;
            if !is_json {
                console.print(&format!("{}\n", report.file));
            }
        }
        Some(_) if arguments.check => {}
        Some(formatted) => write_result(console, path, formatted, &mut report),
        None if report.diagnostics.is_empty() => {
            report.error = Some(format!(
                "{} is left as it is: formatting would change its meaning, which is a bug in cgtproof",
                report.file
            ));
        }
        None => {}
    }
    if !is_json {
        console.diagnostics(&report.diagnostics);
    }
    if let Some(error) = &report.error {
        console.eprint(&format!("error: {error}\n"));
        report.status = Status::Error;
    }
    report
}

/// A file is rewritten, and what came from a pipe is printed.
fn write_result(console: &mut Console, path: &Path, formatted: Formatted, report: &mut FileReport) {
    let real_path = Disk.identify(path);
    if !input::is_stdin(path) && real_path.is_file() {
        if let Err(error) = replace(&real_path, &formatted) {
            report.error = Some(format!("cannot write {}: {error}", report.file));
        }
    } else if console.format == Format::Json {
        report.output = Some(formatted.text);
    } else {
        console.print_bytes(&formatted.bytes);
    }
}

fn replace(path: &Path, formatted: &Formatted) -> io::Result<()> {
    if !formatted.changed {
        Ok(())
    } else if path.metadata()?.permissions().readonly() {
        // `save` renames a new file over the old one, which the system allows even so.
        Err(io::Error::other("it is read-only"))
    } else {
        save(path, &formatted.bytes)
    }
}
