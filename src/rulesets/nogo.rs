//! NoGo: stones are placed as in Go, and no move may leave any group without a liberty.

use std::fmt;

use super::grid::{BoardError, EMPTY, Grid, piece};
use super::regions::Symmetry;
use super::{Constructor, Laws, Ruleset};
use crate::trusted::game::Player;

const ALPHABET: &str = ".XO";

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct NoGo(pub(super) Grid);

impl NoGo {
    pub fn constructors() -> Vec<Constructor> {
        vec![Constructor::board("nogo", "a board, as in (\"X..|..O\")", NoGo::parse)]
    }

    pub fn parse(board: &str) -> Result<Self, BoardError> {
        let grid = Grid::parse(board, ALPHABET)?;
        match smothered(&grid) {
            Some(stone) => Err(BoardError::Illegal(format!("the group at {} has no liberty", grid.cell_name(stone)))),
            None => Ok(NoGo(grid)),
        }
    }

    /// Each point where the player may play, row by row, with the board after it.
    fn placements(&self, player: Player) -> impl Iterator<Item = (usize, Grid)> {
        let points = self.0.cells().filter(|&cell| self.0.get(cell) == EMPTY);
        points
            .map(move |cell| (cell, self.0.with(&[(cell, piece(player))])))
            .filter(|(_, after)| smothered(after).is_none())
    }
}

/// A stone of a group that touches no empty point.
fn smothered(grid: &Grid) -> Option<usize> {
    let breathes =
        |group: &[usize]| group.iter().flat_map(|&stone| grid.neighbours(stone)).any(|cell| grid.get(cell) == EMPTY);
    let mut found = None;
    for colour in Player::BOTH.map(piece) {
        grid.for_each_region(
            |content| content == colour,
            |group| found = found.or((!breathes(group)).then(|| group[0])),
        );
    }
    found
}

impl Ruleset for NoGo {
    fn moves(&self, player: Player) -> Vec<Self> {
        self.placements(player).map(|(_, after)| NoGo(after)).collect()
    }

    fn describe_move(&self, player: Player, index: usize) -> Option<String> {
        let (point, _) = self.placements(player).nth(index)?;
        Some(format!("{} stone at {}", if player == Player::Left { 'X' } else { 'O' }, self.0.cell_name(point)))
    }

    fn move_names(&self, player: Player) -> Option<Vec<String>> {
        Some(self.placements(player).map(|(point, _)| self.0.cell_name(point)).collect())
    }

    fn board(&self) -> Option<String> {
        Some(self.0.draw(ALPHABET))
    }

    /// Groups share liberties across the board, so only its mirror images are merged.
    fn components(&self) -> Option<Vec<Self>> {
        let cells: Vec<usize> = self.0.cells().collect();
        (!cells.is_empty()).then(|| vec![NoGo(self.0.cropped(&cells, EMPTY, Symmetry::MirrorsAndTurns))])
    }
}

impl Laws for NoGo {
    fn cell_count(&self) -> usize {
        self.0.cells().len()
    }
}

impl fmt::Display for NoGo {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "nogo(\"{}\")", self.0.spell(ALPHABET))
    }
}
