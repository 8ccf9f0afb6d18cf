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

#[test]
fn a_false_claim_about_all_games_gets_a_game() {
    says("theorem p<G> : G -> 0 := auto", "E0218", &["false at G = 1"]);
    says("theorem p<G> : G -> 0 := ?", "W0501", &["cannot be filled", "false at G = 1"]);
}

#[test]
fn a_habit_from_paper_is_told_how_it_is_written_here() {
    says("theorem p<n : nat> : *n -> *n := 1", "E0004", &["write `Nim(n)`"]);
    says("theorem p<n : nat> : Int(n) -> Int(n) := [ <Int(k)> => σ<Int(k)>·p(n-1) | ]", "E0004", &["write `p<n-1>`"]);
    says("family F(0) = 0", "E0004", &["give each option its condition"]);
    says("number N(n) = n  theorem p<n : nat> if N(n) : 0 -> 0 := 1", "E0004", &["a condition compares numbers"]);
}

#[test]
fn a_divisor_must_have_a_value_in_every_part() {
    let report = check("number N(n) = n mod (if 0 < 1 div n then 1 else 2)");
    assert_eq!(report.status, Status::Rejected, "{}", rendered(&report));
}
