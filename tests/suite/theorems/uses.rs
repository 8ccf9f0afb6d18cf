//! Theorems that are used at given arguments: in proofs, calculations and assertions.

use cgtproof::{ClaimKind, Outcome, Report, Status};

use crate::support::{accepts, check, codes, rejects, rendered, run};

pub const THEOREMS: &str = "
family Int(n : nat) = { Int(n - 1) if n > 0 | }
family Nim(n : nat) = { Nim(k) for k < n }
family Half(k : nat) = { 0 | Half(k - 1) if k > 0 }
number twice(n) = 2n
theorem add<m : nat, n : nat> : Int(m) + Int(n) = Int(m + n) :=
  ( [ <Int(a) + Int(b)> => σ<Int(a + b)>·add<a, b> | ],
    [ <Int(k)> => if m > 0 then σ<Int(m - 1) + Int(n)>·add<m - 1, n> else σ<Int(m) + Int(n - 1)>·add<m, n - 1> | ] )
theorem at_most<m : nat, n : nat> if m <= n : Int(m) -> Int(n) := [ <Int(k)> => σ<Int(n - 1)>·at_most<k, n - 1> | ]
theorem differ<m : nat, n : nat> if m != n : Nim(m) ~> Nim(n) := if m < n then σ<Nim(m)>·1 else π<Nim(n)>·1
theorem positive<k : nat> : 0 -> Half(k) := [ | <Half(j)> => σ<0>·1 ]
theorem copy<G> : G -> G := [ <x> => σ<x>·copy<x> | <y> => π<y>·copy<y> ]
theorem commute<G, H> : G + H -> H + G := swap<G, H>
theorem again<G>(f : 0 ~> G) : 0 ~> G := match f with [ σ<x>·g => σ<x>·g ]
theorem back<G, H>(e : G = H) : H = G := (e.2, e.1)
";

pub fn with_theorems(text: &str) -> String {
    format!("{THEOREMS}{text}\n")
}

fn outcomes(report: &Report) -> Vec<Outcome> {
    report.verdicts.iter().map(|verdict| verdict.status).collect()
}

#[test]
fn a_theorem_is_used_wherever_a_lemma_may_be() {
    accepts(&with_theorems(
        "proof both : 2 + 3 = 5 := add<2, 3>
         proof first : 2 + 3 -> 5 := add<2, 3>.1
         proof either : 5 -> 2 + 3 := add<2, 3>
         proof computed : 2 + 3 = 5 := add<twice(1), 7 mod 4>
         proof cut : 2 + 3 -> 7 := add<2, 3> ; at_most<5, 7>
         proof sum : 2 + 3 + * ~> 5 + *2 := add<2, 3> + differ<1, 2>
         proof negated : -5 = -2 - 3 := (-add<2, 3>.1, -add<2, 3>.2)
         proof reply : 0 ~> {4|} := σ₁·at_most<0, 4>
         proof given : 0 ~> * := again<*>(σ₁·1)
         proof pair : 5 = 2 + 3 := back<2 + 3, 5>(add<2, 3>)
         proof lemma<G>(f : G -> 1) : G -> 2 := f ; at_most<1, 2>
         proof used : 0 -> 2 := lemma<0>([ | ])
         proof chain : 1 + 2 + 3 -> 9 := calc 1 + 2 + 3 = 3 + 3 by add<1, 2> = 6 by add<3, 3> -> 9 by at_most<6, 9>",
    ));
}

#[test]
fn the_goal_gives_the_arguments_that_are_left_out() {
    accepts(&with_theorems(
        "proof all : 2 + 3 = 5 := add
         proof some : 2 + 3 = 5 := add<2>
         proof zero : 3 = 3 := add<0>
         proof members : Int(2) + Int(3) -> Int(5) := add.1
         proof nimbers : *3 ~> 0 := differ
         proof half : 0 -> 1/16 := positive
         proof games : * + ^ -> ^ + * := commute
         proof cut : 2 + 3 -> 7 := add ; at_most
         proof sum : 2 + 3 + * ~> 5 + *2 := add + differ
         proof given : 0 ~> * := again(σ₁·1)
         proof by_proof : 5 = 2 + 3 := back(all)
         proof chain : 1 + * + 2 - 4 -> * + 7 - 2 - 2 :=
           calc 1 + * + 2 - 4 = 3 + * - 4 by add -> * + 7 - 4 by at_most = * + 7 - 2 - 2 by add",
    ));
}

#[test]
fn a_large_use_is_checked_without_unrolling() {
    let text = with_theorems(
        "proof written : 1000000 + 1000000 = 2000000 := add<1000000, 1000000>
         proof found : 1000000000000000000000 + 1 = 1000000000000000000001 := add",
    );
    let checked = run(&["check", "-", "--max-steps", "100000", "--max-positions", "1000"], &text);
    assert_eq!(checked.code, 0, "{}", checked.err);
}

