use std::collections::BTreeSet;

use cgtproof::classroom::{Lesson, lessons};

use super::Folder;
use crate::support::{files_in, read};

#[test]
fn every_lesson_is_embedded_with_its_solution() {
    let on_disk = |folder| files_in(folder, "cgp").iter().map(read).collect::<Vec<_>>();
    let embedded = |part: fn(&Lesson) -> &str| -> Vec<_> {
        lessons().iter().map(|lesson| part(lesson).replace("\r\n", "\n")).collect()
    };
    assert_eq!(embedded(|lesson| lesson.text), on_disk("course/lessons"));
    assert_eq!(embedded(|lesson| lesson.solution), on_disk("course/solutions"));
}

#[test]
fn every_exercise_has_a_name_of_its_own() {
    let mut names = BTreeSet::new();
    for hints in lessons().into_iter().flat_map(|lesson| lesson.hints) {
        assert!(names.insert(hints.exercise.clone()), "{}", hints.exercise);
    }
}

#[test]
fn learn_keeps_a_students_work_and_counts_it() {
    let (folder, all) = (Folder::with(&[]), lessons());
    let path = |lesson: &Lesson| format!("my course/{}", lesson.file);
    assert_eq!(folder.run(&["learn", "my course"]).code, 0);
    assert!(all.iter().all(|lesson| folder.run(&["check", &path(lesson)]).code == 3));
    assert!(!folder.path("my course/solutions").exists());

    folder.write(&path(&all[0]), all[0].solution);
    folder.write("my course/README.md", "notes");
    std::fs::remove_file(folder.path(path(&all[1]))).unwrap();
    let json = folder.run(&["learn", "my course", "--solutions", "--format", "json"]).json();
    let first = |place: usize| {
        (json["lessons"][place]["written"].as_bool(), json["lessons"][place]["exercises"][0]["grade"].as_str())
    };
    assert_eq!([first(0), first(1)], [(Some(false), Some("ok")), (Some(true), Some("open"))]);
    assert_eq!(std::fs::read_to_string(folder.path(path(&all[0]))).unwrap(), all[0].solution);
    assert_eq!(read(folder.path("my course/README.md")), "notes");
    assert_eq!(folder.run(&["check", &format!("my course/solutions/{}", all[1].file)]).code, 0);
}

#[test]
fn learn_reports_what_it_cannot_do() {
    let folder = Folder::with(&[("taken", "work")]);
    let run = folder.run(&["learn", "taken"]);
    assert!(run.code == 2 && run.err.contains("cannot write"), "{}", run.err);
    assert_eq!(read(folder.path("taken")), "work");
    let run = folder.run(&["learn", "--hint", "up_win"]);
    assert!(run.code == 2 && run.err.contains("`up_wins`"), "{}", run.err);
}

#[test]
fn hints_come_one_level_at_a_time() {
    let hints = |level| {
        let json = Folder::with(&[]).run(&["learn", "--hint", "up_wins", "--level", level, "--format", "json"]).json();
        json["hints"].as_array().unwrap().len()
    };
    assert_eq!(["1", "2", "9"].map(hints), [1, 2, 2]);
}
