//! The requests and notifications of a running server.
//!
//! A request that needs only syntax is answered at once. The others go to the document's [`Checker`], which has
//! threads of its own, so that no search holds up an edit.

use std::collections::HashMap;
use std::path::Path;
use std::sync::{Arc, Weak};

use cgtproof::Engine;
use cgtproof::editor::{Outline, Spelling};
use lsp_server::{ErrorCode, Notification, Request, RequestId, ResponseError};
use lsp_types::notification::{
    Cancel, DidChangeTextDocument, DidChangeWatchedFiles, DidCloseTextDocument, DidOpenTextDocument,
    DidSaveTextDocument, Initialized, Notification as _, PublishDiagnostics,
};
use lsp_types::request::{
    ApplyWorkspaceEdit, CodeActionRequest, Completion, DocumentSymbolRequest, ExecuteCommand, Formatting,
    GotoDefinition, HoverRequest, RegisterCapability, Request as _,
};
use lsp_types::{
    ApplyWorkspaceEditParams, CancelParams, CodeActionParams, DidChangeTextDocumentParams, DidChangeWatchedFilesParams,
    DidChangeWatchedFilesRegistrationOptions, DidCloseTextDocumentParams, DidOpenTextDocumentParams,
    DocumentFormattingParams, DocumentSymbolParams, ExecuteCommandParams, FileSystemWatcher, GlobPattern,
    NumberOrString, PublishDiagnosticsParams, Registration, RegistrationParams, TextDocumentPositionParams, Uri,
};
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::actions::DocumentEdit;
use super::capabilities::{APPLY_EDIT, ActionStyle};
use super::checker::{Cancellation, Checker, Job, Question, document_changed};
use super::document::Document;
use super::transport::{self, error, notify, respond};
use super::workspace::Workspace;
use super::{answers, lines, uri};

/// An `Ok` request has been answered, or will be by a checker. An error is for the caller to report.
type Handled = Result<(), ResponseError>;

pub struct Server {
    workspace: Arc<Workspace>,
    /// One for each open document, by its URI.
    checkers: HashMap<String, Checker>,
    /// The requests that a checker has yet to answer.
    pending: HashMap<RequestId, Weak<Cancellation>>,
}

fn parse<T: DeserializeOwned>(parameters: Value) -> Result<T, ResponseError> {
    serde_json::from_value(parameters).map_err(|why| error(ErrorCode::InvalidParams, why))
}

impl Server {
    pub fn new(workspace: Workspace) -> Server {
        Server { workspace: Arc::new(workspace), checkers: HashMap::new(), pending: HashMap::new() }
    }

    pub fn handle_request(&mut self, Request { id, method, params }: Request) -> Handled {
        match method.as_str() {
            HoverRequest::METHOD => self.hover(id, parse(params)?),
            CodeActionRequest::METHOD => self.code_actions(id, parse(params)?),
            ExecuteCommand::METHOD => self.execute_command(id, parse(params)?),
            GotoDefinition::METHOD => self.definition(id, parse(params)?),
            Completion::METHOD => self.completion(id, parse(params)?),
            DocumentSymbolRequest::METHOD => self.symbols(id, parse(params)?),
            Formatting::METHOD => self.formatting(id, parse(params)?),
            _ => Err(error(ErrorCode::MethodNotFound, format!("there is no method {method}"))),
        }
    }

    pub fn handle_notification(&mut self, Notification { method, params }: Notification) -> Handled {
        match method.as_str() {
            Initialized::METHOD => self.ask_editor_to_watch_files(),
            Cancel::METHOD => self.cancel(parse(params)?),
            DidOpenTextDocument::METHOD => self.open(parse(params)?),
            DidChangeTextDocument::METHOD => self.change(parse(params)?)?,
            DidCloseTextDocument::METHOD => self.close(parse(params)?),
            DidSaveTextDocument::METHOD => self.recheck_after_changes_on_disk(),
            DidChangeWatchedFiles::METHOD => self.watched_files_changed(parse(params)?),
            // The protocol has a server ignore the notifications that it does not know.
            _ => {}
        }
        Ok(())
    }

    fn checker(&self, uri: &Uri) -> Result<&Checker, ResponseError> {
        self.checkers.get(uri.as_str()).ok_or_else(|| error(ErrorCode::InvalidParams, "the document is not open"))
    }

    fn document(&self, uri: &Uri) -> Result<&Document, ResponseError> {
        Ok(self.checker(uri)?.document())
    }

    fn engine(&self) -> Engine {
        self.workspace.engine(Arc::default())
    }

    fn outline(&self, document: &Document) -> Outline {
        self.engine().outline(&document.input())
    }

    fn hover(&mut self, id: RequestId, place: TextDocumentPositionParams) -> Handled {
        let uri = &place.text_document.uri;
        let cursor = self.document(uri)?.lines.cursor(place.position);
        self.submit(id, uri, Question::Hover(cursor))
    }

    fn code_actions(&mut self, id: RequestId, parameters: CodeActionParams) -> Handled {
        let uri = &parameters.text_document.uri;
        let lines = &self.document(uri)?.lines;
        let question = Question::Actions {
            start: lines.cursor(parameters.range.start),
            end: lines.cursor(parameters.range.end),
            only: parameters.context.only,
        };
        self.submit(id, uri, question)
    }

