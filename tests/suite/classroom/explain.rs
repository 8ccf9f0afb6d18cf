use cgtproof::classroom::explain;

use crate::documentation::all_codes;
use crate::support::run;

#[test]
fn a_code_may_be_mistyped() {
    for typed in ["E0203", "e203", "203", "EO2O3", "W0203", " error[E0203]: ", "[e0203]", "E-203"] {
        assert_eq!(explain(typed).unwrap().code, "E0203", "{typed}");
    }
    assert_eq!(explain("E0501").unwrap().code, "W0501");
}

#[test]
fn an_unknown_code_gets_near_ones() {
    let near = |typed| explain(typed).unwrap_err().iter().map(|page| page.code).collect::<Vec<_>>();
    assert!(near("E2003").contains(&"E0203"));
    assert!(near("E0300").contains(&"E0301"));
    assert!(near("Hole").contains(&"W0501"));
    assert!(near("E99999999999999999999").is_empty());
    let unknown = run(&["explain", "E0300"], "");
    assert!(unknown.code == 2 && unknown.err.contains("E0301"), "{}", unknown.err);
}

#[test]
fn without_a_code_all_are_listed() {
    assert_eq!(run(&["explain"], "").out.lines().count(), all_codes().len());
    assert_eq!(run(&["explain", "e203", "--format", "json"], "").json()["code"], "E0203");
}
