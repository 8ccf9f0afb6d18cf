//! Misère outcomes, strong outcomes, and the universes.

use super::*;
use crate::rulesets::{Clobber, Octal};
use crate::trusted::game::Convention::{DeadEnding, Dicot, Misere, Normal};

/// Whether `mover` wins the sum of two games, moving first.
fn wins(a: &Tree, b: &Tree, mover: usize) -> bool {
    let moves = a.0[mover].iter().map(|a| (a, b)).chain(b.0[mover].iter().map(|b| (a, b)));
    moves.clone().count() == 0 || moves.into_iter().any(|(a, b)| !wins(a, b, 1 - mover))
}

/// The perfect murder in which only Right moves.
fn murder(rank: u32) -> Tree {
    let options = match rank {
        0 => vec![],
        1 => vec![murder(0)],
        _ => vec![murder(0), murder(rank - 1)],
    };
    Tree([vec![], options])
}

fn everywhere(tree: &Tree, holds: &dyn Fn(&Tree) -> bool) -> bool {
    holds(tree) && tree.0.iter().flatten().all(|option| everywhere(option, holds))
}

fn lies_in(tree: &Tree, convention: Convention) -> bool {
    let is_end = |tree: &Tree, side: usize| tree.0[side].is_empty();
    everywhere(tree, &|tree| match convention {
        Dicot => is_end(tree, 0) == is_end(tree, 1),
        DeadEnding => (0..2).all(|side| !is_end(tree, side) || everywhere(tree, &|below| is_end(below, side))),
        Normal | Misere => true,
    })
}

#[test]
fn outcomes_and_strong_outcomes_follow_their_definitions() {
    let (games, rng) = (&mut games(), &mut Rng::with_seed(2));
    let murders: Vec<[Tree; 2]> = (0..=5).map(|rank| [murder(rank), murder(rank).negative()]).collect();
    for tree in (0..150).map(|round| Tree::random(rng, 2 + round % 3)) {
        let game = tree.build(games);
        let beside = |ends: &[[Tree; 2]]| [0, 1].map(|mover| ends.iter().all(|end| wins(&tree, &end[mover], mover)));
        assert_eq!(games.misere_outcome(game), Ok(MisereOutcome(beside(&murders[..1]))));
        assert_eq!(games.strong_outcome(game), Ok(MisereOutcome(beside(&murders))));
    }
    for (rank, ends) in (0..).zip(murders) {
        assert_eq!([Right, Left].map(|player| games.murder(rank, player).unwrap()), ends.map(|end| end.build(games)));
    }
}

#[test]
fn outcomes_are_ordered_by_who_wins_moving_first() {
    let outcomes = [[true, false], [true, true], [false, false], [false, true]].map(MisereOutcome);
    assert_eq!(outcomes.map(MisereOutcome::letter), ["L", "N", "P", "R"]);
    let (l, r) = (Some(Left), Some(Right));
    let expected = [[None, r, l, l], [None, None, l, l], [None, r, None, r], [None; 4]];
    assert_eq!(outcomes.map(|lower| outcomes.map(|upper| lower.exceeds(upper))), expected);
}

#[test]
fn membership_follows_its_definition() {
    let (games, rng) = (&mut games(), &mut Rng::with_seed(3));
    let mut samples: Vec<GameId> = (0..40).map(|round| Tree::random(rng, 1 + round % 3).build(games)).collect();
    samples.extend([string(games, "LR"), string(games, "EE"), board(games, "..|.."), board(games, ".")]);
    for position in [Position::new(Octal::kayles(&[3]).unwrap()), Position::new(Clobber::parse("XOO").unwrap())] {
        samples.push(games.position(position).unwrap());
    }
    let star = nimber(games, 1);
    for sample in samples {
        for game in [games.sum(&[star, sample]).unwrap(), games.negative(sample).unwrap(), sample] {
            let tree = Tree::of(games, game);
            for convention in [Normal, Misere, DeadEnding, Dicot] {
                assert_eq!(
                    games.universe_error(game, convention).unwrap().is_none(),
                    lies_in(&tree, convention),
                    "{tree:?}"
                );
            }
        }
    }
}

#[test]
fn a_flaw_says_where_it_is() {
    let games = &mut games();
    let (loopy, atom, one) = (dud(games, None), games.atom("a").unwrap(), integer(games, 1));
    let flaws = [Normal, Misere, Dicot, DeadEnding].map(|convention| games.universe_error(loopy, convention).unwrap());
    assert_eq!(flaws, [None, Some(UniverseError::Loop), Some(UniverseError::Loop), Some(UniverseError::Loop)]);
    let [live, unknown] = [one, atom].map(|option| games.braces(&[], &[option]).unwrap());
    assert_eq!(games.universe_error(live, Dicot), Ok(Some(UniverseError::OneSided { end: live, player: Left })));
    assert_eq!(
        games.universe_error(live, DeadEnding),
        Ok(Some(UniverseError::LiveEnd { end: live, player: Left, option: one }))
    );
    assert_eq!(games.universe_error(unknown, DeadEnding), Ok(Some(UniverseError::Unknown { end: unknown })));
    assert_eq!(games.universe_error(atom, Dicot), Ok(None));
}

#[test]
fn a_convention_is_spelled_as_in_a_file() {
    let conventions = [Normal, Misere, Dicot, DeadEnding];
    assert_eq!(conventions.map(|c| c.to_string()), ["normal", "misere", "misere dicot", "misere dead_ending"]);
    assert_eq!(conventions.map(Convention::is_misere), [false, true, true, true]);
}
