//! The meaning of numbers and formulas, and the shortcuts that build formulas.

use std::hash::BuildHasher;

use super::*;

fn value(term: Term) -> Result<Option<i128>, Limit> {
    term.0.value(&[(variable(0), 1), (variable(0), 7)], arithmetic().budget())
}

#[test]
fn each_operation_has_its_value() {
    let [n, unknown] = variables();
    let difference = function(&[&n, &unknown], &n - &unknown);
    for (term, expected) in [
        (&n + 2, Some(9)),
        (&n - 9, Some(-2)),
        (&n * -3, Some(-21)),
        (&n / 2, Some(3)),
        (&n % 4, Some(3)),
        (&n ^ 12, Some(11)),
        (constant(0) / 1, Some(0)),
        (constant(0) ^ 0, Some(0)),
        (binary(Operator::Min, &n, -1), Some(-1)),
        (binary(Operator::Max, &n, -1), Some(7)),
        (choice(less(&n, 7), &unknown, 2), Some(2)),
        (table(&[4, 5], &n - 6), Some(5)),
        (call(&difference, [0, 3]), Some(-3)),
        (&n / 0, None),
        (&n % -1, None),
        (constant(-1) / 2, None),
        (&n ^ -1, None),
        (constant(-1) ^ 1, None),
        (table(&[4, 5], 2), None),
        (table(&[4, 5], -1), None),
        (call(&difference, [-1, 3]), None),
        (&unknown * 0, None),
    ] {
        assert_eq!(value(term.clone()), Ok(expected), "{:?}", term.0);
    }
    assert_eq!(value(&n + i128::MAX), Err(Limit::NumberTooLarge));
}

#[test]
fn a_quantifier_is_not_evaluated() {
    let [n] = variables();
    assert_eq!(exists(&n, less(&n, 1)).holds(&[], arithmetic().budget()), Err(Limit::Undecidable));
}

#[test]
fn the_shortcuts_keep_the_meaning() {
    let ([n, m], yes, no) = (variables(), Formula::constant(true), Formula::constant(false));
    let (p, q) = (less(&n, 3), less(&m, &n));
    for (short, long) in [
        (Formula::equal(&n.0, &n.0), yes.clone()),
        (Formula::equal(&constant(1).0, &constant(2).0), no.clone()),
        (Formula::not_negative(&n.0), yes.clone()),
        (Formula::not_negative(&constant(0).0), yes.clone()),
        (Formula::not_negative(&constant(-1).0), no.clone()),
        (Formula::equal(&n.0, &m.0), equal(&n, &m)),
        (Formula::not_negative(&(&n - 1).0), at_most(0, &n - 1)),
        (yes.clone().negated(), no.clone()),
        (Formula::all([yes.clone(), p.clone()]), p.clone()),
        (Formula::all([p.clone(), no.clone(), q.clone()]), no.clone()),
        (Formula::all([p.clone(), q.clone()]), p.clone() & q.clone()),
        (Formula::any([p.clone(), yes.clone()]), yes.clone()),
        (p.clone().implies(p.clone()), yes.clone()),
        (p.clone().implies(q.clone()), !p.clone() | q.clone()),
        (Formula::exists(&variable(0), no.clone()), no.clone()),
        (Formula::for_all(&variable(0), p.clone()), !exists(&n, !p.clone())),
    ] {
        assert_eq!(short, long);
    }
    assert_eq!(
        [yes, no, p.clone() & q.clone(), p | q].map(|it| it.as_constant()),
        [Some(true), Some(false), None, None]
    );
}

#[test]
fn a_function_equals_only_itself() {
    let [n] = variables();
    let (f, twin, other) =
        (function(&[&n], n.clone()), function(&[&n], n.clone()), Function::new("g".into(), [].into(), n.0));
    assert!(*f == *f.clone() && *f != *twin);
    assert_eq!(&**other.name(), "g");
    let hasher = rustc_hash::FxBuildHasher;
    assert_ne!(hasher.hash_one(&f), hasher.hash_one(&other));
}
