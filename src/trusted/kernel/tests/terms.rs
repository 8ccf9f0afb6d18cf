//! What a term and a sequent are known to hold.

use super::*;

/// Hole, hypothesis, assumption, operator, circular, unchecked.
fn flags(b: &Bench, term: TermId) -> [bool; 6] {
    let contents = b.kernel.terms().contents(term);
    [
        contents.hole,
        contents.hypothesis,
        contents.assumption,
        contents.operator,
        contents.circular,
        contents.unchecked_rec,
    ]
}

#[test]
fn a_term_holds_all_that_its_subterms_hold() {
    let (mut b, sequent) = (bench(), Sequent::arrow(ZERO, ZERO));
    let leaves = [
        (ID, &[][..]),
        (b.add(Term::Hole { name: "?".into(), sequent }), &[0]),
        (b.add(Term::Hypothesis { index: 0, kind: Kind::Arrow }), &[1]),
        (b.add(Term::Assumption { name: "f".into(), sequent }), &[2]),
        (b.add(Term::Cut { middle: ZERO, halves: [ID, ID] }), &[3]),
        (b.combinator(Combinator::Negative, &[ID]), &[3]),
        (b.kernel.terms().reserve_rec(sequent).unwrap(), &[4, 5]),
    ];
    for (first, in_first) in leaves {
        for (second, in_second) in leaves {
            let both = b.dituple(&[first], &[second]);
            assert_eq!(flags(&b, both), std::array::from_fn(|i| in_first.contains(&i) || in_second.contains(&i)));
        }
    }
}

#[test]
fn equal_terms_are_stored_and_paid_for_once() {
    let mut b = bench();
    let before = b.left_of(Resource::Terms);
    let [first, again] = [(); 2].map(|()| b.dituple(&[ID; 32], &[]));
    assert_eq!((first, before - b.left_of(Resource::Terms)), (again, 3));
    assert!(b.kernel.terms().iter().eq([&Term::Identity, b.kernel.terms().get(first)]));
}

#[test]
fn a_node_keeps_its_head_and_its_bar_over_other_subterms() {
    let nodes = |[a, b]: [u8; 2]| {
        [
            Term::Dituple { split: 2, replies: [a, b].into() },
            Term::Combinator(Combinator::Diproduct { split: 2 }.into(), [a, b].into()),
            Term::Cut { middle: ZERO, halves: [a, b] },
            Term::Move { owner: Right, index: 3, body: a },
        ]
    };
    assert_eq!(nodes([1, 2]).map(|node| node.with_subterms(&[3, 4])), nodes([3, 4]));
    assert_eq!(nodes([1, 2]).map(|node| node.split()), [2, 2, 0, 0]);
}

#[test]
fn a_sequent_holds_what_either_game_holds() {
    let mut b = bench();
    let (generator, on) = (b.kernel.games().atom("a").unwrap(), b.circle(None, &[Left]));
    let (games, [t, f]) = (b.kernel.games(), [true, false]);
    for (game, expected) in [(ZERO, [f, f, f]), (b.atom, [t, t, f]), (generator, [t, f, f]), (on, [f, f, t])] {
        for goal in [Sequent::arrow(game, ZERO), Sequent::cross(ZERO, game)] {
            assert_eq!([goal.has_atom(games), goal.has_variable(games), goal.has_loops(games)], expected);
        }
    }
}
