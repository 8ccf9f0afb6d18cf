//! Marks a file as `cgtproof grade` does, and makes the handout of a solved sheet.

use std::rc::Rc;
use std::time::Duration;

use cgtproof::classroom::{Gradebook, SheetError};
use cgtproof::{Interruption, Watch};
use serde_json::{Value, json};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::source::{Imports, Source};

/// What `grade` allows for one answer.
const TIMEOUT: Duration = Duration::from_secs(5);

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = performance, js_name = now)]
    fn milliseconds() -> f64;
}

struct Stopwatch {
    start: f64,
}

impl Watch for Stopwatch {
    fn poll(&self, _: u64) -> Result<(), Interruption> {
        let is_late = milliseconds() - self.start > TIMEOUT.as_secs_f64() * 1000.0;
        if is_late { Err(Interruption::Timeout(TIMEOUT)) } else { Ok(()) }
    }
}

fn has_no_exercises(error: &SheetError) -> bool {
    error.message.contains(": there are no exercises")
}

/// A student's own copy would be marked without that demand, where `grade` refuses the sheet.
fn has_flawed_demand(source: &Source) -> bool {
    source.engine().sheet(&source.input()).is_err_and(|error| error.diagnostics.is_empty())
}

/// The marks against the text that was handed out. If that is no sheet, the file's own comments say what counts.
/// A file without exercises, or with a demand that cannot be read, gives null.
pub fn marks(source: &Source) -> Value {
    let engine = source.engine();
    let handed_out = source.sheet().and_then(|input| engine.sheet(&input).ok()).map(|sheet| {
        let submission = engine.submission(&sheet, &source.input(), &[]);
        (sheet, submission)
    });
    let is_handed_out = handed_out.is_some();
    let own_copy = || engine.own_copy(&source.input()).filter(|_| !has_flawed_demand(source));
    let Some((sheet, submission)) = handed_out.or_else(own_copy) else { return Value::Null };
    let exercises = sheet.exercises().iter();
    let timed = || source.engine().watch(Rc::new(Stopwatch { start: milliseconds() }));
    let mut book = Gradebook::new(&sheet);
    book.add(&source.file, exercises.clone().map(|exercise| timed().mark(exercise, &submission)).collect());
    let hints: Vec<_> = exercises.map(|exercise| sheet.hints(exercise.name())).collect();
    json!({ "book": book, "hints": hints, "is_handed_out": is_handed_out })
}

/// What students may be given of a file: its handout, or all of it if it has no exercises.
pub fn handout(source: &Source) -> Value {
    let imports = Imports::default();
    let (text, notes, is_sheet) = match source.engine_noting(imports.clone()).handout(&source.input()) {
        Ok(handout) => (handout.text, handout.notes, true),
        Err(error) if has_no_exercises(&error) => (source.text.clone(), Vec::new(), false),
        Err(error) => return json!(error),
    };
    json!({ "text": text, "notes": notes, "is_sheet": is_sheet, "imports": *imports.borrow() })
}
