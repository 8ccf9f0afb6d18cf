//! The Grundy values of an octal game's heaps, by table until the table is proved periodic.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::values::Values;
use crate::rulesets::Octal;
use crate::trusted::game::GameError;

/// This many splittings are looked at together, and they take about as long as one step of search.
const SPLITTINGS_PER_STEP: usize = 64;

#[derive(Default)]
pub struct NimSequences(FxHashMap<Arc<[u8]>, Sequence>);

#[derive(Default)]
struct Sequence {
    table: Vec<u32>,
    period: Option<usize>,
    /// A power of two above every value, and so above their sums without carrying.
    bound: usize,
    sparse_space: Option<SparseSpace>,
    /// The length at which to look again for a period and for a sparse space.
    next_review: usize,
}

/// A division of the values into rare and common ones, such that two common heaps add up to a rare value.
///
/// A splitting then reaches a common value only if one of its heaps is rare, and those are few.
struct SparseSpace {
    /// A value is common if its [`key`] has an odd number of these bits.
    mask: usize,
    /// How many tokens some splitting takes. Only its parity matters.
    taken: usize,
    rare_heaps: Vec<usize>,
}

impl NimSequences {
    pub fn grundy(&mut self, position: &Octal, meter: &Values) -> Result<u32, GameError> {
        position.heaps.iter().try_fold(0, |sum, &heap| Ok(sum ^ self.heap(&position.code, heap as usize, meter)?))
    }

    /// The value of one heap, which may be larger than a position can hold.
    pub fn heap(&mut self, code: &Arc<[u8]>, heap: usize, meter: &Values) -> Result<u32, GameError> {
        self.0.entry(code.clone()).or_default().at(code, heap, meter)
    }
}

/// If the values repeat with this period from heap `start` up to the heap that this gives, they do so for ever.
///
/// Where heaps can be split, it is Guy and Smith's theorem. Otherwise a value depends only on the last few.
pub fn heap_that_settles(code: &[u8], start: u64, period: u64) -> u64 {
    let most_taken = code.iter().rposition(|&digit| digit != 0).unwrap_or(0) as u64;
    // Taking a whole heap goes by another bit of the code than leaving a part of it.
    let start = start.max(1);
    let is_splitting = code.iter().any(|digit| digit & 4 != 0);
    start.saturating_add(period).saturating_mul(if is_splitting { 2 } else { 1 }).saturating_add(most_taken) - 1
}

impl Sequence {
    fn at(&mut self, code: &[u8], heap: usize, meter: &Values) -> Result<u32, GameError> {
        while self.table.len() <= heap && self.period.is_none() {
            let value = self.next_value(code, meter)?;
            self.push(value);
            if self.table.len() >= self.next_review {
                self.period = self.proved_period(code, meter)?;
                self.sparse_space = SparseSpace::find(code, &self.table, self.bound);
                self.next_review = self.table.len() + self.table.len() / 4;
            }
        }
        let beyond = heap.checked_sub(self.table.len()).map_or(0, |excess| excess + 1);
        Ok(self.table[heap - self.period.map_or(0, |period| beyond.next_multiple_of(period))])
    }

    fn push(&mut self, value: usize) {
        let heap = self.table.len();
        if let Some(space) = &mut self.sparse_space
            && !space.is_common(heap, value)
        {
            space.rare_heaps.push(heap);
        }
        self.bound = self.bound.max((value + 1).next_power_of_two());
        self.table.push(value as u32);
    }

    /// The least value that no option of the next heap has.
    fn next_value(&self, code: &[u8], meter: &Values) -> Result<usize, GameError> {
        let (table, heap) = (&self.table[..], self.table.len());
        let mut reached = vec![false; self.bound + 1];
        let mut to_split = Vec::new();
        for (rest, digit) in (0..=heap).rev().zip(code) {
            if digit & if rest == 0 { 1 } else { 2 } != 0 {
                reached[table[rest] as usize] = true;
            }
            if digit & 4 != 0 && rest >= 2 {
                to_split.push(rest);
            }
        }
        let rare_heaps = self.sparse_space.as_ref().map_or(&[][..], |space| &space.rare_heaps);
        meter.spend(1 + to_split.len() * rare_heaps.len() / SPLITTINGS_PER_STEP)?;
        for &rest in &to_split {
            for &rare in rare_heaps.iter().take_while(|&&rare| rare < rest) {
                reached[(table[rare] ^ table[rest - rare]) as usize] = true;
            }
        }

        // Every common value that can be reached now is, so the other splittings matter only while a rare one is missing.
        let (mut least, mut smaller) = (0, 1);
        loop {
            least += reached[least..].iter().take_while(|&&is_reached| is_reached).count();
            to_split.retain(|&rest| smaller <= rest / 2);
            if to_split.is_empty() || self.sparse_space.as_ref().is_some_and(|space| space.is_common(heap, least)) {
                return Ok(least);
            }
            meter.spend(4 * to_split.len())?;
            let end = smaller + 4 * SPLITTINGS_PER_STEP;
            for &rest in &to_split {
                let smaller_heaps = &table[smaller..end.min(rest / 2 + 1)];
                for (first, second) in smaller_heaps.iter().zip(table[..=rest - smaller].iter().rev()) {
                    reached[(first ^ second) as usize] = true;
                }
            }
            smaller = end;
        }
    }

