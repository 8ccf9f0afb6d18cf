//! The nimber of an impartial position, by searches for a winner, as Lemoine and Viennot do it.
//!
//! A position is `*n` just when the second player wins it beside a heap of n. Such a search stops at the first winning
//! move, so it meets far fewer positions than the rule of the least excluded value, which needs every option's nimber.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::positions::{components, cost_of_moves, surcharge};
use super::values::Values;
use crate::graph::walk::deeper;
use crate::trusted::game::{GameError, Player, Position};

/// What is known of a component's nimber.
#[derive(Clone, Default)]
struct Known {
    nimber: Option<u32>,
    /// Those that it is not.
    excluded: SmallVec<[u32; 2]>,
}

#[derive(Default)]
pub struct Nimbers(FxHashMap<Position, Known>);

/// An option: the nimber of all its components but the largest, and that one.
struct Reply {
    rest: u32,
    largest: Option<Position>,
    size: usize,
}

struct Search<'a> {
    known: &'a mut FxHashMap<Position, Known>,
    /// It holds the budget.
    values: &'a Values,
    /// The moves of the components that are being worked out.
    waiting: usize,
}

impl Nimbers {
    pub fn of_component(&mut self, component: &Position, values: &Values) -> Result<u32, GameError> {
        Search { known: &mut self.0, values, waiting: 0 }.nimber(component)
    }
}

impl Search<'_> {
    fn nimber(&mut self, component: &Position) -> Result<u32, GameError> {
        if let Some(nimber) = self.known.get(component).and_then(|known| known.nimber) {
            return Ok(nimber);
        }
        let mut heap = 0;
        while !self.equals(component, heap)? {
            heap += 1;
        }
        Ok(heap)
    }

    fn recall(&self, component: &Position, heap: u32) -> Option<bool> {
        let known = self.known.get(component)?;
        known.nimber.map(|nimber| nimber == heap).or(known.excluded.contains(&heap).then_some(false))
    }

    fn equals(&mut self, component: &Position, heap: u32) -> Result<bool, GameError> {
        if let Some(known) = self.recall(component, heap) {
            return Ok(known);
        }
        let equals = !deeper(|| self.has_winning_move(component, heap))?;
        let known = self.known.entry(component.clone()).or_default();
        match equals {
            true => known.nimber = Some(heap),
            false => known.excluded.push(heap),
        }
        Ok(equals)
    }

    /// In the sum of a component and a heap.
    fn has_winning_move(&mut self, component: &Position, heap: u32) -> Result<bool, GameError> {
        let options = component.options(Player::Left);
        self.values.spend(cost_of_moves(options.len()).saturating_mul(1 + surcharge(self.waiting)))?;
        let mut open = Vec::new();
        for option in options {
            let reply = self.reply(option)?;
            match reply.largest.as_ref().map_or(Some(reply.rest == heap), |part| self.recall(part, heap ^ reply.rest)) {
                Some(true) => return Ok(true),
                Some(false) => {}
                None => open.push(reply),
            }
        }
        // A small component is settled soonest.
        open.sort_by_key(|reply| reply.size);
        self.waiting += open.len();
        let mut wins = false;
        for smaller in 0..heap {
            wins = wins || self.equals(component, smaller)?;
        }
        for Reply { rest, largest, .. } in &open {
            wins = wins || largest.as_ref().map_or(Ok(false), |part| self.equals(part, heap ^ rest))?;
        }
        self.waiting -= open.len();
        Ok(wins)
    }

    fn reply(&mut self, option: Position) -> Result<Reply, GameError> {
        let sized = components(option).into_iter().map(|part| (part.hints().count_moves(Player::Left), part));
        let mut parts: SmallVec<[(usize, Position); 2]> = sized.collect();
        parts.sort_by_key(|part| part.0);
        let (size, largest) = parts.pop().unzip();
        let rest = parts.iter().try_fold(0, |rest, (_, part)| Ok::<_, GameError>(rest ^ self.nimber(part)?))?;
        Ok(Reply { rest, largest, size: size.unwrap_or(0) })
    }
}
