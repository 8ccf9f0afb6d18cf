//! What the editor supports, and what the server offers in return.

use lsp_types::{
    ClientCapabilities, CodeActionKind, CodeActionOptions, CodeActionProviderCapability, CompletionOptions,
    ExecuteCommandOptions, HoverProviderCapability, MarkupKind, OneOf, ServerCapabilities, TextDocumentSyncKind,
    TextDocumentSyncOptions,
};

use super::lines::Encoding;

/// The command that carries a code action's edit to an editor that takes only commands.
pub const APPLY_EDIT: &str = "cgtproof.applyEdit";

/// The optional parts of the protocol that the editor has announced. The server uses no others.
#[derive(Clone, Copy)]
pub struct Support {
    pub encoding: Encoding,
    pub markdown_in_hover: bool,
    pub hierarchical_symbols: bool,
    /// Kinds of completion beyond those of the protocol's first version.
    pub newer_completion_kinds: bool,
    pub related_information: bool,
    pub diagnostic_versions: bool,
    pub actions: ActionStyle,
    pub preferred_actions: bool,
    /// Edits that name the version of the document that they are for.
    pub versioned_edits: bool,
    pub watches_files: bool,
    reports_saves: bool,
}

/// How a code action reaches the editor.
#[derive(Clone, Copy, PartialEq)]
pub enum ActionStyle {
    /// With its edit in it.
    Literal,
    /// As a command. When the editor runs it, the server asks the editor to make the edit.
    Command,
    Unsupported,
}

impl Support {
    pub fn of(client: ClientCapabilities) -> Support {
        let encodings = client.general.unwrap_or_default().position_encodings.unwrap_or_default();
        let workspace = client.workspace.unwrap_or_default();
        let document = client.text_document.unwrap_or_default();
        let hover_formats = document.hover.unwrap_or_default().content_format.unwrap_or_default();
        let completion_kinds = document.completion.unwrap_or_default().completion_item_kind.unwrap_or_default();
        let symbols = document.document_symbol.unwrap_or_default();
        let diagnostics = document.publish_diagnostics.unwrap_or_default();
        let code_action = document.code_action.unwrap_or_default();
        let actions = if code_action.code_action_literal_support.is_some() {
            ActionStyle::Literal
        } else if workspace.apply_edit == Some(true) {
            ActionStyle::Command
        } else {
            ActionStyle::Unsupported
        };
        Support {
            // The editor lists encodings and formats in its order of preference.
            encoding: encodings.iter().find_map(Encoding::named).unwrap_or(Encoding::Utf16),
            markdown_in_hover: hover_formats.first() == Some(&MarkupKind::Markdown),
            hierarchical_symbols: symbols.hierarchical_document_symbol_support == Some(true),
            // An editor that lists its kinds also promises to cope with any others.
            newer_completion_kinds: completion_kinds.value_set.is_some(),
            related_information: diagnostics.related_information == Some(true),
            diagnostic_versions: diagnostics.version_support == Some(true),
            actions,
            preferred_actions: code_action.is_preferred_support == Some(true),
            versioned_edits: workspace.workspace_edit.unwrap_or_default().document_changes == Some(true),
            watches_files: workspace.did_change_watched_files.unwrap_or_default().dynamic_registration == Some(true),
            reports_saves: document.synchronization.unwrap_or_default().did_save == Some(true),
        }
    }

    pub fn server_capabilities(&self) -> ServerCapabilities {
        let synchronization = TextDocumentSyncOptions {
            open_close: Some(true),
            change: Some(TextDocumentSyncKind::INCREMENTAL),
            save: Some(self.reports_saves.into()),
            ..Default::default()
        };
        let completion = CompletionOptions {
            trigger_characters: Some(vec!["\\".to_owned(), "\"".to_owned()]),
            ..Default::default()
        };
        let mut capabilities = ServerCapabilities {
            position_encoding: Some(self.encoding.name()),
            text_document_sync: Some(synchronization.into()),
            hover_provider: Some(HoverProviderCapability::Simple(true)),
            definition_provider: Some(OneOf::Left(true)),
            document_symbol_provider: Some(OneOf::Left(true)),
            completion_provider: Some(completion),
            document_formatting_provider: Some(OneOf::Left(true)),
            ..Default::default()
        };
        match self.actions {
            ActionStyle::Literal => {
                let kinds = vec![CodeActionKind::QUICKFIX, CodeActionKind::REFACTOR_REWRITE];
                let options = CodeActionOptions { code_action_kinds: Some(kinds), ..Default::default() };
                capabilities.code_action_provider = Some(CodeActionProviderCapability::Options(options));
            }
            ActionStyle::Command => {
                capabilities.code_action_provider = Some(CodeActionProviderCapability::Simple(true));
                let options = ExecuteCommandOptions { commands: vec![APPLY_EDIT.to_owned()], ..Default::default() };
                capabilities.execute_command_provider = Some(options);
            }
            ActionStyle::Unsupported => {}
        }
        capabilities
    }
}