    fn proved_period(&self, code: &[u8], meter: &Values) -> Result<Option<usize>, GameError> {
        let table = &self.table;
        for period in 1..table.len() / 2 {
            let last_break = (0..table.len() - period).rfind(|&heap| table[heap] != table[heap + period]);
            let start = last_break.map_or(0, |heap| heap + 1);
            meter.spend((table.len() - period - start) / SPLITTINGS_PER_STEP)?;
            if heap_that_settles(code, start as u64, period as u64) < table.len() as u64 {
                return Ok(Some(period));
            }
        }
        Ok(None)
    }
}

/// A value with one more bit, for the parity of its heap. The key of a splitting is the sum of its two heaps' keys
/// without carrying, if the number of tokens that it takes has the parity of `taken`.
fn key(heap: usize, value: usize, taken: usize) -> usize {
    value << 1 | (heap + taken) & 1
}

impl SparseSpace {
    /// The division that leaves the fewest heaps rare, if they are few enough to save work.
    fn find(code: &[u8], table: &[u32], bound: usize) -> Option<SparseSpace> {
        let mut splitting = (0..code.len()).filter(|&taken| code[taken] & 4 != 0);
        let taken = splitting.next()?;
        let has_one_parity = splitting.all(|other| other % 2 == taken % 2);

        // The Walsh-Hadamard transform of the keys' counts gives, for each mask, the rare heaps less the common ones.
        let mut excess = vec![0i64; 2 * bound];
        for (heap, &value) in table.iter().enumerate().skip(1) {
            excess[key(heap, value as usize, taken)] += 1;
        }
        for bit in (0..excess.len().ilog2()).map(|place| 1 << place) {
            for low in (0..excess.len()).filter(|mask| mask & bit == 0) {
                (excess[low], excess[low | bit]) = (excess[low] + excess[low | bit], excess[low] - excess[low | bit]);
            }
        }
        let mask = (0..excess.len()).filter(|mask| has_one_parity || mask % 2 == 0).min_by_key(|&mask| excess[mask])?;

        let mut space = SparseSpace { mask, taken, rare_heaps: Vec::new() };
        space.rare_heaps = (1..table.len()).filter(|&heap| !space.is_common(heap, table[heap] as usize)).collect();
        (space.rare_heaps.len() < table.len() / 4).then_some(space)
    }

    fn is_common(&self, heap: usize, value: usize) -> bool {
        (key(heap, value, self.taken) & self.mask).count_ones() % 2 == 1
    }
}

#[cfg(test)]
mod tests {
    use std::rc::Rc;

    use super::*;
    use crate::trusted::budget::{Budget, Limits};

    fn by_definition(code: &[u8], count: u32) -> Vec<u32> {
        let mut table: Vec<u32> = Vec::new();
        for heap in 0..count {
            let mut reached = vec![false; 2 * count as usize];
            for [a, b] in Octal::remainders(code, heap) {
                reached[(table[a as usize] ^ table[b as usize]) as usize] = true;
            }
            table.push(reached.iter().take_while(|&&is_reached| is_reached).count() as u32);
        }
        table
    }

    #[test]
    fn the_short_cuts_change_no_value() {
        let meter = Values::new(Rc::new(Budget::new(&Limits::default(), None)));
        let mut random = fastrand::Rng::with_seed(15);
        let mut codes = vec![vec![0, 1, 2, 7], vec![0, 6], vec![0, 1, 6], vec![0, 5, 6], vec![0, 1, 0, 6], vec![4]];
        for _ in 0..60 {
            let whole = if random.u8(..5) == 0 { 4 } else { 0 };
            codes.push([whole].into_iter().chain((0..random.usize(1..5)).map(|_| random.u8(..8))).collect());
        }
        let mut masks = Vec::new();
        for code in codes {
            let mut sequence = Sequence::default();
            let values: Vec<u32> = (0..800).map(|heap| sequence.at(&code, heap, &meter).unwrap()).collect();
            assert_eq!(values, by_definition(&code, 800), "{code:?}");
            masks.extend(sequence.sparse_space.filter(|_| sequence.period.is_none()).map(|space| space.mask));
        }
        assert!(masks.iter().any(|mask| mask % 2 == 0) && masks.iter().any(|mask| mask % 2 == 1), "{masks:?}");
    }
}
