use serde_json::json;

use crate::support::{binary, finish, run};

const VALID: &str = "tests/cases/core/accept/first-proofs.cgp";
const REJECTED: &str = "tests/cases/core/reject/missing-reply.cgp";
const HOLE: &str = "proof p : 0 -> 1 = ?";

#[test]
fn exit_codes() {
    for command in ["check", "normalize"] {
        for (file, code) in
            [(VALID, 0), (REJECTED, 1), ("no-such-file.cgp", 2), ("tests", 2), ("--no-such-flag", 2), ("-", 3)]
        {
            assert_eq!(run(&[command, file], HOLE).code, code, "{command} {file}");
        }
    }
    assert_eq!(run(&[], "").code, 2);
    assert_eq!(run(&["check", "-", VALID], HOLE).code, 3);
    assert_eq!(run(&["check", REJECTED, "-", VALID], HOLE).code, 1);
    assert_eq!(run(&["check", "no-such-file.cgp", REJECTED], "").code, 2);
    assert_eq!(run(&["normalize", VALID, "--rules", "no-such.rules"], "").code, 2);
    assert_eq!(run(&["normalize", VALID, "--max-steps", "1"], "").code, 3);
}

#[test]
fn results_go_to_standard_output_and_all_else_to_standard_error() {
    let rejected = run(&["normalize", REJECTED], "");
    assert!(rejected.out.is_empty() && rejected.err.starts_with("error[E0203]"));
    let (plain, counted) = (run(&["normalize", VALID], ""), run(&["normalize", VALID, "--stats"], ""));
    assert!(plain.err.is_empty() && plain.out == counted.out && counted.err.contains("rewrites"));
}

#[test]
fn short_diagnostics_take_one_line() {
    let result = run(&["check", "--format", "short", REJECTED], "");
    assert_eq!(
        result.err,
        format!("{REJECTED}:2:3: error[E0203]: Right has a move that this strategy does not answer\n")
    );
}

#[test]
fn json_has_verdicts_diagnostics_output_and_statistics() {
    let checked = run(&["check", "-", "--format", "json"], "proof p : 0 ~> 0 = σ₁·1\nassert p = p");
    let file = &checked.json()["files"][0];
    assert_eq!((checked.code, checked.err.as_str(), &checked.json()["status"]), (1, "", &json!("rejected")));
    assert_eq!([&file["results"][0]["name"], &file["results"][0]["sequent"]], ["p", "0 ~> 0"]);
    assert_eq!([&file["results"][1]["status"], &file["results"][1]["depends_on"]], ["blocked", "p"]);
    assert_eq!([&file["diagnostics"][0]["code"], &file["diagnostics"][0]["column"]], [&json!("E0206"), &json!(20)]);

    let normalized = run(&["--format", "json", "normalize", "-", "--stats"], "proof p : 0 -> 1 = [|] ; 1").json();
    assert_eq!(normalized["output"], "proof p : 0 -> 1 = [ | ]\n");
    assert_eq!(normalized["stats"]["rewrites"][0], json!({ "rule": "id-right", "count": 1 }));
    assert_eq!([&normalized["stats"]["cuts_before"], &normalized["stats"]["cuts_after"]], [1, 0]);

    assert_eq!(
        run(&["rules", "--format", "json"], "").json()["rules"][0],
        json!({ "name": "id-right", "rule": "f ; 1 ⇒ f" })
    );
    assert_eq!(run(&["check", "--format", "json", "no-such-file.cgp"], "").json()["status"], "error");
}

#[test]
fn a_pipe_gets_no_colour_unless_it_is_asked_for() {
    assert!(!run(&["check", REJECTED], "").err.contains('\u{1B}'));
    assert!(run(&["check", REJECTED, "--color", "always"], "").err.contains('\u{1B}'));
}

#[test]
fn a_closed_pipe_is_no_error() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let result = finish(binary().args(["normalize", VALID]).stdout(writer), b"");
    assert_eq!((result.code, result.err.as_str()), (0, ""));
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_an_error_and_a_device_is_no_import() {
    let result = finish(binary().args(["normalize", VALID]).stdout(std::fs::File::create("/dev/full").unwrap()), b"");
    assert!(result.code == 2 && result.err.contains("cannot write"));
    assert!(run(&["check", "-"], "import \"/dev/zero\"").err.contains("not a regular file"));
}
