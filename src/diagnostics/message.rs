//! A diagnostic before it is placed in its file.

use crate::syntax::Span;

#[derive(Default)]
pub struct Message {
    pub code: &'static str,
    pub message: String,
    pub label: String,
    pub related: Vec<(Span, String)>,
    pub notes: Vec<String>,
    /// The notes that are the same wherever this error is made.
    pub background: Vec<&'static str>,
    /// These three are for a goal with variables. Any other goal comes from the mistake's place.
    pub goal: Option<String>,
    pub moves: Vec<String>,
    pub claim_holds: Option<bool>,
}

impl Message {
    pub fn new(code: &'static str, message: impl Into<String>) -> Message {
        Message { code, message: message.into(), ..Message::default() }
    }

    pub fn label(self, label: impl Into<String>) -> Message {
        Message { label: label.into(), ..self }
    }

    pub fn related(mut self, span: impl Into<Option<Span>>, message: impl Into<String>) -> Message {
        if let Some(span) = span.into() {
            self.related.push((span, message.into()));
        }
        self
    }

    pub fn note(self, note: impl Into<String>) -> Message {
        self.notes([note.into()])
    }

    pub fn notes(mut self, notes: impl IntoIterator<Item = String>) -> Message {
        self.notes.extend(notes);
        self
    }

    /// A note about the language, and not about this mistake. A run prints it only the first time.
    pub fn background(mut self, note: impl Into<Option<&'static str>>) -> Message {
        if let Some(note) = note.into() {
            self.background.push(note);
            self.notes.push(note.to_owned());
        }
        self
    }

    pub fn help(self, help: impl AsRef<str>) -> Message {
        self.note(format!("help: {}", help.as_ref()))
    }
}
