//! Finds who wins a sum with large positions in it, without their canonical forms.
//!
//! Components are replaced by their values as soon as they are small. The rest is a search with move ordering,
//! and a table that remembers for each set of large components the values beside which a player wins or loses.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::evaluate::Solver;
use super::positions::{components, cost_of_moves, surcharge};
use super::values::ValueId;
use crate::graph::walk::deeper;
use crate::trusted::game::{GameError, Player, Position};

/// A component with more moves than this, the two players' together, is searched and not evaluated.
const MOST_MOVES_EVALUATED: usize = 12;

/// Large components, each with whether it is negated.
type Large = SmallVec<[(Position, bool); 2]>;

#[derive(Clone)]
pub struct Sum {
    large: Large,
    pub value: ValueId,
    /// Left's moves in the large components, less Right's.
    mobility: i64,
}

impl Sum {
    pub fn new() -> Sum {
        Sum { large: Large::new(), value: ValueId::ZERO, mobility: 0 }
    }

    pub fn has_large_part(&self) -> bool {
        !self.large.is_empty()
    }
}

/// Values, each with whether the player to move wins beside it.
type Beside = SmallVec<[(ValueId, bool); 2]>;

/// For each player to move, what is known of each set of large components.
#[derive(Default)]
pub struct Results([FxHashMap<Large, Beside>; 2]);

fn mobility(component: &Position, negated: bool) -> (usize, i64) {
    let [left, right] = Player::BOTH.map(|player| component.hints().count_moves(player));
    (left + right, (left as i64 - right as i64) * if negated { -1 } else { 1 })
}

impl Solver {
    /// Adds a position's components to a sum.
    pub(super) fn include(&mut self, sum: &mut Sum, position: Position, negated: bool) -> Result<(), GameError> {
        for part in components(position) {
            let value = match self.known(&part) {
                Some(known) => known,
                None => {
                    let (moves, lead) = mobility(&part, negated);
                    if moves > MOST_MOVES_EVALUATED {
                        self.include_large(sum, (part, negated), lead);
                        continue;
                    }
                    self.component(&part)?
                }
            };
            let value = if negated { self.values.negative(value)? } else { value };
            sum.value = self.values.add(sum.value, value)?;
        }
        Ok(())
    }

    fn include_large(&self, sum: &mut Sum, (part, negated): (Position, bool), lead: i64) {
        sum.mobility += lead;
        match sum.large.iter().position(|other| other.1 != negated && other.0 == part) {
            Some(opposite) => drop(sum.large.remove(opposite)),
            None => {
                let place = sum.large.partition_point(|other| other.0.fingerprint() < part.fingerprint());
                sum.large.insert(place, (part, negated));
            }
        }
    }

    /// The result if it needs no search: more value never hurts Left.
    fn recall(&mut self, sum: &Sum, mover: Player) -> Result<Option<bool>, GameError> {
        if !sum.has_large_part() {
            return Ok(Some(!self.values.as_good(mover.opponent(), sum.value, ValueId::ZERO)?));
        }
        for &(value, wins) in self.results.0[mover as usize].get(&sum.large).into_iter().flatten() {
            if self.values.as_good(if wins { mover } else { mover.opponent() }, sum.value, value)? {
                return Ok(Some(wins));
            }
        }
        Ok(None)
    }

    pub(super) fn wins_first(&mut self, sum: &Sum, mover: Player) -> Result<bool, GameError> {
        self.wins_beneath(0, sum, mover)
    }

    /// `waiting` moves are open in the search above this sum.
    fn wins_beneath(&mut self, waiting: usize, sum: &Sum, mover: Player) -> Result<bool, GameError> {
        if let Some(known) = self.recall(sum, mover)? {
            return Ok(known);
        }
        let wins = deeper(|| self.has_winning_move(waiting, sum, mover))?;
        self.results.0[mover as usize].entry(sum.large.clone()).or_default().push((sum.value, wins));
        Ok(wins)
    }

    fn has_winning_move(&mut self, waiting: usize, sum: &Sum, mover: Player) -> Result<bool, GameError> {
        let mut open = Vec::new();
        let mut wins_at_once = |solver: &mut Solver, after: Sum| {
            let known = solver.recall(&after, mover.opponent())?;
            if known.is_none() {
                open.push(after);
            }
            Ok::<_, GameError>(known == Some(false))
        };
        for (place, (component, negated)) in sum.large.iter().enumerate() {
            let mut rest = sum.clone();
            rest.large.remove(place);
            rest.mobility -= mobility(component, *negated).1;
            let options = component.options(if *negated { mover.opponent() } else { mover });
            // Each move is also split, counted and looked up.
            self.values.spend((4 * cost_of_moves(options.len())).saturating_mul(1 + surcharge(waiting)))?;
            for option in options {
                let mut after = rest.clone();
                self.include(&mut after, option, *negated)?;
                if wins_at_once(self, after)? {
                    return Ok(true);
                }
            }
        }
        for &value in &*self.values.options(sum.value, mover)? {
            if wins_at_once(self, Sum { value, ..sum.clone() })? {
                return Ok(true);
            }
        }
        // A whole move in hand is worth about two of the overlapping ones that mobility counts.
        let promise = |after: &Sum| {
            let [left, right] = self.values.stops(after.value).map(|stop| stop.to_f64());
            (after.mobility as f64 + left + right) * if mover == Player::Left { -1.0 } else { 1.0 }
        };
        open.sort_by(|a, b| promise(a).total_cmp(&promise(b)));
        for after in &open {
            if !self.wins_beneath(waiting + open.len(), after, mover.opponent())? {
                return Ok(true);
            }
        }
        Ok(false)
    }
}
