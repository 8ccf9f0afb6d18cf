//! Finds measures under which every use among some families, or among some theorems, makes something smaller.
//!
//! A measure is built from the front. A constant orders the strongly connected components, which settles the uses
//! between them. Within a component comes a number that no use raises, and the search goes on with the uses at which it
//! may stay as it is. Such a number only takes cases away, so a choice never has to be undone.

mod blame;

use std::collections::hash_map::Entry;

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::Context;
use crate::diagnostics::{Explain, Mistake};
use crate::elaborate::statement::Elaborator;
use crate::syntax::Span;
use crate::trusted::arithmetic::{Comparison, Formula, Number, Operator};
use crate::trusted::budget::{Limit, Resource};
use crate::trusted::cycles::components;
use crate::trusted::game::{Argument, GameError, Parameter, Sort};
use crate::trusted::kernel::Kernel;

/// How many numbers of a measure are looked for, beyond those that are given.
const MOST_LEVELS: usize = 32;

/// How many ways to give each member its next number are tried.
const MOST_TRIES: u32 = 100_000;

pub struct Member {
    pub name: Span,
    pub parameters: Vec<Parameter>,
    pub decreasing: Option<Vec<Number>>,
}

/// `from` and `to` are places among the members.
pub struct CycleUse {
    pub from: usize,
    pub to: usize,
    pub span: Span,
    pub context: Context,
    pub arguments: Vec<Argument>,
}

/// A use, in the cases in which no number of the measure so far has fallen.
#[derive(Clone)]
struct Unsettled<'u> {
    used: &'u CycleUse,
    facts: Vec<Formula>,
}

/// Members that reach one another by these uses, and how many numbers their measures have, constants aside.
struct Cycle<'u> {
    members: Vec<usize>,
    uses: Vec<Unsettled<'u>>,
    level: usize,
}

struct Search<'u> {
    kernel: Rc<Kernel>,
    members: &'u [Member],
    measures: Vec<Vec<Number>>,
}

fn sum<'p>(parameters: impl Iterator<Item = &'p Parameter>) -> Number {
    let terms = parameters.map(|parameter| Number::from(&parameter.variable));
    terms.reduce(|sum, term| Number::binary(Operator::Plus, sum, term)).unwrap_or(Number::ZERO)
}

/// As the kernel has it: a negative number counts as 0.
fn falls([before, after]: &[Number; 2]) -> Formula {
    Formula::all([after, &Number::ZERO].map(|smaller| Formula::compare(smaller, Comparison::Less, before)))
}

fn does_not_rise([before, after]: &[Number; 2]) -> Formula {
    if before == after { Formula::constant(true) } else { Formula::compare(after, Comparison::AtMost, before) }
}

impl Member {
    fn sum_of_numbers(&self) -> Number {
        sum(self.parameters.iter().filter(|parameter| parameter.sort == Sort::Number))
    }

    /// What may come next in its measure, the likeliest first.
    fn candidates(&self, level: usize) -> Vec<Number> {
        if let Some(given) = &self.decreasing {
            return vec![given.get(level).cloned().unwrap_or(Number::ZERO)];
        }
        let each = self.parameters.iter().map(|parameter| Number::from(&parameter.variable));
        let mut candidates = Vec::new();
        for number in [self.sum_of_numbers(), sum(self.parameters.iter())].into_iter().chain(each).chain([Number::ZERO])
        {
            if !candidates.contains(&number) {
                candidates.push(number);
            }
        }
        candidates
    }
}

impl Elaborator<'_> {
    /// A measure for each member, or else the member to blame and its mistake.
    pub fn measures(&mut self, members: &[Member], uses: &[CycleUse]) -> Result<Vec<Vec<Number>>, (usize, Mistake)> {
        let mut search =
            Search { kernel: self.program.kernel.clone(), members, measures: vec![Vec::new(); members.len()] };
        let uses = uses.iter().map(|used| Unsettled { used, facts: used.context.facts.with_birthdays() }).collect();
        let mut pending = search.split(Cycle { members: (0..members.len()).collect(), uses, level: 0 });
        while let Some(cycle) = pending.pop() {
            let first = cycle.uses[0].used;
            let at_first = |error: GameError| (first.from, error.at(first.span));
            match search.advance(&cycle).map_err(at_first)? {
                Some(rest) => pending.extend(search.split(rest)),
                None => return Err(search.blame(self, &cycle).map_err(at_first)?),
            }
        }
        Ok(search.measures)
    }
}

