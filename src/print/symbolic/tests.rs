use std::rc::Rc;

use super::Symbolic;
use super::tidy::Tidier;
use crate::trusted::arithmetic::Comparison::{AtMost, Equal, Less};
use crate::trusted::arithmetic::Operator::{Div, Max, Min, Minus, Mod, Plus, Times, Xor};
use crate::trusted::arithmetic::{Formula, Number, Operator, Variable};
use crate::trusted::budget::{Budget, Limits};
use crate::trusted::game::{Argument, Clause, Qualifier, Shape};
use crate::trusted::kernel::Kernel;

fn kernel() -> Kernel {
    Kernel::new(Rc::new(Budget::new(&Limits::default(), None)))
}

fn variable(id: u64, name: &str) -> Variable {
    Variable { id, name: name.into() }
}

impl From<i128> for Number {
    fn from(value: i128) -> Number {
        Number::Constant(value)
    }
}

fn of(left: impl Into<Number>, operator: Operator, right: impl Into<Number>) -> Number {
    Number::binary(operator, left.into(), right.into())
}

#[test]
fn numbers_are_tidied_and_have_only_the_parentheses_that_they_need() {
    let (kernel, a, b, value) = (kernel(), &variable(0, "a"), &variable(1, "b"), &variable(2, "value"));
    for (number, text) in [
        (of(of(a, Plus, 1), Minus, 1), "a"),
        (of(of(a, Minus, 1), Minus, of(a, Minus, 2)), "1"),
        (of(of(a, Minus, 1), Minus, b), "a - 1 - b"),
        (of(of(0, Minus, 1), Plus, a), "a - 1"),
        (of(of(a, Plus, 1), Times, 2), "2a + 2"),
        (of(2, Times, value), "2 * value"),
        (of(2, Times, of(a, Div, 2)), "2(a div 2)"),
        (of(of(2, Times, a), Div, 3), "2a div 3"),
        (of(of(a, Plus, b), Mod, 3), "(a + b) mod 3"),
        (of(of(a, Plus, 1), Xor, b), "a + 1 xor b"),
        (of(of(a, Xor, b), Plus, 1), "(a xor b) + 1"),
        (of(a, Xor, of(a, Xor, b)), "a xor (a xor b)"),
        (of(0, Minus, of(a, Div, 2)), "-(a div 2)"),
        (of(a, Times, of(b, Min, 3)), "a * min(b, 3)"),
    ] {
        assert_eq!(Symbolic::new(kernel.games(), false).number(&number), text);
    }
}

#[test]
fn conditions_read_as_a_person_writes_them() {
    let (kernel, a, b) = (kernel(), &Number::from(&variable(0, "a")), &Number::from(&variable(1, "b")));
    let either = Formula::any([Formula::compare(a, Less, b), Formula::compare(a, Equal, &3.into())]);
    for (formula, text) in [
        (Formula::compare(a, Equal, b).negated(), "a != b"),
        (Formula::compare(a, Less, b).negated(), "a >= b"),
        (Formula::compare(&0.into(), Less, a), "a > 0"),
        (Formula::compare(&2.into(), AtMost, a).negated(), "a < 2"),
        (Formula::all([either.clone(), Formula::compare(a, AtMost, b)]), "(a < b or a = 3) and a <= b"),
        (either.negated(), "not (a < b or a = 3)"),
    ] {
        assert_eq!(Symbolic::new(kernel.games(), false).formula(&formula), text);
    }
}

#[test]
fn a_bound_variable_captures_no_other_and_takes_no_number() {
    let (kernel, outer, inner) = (kernel(), &variable(0, "k"), &variable(1, "k"));
    let heap = kernel.games().declare_family("Heap".into(), Vec::new());
    let call = |number: Number| Shape::Call(heap, Rc::new([Argument::Number(number)]));
    let clause = Clause {
        qualifiers: vec![Qualifier::Below(inner.clone(), of(outer, Plus, 1))],
        option: Shape::sum([&call(inner.into()), &Shape::ZERO, &Shape::Negative(Rc::new(call(of(outer, Minus, 1))))]),
    };
    let symbolic = Symbolic::new(kernel.games(), false);
    assert_eq!(symbolic.clause(&clause), "Heap(k') - Heap(k - 1) for k' <= k");
    assert_eq!(symbolic.at(&[(outer.clone(), 1), (inner.clone(), 7)]).clause(&clause), "Heap(k) - Heap(0) for k < 2");
}

#[test]
fn a_deep_or_a_vast_number_is_cut_short() {
    let (kernel, a) = (kernel(), &variable(0, "a"));
    let deep = (0..2000).fold(Number::from(a), |number, _| of(number, Xor, a));
    let vast = (0..100).fold(Number::from(a), |number, _| of(number.clone(), Xor, number));
    for number in [deep, vast] {
        let text = Symbolic::new(kernel.games(), false).clipped(50).number(&number);
        assert!(text.ends_with('…') && text.chars().count() <= 50, "{text}");
    }
}

fn random_number(rng: &mut fastrand::Rng, variables: &[Variable], depth: u32) -> Number {
    if depth == 0 {
        return if rng.bool() { rng.i128(0..5).into() } else { rng.choice(variables).unwrap().into() };
    }
    let [a, b, c] = [(); 3].map(|()| {
        let depth = rng.u32(..depth);
        random_number(rng, variables, depth)
    });
    match rng.u8(..8) {
        0 => Number::If(Rc::new(Formula::compare(&a, Less, &b)), Rc::new([b, c])),
        1 => Number::Table(Rc::new([a, b]), Rc::new(c)),
        _ => of(a, rng.choice([Plus, Plus, Minus, Minus, Times, Div, Mod, Xor, Min, Max]).unwrap(), b),
    }
}

#[test]
fn tidying_keeps_the_value() {
    let (kernel, mut rng) = (kernel(), fastrand::Rng::with_seed(15));
    let variables = [variable(0, "a"), variable(1, "b")];
    let mut compared = 0;
    for _ in 0..2000 {
        let number = random_number(&mut rng, &variables, 4);
        let values = variables.clone().map(|variable| (variable, rng.i128(0..6)));
        if !number.defined().holds(&values, kernel.budget()).unwrap() {
            continue;
        }
        let value = number.value(&values, kernel.budget()).unwrap().unwrap();
        for given in 0..=2 {
            let tidy = Tidier::new(values[..given].to_vec()).number(&number);
            assert_eq!(tidy.value(&values, kernel.budget()), Ok(Some(value)), "{number:?}");
        }
        assert_eq!(Symbolic::new(kernel.games(), false).at(&values).number(&number), value.to_string());
        compared += 1;
    }
    assert!(compared > 1000);
}
