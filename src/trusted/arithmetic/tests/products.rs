//! What is known of a product of variables.

use super::*;

const UNKNOWN: Result<bool, Limit> = Err(Limit::Undecidable);

#[test]
fn a_factor_without_variables_is_a_constant() {
    let [n] = variables();
    let f = function(&[&n], choice(less(&n, 2), &n, table(&[5, 6, 7], &n % 3)));
    assert_eq!(entails(&[], equal(call(&f, [4]) * &n, &n * (constant(13) / 2))), Ok(true));
}

#[test]
fn families_that_take_squares_or_multiples_end() {
    let [n, k, b] = variables();
    let square = function(&[&n], &n * &n);
    for (taken, positive) in
        [(&k * &k, less(0, &k)), (call(&square, [&k]), less(0, &k)), (&k * &b, less(0, &k) & less(0, &b))]
    {
        let facts = [at_most(&k, &n), at_most(&taken, &n), positive];
        assert_eq!(entails(&facts, at_most(0, &n - &taken) & less(&n - &taken, &n)), Ok(true));
        assert_eq!(entails(&facts[..2], less(&n - &taken, &n)), Ok(false));
    }
}

#[test]
fn a_product_has_the_sign_and_at_least_the_size_of_its_factors() {
    let [a, b] = variables();
    let (x, y) = (&a - 9, &b - 9);
    for (s, t) in [(1, 1), (1, -1), (-1, 1), (-1, -1)] {
        let facts = [equal(&x, 4 * s), equal(&y, 5 * t)];
        assert_eq!(entails(&facts, at_most(8, &x * &y * (s * t))), Ok(true));
        assert_eq!(entails(&facts, at_most(9, &x * &y * (s * t))), UNKNOWN);
    }
}

#[test]
fn a_product_with_a_small_factor_is_exact() {
    let [a, b] = variables();
    assert_eq!(entails(&[equal(&b, 2)], equal(&a * &b, &a + &a)), Ok(true));
    assert_eq!(entails(&[equal(&a, 2), less(&b, 5)], less(&a * (&b - 5), 0)), Ok(true));
    assert_eq!(entails(&[equal(&a, 2)], at_most(0, &a * (&b - 5))), Ok(false));
}

#[test]
fn equal_factors_give_equal_products() {
    let [a, b, c] = variables();
    assert_eq!(entails(&[], equal(&a * &b, &b * &a)), Ok(true));
    assert_eq!(entails(&[equal(&a, &c)], equal(&a * &b, &b * &c)), Ok(true));
    assert_eq!(entails(&[], equal((&a + 5) * (&b + 6), (&a + 6) * (&b + 5))), UNKNOWN);
}

#[test]
fn what_needs_more_is_undecidable() {
    let [a, b] = variables();
    assert_eq!(entails(&[], !equal(&a * &a, 7)), UNKNOWN);
    assert_eq!(entails(&[], !equal(&a * &a, 9)), UNKNOWN);
    assert_eq!(entails(&[equal(&a * &a, 7)], equal(&b, 0)), UNKNOWN);
    assert_eq!(entails(&[less(0, &b)], less(&a % &b, &b)), UNKNOWN);
    assert_eq!(entails(&[less(&a / &b, 3), less(&a, 2)], less(&a, 3)), Ok(true));
}

#[test]
fn one_unknown_does_not_stand_for_a_product_under_a_quantifier() {
    let [n, k, x] = variables();
    assert_eq!(entails(&[], exists(&k, equal(&k * &k, &n))), UNKNOWN);
    assert_eq!(entails(&[], exists(&k, equal(&k * &n, 0))), UNKNOWN);
    assert_eq!(entails(&[], exists(&k, equal(call(&function(&[&n], &n * &n), [&k]) % 2, 1))), UNKNOWN);
    assert_eq!(entails(&[at_most(&k * &k, &n)], exists(&x, equal(&x, &n - &k * &k))), Ok(true));
    assert_eq!(entails(&[exists(&k, less(0, &k) & equal(&x, &n - &k * &k))], less(&x, &n)), Ok(true));
}

#[test]
fn a_function_with_a_product_is_no_better_known_than_its_body() {
    let [n, k] = variables();
    let is_square = function(&[&n], choice(exists(&k, equal(&k * &k, &n)), &n % 2, 2));
    assert_eq!(entails(&[equal(&n, 9)], equal(call(&is_square, [&n]), 2)), UNKNOWN);
}

#[test]
fn a_fact_is_taken_apart_before_any_of_it_is_left_out() {
    let [n, k] = variables();
    let square = exists(&k, equal(&k * &k, &n));
    assert_eq!(entails(&[!square.clone() & less(&n, 3)], less(&n, 4) | square), Ok(true));
    assert_eq!(entails(&[], !exists(&k, less(&k * &k + &n, &k))), Ok(true));
}

#[test]
fn simple_questions_about_a_huge_factor_or_divisor_are_answered() {
    let ([n], huge) = (variables(), 1_000_000_007);
    assert_eq!(entails(&[less(0, &n)], less(&n / huge, &n) & less(&n % huge, huge)), Ok(true));
    assert_eq!(entails(&[less(0, &n)], less(&n * -huge, &n * 0 - &n)), Ok(true));
    assert_eq!(entails(&[], equal(&n % huge, &n)), Ok(false));
    let f = function(&[&n], choice(equal(&n / huge, 1), &n + 1, &n));
    assert_eq!(entails(&[], equal(call(&f, [&n]), &n)), Ok(false));
    assert_eq!(entails(&[less(&n, huge)], equal(call(&f, [&n]), &n)), Ok(true));
}

#[test]
fn a_large_factor_is_followed_if_there_is_room() {
    let [a, b] = variables();
    assert_eq!(entails(&[], !equal(&a * 5000, 35_000)), Ok(false));
    assert_eq!(entails(&[], !equal(&a * 5000, 35_001)), Ok(true));
    assert_eq!(entails(&[], exists(&a, equal(&a * 5000, 35_000))), Ok(true));
    assert_eq!(entails(&[], !equal(&a * 5000, 35_000) | !equal(&b * &b, 7)), UNKNOWN);
}
