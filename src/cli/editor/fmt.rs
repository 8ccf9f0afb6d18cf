//! `fmt`: formats files in place, or a pipe.

use std::io;
use std::path::{Path, PathBuf};

use cgtproof::editor::{Formatted, Spelling};
use cgtproof::{Diagnostic, Disk, Engine, Files, Status};
use clap::Args;
use serde::Serialize;

use super::super::console::Console;
use super::super::formats::Format;
use super::super::input;
use super::super::reading::Reading;
use super::super::save::save;

pub const EXIT_CODES: &str = "\
Exit codes:
  0  every file is formatted
  1  a file has a syntax error, or with --check one would change
  2  wrong usage, or a file that cannot be read or written
  3  a file is past a limit";

/// Laying a file out takes several times the memory that parsing it does, and nothing watches that.
const MOST_TOKENS: u64 = 4_000_000;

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
    #[command(flatten)]
    reading: Reading,
}

#[derive(Serialize)]
struct Outcome {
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
    let outcomes: Vec<Outcome> = arguments.files.iter().map(|path| format_file(console, arguments, path)).collect();
    let status = outcomes.iter().map(|outcome| outcome.status).max().unwrap_or(Status::Valid);
    if console.format == Format::Json {
        console.json(&serde_json::json!({ "status": status, "files": outcomes }));
    }
    status
}

fn format_file(console: &mut Console, arguments: &Fmt, path: &Path) -> Outcome {
    let spelling = match (arguments.ascii, arguments.unicode) {
        (true, _) => Spelling::Ascii,
        (_, true) => Spelling::Unicode,
        _ => Spelling::AsWritten,
    };
    let is_stdin = path == Path::new("-");
    let stored = Disk.identify(path);
    let (is_pipe, is_json) = (is_stdin || !stored.is_file(), console.format == Format::Json);
    let mut limits = arguments.reading.limits();
    limits.tokens = arguments.reading.max_tokens.unwrap_or(MOST_TOKENS);
    let finding = Engine::new().limits(limits).format(&input(path), spelling);
    let file = if is_stdin { "<stdin>".to_owned() } else { path.display().to_string() };
    let changed = finding.result.as_ref().is_some_and(|formatted| formatted.changed);
    let (mut status, mut output, mut error) = (finding.status, None, None);
    match finding.result {
        None if finding.diagnostics.is_empty() => {
            error = Some(format!("{file} is left as it is: formatting would alter it, which is a bug in cgtproof"));
        }
        Some(_) if arguments.check && changed => {
            status = Status::Rejected;
            console.print(&if is_json { String::new() } else { format!("{file}\n") });
        }
        None => {}
        Some(_) if arguments.check => {}
        Some(formatted) if is_pipe && is_json => output = Some(formatted.text),
        Some(formatted) if is_pipe => console.print_bytes(&formatted.bytes),
        Some(formatted) => error = replace(&stored, &formatted).err().map(|why| format!("cannot write {file}: {why}")),
    }
    if !is_json {
        console.diagnostics(&finding.diagnostics);
    }
    if let Some(error) = &error {
        console.remark(&format!("error: {error}\n"));
        status = Status::Error;
    }
    Outcome { file, status, changed, output, error, diagnostics: finding.diagnostics }
}

fn replace(path: &Path, formatted: &Formatted) -> io::Result<()> {
    if !formatted.changed {
        Ok(())
    } else if path.metadata()?.permissions().readonly() {
        // Renaming over it would succeed.
        Err(io::Error::other("it is read-only"))
    } else {
        save(path, &formatted.bytes)
    }
}
