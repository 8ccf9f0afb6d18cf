//! Elephants and Rhinos: Left's elephants step to the right, and Right's rhinos to the left. None can jump.

use std::fmt;

use super::grid::{BoardError, EMPTY, Grid, piece};
use super::{Constructor, Laws, Ruleset};
use crate::trusted::game::Player;

const ALPHABET: &str = ".XO";

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct ElephantsAndRhinos(Grid);

impl ElephantsAndRhinos {
    pub fn constructors() -> Vec<Constructor> {
        vec![Constructor::board("elephants_and_rhinos", "a strip, as in (\"XX..O\")", ElephantsAndRhinos::parse)]
    }

    pub fn parse(board: &str) -> Result<Self, BoardError> {
        Grid::parse(board, ALPHABET).map(ElephantsAndRhinos)
    }

    /// Each of the player's animals that can move, from the left, with the cell ahead of it.
    fn steps(&self, player: Player) -> impl Iterator<Item = (usize, usize)> {
        let (grid, ahead) = (&self.0, [0, if player == Player::Left { 1 } else { -1 }]);
        let steps = grid.holding(piece(player)).filter_map(move |from| Some((from, grid.ray(from, ahead).next()?)));
        steps.filter(|&(_, to)| grid.get(to) == EMPTY)
    }
}

impl Ruleset for ElephantsAndRhinos {
    fn moves(&self, player: Player) -> Vec<Self> {
        let after = |(from, to)| ElephantsAndRhinos(self.0.with(&[(from, EMPTY), (to, piece(player))]));
        self.steps(player).map(after).collect()
    }

    fn count_moves(&self, player: Player) -> usize {
        self.steps(player).count()
    }

    fn describe_move(&self, player: Player, index: usize) -> Option<String> {
        let (from, to) = self.steps(player).nth(index)?;
        let animal = if player == Player::Left { "elephant" } else { "rhino" };
        Some(format!("{animal} at {} steps to {}", self.0.cell_name(from), self.0.cell_name(to)))
    }

    fn move_names(&self, player: Player) -> Option<Vec<String>> {
        Some(self.steps(player).map(|(from, to)| self.0.step_name(from, to)).collect())
    }

    fn board(&self) -> Option<String> {
        Some(self.0.draw(ALPHABET))
    }

    /// A strip parts between two animals that stand face to face, and wherever two have their backs to each other.
    fn components(&self) -> Option<Vec<Self>> {
        let text = self.0.spell(ALPHABET).replace("XO", "X|O");
        let mut strips = Vec::new();
        for mut rest in text.split('|') {
            while !rest.is_empty() {
                let rhino = rest.find('O').unwrap_or(rest.len());
                let (strip, later) = rest.split_at(rest[rhino..].find('X').map_or(rest.len(), |next| rhino + next));
                // No animal enters a cell behind them all, and none leaves the end that it faces.
                let start = strip.find(['X', 'O']).filter(|&first| strip[first..].starts_with('X')).unwrap_or(0);
                let end = strip.rfind('O').map_or(strip.len(), |last| last + 1);
                let strip = strip[start..end].trim_start_matches('O').trim_end_matches('X');
                if strip.contains('.') && strip.contains(['X', 'O']) {
                    strips.push(ElephantsAndRhinos::parse(strip).ok()?);
                }
                rest = later;
            }
        }
        Some(strips)
    }
}

impl Laws for ElephantsAndRhinos {
    fn cell_count(&self) -> usize {
        self.0.cells().len()
    }
}

impl fmt::Display for ElephantsAndRhinos {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "elephants_and_rhinos(\"{}\")", self.0.spell(ALPHABET))
    }
}
