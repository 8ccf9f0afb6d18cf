//! Demands on the working, the comments that make them, and what a student is told of them.

use super::{Folder, marks};
use crate::support::{check, codes, rendered};

#[test]
fn a_circular_proof_is_judged_as_it_is_written() {
    let answers = ["[ σ₁·p | ]", "[ σ₁·(p ; 1) | ]", "[ σ₁·(1 ;<on> p) | ]"];
    let [plain, after, before] = answers.map(|body| format!("rec proof p : on -> on = {body}"));
    for demand in ["cut-free", "normal form of 1"] {
        let sheet = format!("# grade: {demand}\nproof p : on -> on = ?");
        marks(&sheet, &[(&plain, "ok"), (&after, "cut"), (&before, "cut")]);
    }
}

#[test]
fn a_cut_must_join_two_strategies() {
    let answer =
        |body: &str| format!("proof t : 0 -> 1 = [ | ]\nproof u : 1 -> 2 = [ σ₁·t | ]\nproof p : 0 -> 2 = {body}");
    let cheats = ["[ | ]", "[ | ] ; 1", "1 ; [ | ]", "-([ | ] : -2 -> 0)", "([ | ] : 0 -> 2) + id<0>", "id<0> ; [ | ]"];
    for demand in ["with a cut", "cut on 1", "cut on {0 |}"] {
        let sheet = format!("# grade: {demand}\nproof p : 0 -> 2 = ?");
        marks(&sheet, &[(&answer("t ; u"), "ok")]);
        cheats.iter().for_each(|cheat| marks(&sheet, &[(&answer(cheat), "cut")]));
    }
    marks("# grade: cut on 1/2\nproof p : 0 -> 2 = ?", &[(&answer("t ; u"), "cut")]);
    marks("# grade: with a cut\nproof p : 0 -> 0 = ?", &[("proof p : 0 -> 0 = -1", "cut")]);
}

#[test]
fn a_proof_must_really_be_used() {
    let given = "proof t : 0 -> 1 = [ | ]\n";
    let answer = |rest: &str| format!("{given}{rest}");
    marks(
        &answer("# grade: uses t\nproof p : 0 ~> 2 = ?"),
        &[
            (&answer("proof p : 0 ~> 2 = σ₁·t"), "ok"),
            (&answer("proof q : 0 ~> 2 = σ₁·t  proof p : 0 ~> 2 = q"), "ok"),
            (&answer("proof p : 0 ~> 2 = σ₁·[ | ]"), "working"),
            (&answer("proof drop(f : 0 -> 1) : 0 ~> 2 = σ₁·[ | ]  proof p : 0 ~> 2 = drop(t)"), "working"),
            ("proof t : 0 ~> 2 = σ₁·[ | ]  proof p : 0 ~> 2 = t", "working"),
        ],
    );
}

#[test]
fn a_reduction_must_take_one_rule_a_step() {
    let given = "game G = {0, 0 |}\nproof f : G -> G = [ σ₂·1, σ₁·1 | ]\nproof e : 0 ~> G = σ₁·1\n";
    let answer = |working: &str| format!("{given}proof p : 0 ~> G = σ₂·1\n{working}");
    marks(
        &format!("{given}# grade: one rule a step, normal form of e ; f\nproof p : 0 ~> G = ?"),
        &[
            (&answer("assert e ; f => 1 ; σ₂·1 => σ₂·1"), "ok"),
            (&answer(""), "working"),
            (&answer("assert e ; f = σ₂·1"), "working"),
            (&answer("assert e ; f => σ₂·1"), "working"),
            (&answer("assert e ; f => 1 ; σ₂·1"), "working"),
            (&answer("assert e ; f = 1 ; σ₂·1 => σ₂·1"), "working"),
            (&answer("assert 1 ; (σ₂·1 : 0 ~> G) => σ₂·1"), "working"),
        ],
    );
}

#[test]
fn a_demand_is_read_however_it_is_typed() {
    let comments = [
        "# grade cut-free",
        "# grade：cut-free",
        "# Exercise 1. grade: cut-free",
        "#Grade : Cut Free.",
        "# grade:\u{A0}cut\u{2011}free",
        "# garde: cut-free",
        "# grade: 2 points; cut-free",
    ];
    for comment in comments {
        marks(&format!("{comment}\nproof p : 0 -> 1 = ?"), &[("proof p : 0 -> 1 = [ | ] ; 1", "cut")]);
    }
    marks("# grade: allow\u{A0}auto\nproof p : 0 -> 1 = ?", &[("proof p : 0 -> 1 = auto", "ok")]);
    marks("# Your grade depends on this.\nproof p : 0 -> 1 = ?", &[("proof p : 0 -> 1 = [ | ] ; 1", "ok")]);
}

