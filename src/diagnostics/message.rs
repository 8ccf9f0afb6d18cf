//! A diagnostic before it is placed in its file.

use crate::syntax::Span;

#[derive(Default)]
pub struct Message {
    pub code: &'static str,
    pub message: String,
    pub label: String,
    pub related: Vec<(Span, String)>,
    pub notes: Vec<String>,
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

    pub fn help(self, help: impl AsRef<str>) -> Message {
        self.note(format!("help: {}", help.as_ref()))
    }
}
