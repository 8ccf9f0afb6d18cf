//! The samples of each format under tests/compatibility. They are never edited: a later release must still read the
//! inputs, and still print all that the outputs hold.

use cgtproof::{Engine, Input, NormalizeOptions, Status};
use serde_json::Value;

use crate::support::{binary, files_in, finish, project, read, rendered};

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

#[test]
fn each_file_is_valid_under_the_built_in_rules_and_under_its_rules_file() {
    for path in files_in("tests/compatibility/1/files", "cgp") {
        for rules in [None, Some(Input::path(project("tests/compatibility/1/files/all.rules")))] {
            let mut options = NormalizeOptions::default();
            options.rules = rules;
            let report = Engine::new().normalize(&Input::path(&path), &options);
            assert!(report.status == Status::Valid && report.diagnostics.is_empty(), "{}", rendered(&report));
        }
    }
}

#[test]
fn each_command_prints_what_it_did_and_each_certificate_confirms_what_it_did() {
    let samples = files_in("tests/compatibility/1/output", "json");
    for certificate in files_in("tests/compatibility/1/certificates", "json") {
        let name = format!("verify-{}", certificate.file_name().unwrap().to_str().unwrap());
        assert!(samples.iter().any(|sample| sample.ends_with(&name)), "{name}");
    }
    for path in samples {
        let sample: Value = serde_json::from_str(&read(&path)).unwrap();
        let arguments = sample["arguments"].as_array().unwrap().iter().map(|argument| argument.as_str().unwrap());
        let run = finish(
            binary().args(arguments).args(["--format", "json"]).current_dir(project("tests/compatibility/1")),
            b"",
        );
        assert!(
            sample["exit"] == run.code && holds(&run.json(), &sample["prints"], false),
            "{}\n{}",
            path.display(),
            run.out
        );
    }
}

#[test]
fn a_lost_key_or_a_changed_result_would_show() {
    let old = serde_json::json!({"result": "<", "notes": ["a"]});
    let judge = |new: &str| holds(&serde_json::from_str(new).unwrap(), &old, false);
    assert!(judge(r#"{"result": "<", "notes": ["b", "c"], "more": 1}"#));
    assert!(
        !judge(r#"{"result": ">", "notes": ["a"]}"#)
            && !judge(r#"{"result": "<"}"#)
            && !judge(r#"{"result": "<", "notes": [1]}"#)
    );
}
