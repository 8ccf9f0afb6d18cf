//! Domineering: Left places upright dominoes, and Right flat ones.

use std::fmt;

use rustc_hash::FxHashSet;

use super::grid::{BoardError, Grid};
use super::regions::Symmetry;
use super::{Constructor, Laws, Ruleset};
use crate::trusted::budget::{Budget, Limit, Resource};
use crate::trusted::game::{Convention, Player};

const ALPHABET: &str = ".#";
const FREE: u8 = 0;
const TAKEN: u8 = 1;

/// The directions of rows and of columns in each mirror image.
const MIRRORS: [[isize; 2]; 4] = [[1, 1], [1, -1], [-1, 1], [-1, -1]];

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Domineering(pub(super) Grid);

impl Domineering {
    pub fn constructors() -> Vec<Constructor> {
        let usage = "rows and columns, as in (2, 3), or a board, as in (\"..#|...\")";
        let constructor = Constructor::new("domineering", usage, |text, numbers| match (text, numbers) {
            (None, &[rows, columns]) => Some(Domineering::empty(rows.into(), columns.into())),
            (Some(board), []) => Some(Domineering::parse(board)),
            _ => None,
        });
        vec![Constructor { is_portable: true, ..constructor }]
    }

    pub fn empty(rows: u64, columns: u64) -> Result<Self, BoardError> {
        Grid::empty(rows, columns).map(Domineering)
    }

    pub fn parse(board: &str) -> Result<Self, BoardError> {
        Grid::parse(board, ALPHABET).map(Domineering)
    }

    /// The smallest board on which just these cells are free. Each is a row and a column.
    pub fn with_free(cells: &[[usize; 2]]) -> Self {
        let [rows, columns] = [0, 1].map(|axis| cells.iter().map(|cell| cell[axis] + 1).max().unwrap_or(0));
        let mut grid = Grid::filled(rows, columns, TAKEN);
        cells.iter().for_each(|[row, column]| grid.set(row * columns + column, FREE));
        Domineering(grid)
    }

    /// The numbers of rows and of columns.
    pub fn size(&self) -> [usize; 2] {
        [self.0.rows(), self.0.columns()]
    }

    /// The row and the column of each free cell, in reading order.
    pub fn free_cells(&self) -> impl Iterator<Item = [usize; 2]> {
        self.0.holding(FREE).map(|cell| [cell / self.0.columns(), cell % self.0.columns()])
    }

    /// What is left when `part`, mirrored by these signs, is laid with its first cell on this board's first.
    fn without(&self, part: &Domineering, signs: [isize; 2]) -> Option<Domineering> {
        let mirrored = || part.free_cells().map(|cell| [0, 1].map(|axis| cell[axis] as isize * signs[axis]));
        let (own_first, its_first, mut rest) = (self.free_cells().next()?, mirrored().min()?, self.0.clone());
        for cell in mirrored() {
            let [row, column] = [0, 1].map(|axis| {
                own_first[axis].checked_add_signed(cell[axis] - its_first[axis]).filter(|&at| at < self.size()[axis])
            });
            rest.set(Some(row? * rest.columns() + column?).filter(|&cell| rest.get(cell) == FREE)?, TAKEN);
        }
        Some(Domineering(rest))
    }

    /// The text that [`Domineering::parse`] reads.
    pub fn rows(&self) -> String {
        self.0.spell(ALPHABET)
    }

    /// The pairs of free cells that the player can cover, by first cell, row by row.
    fn dominoes(&self, player: Player) -> impl Iterator<Item = [usize; 2]> {
        let grid = &self.0;
        let second = if player == Player::Left { Grid::below } else { Grid::right_of };
        let pairs = grid.cells().filter_map(move |first| Some([first, second(grid, first)?]));
        pairs.filter(|pair| pair.iter().all(|&cell| grid.get(cell) == FREE))
    }
}

