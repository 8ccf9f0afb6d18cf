//! A message gives the real reason, once, and only advice that fits its place.

use super::{help, only_diagnostic};
use crate::support::{accepts, check, codes, normalize_with, rendered, run};

#[test]
fn an_undecided_auto_says_what_it_tried() {
    assert!(rendered(&check("proof p<a> : a -> 1 = auto")).contains("chains, adds and negates"));
}

#[test]
fn each_of_two_differing_games_keeps_its_spelling() {
    let text = rendered(&check("proof p : 0 -> {{0|^}|} = [|]\nproof q : 0 -> ^^* = p"));
    assert!(text.contains("{{0 | ^} |} has no Right options, and ^^* has 1"), "{text}");
}

#[test]
fn a_circular_lemma_with_lists_is_not_blamed_on_names() {
    let report = normalize_with("proof p<L..> : off -> dud := auto", |_| {});
    let text = rendered(&report);
    assert_eq!(codes(&report), ["E0505"]);
    assert!(text.contains("cannot be a `rec proof`") && !text.contains("rename"), "{text}");
    assert!(report.diagnostics[0].location.is_some());
}

#[test]
fn a_game_in_other_brackets_is_offered_by_form() {
    for (claim, written, fixed) in [
        ("0 ~> 1", "sigma(0)", "sigma<0>"),
        ("0 ~> 1", "sigma 0", "sigma<0>"),
        ("1 ~> 2", "σ(1)", "σ<1>"),
        ("{| *} ~> *", "pi[*]", "pi<*>"),
    ] {
        let diagnostic = only_diagnostic(&format!("proof p : {claim} = {written}.1"));
        assert_eq!(help(&diagnostic), format!("write `{fixed}` in place of `{written}`"));
        accepts(&format!("proof p : {claim} = {fixed}.1"));
    }
}

#[test]
fn slips_in_claims_are_explained() {
    for text in ["proof p : * + * = 0", "proof p : 0 -> 1\nproof q : 0 -> 0 = 1"] {
        assert!(help(&only_diagnostic(text)).contains("`:= auto`"));
    }
    assert!(!rendered(&check("game G")).contains("auto"));
    for text in ["proof p : 0 != * := auto", "proof p : 0 ≠ * := auto"] {
        assert!(help(&only_diagnostic(text)).contains("`<`, `>` or `||`"));
    }
    assert!(run(&["prove", "0 != *"], "").err.contains("`<`, `>` or `||`"));
    let reasons = only_diagnostic("proof r : 0 = 0 := calc 0 = 0 by p<0>, q");
    assert_eq!(reasons.message, "a step takes one reason, or a pair in parentheses");
}

#[test]
fn a_game_for_a_strategy_gets_advice_for_the_player_to_move() {
    for (proof, offers_a_move) in
        [("0 ~> 3 = σ<2>·2", false), ("0 -> 3 = 2", false), ("0 ~> 3 = 2", true), ("0 -> 1/2 = [ | <1> => 0 ]", true)]
    {
        let diagnostic = only_diagnostic(&format!("proof p : {proof}"));
        assert_eq!(help(&diagnostic).contains("σ<"), offers_a_move, "{proof}");
        assert_eq!(help(&diagnostic).contains("dituple"), !offers_a_move, "{proof}");
    }
}

#[test]
fn a_game_outside_the_universe_is_reported_once_in_each_proof() {
    let lemma = "<a> : 0 -> 1 = ([|] : 0 -> {{|a}|}) ; [σ1.[|]|]";
    let report = check(&format!("convention misere dead_ending\nproof p{lemma}\nproof q{lemma}"));
    assert_eq!(codes(&report), ["E0851", "E0851"]);
}

#[test]
fn verify_says_once_what_atoms_stand_for() {
    let notes = |text: &str, format: &str| {
        let certificate = run(&["export", "-", "--to", "certificate"], text).out;
        let verified = run(&["verify", "-", "--format", format], &certificate);
        assert_eq!(verified.code, 0, "{}", verified.err);
        verified.out.matches("without loops").count()
    };
    let lemmas = "proof p<g> : g -> g = 1  proof q<h> : h -> h = 1";
    assert_eq!([notes(lemmas, "text"), notes(lemmas, "json"), notes("proof p : 0 -> 0 = 1", "text")], [1, 0, 0]);
}
