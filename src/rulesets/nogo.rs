//! NoGo: stones are placed as in Go, and no move may leave any group without a liberty.

use std::fmt;

use smallvec::SmallVec;

use super::grid::{BLOCKED, BoardError, EMPTY, Grid, STONES, piece};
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

    /// Each point where the player may play, row by row.
    fn points(&self, player: Player) -> impl Iterator<Item = usize> {
        let (grid, mut can_spare) = (&self.0, SmallVec::<[bool; 64]>::from_elem(false, self.0.cells().len()));
        // A group can spare a liberty if it has two.
        for_each_group(grid, |group| {
            let mut liberties = liberties(grid, group);
            let has_two = liberties.next().is_some_and(|first| liberties.any(|other| other != first));
            group.iter().for_each(|&stone| can_spare[stone] = has_two);
        });
        grid.holding(EMPTY).filter(move |&point| {
            let captures = |next| grid.get(next) == piece(player.opponent()) && !can_spare[next];
            let breathes = |next| grid.get(next) == EMPTY || grid.get(next) == piece(player) && can_spare[next];
            !grid.neighbours(point).any(captures) && grid.neighbours(point).any(breathes)
        })
    }

    /// A strip parts between unlike stones. A run of like ones plays as one, and so does `X.X` at an end as `.X`.
    fn strips(&self) -> Vec<NoGo> {
        let (mut cells, mut strips): (SmallVec<[u8; 64]>, _) =
            (self.0.cells().map(|at| self.0.get(at)).collect(), Vec::new());
        cells.dedup_by(|next, last| next == last && *last != EMPTY);
        for mut strip in cells.chunk_by(|&last, &next| last == EMPTY || next == EMPTY) {
            if let &[first, EMPTY, third, ..] = strip
                && (first == third && first != EMPTY)
            {
                strip = &strip[1..];
            }
            if let &[.., third, EMPTY, last] = strip
                && (last == third && last != EMPTY)
            {
                strip = &strip[..strip.len() - 1];
            }
            let is_turned = strip.iter().rev().lt(strip);
            let mut grid = Grid::filled(1, strip.len(), EMPTY);
            for (at, &content) in strip.iter().enumerate() {
                grid.set(if is_turned { strip.len() - 1 - at } else { at }, content);
            }
            strips.push(NoGo(grid));
        }
        strips
    }

    /// A board parts between unlike stones. In each part, the cells of the others are blocked.
    fn areas(&self) -> Vec<NoGo> {
        let (grid, mut areas) = (&self.0, Vec::new());
        let are_joined = |first, second| first == second || first == EMPTY || second == EMPTY;
        let touching = |cell| grid.neighbours(cell).filter(move |&next| are_joined(grid.get(cell), grid.get(next)));
        let keep = |area: &[usize]| {
            // No group can give up its last liberty.
            if area.iter().filter(|&&cell| grid.get(cell) == EMPTY).count() > 1 {
                areas.push(NoGo(grid.cropped(area, BLOCKED, Symmetry::MirrorsAndTurns)));
            }
        };
        grid.for_each_group(|content| content != BLOCKED, touching, keep);
        areas
    }
}

fn for_each_group(grid: &Grid, mut visit: impl FnMut(&[usize])) {
    for colour in Player::BOTH.map(piece) {
        grid.for_each_region(|content| content == colour, &mut visit);
    }
}

/// The empty points beside a group, each once for every stone that it touches.
fn liberties(grid: &Grid, group: &[usize]) -> impl Iterator<Item = usize> {
    group.iter().flat_map(|&stone| grid.neighbours(stone)).filter(|&cell| grid.get(cell) == EMPTY)
}

/// A stone of a group that touches no empty point.
fn smothered(grid: &Grid) -> Option<usize> {
    let mut found = None;
    for_each_group(grid, |group| found = found.or(liberties(grid, group).next().is_none().then(|| group[0])));
    found
}

impl Ruleset for NoGo {
    fn moves(&self, player: Player) -> Vec<Self> {
        self.points(player).map(|point| NoGo(self.0.with(&[(point, piece(player))]))).collect()
    }

    fn count_moves(&self, player: Player) -> usize {
        self.points(player).count()
    }

    fn is_own_negative(&self) -> bool {
        self.0.is_image_of_other_colours()
    }

    fn describe_move(&self, player: Player, index: usize) -> Option<String> {
        let point = self.points(player).nth(index)?;
        Some(format!("{} stone at {}", if player == Player::Left { 'X' } else { 'O' }, self.0.cell_name(point)))
    }

    fn move_names(&self, player: Player) -> Option<Vec<String>> {
        Some(self.points(player).map(|point| self.0.cell_name(point)).collect())
    }

    fn board(&self) -> Option<String> {
        Some(self.0.draw(STONES))
    }

    fn components(&self) -> Option<Vec<Self>> {
        let is_strip = self.0.rows().min(self.0.columns()) == 1 && self.0.holding(BLOCKED).next().is_none();
        Some(if is_strip { self.strips() } else { self.areas() })
    }
}

impl Laws for NoGo {
    fn cell_count(&self) -> usize {
        self.0.cells().len()
    }
}

impl fmt::Display for NoGo {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "nogo(\"{}\")", self.0.spell(STONES))
    }
}
