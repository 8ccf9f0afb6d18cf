//! Finds the period at the end of a sequence of values, if there is enough evidence for one.

use std::hash::Hash;

use rustc_hash::FxHashMap;

use crate::solve::{Solver, ValueId};
use crate::trusted::game::{Dyadic, GameError, Literal};

/// Fewer repeats than this are no evidence, however short the sequence.
const FEWEST_REPEATS: usize = 4;

/// A period that starts late must be less likely than this to have come about by chance.
const MOST_CHANCE: f64 = 1e-7;

/// What a value is made of, in parts that can rise.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Height {
    pub number: Dyadic,
    pub ups: i64,
    /// The n of `*n`.
    pub nimber: i64,
}

/// A value, as far as periods care. Two values are equal if both their fields are.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Reading {
    rest: Rest,
    height: Height,
}

/// What is left of a value without its height.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Rest {
    Value(ValueId),
    Text(usize),
}

/// From place `start` on, the value `length` places later is higher by `rise`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Repetition {
    pub start: usize,
    pub length: usize,
    pub rise: Height,
}

impl Height {
    pub const ZERO: Height = Height { number: Dyadic::ZERO, ups: 0, nimber: 0 };

    pub fn of(literal: Literal) -> Height {
        Height { number: literal.number, ups: literal.ups, nimber: literal.star.into() }
    }

    /// The game that it adds, apart from the nimber, unless that is 0.
    pub fn as_game(self) -> Option<String> {
        let literal = Literal { number: self.number, ups: self.ups, star: 0 };
        (literal != Literal::ZERO).then(|| literal.to_string())
    }

    fn minus(self, other: Height) -> Option<Height> {
        let number = self.number.checked_add(-other.number)?;
        Some(Height { number, ups: self.ups - other.ups, nimber: self.nimber - other.nimber })
    }
}

impl Reading {
    /// A value that is no literal is measured from its left stop, so that `{n | n - 2}` rises with n.
    pub fn of_value(solver: &mut Solver, value: ValueId) -> Result<Reading, GameError> {
        let values = &mut solver.values;
        if let Some(literal) = values.as_literal(value) {
            return Ok(Reading { rest: Rest::Value(ValueId::ZERO), height: Height::of(literal) });
        }
        let number = values.stops(value)[0];
        let stop = values.number(number);
        Ok(Reading { rest: Rest::Value(values.subtract(value, stop)?), height: Height { number, ..Height::ZERO } })
    }

    /// An entry that cannot rise, such as an outcome. Equal texts must be given the same number.
    pub fn of_text(number: usize) -> Reading {
        Reading { rest: Rest::Text(number), height: Height::ZERO }
    }
}

impl Repetition {
    pub fn is_rising(&self) -> bool {
        self.rise != Height::ZERO
    }

    /// The first place whose value is not the one that the period gives it.
    pub fn first_exception(&self, readings: &[Reading]) -> Option<usize> {
        (self.start + self.length..readings.len()).find(|&place| {
            let (earlier, later) = (readings[place - self.length], readings[place]);
            earlier.rest != later.rest || later.height.minus(earlier.height) != Some(self.rise)
        })
    }
}

/// The period that accounts for the most values, with or without a rise.
pub fn observe(readings: &[Reading]) -> Option<Repetition> {
    let level = believable(readings).map(|(start, length)| Repetition { start, length, rise: Height::ZERO });
    [level, rising(readings)].into_iter().flatten().min_by_key(|found| found.start + found.length)
}

/// The shortest period for which `is_certain` holds. It needs no other evidence.
pub fn certain(readings: &[Reading], is_certain: impl Fn(Repetition) -> bool) -> Option<Repetition> {
    let repeats = repeats_at_end(readings);
    let candidate =
        |length| Repetition { start: readings.len() - length - repeats[length], length, rise: Height::ZERO };
    (1..readings.len()).map(candidate).find(|&found| is_certain(found))
}

/// Values rise by a constant over each period just if the steps between them repeat.
fn rising(readings: &[Reading]) -> Option<Repetition> {
    let step = |pair: &[Reading]| Some((pair[0].rest, pair[1].rest, pair[1].height.minus(pair[0].height)?));
    let steps: Vec<_> = readings.windows(2).map(step).collect::<Option<_>>()?;
    let (start, length) = believable(&steps)?;
    let rise = readings[start + length].height.minus(readings[start].height)?;
    // A nimber cannot fall for ever.
    (rise != Height::ZERO && rise.nimber >= 0).then_some(Repetition { start, length, rise })
}