impl<'u> Search<'u> {
    /// Gives each member the number of its component, and leaves the components that have a cycle.
    fn split(&mut self, Cycle { members, uses, level }: Cycle<'u>) -> Vec<Cycle<'u>> {
        let place = |member: usize| members.binary_search(&member).unwrap_or_default();
        let edges = uses.iter().map(|open| (place(open.used.from) as u32, place(open.used.to) as u32));
        let component = components(members.len(), edges);
        let mut cycles: Vec<Cycle> =
            members.iter().map(|_| Cycle { members: Vec::new(), uses: Vec::new(), level }).collect();
        for (&member, &number) in members.iter().zip(&component) {
            cycles[number as usize].members.push(member);
            if component.iter().any(|&other| other != number) {
                self.measures[member].push(Number::Constant(number.into()));
            }
        }
        for open in uses {
            let [from, to] = [open.used.from, open.used.to].map(|member| component[place(member)] as usize);
            if from == to {
                cycles[from].uses.push(open);
            }
        }
        cycles.into_iter().rev().filter(|cycle| !cycle.uses.is_empty()).collect()
    }

    /// The user's number, and that of the member used, at a use.
    fn change(&self, used: &CycleUse, own: &Number, other: &Number) -> Result<[Number; 2], GameError> {
        let parameters = &self.members[used.to].parameters;
        let mut after = self.kernel.games().measure_at(std::slice::from_ref(other), parameters, &used.arguments)?;
        Ok([own.clone(), after.remove(0)])
    }

    fn is_known(&self, open: &Unsettled, formula: &Formula) -> Result<bool, GameError> {
        match self.kernel.arithmetic().entails(&open.facts, formula) {
            Err(Limit::Undecidable) => Ok(false),
            answer => Ok(answer?),
        }
    }

    /// Adds one number to each measure, and gives what is left. `None` if there is no number that helps.
    fn advance(&mut self, cycle: &Cycle<'u>) -> Result<Option<Cycle<'u>>, GameError> {
        let given = cycle.members.iter().filter_map(|&member| self.members[member].decreasing.as_ref());
        let given = given.map(Vec::len).max().unwrap_or_default();
        let place = |member: usize| cycle.members.binary_search(&member).unwrap_or_default();
        let candidates: Vec<Vec<Number>> =
            cycle.members.iter().map(|&member| self.members[member].candidates(cycle.level)).collect();
        // Each use is asked about once both its ends have their number.
        let mut completed_by = vec![Vec::new(); candidates.len()];
        for (number, open) in cycle.uses.iter().enumerate() {
            completed_by[place(open.used.from.max(open.used.to))].push(number);
        }
        let (mut choices, mut answers) = (vec![0], FxHashMap::default());
        for _ in (0..MOST_TRIES).take_while(|_| cycle.level < given + MOST_LEVELS) {
            self.kernel.budget().spend(Resource::Steps, 1)?;
            let chosen = |member: usize| &candidates[place(member)][choices[place(member)]];
            let mut fits = true;
            for &number in &completed_by[choices.len() - 1] {
                let open @ Unsettled { used, .. } = &cycle.uses[number];
                let key = (number, choices[place(used.from)], choices[place(used.to)]);
                fits = match answers.entry(key) {
                    Entry::Occupied(known) => *known.get(),
                    Entry::Vacant(answer) => {
                        let change = self.change(used, chosen(used.from), chosen(used.to))?;
                        *answer.insert(self.is_known(open, &does_not_rise(&change))?)
                    }
                };
                if !fits {
                    break;
                }
            }
            if fits && choices.len() < candidates.len() {
                choices.push(0);
                continue;
            } else if fits && let Some(uses) = self.remaining(cycle, &chosen, cycle.level + 1 < given)? {
                for &member in &cycle.members {
                    self.measures[member].push(chosen(member).clone());
                }
                return Ok(Some(Cycle { members: cycle.members.clone(), uses, level: cycle.level + 1 }));
            }
            while choices.last().is_some_and(|last| last + 1 == candidates[choices.len() - 1].len()) {
                choices.pop();
            }
            let Some(last) = choices.last_mut() else { break };
            *last += 1;
        }
        Ok(None)
    }

    /// The uses that are left after numbers that do not rise. `None` if they never fall, unless they are to be kept.
    fn remaining<'n>(
        &self,
        cycle: &Cycle<'u>,
        chosen: &impl Fn(usize) -> &'n Number,
        mut is_kept: bool,
    ) -> Result<Option<Vec<Unsettled<'u>>>, GameError> {
        let mut uses = Vec::new();
        for open @ Unsettled { used, facts } in &cycle.uses {
            let falls = falls(&self.change(used, chosen(used.from), chosen(used.to))?);
            if self.is_known(open, &falls)? {
                is_kept = true;
                continue;
            }
            let (stays, mut facts) = (falls.negated(), facts.clone());
            if !facts.contains(&stays) && !self.is_known(open, &stays)? {
                is_kept = true;
                facts.push(stays);
            }
            uses.push(Unsettled { used, facts });
        }
        Ok(is_kept.then_some(uses))
    }
}
