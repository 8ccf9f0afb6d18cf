use std::rc::Rc;

use fastrand::Rng;

use super::*;
use crate::trusted::arithmetic::Operator::{self, Minus, Mod, Plus, Times, Xor};
use crate::trusted::budget::{Budget, Limits};

fn arithmetic(transitions: u64) -> Arithmetic {
    Arithmetic::new(Rc::new(Budget::new(&Limits { transitions, ..Limits::default() }, None)))
}

fn variables() -> [Variable; 3] {
    [0, 1, 2].map(|id| Variable { id, name: "x".into() })
}

fn find(variables: &[Variable], formulas: &[Formula]) -> Result<Option<Vec<i128>>, Limit> {
    least(&arithmetic(Limits::default().transitions), variables, formulas)
}

fn apply(left: &Number, operator: Operator, right: &Number) -> Number {
    Number::binary(operator, left.clone(), right.clone())
}

fn is(number: &Number, value: i128) -> Formula {
    Formula::equal(number, &Number::Constant(value))
}

fn number(rng: &mut Rng, depth: u32) -> Number {
    let constant = Number::Constant(rng.i128(-2..7));
    match rng.u8(..if depth == 0 { 2 } else { 7 }) {
        0 => constant,
        1 => Number::Variable(variables()[rng.usize(..3)].clone()),
        2 => apply(&constant, Times, &number(rng, depth - 1)),
        3 => apply(&number(rng, depth - 1), Mod, &constant),
        kind => apply(&number(rng, depth - 1), [Plus, Minus, Xor][usize::from(kind - 4)], &number(rng, depth - 1)),
    }
}

fn formula(rng: &mut Rng, depth: u32) -> Formula {
    match rng.u8(..if depth == 0 { 3 } else { 8 }) {
        kind @ 0..3 => {
            let comparison = [Comparison::Equal, Comparison::Less, Comparison::AtMost][usize::from(kind)];
            Formula::compare(&number(rng, 2), comparison, &number(rng, 1))
        }
        3 => formula(rng, depth - 1).negated(),
        4 | 5 => Formula::all([formula(rng, depth - 1), formula(rng, depth - 1)]),
        _ => Formula::any([formula(rng, depth - 1), formula(rng, depth - 1)]),
    }
}

#[test]
fn both_methods_find_what_brute_force_finds() {
    let (arithmetic, variables, mut solved) = (arithmetic(Limits::default().transitions), variables(), 0);
    let below = |variable: &Variable| Formula::compare(&variable.into(), Comparison::Less, &Number::Constant(6));
    for seed in 0..150 {
        let formula = formula(&mut Rng::with_seed(seed), 2);
        let holds = |point: &[i128; 3]| {
            let assignment: Vec<_> = variables.iter().cloned().zip(*point).collect();
            formula.holds(&assignment, arithmetic.budget()).unwrap()
        };
        let first = (0..216).map(|n| [n / 36, n / 6 % 6, n % 6]).find(holds).map(|point| point[..2].to_vec());
        let bounded = [formula.clone(), Formula::all(variables.iter().map(below))];
        solved += usize::from(first.is_some());
        assert_eq!(least(&arithmetic, &variables[..2], &bounded), Ok(first.clone()), "seed {seed}");
        assert_eq!(by_bisection(&arithmetic, &variables[..2], &bounded), Ok(first), "seed {seed}");
        let unbounded = &bounded[..1];
        let expected = by_bisection(&arithmetic, &variables[..2], unbounded);
        assert_eq!(least(&arithmetic, &variables[..2], unbounded), expected, "seed {seed}");
    }
    assert!((50..140).contains(&solved), "{solved}");
}

#[test]
fn an_earlier_variable_is_least_however_large_that_makes_a_later_one() {
    let [a, b, _] = variables();
    let either = Formula::any([is(&(&a).into(), 1), is(&apply(&(&b).into(), Xor, &Number::Constant(1)), 1_000_002)]);
    assert_eq!(find(&[a, b], &[either]), Ok(Some(vec![0, 1_000_003])));
}

#[test]
fn a_quantifier_is_left_to_the_automata() {
    let [a, b, _] = variables();
    let large = Formula::compare(&Number::Constant(1000), Comparison::Less, &(&a).into());
    let multiple = Formula::exists(&b, Formula::equal(&apply(&Number::Constant(3), Times, &(&b).into()), &(&a).into()));
    assert_eq!(find(&[a], &[large, multiple]), Ok(Some(vec![1002])));
}

#[test]
fn the_witnesses_of_a_split_need_no_automaton() {
    let [a, b, _] = variables();
    let (sum, xor) = (apply(&(&a).into(), Plus, &(&b).into()), apply(&(&a).into(), Xor, &(&b).into()));
    let split = |value| [Formula::any([is(&sum, 998), is(&sum, 999)]), is(&xor, value)];
    assert_eq!(least(&arithmetic(0), &[a.clone(), b.clone()], &split(0)), Ok(Some(vec![499, 499])));
    assert_eq!(least(&arithmetic(0), &[a, b], &split(2000)), Ok(None));
}

#[test]
fn a_product_is_met_by_trying_small_numbers() {
    let [a, b, _] = variables();
    let (x, y) = (Number::from(&a), Number::from(&b));
    let equal_factors = [is(&apply(&x, Times, &y), 49), Formula::equal(&apply(&x, Xor, &y), &Number::ZERO)];
    assert_eq!(find(&[a.clone(), b], &equal_factors), Ok(Some(vec![7, 7])));
    let a = [a];
    assert_eq!(find(&a, &[is(&apply(&x, Times, &x), 1_000_000)]), Ok(Some(vec![1000])));
    assert_eq!(find(&a, &[is(&apply(&x, Times, &x), 7)]), Err(Limit::Undecidable));
}
