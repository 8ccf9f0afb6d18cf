//! Messages on standard input and output.

use std::io::{self, BufRead, Read, Write};
use std::sync::atomic::{AtomicI32, Ordering};
use std::sync::mpsc::{Receiver, sync_channel};

use lsp_server::{ErrorCode, Message, Notification, Request, RequestId, Response, ResponseError};
use serde::Serialize;
use serde_json::Value;

use super::uri;

const LONGEST_HEADER: u64 = 4096;

pub fn error(code: ErrorCode, message: impl ToString) -> ResponseError {
    ResponseError { code: code as i32, message: message.to_string(), data: None }
}

/// Reads messages on a thread, so that the server can wait for one with a timeout. The channel closes at the end of
/// input, or after an error.
pub fn listen() -> Receiver<io::Result<Message>> {
    let (sender, receiver) = sync_channel(0);
    std::thread::spawn(move || {
        let mut input = io::stdin().lock();
        while let Some(message) = receive(&mut input).transpose() {
            let is_error = message.is_err();
            if sender.send(message).is_err() || is_error {
                break;
            }
        }
    });
    receiver
}

/// The next message, or `None` at the end of input. A malformed body is answered and skipped. After a malformed
/// header the start of the next message cannot be found, so that is an error.
fn receive(input: &mut impl BufRead) -> io::Result<Option<Message>> {
    while let Some(body) = read_body(input)? {
        match parse(&body) {
            Ok(message) => return Ok(Some(message)),
            Err(refusal) => refusal.send()?,
        }
    }
    Ok(None)
}

fn parse(body: &[u8]) -> Result<Message, Box<Refusal>> {
    let mut json: Value =
        serde_json::from_slice(body).map_err(|why| Refusal::new(None, error(ErrorCode::ParseError, why)))?;
    uri::escape_all_in(&mut json);
    let id = json.get("id").cloned();
    match serde_json::from_value(json) {
        // A request with a malformed id parses as a notification.
        Ok(message) if id.is_none() || !matches!(message, Message::Notification(_)) => Ok(message),
        _ => {
            let id = id.filter(|id| id.is_number() || id.is_string());
            Err(Refusal::new(
                id,
                error(ErrorCode::InvalidRequest, "this is not a request, a response or a notification"),
            ))
        }
    }
}

/// The response to a malformed message. Its id may have to be null, which that of a `Response` cannot be.
#[derive(Serialize)]
struct Refusal {
    jsonrpc: &'static str,
    id: Option<Value>,
    error: ResponseError,
}

impl Refusal {
    fn new(id: Option<Value>, error: ResponseError) -> Box<Refusal> {
        Box::new(Refusal { jsonrpc: "2.0", id, error })
    }

    fn send(&self) -> io::Result<()> {
        let body = serde_json::to_string(self)?;
        let mut out = io::stdout().lock();
        write!(out, "Content-Length: {}\r\n\r\n{body}", body.len())?;
        out.flush()
    }
}

/// `Message::read` would allocate whatever length a header claims, and does not tell a bad header from a bad body.
fn read_body(input: &mut impl BufRead) -> io::Result<Option<Vec<u8>>> {
    let mut length = None;
    loop {
        let mut line = String::new();
        if input.take(LONGEST_HEADER).read_line(&mut line)? == 0 {
            return Ok(None);
        }
        match line.split_once(':') {
            Some((name, value)) if name.eq_ignore_ascii_case("Content-Length") => length = value.trim().parse().ok(),
            Some(_) => {}
            None if line.trim().is_empty() => break,
            None => return Err(io::Error::other("a header has no colon")),
        }
    }
    let length: u64 = length.ok_or_else(|| io::Error::other("it has no Content-Length"))?;
    let mut body = Vec::new();
    input.take(length).read_to_end(&mut body)?;
    if (body.len() as u64) < length {
        return Err(io::Error::other("it is shorter than its Content-Length"));
    }
    Ok(Some(body))
}

/// A failure is ignored. It means that the editor has gone, and the end of input will stop the server.
fn send(message: impl Into<Message>) {
    let _ = message.into().write(&mut io::stdout().lock());
}

pub fn notify<N: lsp_types::notification::Notification>(parameters: N::Params) {
    send(Notification::new(N::METHOD.to_owned(), parameters));
}

/// Sends a request to the editor, without waiting for its response.
pub fn request<R: lsp_types::request::Request>(parameters: R::Params) {
    static NEXT_ID: AtomicI32 = AtomicI32::new(1);
    send(Request::new(NEXT_ID.fetch_add(1, Ordering::Relaxed).into(), R::METHOD.to_owned(), parameters));
}

/// Answers a request of type `R`.
pub fn respond<R: lsp_types::request::Request>(id: RequestId, result: R::Result) {
    send(Response::new_ok(id, result));
}

pub fn respond_with_error(id: RequestId, error: ResponseError) {
    send(Response { id, response_result: Err(error) });
}
