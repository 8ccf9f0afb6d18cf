//! The law of dissection, against Conway's order on every small board.

use rustc_hash::FxHashMap;

use super::*;

fn roomy_games() -> Games {
    Games::new(Rc::new(Budget::new(&Limits::default(), None)))
}

fn at_most(games: &Games, known: &mut FxHashMap<[GameId; 2], bool>, g: GameId, h: GameId) -> bool {
    if let Some(&holds) = known.get(&[g, h]) {
        return holds;
    }
    let holds = !games.options(g, Left).unwrap().iter().any(|&option| at_most(games, known, h, option))
        && !games.options(h, Right).unwrap().iter().any(|&option| at_most(games, known, option, g));
    known.insert([g, h], holds);
    holds
}

/// The board of three columns on which just these cells are free.
fn with_cells(games: &Games, cells: impl Iterator<Item = usize>) -> GameId {
    let cells: Vec<_> = cells.map(|cell| [cell / 3, cell % 3]).collect();
    games.position(Position::new(Domineering::with_free(&cells))).unwrap()
}

#[test]
fn every_way_to_cut_a_board_of_three_by_three_in_two() {
    let (games, mut known) = (&roomy_games(), FxHashMap::default());
    for number in 0..3usize.pow(9) {
        // A cell is taken, or is in the first part, or in the second.
        let colour = |cell: usize| number / 3usize.pow(cell as u32) % 3;
        let whole = with_cells(games, (0..9).filter(|&cell| colour(cell) > 0));
        let parts = [1, 2].map(|part| with_cells(games, (0..9).filter(|&cell| colour(cell) == part)));
        let parts = games.sum(&parts).unwrap();
        let is_cut = |cell: usize, next: usize| colour(cell) + colour(next) == 3;
        let cuts_flat = (0..9).any(|cell| cell % 3 < 2 && is_cut(cell, cell + 1));
        let cuts_upright = (0..6).any(|cell| is_cut(cell, cell + 3));
        for (source, target, is_barred) in [(parts, whole, cuts_flat), (whole, parts, cuts_upright)] {
            let by_law = games.is_dissection(source, target).unwrap();
            assert!(by_law || is_barred, "{number} is refused");
            assert!(!by_law || at_most(games, &mut known, source, target), "{number} is false");
        }
    }
}

#[test]
fn every_small_board_beside_every_smaller_one() {
    let (games, mut known, mut accepted) = (&roomy_games(), FxHashMap::default(), 0);
    let boards = |cells: usize| {
        (0..1usize << cells).map(move |free| with_cells(games, (0..cells).filter(|cell| free >> cell & 1 == 1)))
    };
    for (whole, part) in boards(9).flat_map(|whole| boards(6).map(move |part| (whole, part))) {
        let twice = games.sum(&[part, part]).unwrap();
        for (source, target) in [(part, whole), (whole, part), (twice, whole), (whole, twice)] {
            if games.is_dissection(source, target).unwrap() {
                assert!(at_most(games, &mut known, source, target));
                accepted += 1;
            }
        }
    }
    assert!(accepted > 1000);
}

#[test]
fn a_part_may_be_mirrored_but_not_turned_or_negated() {
    let games = &games();
    let [whole, mirrored, turned] = [".##|...|.##", "##.|...", "..|.#|.#"].map(|text| board(games, text));
    let (negated, one) = (games.negative(mirrored).unwrap(), integer(games, 1));
    let with_one = games.sum(&[mirrored, one]).unwrap();
    let by_law = [mirrored, turned, negated, with_one].map(|parts| games.is_dissection(parts, whole).unwrap());
    assert_eq!(by_law, [true, false, false, false]);
}

#[test]
fn the_law_is_for_domineering_in_normal_play() {
    let games = &games();
    let [upright, stalk] = [board(games, ".|."), string(games, "L")];
    assert_eq!([upright, stalk].map(|game| games.is_dissection(ZERO, game)), [Ok(true), Ok(false)]);
    games.set_convention(Convention::DeadEnding);
    assert_eq!(games.is_dissection(ZERO, upright), Ok(false));
}

#[test]
fn fitting_the_parts_is_paid_for() {
    let games = &games();
    let whole = board(games, &[".#.#.#.#.#.#.#.#."; 11].join("|"));
    let too_many = games.sum(&[board(games, ".|."); 46]).unwrap();
    assert!(matches!(games.is_dissection(too_many, whole), Err(GameError::Limit(_))));
}
