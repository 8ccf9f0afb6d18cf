//! Messages on standard input and output.

use std::io::{self, BufRead, Read, Write};

use lsp_server::{ErrorCode, Message, Notification, RequestId, Response};
use serde_json::{Value, json};

pub type Failure = (ErrorCode, String);

const LONGEST_HEADER: u64 = 4096;

/// The next message, or `None` at the end of input. One that is malformed is answered and skipped. After a malformed
/// header there is no telling where the next one begins, so that is an error.
pub fn receive(input: &mut impl BufRead) -> io::Result<Option<Message>> {
    while let Some(body) = read_body(input)? {
        let (code, id, why) = match serde_json::from_slice::<Value>(&body) {
            Err(error) => (ErrorCode::ParseError, Value::Null, error.to_string()),
            Ok(value) => {
                let id = value.get("id").cloned();
                match serde_json::from_value(value) {
                    Ok(Message::Notification(_)) if id.is_some() => {}
                    Ok(message) => return Ok(Some(message)),
                    Err(_) => {}
                }
                let id = id.filter(|id| id.is_number() || id.is_string()).unwrap_or_default();
                (ErrorCode::InvalidRequest, id, "this is no request, response or notification".to_owned())
            }
        };
        // `Response` cannot have a null id.
        let text = json!({ "jsonrpc": "2.0", "id": id, "error": { "code": code as i32, "message": why } }).to_string();
        let mut out = io::stdout().lock();
        write!(out, "Content-Length: {}\r\n\r\n{text}", text.len()).and_then(|()| out.flush())?;
    }
    Ok(None)
}

/// `Message::read` allocates whatever length a header claims, and does not tell a bad header from a bad body.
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
    let (length, mut body) = (length.ok_or_else(|| io::Error::other("it has no Content-Length"))?, Vec::new());
    let is_whole = input.take(length).read_to_end(&mut body)? as u64 == length;
    if is_whole { Ok(Some(body)) } else { Err(io::Error::other("it is shorter than its Content-Length")) }
}

/// If the editor has gone, the end of input follows.
fn send(message: Message) {
    let _ = message.write(&mut io::stdout().lock());
}

pub fn notify(method: &str, parameters: Value) {
    send(Notification::new(method.to_owned(), parameters).into());
}

pub fn respond(id: RequestId, answer: Result<Value, Failure>) {
    send(Message::Response(match answer {
        Ok(result) => Response::new_ok(id, result),
        Err((code, message)) => Response::new_err(id, code as i32, message),
    }));
}
