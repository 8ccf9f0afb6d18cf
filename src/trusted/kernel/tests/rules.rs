//! The side conditions of each rule in normal play.

use super::*;
use crate::rulesets::Domineering;
use crate::trusted::game::Position;

#[test]
fn the_copycat_needs_an_arrow_and_one_form() {
    let mut b = bench();
    b.accepts(ID, Sequent::arrow(b.atom, b.atom));
    assert_eq!(b.error(ID, Sequent::cross(b.star, b.star)), KernelError::WrongKind);
    assert_eq!(b.error(ID, Sequent::arrow(ZERO, b.one)), KernelError::Differ { expected: ZERO, found: b.one });
}

#[test]
fn a_move_needs_a_cross_arrow_a_known_game_and_an_option() {
    let mut b = bench();
    let [sigma, pi, second_sigma, second_pi] =
        [(Left, 0), (Right, 0), (Left, 1), (Right, 1)].map(|(o, i)| b.first(o, i));
    let (into_one, from_minus_one) = (Sequent::cross(ZERO, b.one), Sequent::cross(b.minus_one, ZERO));
    b.accepts(sigma, into_one);
    b.accepts(pi, from_minus_one);
    assert_eq!(b.error(sigma, Sequent::arrow(ZERO, b.star)), KernelError::WrongKind);
    assert_eq!(b.error(pi, Sequent::arrow(b.star, ZERO)), KernelError::WrongKind);
    assert_eq!(b.error(sigma, Sequent::cross(ZERO, b.atom)), KernelError::Opaque(b.atom));
    assert_eq!(b.error(pi, Sequent::cross(b.atom, ZERO)), KernelError::Opaque(b.atom));
    assert_eq!(b.error(second_sigma, into_one), KernelError::NoSuchOption { game: b.one, owner: Left, count: 1 });
    assert_eq!(
        b.error(second_pi, from_minus_one),
        KernelError::NoSuchOption { game: b.minus_one, owner: Right, count: 1 }
    );
    assert!(matches!(b.error(sigma, Sequent::cross(ZERO, b.minus_one)), KernelError::NoSuchOption { count: 0, .. }));
    assert!(matches!(b.error(pi, Sequent::cross(b.one, ZERO)), KernelError::NoSuchOption { count: 0, .. }));
    assert!(matches!(b.error(sigma, Sequent::cross(b.one, b.one)), KernelError::Differ { .. }));
    assert!(matches!(b.error(pi, Sequent::cross(b.minus_one, b.minus_one)), KernelError::Differ { .. }));
}

#[test]
fn a_dituple_needs_an_arrow_known_games_and_a_winning_reply_to_each_move() {
    let mut b = bench();
    let (sigma, pi, empty) = (b.first(Left, 0), b.first(Right, 0), b.dituple(&[], &[]));
    b.accepts(empty, Sequent::arrow(b.minus_one, b.one));
    assert_eq!(b.error(empty, Sequent::cross(ZERO, ZERO)), KernelError::WrongKind);
    assert_eq!(b.error(empty, Sequent::arrow(b.atom, ZERO)), KernelError::Opaque(b.atom));
    assert_eq!(b.error(empty, Sequent::arrow(ZERO, b.atom)), KernelError::Opaque(b.atom));
    assert!(matches!(
        b.error(empty, Sequent::arrow(b.one, ZERO)),
        KernelError::WrongCount { owner: Left, count: 1, .. }
    ));
    assert!(matches!(
        b.error(empty, Sequent::arrow(ZERO, b.minus_one)),
        KernelError::WrongCount { owner: Right, count: 1, .. }
    ));

    let goal = Sequent::arrow(b.star, b.star);
    let copycat = b.dituple(&[sigma], &[pi]);
    b.accepts(copycat, goal);
    for (left, right) in [(&[sigma, pi][..], &[][..]), (&[sigma, sigma], &[pi]), (&[sigma], &[pi, pi])] {
        let miscounted = b.dituple(left, right);
        assert!(matches!(b.error(miscounted, goal), KernelError::WrongCount { .. }));
    }
    for (left, right) in [(pi, pi), (sigma, sigma)] {
        let losing = b.dituple(&[left], &[right]);
        assert!(matches!(b.error(losing, goal), KernelError::NoSuchOption { .. }));
    }
    let bar_past_the_end = b.add(Term::Dituple { split: 1, replies: [].into() });
    assert_eq!(
        b.error(bar_past_the_end, Sequent::arrow(b.one, ZERO)),
        KernelError::WrongArity { expected: 1, found: 0 }
    );
}

