//! Fox and Geese: Left's geese step diagonally upwards, and Right's fox diagonally any way. Nothing is captured.

use std::fmt;

use super::grid::{BoardError, EMPTY, Grid, piece};
use super::{Constructor, Laws, Ruleset};
use crate::trusted::game::Player;

const ALPHABET: &str = ".GF";

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct FoxAndGeese(pub(super) Grid);

impl FoxAndGeese {
    pub fn constructors() -> Vec<Constructor> {
        vec![Constructor::board("fox_and_geese", "a board, as in (\".F..|....|.G.G\")", FoxAndGeese::parse)]
    }

    pub fn parse(board: &str) -> Result<Self, BoardError> {
        Grid::parse(board, ALPHABET).map(FoxAndGeese)
    }

    /// Each of the player's animals, row by row, with each cell that it can step to, row by row.
    fn steps(&self, player: Player) -> impl Iterator<Item = (usize, usize)> {
        let (grid, columns) = (&self.0, self.0.columns());
        let animals = grid.cells().filter(move |&cell| grid.get(cell) == piece(player));
        animals.flat_map(move |from| {
            let rows = [from.checked_sub(columns), grid.below(from).filter(|_| player == Player::Right)];
            let beside = move |cell: usize| [(!cell.is_multiple_of(columns)).then(|| cell - 1), grid.right_of(cell)];
            let cells = rows.into_iter().flatten().flat_map(beside).flatten();
            cells.filter(|&to| grid.get(to) == EMPTY).map(move |to| (from, to))
        })
    }
}

impl Ruleset for FoxAndGeese {
    fn moves(&self, player: Player) -> Vec<Self> {
        self.steps(player).map(|(from, to)| FoxAndGeese(self.0.with(&[(from, EMPTY), (to, piece(player))]))).collect()
    }

    fn may_repeat(&self) -> bool {
        true
    }

    fn describe_move(&self, player: Player, index: usize) -> Option<String> {
        let (from, to) = self.steps(player).nth(index)?;
        let animal = if player == Player::Left { "goose" } else { "fox" };
        Some(format!("{animal} at {} steps to {}", self.0.cell_name(from), self.0.cell_name(to)))
    }

    fn move_names(&self, player: Player) -> Option<Vec<String>> {
        Some(self.steps(player).map(|(from, to)| self.0.step_name(from, to)).collect())
    }

    fn board(&self) -> Option<String> {
        Some(self.0.draw(ALPHABET))
    }
}

impl Laws for FoxAndGeese {
    fn cell_count(&self) -> usize {
        self.0.cells().len()
    }
}

impl fmt::Display for FoxAndGeese {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "fox_and_geese(\"{}\")", self.0.spell(ALPHABET))
    }
}
