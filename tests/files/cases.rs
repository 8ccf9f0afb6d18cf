//! The files under tests/cases, examples and library. A case's folder says what is expected of it.

use std::path::{Path, PathBuf};

use cgtproof::ExportFormat::{Certificate, CertificateWithCuts};
use cgtproof::{ClaimKind, Engine, ExportOptions, Input, Limits, NormalizeOptions, Outcome, Status};

use crate::Tests;
use crate::support::{files_in, fixed_point, read, rendered};

pub fn add_to(tests: &mut Tests) {
    let (mut accepted, mut rejected, mut traps) = (Vec::new(), Vec::new(), Vec::new());
    for path in files_in("tests/cases", "cgp") {
        match path.parent().unwrap().file_name().unwrap().to_str().unwrap() {
            "accept" => accepted.push(path),
            "reject" => rejected.push(path),
            "traps" => traps.push(path),
            _ => tests.add("is_imported", &[path], is_imported),
        }
    }
    tests.add("is_rejected", &rejected, is_rejected_on_the_marked_line);
    tests.add("fails_as_marked", &traps, fails_for_the_reasons_that_it_marks);

    accepted.extend(files_in("examples", "cgp"));
    tests.add("checks_and_normalizes", &accepted, checks_and_normalizes);
    // The families claim nothing, and the modules of theorems import them.
    let modules: Vec<PathBuf> = files_in("library", "cgp")
        .into_iter()
        .filter(|path| !path.ends_with("families.cgp") && !path.ends_with("operators.cgp"))
        .collect();
    tests.add("checks_and_normalizes", &modules, checks_and_normalizes);

    let exported = [accepted, files_in("course/solutions", "cgp"), files_in("tests/suite/export", "cgp")].concat();
    tests.add("is_confirmed", &exported, is_confirmed_with_and_without_its_cuts);

    let limited: Vec<PathBuf> =
        [files_in("tests/compatibility/1/files", "cgp"), files_in("tests/cases/loopy/accept", "cgp")].concat();
    tests.add("no_limit_makes_it_wrong", &limited, no_limit_makes_it_wrong);
}

fn checks_and_normalizes(path: &Path) {
    let report = Engine::new().check(&Input::path(path));
    assert_eq!(report.status, Status::Valid, "{}", rendered(&report));
    assert!(report.diagnostics.is_empty(), "{}", rendered(&report));
    assert!(!report.verdicts.is_empty(), "the file claims nothing");
    fixed_point(Engine::new().normalize(&Input::path(path), &NormalizeOptions::default()));
}

/// There is one diagnostic, on the line that says `<- rejected`.
fn is_rejected_on_the_marked_line(path: &Path) {
    let marked = read(path).lines().position(|line| line.contains("<- rejected")).expect("no line is marked") + 1;
    let report = Engine::new().normalize(&Input::path(path), &NormalizeOptions::default());
    let lines: Vec<usize> =
        report.diagnostics.iter().map(|diagnostic| diagnostic.location.as_ref().unwrap().line).collect();
    assert_eq!(
        (report.status, lines, &report.output),
        (Status::Rejected, vec![marked], &None),
        "{}",
        rendered(&report)
    );
}

/// Each reason in a comment `# <- reason, reason` of a trap, with its line.
fn marked_reasons(text: &str) -> Vec<(usize, String)> {
    let marked = (1..).zip(text.lines()).filter_map(|(number, line)| Some((number, line.split_once("# <- ")?.1)));
    let each = |reasons: &str| match reasons.starts_with("rests on") {
        true => vec![reasons.to_owned()],
        false => reasons.split(", ").map(str::to_owned).collect(),
    };
    marked.flat_map(|(number, reasons)| each(reasons).into_iter().map(move |reason| (number, reason))).collect()
}

/// A trap tries to prove something false. It marks each diagnostic that stops it with its code, and no other may
/// come. Its last claim is not valid, unless that is marked with the assumptions that it must own up to.
fn fails_for_the_reasons_that_it_marks(path: &Path) {
    let (report, text) = (Engine::new().check(&Input::path(path)), read(path));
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
    assert!(!reasons.is_empty(), "nothing stops the trap");
    assert_eq!(reasons, marked_reasons(&text), "{}", rendered(&report));
}

/// A file in any other folder must be there for a case to import, or no test would read it.
fn is_imported(path: &Path) {
    let name = path.file_name().unwrap().to_str().unwrap();
    let imports_it = |case: &PathBuf| read(case).lines().any(|line| line.starts_with("import") && line.contains(name));
    assert!(
        files_in("tests/cases", "cgp").iter().any(imports_it),
        "no case imports this file; a case belongs in a folder named accept, reject or traps"
    );
}

fn is_confirmed_with_and_without_its_cuts(path: &Path) {
    let (engine, input) = (Engine::new(), Input::path(path));
    let mut verdicts = engine.check(&input).verdicts;
    verdicts.retain(|verdict| verdict.kind != ClaimKind::Assertion && !verdict.has_provisos);
    for format in [Certificate, CertificateWithCuts] {
        let mut options = ExportOptions::default();
        options.format = format;
        let finding = engine.export(&input, &options);
        assert_eq!(finding.status, Status::Valid, "{:?}", finding.diagnostics);
        let exported = finding.result.unwrap();
        let has = |name: String| exported.proofs.contains(&name) || exported.theorems.contains(&name);
        for name in verdicts.iter().map(|verdict| verdict.name.as_ref().unwrap()) {
            assert!(has(name.clone()) || (has(format!("{name}.1")) && has(format!("{name}.2"))), "{name}");
        }

        let finding = engine.verify(&Input::text("test.json", &*exported.output));
        let confirmation = finding.result.unwrap_or_else(|| panic!("{}\n{}", exported.output, finding.diagnostics[0]));
        assert_eq!(confirmation.proofs.len(), exported.proofs.len());
        assert!(exported.theorems.iter().all(|name| confirmation.theorems.iter().any(|theorem| theorem.name == *name)));
    }
}

fn no_limit_makes_it_wrong(path: &Path) {
    for most in [0, 1, 2, 5, 20, 100] {
        let (mut positions, mut terms, mut steps) = (Limits::default(), Limits::default(), Limits::default());
        positions.positions = most;
        terms.terms = most;
        steps.steps = most;
        for limits in [positions, terms, steps] {
            let report = Engine::new().limits(limits.clone()).check(&Input::path(path));
            assert!(report.status <= Status::Incomplete, "{limits:?}\n{}", rendered(&report));
        }
    }
}
