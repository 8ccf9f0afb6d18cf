//! Cram: either player places a domino, either way round.

use std::fmt;

use super::grid::{BoardError, EMPTY, Grid};
use super::regions::Symmetry;
use super::{Constructor, Laws, Ruleset};
use crate::trusted::game::Player;

const ALPHABET: &str = ".#";
const TAKEN: u8 = 1;

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Cram(Grid);

impl Cram {
    pub fn constructors() -> Vec<Constructor> {
        let usage = "rows and columns, as in (3, 4), or a board, as in (\"..#|...\")";
        vec![Constructor::new("cram", usage, |text, numbers| match (text, numbers) {
            (None, &[rows, columns]) => Some(Grid::empty(rows.into(), columns.into()).map(Cram)),
            (Some(board), []) => Some(Cram::parse(board)),
            _ => None,
        })]
    }

    pub fn parse(board: &str) -> Result<Self, BoardError> {
        Grid::parse(board, ALPHABET).map(Cram)
    }

    /// The pairs of free cells that touch: by the first, row by row, and the flat one before the upright one.
    fn dominoes(&self) -> impl Iterator<Item = [usize; 2]> {
        let grid = &self.0;
        let from =
            |first| [grid.right_of(first), grid.below(first)].into_iter().flatten().map(move |next| [first, next]);
        grid.holding(EMPTY).flat_map(from).filter(|&[_, second]| grid.get(second) == EMPTY)
    }
}

impl Ruleset for Cram {
    fn moves(&self, _: Player) -> Vec<Self> {
        self.dominoes().map(|cells| Cram(self.0.with(&cells.map(|cell| (cell, TAKEN))))).collect()
    }

    fn count_moves(&self, _: Player) -> usize {
        self.dominoes().count()
    }

    fn is_impartial(&self) -> bool {
        true
    }

    fn describe_move(&self, _: Player, index: usize) -> Option<String> {
        let [first, second] = self.dominoes().nth(index)?.map(|cell| self.0.cell_name(cell));
        Some(format!("domino on {first} and {second}"))
    }

    fn move_names(&self, _: Player) -> Option<Vec<String>> {
        Some(self.dominoes().map(|[first, second]| self.0.step_name(first, second)).collect())
    }

    fn board(&self) -> Option<String> {
        Some(self.0.draw(ALPHABET))
    }

    fn components(&self) -> Option<Vec<Self>> {
        Some(self.0.islands(TAKEN, Symmetry::MirrorsAndTurns).into_iter().map(Cram).collect())
    }
}

impl Laws for Cram {
    fn cell_count(&self) -> usize {
        self.0.cells().len()
    }
}

impl fmt::Display for Cram {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.0.holding(TAKEN).next() {
            None => write!(f, "cram({}, {})", self.0.rows(), self.0.columns()),
            Some(_) => write!(f, "cram(\"{}\")", self.0.spell(ALPHABET)),
        }
    }
}
