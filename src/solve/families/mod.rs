//! The values of the members of families whose parameters are all numbers.
//!
//! A member may have thousands of options, so these stay out of the arena of forms: each is only looked up in a table.

mod code;
mod pass;
mod plan;
mod table;

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::evaluate::Solver;
use super::values::ValueId;
use crate::graph::walk::deeper;
use crate::trusted::budget::Resource;
use crate::trusted::game::{FamilyId, GameError, GameId, Games, Value};
use code::{Slots, Stop};
use pass::{Pass, Workspace};
use plan::{Planner, Sides};
use table::{Arguments, Table};

#[derive(Default)]
pub struct Families {
    numbers: FxHashMap<FamilyId, usize>,
    entries: Vec<Entry>,
    /// The games without variables that the families speak of.
    closed: FxHashMap<GameId, ValueId>,
    workspace: Workspace,
}

struct Entry {
    family: FamilyId,
    plan: Option<Rc<Sides>>,
    /// Whether its members are left to be evaluated as forms.
    is_unsuited: bool,
    table: Table,
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
enum Need {
    Closed(GameId),
    /// With the number of its family's entry.
    Member(Arguments, usize),
}

impl Families {
    fn entry(&mut self, family: FamilyId) -> usize {
        *self.numbers.entry(family).or_insert_with(|| {
            self.entries.push(Entry { family, plan: None, is_unsuited: false, table: Table::default() });
            self.entries.len() - 1
        })
    }

    fn plan(&mut self, games: &Games, entry: usize) -> Result<Rc<Sides>, Stop> {
        let Entry { family, ref plan, is_unsuited, .. } = self.entries[entry];
        match plan {
            _ if is_unsuited => Err(Stop::Unsuited),
            Some(plan) => Ok(plan.clone()),
            None => {
                let mut planner = Planner { games, slots: Slots::default(), table_of: &mut |used| self.entry(used) };
                let plan = Rc::new(planner.family(family)?);
                Ok(self.entries[entry].plan.insert(plan).clone())
            }
        }
    }
}

impl Solver {
    /// `None` if the member must be evaluated as a form.
    pub(super) fn member_value(
        &mut self,
        games: &Games,
        family: FamilyId,
        arguments: &[Value],
    ) -> Result<Option<ValueId>, GameError> {
        let number = |&argument| if let Value::Number(number) = argument { i64::try_from(number).ok() } else { None };
        let Some(arguments) = arguments.iter().map(number).collect::<Option<Arguments>>() else { return Ok(None) };
        let entry = self.families.entry(family);
        match deeper(|| self.fill_in(games, Need::Member(arguments.clone(), entry))) {
            Ok(()) => Ok(self.families.entries[entry].table.get(&arguments)),
            Err(Stop::Unsuited) => {
                self.families.entries[entry].is_unsuited = true;
                Ok(None)
            }
            Err(Stop::Error(error)) => Err(error),
        }
    }

    /// Finds a value, after all those that it needs.
    fn fill_in(&mut self, games: &Games, wanted: Need) -> Result<(), Stop> {
        let (budget, mut pending) = (games.budget(), vec![wanted]);
        while let Some(need) = pending.pop() {
            let (arguments, entry) = match need {
                Need::Closed(game) => {
                    let value = self.value(games, game)?;
                    self.families.closed.insert(game, value);
                    continue;
                }
                Need::Member(ref arguments, entry) if self.families.entries[entry].table.get(arguments).is_some() => {
                    continue;
                }
                Need::Member(arguments, entry) => (arguments, entry),
            };
            let plan = self.families.plan(games, entry)?;
            let (families, values) = (&mut self.families, &mut self.values);
            let mut pass = Pass { families, values, budget, frame: arguments.to_vec(), needs: Vec::new(), owed: 0 };
            let value = pass.braces(&plan)?;
            pass.pay()?;
            let mut needs = pass.needs;
            if let Some(value) = value {
                let growth = self.families.entries[entry].table.insert(&arguments, value);
                budget.spend(Resource::Positions, 1 + growth as u64 / 64)?;
                continue;
            }
            // With the least arguments first, the later ones seldom need anything new.
            needs.sort_unstable_by(|a, b| b.cmp(a));
            needs.dedup();
            pending.push(Need::Member(arguments, entry));
            pending.extend(needs);
            let (room, exhausted) = budget.allowance(Resource::Positions);
            if pending.len() as u64 / 2 > room {
                return Err(exhausted.into());
            }
        }
        Ok(())
    }
}
