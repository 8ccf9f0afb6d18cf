//! Finds who wins a sum with large positions in it, without their canonical forms.
//!
//! Components are replaced by their values as soon as they are small. The rest is a search with move ordering,
//! and a table that remembers for each set of large components the values beside which a player wins or loses.
//! Threads share the table. Each tries the best move first, and puts off any other that a thread is at work on.

use dashmap::DashMap;
use rustc_hash::FxBuildHasher;
use smallvec::SmallVec;

use super::dissection::Cells;
use super::evaluate::Solver;
use super::positions::{components, cost_of_moves, surcharge};
use super::threads::{TOO_LARGE_ALONE, with_helpers};
use super::values::ValueId;
use crate::graph::walk::deeper;
use crate::trusted::game::{GameError, Player, Position};

/// A component with more moves than this, the two players' together, is searched and not evaluated.
const MOST_MOVES_EVALUATED: i64 = 8;

/// Other threads join in once this many sums have had their moves tried.
const SUMS_ALONE: u32 = 2_000;

/// A board is cut into parts of a third of its cells, and of no more than this. Larger ones cost more than they save.
const LARGEST_PART: u32 = 16;

/// Large components, each with whether it is negated.
type Large = SmallVec<[(Position, bool); 1]>;

#[derive(Clone)]
pub struct Sum {
    large: Large,
    pub value: ValueId,
    size: Size,
}

/// What the order of the search knows of some large components.
#[derive(Clone, Copy, Default)]
struct Size {
    moves: i64,
    /// How many moves Left seems to be ahead.
    lead: f64,
}

impl Size {
    fn of(component: &Position, negated: bool) -> Size {
        let (moves, lead) = match Cells::of(component) {
            Some(board) => (board.moves().into(), board.lead()),
            None => {
                let [left, right] = Player::BOTH.map(|player| component.hints().count_moves(player) as i64);
                (left + right, component.hints().lead().unwrap_or((left - right) as f64 / 2.0))
            }
        };
        Size { moves, lead: if negated { -lead } else { lead } }
    }

    fn plus(self, other: Size, times: i64) -> Size {
        Size { moves: self.moves + times * other.moves, lead: self.lead + times as f64 * other.lead }
    }
}

impl Sum {
    pub fn new() -> Sum {
        Sum { large: Large::new(), value: ValueId::ZERO, size: Size::default() }
    }

    pub fn has_large_part(&self) -> bool {
        !self.large.is_empty()
    }

    fn include_large(&mut self, (part, negated): (Position, bool), size: Size) {
        self.size = self.size.plus(size, 1);
        match self.large.iter().position(|other| other.1 != negated && other.0 == part) {
            Some(opposite) => drop(self.large.remove(opposite)),
            None => {
                let place = self.large.partition_point(|other| other.0.fingerprint() < part.fingerprint());
                self.large.insert(place, (part, negated));
            }
        }
    }
}

/// What is known of a sum with one player to move.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Status {
    Unknown,
    /// A thread has begun to try its moves.
    Begun,
    Won,
    Lost,
}

/// For each set of large components and each player to move, the values that have stood beside them.
pub type Results = DashMap<Large, SmallVec<[(ValueId, Player, Status); 2]>, FxBuildHasher>;

impl Solver {
    /// Adds a position's components to a sum.
    pub(super) fn include(&mut self, sum: &mut Sum, position: Position, negated: bool) -> Result<(), GameError> {
        for part in components(position) {
            let value = match self.known(&part) {
                Some(known) => known,
                None => {
                    let size = Size::of(&part, negated);
                    if size.moves > MOST_MOVES_EVALUATED {
                        sum.include_large((part, negated), size);
                        continue;
                    }
                    self.small_component(&part)?
                }
            };
            let value = if negated { self.values.negative(value)? } else { value };
            sum.value = self.values.add(sum.value, value)?;
        }
        Ok(())
    }

    pub(super) fn wins_first(&mut self, sum: &Sum, mover: Player) -> Result<bool, GameError> {
        // A board that is its own negative needs one search, whatever its sign and whoever starts.
        if let [(board, negated)] = &sum.large[..]
            && (*negated || mover == Player::Right)
            && sum.value == ValueId::ZERO
            && board.hints().is_own_negative()
        {
            let mut plain = Sum::new();
            plain.include_large((board.clone(), false), Size::of(board, false));
            return self.wins_first(&plain, Player::Left);
        }
        let cells = sum.large.iter().filter_map(|(board, _)| Cells::of(board)).map(Cells::count).max();
        self.largest_part = self.largest_part.max((cells.unwrap_or(0) / 3).min(LARGEST_PART));
        let search =
            |solver: &mut Solver, quota, is_shared| Search { solver, quota, is_shared, waiting: 0 }.wins(sum, mover);
        match search(self, (self.jobs > 1).then_some(SUMS_ALONE), false) {
            Err(TOO_LARGE_ALONE) => {
                let helper = self.helper();
                let help = |values, _| _ = search(&mut helper(values), None, true);
                with_helpers(self, self.jobs, help, |solver| search(solver, None, true))
            }
            result => result,
        }
    }
}

struct Search<'a> {
    solver: &'a mut Solver,
    /// How many more sums to try the moves of, before giving up.
    quota: Option<u32>,
    is_shared: bool,
    /// The moves that are open in the search above.
    waiting: usize,
}