impl Ruleset for Domineering {
    fn moves(&self, player: Player) -> Vec<Self> {
        self.dominoes(player).map(|cells| Domineering(self.0.with(&cells.map(|cell| (cell, TAKEN))))).collect()
    }

    fn count_moves(&self, player: Player) -> usize {
        self.dominoes(player).count()
    }

    fn is_own_negative(&self) -> bool {
        let turned: Vec<_> = self.free_cells().map(|[row, column]| [column, row]).collect();
        Domineering::with_free(&turned).regions() == self.regions()
    }

    fn describe_move(&self, player: Player, index: usize) -> Option<String> {
        let [first, _] = self.dominoes(player).nth(index)?;
        Some(format!(
            "{} domino at {}",
            if player == Player::Left { "upright" } else { "flat" },
            self.0.cell_name(first)
        ))
    }

    fn move_names(&self, player: Player) -> Option<Vec<String>> {
        Some(self.dominoes(player).map(|[first, _]| self.0.cell_name(first)).collect())
    }

    fn board(&self) -> Option<String> {
        Some(self.0.draw(ALPHABET))
    }

    fn components(&self) -> Option<Vec<Self>> {
        let (grid, rows, columns) = (&self.0, self.0.rows(), self.0.columns());
        if rows.min(columns) != 1 {
            return self.regions();
        }
        // The regions of a strip are its runs of free cells, which are far quicker to find.
        let cells: Vec<u8> = grid.cells().map(|cell| grid.get(cell)).collect();
        let runs = cells.split(|&cell| cell != FREE).map(<[u8]>::len).filter(|&length| length > 1);
        Some(runs.map(|length| Domineering(Grid::filled(rows.min(length), columns.min(length), FREE))).collect())
    }
}

impl Laws for Domineering {
    /// A domino lies within one connected region, and is still upright or flat in a mirror. A lone cell has no moves.
    fn regions(&self) -> Option<Vec<Self>> {
        Some(self.0.islands(TAKEN, Symmetry::Mirrors).into_iter().map(Domineering).collect())
    }

    /// Covers the first free cell in every way: by a part, or by nothing. `keeper` has lost no domino so long as
    /// those in the part and those in the rest of the board are as many as there were.
    fn cuts_into(&self, parts: Vec<&Self>, keeper: Player, budget: &Budget) -> Result<bool, Limit> {
        let (lone_cell, count) = (Domineering::with_free(&[[0, 0]]), |board: &Self| board.dominoes(keeper).count());
        let (mut pending, mut seen) = (vec![(self.clone(), parts)], FxHashSet::default());
        while let Some((board, parts)) = pending.pop() {
            if board.free_cells().next().is_none() && parts.is_empty() {
                return Ok(true);
            }
            budget.spend_on_list(Resource::Steps, ((parts.len() + 1) * (self.0.cells().len() + 16)) as u64)?;
            for (place, &part) in [&lone_cell].iter().chain(&parts).enumerate() {
                let rests = MIRRORS.iter().filter_map(|&signs| board.without(part, signs));
                for rest in rests.filter(|rest| count(rest) + count(part) == count(&board)) {
                    let others = (1..).zip(&parts).filter(|&(other, _)| other != place).map(|(_, &part)| part);
                    let next = (rest, others.collect::<Vec<_>>());
                    if seen.insert(next.clone()) {
                        pending.push(next);
                    }
                }
            }
        }
        Ok(false)
    }

    /// A domino never makes room for another, so a player who cannot move never can again.
    fn lies_in(convention: Convention) -> bool {
        convention != Convention::Dicot
    }

    fn cell_count(&self) -> usize {
        self.0.cells().len()
    }
}

impl fmt::Display for Domineering {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let grid = &self.0;
        if grid.cells().all(|cell| grid.get(cell) == FREE) {
            write!(f, "domineering({}, {})", grid.rows(), grid.columns())
        } else {
            write!(f, "domineering(\"{}\")", self.rows())
        }
    }
}
