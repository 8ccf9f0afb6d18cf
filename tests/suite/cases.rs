//! The files under tests/cases and examples.

use cgtproof::{Engine, Input, NormalizeOptions, Status};

use crate::support::{files_in, fixed_point, read, rendered};

fn cases(kind: &str) -> impl Iterator<Item = std::path::PathBuf> {
    files_in("tests/cases", "cgp").into_iter().filter(move |path| path.parent().unwrap().ends_with(kind))
}

#[test]
fn accepted_files_and_examples_check_and_normalize() {
    for path in cases("accept").chain(files_in("examples", "cgp")).chain(files_in("library", "cgp")) {
        let report = Engine::new().check(&Input::path(&path));
        assert_eq!(report.status, Status::Valid, "{}", rendered(&report));
        assert!(report.diagnostics.is_empty() && !report.verdicts.is_empty(), "{}", path.display());
        fixed_point(Engine::new().normalize(&Input::path(&path), &NormalizeOptions::default()));
    }
}

#[test]
fn rejected_files_have_one_diagnostic_on_the_marked_line() {
    for path in cases("reject") {
        let marked = read(&path).lines().position(|line| line.contains("<- rejected")).unwrap() + 1;
        let report = Engine::new().normalize(&Input::path(&path), &NormalizeOptions::default());
        let lines: Vec<usize> =
            report.diagnostics.iter().map(|diagnostic| diagnostic.location.as_ref().unwrap().line).collect();
        assert_eq!(
            (report.status, lines, &report.output),
            (Status::Rejected, vec![marked], &None),
            "{}",
            rendered(&report)
        );
    }
}

#[test]
fn no_trap_is_valid() {
    for path in files_in("tests/cases/traps", "cgp") {
        assert_ne!(Engine::new().check(&Input::path(&path)).status, Status::Valid, "{}", path.display());
    }
}
