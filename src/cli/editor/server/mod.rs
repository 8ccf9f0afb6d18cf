//! The language server. This thread reads messages and answers what needs only syntax. Each open document has a
//! [`Checker`] with threads of its own, so no search holds up an edit.

mod answers;
mod checker;
mod lines;
mod transport;
mod workspace;

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Weak};

use cgtproof::editor::Spelling;
use cgtproof::{Input, Limits, Status};
use clap::Args;
use lsp_server::{ErrorCode, Message, Notification, Request, RequestId};
use serde::Deserialize;
use serde_json::{Value, json};

use super::super::console::Console;
use answers::Answers;
use checker::{Checker, Flag, Job, Question};
use lines::Position;
use transport::{Failure, notify, respond};
use workspace::{Document, Workspace, path_of};

#[derive(Args, Clone)]
pub struct Settings {
    /// Bring this file's definitions into scope; may be repeated
    #[arg(long, value_name = "FILE")]
    with: Vec<PathBuf>,
    /// Steps of search for each check
    #[arg(long, value_name = "N", default_value_t = Limits::default().search)]
    max_search: u64,
    /// Some editors pass this. There is no other transport
    #[arg(long, hide = true)]
    stdio: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Phase {
    Starting,
    Running,
    ShutDown,
}

struct Server {
    phase: Phase,
    workspace: Arc<Workspace>,
    /// By the URI of each open document.
    checkers: HashMap<String, Checker>,
    /// The requests that a checker has yet to answer.
    waiting: HashMap<RequestId, Weak<Flag>>,
}

/// The parameters of every message that is understood. Each uses some of them.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Parameters {
    text_document: TextDocument,
    position: Option<Position>,
    range: Option<Range>,
    #[serde(default)]
    content_changes: Vec<Change>,
}

#[derive(Deserialize)]
struct TextDocument {
    uri: String,
    version: Option<i64>,
    text: Option<String>,
}

#[derive(Deserialize)]
struct Range {
    start: Position,
    end: Position,
}

#[derive(Deserialize)]
struct Change {
    range: Option<Range>,
    text: String,
}

/// Serves until `exit` or the end of input. As the protocol asks, the exit code is 0 only after `shutdown`.
pub fn run(console: &mut Console, settings: &Settings) -> Status {
    let workspace = Arc::new(Workspace::new(settings.clone()));
    let mut server = Server { phase: Phase::Starting, workspace, checkers: HashMap::new(), waiting: HashMap::new() };
    let mut input = std::io::stdin().lock();
    loop {
        match transport::receive(&mut input) {
            Ok(Some(Message::Request(request))) => server.request(request),
            Ok(Some(Message::Notification(notification))) if notification.method == "exit" => break,
            Ok(Some(Message::Notification(notification))) if server.phase == Phase::Running => {
                let method = notification.method.clone();
                if let Err((_, why)) = server.notification(notification) {
                    console.eprint(&format!("error: {method}: {why}\n"));
                }
            }
            Ok(Some(_)) => {}
            Ok(None) => break,
            Err(error) => {
                console.eprint(&format!("error: cannot read the editor's message: {error}\n"));
                return Status::Error;
            }
        }
    }
    if server.phase == Phase::ShutDown { Status::Valid } else { Status::Rejected }
}

fn invalid(why: impl ToString) -> Failure {
    (ErrorCode::InvalidParams, why.to_string())
}

fn capabilities() -> Value {
    json!({
        "capabilities": {
            "positionEncoding": "utf-16",
            "textDocumentSync": { "openClose": true, "change": 2, "save": true },
            "hoverProvider": true,
            "definitionProvider": true,
            "documentSymbolProvider": true,
            "completionProvider": { "triggerCharacters": ["\\", "\""] },
            "documentFormattingProvider": true,
            "codeActionProvider": { "codeActionKinds": ["quickfix", "refactor.rewrite"] },
        },
        "serverInfo": { "name": env!("CARGO_BIN_NAME"), "version": env!("CARGO_PKG_VERSION") },
    })
}

impl Server {
    fn request(&mut self, request: Request) {
        let id = request.id.clone();
        let answer = match (self.phase, request.method.as_str()) {
            (Phase::Starting, "initialize") => {
                self.phase = Phase::Running;
                Ok(Some(capabilities()))
            }
            (Phase::Starting, _) => Err((ErrorCode::ServerNotInitialized, "`initialize` must come first".to_owned())),
            (Phase::ShutDown, _) => Err((ErrorCode::InvalidRequest, "the server is shut down".to_owned())),
            (_, "initialize") => Err((ErrorCode::InvalidRequest, "the server is initialized already".to_owned())),
            (_, "shutdown") => {
                self.phase = Phase::ShutDown;
                self.checkers.clear();
                Ok(Some(Value::Null))
            }
            _ => self.about_document(request),
        };
        answer.transpose().into_iter().for_each(|answer| respond(id.clone(), answer));
    }

