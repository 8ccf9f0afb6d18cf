//! The library's results in the protocol's JSON.

use std::collections::HashMap;
use std::path::Path;
use std::sync::Arc;

use cgtproof::editor::{Action, ActionKind, Completions, Formatted, Hover, Outline, Symbol, SymbolKind};
use cgtproof::{Diagnostic, Location, Severity};
use serde_json::{Value, json};

use super::workspace::{Document, Workspace};

const SOURCE: &str = env!("CARGO_BIN_NAME");

pub struct Answers<'a> {
    workspace: &'a Workspace,
    document: &'a Document,
    others: HashMap<String, Option<Arc<Document>>>,
}

/// The protocol's numbers for a kind: that of a symbol, and that of a completion.
fn numbers(kind: SymbolKind) -> (u8, u8) {
    match kind {
        SymbolKind::Game => (14, 21),
        SymbolKind::Proof => (12, 3),
        SymbolKind::Variable => (13, 6),
        SymbolKind::Module => (2, 9),
        _ => (20, 14),
    }
}

impl<'a> Answers<'a> {
    pub fn new(workspace: &'a Workspace, document: &'a Document) -> Self {
        Answers { workspace, document, others: HashMap::new() }
    }

    fn is_own(&self, location: &Location) -> bool {
        Path::new(&location.file) == self.document.path
    }

    fn range(&self, location: &Location) -> Value {
        self.document.lines.range(location)
    }

    /// A place in any file that an editor can open.
    fn location(&mut self, location: &Location) -> Option<Value> {
        let document = match self.is_own(location) {
            true => self.document,
            false => (self.others.entry(location.file.clone()))
                .or_insert_with(|| self.workspace.document(Path::new(&location.file)))
                .as_deref()?,
        };
        Some(json!({ "uri": document.uri, "range": document.lines.range(location) }))
    }

    pub fn diagnostics(&mut self, diagnostics: &[Diagnostic], unsettled: &[Location], outline: &mut Outline) -> Value {
        let mut all: Vec<Value> = diagnostics.iter().map(|diagnostic| self.diagnostic(diagnostic, outline)).collect();
        // Without these, a claim that is still being searched would pass for valid.
        all.extend(unsettled.iter().filter_map(|place| {
            let place = if self.is_own(place) { place.clone() } else { outline.import_of(&place.file)? };
            Some(json!({ "range": self.range(&place), "severity": 3, "source": SOURCE, "message": "still being checked" }))
        }));
        json!({ "uri": self.document.uri, "version": self.document.version, "diagnostics": all })
    }

    /// One in another file is shown at the import that leads there.
    fn diagnostic(&mut self, diagnostic: &Diagnostic, outline: &mut Outline) -> Value {
        let (mut lines, mut labels) = (vec![diagnostic.message.clone()], &diagnostic.labels[..]);
        let place = match &diagnostic.location {
            Some(location) if !self.is_own(location) => {
                let name = Path::new(&location.file).file_name().unwrap_or_default().to_string_lossy();
                lines[0] = format!("in {name}, line {}: {}", location.line, diagnostic.message);
                outline.import_of(&location.file)
            }
            own => {
                if let Some((first, related)) = labels.split_first() {
                    lines.extend(Some(first.message.clone()).filter(|label| !label.is_empty()));
                    labels = related;
                }
                lines.extend(diagnostic.goal.iter().map(|goal| format!("goal: {goal}")));
                lines
                    .extend((!diagnostic.moves.is_empty()).then(|| format!("reached {}", diagnostic.moves.join(", "))));
                lines.extend(diagnostic.notes.iter().cloned());
                own.clone()
            }
        };
        let related = labels.iter().filter_map(|label| {
            let message = if label.message.is_empty() { &diagnostic.message } else { &label.message };
            Some(json!({ "location": self.location(&label.location)?, "message": message }))
        });
        let related: Vec<Value> = related.collect();
        let top = json!({ "line": 0, "character": 0 });
        json!({
            "range": place.map_or_else(|| json!({ "start": top, "end": top }), |place| self.range(&place)),
            "severity": if diagnostic.severity == Severity::Error { 1 } else { 2 },
            "code": diagnostic.code,
            "source": SOURCE,
            "message": lines.join("\n"),
            "relatedInformation": related,
        })
    }

    pub fn hover(&self, hover: Option<Hover>) -> Value {
        let Some(hover) = hover else { return Value::Null };
        // In a fence, the stars and bars of games are not markup. No line of it can begin with a backquote.
        let fenced = |language, lines: &[String]| {
            (!lines.is_empty()).then(|| format!("```{language}\n{}\n```", lines.join("\n")))
        };
        let blocks: Vec<String> = fenced("cgp", &hover.code).into_iter().chain(fenced("text", &hover.notes)).collect();
        json!({ "contents": { "kind": "markdown", "value": blocks.join("\n") }, "range": self.range(&hover.location) })
    }

    pub fn definition(&mut self, location: Option<Location>) -> Value {
        location.and_then(|location| self.location(&location)).unwrap_or_default()
    }

    pub fn symbols(&self, symbols: &[Symbol]) -> Value {
        let symbol = |symbol: &Symbol| {
            json!({
                "name": symbol.name,
                "detail": symbol.heading,
                "kind": numbers(symbol.kind).0,
                "range": self.range(&symbol.statement),
                "selectionRange": self.range(&symbol.location),
            })
        };
        symbols.iter().map(symbol).collect()
    }

    pub fn completions(&self, completions: Option<Completions>) -> Value {
        let Some(completions) = completions else { return json!([]) };
        let range = self.range(&completions.typed);
        let items = completions.items.iter().enumerate().map(|(place, item)| {
            json!({
                "label": item.label,
                "filterText": item.label,
                "kind": numbers(item.kind).1,
                "detail": item.detail,
                "sortText": format!("{place:08}"),
                "textEdit": { "range": range, "newText": item.text },
            })
        });
        items.collect()
    }

    /// A text with a syntax error is left alone, and its diagnostics say why.
    pub fn formatting(&self, formatted: Option<Formatted>) -> Value {
        let edit = |formatted: Formatted| json!({ "range": self.document.lines.whole(), "newText": String::from_utf8_lossy(&formatted.bytes) });
        formatted.filter(|formatted| formatted.changed).into_iter().map(edit).collect()
    }

    pub fn actions(&self, actions: &[Action]) -> Value {
        let action = |action: &Action| {
            let edit = json!({ "range": self.range(&action.location), "newText": action.text });
            json!({
                "title": action.title,
                "kind": if action.kind == ActionKind::Normalize { "refactor.rewrite" } else { "quickfix" },
                "isPreferred": matches!(action.kind, ActionKind::Fill | ActionKind::AddReplies),
                "edit": { "changes": { &self.document.uri: [edit] } },
            })
        };
        actions.iter().map(action).collect()
    }
}
