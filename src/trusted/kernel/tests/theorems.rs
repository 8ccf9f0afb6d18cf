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

#[test]
fn an_assumption_beneath_a_rec_counts_even_if_the_term_was_looked_at_before() {
    let kernel = Kernel::new(std::rc::Rc::new(Budget::new(&Limits::default(), None)));
    let (terms, goal) = (kernel.terms(), Sequent::arrow(GameId::ZERO, GameId::ZERO));
    let [early, late] =
        ["f", "g"].map(|name| terms.add(Term::Assumption { name: name.into(), sequent: goal }).unwrap());
    let rec = terms.reserve_rec(goal).unwrap();
    let term = terms.add(Term::Cut { middle: GameId::ZERO, halves: [early, rec] }).unwrap();
    assert_eq!(kernel.assumptions_in(term).unwrap(), [early].into());
    terms.define(rec, late);
    kernel.check_cycles(&[rec], &[]).unwrap();
    assert_eq!(*kernel.prove(term, goal, &[]).unwrap().unwrap().assumptions(), [early, late].into());
}
