//! The library's diagnostics as the protocol's.

use std::collections::HashMap;
use std::path::Path;
use std::sync::Arc;

use cgtproof::editor::Outline;
use cgtproof::{Diagnostic, Label, Location, Severity};
use lsp_types::{DiagnosticRelatedInformation, DiagnosticSeverity, NumberOrString, PublishDiagnosticsParams};

use super::document::Document;
use super::workspace::Workspace;

const SOURCE: &str = env!("CARGO_BIN_NAME");

/// `unfinished` holds the places that the quick check had no time for.
pub fn convert(
    workspace: &Workspace,
    document: &Document,
    outline: &mut Outline,
    diagnostics: &[Diagnostic],
    unfinished: &[Location],
) -> PublishDiagnosticsParams {
    let mut converter = Converter { workspace, document, outline, other_files: HashMap::new() };
    let mut all: Vec<_> = diagnostics.iter().map(|diagnostic| converter.diagnostic(diagnostic)).collect();
    all.extend(unfinished.iter().filter_map(|location| converter.still_being_checked(location)));
    let version = if workspace.support.diagnostic_versions { document.version } else { None };
    PublishDiagnosticsParams::new(document.uri.clone(), all, version)
}

struct Converter<'a> {
    workspace: &'a Workspace,
    document: &'a Document,
    outline: &'a mut Outline,
    /// The other files that labels point into, so that each is read once.
    other_files: HashMap<String, Option<Arc<Document>>>,
}

impl Converter<'_> {
    /// Where to show a place. One in another file is shown at the import that leads there.
    fn range(&mut self, location: &Location) -> Option<lsp_types::Range> {
        if self.document.contains(location) {
            return Some(self.document.lines.range(location));
        }
        Some(self.document.lines.range(&self.outline.import_of(&location.file)?))
    }

    /// Without this notice, a claim whose search is still running would look valid.
    fn still_being_checked(&mut self, location: &Location) -> Option<lsp_types::Diagnostic> {
        Some(lsp_types::Diagnostic {
            range: self.range(location)?,
            severity: Some(DiagnosticSeverity::INFORMATION),
            source: Some(SOURCE.to_owned()),
            message: "still being checked".to_owned(),
            ..Default::default()
        })
    }

    fn diagnostic(&mut self, diagnostic: &Diagnostic) -> lsp_types::Diagnostic {
        let (mut lines, related) = match &diagnostic.location {
            Some(location) if !self.document.contains(location) => {
                (vec![format!("{}: {}", describe(location), diagnostic.message)], &diagnostic.labels[..])
            }
            // The first label is at the diagnostic's own place.
            _ => (full_message(diagnostic), diagnostic.labels.get(1..).unwrap_or_default()),
        };
        let mut related_information = None;
        if self.workspace.support.related_information {
            related_information = Some(related.iter().filter_map(|label| self.related(label, diagnostic)).collect());
        } else {
            for label in related.iter().filter(|label| !label.message.is_empty()) {
                lines.push(format!("{}: {}", describe(&label.location), label.message));
            }
        }
        let is_error = diagnostic.severity == Severity::Error;
        lsp_types::Diagnostic {
            range: diagnostic.location.as_ref().and_then(|location| self.range(location)).unwrap_or_default(),
            severity: Some(if is_error { DiagnosticSeverity::ERROR } else { DiagnosticSeverity::WARNING }),
            code: Some(NumberOrString::String(diagnostic.code.to_owned())),
            source: Some(SOURCE.to_owned()),
            message: lines.join("\n"),
            related_information,
            ..Default::default()
        }
    }

    /// `None` for a label in the built-in library, which an editor cannot open.
    fn related(&mut self, label: &Label, diagnostic: &Diagnostic) -> Option<DiagnosticRelatedInformation> {
        let file = &label.location.file;
        let document = if self.document.contains(&label.location) {
            self.document
        } else {
            self.other_files
                .entry(file.clone())
                .or_insert_with(|| self.workspace.document(Path::new(file)))
                .as_deref()?
        };
        let message = if label.message.is_empty() { &diagnostic.message } else { &label.message };
        Some(DiagnosticRelatedInformation { location: document.location(&label.location), message: message.clone() })
    }
}

fn describe(location: &Location) -> String {
    let name = Path::new(&location.file).file_name().unwrap_or_default();
    format!("in {}, line {}", name.display(), location.line)
}

fn full_message(diagnostic: &Diagnostic) -> Vec<String> {
    let mut lines = vec![diagnostic.message.clone()];
    if let Some(label) = diagnostic.labels.first()
        && !label.message.is_empty()
    {
        lines.push(label.message.clone());
    }
    if let Some(goal) = &diagnostic.goal {
        lines.push(format!("goal: {goal}"));
    }
    if !diagnostic.moves.is_empty() {
        lines.push(format!("reached {}", diagnostic.moves.join(", ")));
    }
    lines.extend(diagnostic.notes.iter().cloned());
    lines
}