impl Search<'_> {
    /// What is known without a search: more value never hurts Left.
    fn recall(&mut self, sum: &Sum, mover: Player) -> Result<Status, GameError> {
        let values = &mut self.solver.values;
        if !sum.has_large_part() {
            let loses = values.as_good(mover.opponent(), sum.value, ValueId::ZERO)?;
            return Ok(if loses { Status::Lost } else { Status::Won });
        }
        let Some(beside) = self.solver.results.get(&sum.large).map(|entry| entry.clone()) else {
            return Ok(Status::Unknown);
        };
        let mut found = Status::Unknown;
        for &(value, _, status) in beside.iter().filter(|entry| entry.1 == mover) {
            values.learn_of(value);
            match status {
                Status::Won if values.as_good(mover, sum.value, value)? => return Ok(status),
                Status::Lost if values.as_good(mover.opponent(), sum.value, value)? => return Ok(status),
                Status::Begun if value == sum.value => found = status,
                _ => {}
            }
        }
        Ok(found)
    }

    fn record(&self, sum: &Sum, mover: Player, status: Status) {
        let mut beside = self.solver.results.entry(sum.large.clone()).or_default();
        match beside.iter_mut().find(|entry| (entry.0, entry.1) == (sum.value, mover)) {
            Some(entry) if status != Status::Begun => entry.2 = status,
            Some(_) => {}
            None => beside.push((sum.value, mover, status)),
        }
    }

    fn wins(&mut self, sum: &Sum, mover: Player) -> Result<bool, GameError> {
        let status = self.recall(sum, mover)?;
        if matches!(status, Status::Won | Status::Lost) {
            return Ok(status == Status::Won);
        }
        let wins = match self.winner_by_dissection(sum, mover)? {
            Some(winner) => winner == mover,
            None => deeper(|| self.has_winning_move(sum, mover))?,
        };
        self.record(sum, mover, if wins { Status::Won } else { Status::Lost });
        Ok(wins)
    }

    /// A player who wins although some of his moves are taken away wins with them too.
    fn winner_by_dissection(&mut self, sum: &Sum, mover: Player) -> Result<Option<Player>, GameError> {
        let boards = sum.large.iter().map(|(board, negated)| Some((Cells::of(board)?, *negated)));
        let Some(boards) = boards.collect::<Option<SmallVec<[_; 2]>>>() else { return Ok(None) };
        let favourite = if self.promise(sum, mover) > 0.0 { mover } else { mover.opponent() };
        for player in [favourite, favourite.opponent()] {
            let mut terms = vec![sum.value];
            for &(board, negated) in &boards {
                let loser = if negated { player.opponent() } else { player };
                for part in self.solver.dissect(board, loser, self.solver.largest_part)? {
                    terms.push(if negated { self.solver.values.negative(part.value)? } else { part.value });
                }
            }
            let bound = self.solver.values.hot_sum(&terms)?;
            if self.solver.values.wins_hot_sum(&bound, mover)? == (player == mover) {
                return Ok(Some(player));
            }
        }
        Ok(None)
    }

    /// How good a sum seems for a player.
    fn promise(&self, sum: &Sum, player: Player) -> f64 {
        let [left, right] = self.solver.values.stops(sum.value).map(|stop| stop.to_f64());
        (sum.size.lead + (left + right) / 2.0) * if player == Player::Left { 1.0 } else { -1.0 }
    }

    fn has_winning_move(&mut self, sum: &Sum, mover: Player) -> Result<bool, GameError> {
        if let Some(quota) = &mut self.quota {
            *quota = quota.checked_sub(1).ok_or(TOO_LARGE_ALONE)?;
        }
        if self.is_shared {
            self.record(sum, mover, Status::Begun);
        }
        let Some(mut open) = self.open_moves(sum, mover)? else { return Ok(true) };
        // Of two moves that seem as good, the one that leaves fewer is settled sooner.
        let key = |after: &Sum| self.promise(after, mover.opponent());
        open.sort_by(|a, b| key(a).total_cmp(&key(b)).then(a.size.moves.cmp(&b.size.moves)));
        self.waiting += open.len();
        let (mut wins, mut put_off) = (false, Vec::new());
        for (place, after) in open.iter().enumerate() {
            if self.is_shared && place > 0 && self.recall(after, mover.opponent())? == Status::Begun {
                put_off.push(after);
            } else if !self.wins(after, mover.opponent())? {
                wins = true;
                break;
            }
        }
        for after in put_off {
            wins = wins || !self.wins(after, mover.opponent())?;
        }
        self.waiting -= open.len();
        Ok(wins)
    }

    /// The moves whose results are not known yet, or `None` if one is known to win.
    fn open_moves(&mut self, sum: &Sum, mover: Player) -> Result<Option<Vec<Sum>>, GameError> {
        let mut open = Vec::new();
        let mut wins_at_once = |search: &mut Self, after: Sum| {
            let status = search.recall(&after, mover.opponent())?;
            if matches!(status, Status::Unknown | Status::Begun) {
                open.push(after);
            }
            Ok::<_, GameError>(status == Status::Lost)
        };
        for (place, (component, negated)) in sum.large.iter().enumerate() {
            let mut rest = sum.clone();
            rest.large.remove(place);
            rest.size = rest.size.plus(Size::of(component, *negated), -1);
            let options = component.options(if *negated { mover.opponent() } else { mover });
            // Each move is also split, counted and looked up.
            self.solver.values.spend((4 * cost_of_moves(options.len())).saturating_mul(1 + surcharge(self.waiting)))?;
            for option in options {
                let mut after = rest.clone();
                self.solver.include(&mut after, option, *negated)?;
                if wins_at_once(self, after)? {
                    return Ok(None);
                }
            }
        }
        for &value in &*self.solver.values.options(sum.value, mover)? {
            if wins_at_once(self, Sum { value, ..sum.clone() })? {
                return Ok(None);
            }
        }
        Ok(Some(open))
    }
}