    fn submit(&mut self, id: RequestId, uri: &Uri, question: Question) -> Handled {
        let cancellation = Arc::default();
        // A checker drops a job's cancellation when it has answered the job.
        self.pending.retain(|_, cancellation| cancellation.strong_count() > 0);
        self.pending.insert(id.clone(), Arc::downgrade(&cancellation));
        self.checker(uri)?.submit(Job { id, question, cancellation });
        Ok(())
    }

    fn cancel(&self, parameters: CancelParams) {
        let id = match parameters.id {
            NumberOrString::Number(number) => RequestId::from(number),
            NumberOrString::String(text) => RequestId::from(text),
        };
        if let Some(cancellation) = self.pending.get(&id).and_then(Weak::upgrade) {
            cancellation.cancel();
        }
    }

    fn execute_command(&self, id: RequestId, mut parameters: ExecuteCommandParams) -> Handled {
        let support = self.workspace.support;
        if parameters.command != APPLY_EDIT || support.actions != ActionStyle::Command {
            return Err(error(ErrorCode::InvalidParams, format!("there is no command {}", parameters.command)));
        }
        let edit: DocumentEdit = parse(parameters.arguments.pop().unwrap_or_default())?;
        if self.document(&edit.uri)?.version != edit.version {
            return Err(document_changed());
        }
        transport::request::<ApplyWorkspaceEdit>(ApplyWorkspaceEditParams {
            label: None,
            edit: edit.into_workspace_edit(support),
        });
        respond::<ExecuteCommand>(id, None);
        Ok(())
    }

    fn definition(&self, id: RequestId, place: TextDocumentPositionParams) -> Handled {
        let document = self.document(&place.text_document.uri)?;
        let found = self.outline(document).definition(document.lines.cursor(place.position));
        respond::<GotoDefinition>(
            id,
            found.and_then(|location| answers::definition(&self.workspace, document, &location)),
        );
        Ok(())
    }

    fn completion(&self, id: RequestId, place: TextDocumentPositionParams) -> Handled {
        let document = self.document(&place.text_document.uri)?;
        let found = self.outline(document).completions(document.lines.cursor(place.position));
        respond::<Completion>(id, Some(answers::completions(self.workspace.support, document, found)));
        Ok(())
    }

    fn symbols(&self, id: RequestId, parameters: DocumentSymbolParams) -> Handled {
        let document = self.document(&parameters.text_document.uri)?;
        let found = self.outline(document).symbols();
        respond::<DocumentSymbolRequest>(id, Some(answers::symbols(self.workspace.support, document, found)));
        Ok(())
    }

    fn formatting(&self, id: RequestId, parameters: DocumentFormattingParams) -> Handled {
        let document = self.document(&parameters.text_document.uri)?;
        let formatted = self.engine().format(&document.input(), Spelling::AsWritten).result;
        respond::<Formatting>(id, Some(answers::formatting(document, formatted)));
        Ok(())
    }

    fn open(&mut self, parameters: DidOpenTextDocumentParams) {
        let document = parameters.text_document;
        self.set_text(document.uri, document.version, document.text);
    }

    fn change(&mut self, parameters: DidChangeTextDocumentParams) -> Handled {
        let mut text = self.document(&parameters.text_document.uri)?.text.clone();
        for change in parameters.content_changes {
            match change.range {
                Some(range) => {
                    text.replace_range(lines::byte_range(&text, range, self.workspace.support.encoding), &change.text)
                }
                None => text = change.text,
            }
        }
        self.set_text(parameters.text_document.uri, parameters.text_document.version, text);
        Ok(())
    }

    fn set_text(&mut self, uri: Uri, version: i32, text: String) {
        let key = uri.as_str().to_owned();
        let document = Arc::new(Document::new(uri, Some(version), text, self.workspace.support.encoding));
        self.workspace.open(&document);
        self.checkers.remove(&key);
        self.recheck_importers(&document.path);
        self.checkers.insert(key, Checker::start(&self.workspace, document));
    }

    fn close(&mut self, parameters: DidCloseTextDocumentParams) {
        let uri = parameters.text_document.uri;
        let path = uri::to_path(&uri);
        self.checkers.remove(uri.as_str());
        self.workspace.close(&path);
        notify::<PublishDiagnostics>(PublishDiagnosticsParams::new(uri, Vec::new(), None));
        self.recheck_importers(&path);
    }

    fn ask_editor_to_watch_files(&self) {
        if !self.workspace.support.watches_files {
            return;
        }
        let watcher = FileSystemWatcher { glob_pattern: GlobPattern::String("**/*.cgp".to_owned()), kind: None };
        let registration = Registration {
            id: "imports".to_owned(),
            method: DidChangeWatchedFiles::METHOD.to_owned(),
            register_options: serde_json::to_value(DidChangeWatchedFilesRegistrationOptions {
                watchers: vec![watcher],
            })
            .ok(),
        };
        transport::request::<RegisterCapability>(RegistrationParams { registrations: vec![registration] });
    }

    fn watched_files_changed(&mut self, parameters: DidChangeWatchedFilesParams) {
        for change in parameters.changes {
            self.recheck_importers(&uri::to_path(&change.uri));
        }
    }

    fn recheck_importers(&mut self, path: &Path) {
        for checker in self.checkers.values_mut() {
            if checker.imports().include(path) {
                checker.restart();
            }
        }
    }

    pub fn recheck_after_changes_on_disk(&mut self) {
        for checker in self.checkers.values_mut() {
            if checker.imports().have_changed_on_disk(&self.workspace) {
                checker.restart();
            }
        }
    }
}
