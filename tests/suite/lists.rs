//! Lemmas over lists of options, and the built-in library.

use cgtproof::Status;

use crate::model::{Game, for_seeds};
use crate::support::{accepts, check, codes, normal, normalize_with, rejects};

#[test]
fn a_lemma_holds_for_lists_of_any_length() {
    let lemma = "proof turn<a, L.., R..> : {L.., a | R..} -> {a, L.. | R..} = [ <a> => σ₁·1, <L..> => σ<L..>·1 | <R..> => π<R..>·1 ]\n";
    let output = normal(&format!(
        "{lemma}
         proof none : 1 -> 1 = turn<0, (), ()>
         proof some : {{0, 0, 0, * | 1}} -> {{*, 0, 0, 0 | 1}} = turn<*, (0, 0, 0), (1)>
         proof passed_on<M..> : {{M.., 1, 0 | M..}} -> {{0, M.., 1 | M..}} = turn<0, (M.., 1), M..>"
    ));
    assert!(
        output.contains("proof none : 1 -> 1 = 1") && output.contains("= [ σ₂·1, σ₃·1, σ₄·1, σ₁·1 | π₁·1 ]"),
        "{output}"
    );
}

#[test]
fn a_proof_that_works_only_for_some_lengths_is_rejected() {
    rejects("proof p<L..> : 0 ~> {L.. |} = σ<L..>·1", "E0110");
    rejects("proof p<a, L..> : a ~> {L.., a, a, a |} = σ₃·1", "E0219");
    rejects("proof p<L..> : {L.. |} -> {L.. |} = [ _ => σ<L..>·1 | ]", "E0110");
    rejects("proof p<L..> : {L.. |} -> {{L.. |} |} = [ auto | ]", "E0219");
    rejects("proof p<L.., M..> : {L.. |} -> {M.. |} = 1", "E0202");
    rejects("proof p<L..>(f : L.. -> 0) : 0 -> 0 = 1", "E0110");
    rejects("proof p<L..> : {L.. |} -> {L.. |} = { 1 | }", "E0215");
    // With one element, the list and the element in hand look alike.
    let one = "proof wrap<a> : a ~> {a |} = σ₁·1\n";
    rejects(&format!("{one}proof p<L..> : {{L.. |}} -> {{L.. |}} = [ <L..> => wrap<L..> | ]"), "E0209");
}

#[test]
fn one_strategy_serves_every_length() {
    accepts(
        "proof by_form<L..> : {0, {L.. |} |} -> {0, {L.. |} |} = [ σ₁·1, σ<{L.. |}>·1 | ]
         proof by_key<L..> : {0, {L.. |} |} -> {0, {L.. |} |} = [ <0> => σ₁·1, _ => σ₂·1 | ]
         assert by_form<()> = 1
         assert by_key<()> = 1
         proof other : 0 ~> {0, 1 |} = σ₂·[|]
         proof found<L..> : 0 ~> {0, 1 | L..} = auto
         assert found<()> = σ₁·1
         assert found<(5)> = σ₁·1",
    );
}

#[test]
fn a_normal_form_is_printed_only_if_keys_can_say_it() {
    let merge = "proof p<a, L..> : {a, L.., a, L.. |} -> {a, L.. |} = [ <a> => σ₁·1, <L..> => σ<L..>·1 | ]\n";
    assert_eq!(normal(merge), merge);
    let second = "import \"std\"  proof p<a, L..> : a ~> {L.., a, a |} = σ₁·1 ; rotate_left<(a), (L.., a), ()>";
    let report = normalize_with(second, |_| {});
    assert_eq!(
        (report.status, codes(&report), report.diagnostics[0].location.is_some()),
        (Status::Incomplete, vec!["E0505"], true)
    );
}

#[test]
fn keys_may_be_built_on_the_element_in_hand() {
    normal("proof p<L.., R..> : -{L.. | R..} -> -{L.. | R.., 0} = [ <-R..> => σ<-R..>·1 | <-L..> => π<-L..>·1 ]");
}

#[test]
fn a_lemma_is_unrolled_in_the_scope_that_it_was_written_in() {
    accepts(
        "proof l<L..> : {L.., Tiny(1) |} -> {L.., {0 || 0 | -1} |} = 1
         game Tiny(x) = x
         proof p : {0, 0, 0, {0 || 0 | -1} |} -> {0, 0, 0, {0 || 0 | -1} |} = l<(0, 0, 0)>",
    );
}

#[test]
fn the_library_applies_to_random_games() {
    for_seeds(30, |rng| {
        let mut list = || (0..rng.usize(0..4)).map(|_| format!("{},", Game::random(rng, 2))).collect::<String>();
        let (left, right) = (list(), list());
        let a = Game::random(rng, 2);
        let b = a.random_above(rng);
        normal(&format!(
            "import \"std\"
             proof f : {a} -> {b} = auto
             proof drop : {{{a}, {b}, {left} | {right}}} -> {{{b}, {left} | {right}}} = dominated_left<{a}, {b}, ({left}), ({right})>(f)
             assert dominated_left_back<{a}, {b}, ({left}), ({right})> ; drop = 1
             proof raise : {{{left} {a} | {right}}} -> {{{left} {b} | {right}}} = monotone_left<{a}, {b}, ({left}), (), ({right})>(f)
             assert from_difference<{a}, {b}>(to_difference<{a}, {b}>(f)) = f"
        ));
    });
}

#[test]
fn the_library_is_imported_by_name_and_gives_way_to_the_users_names() {
    let output = normal(
        "import \"std/simplify\"
         proof bypass : {* |} -> 0 = reversible_left<(0), (), (), (), (), ()>([|])
         proof gift : {*, 0 |} -> 1 = gift_horse_left<*, (0), ()>(π₁·[|])",
    );
    assert_eq!(output, "proof bypass : {* |} -> 0 = [ π₁·1 | ]\nproof gift : {*, 0 |} -> 1 = [ π₁·[ | ], σ₁·1 | ]\n");
    accepts(
        "proof inverse : 0 -> 1 = [|]  import \"std\"  proof reflexive : 0 -> 1 = inverse  assert reflexive = inverse",
    );
    assert!(rejects("proof p : 0 -> 0 = reflexive<0>", "E0101").contains("import \"std/order\""));
    assert_eq!(
        check("import \"std\"  proof p : {2, 0 |} -> 1 = gift_horse_left<2, (0), ()>(auto)").status,
        Status::Rejected
    );
}

#[test]
fn a_list_may_be_empty_inside_a_loop_and_beneath_a_circular_proof() {
    accepts(
        "proof same<L..> : νX.{L.., X, 1 | L..} -> νX.{L.., X, 1 | L..} = 1
         proof bare : νX.{X, 1 |} -> νX.{X, 1 |} = same<()>
         rec proof turn<a> : νX.{X, a |} -> νX.{a, X |} = [σ₂·turn<a>, σ₁·1 |]
         proof turned<L..> : νX.{X, {L.. |} |} -> νX.{{L.. |}, X |} = turn<{L.. |}>
         proof plain : νX.{X, 0 |} -> νX.{0, X |} = turned<()>",
    );
}

#[test]
fn the_switch_of_a_list_is_one_option() {
    accepts(
        "proof same<L..> : {1 ± L.. |} -> {0, 1 ± L.. |} = [<1 ± L..> => σ₂·1 |]
         proof none : 2 -> {0, 1 |} = same<()>
         proof two : {1 ± (0, *) |} -> {0, 1 ± (0, *) |} = same<(0, *)>",
    );
}
