mod help;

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
fn the_calculator_prints_its_result_first_and_takes_games_that_begin_with_a_minus() {
    for (arguments, code, first_line) in [
        (&["compare", "-1", "-1/2"][..], 0, "<"),
        (&["compare", "--ascii", "-v", "-"], 0, "="),
        (&["outcome", "-{1 | 0}", "--details"], 0, "N"),
        (&["canon", "--1", "--details", "--steps"], 0, "1"),
        (&["canon", "{1 | -1}", "--ascii"], 0, "+-1"),
        (&["canon", "G", "--with", "examples/simplifying.cgp"], 0, "1/2"),
        (&["count", "-1 -> -2"], 0, "0"),
        (&["grundy", "nim(3, 5)"], 0, "6"),
        (&["prove", "-1 -> 0"], 0, "# -1 -> 0"),
        (&["grundy", "1"], 1, ""),
        (&["canon", "1 +"], 1, ""),
        (&["canon", "1 game G = 2"], 1, ""),
        (&["canon", ""], 1, ""),
        (&["canon", "--detials"], 2, ""),
        (&["canon", "0", "--with", "no-such-file.cgp"], 2, ""),
        (&["canon", "0", "--thermograph", "no-such-folder/t.svg"], 2, ""),
        (&["canon", "domineering(8, 8)", "--timeout", "0"], 3, ""),
        (&["canon", "domineering(8, 8)", "--max-memory", "1M"], 3, ""),
        (&["canon", "domineering(8, 8)", "--max-search", "1000"], 3, ""),
    ] {
        let result = run(arguments, "^");
        assert_eq!(
            (result.code, result.out.lines().next().unwrap_or("")),
            (code, first_line),
            "{arguments:?}: {}",
            result.err
        );
    }
    let refuted = run(&["prove", "1 -> 0", "--format", "json"], "");
    assert_eq!((refuted.code, &refuted.json()["result"]), (1, &json!("false")));
    assert_eq!(run(&["check", "-"], refuted.json()["proof"].as_str().unwrap()).code, 0);
    assert_eq!(run(&["check", "-"], &run(&["library"], "").out).code, 0);
}

#[test]
fn a_thermograph_replaces_its_file_and_keeps_names_as_text() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("hot game.svg");
    std::fs::write(&path, "old").unwrap();
    assert_eq!(run(&["canon", "{3 | -1}", "--thermograph", path.to_str().unwrap()], "").out, "{3|-1}\n");
    let svg = std::fs::read_to_string(&path).unwrap();
    assert!(svg.starts_with("<svg") && svg.contains("mean 1, temperature 2") && svg.ends_with("</svg>\n"));
    assert_eq!(folder.path().read_dir().unwrap().count(), 1);
}

#[cfg(target_os = "linux")]
#[test]
fn a_search_stops_below_each_ulimit() {
    for flag in ["-v", "-d"] {
        let script =
            format!("ulimit {flag} 250000; exec '{}' count '1000000000 -> 1000000001'", env!("CARGO_BIN_EXE_cgtproof"));
        let output = std::process::Command::new("sh").args(["-c", &script]).output().unwrap();
        assert_eq!(output.status.code(), Some(3));
        assert!(String::from_utf8_lossy(&output.stderr).contains("memory limit"));
    }
}

/// Each calculator command with its arguments, and the flags that are its own.
const CALCULATOR: [(&[&str], &[&str]); 7] = [
    (&["compare", "*", "0"], &["--proof"]),
    (&["outcome", "*"], &["--proof", "--details"]),
    (&["canon", "*"], &["--proof", "--details", "--steps", "--by-splitting"]),
    (&["prove", "* -> *"], &["--all"]),
    (&["count", "* -> *"], &[]),
    (&["grundy", "*"], &["--proof"]),
    (&["invertible", "*"], &["--proof"]),
];

#[test]
fn a_calculator_flag_changes_the_answer_or_is_refused() {
    for (command, own) in CALCULATOR {
        let plain = run(command, "");
        for flag in ["--proof", "--details", "--steps", "--by-splitting", "--all", "--max-strategies=1"] {
            let flagged = run(&[command, &[flag]].concat(), "");
            if own.contains(&flag) {
                assert!(flagged.code == 0 && flagged.out != plain.out, "{command:?} {flag}");
            } else {
                assert_eq!(flagged.code, 2, "{command:?} {flag}");
            }
        }
    }
}

#[test]
fn the_calculator_shows_warnings_beside_a_valid_answer() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("warning.cgp");
    std::fs::write(&file, "proof p : 0 -> 1 = [ _ => 1 | ]").unwrap();
    for (command, _) in CALCULATOR {
        let with = |format| run(&[command, &["--with", file.to_str().unwrap(), "--format", format]].concat(), "");
        for result in [with("text"), with("short")] {
            assert!(result.code == 0 && result.err.contains("warning[W0217]"), "{command:?}: {}", result.err);
            assert_eq!(result.out, run(command, "").out);
        }
        assert_eq!(with("json").json()["diagnostics"][0]["code"], "W0217");
    }
}

#[test]
fn a_flag_or_an_argument_that_can_have_no_effect_is_reported() {
    let certificate = "tests/compatibility/1/certificates/generators.json";
    for (arguments, code, message) in [
        (&["compare", "-", "-"][..], 2, "only one of the two games"),
        (&["steps", "examples/half.cgp", "h", "--seed", "3"], 0, "`--seed` has no effect"),
        (&["verify", certificate, "--with", "examples/half.cgp"], 0, "`--with` has no effect"),
        (&["--format", "json", "lsp"], 2, "`lsp` has no such format"),
    ] {
        let result = run(arguments, "0");
        assert!(result.code == code && result.err.contains(message), "{arguments:?}: {}", result.err);
    }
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
