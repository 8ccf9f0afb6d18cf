//! The measures of a value.

use serde::Serialize;

use super::dispatch::Calculator;
use crate::solve::ValueId;
use crate::trusted::budget::Limit;
use crate::trusted::game::{GameError, Player};

/// Incentives and expansions can take far longer than the value did. This much search is spent on each.
const MOST_FOR_A_MEASURE: u64 = 2_000_000;

/// The measures of a value. Each is exact, and written as a game.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Details {
    /// The height of its canonical form.
    pub birthday: String,
    /// The first number that best play reaches if Left starts.
    pub left_stop: String,
    /// The same if Right starts.
    pub right_stop: String,
    /// What each of many copies is worth.
    pub mean: String,
    /// How urgent it is to move. A number's is minus one over its denominator.
    pub temperature: String,
    /// Roughly, how many ups it is worth. Every all-small value has one, and some other infinitesimals do.
    pub atomic_weight: Option<String>,
    /// A number and a nimber, and after the point how many there are of `^`, of `^<2>`, and so on, if it is such a sum.
    pub uptimal_expansion: Option<String>,
    /// What Left gains by her best moves, with ` ; ` between them, or `none`. It is missing if it takes long to find.
    pub left_incentives: Option<String>,
    /// The same for Right.
    pub right_incentives: Option<String>,
    /// The best of both.
    pub incentives: Option<String>,
}

impl Details {
    /// Each measure that the value has, after its name.
    pub fn measures(&self) -> impl Iterator<Item = (&'static str, &String)> {
        let measures = [
            ("birthday", Some(&self.birthday)),
            ("left stop", Some(&self.left_stop)),
            ("right stop", Some(&self.right_stop)),
            ("mean", Some(&self.mean)),
            ("temperature", Some(&self.temperature)),
            ("atomic weight", self.atomic_weight.as_ref()),
            ("uptimal expansion", self.uptimal_expansion.as_ref()),
            ("left incentives", self.left_incentives.as_ref()),
            ("right incentives", self.right_incentives.as_ref()),
            ("incentives", self.incentives.as_ref()),
        ];
        measures.into_iter().filter_map(|(name, measure)| Some((name, measure?)))
    }
}

impl Calculator<'_> {
    pub fn details(&mut self, value: ValueId) -> Result<Details, GameError> {
        let values = &mut self.program.scratch.solver.values;
        let (thermograph, birthday) = (values.thermograph(value)?, values.birthday(value).to_string());
        let [left_stop, right_stop] = values.stops(value).map(|stop| stop.to_string());
        let weight = match values.weight_if_all_small(value)? {
            Some(weight) => Some(weight),
            None => {
                self.if_quick("atomic weight", |own| own.program.scratch.solver.values.atomic_weight(value))?.flatten()
            }
        };
        let expansion = self.if_quick("uptimal expansion", |own| own.program.scratch.solver.values.expansion(value))?;
        Ok(Details {
            birthday,
            left_stop,
            right_stop,
            mean: thermograph.mean.to_string(),
            temperature: thermograph.temperature.to_string(),
            atomic_weight: weight.map(|weight| self.text(weight)).transpose()?,
            uptimal_expansion: expansion.flatten().map(|expansion| expansion.to_string()),
            left_incentives: self.if_quick("left incentives", |own| own.incentives(value, &[Player::Left]))?,
            right_incentives: self.if_quick("right incentives", |own| own.incentives(value, &[Player::Right]))?,
            incentives: self.if_quick("incentives", |own| own.incentives(value, &Player::BOTH))?,
        })
    }

    fn incentives(&mut self, value: ValueId, players: &[Player]) -> Result<String, GameError> {
        let incentives = self.program.scratch.solver.values.incentives(value, players)?;
        let texts = incentives.into_iter().map(|incentive| self.text(incentive)).collect::<Result<Vec<_>, _>>()?;
        Ok(if texts.is_empty() { "none".to_owned() } else { texts.join(" ; ") })
    }

    /// The result of some work, or else a remark that it is left out.
    fn if_quick<T>(
        &mut self,
        name: &str,
        work: impl FnOnce(&mut Self) -> Result<T, GameError>,
    ) -> Result<Option<T>, GameError> {
        let budget = self.program.kernel.budget().clone();
        match budget.capped(MOST_FOR_A_MEASURE, || work(self)).0 {
            Err(GameError::Limit(limit)) if !matches!(limit, Limit::Interrupted(_)) => {
                self.answer.remarks.push(format!("{name}: left out, as too large to work out quickly"));
                Ok(None)
            }
            result => result.map(Some),
        }
    }
}
