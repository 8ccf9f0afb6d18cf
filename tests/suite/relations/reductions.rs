use super::says;
use crate::model::{Term, for_seeds, true_goal};
use crate::support::{accepts, check, codes};

const EX: &str = "game G = {0, 0 | 0}\nproof ex : G -> G = [ σ₂·1, σ₁·1 | π₁·1 ]\n";

/// The same text with no cut's game.
fn without_games(term: &Term) -> String {
    term.to_string().split(['<', '>']).step_by(2).collect()
}

#[test]
fn every_order_of_rewriting_is_a_reduction_and_needs_no_games_after_its_first_line() {
    let mut steps = 0;
    for_seeds(150, |rng| {
        let goal = true_goal(rng);
        let mut term = Term::random(rng, &goal, 2);
        let mut text = format!("assert ({term} : {goal})");
        for _ in 0..12 {
            if term.step(rng) {
                text += &format!("\n  => {}", without_games(&term));
                steps += 1;
            }
        }
        accepts(&format!("{text}\n  = {}", term.without_cuts()));
    });
    assert!(steps > 300, "{steps}");
}

#[test]
fn a_line_that_is_another_strategy_is_rejected() {
    let mut rejected = 0;
    for_seeds(300, |rng| {
        let goal = true_goal(rng);
        let first = Term::random(rng, &goal, 2);
        let mut next = first.clone();
        next.step(rng);
        next.mutate(rng);
        if codes(&check(&format!("assert ({first} : {goal}) = {next}"))).contains(&"E0302") {
            says(&format!("assert ({first} : {goal}) => {next}"), "E0304", &[]);
            rejected += 1;
        }
    });
    assert!(rejected > 3, "{rejected}");
}

#[test]
fn a_step_is_one_rule_at_places_side_by_side() {
    accepts(&format!("{EX}assert (ex ; 1) ; (ex ; 1) => ex ; ex by id-right"));
    accepts(&format!("{EX}assert ex ; 1 => [ σ₂·1, σ<0>·1 | <0> => π<0>·1 ] = ex"));
    says(&format!("{EX}assert ex ; 1 ; 1 => ex"), "E0304", &["`id-right`"]);
    says(&format!("{EX}assert (1 ; ex) ; (ex ; 1) => ex ; ex"), "E0304", &["two rules", "`id-left`", "`id-right`"]);
    says(&format!("{EX}assert ex => [ σ₂·1, σ₁·1 | π₁·1 ]"), "E0304", &["nothing rewritten"]);
}

#[test]
fn by_must_name_a_rule_that_makes_the_step() {
    let both = "assert (1 ; 1 : * -> *) => 1 by";
    accepts(&format!("{both} id-left  {both} id-right"));
    says(&format!("{both} cut-sigma"), "E0305", &["the rule is `id-right`"]);
    says(&format!("{both} id-lfet"), "E0305", &["did you mean `id-left`"]);
}

#[test]
fn the_rules_for_combinators_and_circular_proofs_are_steps_too() {
    accepts(
        "assert unit<*> => [ | σ₁·unit<0>, σ₁·unit ] by unit => [ | σ₁·[ | ], σ₁·[ | ] ] by unit = [ | σ₁·1, σ₁·1 ]",
    );
    accepts("assert swap<*, *> => [ σ₂·swap, σ₁·swap | π₂·swap, π₁·swap ] by swap");
    accepts("proof f : 0 ~> 1 = σ₁·1\nassert f + id<*> => σ₁·(1 + 1) by sum-sigma-1 => σ₁·1 by sum-ids");
    accepts(
        "rec proof p : on -> on = [ σ₁·p | ]\nassert p ; p => [ σ₁·p ; p | ] by dituple-dituple => [ p ; σ₁·p | ] => [ σ₁·(p ; p) | ]",
    );
}

#[test]
fn a_game_that_is_written_in_a_later_line_must_be_right() {
    let start = "assert ([ | ] ;<1> [ σ₁·[ | ] | ] ; 1 : 0 -> 2) => [ | ]";
    accepts(&format!("{start} ;<1> [ σ₁·[ | ] | ]"));
    says(&format!("{start} ;<{{0, 0 |}}> [ σ₁·[ | ] | ]"), "E0304", &[]);
}

#[test]
fn every_link_of_a_chain_is_judged() {
    accepts(&format!("{EX}assert ex ; ex = 1 != ex = 1 ; ex"));
    says(&format!("{EX}assert ex ; ex = 1 = ex = 1 ; ex"), "E0302", &[]);
    says(&format!("{EX}assert ex ; 1 => ex = 1"), "E0302", &[]);
    assert_eq!(codes(&check(&format!("{EX}assert ex ; ex => ? = 1"))), ["W0501"]);
    let unfinished = format!("{EX}proof p : G -> G = ?\nassert ex ; 1 => 1 ; ex = p");
    assert_eq!(codes(&check(&unfinished)), ["W0501", "E0304"]);
}
