//! What each operation pays, and the shortcuts that keep large games within the limits.

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

use super::*;

fn steps<T>(games: &Games, work: impl FnOnce(&Games) -> Result<T, GameError>) -> u64 {
    let before = games.budget().allowance(Resource::Steps).0;
    work(games).unwrap();
    before - games.budget().allowance(Resource::Steps).0
}

#[test]
fn sums_that_match_part_by_part_are_not_played_out() {
    let games = &mut games();
    let (edge, one, nothing) = (string(games, "L"), integer(games, 1), string(games, ""));
    let huge = nimber(games, u32::MAX);
    let [a, b, c, d] = [&[huge, edge][..], &[huge, one], &[nothing, huge, one], &[nothing, huge]]
        .map(|parts| games.sum(parts).unwrap());
    assert_eq!([games.same(a, b), games.same(a, c), games.same(huge, d)], [Ok(true); 3]);
    let [e, f] = [edge, one].map(|last| games.sum(&[huge, one, last]).unwrap());
    let [above_e, above_f] = [e, f].map(|option| games.braces(&[option], &[]).unwrap());
    assert_eq!(games.same(above_e, above_f), Ok(true));
}

#[test]
fn membership_of_a_family_is_known_without_playing() {
    let games = &mut games();
    let large = [
        (Position::new(Domineering::empty(8, 8).unwrap()), Convention::DeadEnding),
        (Position::new(crate::rulesets::Octal::kayles(&[50]).unwrap()), Convention::Dicot),
        (Position::new(crate::rulesets::Clobber::parse("XOXO|OXOX").unwrap()), Convention::Dicot),
    ];
    for (position, convention) in large {
        let game = games.position(position).unwrap();
        let sum = games.sum(&[game, game]).unwrap();
        assert_eq!([(); 2].map(|()| steps(games, |games| games.universe_error(sum, convention))), [2, 0]);
    }
    let nimber = nimber(games, 9);
    assert_eq!(steps(games, |games| games.universe_error(nimber, Convention::Dicot)), 1);
}

#[test]
fn long_lists_are_paid_for() {
    let games = &mut games();
    let (star, edge, pair) = (nimber(games, 1), string(games, "E"), board(games, "..#..#.."));
    assert_eq!(steps(games, |games| games.regions(pair)), 4);
    let [a, b] = [star, edge].map(|part| games.sum(&[part; 32]).unwrap());
    games.same(star, edge).unwrap();
    assert_eq!(steps(games, |games| games.same(a, b)), 4 + 32);
    let node = LoopNode {
        options: [[Target::Inside(0); 20].into(), [Target::Exit(0); 27].into()],
        mark: Mark::Draw,
        is_binder: true,
    };
    assert_eq!(steps(games, |games| games.system([node].into(), [ZERO].into(), Loops::DRAW)), 4);
}

#[test]
fn a_difference_between_loopy_games_is_remembered_above_where_it_lies() {
    let games = &mut games();
    let star = nimber(games, 1);
    let [a, b] = [ZERO, star].map(|exit| fix(games, None, |games, x| games.braces(&[x], &[exit])).unwrap());
    assert_eq!(games.same(a, b), Ok(false));
    assert_eq!(steps(games, |games| games.same(a, b)), 1);
}

#[test]
fn unlike_positions_and_loops_hash_apart() {
    let games = &mut games();
    let built = [string(games, "L"), string(games, "R"), dud(games, None), dud(games, Some(Left))];
    let hashes = built.map(|game| FxBuildHasher.hash_one(games.form(game)));
    assert!(hashes[0] != hashes[1] && hashes[2] != hashes[3]);
}

#[test]
fn a_loop_with_its_old_exits_is_not_built_again() {
    let games = &mut games();
    let over = fix(games, None, |games, x| games.braces(&[ZERO], &[x])).unwrap();
    assert_eq!(steps(games, |games| games.rebuild(over, &[ZERO])), 0);
}

#[test]
fn a_large_board_and_one_option_of_many_are_dear() {
    let games = &mut games();
    let (row, heap) = (board(games, &".".repeat(96)), nimber(games, 100));
    assert_eq!(steps(games, |games| games.option_count(row, Right)), (95 + 4) * 2);
    assert_eq!(steps(games, |games| games.option(heap, Left, 70)), 8);
}

#[test]
fn a_small_board_keeps_its_options_only_once_it_is_asked_often() {
    let games = &mut games();
    let (square, bent) = (board(games, "..|.."), board(games, ".#|.#"));
    for _ in 0..3 {
        assert_eq!((games.option_count(square, Left), games.option(square, Left, 1)), (Ok(2), Ok(Some(bent))));
    }
    assert_eq!(games.expanded(square, Left), None);
    assert_eq!(games.option(square, Left, 2), Ok(None));
    assert_eq!(games.expanded(square, Left).map(<[_]>::len), Some(2));
}