#[test]
fn a_formal_sum_or_negative_has_no_known_moves() {
    let mut b = bench();
    let empty = b.dituple(&[], &[]);
    for formal in [b.kernel.games().sum(&[b.atom, b.one]).unwrap(), b.kernel.games().negative(b.atom).unwrap()] {
        assert_eq!(b.error(empty, Sequent::arrow(ZERO, formal)), KernelError::Opaque(formal));
        assert!(matches!(b.error(ID, Sequent::arrow(ZERO, formal)), KernelError::Differ { .. }));
        assert!(matches!(b.error(ID, Sequent::arrow(b.atom, formal)), KernelError::Differ { .. }));
    }
}

#[test]
fn a_cut_needs_matching_kinds_and_two_valid_halves() {
    let mut b = bench();
    let (sigma, pi, empty) = (b.first(Left, 0), b.first(Right, 0), b.dituple(&[], &[]));
    let crosses = b.add(Term::Cut { middle: b.star, halves: [sigma, pi] });
    assert_eq!(b.error(crosses, Sequent::cross(ZERO, ZERO)), KernelError::TwoCrosses);
    let arrows = b.add(Term::Cut { middle: ZERO, halves: [empty, empty] });
    b.accepts(arrows, Sequent::arrow(b.minus_one, b.one));
    assert_eq!(b.error(arrows, Sequent::cross(ZERO, ZERO)), KernelError::WrongKind);
    assert!(matches!(b.error(arrows, Sequent::arrow(b.one, b.one)), KernelError::WrongCount { owner: Left, .. }));
    assert!(matches!(b.error(arrows, Sequent::arrow(ZERO, b.minus_one)), KernelError::WrongCount { owner: Right, .. }));
    for (middle, halves) in [(b.star, [sigma, ID]), (ZERO, [ID, sigma])] {
        let mixed = b.add(Term::Cut { middle, halves });
        b.accepts(mixed, Sequent::cross(ZERO, b.star));
        assert_eq!(b.error(mixed, Sequent::arrow(ZERO, b.star)), KernelError::WrongKind);
    }
}

#[test]
fn a_stated_sequent_must_be_the_goal_and_be_proved() {
    let mut b = bench();
    let empty = b.dituple(&[], &[]);
    let stated = b.add(Term::Stated { sequent: Sequent::arrow(ZERO, b.one), body: empty });
    b.accepts(stated, Sequent::arrow(ZERO, b.one));
    assert_eq!(b.error(stated, Sequent::cross(ZERO, b.one)), KernelError::WrongKind);
    assert_eq!(
        b.error(stated, Sequent::arrow(b.minus_one, b.one)),
        KernelError::Differ { expected: b.minus_one, found: ZERO }
    );
    assert_eq!(b.error(stated, Sequent::arrow(ZERO, ZERO)), KernelError::Differ { expected: ZERO, found: b.one });
    let false_claim = b.add(Term::Stated { sequent: Sequent::arrow(b.one, ZERO), body: empty });
    assert!(matches!(b.error(false_claim, Sequent::arrow(b.one, ZERO)), KernelError::WrongCount { .. }));
}

#[test]
fn a_hypothesis_holds_only_in_its_lemma_and_at_its_sequent() {
    let mut b = bench();
    let absurd = Sequent::arrow(b.one, ZERO);
    let hypothesis = b.add(Term::Hypothesis { index: 0, kind: Kind::Arrow });
    let wrapped = b.add(Term::Stated { sequent: absurd, body: hypothesis });
    assert!(b.proves(wrapped, absurd, &[absurd]).unwrap());
    assert_eq!(b.error(wrapped, absurd), KernelError::NoSuchHypothesis(0));
    assert!(matches!(b.proves(wrapped, absurd, &[Sequent::arrow(ZERO, ZERO)]), Err(KernelError::Differ { .. })));
}

