//! Standard output and standard error. A closed pipe is no error; any other failure to write a result is.

use std::io::{self, BufWriter, Write};

use cgtproof::{Diagnostic, Finding, Status};
use clap::ValueEnum;
use serde::Serialize;

use super::formats::Format;
use super::terminal;

const JSON_VERSION: u32 = 1;

#[derive(Serialize)]
struct Versioned<T> {
    version: u32,
    #[serde(flatten)]
    body: T,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum ColourChoice {
    Auto,
    Always,
    Never,
}

impl ColourChoice {
    fn applies_to(self, stream: &impl io::IsTerminal) -> bool {
        match self {
            ColourChoice::Auto => !anstyle_query::no_color() && terminal::enable_escapes(stream),
            ColourChoice::Always => {
                terminal::enable_escapes(stream);
                true
            }
            ColourChoice::Never => false,
        }
    }
}

pub struct Console {
    pub format: Format,
    pub colour_stdout: bool,
    colour_stderr: bool,
    /// The first failure to write to standard output. Nothing is written after it.
    failure: Option<io::Error>,
}

impl Console {
    pub fn new(format: Format, colour: ColourChoice) -> Console {
        Console {
            format,
            colour_stdout: colour.applies_to(&io::stdout()),
            colour_stderr: colour.applies_to(&io::stderr()),
            failure: None,
        }
    }

    fn write(&mut self, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) {
        if self.failure.is_none() {
            let mut out = BufWriter::new(io::stdout().lock());
            self.failure = write(&mut out).and_then(|()| out.flush()).err();
        }
    }

    pub fn is_closed(&self) -> bool {
        self.failure.is_some()
    }

    pub fn print(&mut self, text: &str) {
        self.print_bytes(text.as_bytes());
    }

    pub fn print_bytes(&mut self, bytes: &[u8]) {
        self.write(|out| out.write_all(bytes));
    }

    pub fn json(&mut self, body: &impl Serialize) {
        self.write(|out| {
            serde_json::to_writer_pretty(&mut *out, &Versioned { version: JSON_VERSION, body })?;
            writeln!(out)
        });
    }

    /// Writes to standard error. A failure is ignored, as there is nowhere to report it.
    pub fn eprint(&self, text: &str) {
        let _ = io::stderr().write_all(text.as_bytes());
    }

    pub fn diagnostics(&self, diagnostics: &[Diagnostic]) {
        let mut out = BufWriter::new(io::stderr().lock());
        for diagnostic in diagnostics {
            let _ = match self.format {
                Format::Short => writeln!(out, "{diagnostic}"),
                _ => write!(out, "{}", diagnostic.render(self.colour_stderr)),
            };
        }
    }

    /// Prints a finding as JSON, or else its diagnostics and what `text` makes of its result.
    pub fn finding<T: Serialize>(&mut self, finding: &Finding<T>, text: impl FnOnce(&T) -> String) -> Status {
        if self.format == Format::Json {
            self.json(finding);
        } else {
            self.diagnostics(&finding.diagnostics);
            if let Some(result) = &finding.result {
                self.print(&text(result));
            }
        }
        finding.status
    }

    /// Reports an error that has no diagnostic, such as a file that cannot be written.
    pub fn fail(&mut self, message: &str) -> Status {
        self.eprint(&format!("error: {message}\n"));
        if self.format == Format::Json {
            self.json(&serde_json::json!({ "status": Status::Error, "error": message }));
        }
        Status::Error
    }

    /// The status to exit with: that of the command, unless its result could not be written.
    pub fn finish(self, status: Status) -> Status {
        match &self.failure {
            Some(error) if error.kind() != io::ErrorKind::BrokenPipe => {
                self.eprint(&format!("error: cannot write to standard output: {error}\n"));
                Status::Error
            }
            _ => status,
        }
    }
}
