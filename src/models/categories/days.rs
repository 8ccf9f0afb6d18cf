//! The values born by day n (4.13 and 4.14, both corrected).

use std::cell::RefCell;

use indexmap::IndexSet;
use rustc_hash::FxHashMap;

use super::category::{Options, Refusal};
use super::initial::Workspace;
use super::thin::GameLattice;
use crate::solve::{Solver, ValueId};
use crate::trusted::game::GameError;

/// All games, where two are identified if no game born a day earlier tells them apart.
pub struct BornBy<W> {
    pub workspace: W,
    pub day: u8,
    /// The values born by the day before.
    earlier: Vec<ValueId>,
    /// For each value met so far, the sets of earlier ones that are at least it and at most it, as bits.
    cuts: RefCell<FxHashMap<ValueId, [u32; 2]>>,
}

impl<W: Workspace> BornBy<W> {
    /// Day 3 has 1,474 values, and day 4 has more than 10²⁸.
    pub const LAST_DAY: u8 = 3;

    pub fn new(workspace: W, day: u8) -> Result<Self, Refusal> {
        let earlier =
            workspace.with(|tools| Ok((0..day).try_fold(Vec::new(), |born, _| next_day(tools.solver, &born))?))?;
        assert!(earlier.len() <= u32::BITS as usize, "day {day} is too late");
        Ok(BornBy { workspace, day, earlier, cuts: RefCell::default() })
    }

    fn cut(&self, value: ValueId) -> Result<[u32; 2], Refusal> {
        if let Some(&known) = self.cuts.borrow().get(&value) {
            return Ok(known);
        }
        let mut cut = [0; 2];
        self.workspace.with(|tools| {
            for (place, &other) in self.earlier.iter().enumerate() {
                cut[0] |= u32::from(tools.solver.values.at_most(value, other)?) << place;
                cut[1] |= u32::from(tools.solver.values.at_most(other, value)?) << place;
            }
            Ok(())
        })?;
        self.cuts.borrow_mut().insert(value, cut);
        Ok(cut)
    }

    /// The value born by this day that no earlier game tells from G: `{X ≱ G | X ≰ G}`.
    fn representative(&self, value: ValueId) -> Result<ValueId, Refusal> {
        let outside = |set: u32| (0..self.earlier.len()).filter(move |place| set >> place & 1 == 0);
        let sides = self.cut(value)?.map(|set| outside(set).map(|place| self.earlier[place]).collect());
        self.workspace.with(|tools| Ok(tools.solver.values.simplify(sides)?))
    }
}

/// The values whose options are among `born`, the oldest first. Dominated options add nothing, so antichains suffice.
fn next_day(solver: &mut Solver, born: &[ValueId]) -> Result<Vec<ValueId>, GameError> {
    let mut antichains = vec![Vec::new()];
    for &value in born {
        for place in 0..antichains.len() {
            let mut is_apart = true;
            for &other in &antichains[place] {
                is_apart = is_apart && !solver.values.at_most(value, other)? && !solver.values.at_most(other, value)?;
            }
            if is_apart {
                antichains.push([&antichains[place][..], &[value]].concat());
            }
        }
    }
    let mut values: IndexSet<ValueId> = born.iter().copied().collect();
    for right in &antichains {
        for left in &antichains {
            values.insert(solver.values.simplify([left.clone(), right.clone()])?);
        }
    }
    Ok(values.into_iter().collect())
}

impl<W: Workspace> GameLattice for BornBy<W> {
    type Element = ValueId;

    /// An earlier game would witness any failure (4.11).
    fn at_most(&self, &a: &ValueId, &b: &ValueId) -> Result<bool, Refusal> {
        let ([above_a, below_a], [above_b, below_b]) = (self.cut(a)?, self.cut(b)?);
        Ok(above_b & !above_a == 0 && below_a & !below_b == 0)
    }

    /// No earlier X has b ≤ X ≤ a.
    fn crosses_to(&self, &a: &ValueId, &b: &ValueId) -> Result<bool, Refusal> {
        Ok(self.cut(b)?[0] & self.cut(a)?[1] == 0)
    }

    fn braces(&self, options: &Options<ValueId>) -> Result<ValueId, Refusal> {
        let sides = [options.left.clone(), options.right.clone()];
        self.representative(self.workspace.with(|tools| Ok(tools.solver.values.simplify(sides)?))?)
    }

    fn elements(&self, most: usize) -> Result<Option<Vec<ValueId>>, Refusal> {
        let born = self.workspace.with(|tools| Ok(next_day(tools.solver, &self.earlier)?))?;
        Ok(Some(born).filter(|born| born.len() <= most))
    }
}
