//! The course's lessons and solutions.

use std::path::Path;

use cgtproof::classroom::{Grade, Lesson, lessons};
use cgtproof::{Engine, Input, Status};

use crate::Tests;
use crate::support::{accepts, check, codes, files_in, project, read};

pub fn add_to(tests: &mut Tests) {
    let lessons = files_in("course/lessons", "cgp");
    tests.add("has_only_holes", &lessons, has_only_holes_and_gets_no_marks);
    tests.add("has_hints", &lessons, has_hints_for_every_exercise);
    tests.add("gets_full_marks", &files_in("course/solutions", "cgp"), checks_and_gets_full_marks);
    tests.add("is_marked_as_before", &files_in("tests/released-course/lessons", "cgp"), is_marked_as_before);
}

/// The built-in lesson that has this file's name.
fn lesson(path: &Path) -> Lesson {
    lessons().into_iter().find(|lesson| path.ends_with(lesson.file)).expect("no built-in lesson has this name")
}

/// Each exercise's name, with the grade that a text gets for it.
fn grades(sheet: &str, text: &str) -> Vec<(String, Grade)> {
    let engine = Engine::new();
    let sheet = engine.sheet(&Input::text("sheet.cgp", sheet)).unwrap();
    let submission = engine.submission(&sheet, &Input::text("answers.cgp", text), &[]);
    let exercises = sheet.exercises().iter();
    exercises.map(|exercise| (exercise.name().to_owned(), engine.mark(exercise, &submission).grade)).collect()
}

fn has_only_holes_and_gets_no_marks(path: &Path) {
    let text = read(path);
    let (report, grades) = (check(&text), grades(lesson(path).text, &text));
    assert_eq!((report.status, codes(&report)), (Status::Incomplete, vec!["W0501"; grades.len()]));
    assert!(grades.iter().all(|(_, grade)| *grade == Grade::Open), "{grades:?}");
}

fn has_hints_for_every_exercise(path: &Path) {
    let lesson = lesson(path);
    let exercises: Vec<String> = grades(lesson.text, "").into_iter().map(|(name, _)| name).collect();
    assert_eq!(lesson.hints.iter().map(|hints| hints.exercise.clone()).collect::<Vec<_>>(), exercises);
}

fn checks_and_gets_full_marks(path: &Path) {
    let (lesson, solution) = (lesson(path), read(path));
    accepts(&solution);
    let grades = grades(lesson.text, &solution);
    assert!(grades.iter().all(|(_, grade)| *grade == Grade::Ok), "{grades:?}");
    // So the lesson's own assertions hold once it is solved.
    let statements = lesson.text.lines().filter(|line| !line.starts_with('#'));
    for statement in statements.map(|line| line.trim_end_matches([' ', '?'])) {
        assert!(solution.contains(statement), "{statement}");
    }
}

/// A student may still hold a released lesson. However far it is solved, today's lesson must give it the same marks.
fn is_marked_as_before(path: &Path) {
    let (today, released) = (lesson(path), read(path));
    let solution = read(project("tests/released-course/solutions").join(today.file));
    let exercises: Vec<String> = grades(&released, "").into_iter().map(|(name, _)| name).collect();
    for solved in 0..=exercises.len() {
        let start_of_rest = |text: &str| match exercises.get(solved) {
            Some(name) => line_that_defines(name, text),
            None => text.len(),
        };
        let copy = [&solution[..start_of_rest(&solution)], &released[start_of_rest(&released)..]].concat();
        let grade = |place| if place < solved { Grade::Ok } else { Grade::Open };
        let expected: Vec<_> = exercises.iter().enumerate().map(|(place, name)| (name.clone(), grade(place))).collect();
        assert_eq!(grades(today.text, &copy), expected);
    }
    // An answer that a demand refused is still refused.
    assert_eq!(demands(today.text), demands(&released));
}

fn line_that_defines(name: &str, text: &str) -> usize {
    let lines = text.split_inclusive('\n');
    let defines = |line: &str| line.trim_start_matches("rec ").split([' ', '<']).take(2).eq(["proof", name]);
    lines.take_while(|line| !defines(line)).map(str::len).sum()
}

/// Each `# grade:` comment, with the line below it.
fn demands(text: &str) -> Vec<(&str, &str)> {
    text.lines().zip(text.lines().skip(1)).filter(|(line, _)| line.starts_with("# grade:")).collect()
}
