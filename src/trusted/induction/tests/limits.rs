//! Data that is very deep or very wide ends at a limit, and never in an overflow of the stack.

use super::*;
use crate::trusted::budget::{DEEPEST, Resource};

const DEEP: usize = DEEPEST as usize;

fn repeated(item: &str, count: usize, separator: &str) -> String {
    vec![item; count].join(separator)
}

#[test]
fn a_list_that_would_become_a_deep_formula_counts_as_deep() {
    bench().expect(&[
        (&format!("t(n) if {} : 0 -> 0 := id", repeated("n = 0", 20, " and ")), VALID),
        (&format!("t(n) if {} : 0 -> 0 := id", repeated("n = 0", DEEP, " and ")), TOO_DEEP),
        (&format!("t() : 0 -> 0 := choose {} where 0 = 0 in id", repeated("k", DEEP + 1, ", ")), TOO_DEEP),
        (
            &format!("t() : 0 -> 0 := choose {} where not {{0 = 0 and 0 = 0}} in id", repeated("k", 3, ", ")),
            Err(NothingToChoose),
        ),
        (&format!("t(n) : {{0 {} |}} -> 0 := id", repeated("for x in left 0", DEEP, " ")), TOO_DEEP),
    ]);
}

#[test]
fn qualifiers_do_not_pile_up_through_families() {
    let bench = bench();
    let simplified = |inner: usize| {
        let [outer, inner] = [DEEP / 2, inner].map(|count| repeated("for x in left G", count, " "));
        let shape = bench.shape(&format!("{{ y {outer} for y in left {{ 0 {inner} | }} | }}"));
        bench.games().simple_clauses(&shape, Left).map(drop).map_err(Game)
    };
    assert_eq!([simplified(DEEP / 2), simplified(DEEP / 2 + 1)], [VALID, TOO_DEEP]);
}

#[test]
fn a_long_sum_gives_a_flat_formula() {
    let bench = bench();
    let [a, b] = ["Twos(m)", "Twos(n)"].map(|part| bench.shape(&repeated(part, 50, " + ")));
    assert!(matches!(bench.games().same_shapes(&a, &b), Ok(Formula::And(parts)) if parts.len() == 50));
}

#[test]
fn work_that_grows_with_the_square_of_a_proof_is_paid_for() {
    let mut bench = bench();
    let hypotheses = repeated("0 -> 0", 100, ", ");
    bench.prove(&format!("many() ({hypotheses}) : 0 -> 0 := id")).unwrap();
    let mut cost = |theorem: String| {
        let steps = |bench: &Bench| bench.kernel.budget().allowance(Resource::Steps).0;
        let before = steps(&bench);
        let _ = bench.prove(&theorem);
        before - steps(&bench)
    };
    assert!(cost(format!("t() ({hypotheses}) : 0 -> 0 := many() ({})", repeated("impossible", 100, ", "))) > 10_000);
    let (options, replies) = (repeated("for x in left G", 100, " "), repeated("0 => id", 100, ", "));
    let inner = format!("match impossible : 0 ~> {{{} |}} [ {replies} | ]", repeated("0", 100, ", "));
    assert!(cost(format!("t(G) : {{0 {options} |}} -> 0 := [ 0 {options} => {inner} | ]")) > 30_000);
    assert!(cost(format!("t() : 0 -> 0 := t() decreasing ({})", repeated("0", 100, ", "))) > 4000);
    assert!(cost(format!("t({}) : {} -> 0 := impossible", repeated("G", 160, ", "), repeated("G", 100, " + "))) > 1000);
}

#[test]
fn a_member_with_too_many_options_is_given_up() {
    let mut bench = Bench::new(&Limits { steps: 5000, ..Limits::default() });
    bench.define("F(n) := { 0 for k < n if 0 = 1 | }").unwrap();
    let options = bench.games().options(bench.game("F(1000000000000)"), Left);
    assert_eq!(options, Err(Limit::Exhausted { resource: Resource::Steps, limit: 5000 }.into()));
}

#[test]
fn a_copy_of_the_facts_costs_a_step_for_each() {
    let bench = bench();
    let clause = Reader::read(&bench, "0 for k < n if k > 0 for x in left G for j < k for y in left x", Reader::clause);
    assert_eq!(Facts::default().within(&clause.qualifiers).count(), 5);
}

#[test]
fn a_large_condition_is_paid_for_at_each_option() {
    for condition in [repeated("k = n", 50, " or "), format!("{} = n", repeated("0", 50, " + "))] {
        let mut bench = Bench::new(&Limits { steps: 20_000, ..Limits::default() });
        bench.define(&format!("F(n) := {{ 0 for k < n if {condition} | }}")).unwrap();
        let count = |member| bench.games().option_count(bench.game(member), Left).ok();
        assert_eq!([count("F(100)"), count("F(1000)")], [Some(0), None], "{condition}");
    }
}
