//! Sentences about all numbers, whose truth is known.

use super::*;

const YES: Result<bool, Limit> = Ok(true);
const NO: Result<bool, Limit> = Ok(false);

#[test]
fn facts_apart_from_the_goal_matter_only_if_they_contradict_one_another() {
    let [a, b, c, d] = variables();
    assert_eq!(entails(&[less(&b, &c), less(&c, &d)], less(&a, 5)), NO);
    assert_eq!(entails(&[less(&b, &c), less(&d, &b), less(&c, &d)], less(&a, 5)), YES);
    assert_eq!(entails(&[less(&b, &c), less(&d, &b), less(&a, &d)], less(&a + 2, &c)), YES);
    assert_eq!(entails(&[equal(&a * 2, &b * 2 + 1)], Formula::constant(false)), YES);
    assert_eq!(entails(&[], Formula::constant(false)), NO);
    assert_eq!(entails(&[], Formula::constant(true)), YES);
}

#[test]
fn a_witness_may_be_far_longer_than_the_other_numbers() {
    let [n, w] = variables();
    assert_eq!(entails(&[], exists(&w, equal(&w, &n * 9 + 5000))), YES);
    assert_eq!(entails(&[], exists(&w, equal(&w + 5000, &n))), NO);
}

#[test]
fn quantifiers_alternate() {
    let [n, a, b] = variables();
    let sum = exists(&a, exists(&b, equal(&a * 3 + &b * 5, &n)));
    assert_eq!(entails(&[less(7, &n)], sum.clone()), YES);
    assert_eq!(entails(&[less(6, &n)], sum), NO);
    assert_eq!(entails(&[], !exists(&a, !exists(&b, less(&a, &b)))), YES);
    assert_eq!(entails(&[], exists(&b, !exists(&a, !less(&a, &b)))), NO);
}

#[test]
fn a_bound_variable_hides_a_free_one_only_in_its_body() {
    let [n] = variables();
    assert_eq!(entails(&[equal(&n, 1)], exists(&n, equal(&n, 2)) & equal(&n, 1)), YES);
    assert_eq!(entails(&[exists(&n, equal(&n, 2)), equal(&n, 1)], equal(&n, 2)), NO);
    assert_eq!(entails(&[exists(&n, equal(&n, 2)), equal(&n, 1)], equal(&n, 1)), YES);
}

#[test]
fn a_comparison_is_false_where_a_number_has_no_value() {
    let [n, stray] = variables();
    let (identity, reads_stray) = (function(&[&n], n.clone()), function(&[&n], choice(less(&n, 1), &stray, 0)));
    let (partial, halve) = (function(&[&n], table(&[4, 5], constant(2) - &n)), function(&[&n], &n / 2));
    for number in [
        (&n - 1) / 2,
        (&n - 1) % 2,
        (&n - 1) ^ 1,
        table(&[7, 8], &n - 1),
        call(&identity, [&n - 1]),
        call(&halve, [&n - 1]),
        call(&reads_stray, [&n]),
        call(&partial, [&n]),
    ] {
        assert_eq!(entails(&[equal(&n, 0)], !at_most(&number * 0, 0)), YES);
        assert_eq!(entails(&[equal(&n, 1)], at_most(&number * 0, 0)), YES);
    }
    let too_few = call(&function(&[&n, &stray], &n ^ &stray), [&n]);
    for number in [&n / 0, &n % -1, table(&[1], -1), table(&[1], 1), table(&[], &n), constant(1) / 0, too_few] {
        assert_eq!(entails(&[], !equal(&number, &number)), YES);
    }
}

#[test]
fn a_value_may_be_negative() {
    let [a, b] = variables();
    let sign = function(&[&a, &b], choice(less(&a, &b), -1, choice(equal(&a, &b), 0, 1)));
    assert_eq!(entails(&[], equal(call(&sign, [&a, &b]) + call(&sign, [&b, &a]), 0)), YES);
    assert_eq!(entails(&[], at_most(0, call(&sign, [&a, &b]))), NO);
    assert_eq!(entails(&[], equal(call(&sign, [&a, &a]), 0)), YES);
    let (least, most) = (binary(Operator::Min, &a - 5, &b - &a), binary(Operator::Max, &a - 5, &b - &a));
    assert_eq!(entails(&[], equal(&least + &most, &b - 5) & at_most(&least, &most)), YES);
    assert_eq!(entails(&[], at_most(0, most)), NO);
}

