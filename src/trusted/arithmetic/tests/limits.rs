//! What a question may cost.

use super::*;
use crate::trusted::budget::{Interruption, Resource, Watch};

fn with_transitions(transitions: u64) -> Arithmetic {
    with_limits(&Limits { transitions, ..Limits::default() })
}

/// The steps that some work takes.
fn cost(arithmetic: &Arithmetic, facts: &[Formula], goal: Formula) -> u64 {
    let remaining = || arithmetic.budget().allowance(Resource::Steps).0;
    let before = remaining();
    assert_eq!(arithmetic.entails(facts, &goal), Ok(true));
    before - remaining()
}

#[test]
fn a_question_that_is_too_large_leaves_the_next_its_whole_allowance() {
    let ([n], arithmetic) = (variables(), with_transitions(50_000));
    let too_large = Err(Limit::AutomataTooLarge { limit: 50_000 });
    assert_eq!(arithmetic.entails(&[], &at_most(&n % 1_000_003, &n)), too_large);
    assert_eq!(arithmetic.entails(&[], &at_most(&n % 3, &n)), Ok(true));
}

#[test]
fn too_many_variables_are_refused_before_their_alphabet_is_made() {
    for count in [30, 64, 70] {
        let sum = variables::<70>().into_iter().take(count).fold(constant(0), |sum, term| sum + term);
        assert_eq!(entails(&[], less(sum, 9)), Err(Limit::AutomataTooLarge { limit: Limits::default().transitions }));
    }
}

#[test]
fn a_formula_that_shares_its_parts_is_not_unfolded_without_end() {
    let [n] = variables();
    let doubled = (0..80).fold(n.clone(), |sum, _| &sum + &sum);
    let guarded = (0..80).fold(n.clone(), |inner, _| choice(less(inner, 1), (&n - 1) / 2, (&n - 2) / 2));
    for number in [doubled, guarded] {
        assert_eq!(
            with_transitions(50_000).entails(&[], &less(&number, 9)),
            Err(Limit::AutomataTooLarge { limit: 50_000 })
        );
    }
}

#[test]
fn deep_nesting_is_a_limit() {
    let [n] = variables();
    let calls = (0..500).fold(function(&[&n], &n / 2), |inner, _| function(&[&n], call(&inner, [&n])));
    assert_eq!(entails(&[], less(call(&calls, [&n]), 9)), Err(Limit::TooDeep));
    assert_eq!(entails(&[], less((0..500).fold(n.clone(), |sum, _| sum + 1), 9)), Err(Limit::TooDeep));
    assert_eq!(entails(&[], (0..500).fold(less(&n, 9), |inner, _| !exists(&n, inner))), Err(Limit::TooDeep));
}

#[test]
fn nesting_just_within_the_limit_fits_on_the_stack() {
    let [n] = variables();
    let chain = (0..390).fold(n.clone(), |rest, _| choice(less(&n, 1), &n / 0, rest));
    assert_eq!(entails(&[], less(chain, 9)), Err(Limit::TooDeep));
}

#[test]
fn a_number_that_overflows_is_refused() {
    let ([a, b], most) = (variables(), i128::MAX);
    for goal in [
        less(&a + most + 1, &b),
        less((&a + 2) * most, &b),
        less(&a * most + &a, &b),
        less(&a * most + &b * (most - 1), 5),
        less(&a * i128::MIN + &b, 0),
        less(&a + i128::MIN, 0),
        less(&a, most),
        less(&b, constant(most) * 2),
    ] {
        assert_eq!(entails(&[], goal), Err(Limit::NumberTooLarge));
    }
}

#[test]
fn a_watch_stops_a_question() {
    struct Cancel;
    impl Watch for Cancel {
        fn poll(&self, _: u64) -> Result<(), Interruption> {
            Err(Interruption::Cancelled)
        }
    }
    let ([n], budget) = (variables(), Budget::new(&Limits::default(), Some(Rc::new(Cancel))));
    let answer = Arithmetic::new(Rc::new(budget)).entails(&[], &at_most(&n % 1_000_003, &n));
    assert_eq!(answer, Err(Limit::Interrupted(Interruption::Cancelled)));
}

#[test]
fn a_question_is_remembered_whatever_its_variables_are_called() {
    let ([a, b, c, d], arithmetic) = (variables(), arithmetic());
    let first = cost(&arithmetic, &[less(&a, &b)], at_most(&a / 13, &b / 13));
    let second = cost(&arithmetic, &[less(&c, &d)], at_most(&c / 13, &d / 13));
    assert!(second * 10 < first, "{first} {second}");
}

#[test]
fn costly_facts_that_are_not_needed_cost_nothing() {
    let [a, b, c] = variables();
    assert!(cost(&arithmetic(), &[less(&a, &b), equal(&b % 1_000_003, 1)], less(&a, &b + 1)) < 200);
    assert!(cost(&arithmetic(), &[equal(&c * 1_000_003, &b + 1), less(&a, 5)], less(&a, 6)) < 200);
}

#[test]
fn many_variables_are_cheap_if_each_condition_has_few() {
    let terms = variables::<30>();
    let chain: Vec<Formula> = terms.windows(2).map(|pair| less(&pair[0], &pair[1])).collect();
    assert!(cost(&arithmetic(), &chain, less(&terms[0], &terms[29])) < 20_000);
    let some_falls = Formula::any(terms.windows(2).map(|pair| less(&pair[1], &pair[0])));
    assert!(cost(&arithmetic(), &[&chain[..], &[some_falls]].concat(), Formula::constant(false)) < 400_000);
}
