//! Standard output and standard error. A closed pipe is no error; any other failure to write a result is.

use std::io::{self, BufWriter, IsTerminal, Write};

use cgtproof::{Diagnostic, Status};
use serde::Serialize;

use super::arguments::{Colour, Format};

pub struct Console {
    pub format: Format,
    colour: bool,
    failure: Option<io::Error>,
}

impl Console {
    pub fn new(format: Format, colour: Colour) -> Console {
        let is_set = |variable| std::env::var_os(variable).is_some_and(|value| !value.is_empty());
        let is_dumb = std::env::var_os("TERM").is_some_and(|terminal| terminal == "dumb");
        let colour = match colour {
            Colour::Auto => io::stderr().is_terminal() && !is_set("NO_COLOR") && !is_dumb,
            chosen => chosen == Colour::Always,
        };
        Console { format, colour, failure: None }
    }

    fn write(&mut self, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) {
        if self.failure.is_none() {
            let mut out = BufWriter::new(io::stdout().lock());
            self.failure = write(&mut out).and_then(|()| out.flush()).err();
        }
    }

    pub fn print(&mut self, text: &str) {
        self.write(|out| out.write_all(text.as_bytes()));
    }

    pub fn json(&mut self, value: &impl Serialize) {
        self.write(|out| {
            serde_json::to_writer_pretty(&mut *out, value)?;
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
            Format::Text | Format::Json => out.write_all(diagnostic.render(self.colour).as_bytes()),
        });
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