#[test]
fn a_demand_that_cannot_be_used_is_an_error() {
    for demand in ["cutfre", "cut-free, with a cut", "uses nothing", "cut on H", "one rule a step", "1.234 points"] {
        let folder = Folder::with(&[("sheet.cgp", &format!("# grade: {demand}\nproof p : 0 -> 1 = [ | ]"))]);
        let run = folder.run(&["grade", "sheet.cgp", "sheet.cgp"]);
        assert_eq!((run.code, &*run.out), (1, ""), "{demand}");
        assert!(folder.run(&["check", "sheet.cgp"]).err.contains("W1403"), "{demand}");
    }
}

#[test]
fn check_warns_where_a_valid_answer_will_not_count() {
    let warned = |demand: &str, body: &str| codes(&check(&format!("# grade: {demand}\nproof p : 0 -> 1 = {body}")));
    assert_eq!(warned("cut-free", "[ | ] ; 1"), ["W1402"]);
    assert_eq!(warned("2 points", "auto"), ["W1402"]);
    assert!(warned("cut-free", "[ | ]").is_empty() && warned("allow auto", "auto").is_empty());
}

#[test]
fn advice_offers_auto_only_where_it_would_count() {
    let offers =
        |comment: &str, body: &str| rendered(&check(&format!("{comment}\nproof p : 0 -> ^ = {body}"))).contains("auto");
    let bodies = ["?", "[ | ]", "1", "[ | ? ]", "[ | σ₂·1 ]", "calc 0 <= ^"];
    assert!(bodies.iter().any(|body| offers("", body)));
    for body in bodies {
        assert!(!offers("# grade: 2 points", body), "{body}");
        assert_eq!(offers("# grade: allow  AUTO", body), offers("", body), "{body}");
    }
}

#[test]
fn a_circular_copycat_is_no_half_of_a_cut() {
    let copycat = "rec proof c : on -> on = [ σ₁·c | ]\nproof p : 0 -> on = [ | ] ;<on> c";
    marks("# grade: cut on on\nproof p : 0 -> on = ?", &[(copycat, "cut")]);
}

#[test]
fn a_lemma_counts_as_used_through_another() {
    let given = "proof same<a> : a + 0 -> a = 1\n";
    let answer = |rest: &str| format!("{given}{rest}");
    marks(
        &answer("# grade: uses same\nproof p : 1 -> 1 = ?"),
        &[
            (&answer("proof p : 1 -> 1 = same<1>"), "ok"),
            (&answer("proof outer<b> : b -> b = same<b>  proof p : 1 -> 1 = outer<1>"), "ok"),
            (&answer("proof p : 1 -> 1 = 1  proof other : 2 -> 2 = same<2>"), "working"),
        ],
    );
}

#[test]
fn in_a_theorem_only_what_an_instance_has_counts() {
    let given = "family Int(n : nat) = { Int(n - 1) if n > 0 | }\n\
        theorem z<n : nat> : 0 -> Int(n) := [ | ]\n\
        theorem more<n : nat> : Int(n) -> Int(n + 1) := if n > 0 then [ σ<Int(n)>·more<n - 1> | ] else [ | ]\n";
    let answers = |demand: &str, claim: &str, bodies: &[(&str, &str)]| {
        let with = |body: &str| format!("{given}# grade: {demand}\ntheorem t<n : nat> : {claim} := {body}");
        bodies.iter().for_each(|(body, grade)| marks(&with("?"), &[(&with(body), grade)]));
    };
    answers(
        "with a cut",
        "0 -> Int(n + 1)",
        &[
            ("z<n> ; more<n>", "ok"),
            ("if n > 50 then z<n> ; more<n> else [ | ]", "ok"),
            ("[ | ] ;<0> [ | ]", "cut"),
            ("if n < 0 then [ | ] ;<1> [ | ] else [ | ]", "cut"),
            ("[ | ] ;<Int(n + 1)> (if n = 0 then 1 else 1)", "cut"),
        ],
    );
    answers(
        "uses z",
        "0 ~> Int(n + 1)",
        &[("σ<Int(n)>·z<n>", "ok"), ("σ<Int(n)>·(if n < 0 then z<n> else [ | ])", "working")],
    );
}
