//! An editor's side of the protocol, over the binary's standard input and output.

use std::io::{BufRead, BufReader, Read, Write};
use std::process::Child;
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

use serde_json::{Value, json};

use crate::support::binary;

/// Only so that a hang ends as a failure. No test depends on how long anything takes.
const PATIENCE: Duration = Duration::from_secs(300);

pub struct Client {
    server: Child,
    incoming: Receiver<Value>,
    /// What has come and has not been asked for.
    unread: Vec<Value>,
    next_id: u64,
    /// The server's capabilities.
    pub offered: Value,
}

fn position([line, character]: [u32; 2]) -> Value {
    json!({ "line": line, "character": character })
}

/// A range within one line.
pub fn range([line, character]: [u32; 2], end: u32) -> Value {
    json!({ "start": position([line, character]), "end": position([line, end]) })
}

fn read_message(output: &mut impl BufRead) -> Option<Value> {
    let mut header = String::new();
    output.read_line(&mut header).ok().filter(|&read| read > 0)?;
    let mut body = vec![0; header.strip_prefix("Content-Length: ").unwrap().trim().parse::<usize>().unwrap() + 2];
    output.read_exact(&mut body).ok()?;
    Some(serde_json::from_slice(&body).unwrap())
}

impl Client {
    pub fn spawn(flags: &[&str]) -> Client {
        let mut server = binary().arg("lsp").args(flags).spawn().unwrap();
        let (mut output, (sender, incoming)) = (BufReader::new(server.stdout.take().unwrap()), channel());
        std::thread::spawn(move || {
            std::iter::from_fn(|| read_message(&mut output)).try_for_each(|message| sender.send(message))
        });
        Client { server, incoming, unread: Vec::new(), next_id: 0, offered: Value::Null }
    }

    /// Starts a server for an editor that has every capability but those for encodings and files.
    pub fn start(flags: &[&str]) -> Client {
        let capabilities = json!({ "textDocument": {
            "hover": { "contentFormat": ["markdown", "plaintext"] },
            "documentSymbol": { "hierarchicalDocumentSymbolSupport": true },
            "publishDiagnostics": { "relatedInformation": true, "versionSupport": true },
            "completion": { "completionItem": { "snippetSupport": true }, "completionItemKind": { "valueSet": [1, 21] } },
            "codeAction": { "codeActionLiteralSupport": { "codeActionKind": { "valueSet": [] } }, "isPreferredSupport": true },
        } });
        Client::spawn(flags).initialize(capabilities)
    }

    pub fn with_capabilities(capabilities: Value) -> Client {
        Client::spawn(&[]).initialize(capabilities)
    }

    fn initialize(mut self, capabilities: Value) -> Client {
        self.offered =
            self.call("initialize", json!({ "capabilities": capabilities }))["result"]["capabilities"].take();
        assert_eq!(self.offered["hoverProvider"], true);
        self.notify("initialized", json!({}));
        self
    }

    pub fn write(&mut self, bytes: &[u8]) {
        self.server.stdin.as_mut().unwrap().write_all(bytes).unwrap();
    }

    pub fn send(&mut self, body: &[u8]) {
        self.write(&[format!("Content-Length: {}\r\n\r\n", body.len()).as_bytes(), body].concat());
    }

    pub fn notify(&mut self, method: &str, params: Value) {
        self.send(json!({ "jsonrpc": "2.0", "method": method, "params": params }).to_string().as_bytes());
    }

    pub fn request(&mut self, method: &str, params: Value) -> u64 {
        self.next_id += 1;
        self.send(
            json!({ "jsonrpc": "2.0", "id": self.next_id, "method": method, "params": params }).to_string().as_bytes(),
        );
        self.next_id
    }

    pub fn wait_for(&mut self, is_wanted: impl Fn(&Value) -> bool) -> Value {
        loop {
            if let Some(place) = self.unread.iter().position(&is_wanted) {
                return self.unread.remove(place);
            }
            let next = self.incoming.recv_timeout(PATIENCE).unwrap_or_else(|_| panic!("only got {:#?}", self.unread));
            self.unread.push(next);
        }
    }

    pub fn call(&mut self, method: &str, params: Value) -> Value {
        let id = self.request(method, params);
        self.wait_for(|message| message["id"] == id && message["method"].is_null())
    }

    /// The result of a request about a place in a document.
    pub fn ask(&mut self, method: &str, uri: &str, at: [u32; 2]) -> Value {
        self.ask_about_range(method, uri, at, at)
    }

    pub fn ask_about_range(&mut self, method: &str, uri: &str, start: [u32; 2], end: [u32; 2]) -> Value {
        let params = json!({
            "textDocument": { "uri": uri },
            "position": position(start),
            "range": { "start": position(start), "end": position(end) },
            "context": { "diagnostics": [] },
            "options": { "tabSize": 2, "insertSpaces": true },
        });
        let mut response = self.call(&format!("textDocument/{method}"), params);
        assert!(response["error"].is_null(), "{response}");
        response["result"].take()
    }

    /// Whether the server has sent this request or notification so far.
    pub fn has_received(&self, method: &str) -> bool {
        self.unread.iter().any(|message| message["method"] == method)
    }

    /// The parameters of the server's next request or notification of this kind.
    pub fn next(&mut self, method: &str) -> Value {
        self.wait_for(|message| message["method"] == method)["params"].take()
    }

    pub fn open(&mut self, uri: &str, text: &str) {
        let document = json!({ "uri": uri, "languageId": "cgp", "version": 1, "text": text });
        self.notify("textDocument/didOpen", json!({ "textDocument": document }));
    }

    pub fn change(&mut self, uri: &str, version: u64, change: Value) {
        let document = json!({ "uri": uri, "version": version });
        self.notify("textDocument/didChange", json!({ "textDocument": document, "contentChanges": [change] }));
    }

    /// The next diagnostics for this version.
    pub fn diagnostics(&mut self, uri: &str, version: u64) -> Vec<Value> {
        let message =
            self.wait_for(|message| message["params"]["uri"] == uri && message["params"]["version"] == version);
        message["params"]["diagnostics"].as_array().unwrap().clone()
    }

    /// Closes the server's input, and gives its exit code and its standard error.
    pub fn finish(mut self) -> (i32, String) {
        drop(self.server.stdin.take());
        let mut errors = String::new();
        self.server.stderr.take().unwrap().read_to_string(&mut errors).unwrap();
        (self.server.wait().unwrap().code().unwrap(), errors)
    }
}

impl Drop for Client {
    fn drop(&mut self) {
        let _ = self.server.kill().and_then(|()| self.server.wait());
    }
}