/// The start and the length of the period with the most repeats, among those that are seen twice in full.
fn believable<T: Eq + Hash>(items: &[T]) -> Option<(usize, usize)> {
    let repeats = repeats_at_end(items);
    let seen_twice = (1..items.len()).filter(|&length| repeats[length] >= length.max(FEWEST_REPEATS));
    let length = seen_twice.min_by_key(|&length| items.len() - repeats[length])?;
    let start = items.len() - length - repeats[length];
    (repeats[length] >= start || stands_out(items, start, length)).then_some((start, length))
}

/// Whether a period that starts late has outlasted each earlier run of itself, and is unlikely to be chance.
fn stands_out<T: Eq + Hash>(items: &[T], start: usize, length: usize) -> bool {
    let repeated = &items[start + length..];
    let is_repeat: Vec<bool> = (0..start).map(|place| items[place] == items[place + length]).collect();
    if is_repeat.split(|&is_repeat| !is_repeat).any(|run| run.len() >= repeated.len()) {
        return false;
    }
    let mut counts: FxHashMap<&T, usize> = FxHashMap::default();
    for item in items {
        *counts.entry(item).or_default() += 1;
    }
    let chance: f64 = repeated.iter().map(|item| counts[item] as f64 / items.len() as f64).product();
    chance < MOST_CHANCE
}

/// For each distance, how many items at the end equal the item that far before them. This is the Z-algorithm, run
/// backward, which takes linear time.
fn repeats_at_end<T: Eq>(items: &[T]) -> Vec<usize> {
    let from_end = |back: usize| &items[items.len() - 1 - back];
    let mut repeats = vec![0; items.len()];
    // The distance whose repeats reach furthest back, and how far that is.
    let (mut furthest, mut reach) = (0, 0);
    for distance in 1..items.len() {
        let mut count = if distance < reach { repeats[distance - furthest].min(reach - distance) } else { 0 };
        while distance + count < items.len() && from_end(count) == from_end(distance + count) {
            count += 1;
        }
        repeats[distance] = count;
        if distance + count > reach {
            (furthest, reach) = (distance, distance + count);
        }
    }
    repeats
}

#[cfg(test)]
mod tests {
    use super::*;

    fn nimbers(values: impl IntoIterator<Item = i64>) -> Vec<Reading> {
        let reading = |nimber| Reading { rest: Rest::Value(ValueId::ZERO), height: Height { nimber, ..Height::ZERO } };
        values.into_iter().map(reading).collect()
    }

    #[test]
    fn repeats_are_counted_as_by_their_definition() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..500 {
            let items: Vec<u8> = (0..random.usize(..40)).map(|_| random.u8(..2)).collect();
            for (distance, &count) in repeats_at_end(&items).iter().enumerate().skip(1) {
                let pairs = items.iter().rev().zip(items.iter().rev().skip(distance));
                assert_eq!(count, pairs.take_while(|(later, earlier)| later == earlier).count(), "{items:?}");
            }
        }
    }

    #[test]
    fn random_values_have_no_period() {
        let mut random = fastrand::Rng::with_seed(2);
        for _ in 0..2000 {
            let (count, kinds) = (random.usize(40..300), random.i64(2..10));
            let readings = nimbers((0..count).map(|_| random.i64(0..kinds)));
            assert_eq!(observe(&readings), None, "{readings:?}");
        }
    }

    #[test]
    fn the_gap_between_exceptions_that_thin_out_is_no_period() {
        for count in 12..600 {
            let powers = nimbers((0..count).map(|n: u32| n.is_power_of_two().into()));
            let squares = nimbers((0..count).map(|n| (n.isqrt().pow(2) == n).into()));
            for found in [observe(&powers), observe(&squares)].into_iter().flatten() {
                assert!(found.length > 1, "{count}: {found:?}");
            }
        }
    }

    #[test]
    fn a_planted_period_is_found_with_its_rise() {
        let mut random = fastrand::Rng::with_seed(3);
        for _ in 0..500 {
            let (start, length, rise) = (random.usize(..20), random.usize(1..12), random.i64(0..3));
            // The values before the period and those of one period all differ, so that nothing shorter fits.
            let value = |n: usize| match n.checked_sub(start) {
                None => 1_000_000 + n as i64,
                Some(n) => 100 * (n % length).pow(2) as i64 + rise * (n / length) as i64,
            };
            let readings = nimbers((0..2 * (start + length) + 6).map(value));
            let found = observe(&readings).unwrap();
            assert_eq!((found.start, found.length, found.rise.nimber), (start, length, rise));
            assert_eq!(found.first_exception(&readings), None);
        }
    }
}
