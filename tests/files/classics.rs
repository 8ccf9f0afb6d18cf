//! The textbook equations in examples/, which must stay readable: no search, and no move by number.

use std::path::Path;

use crate::Tests;
use crate::support::{accepts, project, read};

/// Each file, with the equation that it proves.
const CLASSICS: [(&str, &str); 4] = [
    ("examples/two-halves.cgp", "1/2 + 1/2 = 1"),
    ("examples/nim-sum.cgp", "*2 + *3 = *"),
    ("examples/upstart.cgp", "{0 | ↑} = ↑ + ↑ + *"),
    ("examples/domineering-2x3.cgp", "domineering(2, 3) = {2 | -1/2}"),
];

pub fn add_to(tests: &mut Tests) {
    tests.add("is_proved_by_hand", &CLASSICS.map(|(file, _)| project(file)), is_proved_with_no_auto_and_no_index);
}

fn is_proved_with_no_auto_and_no_index(path: &Path) {
    let (_, equation) = CLASSICS.into_iter().find(|(file, _)| path.ends_with(file)).unwrap();
    let text = read(path);
    accepts(&text);
    let code: String = text.lines().filter(|line| !line.starts_with('#')).collect();
    assert!(code.contains(&format!(" : {equation} :=")), "{equation}");
    assert!(!text.contains("auto") && !text.contains("assume") && !text.contains("import"));
    for spelling in ["σ", "π", "sigma", "pi"] {
        assert!(code.split(spelling).skip(1).all(|after| after.starts_with('<')), "a {spelling} has an index");
    }
}