    /// The answer, unless a checker will give it.
    fn about_document(&mut self, Request { id, method, params }: Request) -> Result<Option<Value>, Failure> {
        const METHODS: [&str; 6] = ["hover", "codeAction", "definition", "completion", "documentSymbol", "formatting"];
        let name = method.strip_prefix("textDocument/").filter(|name| METHODS.contains(name));
        let name = name.ok_or_else(|| (ErrorCode::MethodNotFound, format!("there is no method {method}")))?;
        let parameters: Parameters = serde_json::from_value(params).map_err(invalid)?;
        let checker =
            self.checkers.get(&parameters.text_document.uri).ok_or_else(|| invalid("the document is not open"))?;
        let document = &checker.document;
        let position = parameters.position.or(parameters.range.map(|range| range.start));
        let cursor = || position.map(|position| document.lines.cursor(position)).ok_or_else(|| invalid("no position"));
        let (engine, input) = (self.workspace.engine(Arc::default()), Input::text(&document.path, &*document.text));
        let mut answers = Answers::new(&self.workspace, document);
        let question = match name {
            "hover" => Question::Hover(cursor()?),
            "codeAction" => Question::Actions(cursor()?),
            "definition" => return Ok(Some(answers.definition(engine.outline(&input).definition(cursor()?)))),
            "completion" => return Ok(Some(answers.completions(engine.outline(&input).completions(cursor()?)))),
            "documentSymbol" => return Ok(Some(answers.symbols(&engine.outline(&input).symbols()))),
            _ => return Ok(Some(answers.formatting(engine.format(&input, Spelling::AsWritten).result))),
        };
        let job = Job { id, question, cancelled: Arc::default() };
        self.waiting.retain(|_, flag| flag.strong_count() > 0);
        self.waiting.insert(job.id.clone(), Arc::downgrade(&job.cancelled));
        checker.ask(job);
        Ok(None)
    }

    fn notification(&mut self, Notification { method, params }: Notification) -> Result<(), Failure> {
        match method.as_str() {
            "$/cancelRequest" => {
                let id: RequestId = serde_json::from_value(params["id"].clone()).map_err(invalid)?;
                self.waiting.get(&id).and_then(Weak::upgrade).inspect(|flag| flag.raise());
            }
            "textDocument/didOpen" | "textDocument/didChange" => {
                self.edit(serde_json::from_value(params).map_err(invalid)?)?
            }
            "textDocument/didClose" => {
                let Parameters { text_document: TextDocument { uri, .. }, .. } =
                    serde_json::from_value(params).map_err(invalid)?;
                self.checkers.remove(&uri);
                self.workspace.close(&path_of(&uri));
                notify("textDocument/publishDiagnostics", json!({ "uri": uri, "diagnostics": [] }));
                self.recheck_importers(&path_of(&uri));
            }
            // An editor that watches no files still says when it saves, and any import may have changed by then.
            "textDocument/didSave" => self.recheck(|checker| checker.reads_other_files()),
            "workspace/didChangeWatchedFiles" => {
                let uris =
                    params["changes"].as_array().into_iter().flatten().filter_map(|change| change["uri"].as_str());
                uris.for_each(|uri| self.recheck_importers(&path_of(uri)));
            }
            _ => {}
        }
        Ok(())
    }

    fn edit(&mut self, parameters: Parameters) -> Result<(), Failure> {
        let TextDocument { uri, version, text } = parameters.text_document;
        let text = text.or_else(|| Some(self.checkers.get(&uri)?.document.text.clone()));
        let mut text = text.ok_or_else(|| invalid("the document is not open"))?;
        for change in parameters.content_changes {
            let replaced =
                change.range.map_or(0..text.len(), |range| lines::bytes_between(&text, range.start, range.end));
            text.replace_range(replaced, &change.text);
        }
        let document = Arc::new(Document::new(uri, version, text));
        self.workspace.open(&document);
        self.checkers.remove(&document.uri);
        self.recheck_importers(&document.path);
        self.checkers.insert(document.uri.clone(), Checker::start(&self.workspace, document));
        Ok(())
    }

    fn recheck_importers(&mut self, path: &Path) {
        self.recheck(|checker| checker.has_read(path));
    }

    fn recheck(&mut self, is_stale: impl Fn(&Checker) -> bool) {
        for checker in self.checkers.values_mut().filter(|checker| is_stale(checker)) {
            checker.stop();
            *checker = Checker::start(&self.workspace, checker.document.clone());
        }
    }
}
