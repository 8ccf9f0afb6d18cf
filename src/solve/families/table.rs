//! The values that are known of one family's members.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::solve::ValueId;

pub type Arguments = SmallVec<[i64; 3]>;

/// By the number of parameters, the bound on arguments that go into an array. An odd one keeps a column from
/// crowding a few lines of the processor's cache.
const SIDES: [u64; 6] = [1, 1 << 21, 1447, 127, 37, 17];

#[derive(Default)]
pub struct Table {
    small: Vec<Option<ValueId>>,
    large: FxHashMap<Arguments, ValueId>,
}

#[inline]
fn place(arguments: &[i64]) -> Option<usize> {
    let side = *SIDES.get(arguments.len())?;
    let digit = |place: u64, &argument: &i64| ((argument as u64) < side).then(|| place * side + argument as u64);
    arguments.iter().try_fold(0, digit).map(|place| place as usize)
}

impl Table {
    #[inline]
    pub fn get(&self, arguments: &[i64]) -> Option<ValueId> {
        match place(arguments) {
            Some(place) => *self.small.get(place)?,
            None => self.large.get(arguments).copied(),
        }
    }

    /// Tells by how many entries the table has grown.
    pub fn insert(&mut self, arguments: &[i64], value: ValueId) -> usize {
        let Some(place) = place(arguments) else {
            self.large.insert(arguments.into(), value);
            return 1;
        };
        let growth = (place + 1).saturating_sub(self.small.len());
        self.small.resize(self.small.len() + growth, None);
        self.small[place] = Some(value);
        growth
    }
}
