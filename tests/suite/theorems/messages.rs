//! What a rejection of a theorem says, and what a hole in one shows.

use cgtproof::{Engine, Input, Limits, Status};

use crate::support::{check, codes, rendered};

const FAMILIES: &str = "
family Nim(n : nat) = { Nim(k) for k < n }
family Int(n : nat) = { Int(n - 1) if n > 0 | }
";

fn says(theorem: &str, code: &str, phrases: &[&str]) {
    let report = check(&format!("{FAMILIES}{theorem}"));
    let text = rendered(&report);
    assert_eq!(codes(&report), [code], "{text}");
    for phrase in phrases {
        assert!(text.contains(phrase), "{phrase}\n{text}");
    }
}

#[test]
fn a_rejection_has_the_least_numbers_and_the_truth_of_the_claim() {
    says(
        "theorem p<n : nat> : 0 ~> Int(n) := σ<Int(n - 1)>·[ | ]",
        "E1102",
        &["at n = 0, Int(0) has no Left option", "the claim itself is false"],
    );
    says("theorem p<n : nat> if n > 2 : 0 ~> Nim(n) := σ<Nim(4)>·?", "E1102", &["at n = 3, "]);
    says("theorem p<n : nat> : 1 -> 0 := p<n>", "E1007", &["the claim itself is false"]);
    says(
        "family Late(n : nat) = { 0 if n > 18446744073709551616 | }\ntheorem p<n : nat> : Late(n) -> 0 := [ | ]",
        "E1104",
        &["at n = 18446744073709551617, "],
    );
}

#[test]
fn a_hole_shows_its_goal_its_options_and_what_is_known() {
    says(
        "theorem p<m : nat, n : nat> if m < n : Nim(m) + 1 -> Nim(m) + Int(n) := ?",
        "W0501",
        &["must prove Nim(m) + 1 -> Nim(m) + Int(n)", "`Nim(k) + 1 for k < m`", "m < n"],
    );
    says("theorem p<n : nat> : Nim(n) -> Nim(n) := [ <Nim(j)> => ? | <Nim(j)> => π<Nim(j)>·1 ]", "W0501", &["j < n"]);
}

#[test]
fn a_question_that_is_too_large_names_its_flag() {
    let text = format!("{FAMILIES}theorem p<n : nat> if n mod 97 = 5 : 0 ~> Nim(n) := σ<Nim(4)>·?");
    let mut limits = Limits::default();
    limits.transitions = 50;
    let report = Engine::new().limits(limits).check(&Input::text("test.cgp", text));
    assert_eq!(report.status, Status::Incomplete);
    assert!(rendered(&report).contains("--max-transitions"), "{}", rendered(&report));
}
