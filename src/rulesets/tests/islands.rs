//! The connected regions of a board, and their images.

use super::super::grid::Grid;
use super::super::regions::Symmetry;
use super::*;

const ALPHABET: &str = "abcd";

/// Every image of these cells alone, in order.
fn images(board: &Board, cells: &[Cell], background: char, symmetry: Symmetry) -> Vec<Board> {
    let image = |variant: usize| {
        let (down, across) = [(1, 1), (1, -1), (-1, 1), (-1, -1)][variant % 4];
        let place = |&(row, column): &Cell| {
            if variant < 4 { (row * down, column * across) } else { (column * down, row * across) }
        };
        let (rows, columns): (Vec<i32>, Vec<i32>) = cells.iter().map(place).unzip();
        let [(top, height), (left, width)] = [rows, columns].map(|axis| {
            let first = *axis.iter().min().unwrap();
            (first, (axis.iter().max().unwrap() - first + 1) as usize)
        });
        let changes =
            Vec::from_iter(cells.iter().map(|cell| (step(place(cell), (-top, -left)), board.at(*cell).unwrap())));
        Board(vec![vec![background; width]; height]).with(&changes)
    };
    (0..if symmetry == Symmetry::Mirrors { 4 } else { 8 }).map(image).collect()
}

fn islands(board: &Board, background: u8, symmetry: Symmetry) -> Vec<Board> {
    let islands = Grid::parse(&board.text(), ALPHABET).unwrap().islands(background, symmetry);
    for island in &islands {
        assert!(Grid::parse(&island.spell(ALPHABET), ALPHABET).unwrap() == *island, "one picture has one packing");
    }
    islands.iter().map(|island| Board::of(&island.spell(ALPHABET))).collect()
}

#[test]
fn each_group_of_two_or_more_cells_becomes_one_image_wherever_it_lay() {
    let rng = &mut Rng::with_seed(7);
    for size in [[1, 2], [3, 3], [4, 5], [8, 8], [2, 9], [10, 3], [2, 12]] {
        for (background, letters, symmetry) in [
            (1, "aab", Symmetry::Mirrors),
            (3, "abc", Symmetry::Mirrors),
            (0, "aabcd", Symmetry::MirrorsAndTurns),
            (2, "abcd", Symmetry::MirrorsAndTurns),
        ] {
            let (board, blank) = (Board::random(rng, size, letters), char::from(b'a' + background));
            let mut groups = board.groups(&Vec::from_iter(ALPHABET.chars().filter(|&letter| letter != blank)));
            groups.retain(|group| group.len() > 1);
            groups.sort_by_key(|group| group.iter().min().copied());
            let found = islands(&board, background, symmetry);
            assert_eq!(found.len(), groups.len(), "{}", board.text());
            for (island, group) in found.into_iter().zip(groups) {
                let images = images(&board, &group, blank, symmetry);
                assert!(images.contains(&island), "{}", board.text());
                for image in images {
                    assert_eq!(islands(&image, background, symmetry), std::slice::from_ref(&island));
                }
            }
        }
    }
}

#[test]
fn boards_up_to_eight_by_eight_take_the_fast_path() {
    let is_fast = |(rows, columns)| bitboard::islands(&Grid::filled(rows, columns, 1), 0, Symmetry::Mirrors).is_some();
    assert_eq!([(8, 8), (9, 1), (1, 9)].map(is_fast), [true, false, false]);
}
