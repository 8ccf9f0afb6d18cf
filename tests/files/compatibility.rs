//! The samples of each format under tests/compatibility. They are never edited: a later release must still read the
//! inputs, and still print all that the outputs hold.

use std::path::Path;

use cgtproof::{Engine, Input, NormalizeOptions, Status};
use serde_json::Value;

use crate::Tests;
use crate::support::{binary, files_in, finish, project, read, rendered};

pub fn add_to(tests: &mut Tests) {
    tests.add("is_valid", &files_in("tests/compatibility/1/files", "cgp"), is_valid_under_both_sets_of_rules);
    tests.add("has_a_sample", &files_in("tests/compatibility/1/certificates", "json"), has_a_sample_of_verify);
    tests.add("is_printed", &files_in("tests/compatibility/1/output", "json"), is_still_printed);
    tests.add("a_change_would_show", &[project("tests/compatibility")], |_| a_change_would_show());
}

/// Wording, layout and counts of work may change. Their keys and types may not.
const FREE_KEYS: &str =
    "message notes labels moves remarks reason meaning measure truth title markdown text output proof stats rules";

fn holds(new: &Value, old: &Value, is_free: bool) -> bool {
    match (new, old) {
        (Value::Object(new), Value::Object(old)) => old.iter().all(|(key, old)| {
            new.get(key).is_some_and(|new| holds(new, old, is_free || FREE_KEYS.split(' ').any(|free| free == key)))
        }),
        (Value::Array(new), Value::Array(old)) => {
            (is_free || new.len() == old.len()) && new.iter().zip(old).all(|(new, old)| holds(new, old, is_free))
        }
        _ if is_free => std::mem::discriminant(new) == std::mem::discriminant(old),
        _ => new == old,
    }
}

/// The built-in rules, and the sample of a rules file.
fn is_valid_under_both_sets_of_rules(path: &Path) {
    for rules in [None, Some(Input::path(project("tests/compatibility/1/files/all.rules")))] {
        let mut options = NormalizeOptions::default();
        options.rules = rules;
        let report = Engine::new().normalize(&Input::path(path), &options);
        assert!(report.status == Status::Valid && report.diagnostics.is_empty(), "{}", rendered(&report));
    }
}

fn has_a_sample_of_verify(certificate: &Path) {
    let name = certificate.file_name().unwrap().to_str().unwrap();
    assert!(project(&format!("tests/compatibility/1/output/verify-{name}")).exists());
}

fn is_still_printed(path: &Path) {
    let sample: Value = serde_json::from_str(&read(path)).unwrap();
    let arguments = sample["arguments"].as_array().unwrap().iter().map(|argument| argument.as_str().unwrap());
    let run =
        finish(binary().args(arguments).args(["--format", "json"]).current_dir(project("tests/compatibility/1")), b"");
    assert_eq!(sample["exit"], run.code, "{}", run.out);
    assert!(holds(&run.json(), &sample["prints"], false), "{}", run.out);
}

/// `holds` notices a lost key, a changed type and a changed result.
fn a_change_would_show() {
    let old = serde_json::json!({"result": "<", "notes": ["a"]});
    let judge = |new: &str| holds(&serde_json::from_str(new).unwrap(), &old, false);
    assert!(judge(r#"{"result": "<", "notes": ["b", "c"], "more": 1}"#));
    assert!(
        !judge(r#"{"result": ">", "notes": ["a"]}"#)
            && !judge(r#"{"result": "<"}"#)
            && !judge(r#"{"result": "<", "notes": [1]}"#)
    );
}
