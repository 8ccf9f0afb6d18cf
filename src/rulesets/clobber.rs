//! Clobber: a stone moves onto an enemy stone beside it, which is removed.

use std::fmt;

use super::grid::{BoardError, EMPTY, Grid, piece};
use super::regions::Symmetry;
use super::{Constructor, Laws, Ruleset};
use crate::trusted::game::{Convention, Player};

const ALPHABET: &str = ".XO";

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Clobber(pub(super) Grid);

impl Clobber {
    pub fn constructors() -> Vec<Constructor> {
        vec![Constructor::board("clobber", "a board, as in (\"XO|OX\")", Clobber::parse)]
    }

    pub fn parse(board: &str) -> Result<Self, BoardError> {
        Grid::parse(board, ALPHABET).map(Clobber)
    }

    /// Each stone of the player's, row by row, with each stone that it can take.
    fn captures(&self, player: Player) -> impl Iterator<Item = (usize, usize)> {
        let grid = &self.0;
        let stones = grid.cells().filter(move |&cell| grid.get(cell) == piece(player));
        let steps = stones.flat_map(|from| grid.neighbours(from).map(move |to| (from, to)));
        steps.filter(move |&(_, to)| grid.get(to) == piece(player.opponent()))
    }
}

impl Ruleset for Clobber {
    fn moves(&self, player: Player) -> Vec<Self> {
        self.captures(player).map(|(from, to)| Clobber(self.0.with(&[(from, EMPTY), (to, piece(player))]))).collect()
    }

    fn count_moves(&self, player: Player) -> usize {
        self.captures(player).count()
    }

    /// Both players always have equally many moves. It is good to have them spread over many stones.
    fn lead(&self) -> Option<f64> {
        let grid = &self.0;
        let can_move = |cell: usize, player: Player| {
            grid.get(cell) == piece(player) && grid.neighbours(cell).any(|to| grid.get(to) == piece(player.opponent()))
        };
        let [left, right] =
            Player::BOTH.map(|player| grid.cells().filter(|&cell| can_move(cell, player)).count() as f64);
        Some((left - right) / 2.0)
    }

    fn is_own_negative(&self) -> bool {
        self.0.is_image_of_other_colours()
    }

    fn describe_move(&self, player: Player, index: usize) -> Option<String> {
        let (from, to) = self.captures(player).nth(index)?;
        Some(format!("{} clobbers {}", self.0.cell_name(from), self.0.cell_name(to)))
    }

    fn move_names(&self, player: Player) -> Option<Vec<String>> {
        Some(self.captures(player).map(|(from, to)| self.0.step_name(from, to)).collect())
    }

    fn board(&self) -> Option<String> {
        Some(self.0.draw(ALPHABET))
    }

    fn components(&self) -> Option<Vec<Self>> {
        let is_contested =
            |grid: &Grid| Player::BOTH.iter().all(|&player| grid.cells().any(|cell| grid.get(cell) == piece(player)));
        Some(self.0.islands(EMPTY, Symmetry::MirrorsAndTurns).into_iter().filter(is_contested).map(Clobber).collect())
    }
}

impl Laws for Clobber {
    /// Two enemy stones side by side give each player a move, so at an end of one player's the other cannot move either.
    fn lies_in(_: Convention) -> bool {
        true
    }

    fn cell_count(&self) -> usize {
        self.0.cells().len()
    }
}

impl fmt::Display for Clobber {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "clobber(\"{}\")", self.0.spell(ALPHABET))
    }
}
