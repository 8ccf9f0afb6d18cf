//! The library's code actions as the protocol's.

use cgtproof::editor::{Action, ActionKind};
use lsp_types::{
    CodeAction, CodeActionKind, CodeActionOrCommand, Command, DocumentChanges, OneOf,
    OptionalVersionedTextDocumentIdentifier, TextDocumentEdit, TextEdit, Uri, WorkspaceEdit,
};
use serde::{Deserialize, Serialize};

use super::capabilities::{APPLY_EDIT, ActionStyle, Support};
use super::document::Document;

/// An action's edit. It is also the argument of the command [`APPLY_EDIT`].
#[derive(Serialize, Deserialize)]
pub struct DocumentEdit {
    pub uri: Uri,
    pub version: Option<i32>,
    edit: TextEdit,
}

impl DocumentEdit {
    pub fn into_workspace_edit(self, support: Support) -> WorkspaceEdit {
        if !support.versioned_edits {
            return WorkspaceEdit::new([(self.uri, vec![self.edit])].into());
        }
        let edit = TextDocumentEdit {
            text_document: OptionalVersionedTextDocumentIdentifier { uri: self.uri, version: self.version },
            edits: vec![OneOf::Left(self.edit)],
        };
        WorkspaceEdit { document_changes: Some(DocumentChanges::Edits(vec![edit])), ..Default::default() }
    }
}

/// `only` holds the kinds that the editor asked for, if it did not ask for all.
pub fn convert(
    support: Support,
    document: &Document,
    actions: &[Action],
    only: Option<&[CodeActionKind]>,
) -> Vec<CodeActionOrCommand> {
    let mut converted = Vec::new();
    for action in actions {
        let kind = match action.kind {
            ActionKind::Normalize | ActionKind::ExpandAuto => CodeActionKind::REFACTOR_REWRITE,
            _ => CodeActionKind::QUICKFIX,
        };
        if only.is_some_and(|wanted| !wanted.iter().any(|general| is_within(&kind, general))) {
            continue;
        }
        let title = distinct_title(action, actions);
        let edit = DocumentEdit {
            uri: document.uri.clone(),
            version: document.version,
            edit: document.edit(document.lines.range(&action.location), &action.text),
        };
        match support.actions {
            ActionStyle::Literal => {
                let is_preferred = matches!(action.kind, ActionKind::Fill | ActionKind::AddReplies);
                converted.push(CodeActionOrCommand::CodeAction(CodeAction {
                    title,
                    kind: Some(kind),
                    is_preferred: if support.preferred_actions { Some(is_preferred) } else { None },
                    edit: Some(edit.into_workspace_edit(support)),
                    ..Default::default()
                }));
            }
            ActionStyle::Command => {
                let argument = serde_json::to_value(edit).expect("an edit is only text and numbers");
                converted.push(Command::new(title, APPLY_EDIT.to_owned(), Some(vec![argument])).into());
            }
            ActionStyle::Unsupported => {}
        }
    }
    converted
}

/// Kinds form a hierarchy, in which `refactor.rewrite` is within `refactor`, and everything within the empty kind.
fn is_within(kind: &CodeActionKind, general: &CodeActionKind) -> bool {
    *general == CodeActionKind::EMPTY || kind == general || kind.as_str().starts_with(&format!("{}.", general.as_str()))
}

/// A selection may hold several holes, and then the menu must say which action is for which.
fn distinct_title(action: &Action, all: &[Action]) -> String {
    let start = |action: &Action| (action.location.line, action.location.column);
    if all.iter().any(|other| other.kind == action.kind && start(other) != start(action)) {
        format!("{} (line {}, column {})", action.title, action.location.line, action.location.column)
    } else {
        action.title.clone()
    }
}