#[test]
fn a_hole_at_any_depth_gives_no_evidence() {
    let mut b = bench();
    let hole = b.add(Term::Hole { name: "?".into(), sequent: Sequent::cross(ZERO, ZERO) });
    let term = b.dituple(&[hole], &[]);
    for _ in 0..2 {
        assert_eq!(b.proves(term, Sequent::arrow(b.one, ZERO), &[]), Ok(false));
    }
    assert_eq!(b.error(hole, Sequent::arrow(ZERO, ZERO)), KernelError::WrongKind);
}

#[test]
fn a_sum_needs_at_most_one_cross_arrow_its_own_conclusion_and_valid_parts() {
    let mut b = bench();
    let (sigma, empty) = (b.first(Left, 0), b.dituple(&[], &[]));
    let (starts, stays, absurd) =
        (Sequent::cross(ZERO, b.star), Sequent::arrow(ZERO, ZERO), Sequent::arrow(b.one, ZERO));
    let two_stars = b.kernel.games().sum(&[b.star, b.star]).unwrap();
    let crosses = b.combinator(Combinator::Sum([starts, starts]), &[sigma, sigma]);
    assert_eq!(b.error(crosses, Sequent::cross(ZERO, two_stars)), KernelError::TwoCrosses);
    let mixed = b.combinator(Combinator::Sum([starts, stays]), &[sigma, ID]);
    b.accepts(mixed, starts);
    assert_eq!(b.error(mixed, Sequent::arrow(ZERO, b.star)), KernelError::WrongKind);
    assert!(matches!(b.error(mixed, Sequent::cross(ZERO, two_stars)), KernelError::Differ { .. }));
    for sequents in [[absurd, stays], [stays, absurd]] {
        let invalid = b.combinator(Combinator::Sum(sequents), &[empty, empty]);
        assert!(matches!(b.error(invalid, absurd), KernelError::WrongCount { .. }));
        let partless = b.combinator(Combinator::Sum(sequents), &[]);
        assert_eq!(b.error(partless, absurd), KernelError::WrongArity { expected: 2, found: 0 });
    }
}

#[test]
fn a_negative_reverses_its_sequent_and_keeps_its_kind() {
    let mut b = bench();
    let empty = b.dituple(&[], &[]);
    let positive = b.add(Term::Stated { sequent: Sequent::arrow(ZERO, b.one), body: empty });
    let negated = b.combinator(Combinator::Negative, &[positive]);
    b.accepts(negated, Sequent::arrow(b.minus_one, ZERO));
    assert!(matches!(b.error(negated, Sequent::arrow(ZERO, b.minus_one)), KernelError::Differ { .. }));
    assert_eq!(b.error(negated, Sequent::cross(b.minus_one, ZERO)), KernelError::WrongKind);
}

#[test]
fn a_diproduct_needs_an_arrow_for_each_option_of_both_games() {
    let mut b = bench();
    let none = b.combinator(Combinator::Diproduct { split: 0 }, &[]);
    b.accepts(none, Sequent::arrow(ZERO, ZERO));
    assert_eq!(b.error(none, Sequent::cross(ZERO, ZERO)), KernelError::WrongKind);
    assert_eq!(b.error(none, Sequent::arrow(ZERO, b.atom)), KernelError::Opaque(b.atom));
    for (source, target) in [(b.one, ZERO), (ZERO, b.one), (b.minus_one, ZERO), (ZERO, b.minus_one)] {
        assert!(matches!(b.error(none, Sequent::arrow(source, target)), KernelError::WrongCount { .. }));
    }
    let (lifted, two) =
        (b.combinator(Combinator::Diproduct { split: 1 }, &[ID]), b.kernel.games().braces(&[b.one], &[]));
    assert!(matches!(b.error(lifted, Sequent::arrow(two.unwrap(), b.one)), KernelError::Differ { .. }));
}

