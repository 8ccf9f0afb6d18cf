//! What a theorem records, and who vouches for it.

use super::*;

#[test]
fn a_theorem_holds_only_for_its_own_kernel_statement_and_convention() {
    let (mut b, other) = (bench(), bench());
    let (empty, goal) = (b.dituple(&[], &[]), Sequent::arrow(ZERO, b.one));
    let theorem = b.accepts(empty, goal);
    assert!(b.kernel.vouches_for(&theorem, goal, &[]));
    assert!(!other.kernel.vouches_for(&theorem, goal, &[]));
    assert!(!b.kernel.vouches_for(&theorem, Sequent::arrow(b.one, ZERO), &[]));
    assert!(!b.kernel.vouches_for(&theorem, goal, &[goal]));
    b.kernel.adopt(Convention::Misere);
    assert!(!b.kernel.vouches_for(&theorem, goal, &[]));
}

#[test]
fn a_theorem_keeps_its_hypotheses_and_their_variables() {
    let mut b = bench();
    let (absurd, general) = (Sequent::cross(ZERO, ZERO), Sequent::arrow(b.atom, ZERO));
    let supposed = b.add(Term::Hypothesis { index: 0, kind: Kind::Cross });
    let theorem = b.kernel.prove(supposed, absurd, &[absurd, general]).unwrap().unwrap();
    assert_eq!(theorem.variables(), [b.atom]);
    assert!(b.kernel.vouches_for(&theorem, absurd, &[absurd, general]));
    assert!(!b.kernel.vouches_for(&theorem, absurd, &[]));
}

#[test]
fn a_theorem_lists_the_assumptions_of_the_theorems_that_it_uses() {
    let mut b = bench();
    let goal = Sequent::arrow(ZERO, ZERO);
    let [f, g, unused] = ["f", "g", "h"].map(|name| b.add(Term::Assumption { name: name.into(), sequent: goal }));
    let first = b.add(Term::Cut { middle: ZERO, halves: [f, ID] });
    let second = b.add(Term::Cut { middle: ZERO, halves: [g, first] });
    for (term, expected) in [(ID, &[][..]), (unused, &[unused]), (first, &[f]), (second, &[f, g]), (second, &[f, g])] {
        assert!(b.accepts(term, goal).assumptions().iter().eq(expected));
    }
}
