//! The built-in rulesets, against their rules written naively on rows of letters.

mod islands;
mod move_names;
mod moves;
mod positions;

use fastrand::Rng;

use crate::trusted::game::Player::{self, Left, Right};
use crate::trusted::game::Position;

use super::*;

type Cell = (i32, i32);

/// Up, left, right, down.
const BESIDE: [Cell; 4] = [(-1, 0), (0, -1), (0, 1), (1, 0)];

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Board(Vec<Vec<char>>);

impl Board {
    fn of(text: &str) -> Board {
        Board(text.split('|').map(|row| row.chars().collect()).collect())
    }

    fn random(rng: &mut Rng, [rows, columns]: [usize; 2], letters: &str) -> Board {
        Board(
            (0..rows)
                .map(|_| (0..columns).map(|_| rng.choice(letters.as_bytes()).copied().unwrap().into()).collect())
                .collect(),
        )
    }

    fn text(&self) -> String {
        self.0.iter().map(String::from_iter).collect::<Vec<_>>().join("|")
    }

    fn at(&self, (row, column): Cell) -> Option<char> {
        self.0.get(usize::try_from(row).ok()?)?.get(usize::try_from(column).ok()?).copied()
    }

    /// The cells that hold one of these letters, row by row.
    fn holding(&self, letters: &[char]) -> Vec<Cell> {
        let cells = (0..).zip(&self.0).flat_map(|(row, line)| (0..line.len() as i32).map(move |column| (row, column)));
        cells.filter(|&cell| letters.contains(&self.at(cell).unwrap())).collect()
    }

    fn with(&self, changes: &[(Cell, char)]) -> Board {
        let mut board = self.clone();
        changes.iter().for_each(|&((row, column), letter)| board.0[row as usize][column as usize] = letter);
        board
    }

    /// The connected groups of cells that hold these letters.
    fn groups(&self, letters: &[char]) -> Vec<Vec<Cell>> {
        let mut groups: Vec<Vec<Cell>> = Vec::new();
        for cell in self.holding(letters) {
            let touches =
                |group: &mut Vec<Cell>| group.contains(&(cell.0 - 1, cell.1)) || group.contains(&(cell.0, cell.1 - 1));
            let joined = groups.extract_if(.., touches).flatten().chain([cell]).collect();
            groups.push(joined);
        }
        groups
    }
}

fn step(cell: Cell, by: Cell) -> Cell {
    (cell.0 + by.0, cell.1 + by.1)
}

fn names<R: Ruleset>(positions: Vec<R>) -> Vec<String> {
    positions.iter().map(R::to_string).collect()
}
