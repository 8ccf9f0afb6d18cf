//! The library behind one call: a request in JSON, and an answer in JSON. `web/src/protocol.ts` has their types.

mod course;
mod replay;
mod request;

use std::io;
use std::path::Path;

use cgtproof::pictures::TreeOptions;
use cgtproof::{AnswerOptions, Engine, Files, Input, NormalizeOptions, Question, Status};
use serde_json::{Value, json};
use wasm_bindgen::prelude::{JsError, wasm_bindgen};

use replay::{Playing, Rewriting};
use request::{Asked, Request};

struct NoFiles;

impl Files for NoFiles {
    fn read(&self, _: &Path) -> io::Result<Vec<u8>> {
        Err(io::Error::other("the playground can import only \"std\", so paste that file's text here"))
    }
}

fn input(text: &str) -> Input {
    Input::text("playground.cgp", text)
}

/// Answers requests. Each is complete in itself, so a new server can take over from one that was stopped.
#[wasm_bindgen]
pub struct Server {
    engine: Engine,
    rewriting: Option<Rewriting>,
    playing: Option<Playing>,
}

impl Default for Server {
    fn default() -> Self {
        Server::new()
    }
}

#[wasm_bindgen]
impl Server {
    /// A server with nothing open.
    #[wasm_bindgen(constructor)]
    pub fn new() -> Server {
        // Otherwise the page would be told only "unreachable".
        std::panic::set_hook(Box::new(|panic| wasm_bindgen::throw_str(&panic.to_string())));
        Server { engine: Engine::new().files(NoFiles), rewriting: None, playing: None }
    }

    /// The answer to one request.
    pub fn call(&mut self, request: &str) -> Result<String, JsError> {
        Ok(self.answer(serde_json::from_str(request)?).to_string())
    }

    fn answer(&mut self, request: Request) -> Value {
        let engine = &self.engine;
        match request {
            Request::Check { text } => {
                let report = engine.check(&input(&text));
                let has_holes = report.diagnostics.iter().any(|diagnostic| diagnostic.goal.is_some());
                let goals = has_holes.then(|| engine.goals(&input(&text)).result).flatten();
                json!({ "report": report, "goals": goals.map(|found| found.goals).unwrap_or_default() })
            }
            Request::Normalize { text } => json!(engine.normalize(&input(&text), &NormalizeOptions::default())),
            Request::Hint { text, name, level } => json!(engine.hint(&input(&text), name.as_deref(), level)),
            Request::Derivation { text, name, nodes } => json!(engine.derivation(&input(&text), &name, nodes)),
            Request::Picture { text, name, view, format } => {
                let mut options = TreeOptions::default();
                (options.view, options.format) = (view.into(), format.into());
                let finding = engine.tree(&input(&text), &name, &options);
                json!(finding.map(|drawing| json!({ "output": drawing.output })))
            }
            Request::Steps { line, finish, nodes } => replay::steps(engine, &mut self.rewriting, line, finish, nodes),
            Request::Play { line } => replay::play(engine, &mut self.playing, line),
            Request::Calculate { question, first, second, proof } => {
                calculate(engine, question, &first, &second, proof)
            }
            Request::Course => json!(cgtproof::classroom::lessons()),
            Request::Mark { lesson, text } => course::marks(engine, &lesson, &text),
            Request::Explain { code } => json!(cgtproof::classroom::explain(&code).ok().map(|page| page.plain())),
        }
    }
}

fn calculate(engine: &Engine, asked: Asked, first: &str, second: &str, proof: bool) -> Value {
    let question = match asked {
        Asked::Compare => Question::Compare(first, second),
        Asked::Canon => Question::Canon(first),
        Asked::Outcome => Question::Outcome(first),
        Asked::Prove => Question::Prove(first),
    };
    let mut options = AnswerOptions::default();
    (options.proof, options.details, options.thermograph) = (proof, !proof, !proof);
    let mut answer = engine.answer(question, &options);
    // A loopy game has a value, but no measures to ask for.
    if answer.status == Status::Rejected && !proof && matches!(asked, Asked::Canon | Asked::Outcome) {
        answer = engine.answer(question, &AnswerOptions::default());
    }
    json!({ "answer": answer, "thermograph": answer.thermograph })
}
