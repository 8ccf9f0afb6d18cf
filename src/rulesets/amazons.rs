//! Amazons: a piece moves as a chess queen does, and then shoots an arrow in the same way, which blocks a cell for good.

use std::fmt;

use super::grid::{BLOCKED, BoardError, EMPTY, Grid, STONES, piece};
use super::regions::Symmetry;
use super::{Constructor, Laws, Ruleset};
use crate::trusted::game::Player;

/// A position's options are all made at once, and a larger board may have millions.
const MOST_CELLS: usize = 144;

/// In reading order.
const DIRECTIONS: [[isize; 2]; 8] = [[-1, -1], [-1, 0], [-1, 1], [0, -1], [0, 1], [1, -1], [1, 0], [1, 1]];

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Amazons(Grid);

impl Amazons {
    pub fn constructors() -> Vec<Constructor> {
        vec![Constructor::board("amazons", "a board, as in (\"X..|.#O\")", Amazons::parse)]
    }

    pub fn parse(board: &str) -> Result<Self, BoardError> {
        let grid = Grid::parse(board, STONES)?;
        if grid.cells().len() > MOST_CELLS {
            return Err(BoardError::Illegal(format!("a board of Amazons has at most {MOST_CELLS} cells")));
        }
        Ok(Amazons(grid))
    }

    /// The cells that a queen reaches over free ones. The cell `vacated` is free too.
    fn reach(&self, from: usize, vacated: usize) -> impl Iterator<Item = usize> {
        let is_free = move |&cell: &usize| cell == vacated || self.0.get(cell) == EMPTY;
        DIRECTIONS.into_iter().flat_map(move |direction| self.0.ray(from, direction).take_while(is_free))
    }

    /// Each move, as the amazon's cell, the cell that it goes to, and the cell that it shoots at.
    fn plays(&self, player: Player) -> impl Iterator<Item = [usize; 3]> {
        let journeys = self.0.holding(piece(player)).flat_map(|from| self.reach(from, from).map(move |to| (from, to)));
        journeys.flat_map(|(from, to)| self.reach(to, from).map(move |arrow| [from, to, arrow]))
    }
}

impl Ruleset for Amazons {
    fn moves(&self, player: Player) -> Vec<Self> {
        let after =
            |[from, to, arrow]: [usize; 3]| self.0.with(&[(from, EMPTY), (to, piece(player)), (arrow, BLOCKED)]);
        self.plays(player).map(after).map(Amazons).collect()
    }

    fn count_moves(&self, player: Player) -> usize {
        self.plays(player).count()
    }

    fn describe_move(&self, player: Player, index: usize) -> Option<String> {
        let [from, to, arrow] = self.plays(player).nth(index)?.map(|cell| self.0.cell_name(cell));
        Some(format!("{from} goes to {to} and shoots at {arrow}"))
    }

    fn move_names(&self, player: Player) -> Option<Vec<String>> {
        let name =
            |[from, to, arrow]: [usize; 3]| format!("{}/{}", self.0.step_name(from, to), self.0.cell_name(arrow));
        Some(self.plays(player).map(name).collect())
    }

    fn board(&self) -> Option<String> {
        Some(self.0.draw(STONES))
    }

    /// The rooms between blocked cells, where those have both an amazon and a free cell.
    fn components(&self) -> Option<Vec<Self>> {
        let (grid, mut rooms) = (&self.0, Vec::new());
        let around = |cell| DIRECTIONS.into_iter().filter_map(move |direction| grid.ray(cell, direction).next());
        grid.for_each_group(
            |content| content != BLOCKED,
            around,
            |room| {
                let free = room.iter().filter(|&&cell| grid.get(cell) == EMPTY).count();
                if 0 < free && free < room.len() {
                    rooms.push(Amazons(grid.cropped(room, BLOCKED, Symmetry::MirrorsAndTurns)));
                }
            },
        );
        Some(rooms)
    }
}

impl Laws for Amazons {
    fn cell_count(&self) -> usize {
        self.0.cells().len()
    }
}

impl fmt::Display for Amazons {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "amazons(\"{}\")", self.0.spell(STONES))
    }
}
