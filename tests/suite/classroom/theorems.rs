//! Exercises that are theorems.

use cgtproof::{Engine, Input};

use super::marks;
use crate::support::accepts;

const GAMES: &str = "number Less(n) = n - 1 family Int(n : nat) = { Int(Less(n)) if n > 0 | }\n";
const HEADING: &str = "theorem le<m : nat, n : nat> if m <= n : Int(m) -> Int(n)";
const BODY: &str = "[ <Int(k)> => σ<Int(n - 1)>·le<k, n - 1> | ]";

fn answer(body: &str) -> String {
    format!("{GAMES}{HEADING} := {body}\n")
}

#[test]
fn a_theorem_is_marked_as_a_proof_is() {
    let respelled =
        answer(BODY).replace("m <= n", "(n ≥ m)").replace("Int", "Whole").replace(" := ", " decreasing m := ");
    marks(
        &answer("?"),
        &[
            (&answer(BODY), "ok"),
            (&respelled, "ok"),
            (&format!("{}theorem other : 1 -> 0 := (", answer(BODY)), "ok"),
            (&answer("?"), "open"),
            (&answer("[ <Int(k)> => ? | ]"), "open"),
            (&answer("[ | ]"), "wrong"),
            (&answer("le<m, n>"), "wrong"),
            (GAMES, "missing"),
        ],
    );
}

#[test]
fn the_statement_and_all_that_it_mentions_must_be_as_they_were_set() {
    let changed = |old: &str, new: &str| answer("1").replace(old, new);
    marks(
        &answer("?"),
        &[
            (&changed("m <= n", "m = n"), "changed"),
            (&changed("m <= n", "m <= n and n < 0"), "changed"),
            (&changed("-> Int(n)", "-> Int(m)"), "changed"),
            (&changed("> if m", ">(h : Int(m) -> Int(n)) if m").replace(":= 1", ":= h"), "changed"),
            (&changed("n : nat> if", "n : nat, k : nat> if"), "changed"),
            (&changed("if n > 0", "if n > 0 and n < 0").replace(":= 1", ":= [ | ]"), "changed"),
            (&answer(BODY).replace("Less(n) = n - 1", "Less(n) = if n = 1000003 then 0 else n - 1"), "changed"),
            (&answer(BODY).replace("<m : nat, n : nat> if m <= n", "<n : nat, m : nat> if m <= n"), "changed"),
            ("proof le : 0 -> 0 := 1", "changed"),
        ],
    );
    marks("proof p : 0 -> 1 := ?", &[("theorem p<n : nat> if n < 0 : 0 -> 1 := [ | ]", "changed")]);
}

#[test]
fn auto_and_assumptions_cannot_be_hidden() {
    let helper = |body: &str| {
        format!("{}theorem help<m : nat, n : nat> if m <= n : Int(m) -> Int(n) := {body}", answer("help<m, n>"))
    };
    let named_auto = format!(
        "{}theorem help<auto : nat> : 0 -> 0 := auto",
        answer(&format!("if m = 0 and n = 0 then help<0> else {BODY}"))
    );
    let assumed = format!("assume cheat : 0 -> 0\n{}", answer(&format!("if m = 0 and n = 0 then cheat else {BODY}")));
    marks(
        &answer("?"),
        &[(&answer("auto"), "auto"), (&helper("auto"), "auto"), (&named_auto, "auto"), (&assumed, "assumed")],
    );

    let given = "proof given : 0 -> 1 := auto\n";
    let misused =
        format!("{}theorem given<m : nat, n : nat> if m <= n : Int(m) -> Int(n) := auto", answer("given<m, n>"));
    marks(&format!("{given}{}", answer("?")), &[(&misused, "auto")]);
    let given = "theorem given<G> : G -> G := auto\n";
    let through = |given: &str| format!("{given}proof p : 1 -> 1 := given<1>");
    marks(
        &format!("{given}proof p : 1 -> 1 := ?"),
        &[(&through(given), "ok"), (&through(&given.replace(": G -> G", ": 1 -> 1")), "auto")],
    );
}

#[test]
fn demands_hold_for_theorems() {
    let (plain, with_cut) = (answer(BODY), answer(&format!("1 ;<Int(m)> {BODY}")));
    let sheet = |demand: &str| format!("{GAMES}# grade: {demand}\n{HEADING} := ?");
    let in_helper = with_cut.replace("le<", "help<") + HEADING + " := help<m, n>";
    marks(&sheet("cut-free"), &[(&plain, "ok"), (&with_cut, "cut"), (&in_helper, "cut")]);
    let real_cut = answer(&BODY.replace("le<k, n - 1>", "(if m < n then le<k, m> ; le<m, n - 1> else le<k, n - 1>)"));
    marks(&sheet("with a cut"), &[(&plain, "cut"), (&with_cut, "cut"), (&real_cut, "ok")]);
    // The search needs the theorem above, which the answer does not name.
    let searched = plain.replace("le<", "help<") + HEADING + " := auto";
    marks(&sheet("allow auto"), &[(&searched, "ok")]);
    let refused = Engine::new().sheet(&Input::text("sheet.cgp", sheet("differs from 1"))).err().unwrap();
    assert!(refused.message.contains("a strategy for each of its instances"), "{}", refused.message);
}

#[test]
fn a_hole_in_a_theorem_gets_graded_hints() {
    let nim = "family Nim(n : nat) = { Nim(k) for k < n }\n";
    let hint = |theorem: &str, level| {
        let hints = Engine::new().hint(&Input::text("test.cgp", format!("{nim}{theorem}")), Some("p"), level);
        hints.result.unwrap().hints.remove(0)
    };
    let arrow = "theorem p<n : nat> : Nim(n) + Nim(n) -> 0 := ?";
    assert_eq!((&*hint(arrow, 1).goal, hint(arrow, 1).rule), ("Nim(n) + Nim(n) -> 0", None));
    let rule = hint(arrow, 2).rule.unwrap();
    assert!(rule.contains("`[ <Nim(k) + Nim(n)> => ?, <Nim(n) + Nim(k)> => ? | ]`"), "{rule}");

    let cross = hint("theorem p<m : nat, n : nat> if m < n : Nim(m) ~> Nim(n) := ?", 3);
    assert!(cross.truth.contains("`m < n`") && cross.rule.unwrap().contains("`Nim(k) for k < n`"));
    assert!(cross.moves.unwrap().starts_with("At m = 0, n = 1 Left wins with `σ<0>`."));

    let wrong = hint("theorem p<n : nat> : 0 ~> Nim(n) := ?", 4);
    assert_eq!((wrong.holds, wrong.term), (Some(false), None));
    assert!(wrong.truth.starts_with("At n = 0 the goal is false"), "{}", wrong.truth);

    assert_eq!(hint("theorem p<m : nat, n : nat> if m = n : Nim(m) -> Nim(n) := ?", 4).term.unwrap(), "1");
    assert_eq!(hint("theorem p<G>(f : 0 ~> G) : 0 ~> G := ?", 4).term.unwrap(), "f");
    for theorem in
        ["theorem p<G, H> : G + H -> H + G := ?", "theorem p<m : nat, n : nat> if m != n : Nim(m) ~> Nim(n) := ?"]
    {
        let term = hint(theorem, 4).term.unwrap();
        assert_ne!(term, "auto");
        accepts(&format!("{nim}{}", theorem.replace('?', &term)));
    }
}
