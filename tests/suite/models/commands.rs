//! The command line: formats, exit codes and bad input.

use crate::support::run;

#[test]
fn every_command_speaks_json() {
    let cases: [(&[&str], &str); 10] = [
        (&["model"], "models"),
        (&["model", "draws"], "diproducts"),
        (&["model", "draws", "--laws"], "laws"),
        (&["model", "sets", "--at", "-1"], "object"),
        (&["eval", "examples/half.cgp", "h", "--model", "sets"], "value"),
        (&["idempotents", "-{0, 0 | }"], "idempotents"),
        (&["split", "examples/idempotents.cgp", "e"], "retract"),
        (&["retract", "examples/idempotents.cgp", "turn"], "period"),
        (&["tensor", "examples/half.cgp", "f", "g"], "output"),
        (&["adjoint", "inclusion", "examples/polarized.cgp"], "players"),
    ];
    for (arguments, key) in cases {
        let result = run(&[arguments, &["--format", "json"]].concat(), "");
        let json = result.json();
        assert_eq!((result.code, json["status"].as_str()), (0, Some("valid")), "{arguments:?}");
        assert!(!json[key].is_null(), "{arguments:?}: {json}");
    }
    assert_eq!(run(&["canon", "{0, 0 | }", "--by-splitting", "--format", "json"], "").json()["splittings"]["count"], 1);
}

#[test]
fn a_malformed_model_is_wrong_usage() {
    let deep = format!("{}sets{}", "pos(".repeat(1000), ")".repeat(1000));
    let names = [
        "",
        "set",
        "day",
        "day(4)",
        "day(-1)",
        "chain(0)",
        "chain(129)",
        "sets(1)",
        "pos(",
        "pos()",
        "product(sets)",
        "é(",
        &deep,
    ];
    for name in names {
        let result = run(&["model", name], "");
        assert!(result.code == 2 && result.err.contains("E0701") && result.out.is_empty(), "{name}: {}", result.err);
    }
    assert!(run(&["model", "pos(outcomes)"], "").err.contains("did you mean `outcome`?"));
    assert_eq!(run(&["model", "lattice(nowhere)"], "").code, 2);
    assert_eq!(run(&["model", "--format", "svg"], "").code, 2);
}

#[test]
fn a_mistake_in_a_lattice_is_shown_at_its_place() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("order");
    let wide = (0..200).map(|n| format!("0 < x{n} < 1\n")).collect::<String>();
    let cases = [
        ("# nothing", 1, "1:1: error[E0702]: this lattice has no element"),
        ("a < b\nb < c < a", 1, "2:5: error[E0702]: this order has a cycle"),
        ("a < a", 1, "1:1: error[E0702]: this order has a cycle"),
        ("a < b\na < c", 1, "2:5: error[E0702]: `b` and `c` have no least upper bound"),
        ("0 < a < c < 1\n0 < b < d < 1\na < d\nb < c", 1, "2:5: error[E0702]: `a` and `b` have no least upper bound"),
        ("a <= b", 1, "1:4: error[E0702]: expected the name"),
        ("a <", 1, "1:4: error[E0702]: expected the name"),
        (&wide, 3, "127:5: error[E0502]"),
    ];
    for (text, code, message) in cases {
        std::fs::write(&path, text).unwrap();
        let result = run(&["model", &format!("lattice({})", path.display()), "--format", "short"], "");
        assert!(result.code == code && result.err.contains(message), "{text}: {}", result.err);
    }
}

#[test]
fn a_large_model_keeps_its_order_and_loses_its_tables() {
    let result = run(&["model", "day(2)", "--max-objects", "21"], "");
    assert!(result.code == 3 && result.out.contains("1 < 2") && !result.out.contains("diproducts"), "{}", result.out);
    assert!(
        run(&["model", "product(day(3), day(3))"], "").out.starts_with("product(day(3), day(3)): 4 of its objects")
    );
}
