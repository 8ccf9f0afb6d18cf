//! Standard output and standard error. A closed pipe is no error; any other failure to write a result is.

use std::io::{self, BufWriter, Write};

use cgtproof::pictures::Drawing;
use cgtproof::{Diagnostic, Finding, Renderer, Status};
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
    /// Whether LaTeX and Typst are to go into the user's own document.
    pub fragment: bool,
    pub colour_stdout: bool,
    colour_stderr: bool,
    /// The first failure to write to standard output. Nothing is written after it.
    failure: Option<io::Error>,
    renderer: Renderer,
    has_defined_switch: bool,
}

impl Console {
    pub fn new(format: Format, colour: ColourChoice) -> Console {
        Console {
            format,
            fragment: false,
            colour_stdout: colour.applies_to(&io::stdout()),
            colour_stderr: colour.applies_to(&io::stderr()),
            failure: None,
            renderer: Renderer::default(),
            has_defined_switch: false,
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

    pub fn diagnostics(&mut self, diagnostics: &[Diagnostic]) {
        let mut text = String::new();
        for diagnostic in diagnostics {
            if self.format == Format::Short {
                text += &format!("{diagnostic}\n");
                continue;
            }
            text += &self.renderer.render(diagnostic, self.colour_stderr);
        }
        // The lines of the file that are shown are the user's own, and so is any notation in them.
        let own_words = diagnostics.iter().flat_map(|diagnostic| {
            diagnostic.notes.iter().chain(&diagnostic.goal).chain(&diagnostic.moves).chain([&diagnostic.message])
        });
        own_words.for_each(|words| self.define_notation(words));
        self.eprint(&text);
    }

    /// Call this before printing `text` for a person. It says what `±` means, the first time that a run uses it.
    pub fn define_notation(&mut self, text: &str) {
        if self.format == Format::Text && !self.has_defined_switch && text.contains('±') {
            self.has_defined_switch = true;
            self.eprint("note: ±G is short for the game {G | -G}\n");
        }
    }

    /// Forgets what has been explained, as the screen is about to show another run.
    pub fn begin_run(&mut self) {
        self.renderer = Renderer::default();
        self.has_defined_switch = false;
    }

    /// Prints a finding as JSON, or else its diagnostics and what `text` makes of its result.
    pub fn finding<T: Serialize>(&mut self, finding: &Finding<T>, text: impl FnOnce(&T) -> String) -> Status {
        if self.format == Format::Json {
            self.json(finding);
        } else {
            self.diagnostics(&finding.diagnostics);
            if let Some(result) = &finding.result {
                let text = text(result);
                self.define_notation(&text);
                self.print(&text);
            }
        }
        finding.status
    }

    /// The same for a picture, with a note for each way in which it is cut short.
    pub fn drawing(&mut self, finding: &Finding<Drawing>) -> Status {
        let status = self.finding(finding, |drawing| drawing.output.clone());
        for notice in finding.result.iter().flat_map(|drawing| &drawing.cut_short) {
            self.eprint(&format!("note: {notice}\n"));
        }
        status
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
