use std::collections::BTreeSet;

use cgtproof::classroom::{explain, explanations};

use crate::documentation::{all_codes, run_page};
use crate::support::{files_in, project, run};

/// These stand for a bug in cgtproof, so their pages have no wrong example.
const UNREACHABLE: [&str; 1] = ["E0901"];

#[test]
fn each_code_has_one_page() {
    let pages = explanations();
    assert_eq!(pages.iter().map(|page| page.code.to_owned()).collect::<BTreeSet<_>>(), all_codes());
    assert_eq!(pages.len(), files_in("explanations", "md").len());
    assert!(pages.iter().all(|page| explain(page.code).unwrap().code == page.code), "two codes share a number");
}

#[test]
fn each_wrong_example_gives_its_code_and_each_right_one_none() {
    for page in explanations() {
        let outcomes = run_page(&project(&format!("explanations/{}.md", page.code)));
        let (right, wrong) = outcomes.split_last().unwrap();
        assert!(right.succeeds && right.codes.is_empty(), "{}: {right:?}", page.code);
        assert_eq!(wrong.is_empty(), UNREACHABLE.contains(&page.code), "{}", page.code);
        assert!(wrong.first().is_none_or(|wrong| wrong.codes == [page.code]), "{}: {wrong:?}", page.code);
    }
}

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
