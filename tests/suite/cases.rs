//! The files under tests/cases and examples.

use cgtproof::{Engine, Input, NormalizeOptions, Outcome, Status};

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

/// Each comment `# <- reason` of a trap, with its line.
fn marked_reasons(text: &str) -> Vec<(usize, String)> {
    let marked = (1..).zip(text.lines()).filter_map(|(number, line)| Some((number, line.split_once("# <- ")?.1)));
    marked.map(|(number, reason)| (number, reason.to_owned())).collect()
}

/// A trap tries to prove something false. It marks each diagnostic that stops it with its code, and no other may
/// come. Its last claim is not valid, unless that is marked with the assumptions that it must own up to.
#[test]
fn each_trap_fails_for_the_reasons_that_it_marks() {
    for path in cases("traps") {
        let (report, text) = (Engine::new().check(&Input::path(&path)), read(&path));
        let import = text.lines().position(|line| line.starts_with("import")).map_or(0, |index| index + 1);
        let reasons = report.diagnostics.iter().map(|diagnostic| match diagnostic.location.as_ref().unwrap() {
            place if place.file == report.file => (place.line, diagnostic.code.to_owned()),
            _ => (import, format!("{} in the import", diagnostic.code)),
        });
        let mut reasons: Vec<_> = reasons.collect();
        let last = report.verdicts.last().unwrap();
        if last.status == Outcome::Valid {
            reasons.push((last.location.line, format!("rests on {}", last.rests_on.join(", "))));
        } else {
            assert_ne!(report.status, Status::Valid);
        }
        reasons.sort();
        assert!(!reasons.is_empty(), "{}", path.display());
        assert_eq!(reasons, marked_reasons(&text), "{}\n{}", path.display(), rendered(&report));
    }
}
