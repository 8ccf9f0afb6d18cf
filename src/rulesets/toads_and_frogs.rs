//! Toads and Frogs: Left's toads go rightwards and Right's frogs leftwards, by a step or by a hop over one of the others.

use std::fmt;

use smallvec::SmallVec;

use super::grid::{BoardError, EMPTY, Grid, piece};
use super::{Constructor, Laws, Ruleset};
use crate::trusted::game::Player;

const ALPHABET: &str = ".TF";

/// Each row is a strip of its own.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct ToadsAndFrogs(pub(super) Grid);

impl ToadsAndFrogs {
    pub fn constructors() -> Vec<Constructor> {
        vec![Constructor::board("toads_and_frogs", "a strip, as in (\"TT.FF\")", ToadsAndFrogs::parse)]
    }

    pub fn parse(board: &str) -> Result<Self, BoardError> {
        Grid::parse(board, ALPHABET).map(ToadsAndFrogs)
    }

    fn strip(cells: &[u8]) -> Self {
        let mut grid = Grid::filled(1, cells.len(), EMPTY);
        cells.iter().enumerate().for_each(|(cell, &content)| grid.set(cell, content));
        ToadsAndFrogs(grid)
    }

    /// Each of the player's animals that can move, from the left, with where it lands.
    fn journeys(&self, player: Player) -> impl Iterator<Item = (usize, usize)> {
        let grid = &self.0;
        let ahead = move |cell: usize| match player {
            Player::Left => grid.right_of(cell),
            Player::Right => (!cell.is_multiple_of(grid.columns())).then(|| cell - 1),
        };
        grid.cells().filter(move |&cell| grid.get(cell) == piece(player)).filter_map(move |from| {
            let next = ahead(from)?;
            let to = if grid.get(next) == piece(player.opponent()) { ahead(next)? } else { next };
            (grid.get(to) == EMPTY).then_some((from, to))
        })
    }
}

impl Ruleset for ToadsAndFrogs {
    fn moves(&self, player: Player) -> Vec<Self> {
        self.journeys(player)
            .map(|(from, to)| ToadsAndFrogs(self.0.with(&[(from, EMPTY), (to, piece(player))])))
            .collect()
    }

    fn count_moves(&self, player: Player) -> usize {
        self.journeys(player).count()
    }

    fn describe_move(&self, player: Player, index: usize) -> Option<String> {
        let (from, to) = self.journeys(player).nth(index)?;
        let animal = if player == Player::Left { "toad" } else { "frog" };
        let verb = if from.abs_diff(to) == 1 { "steps" } else { "hops" };
        Some(format!("{animal} at {} {verb} to {}", self.0.cell_name(from), self.0.cell_name(to)))
    }

    fn move_names(&self, player: Player) -> Option<Vec<String>> {
        Some(self.journeys(player).map(|(from, to)| self.0.step_name(from, to)).collect())
    }

    fn board(&self) -> Option<String> {
        Some(self.0.draw(ALPHABET))
    }

    /// `TTFF` never moves again, so it is a wall. So are frogs at a strip's left end, and toads at its right end.
    fn components(&self) -> Option<Vec<Self>> {
        let grid = &self.0;
        let [toad, frog] = Player::BOTH.map(piece);
        let mut strips = Vec::new();
        let cells: SmallVec<[u8; 32]> = grid.cells().map(|cell| grid.get(cell)).collect();
        for mut row in cells.chunks(grid.columns().max(1)) {
            while !row.is_empty() {
                let wall = row.windows(4).position(|four| four == [toad, toad, frog, frog]);
                let (strip, rest) = row.split_at(wall.map_or(row.len(), |wall| wall + 2));
                let start = strip.iter().take_while(|&&cell| cell == frog).count();
                let strip = &strip[start..strip.len() - strip.iter().rev().take_while(|&&cell| cell == toad).count()];
                if strip.contains(&EMPTY) {
                    strips.push(ToadsAndFrogs::strip(strip));
                }
                row = rest;
            }
        }
        Some(strips)
    }

    fn summands(&self) -> Option<Vec<Self>> {
        (self.0.rows() > 1).then(|| {
            let cells: Vec<u8> = self.0.cells().map(|cell| self.0.get(cell)).collect();
            cells.chunks(self.0.columns().max(1)).map(ToadsAndFrogs::strip).collect()
        })
    }
}

impl Laws for ToadsAndFrogs {
    fn cell_count(&self) -> usize {
        self.0.cells().len()
    }
}

impl fmt::Display for ToadsAndFrogs {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "toads_and_frogs(\"{}\")", self.0.spell(ALPHABET))
    }
}
