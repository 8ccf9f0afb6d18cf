//! The powers of an endomorphism (6.1).

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use crate::models::categories::strategies::{Strategy, Tools};
use crate::rewrite::RewriteError;

pub struct Cycle {
    /// The distinct powers, from the identity on.
    powers: IndexSet<Strategy, FxBuildHasher>,
    /// The least k, and then the least h > 0, with fᵏ = fᵏ⁺ʰ.
    pub start: usize,
    pub period: usize,
}

impl Cycle {
    pub fn of(tools: &mut Tools, f: Strategy) -> Result<Cycle, RewriteError> {
        let mut power = Strategy { sequent: f.sequent, ..Strategy::identity(f.sequent.source) };
        let mut powers = IndexSet::default();
        loop {
            if let (start, false) = powers.insert_full(power) {
                return Ok(Cycle { start, period: powers.len() - start, powers });
            }
            power = tools.compose(power, f)?;
        }
    }

    pub fn power(&self, exponent: usize) -> Strategy {
        self.powers[self.reduced(exponent)]
    }

    fn reduced(&self, exponent: usize) -> usize {
        exponent.checked_sub(self.start).map_or(exponent, |past| self.start + past % self.period)
    }

    /// The least exponent of the one idempotent on the cycle.
    pub fn idempotent(&self) -> usize {
        self.start.next_multiple_of(self.period)
    }

    /// The least exponent of the least central retractive inverse: the power on the cycle just before the idempotent.
    pub fn inverse(&self) -> usize {
        self.reduced(self.idempotent() + self.period - 1)
    }
}