#[test]
fn swap_unit_and_counit_prove_only_their_own_sequents() {
    let mut b = bench();
    let sum = |parts: [GameId; 2]| b.kernel.games().sum(&parts).unwrap();
    let (one, minus_one, star) = (b.one, b.minus_one, b.star);
    let proves = [
        (Combinator::Swap(one, star), Sequent::arrow(sum([one, star]), sum([star, one]))),
        (Combinator::Unit(one), Sequent::arrow(ZERO, sum([one, minus_one]))),
        (Combinator::Counit(one), Sequent::arrow(sum([minus_one, one]), ZERO)),
    ];
    for (combinator, goal) in proves {
        let term = b.combinator(combinator, &[]);
        b.accepts(term, goal);
        assert_eq!(b.error(term, Sequent { kind: Kind::Cross, ..goal }), KernelError::WrongKind);
        assert!(matches!(b.error(term, Sequent { source: one, ..goal }), KernelError::Differ { .. }));
        assert!(matches!(b.error(term, Sequent { target: minus_one, ..goal }), KernelError::Differ { .. }));
    }
}

#[test]
fn unit_and_counit_refuse_a_loop() {
    let mut b = bench();
    let on = b.circle(None, &[Left]);
    for combinator in [Combinator::Unit(on), Combinator::Counit(on)] {
        let term = b.combinator(combinator, &[]);
        assert_eq!(
            b.error(term, Sequent::arrow(ZERO, ZERO)),
            KernelError::Game(GameError::Undefined(Undefined::Inverse))
        );
    }
}

#[test]
fn regroup_needs_the_same_regions() {
    let mut b = bench();
    let [g, h] = [[b.one, b.star], [b.star, b.one]].map(|parts| b.kernel.games().sum(&parts).unwrap());
    let [reordered, shrunk] = [h, b.one].map(|target| b.combinator(Combinator::Regroup(g, target), &[]));
    b.accepts(reordered, Sequent::arrow(g, h));
    assert!(matches!(b.error(reordered, Sequent::arrow(h, g)), KernelError::Differ { .. }));
    assert_eq!(b.error(shrunk, Sequent::arrow(g, b.one)), KernelError::OtherRegions([g, b.one]));
}

#[test]
fn dissect_holds_only_from_the_side_that_has_lost_moves() {
    let mut b = bench();
    let board = |text| b.kernel.games().position(Position::new(Domineering::parse(text).unwrap())).unwrap();
    let (square, rows) = (board("..|.."), b.kernel.games().sum(&[board(".."); 2]).unwrap());
    let [cut, joined] = [(rows, square), (square, rows)].map(|(g, h)| b.combinator(Combinator::Dissect(g, h), &[]));
    b.accepts(cut, Sequent::arrow(rows, square));
    assert!(matches!(b.error(cut, Sequent::arrow(square, rows)), KernelError::Differ { .. }));
    assert_eq!(b.error(joined, Sequent::arrow(square, rows)), KernelError::NoDissection([square, rows]));
}

#[test]
fn an_assumption_holds_only_at_its_sequent() {
    let mut b = bench();
    let assumed = b.add(Term::Assumption { name: "f".into(), sequent: Sequent::arrow(b.one, ZERO) });
    b.accepts(assumed, Sequent::arrow(b.one, ZERO));
    assert!(matches!(b.error(assumed, Sequent::arrow(b.star, ZERO)), KernelError::Differ { .. }));
}

#[test]
fn an_accepted_judgment_is_not_checked_again() {
    let mut b = bench();
    let (sigma, pi) = (b.first(Left, 0), b.first(Right, 0));
    let (copycat, goal) = (b.dituple(&[sigma], &[pi]), Sequent::arrow(b.star, b.star));
    let costs = [(); 2].map(|()| {
        let before = b.left_of(Resource::Steps);
        b.kernel.adopt(Convention::Normal);
        b.accepts(copycat, goal);
        before - b.left_of(Resource::Steps)
    });
    assert_eq!(costs, [3, 0]);
}

#[test]
fn a_refusal_names_the_judgment_at_fault() {
    let mut b = bench();
    let wrong = b.first(Left, 0);
    let whole = b.dituple(&[wrong], &[]);
    let refused = b.kernel.check(whole, Sequent::arrow(b.one, ZERO), &[]).unwrap_err();
    assert_eq!((refused.term, refused.goal), (wrong, Sequent::cross(ZERO, ZERO)));
}
