//! Says which use keeps a cycle from ending, and at which numbers.

use std::rc::Rc;

use super::{Cycle, Search, Unsettled, does_not_rise, falls};
use crate::diagnostics::{Context as Wording, Explain, Message, Mistake, name};
use crate::elaborate::statement::Elaborator;
use crate::elaborate::symbolic::{Context, Example};
use crate::syntax::Span;
use crate::text::listed;
use crate::trusted::arithmetic::{Formula, Number};
use crate::trusted::game::{GameError, Sort};
use crate::trusted::induction::Facts;

/// A use within a cycle need not make the measure smaller.
pub struct NotSmaller {
    /// The names of the user and of what it uses.
    names: [Span; 2],
    example: Example,
    /// What is measured, with its values before and after.
    changes: Vec<(Rc<str>, [i128; 2])>,
    is_given: bool,
    has_games: bool,
    /// Whether something does fall at this use, though not in an order that suits the others.
    is_out_of_order: bool,
}

impl Search<'_> {
    /// Each way in which the two ends of a use may be compared next. A member is only compared with itself like for like.
    fn changes(&self, Unsettled { used, .. }: &Unsettled, level: usize) -> Result<Vec<[Number; 2]>, GameError> {
        let [own, other] = [used.from, used.to].map(|member| self.members[member].candidates(level));
        own.iter().zip(&other).map(|(own, other)| self.change(used, own, other)).collect()
    }

    /// The use that is likeliest to be the mistake, and what should hold there.
    fn culprit<'c>(&self, cycle: &'c Cycle) -> Result<(&'c Unsettled<'c>, Formula, bool), GameError> {
        let mut worst = None;
        for open in &cycle.uses {
            let changes = self.changes(open, cycle.level)?;
            let (some_falls, first_stays) = (Formula::any(changes.iter().map(falls)), does_not_rise(&changes[0]));
            let (is_smaller, may_rise) = (self.is_known(open, &some_falls)?, !self.is_known(open, &first_stays)?);
            // A use of another member may leave everything as it is, so long as the cycle does not.
            let (rank, needed) = match (is_smaller, may_rise, open.used.from == open.used.to) {
                (false, _, true) => (4, some_falls),
                (false, true, _) => (3, some_falls),
                (true, true, _) => (2, first_stays),
                (false, false, _) => (1, some_falls),
                (true, false, _) => (0, falls(&changes[0])),
            };
            if worst.as_ref().is_none_or(|&(highest, _)| rank > highest) {
                worst = Some((rank, (open, needed, is_smaller)));
            }
        }
        Ok(worst.expect("a cycle has a use").1)
    }

    pub(super) fn blame(&self, elaborator: &mut Elaborator, cycle: &Cycle) -> Result<(usize, Mistake), GameError> {
        let (Unsettled { used, facts }, needed, is_out_of_order) = self.culprit(cycle)?;
        let context = Context { facts: Facts { formulas: facts.clone(), options: Vec::new() }, ..used.context.clone() };
        let example = match elaborator.counterexample_to(&context, &needed) {
            Ok(example) => example.unwrap_or_default(),
            Err(error) => return Ok((used.from, error.at(used.span))),
        };
        let [user, other] = [used.from, used.to].map(|member| &self.members[member]);
        let is_given = user.decreasing.is_some() || other.decreasing.is_some();
        let measured: Vec<(Rc<str>, [Number; 2])> = if is_given {
            let given = [user, other].map(|member| member.decreasing.as_ref().map_or(0, Vec::len));
            let level = cycle.level.min(given[0].max(given[1]).saturating_sub(1));
            let name = if given.iter().all(|&length| length <= 1) { "the measure" } else { "a part of the measure" };
            vec![(name.into(), [user, other].map(|member| member.candidates(level).remove(0)))]
        } else if used.from == used.to {
            let numbers = user.parameters.iter().filter(|parameter| parameter.sort == Sort::Number);
            let variables = numbers.map(|parameter| &parameter.variable);
            variables.map(|variable| (name(&variable.name).into(), [variable.into(), variable.into()])).collect()
        } else {
            let sums = [user, other].map(|member| member.sum_of_numbers());
            [("the sum of the numbers".into(), sums)].into_iter().filter(|it| it.1 != [Number::ZERO; 2]).collect()
        };
        let mut changes = Vec::new();
        for (name, [own, other]) in measured {
            let values = self.change(used, &own, &other)?.map(|number| example.value_of(&number, self.kernel.budget()));
            if let [Some(before), Some(after)] = values {
                changes.push((name, [before, after]));
            }
        }
        let has_games = other.parameters.iter().any(|parameter| parameter.sort == Sort::Game);
        let names = [user.name, other.name];
        Ok((used.from, NotSmaller { names, example, changes, is_given, has_games, is_out_of_order }.at(used.span)))
    }
}

impl Explain for NotSmaller {
    fn message(&self, context: &Wording) -> Message {
        let [user, used] = self.names.map(|name| context.wording.quote(name));
        let change = |(name, [before, after]): &(Rc<str>, [i128; 2])| match after.cmp(before) {
            std::cmp::Ordering::Equal => format!("{name} stays {before}"),
            _ => format!("{name} goes from {before} to {after}"),
        };
        let mut changes: Vec<String> = self.changes.iter().map(change).collect();
        if self.has_games && !self.is_given && !self.is_out_of_order {
            changes.push("no game is known to get smaller".to_owned());
        }
        let label = if changes.is_empty() { "nothing is known to fall".to_owned() } else { listed(&changes, "and") };
        let what = if self.is_given { "the measure" } else { "anything" };
        let headline = match (self.is_out_of_order, self.names[0] == self.names[1]) {
            (true, _) => format!("no one measure falls at this use of {used} and all round its cycle"),
            (_, true) => format!("{user} uses itself here without making {what} smaller"),
            (_, false) => format!("this use of {used} leads back to {user} without making {what} smaller"),
        };
        let is_negative = self.changes.iter().any(|&(_, [before, after])| after < before && before <= 0);
        let message = Message::new("E1007", headline)
            .label(self.example.leading(&label))
            .background("every cycle of uses must make something smaller, or it might never end")
            .background(self.has_games.then_some("a game is smaller than one that it is an option of"))
            .notes((is_negative && self.is_given).then(|| "a measure cannot fall any further than 0".to_owned()));
        match self.is_given {
            true => message,
            false => message.help(
                "the sum of the numbers and each dictionary order of the parameters were tried; \
                 write `decreasing e` before the body to give another measure",
            ),
        }
    }
}
