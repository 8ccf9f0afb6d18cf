//! The values of a ruleset's positions, component by component, on several threads.
//!
//! Every thread walks the same tree and shares one table. A thread puts off a move whose components another is at
//! work on, so they spread out by themselves. Values do not depend on who finds them.

use dashmap::DashMap;
use rustc_hash::FxBuildHasher;

use super::threads::{TOO_LARGE_ALONE, with_helpers};
use super::values::{ValueId, Values};
use crate::graph::walk::deeper;
use crate::trusted::game::{GameError, Player, Position};

/// Each component's value, or `None` once a thread has started on it.
pub type Table = DashMap<Position, Option<ValueId>, FxBuildHasher>;

/// Threads cost more than they save on a position with fewer new components than this.
const COMPONENTS_ALONE: u32 = 2_000;

/// More than a search of any board up to 10×10 ever has waiting.
const WAITING_FOR_FREE: usize = 4096;

pub fn components(position: Position) -> Vec<Position> {
    position.hints().components().unwrap_or_else(|| vec![position])
}

/// In steps of search. A board with many moves is a large one, and each of its moves costs more.
pub fn cost_of_moves(count: usize) -> usize {
    1 + count * (1 + count / 16)
}

/// How many times its usual cost a move takes in addition, while `waiting` moves are open above it. No search that
/// deep in a large board ever ends, and this stops it in seconds.
pub fn surcharge(waiting: usize) -> usize {
    (waiting / WAITING_FOR_FREE).saturating_pow(2)
}

/// With more options than this, a position is most likely a long strip.
const MANY_OPTIONS: usize = 128;

/// The value of a component, unless that needs many new ones.
pub fn evaluate_if_cheap(
    values: &mut Values,
    table: &Table,
    component: &Position,
) -> Result<Option<ValueId>, GameError> {
    let quota = Some(COMPONENTS_ALONE);
    match (Walker { values, table, quota, is_shared: false, backwards: false, waiting: 0 }).component(component) {
        Err(TOO_LARGE_ALONE) => Ok(None),
        result => result.map(Some),
    }
}

/// The value of a component.
pub fn evaluate(values: &mut Values, table: &Table, component: &Position, jobs: usize) -> Result<ValueId, GameError> {
    if jobs == 1 {
        return Walker { values, table, quota: None, is_shared: false, backwards: false, waiting: 0 }
            .component(component);
    } else if let Some(value) = evaluate_if_cheap(values, table, component)? {
        return Ok(value);
    }
    let walk = |values: &mut Values, job: usize| {
        Walker { values, table, quota: None, is_shared: true, backwards: job % 2 == 1, waiting: 0 }.component(component)
    };
    with_helpers(values, jobs, |mut values, job| _ = walk(&mut values, job), |values| walk(values, 0))
}

struct Walker<'a> {
    values: &'a mut Values,
    table: &'a Table,
    /// How many more components to evaluate before giving up.
    quota: Option<u32>,
    is_shared: bool,
    backwards: bool,
    /// The moves of the components that are being worked out.
    waiting: usize,
}

impl Walker<'_> {
    fn look_up(&mut self, component: &Position) -> Option<Option<ValueId>> {
        let entry = self.table.get(component).map(|entry| *entry);
        if let Some(Some(value)) = entry {
            self.values.learn_of(value);
        }
        entry
    }

    fn component(&mut self, component: &Position) -> Result<ValueId, GameError> {
        match self.look_up(component).flatten() {
            Some(known) => Ok(known),
            None => deeper(|| self.work_out(component)),
        }
    }

    fn work_out(&mut self, component: &Position) -> Result<ValueId, GameError> {
        if let Some(quota) = &mut self.quota {
            *quota = quota.checked_sub(1).filter(|_| surcharge(self.waiting) == 0).ok_or(TOO_LARGE_ALONE)?;
        }
        if self.is_shared {
            self.table.entry(component.clone()).or_insert(None);
        }
        let (mut sides, mut put_off) = ([Vec::new(), Vec::new()], Vec::new());
        for player in if self.backwards { [Player::Right, Player::Left] } else { Player::BOTH } {
            let mut options = component.options(player);
            let count = options.len();
            // The middle move halves a strip, and each later one then needs little that is new.
            if count > MANY_OPTIONS {
                options.rotate_left(count / 2);
            }
            self.values.spend(cost_of_moves(count).saturating_mul(1 + surcharge(self.waiting)))?;
            self.waiting += count;
            for option in options {
                let side = &mut sides[player as usize];
                let mut sum = ValueId::ZERO;
                for part in components(option) {
                    let value = match self.look_up(&part) {
                        Some(Some(known)) => known,
                        Some(None) => {
                            put_off.push((player, side.len(), part));
                            continue;
                        }
                        None => deeper(|| self.work_out(&part))?,
                    };
                    sum = self.values.add(sum, value)?;
                }
                side.push(sum);
            }
            self.waiting -= count;
        }
        for (player, place, part) in put_off {
            let (value, sum) = (self.component(&part)?, &mut sides[player as usize][place]);
            *sum = self.values.add(*sum, value)?;
        }
        let value = self.values.simplify(sides)?;
        self.table.insert(component.clone(), Some(value));
        Ok(value)
    }
}
