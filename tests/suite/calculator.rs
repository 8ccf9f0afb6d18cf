//! Finding, refuting, counting and listing strategies.

use std::collections::BTreeSet;

use cgtproof::{Question, Status};

use crate::model::{Game, Goal, for_seeds, true_goal};
use crate::support::{accepts, answer_with, ask, check, codes, normal, proof_of, rejects};

fn names(file: &str) -> Vec<String> {
    check(file)
        .verdicts
        .into_iter()
        .filter_map(|verdict| verdict.name)
        .filter(|name| !name.ends_with(char::is_numeric))
        .collect()
}

#[test]
fn exactly_one_of_a_sequent_and_its_opposite_is_provable() {
    for_seeds(300, |rng| {
        let goal = Goal::new(rng.bool(), &Game::random(rng, 3), &Game::random(rng, 3));
        let opposite = Goal::new(!goal.cross, &goal.target, &goal.source);
        let (name, true_one, false_one) =
            if goal.holds() { ("goal", &goal, &opposite) } else { ("refutation", &opposite, &goal) };
        let answer = answer_with(Question::Prove(&goal.to_string()), |_| {});
        assert_eq!(answer.status, if goal.holds() { Status::Valid } else { Status::Rejected });
        accepts(&format!(
            "{}\nproof same : {true_one} = {name}\nproof found : {true_one} = auto",
            answer.proof.unwrap()
        ));
        rejects(&format!("proof p : {false_one} = auto"), "E0218");
    });
}

#[test]
fn comparisons_and_outcomes_agree_with_the_model_and_come_with_proofs() {
    for_seeds(150, |rng| {
        let [a, b, c] = [2, 2, 3].map(|depth| Game::random(rng, depth));
        let (g, written, h) = (a.plus(&b.negative()), format!("{a} - {b}"), c.to_string());
        let (relation, proofs): (_, &[&str]) = match (g.at_most(&c), c.at_most(&g)) {
            (true, true) => ("=", &["forth", "back"]),
            (true, false) => ("<", &["forth", "not_back"]),
            (false, true) => (">", &["back", "not_forth"]),
            (false, false) => ("||", &["not_forth", "not_back"]),
        };
        assert_eq!(ask(Question::Compare(&written, &h)), relation);
        assert_eq!(names(&proof_of(Question::Compare(&written, &h))), proofs);
        let outcome =
            [["N", "R"], ["L", "P"]][usize::from(Game::zero().at_most(&g))][usize::from(g.at_most(&Game::zero()))];
        assert_eq!(ask(Question::Outcome(&written)), outcome);
        assert_eq!(names(&proof_of(Question::Outcome(&written))).len(), 2);
    });
}

#[test]
fn the_count_is_the_number_of_different_strategies_listed() {
    let mut several = 0;
    for_seeds(200, |rng| {
        let goal = true_goal(rng);
        let count: f64 = ask(Question::Count(&goal.to_string())).parse().unwrap();
        assert!((count / goal.count() - 1.0).abs() < 1e-9, "{goal}");
        let answer = answer_with(Question::Prove(&goal.to_string()), |options| options.all = Some(40));
        assert_eq!(answer.status, if count > 40.0 { Status::Incomplete } else { Status::Valid });
        let listing = answer.proof.unwrap();
        accepts(&listing);
        let terms: BTreeSet<String> = listing
            .split("proof ")
            .skip(1)
            .map(|proof| proof.split_once('=').unwrap().1.split_whitespace().collect())
            .collect();
        assert_eq!(terms.len() as f64, count.min(40.0), "{listing}");
        several += u32::from(count > 2.0);
    });
    assert!(several > 30);
}

#[test]
fn counts_are_exact_at_any_size() {
    assert_eq!(ask(Question::Count("0 -> {5 || 1, 1* | -5}")), "2");
    let hundred = format!("{{{} |}}", ["0"; 100].join(","));
    assert_eq!(ask(Question::Count(&format!("{hundred} -> {hundred}"))), format!("1{}", "0".repeat(200)));
}

#[test]
fn found_proofs_prefer_the_copycat_and_reuse_what_is_proved() {
    for (sequent, term) in [
        ("domineering(20, 20) -> domineering(20, 20)", "1"),
        ("* ~> {1, * |}", "σ₂·1"),
        ("0 -> domineering(9, 9) - domineering(9, 9)", "unit<domineering(9, 9)>"),
        ("domineering(9, 9) -> domineering(9, 9) + 1", "id<domineering(9, 9)> + ([ | ] : 0 -> 1)"),
        ("domineering(9, 9) + * -> * + domineering(9, 9)", "swap<domineering(9, 9), *>"),
    ] {
        let proof = proof_of(Question::Prove(sequent));
        assert_eq!(proof.split_once(" =").unwrap().1.trim(), term);
    }
    let mine = "game H = {5 || 1, 1* | -5}  proof mine : 0 -> H = [ | σ₂·[ | σ₁·1 ] ]";
    accepts(&format!("{mine}  proof p : 0 ~> {{H |}} = auto  assert p = σ₁·mine"));
    assert_eq!(codes(&check("proof hole : 1 -> 0 = ?  proof p : 1 -> 0 = auto")), ["W0501", "E0218"]);
}

#[test]
fn auto_works_beside_cuts_and_never_looks_inside_a_variable() {
    normal("proof p : 0 ~> 1 = auto ;<0> auto  proof q : 0 ~> 1 = auto ;<1> auto");
    normal(
        "proof p<a, b>(f : a -> b) : {a | b} + 1 -> {b, a | b} + 2 = (auto : {a | b} -> {b, a | b}) + (auto : 1 -> 2)",
    );
    normal("proof p<a, b>(f : a -> b) : {a |} -> {b |} = auto  proof q<a> : a + 1 -> a + 2 = auto");
    rejects("proof p<a> : a -> 0 = auto", "E0218");
    rejects("proof p<a> : canonical({a |}) -> 0 = auto", "E0109");
    assert_eq!(codes(&check("proof p<a> : a -> 1 = auto")), ["E0504"]);
    assert_eq!(codes(&check("proof l(f : 1 -> 0) : 1 -> 0 = auto  proof p : 1 -> 0 = auto")), ["E0218"]);
}
