//! Cuts a Domineering board into small parts, whose values add up to a bound on its own.
//!
//! One player keeps every move, so each of that player's *runs*, an unbroken row or column of free cells, stays in one
//! part. The runs are then joined, each time the two parts that gain the other player most.

use rustc_hash::FxHashMap;

use super::evaluate::Solver;
use super::values::ValueId;
use crate::rulesets::Domineering;
use crate::trusted::game::{GameError, Player, Position};

/// Free cells as bits, row after row, with an unused bit between rows.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Cells {
    bits: u128,
    /// The distance from a cell to the one below it.
    stride: u32,
}

#[derive(Clone, Copy)]
pub struct Part {
    pub cells: Cells,
    pub value: ValueId,
    pub mean: f64,
}

/// The value and the mean of each shape that has been a part.
pub type Shapes = FxHashMap<Cells, (ValueId, f64)>;

/// Two parts that touch, by their places, and what it would gain to join them.
struct Join {
    places: [usize; 2],
    joined: Part,
    gain: f64,
}

impl Cells {
    /// `None` for any other game than Domineering, and for a board beyond about 10 by 11.
    pub fn of(position: &Position) -> Option<Cells> {
        let board = position.of_ruleset::<Domineering>()?;
        let [rows, columns] = board.size();
        let narrow = (columns + 1).max(if rows <= 10 { 12 } else { 0 });
        // Boards with one stride share their shapes.
        let stride = Some(narrow).filter(|stride| rows.max(2) * stride <= u128::BITS as usize)?;
        let bits = board.free_cells().fold(0, |bits, [row, column]| bits | 1 << (row * stride + column));
        Some(Cells { bits, stride: stride as u32 })
    }

    pub fn count(self) -> u32 {
        self.bits.count_ones()
    }

    /// Whether a block of 5 by 5 cells is free, so that the value is never cheap.
    pub fn is_broad(self) -> bool {
        let five_along =
            |bits: u128, step: u32| (1..5).fold(bits, |all, at| all & bits.checked_shr(at * step).unwrap_or(0));
        five_along(five_along(self.bits, 1), self.stride) != 0
    }

    /// The same cells as a board of their own, moved and mirrored as a region is.
    pub fn position(self) -> Position {
        let places = (0..u128::BITS).filter(|place| self.bits >> place & 1 == 1);
        let cells: Vec<_> =
            places.map(|place| [place / self.stride, place % self.stride].map(|at| at as usize)).collect();
        let board = Position::new(Domineering::with_free(&cells));
        board.regions().and_then(|mut regions| regions.pop()).unwrap_or(board)
    }

    /// The distance between the two cells of the player's domino.
    fn step(self, player: Player) -> u32 {
        if player == Player::Left { self.stride } else { 1 }
    }

    /// The first cell of each place for the player's domino.
    fn places(self, player: Player) -> u128 {
        self.bits & self.bits >> self.step(player)
    }

    /// The two players' moves together.
    pub fn moves(self) -> u32 {
        self.places(Player::Left).count_ones() + self.places(Player::Right).count_ones()
    }

    /// How many of the player's dominoes fit side by side.
    fn room(self, player: Player) -> u32 {
        let (mut places, step, mut count) = (self.places(player), self.step(player), 0);
        while places != 0 {
            let firsts = places & !(places << step);
            count += firsts.count_ones();
            places &= !(firsts | firsts << step);
        }
        count
    }

    /// A guess at how many moves Left is ahead: by each player's room, the room that the other cannot reach, and options.
    pub fn lead(self) -> f64 {
        let [left, right] = Player::BOTH.map(|player| {
            let (others, step) = (self.places(player.opponent()), self.step(player.opponent()));
            let safe = Cells { bits: self.bits & !(others | others << step), ..self };
            f64::from(4 * self.room(player) + 4 * safe.room(player) + self.places(player).count_ones())
        });
        (left - right) / 9.0
    }

    fn runs(self, player: Player) -> impl Iterator<Item = Cells> {
        let (mut rest, step) = (self.bits, self.step(player));
        std::iter::from_fn(move || {
            let mut run = 1u128.checked_shl(rest.trailing_zeros())?;
            while run << step & rest & !run != 0 {
                run |= run << step & rest;
            }
            rest ^= run;
            Some(Cells { bits: run, ..self })
        })
    }
}

impl Solver {
    /// Parts in which `loser` alone has lost moves. None but a single run has more than `most` cells.
    pub(super) fn dissect(&mut self, board: Cells, loser: Player, most: u32) -> Result<Vec<Part>, GameError> {
        let (mut parts, mut joins) = (Vec::with_capacity(32), Vec::with_capacity(32));
        for run in board.runs(loser.opponent()) {
            parts.push(Some(self.part(run)?));
            self.add_joins(&mut joins, &parts, loser, most)?;
        }
        self.values.spend(parts.len() / 2)?;
        while let Some(best) = joins.iter().max_by(|a: &&Join, b| a.gain.total_cmp(&b.gain)) {
            let Join { places, joined, .. } = *best;
            joins.retain(|join| !join.places.iter().any(|place| places.contains(place)));
            places.into_iter().for_each(|place| parts[place] = None);
            parts.push(Some(joined));
            self.add_joins(&mut joins, &parts, loser, most)?;
        }
        Ok(parts.into_iter().flatten().filter(|part| part.cells.count() > 1).collect())
    }

    /// The ways to join the last part to an earlier one.
    fn add_joins(
        &mut self,
        joins: &mut Vec<Join>,
        parts: &[Option<Part>],
        loser: Player,
        most: u32,
    ) -> Result<(), GameError> {
        let Some((Some(last), earlier)) = parts.split_last() else { return Ok(()) };
        let step = last.cells.step(loser);
        let beside = last.cells.bits << step | last.cells.bits >> step;
        for (place, other) in earlier.iter().enumerate() {
            let Some(other) = other.as_ref().filter(|other| other.cells.bits & beside != 0) else { continue };
            let cells = Cells { bits: last.cells.bits | other.cells.bits, ..last.cells };
            if cells.count() <= most {
                let joined = self.part(cells)?;
                let gain = (joined.mean - last.mean - other.mean) * if loser == Player::Left { 1.0 } else { -1.0 };
                joins.push(Join { places: [place, earlier.len()], joined, gain });
            }
        }
        Ok(())
    }

    fn part(&mut self, cells: Cells) -> Result<Part, GameError> {
        let shape = Cells { bits: cells.bits >> cells.bits.trailing_zeros(), ..cells };
        let (value, mean) = match self.shapes.get(&shape) {
            Some(&known) => known,
            None => {
                let value = self.small_component(&cells.position())?;
                let known = (value, self.values.mean_and_temperature(value)?.0.to_f64());
                *self.shapes.entry(shape).or_insert(known)
            }
        };
        Ok(Part { cells, value, mean })
    }
}
