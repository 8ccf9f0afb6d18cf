//! Standard output and standard error. A closed pipe is no error; any other failure to write a result is.

use std::io::{self, BufWriter, IsTerminal, Write};

use cgtproof::{Diagnostic, Finding, Status};
use serde::Serialize;

use super::arguments::Colour;
use super::formats::Format;

const JSON_VERSION: u32 = 1;

#[derive(Serialize)]
struct Versioned<T> {
    version: u32,
    #[serde(flatten)]
    body: T,
}

pub struct Console {
    pub format: Format,
    colour: bool,
    pub colours_results: bool,
    failure: Option<io::Error>,
}

impl Console {
    pub fn new(format: Format, colour: Colour) -> Console {
        let is_set = |variable| std::env::var_os(variable).is_some_and(|value| !value.is_empty());
        let is_dumb = std::env::var_os("TERM").is_some_and(|terminal| terminal == "dumb");
        let [colour, colours_results] =
            [io::stderr().is_terminal(), io::stdout().is_terminal()].map(|is_terminal| match colour {
                Colour::Auto => is_terminal && !is_set("NO_COLOR") && !is_dumb,
                chosen => chosen == Colour::Always,
            });
        Console { format, colour, colours_results, failure: None }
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

    /// If standard error is gone, there is nowhere left to say so.
    pub fn remark(&self, text: &str) {
        let _ = io::stderr().write_all(text.as_bytes());
    }

    pub fn diagnostics(&self, diagnostics: &[Diagnostic]) {
        let mut out = BufWriter::new(io::stderr().lock());
        let _ = diagnostics.iter().try_for_each(|diagnostic| match self.format {
            Format::Short => writeln!(out, "{diagnostic}"),
            _ => out.write_all(diagnostic.render(self.colour).as_bytes()),
        });
    }

    /// Prints a finding as JSON, or else its diagnostics and what `text` makes of its result.
    pub fn finding<T: Serialize>(&mut self, finding: &Finding<T>, text: impl FnOnce(&T) -> String) -> Status {
        if self.format == Format::Json {
            self.json(finding);
        } else {
            self.diagnostics(&finding.diagnostics);
            self.print(&finding.result.as_ref().map(text).unwrap_or_default());
        }
        finding.status
    }

    /// Reports a failure of the command line's own, outside the library.
    pub fn fail(&mut self, message: &str) -> Status {
        self.remark(&format!("error: {message}\n"));
        if self.format == Format::Json {
            self.json(&serde_json::json!({ "status": Status::Error, "error": message }));
        }
        Status::Error
    }

    pub fn finish(self, status: Status) -> Status {
        match &self.failure {
            Some(error) if error.kind() != io::ErrorKind::BrokenPipe => {
                self.remark(&format!("error: cannot write to standard output: {error}\n"));
                Status::Error
            }
            _ => status,
        }
    }
}
