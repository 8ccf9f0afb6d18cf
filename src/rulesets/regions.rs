//! Connected regions of a board, and one picture for all their mirror images.

use smallvec::{SmallVec, smallvec};

use super::bitboard;
use super::grid::{EMPTY, Grid, piece};
use crate::trusted::game::Player;

/// The changes of a board that keep a ruleset's values.
#[derive(Clone, Copy, PartialEq)]
pub enum Symmetry {
    Mirrors,
    MirrorsAndTurns,
}

impl Grid {
    /// Each connected group of two or more cells that are not background, cropped and in one of its images.
    pub fn islands(&self, background: u8, symmetry: Symmetry) -> Vec<Grid> {
        bitboard::islands(self, background, symmetry).unwrap_or_else(|| {
            let mut islands = Vec::new();
            // A small island gets the image that it would get on a small board.
            let keep = |region: &[usize]| {
                if region.len() > 1 {
                    let island = self.cropped(region, background, symmetry);
                    islands.extend(bitboard::islands(&island, background, symmetry).unwrap_or_else(|| vec![island]));
                }
            };
            self.for_each_region(|content| content != background, keep);
            islands
        })
    }

    /// Visits each connected group of cells whose contents `belong`.
    pub fn for_each_region(&self, belongs: impl Fn(u8) -> bool, visit: impl FnMut(&[usize])) {
        self.for_each_group(belongs, |cell| self.neighbours(cell), visit);
    }

    /// The same, where `touching` says which cells are connected.
    pub fn for_each_group<Cells: Iterator<Item = usize>>(
        &self,
        belongs: impl Fn(u8) -> bool,
        touching: impl Fn(usize) -> Cells,
        mut visit: impl FnMut(&[usize]),
    ) {
        let mut seen: SmallVec<[bool; 64]> = smallvec![false; self.cells().len()];
        let mut region: SmallVec<[usize; 64]> = SmallVec::new();
        for start in self.cells() {
            if seen[start] || !belongs(self.get(start)) {
                continue;
            }
            seen[start] = true;
            region.clear();
            region.push(start);
            let mut next = 0;
            while let Some(&cell) = region.get(next) {
                for neighbour in touching(cell) {
                    if !seen[neighbour] && belongs(self.get(neighbour)) {
                        seen[neighbour] = true;
                        region.push(neighbour);
                    }
                }
                next += 1;
            }
            visit(&region);
        }
    }

    /// Whether the board is an image of itself with the two players' pieces exchanged.
    pub fn is_image_of_other_colours(&self) -> bool {
        let (cells, pieces): (Vec<usize>, _) = (self.cells().collect(), Player::BOTH.map(piece));
        let exchanged = |[own, other]: [u8; 2]| self.holding(own).map(move |cell| (cell, other));
        let changes: Vec<_> = exchanged(pieces).chain(exchanged([pieces[1], pieces[0]])).collect();
        let image = |grid: &Grid| grid.cropped(&cells, EMPTY, Symmetry::MirrorsAndTurns);
        cells.is_empty() || image(self) == image(&self.with(&changes))
    }

    /// Some cells alone, on the smallest board that holds them, the same for each of their images.
    pub fn cropped(&self, region: &[usize], background: u8, symmetry: Symmetry) -> Grid {
        let cells: SmallVec<[([usize; 2], u8); 64]> =
            region.iter().map(|&cell| ([cell / self.columns(), cell % self.columns()], self.get(cell))).collect();
        let [rows, columns] = [0, 1].map(|axis| {
            let places = cells.iter().map(|(place, _)| place[axis]);
            (places.clone().min().unwrap_or(0), places.max().unwrap_or(0))
        });
        let size = [rows, columns].map(|(first, last)| last - first + 1);
        let image = |variant: u8| {
            let (flips, turned) = ([variant & 1 != 0, variant & 2 != 0], variant & 4 != 0);
            let [height, width] = if turned { [size[1], size[0]] } else { size };
            let mut grid = Grid::filled(height, width, background);
            for &([row, column], content) in &cells {
                let row = if flips[0] { rows.1 - row } else { row - rows.0 };
                let column = if flips[1] { columns.1 - column } else { column - columns.0 };
                grid.set(if turned { column * width + row } else { row * width + column }, content);
            }
            grid
        };
        (1..if symmetry == Symmetry::Mirrors { 4 } else { 8 }).map(image).fold(image(0), Ord::min)
    }
}
