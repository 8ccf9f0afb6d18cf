//! The Grundy values of an octal game's heaps, by table until the table is proved periodic.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::values::Values;
use crate::rulesets::Octal;
use crate::trusted::game::GameError;

#[derive(Default)]
pub struct NimSequences(FxHashMap<Arc<[u8]>, Sequence>);

#[derive(Default)]
struct Sequence {
    table: Vec<u32>,
    period: Option<usize>,
}

impl NimSequences {
    pub fn grundy(&mut self, position: &Octal, meter: &Values) -> Result<u32, GameError> {
        let sequence = self.0.entry(position.code.clone()).or_default();
        position.heaps.iter().try_fold(0, |sum, &heap| Ok(sum ^ sequence.at(&position.code, heap as usize, meter)?))
    }
}

impl Sequence {
    fn at(&mut self, code: &[u8], heap: usize, meter: &Values) -> Result<u32, GameError> {
        while self.table.len() <= heap && self.period.is_none() {
            meter.spend(1 + self.table.len() / 64)?;
            self.extend(code);
            if self.table.len().is_power_of_two() {
                self.period = self.proved_period(code.len() - 1);
            }
        }
        let beyond = (heap + 1).saturating_sub(self.table.len());
        Ok(self.table[heap - self.period.map_or(0, |period| beyond.next_multiple_of(period))])
    }

    fn extend(&mut self, code: &[u8]) {
        let mut reached = Vec::new();
        for [a, b] in Octal::remainders(code, self.table.len() as u32) {
            let star = (self.table[a as usize] ^ self.table[b as usize]) as usize;
            if reached.len() <= star {
                reached.resize(star + 1, false);
            }
            reached[star] = true;
        }
        self.table.push(reached.iter().take_while(|&&is_reached| is_reached).count() as u32);
    }

    /// Guy and Smith: a period p from heap e on is for ever, once it holds up to heap 2e + 2p + `most_taken`.
    fn proved_period(&self, most_taken: usize) -> Option<usize> {
        let table = &self.table;
        (1..table.len() / 2).find(|&period| {
            let last_break = (0..table.len() - period).rfind(|&heap| table[heap] != table[heap + period]);
            let start = last_break.map_or(1, |heap| heap + 1);
            2 * start + 2 * period + most_taken < table.len()
        })
    }
}
