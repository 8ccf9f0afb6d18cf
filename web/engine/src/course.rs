//! Marks a lesson as `cgtproof learn` does.

use cgtproof::classroom::lessons;
use cgtproof::{Engine, Input};
use serde_json::{Value, json};

/// A mark for each exercise of the lesson with this file name.
pub fn marks(engine: &Engine, file: &str, text: &str) -> Value {
    let lesson = lessons().into_iter().find(|lesson| lesson.file == file);
    let Some(sheet) = lesson.and_then(|lesson| engine.sheet(&Input::text(lesson.file, lesson.text)).ok()) else {
        return json!([]);
    };
    let submission = engine.submission(&sheet, &crate::input(text), &[]);
    let exercises = sheet.exercises().iter();
    exercises.map(|exercise| json!({ "name": exercise.name(), "mark": engine.mark(exercise, &submission) })).collect()
}
