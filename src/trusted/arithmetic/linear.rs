//! Sums of multiples of tracks, and the automata that compare them with 0.

use std::collections::BTreeMap;

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::Comparison;
use super::automaton::{Automaton, Track, Tracks, letters};
use crate::trusted::budget::{Budget, Limit};

/// What one bound of an automaton counts as, in transitions.
const BOUND_COST: usize = 64;

#[derive(Clone, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Linear {
    /// None is 0.
    factors: BTreeMap<Track, i128>,
    constant: i128,
}

fn exact(result: Option<i128>) -> Result<i128, Limit> {
    result.ok_or(Limit::NumberTooLarge)
}

impl Linear {
    pub const ZERO: Linear = Linear::constant(0);

    pub const fn constant(constant: i128) -> Linear {
        Linear { factors: BTreeMap::new(), constant }
    }

    pub fn track(track: Track) -> Linear {
        Linear { factors: BTreeMap::from([(track, 1)]), constant: 0 }
    }

    pub fn tracks(&self) -> Tracks {
        self.factors.keys().copied().collect()
    }

    pub fn as_constant(&self) -> Option<i128> {
        self.factors.is_empty().then_some(self.constant)
    }

    /// Its value where every track is 0, if it is nowhere less.
    pub fn minimum(&self) -> Option<i128> {
        self.factors.values().all(|factor| factor.is_positive()).then_some(self.constant)
    }

    pub fn can_be_negative(&self) -> bool {
        self.minimum().is_none_or(i128::is_negative)
    }

    /// `self + times * other`.
    pub fn plus(&self, times: i128, other: &Linear) -> Result<Linear, Limit> {
        let add = |own: i128, other: i128| exact(own.checked_add(exact(other.checked_mul(times))?));
        let mut factors = self.factors.clone();
        for (&track, &factor) in &other.factors {
            let own = factors.entry(track).or_default();
            *own = add(*own, factor)?;
        }
        factors.retain(|_, factor| *factor != 0);
        Ok(Linear { factors, constant: add(self.constant, other.constant)? })
    }

    pub fn times(&self, factor: i128) -> Result<Linear, Limit> {
        Linear::ZERO.plus(factor, self)
    }

    /// Accepts where this, which has a track, compares so with 0.
    ///
    /// Its state is the sum s of the digits so far, without the constant and in units of the factors' common divisor. A
    /// letter of weight w makes that 2s + w, and 2s + w <= t just when s <= (t - w) div 2. So s matters only by how it
    /// compares with finitely many bounds, and it is rounded up to the next of them.
    pub fn automaton(&self, comparison: Comparison, budget: &Budget) -> Result<Automaton, Limit> {
        let unit =
            self.factors.values().try_fold(0, |unit, factor| exact(factor.checked_abs()).map(|it| gcd(unit, it)))?;
        let weight = |letter: usize| {
            let mut present = self.factors.values().enumerate().filter(|(place, _)| letter >> place & 1 == 1);
            exact(present.try_fold(0i128, |sum, (_, factor)| sum.checked_add(factor / unit)))
        };
        let weights: Vec<i128> =
            letters(&self.tracks(), self.tracks(), budget)?.into_iter().map(weight).collect::<Result<_, _>>()?;

        // The greatest s at which this is negative, and the greatest at which it is not positive.
        let negative = (-1 - self.constant).div_euclid(unit);
        let not_positive = exact(self.constant.checked_neg())?.div_euclid(unit);
        let mut bounds = IndexSet::<i128, FxBuildHasher>::from_iter([negative, not_positive]);
        // There will be about as many as the largest weight, so a huge factor is refused at once.
        let heaviest = weights.iter().map(|weight| weight.unsigned_abs()).max().unwrap_or(0);
        budget.spend_transitions(usize::try_from(heaviest).unwrap_or(usize::MAX).saturating_mul(BOUND_COST))?;
        let mut done = 0;
        while let Some(&bound) = bounds.get_index(done) {
            budget.spend_transitions(weights.len())?;
            for &weight in &weights {
                bounds.insert(exact(bound.checked_sub(weight))?.div_euclid(2));
            }
            done += 1;
        }
        bounds.sort_unstable();

        let beyond = exact(bounds[bounds.len() - 1].checked_add(1))?;
        let step = |&sum: &i128, letter: usize| {
            let passed = bounds.partition_point(|bound| (bound - weights[letter]).div_euclid(2) < sum);
            Ok(bounds.get_index(passed).copied().unwrap_or(beyond))
        };
        let sign = |sum| if sum <= negative { -1 } else { i128::from(sum > not_positive) };
        Automaton::explore(self.tracks(), 0, step, |&sum| comparison.holds(sign(sum), 0), budget)
    }
}

fn gcd(a: i128, b: i128) -> i128 {
    if b == 0 { a } else { gcd(b, a % b) }
}
