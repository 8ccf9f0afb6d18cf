use std::collections::HashMap;
use std::io;
use std::path::{Path, PathBuf};

use cgtproof::{Engine, Files, Input, NormalizeOptions, Outcome, Report, Status};

use crate::support::{codes, fixed_point, rendered};

struct Memory(HashMap<PathBuf, String>);

impl Files for Memory {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        self.0.get(&self.identify(path)).map(|text| text.clone().into()).ok_or(io::ErrorKind::NotFound.into())
    }
}

fn engine(files: &[(&str, &str)]) -> Engine {
    Engine::new().files(Memory(files.iter().map(|&(path, text)| (path.into(), text.into())).collect()))
}

fn normalize(files: &[(&str, &str)]) -> Report {
    engine(files).normalize(&Input::path(files[0].0), &NormalizeOptions::default())
}

#[test]
fn imports_are_relative_transitive_and_read_once() {
    let output = fixed_point(normalize(&[
        ("main.cgp", r#"import "lib/a.cgp"  import "lib\b.cgp"  proof h : 0 -> 1 = f ; g  proof k : G -> G = 1"#),
        ("lib/a.cgp", r#"import "../base.cgp"  proof f : 0 -> G = [| σ₁·1]"#),
        ("lib/b.cgp", r#"import "./../base.cgp"  proof g : G -> 1 = [σ₁·1 |]"#),
        ("base.cgp", "game G = 1/2"),
    ]));
    assert!(
        output.starts_with("game G = 1/2\n")
            && output.contains("proof h : 0 -> 1 = [ | ]")
            && !output.contains("import")
    );
}

#[test]
fn a_cycle_is_one_error() {
    let report = normalize(&[
        ("a.cgp", r#"import "b.cgp" proof p : 1 -> 0 = q"#),
        ("b.cgp", r#"import "a.cgp" proof q : 1 -> 0 = p"#),
    ]);
    assert_eq!((report.status, codes(&report)), (Status::Rejected, vec!["E0007"]));
    assert_eq!(report.verdicts[0].status, Outcome::Blocked);
    assert_eq!(codes(&normalize(&[("a.cgp", r#"import "./a.cgp""#)])), ["E0007"]);
}

#[test]
fn a_missing_file_is_reported_at_its_import_and_its_names_are_not() {
    let report = normalize(&[("main.cgp", "\nimport \"gone.cgp\"  proof p : 0 -> G = f")]);
    assert_eq!((report.status, codes(&report)), (Status::Error, vec!["E0001"]));
    assert_eq!(
        (report.diagnostics[0].location.as_ref().unwrap().line, report.verdicts[0].status),
        (2, Outcome::Blocked)
    );
}

#[test]
fn a_mistake_in_an_import_rejects_the_file_even_if_it_is_not_used() {
    let report =
        normalize(&[("main.cgp", r#"import "lib.cgp" proof p : 0 -> 0 = 1"#), ("lib.cgp", "proof bad : 1 -> 0 = 1")]);
    assert_eq!((report.status, report.verdicts[0].status), (Status::Rejected, Outcome::Valid));
    assert_eq!(report.diagnostics[0].location.as_ref().unwrap().file, "lib.cgp");
}

#[test]
fn a_file_sees_only_what_it_imports() {
    let report = normalize(&[("main.cgp", r#"game G = 1  import "lib.cgp""#), ("lib.cgp", "proof p : 0 -> G = [|]")]);
    assert!(rendered(&report).contains("does not import"));
    let report = normalize(&[("main.cgp", r#"import "lib.cgp"  game G = 1"#), ("lib.cgp", "game G = 1")]);
    assert_eq!(codes(&report), ["E0102"]);
}

#[test]
fn a_built_in_name_keeps_its_meaning_in_a_file_that_does_not_shadow_it() {
    let output = fixed_point(normalize(&[
        ("main.cgp", r#"game Tiny(x) = x  import "lib.cgp"  proof p : Tiny(1) -> 1 = 1"#),
        ("lib.cgp", "proof q : Tiny(1) -> {0 || 0 | -1} = 1"),
    ]));
    assert!(output.contains("proof p : Tiny1(1) -> 1"), "{output}");
}

#[test]
fn with_brings_definitions_into_scope() {
    let report =
        engine(&[("lib.cgp", "game G = 1")]).with("lib.cgp").check(&Input::text("main.cgp", "proof p : 0 -> G = [|]"));
    assert_eq!(report.status, Status::Valid);
}