#[test]
fn a_function_has_any_number_of_parameters() {
    let [a, b, c] = variables();
    let alternate = function(&[&a], choice(equal(&a % 2, 0), -1, 1));
    assert_eq!(entails(&[], equal(call(&alternate, [&a]) + call(&alternate, [&a + 1]), 0)), YES);
    assert_eq!(entails(&[], equal(call(&alternate, [&a]), 1)), NO);
    let pick = function(&[&a, &b, &c], choice(less(0, &a), &b, &c));
    assert_eq!(entails(&[], equal(call(&pick, [&c + 1, a.clone(), b.clone()]), &a)), YES);
    assert_eq!(entails(&[], equal(call(&pick, [&c, &a, &b]), &a)), NO);
}

#[test]
fn numbers_past_64_bits_are_exact() {
    let ([a, b], big) = (variables(), (1 << 100) + 12345);
    assert_eq!(entails(&[less(&a, big)], at_most(&a, big - 1)), YES);
    assert_eq!(entails(&[less(&a, big)], at_most(&a, big - 2)), NO);
    assert_eq!(entails(&[equal(&a, big)], equal(&a % 3, big % 3)), YES);
    assert_eq!(entails(&[equal(&a, 1 << 64)], equal(&a, 0)), NO);
    // The counterexample is past 128 bits.
    assert_eq!(entails(&[less(1 << 126, &a)], less(&b, &a * 4)), NO);
}

#[test]
fn a_large_factor_that_all_terms_share_costs_nothing() {
    let ([a, b], unit) = (variables(), 1_000_000_000_000);
    assert_eq!(entails(&[less(&a, &b)], at_most(&a * unit + unit, &b * unit)), YES);
    assert_eq!(entails(&[less(&a, &b)], less(&a * unit + (unit - 1), &b * unit)), YES);
    assert_eq!(entails(&[less(&a, &b)], less(&a * unit + unit, &b * unit)), NO);
    assert_eq!(entails(&[], !equal(&a * (2 * unit), &b * (3 * unit) + 1)), YES);
    assert_eq!(entails(&[], !equal(&a * (2 * unit), &b * (3 * unit) + unit)), NO);
}

#[test]
fn the_steps_of_boutons_theorem_hold() {
    let [a, b, k] = variables();
    assert_eq!(entails(&[less(&k, &a ^ &b)], less(&k ^ &b, &a) | less(&k ^ &a, &b)), YES);
    assert_eq!(entails(&[less(&k, &a ^ &b)], less(&k ^ &b, &a)), NO);
    assert_eq!(entails(&[less(&k, &a)], !equal(&k ^ &b, &a ^ &b)), YES);
    assert_eq!(entails(&[], equal((&k ^ &b) ^ &b, &k) & equal(&k ^ &k, 0)), YES);
}

#[test]
fn a_period_is_confirmed_and_a_wrong_one_refuted() {
    // The game of taking 1, 3 or 4 tokens from a heap.
    let [n, a, j] = variables();
    for (values, right) in [([0, 1, 0, 1, 2, 3, 2], true), ([0, 1, 0, 1, 2, 4, 2], false)] {
        let f = function(&[&n], table(&values, &n % 7));
        let option =
            |value| exists(&a, Formula::any([1, 3, 4].map(|take| equal(&a + take, &n))) & equal(call(&f, [&a]), value));
        let arithmetic = arithmetic();
        assert_eq!(arithmetic.entails(&[], &!option(call(&f, [&n]))), YES);
        assert_eq!(arithmetic.entails(&[less(&j, call(&f, [&n]))], &option(j.clone())), Ok(right));
    }
}

#[test]
fn two_functions_of_one_name_are_kept_apart() {
    let [n] = variables();
    let (f, g) = (function(&[&n], &n % 2), function(&[&n], &n % 3));
    let arithmetic = arithmetic();
    assert_eq!(arithmetic.entails(&[], &less(call(&f, [&n]), 2)), YES);
    assert_eq!(arithmetic.entails(&[], &less(call(&g, [&n]), 2)), NO);
}
