//! The tests that are made from files: cases, examples, lessons, pages and samples.
//!
//! A test is named `PATH::CHECK`, so `cargo test examples/half.cgp` runs every check of that file. The files are
//! found when the tests start, so a new one needs no registration.

mod cases;
mod classics;
mod compatibility;
mod course;
mod pages;
#[path = "../suite/support.rs"]
#[expect(dead_code, reason = "tests/suite uses the rest")]
mod support;

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use libtest_mimic::{Arguments, Trial};

/// The tests that have been found.
#[derive(Default)]
struct Tests(Vec<Trial>);

impl Tests {
    /// Adds one test for each path. The check fails by panicking, as a `#[test]` does.
    fn add(&mut self, name: &str, paths: &[PathBuf], check: fn(&Path)) {
        for path in paths {
            let path = path.clone();
            self.0.push(Trial::test(format!("{}::{name}", name_in_project(&path)), move || {
                check(&path);
                Ok(())
            }));
        }
    }
}

/// A path from the project's root, with `/` between its parts on every platform.
fn name_in_project(path: &Path) -> String {
    let parts = path.strip_prefix(support::project("")).unwrap().iter();
    parts.map(|part| part.to_str().unwrap()).collect::<Vec<_>>().join("/")
}

fn main() -> ExitCode {
    let mut tests = Tests::default();
    cases::add_to(&mut tests);
    classics::add_to(&mut tests);
    compatibility::add_to(&mut tests);
    course::add_to(&mut tests);
    pages::add_to(&mut tests);
    libtest_mimic::run(&Arguments::from_args(), tests.0).exit_code()
}
