//! Limits on work and memory, and the meter that enforces them.

use std::cell::Cell;

/// Ceilings on the work done for one file. Reaching one makes the result incomplete.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Limits {
    /// Distinct game positions held in memory.
    pub positions: u64,
    /// Distinct terms held in memory, e-nodes included.
    pub terms: u64,
    /// Goals visited while checking, comparing and printing.
    pub steps: u64,
    /// Applications of a rewrite rule.
    pub rewrites: u64,
    /// Bytes of printed output.
    pub output: u64,
}

impl Default for Limits {
    fn default() -> Self {
        Limits { positions: 4_000_000, terms: 8_000_000, steps: 40_000_000, rewrites: 25_000_000, output: 256 << 20 }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Resource {
    Positions,
    Terms,
    Steps,
    Rewrites,
    Output,
}

/// Why a computation stopped without an answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Limit {
    Exhausted { resource: Resource, limit: u64 },
    NumberTooLarge,
}

/// What a statement may still spend after an earlier one used a limit up.
const RESERVE: u64 = 500;

/// A list of this many ids takes about as much memory as one position or term.
const IDS_PER_NODE: u64 = 16;

pub struct Budget {
    limits: [u64; 5],
    remaining: [Cell<u64>; 5],
}

impl Budget {
    pub fn new(limits: &Limits) -> Self {
        let limits = [limits.positions, limits.terms, limits.steps, limits.rewrites, limits.output];
        Budget { limits, remaining: limits.map(Cell::new) }
    }

    #[inline]
    pub fn spend(&self, resource: Resource, amount: u64) -> Result<(), Limit> {
        let remaining = &self.remaining[resource as usize];
        let limit = self.limits[resource as usize];
        let left = remaining.get().checked_sub(amount);
        remaining.set(left.ok_or(Limit::Exhausted { resource, limit })?);
        Ok(())
    }

    /// How much may still be spent, and the error for spending more.
    pub fn allowance(&self, resource: Resource) -> (u64, Limit) {
        (self.remaining[resource as usize].get(), Limit::Exhausted { resource, limit: self.limits[resource as usize] })
    }

    /// Pays for the memory of a list of `length` ids.
    pub fn spend_on_list(&self, resource: Resource, length: u64) -> Result<(), Limit> {
        self.spend(resource, length / IDS_PER_NODE)
    }

    /// Keeps small statements checkable after a large one, so that their mistakes still show.
    pub fn renew(&self) {
        for (remaining, &limit) in self.remaining.iter().zip(&self.limits) {
            remaining.set(remaining.get().max(RESERVE.min(limit)));
        }
    }
}