#[test]
fn a_wrong_use_says_what_is_wrong() {
    for (text, code, words) in [
        ("proof p : 3 -> 2 := at_most<3, 2>", "E1040", "m <= n is false at m = 3, n = 2"),
        ("proof p : 3 -> 2 := at_most", "E1040", "m <= n is false at m = 3, n = 2"),
        ("proof p : * ~> * := differ", "E1040", "at m = 1, n = 1"),
        ("proof p : on -> on := copy<on>", "E1041", "a game with a loop"),
        ("proof p : on -> on := copy", "E1041", "a game with a loop"),
        ("atom A\nproof p : {A|} -> {A|} := copy<{A|}>", "E1041", "a game with an atom"),
        ("proof p<G> : G -> G := copy<G>", "E1041", "Write `theorem`"),
        ("proof p : 1 -> 2 := at_most<1, 2, 3>", "E0104", "takes 2 arguments"),
        ("proof p : 0 ~> * := again<*>", "E0104", "takes 1 proof"),
        ("proof p : 2 + 3 = 5 := add<2, 3>.1", "E0221", "two are needed"),
        ("proof p : 2 + 3 -> 6 := add", "E0209", "Int(m) + Int(n) -> Int(m + n)"),
        ("proof p : 1 -> 0 := at_most<0, 1>", "E0209", "0 -> 1"),
        ("proof p : 3 -> 3 := add", "E0224", "`add<"),
        ("proof p : 3 -> 2 := calc 3 -> 2 by at_most", "E0225", "if m <= n"),
        ("proof p : 2 + 3 -> 5 := calc 2 + 3 -> 5", "E0225", "`by add`"),
    ] {
        let message = rejects(&with_theorems(text), code);
        assert!(message.contains(words), "{message}");
    }
}

#[test]
fn an_argument_of_the_wrong_sort_is_rejected() {
    for arguments in ["-1, 2", "*, 2", "1/2, 2", "1 - 2, 2", "{0 | 0}, 2"] {
        let report = check(&with_theorems(&format!("proof p : 1 -> 2 := at_most<{arguments}>")));
        assert_eq!((report.status, codes(&report).len()), (Status::Rejected, 1), "{}", rendered(&report));
        assert!(
            rendered(&report).contains("number") || rendered(&report).contains("negative"),
            "{}",
            rendered(&report)
        );
    }
}

#[test]
fn a_theorem_is_not_used_in_misere_play() {
    let report = check("convention misere\ntheorem t<G> : G -> G := 1\nproof p : * -> * := t<*>");
    assert_eq!(report.status, Status::Rejected);
    assert!(!outcomes(&report).contains(&Outcome::Valid), "{}", rendered(&report));
}

#[test]
fn a_use_is_no_better_than_its_theorem() {
    let verdicts = |body: &str, goal: &str| {
        let report = check(&format!("theorem t<G> : G -> G := {body}\nproof p : {goal} := t<*>"));
        (outcomes(&report), report.verdicts[1].depends_on.clone())
    };
    let cause = Some("t".to_owned());
    assert_eq!(verdicts("?", "* -> *"), (vec![Outcome::Incomplete; 2], cause.clone()));
    assert_eq!(verdicts("t<G>", "* -> *"), (vec![Outcome::Rejected, Outcome::Blocked], cause.clone()));
    assert_eq!(verdicts("[ ; ]", "* -> *"), (vec![Outcome::Rejected, Outcome::Blocked], cause));
    assert_eq!(verdicts("?", "1 -> 0"), (vec![Outcome::Incomplete, Outcome::Rejected], None));
}

#[test]
fn a_theorem_gets_a_verdict_and_passes_on_what_it_rests_on() {
    let text = "assume absurd : 1 -> 0\ntheorem t<G> : 1 + G -> G := absurd + id<G>\nproof p : 1 + * -> * := t\n";
    let report = check(text);
    let [theorem, proof] = &report.verdicts[..] else { panic!("{}", rendered(&report)) };
    assert_eq!((theorem.kind, &*theorem.statement), (ClaimKind::Theorem, "t<G> : 1 + G -> G"));
    assert_eq!(theorem.sequent.as_deref(), Some("1 + G -> G"));
    assert_eq!([&theorem.rests_on, &proof.rests_on], [&["absurd"]; 2]);
    assert!(run(&["check", "-"], text).out.ends_with("valid (1 theorem, 1 proof)\n"));
    assert_eq!(run(&["check", "-", "--format", "json"], text).json()["files"][0]["results"][0]["kind"], "theorem");
    // `auto` must not take the assumption on by way of `p`.
    assert_eq!(check(&format!("{text}proof q : 1 + * -> * := auto")).status, Status::Rejected);
}

#[test]
fn no_cycle_passes_through_a_theorem_unseen() {
    for text in [
        "theorem t<G, H>(f : G -> H) : G -> H := f\nrec proof p : 1 -> 0 := t<1, 0>(p)",
        "theorem t<G>(f : 0 ~> G) : 0 ~> G := match f with [ σ<x>·g => σ<x>·g ]\nrec proof p : 0 ~> {-1|} := t<{-1|}>(p)",
    ] {
        let report = check(text);
        assert!(matches!(outcomes(&report)[..], [Outcome::Valid, Outcome::Rejected | Outcome::Incomplete]), "{text}");
    }
}
