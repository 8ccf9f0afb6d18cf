//! Konane: a stone jumps an enemy stone in its row or column, which is removed, and may go on in the same direction.

use std::fmt;

use super::grid::{BLOCKED, BoardError, EMPTY, Grid, STONES, piece};
use super::regions::Symmetry;
use super::{Constructor, Laws, Ruleset};
use crate::trusted::game::Player;

/// Up, left, right, down.
const DIRECTIONS: [[isize; 2]; 4] = [[-1, 0], [0, -1], [0, 1], [1, 0]];

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Konane(Grid);

impl Konane {
    pub fn constructors() -> Vec<Constructor> {
        vec![Constructor::board("konane", "a board, as in (\".OX.|O..X\")", Konane::parse)]
    }

    pub fn parse(board: &str) -> Result<Self, BoardError> {
        Grid::parse(board, STONES).map(Konane)
    }

    /// The next two cells in a direction.
    fn jump(&self, from: usize, direction: [isize; 2]) -> Option<[usize; 2]> {
        let mut ray = self.0.ray(from, direction);
        Some([ray.next()?, ray.next()?])
    }

    /// Each move, as the stone's cell, the cell where it stops, and the board after it.
    fn plays(&self, player: Player) -> Vec<(usize, usize, Grid)> {
        let mut plays = Vec::new();
        for from in self.0.holding(piece(player)) {
            for direction in DIRECTIONS {
                let (mut at, mut after) = (from, self.0.clone());
                while let Some([over, to]) = self.jump(at, direction)
                    && (after.get(over), after.get(to)) == (piece(player.opponent()), EMPTY)
                {
                    (at, after) = (to, after.with(&[(at, EMPTY), (over, EMPTY), (to, piece(player))]));
                    plays.push((from, to, after.clone()));
                }
            }
        }
        plays
    }

    /// For each cell, the others of every jump through it that might ever be made.
    ///
    /// A jump needs the stones that bring the jumper there, and those that bring its victim, so none goes far.
    fn links(&self) -> Vec<Vec<usize>> {
        let grid = &self.0;
        let stones: usize = Player::BOTH.map(|player| grid.holding(piece(player)).count()).iter().sum();
        // For each player and cell, the fewest stones that it takes to have one of that player's there.
        let mut needed = Player::BOTH
            .map(|player| grid.cells().map(move |cell| if grid.get(cell) == piece(player) { 1 } else { stones + 1 }))
            .map(Vec::from_iter);
        let jumps = grid.cells().flat_map(|from| DIRECTIONS.map(|direction| Some((from, self.jump(from, direction)?))));
        let jumps: Vec<_> = jumps.flatten().filter(|&(_, [_, to])| grid.get(to) != BLOCKED).collect();
        let cost = |needed: &[Vec<usize>; 2], side: usize, from: usize, over: usize| {
            needed[side][from] + needed[1 - side][over]
        };
        let mut has_changed = true;
        while std::mem::take(&mut has_changed) {
            for &(from, [over, to]) in &jumps {
                for side in 0..2 {
                    let total = cost(&needed, side, from, over);
                    has_changed |= total < needed[side][to];
                    needed[side][to] = needed[side][to].min(total);
                }
            }
        }
        let mut links = vec![Vec::new(); grid.cells().len()];
        for (from, [over, to]) in jumps {
            if (0..2).any(|side| cost(&needed, side, from, over) <= stones) {
                links[over].extend([from, to]);
                links[from].push(over);
                links[to].push(over);
            }
        }
        links
    }
}

impl Ruleset for Konane {
    fn moves(&self, player: Player) -> Vec<Self> {
        self.plays(player).into_iter().map(|(.., after)| Konane(after)).collect()
    }

    fn describe_move(&self, player: Player, index: usize) -> Option<String> {
        let &(from, to, _) = self.plays(player).get(index)?;
        Some(format!("{} jumps to {}", self.0.cell_name(from), self.0.cell_name(to)))
    }

    fn move_names(&self, player: Player) -> Option<Vec<String>> {
        Some(self.plays(player).iter().map(|&(from, to, _)| self.0.step_name(from, to)).collect())
    }

    fn board(&self) -> Option<String> {
        Some(self.0.draw(STONES))
    }

    fn components(&self) -> Option<Vec<Self>> {
        let (links, mut parts) = (self.links(), Vec::new());
        self.0.for_each_group(
            |content| content != BLOCKED,
            |cell| links[cell].iter().copied(),
            |part| {
                if part.len() > 1 {
                    parts.push(Konane(self.0.cropped(part, BLOCKED, Symmetry::MirrorsAndTurns)));
                }
            },
        );
        Some(parts)
    }
}

impl Laws for Konane {
    fn cell_count(&self) -> usize {
        self.0.cells().len()
    }
}

impl fmt::Display for Konane {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "konane(\"{}\")", self.0.spell(STONES))
    }
}
