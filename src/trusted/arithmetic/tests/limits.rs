//! What a question may cost.

use super::*;
use crate::trusted::arithmetic::decide::MEMORY;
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
    assert_eq!(arithmetic.entails(&[], &at_most(&n % 4001, &n)), too_large);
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
    let answer = Arithmetic::new(Rc::new(budget)).entails(&[], &at_most(&n % 4001, &n));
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
    assert!(cost(&arithmetic(), &[less(&a, &b), equal(&b % 4001, 1)], less(&a, &b + 1)) < 200);
    assert!(cost(&arithmetic(), &[equal(&c * 4001, &b + 1), less(&a, 5)], less(&a, 6)) < 200);
}

#[test]
fn many_variables_are_cheap_if_each_condition_has_few() {
    let terms = variables::<30>();
    let chain: Vec<Formula> = terms.windows(2).map(|pair| less(&pair[0], &pair[1])).collect();
    assert!(cost(&arithmetic(), &chain, less(&terms[0], &terms[29])) < 20_000);
    let some_falls = Formula::any(terms.windows(2).map(|pair| less(&pair[1], &pair[0])));
    assert!(cost(&arithmetic(), &[&chain[..], &[some_falls]].concat(), Formula::constant(false)) < 400_000);
}

#[test]
fn a_huge_factor_that_must_be_followed_is_refused_at_once() {
    let ([n], arithmetic) = (variables(), with_limits(&Limits { steps: 100_000, ..Limits::default() }));
    let answer = arithmetic.entails(&[], &!equal(&n / 1_000_000, 5));
    assert_eq!(answer, Err(Limit::AutomataTooLarge { limit: Limits::default().transitions }));
}

#[test]
fn what_is_remembered_is_forgotten_once_it_is_too_much() {
    let ([n], arithmetic) = (variables(), arithmetic());
    let ask = || cost(&arithmetic, &[], at_most(&n % 13, &n));
    let first = ask();
    arithmetic.remembered.set(MEMORY);
    assert!(ask() < first / 4);
    arithmetic.remembered.set(MEMORY + 2);
    assert!(ask().abs_diff(first) <= 1);
}

/// The work is deterministic, so these notice any shortcut that stops working. Tuning may change them.
#[test]
fn typical_questions_cost_what_they_did() {
    let [n, a, b, j, c, d, e, f] = variables();
    let k = function(&[&n], choice(less(&n, 4), table(&[0, 1, 2, 5], &n), table(&[3, 1, 0], &n % 3)));
    let (split, xor) = (equal(&a + &b + 1, &n), call(&k, [&a]) ^ call(&k, [&b]));
    let pairs = [(&n, &a), (&b, &j), (&c, &d), (&e, &f)];
    let costs = [
        (vec![less(&a, &b)], at_most(0, &a + 1) & !less(&a + 1, 0)),
        (vec![less(&j, &a ^ &b)], less(&j ^ &b, &a) | less(&j ^ &a, &b)),
        (vec![split.clone(), less(&j, 4)], less(&xor + &j, 12)),
        (vec![less(20, &n), less(&j, 4), equal(&n % 3, 0)], exists(&a, exists(&b, split & at_most(&xor, &j + 1)))),
        (vec![Formula::any(pairs.map(|(x, y)| less(x, y)))], less(0, &a + &j + &d + &f)),
        (vec![less(0, &a), less(0, &b)], at_most(&a, &a * &b)),
    ]
    .map(|(facts, goal)| {
        let arithmetic = arithmetic();
        (cost(&arithmetic, &facts, goal), arithmetic.remembered.get())
    });
    assert_eq!(costs, [(34, 3), (251, 656), (2028, 5764), (3250, 6044), (1480, 9601), (964, 3239)]);
}
