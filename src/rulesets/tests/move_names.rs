//! Moves by name.

use std::rc::Rc;

use super::*;
use crate::trusted::budget::{Budget, Limits};
use crate::trusted::game::{GameId, Games};
use crate::trusted::kernel::Kernel;

fn kernel() -> Kernel {
    Kernel::new(Rc::new(Budget::new(&Limits::default(), None)))
}

fn board(games: &Games, position: Result<impl Laws, BoardError>) -> GameId {
    games.position(Position::new(position.unwrap())).unwrap()
}

/// Each option's name, or `?`. A name must lead back to its option alone.
fn names(games: &Games, game: GameId, owner: Player) -> String {
    let name = |index| match move_name(games, game, owner, index).unwrap() {
        Some(name) => {
            assert_eq!(moves_named(games, game, owner, &name).unwrap(), [index]);
            assert_eq!(moves_named(games, game, owner, &name.to_uppercase()).unwrap(), [index]);
            name
        }
        None => "?".to_owned(),
    };
    (0..games.option_count(game, owner).unwrap()).map(name).collect::<Vec<_>>().join(", ")
}

#[test]
fn every_ruleset_names_its_moves() {
    let kernel = kernel();
    let games = kernel.games();
    let cases = [
        (board(games, Domineering::empty(2, 2)), "a1, b1", "a1, a2"),
        (board(games, Clobber::parse("XOX")), "a1-b1, c1-b1", "b1-a1, b1-c1"),
        (board(games, NoGo::parse("X..")), "b1, c1", "c1"),
        (board(games, ToadsAndFrogs::parse("T.TF.")), "a1-b1, c1-e1", "d1-b1"),
        (board(games, FoxAndGeese::parse("..F|...|G..")), "a3-b2", "c1-b2"),
        (board(games, Hackenbush::parse("LRE")), "edge 1, edge 3", "edge 2, edge 3"),
        (board(games, Octal::kayles(&[3])), "3 to 2, 3 to 1+1, 3 to 1", "3 to 2, 3 to 1+1, 3 to 1"),
    ];
    for (game, left, right) in cases {
        assert_eq!([names(games, game, Left), names(games, game, Right)], [left, right]);
        let negative = games.negative(game).unwrap();
        assert_eq!([names(games, negative, Left), names(games, negative, Right)], [right, left]);
    }
}

#[test]
fn in_a_sum_a_name_may_mean_several_moves() {
    let kernel = kernel();
    let games = kernel.games();
    let star = games.braces(&[GameId::ZERO], &[GameId::ZERO]).unwrap();
    let parts = [board(games, Domineering::empty(2, 1)), star, board(games, Domineering::empty(2, 2))];
    let sum = games.sum(&parts).unwrap();
    assert_eq!(names(games, sum, Left), "a1, in part 1, ?, a1, in part 3, b1");
    let named = |name| moves_named(games, sum, Left, name).unwrap();
    assert_eq!(named("a1"), [0, 2]);
    assert_eq!(named("upright domino at a1"), [0, 2]);
    assert_eq!(named("upright domino at a1, in part 3"), [2]);
    assert_eq!(named("a1, in part 1"), [0]);
    assert!(named("c1").is_empty() && named("flat domino at a1").is_empty() && named("").is_empty());
}
