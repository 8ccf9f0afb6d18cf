//! The library behind one call: a request in JSON, and an answer in JSON. `web/src/protocol.ts` has their types.

mod calculator;
mod marking;
mod replay;
mod request;
mod source;

use cgtproof::pictures::{Drawing, TreeOptions};
use cgtproof::tutor::StepOptions;
use cgtproof::{ClaimKind, ExportFormat, ExportOptions, Finding, NormalizeOptions, Status, classroom};
use serde_json::{Value, json};
use wasm_bindgen::prelude::{JsError, wasm_bindgen};

use replay::{Playing, Rewriting};
use request::{Checker, Request};
use source::{Imports, Source};

/// How many rewrites of an explanation are listed.
const MOST_REWRITES: usize = 100;

/// Answers requests. Each is complete in itself, so a new server can take over from one that was stopped.
#[wasm_bindgen]
#[derive(Default)]
pub struct Server {
    rewriting: Option<Rewriting>,
    playing: Option<Playing>,
}

#[wasm_bindgen]
impl Server {
    /// A server with nothing open.
    #[wasm_bindgen(constructor)]
    pub fn new() -> Server {
        // Otherwise the page would be told only "unreachable".
        std::panic::set_hook(Box::new(|panic| wasm_bindgen::throw_str(&panic.to_string())));
        Server::default()
    }

    /// The answer to one request.
    pub fn call(&mut self, request: &str) -> Result<String, JsError> {
        Ok(self.answer(serde_json::from_str(request)?).to_string())
    }

    fn answer(&mut self, request: Request) -> Value {
        match request {
            Request::Check { source } => check(&source),
            Request::Mark { source } => marking::marks(&source),
            Request::Handout { source } => marking::handout(&source),
            Request::Definitions { source } => json!(source.engine().definitions(&source.input())),
            Request::Normalize { source } => {
                json!(source.engine().normalize(&source.input(), &NormalizeOptions::default()))
            }
            Request::Export { source, checker } => export(&source, checker),
            Request::Hint { source, name, level } => {
                json!(source.engine().hint(&source.input(), name.as_deref(), level))
            }
            Request::Derivation { source, name, nodes } => {
                json!(source.engine().derivation(&source.input(), &name, nodes))
            }
            Request::Picture { source, name, view, format, nodes } => {
                let mut options = TreeOptions::default();
                (options.view, options.format) = (view.into(), format.into());
                (options.max_nodes, options.depth) = (nodes, nodes);
                picture(source.engine().tree(&source.input(), &name, &options))
            }
            Request::Why { source, equation } => {
                json!(source.engine().why(&source.input(), &equation, &StepOptions::default(), MOST_REWRITES))
            }
            Request::Steps { line, advance, nodes } => replay::steps(&mut self.rewriting, line, advance, nodes),
            Request::Step { line, format, nodes, with_earlier } => match replay::stepping(&mut self.rewriting, line) {
                Ok(stepping) if with_earlier => picture(stepping.derivations(format.into(), false)),
                Ok(stepping) => picture(stepping.drawing(format.into(), nodes)),
                Err(diagnostics) => json!({ "diagnostics": diagnostics }),
            },
            Request::Play { line } => replay::play(&mut self.playing, line),
            Request::Calculate { context, query } => calculator::calculate(&context, &query),
            Request::Tabulate { context, query } => calculator::tabulate(&context, &query),
            Request::Decode { bytes } => json!(cgtproof::decoded(&bytes)),
            Request::Course => json!(classroom::lessons()),
            Request::Library => json!(cgtproof::LIBRARY),
            Request::Explain { code } => json!(classroom::explain(&code).ok().map(|page| page.markdown)),
        }
    }
}

/// The marks come with the report, so that the page never calls a file valid before it knows whether that counts.
fn check(source: &Source) -> Value {
    let imports = Imports::default();
    let (engine, input) = (source.engine_noting(imports.clone()), source.input());
    let report = engine.check(&input);
    let has_goals = report.diagnostics.iter().any(|diagnostic| diagnostic.goal.is_some());
    let goals = has_goals.then(|| engine.goals(&input).result).flatten();
    let has_theorems = report.verdicts.iter().any(|verdict| verdict.kind == ClaimKind::Theorem);
    let has_examples = has_theorems || has_goals && report.status == Status::Rejected;
    json!({
        "report": report,
        "goals": goals.map(|found| found.goals).unwrap_or_default(),
        "examples": has_examples.then(|| engine.examples(&input).result).flatten(),
        "definitions": engine.definitions(&input).result,
        "marks": marking::marks(source),
        "imports": *imports.borrow(),
    })
}

fn export(source: &Source, checker: Checker) -> Value {
    let mut options = ExportOptions::default();
    options.format = match checker {
        Checker::Certificate => ExportFormat::Certificate,
        Checker::Cuts => ExportFormat::CertificateWithCuts,
        Checker::Lean => ExportFormat::Lean,
    };
    json!(source.engine().export(&source.input(), &options))
}

fn picture(finding: Finding<Drawing>) -> Value {
    json!(finding.map(|drawing| json!({ "output": drawing.output })))
}
