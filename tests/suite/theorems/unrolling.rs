//! What a use of a theorem unrolls to, and the commands that unroll it.

use cgtproof::Status;

use super::uses::with_theorems;
use crate::support::{Run, accepts, check, codes, normal, normalize_with, rendered, run};

fn command(arguments: &[&str], text: &str) -> Run {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("test.cgp");
    std::fs::write(&path, with_theorems(text)).unwrap();
    run(&[&[arguments[0], path.to_str().unwrap()], &arguments[1..]].concat(), "")
}

#[test]
fn an_instance_is_the_strategy_that_its_theorem_describes() {
    accepts(&with_theorems(
        "assert add<1, 1>.1 = [σ₁·1, σ₁·1 | ]
         assert add<1, 1>.2 = [σ₁·1 | ]
         assert add<1, 1>.2 != [σ₂·1 | ]
         assert differ<3, 1> = π₂·1
         assert copy<{1, * | ^}> = 1
         assert again<{0, 0|}>(σ₁·1 ; 1) = σ₁·1
         assert again<{0, *, 1|}>(σ₁·1 ;<*> [σ₃·[ | ] | ]) = σ₃·[ | ]
         assert differ<0, 1> ; id<*> => σ₁·1",
    ));
}

#[test]
fn a_move_takes_the_first_of_equal_options() {
    accepts(&with_theorems("assert copy<{0, 0|}> = [σ₁·1, σ₁·1 | ]\nassert copy<{0, 0|}> != 1"));
}

#[test]
fn replies_follow_the_order_of_the_options() {
    accepts(&with_theorems(
        "family F(n : nat) = { Int(2k + j) for k < n for j in [1, 0] | }
         family All(n : nat) = { Int(k) for k < n | }
         theorem t<n : nat> : F(n) -> All(2n) := [ <Int(i)> => σ<Int(i)>·1 | ]
         assert t<2> = [σ₂·1, σ₁·1, σ₄·1, σ₃·1 | ]",
    ));
}

#[test]
fn choose_takes_the_least_numbers_in_dictionary_order() {
    accepts(&with_theorems(
        "family Grid(n : nat) = { Int(a) + Int(b) for a < n for b < n | }
         theorem t<n : nat> if n > 2 : 0 ~> Grid(n) :=
           choose b, a where a + b = n and a < n and b < n in σ<Int(a) + Int(b)>·(at_most<0, a> + at_most<0, b>)
         assert t<3> = σ<2 + 1>·[ | ]",
    ));
}

#[test]
fn lemmas_inside_a_theorem_are_unrolled_with_the_theorems_inside_them() {
    let output = normal(&with_theorems(
        "proof lemma<G>(f : G -> 1) : G -> 2 := f ; at_most<1, 2>
         theorem t<n : nat> if n <= 1 : Int(n) -> 2 := lemma<Int(n)>(at_most<n, 1>)
         proof p : 1 -> 2 := t<1>",
    ));
    assert!(output.contains("proof p : 1 -> 2 = [ σ₁·[ | ] | ]"), "{output}");
}

#[test]
fn a_circular_proof_may_use_a_theorem() {
    let text = "game G = nu X. {X, 1 |}\ngame H = nu X. {X, 2 |}\nrec proof p : G -> H := [σ₁·p, σ₂·at_most<1, 2> | ]";
    assert!(!normal(&with_theorems(text)).contains("σ₂·at_most"));
    for name in ["steps", "tree", "play", "egraph"] {
        let ran = command(&[name, "p"], text);
        assert_eq!(ran.code, 0, "{name}: {}", ran.err);
        assert!(!ran.out.contains("at_most") && !ran.out.contains('↺'), "{}", ran.out);
    }
}

#[test]
fn each_command_takes_a_proof_with_a_use_or_the_use_itself() {
    let text = "proof p : 1 + 1 -> 3 := add<1, 1> ; at_most<2, 3>";
    for name in ["p", "add<1, 2>.1", "again<*>(auto)", "commute<*, 1>"] {
        for words in [&["steps"][..], &["tree"], &["play"], &["egraph"], &["eval", "--model", "outcome"]] {
            let ran = command(&[&[words[0], name], &words[1..]].concat(), text);
            assert!(ran.code == 0 && !ran.out.is_empty(), "{words:?} {name}: {}", ran.err);
        }
    }
}

#[test]
fn a_name_that_is_no_single_strategy_gets_advice() {
    for (name, code, words) in [
        ("add", 2, "as in 'add<1, 2>.1'"),
        ("add.1", 2, "as in 'add<1, 2>.1'"),
        ("again", 2, "as in 'again<*>(auto)'"),
        ("add<1, 2>", 1, ".1"),
        ("at_most<2, 1>", 1, "E1040"),
        ("add<1,", 1, "<proof>:1"),
    ] {
        let ran = command(&["tree", name], "");
        assert!(ran.code == code && ran.err.contains(words), "{name}: {}\n{}", ran.code, ran.err);
    }
}

#[test]
fn a_use_that_is_too_large_to_unroll_is_incomplete() {
    let text = "proof p : 1000000 + 1000000 -> 2000000 := add";
    for words in [&["normalize"][..], &["steps", "p"], &["tree", "p"], &["play", "p"], &["egraph", "p"]] {
        let ran = command(&[words, &["--max-steps", "300000"]].concat(), text);
        assert!(ran.code == 3 && ran.err.contains("too large to unroll"), "{words:?}: {}", ran.err);
    }
}

#[test]
fn a_match_on_a_hypothesis_waits_for_the_use_of_its_lemma() {
    let text = with_theorems("proof lemma(f : 0 ~> *) : 0 ~> * := again<*>(f)\nproof p : 0 ~> * := lemma(σ₁·1)");
    assert_eq!(check(&text).status, Status::Valid);
    let whole = normalize_with(&text, |_| {});
    assert_eq!((whole.status, codes(&whole)), (Status::Incomplete, vec!["E1044"]), "{}", rendered(&whole));
    let only = normalize_with(&text, |options| options.only = vec!["p".to_owned()]);
    assert_eq!(only.output.as_deref(), Some("proof p : 0 ~> * = σ₁·1\n"));
}

#[test]
fn a_match_on_a_hole_gives_a_hole() {
    let report = normalize_with(&with_theorems("proof p : 0 ~> * := again<*>(?)"), |_| {});
    assert_eq!((report.status, codes(&report).len()), (Status::Incomplete, 1), "{}", rendered(&report));
    assert!(report.output.unwrap().contains("proof p : 0 ~> * = ?"));
}
