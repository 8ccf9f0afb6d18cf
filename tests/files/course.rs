//! The course's lessons and solutions.

use std::path::Path;

use cgtproof::classroom::{Grade, Lesson, lessons};
use cgtproof::{Engine, Input, Status};

use crate::Tests;
use crate::support::{accepts, check, codes, files_in, read};

pub fn add_to(tests: &mut Tests) {
    let lessons = files_in("course/lessons", "cgp");
    tests.add("has_only_holes", &lessons, has_only_holes_and_gets_no_marks);
    tests.add("has_hints", &lessons, has_hints_for_every_exercise);
    tests.add("gets_full_marks", &files_in("course/solutions", "cgp"), checks_and_gets_full_marks);
}

/// The built-in lesson that has this file's name.
fn lesson(path: &Path) -> Lesson {
    lessons().into_iter().find(|lesson| path.ends_with(lesson.file)).expect("no built-in lesson has this name")
}

/// Each exercise's name, with the grade that a text gets for it.
fn grades(lesson: &Lesson, text: &str) -> Vec<(String, Grade)> {
    let engine = Engine::new();
    let sheet = engine.sheet(&Input::text(lesson.file, lesson.text)).unwrap();
    let submission = engine.submission(&sheet, &Input::text("answers.cgp", text), &[]);
    let exercises = sheet.exercises().iter();
    exercises.map(|exercise| (exercise.name().to_owned(), engine.mark(exercise, &submission).grade)).collect()
}

fn has_only_holes_and_gets_no_marks(path: &Path) {
    let text = read(path);
    let (report, grades) = (check(&text), grades(&lesson(path), &text));
    assert_eq!((report.status, codes(&report)), (Status::Incomplete, vec!["W0501"; grades.len()]));
    assert!(grades.iter().all(|(_, grade)| *grade == Grade::Open), "{grades:?}");
}

fn has_hints_for_every_exercise(path: &Path) {
    let lesson = lesson(path);
    let exercises: Vec<String> = grades(&lesson, "").into_iter().map(|(name, _)| name).collect();
    assert_eq!(lesson.hints.iter().map(|hints| hints.exercise.clone()).collect::<Vec<_>>(), exercises);
}

fn checks_and_gets_full_marks(path: &Path) {
    let (lesson, solution) = (lesson(path), read(path));
    accepts(&solution);
    let grades = grades(&lesson, &solution);
    assert!(grades.iter().all(|(_, grade)| *grade == Grade::Ok), "{grades:?}");
    // So the lesson's own assertions hold once it is solved.
    let statements = lesson.text.lines().filter(|line| !line.starts_with('#'));
    for statement in statements.map(|line| line.trim_end_matches([' ', '?'])) {
        assert!(solution.contains(statement), "{statement}");
    }
}
