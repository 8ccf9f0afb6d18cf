//! Finds the arguments that a use of a theorem leaves out, by matching its statement against games in hand.
//!
//! Matching only proposes them: the use is then checked as if they had been written.

use std::rc::Rc;

use super::pattern::Ends;
use crate::environment::{DefId, TheoremDefinition};
use crate::strategy::matching::Match;
use crate::strategy::variables;
use crate::trusted::arithmetic::Number;
use crate::trusted::budget::{Limit, Resource};
use crate::trusted::game::{Argument, GameError, GameId, Games, Parameter, Shape, Sort, Value, Values};
use crate::trusted::induction::{Goal, Statement, Substitution, TheoremId};

/// The n of `Half(n)` cannot be read off `1/16`, so numbers are tried: below the first bound if one is unknown, and
/// below the second if two are.
const NUMBERS_TRIED: [i128; 2] = [64, 16];

/// A pattern with no more summands than this may have some that are 0, which a sum of games does not show.
const MOST_PADDED: usize = 6;

/// One part of a theorem, with only its first few arguments given.
pub struct OpenUse {
    pub id: DefId,
    pub definition: Rc<TheoremDefinition>,
    pub part: TheoremId,
    pub statement: Statement,
    pub given: Vec<Value>,
}

/// One choice of arguments.
#[derive(Clone, PartialEq)]
pub struct Arguments {
    /// For each parameter that is settled, its value.
    pub values: Vec<Option<Value>>,
    pub fails_condition: bool,
}

impl Arguments {
    pub fn is_complete(&self) -> bool {
        self.values.iter().all(Option::is_some)
    }

    fn zeros(&self) -> usize {
        self.values.iter().filter(|&&value| value == Some(Value::Game(GameId::ZERO))).count()
    }
}

/// A shape of the statement, and the game that it must be.
type Demand<'a> = (&'a Shape, GameId);

fn demands(goal: &Goal, ends: Ends) -> impl Iterator<Item = Demand<'_>> {
    [&goal.source, &goal.target].into_iter().zip(ends).filter_map(|(shape, end)| Some((shape, end?)))
}

/// `None` for what has no value at the arguments that are being tried.
fn if_defined<T>(result: Result<T, GameError>) -> Result<Option<T>, GameError> {
    match result {
        Err(GameError::Undefined(_) | GameError::Limit(Limit::NumberTooLarge)) => Ok(None),
        result => result.map(Some),
    }
}

impl OpenUse {
    /// The best choices under which the conclusion has these ends, and each hypothesis has one of its `proofs`' ends.
    pub fn readings(&self, games: &Games, ends: Ends, proofs: &[Vec<Ends>]) -> Result<Vec<Arguments>, GameError> {
        let mut ways: Vec<Vec<Demand>> = vec![demands(&self.statement.conclusion, ends).collect()];
        for (hypothesis, choices) in self.statement.hypotheses.iter().zip(proofs) {
            games.budget().spend(Resource::Steps, (ways.len() * choices.len()) as u64)?;
            let extended = |way: &Vec<_>, &ends| way.iter().copied().chain(demands(hypothesis, ends)).collect();
            ways = ways.iter().flat_map(|way| choices.iter().map(move |ends| extended(way, ends))).collect();
        }
        // With one end only, a search that finds one answer has not shown that there is no other.
        let may_search = !ends.contains(&None);
        let mut readings = Vec::new();
        for way in ways {
            let mut proposals = self.proposals(games, &way)?;
            // One form may have two outlines, as a member of a family may be a sum written out.
            if proposals.is_empty() && may_search {
                let given = (0..self.statement.parameters.len()).map(|place| self.given.get(place).copied());
                proposals = self.completions(given.collect(), &way);
                proposals.retain(|values| values.iter().all(Option::is_some));
            }
            for values in proposals {
                let completed = if may_search { self.completions(values, &way) } else { vec![values] };
                for values in completed {
                    readings.extend(self.confirmed(games, values, &way)?.filter(|new| !readings.contains(new)));
                }
            }
        }
        let rank = |reading: &Arguments| (reading.fails_condition, !reading.is_complete(), reading.zeros());
        let best = readings.iter().map(rank).min();
        readings.retain(|reading| Some(rank(reading)) == best);
        Ok(readings)
    }

    /// The ends of the conclusion, each if the reading settles it.
    pub fn ends_at(&self, games: &Games, reading: &Arguments) -> Result<Ends, GameError> {
        let (Goal { source, target, .. }, mut values) = (&self.statement.conclusion, self.bound(&reading.values));
        let mut end = |shape| match self.unsettled_in(shape, &reading.values).next() {
            Some(_) => Ok(None),
            None => if_defined(games.evaluate(shape, &mut values)),
        };
        Ok([end(source)?, end(target)?])
    }

    /// The arguments that the outlines of the games suggest.
    fn proposals(&self, games: &Games, demands: &[Demand]) -> Result<Vec<Vec<Option<Value>>>, GameError> {
        let (known, unknown) = self.statement.parameters.split_at(self.given.len());
        let mut given = Substitution::partial(games);
        for (parameter, &value) in known.iter().zip(&self.given) {
            let argument = match value {
                Value::Number(number) => Argument::Number(Number::Constant(number)),
                Value::Game(game) => Argument::Game(games.shape_of(game, &[])?),
            };
            given = given.with(&parameter.variable, argument);
        }
        let mut matches = vec![Match::of_arguments(games, unknown)];
        for &(pattern, game) in demands {
            let Some(shape) = if_defined(games.shape_of(game, &[]))? else { return Ok(Vec::new()) };
            let (pattern, mut narrowed) = (given.shape(pattern)?, Vec::new());
            for padded in with_zeros(shape.summands(), pattern.summands().len()) {
                for found in &matches {
                    narrowed.extend(found.clone().shape(&pattern, &padded)?);
                }
            }
            matches = narrowed;
        }
        let mut proposals = Vec::new();
        'matches: for found in matches {
            let mut values: Vec<Option<Value>> = self.given.iter().copied().map(Some).collect();
            for argument in found.solution() {
                let value = argument.map(|argument| games.evaluate_arguments(&[argument], &mut Values::default()));
                match value.map(if_defined).transpose()? {
                    None => values.push(None),
                    Some(Some(value)) if !matches!(value[0], Value::Number(..0)) => values.push(Some(value[0])),
                    Some(_) => continue 'matches,
                }
            }
            proposals.push(values);
        }
        Ok(proposals)
    }

    /// The same arguments with small numbers for those that are demanded and not settled, if they are few enough.
    fn completions(&self, values: Vec<Option<Value>>, demands: &[Demand]) -> Vec<Vec<Option<Value>>> {
        let mut places: Vec<usize> = demands.iter().flat_map(|(shape, _)| self.unsettled_in(shape, &values)).collect();
        places.sort_unstable();
        places.dedup();
        let are_numbers = places.iter().all(|&place| self.statement.parameters[place].sort == Sort::Number);
        let bound = places.len().checked_sub(1).and_then(|others| NUMBERS_TRIED.get(others));
        let Some(&bound) = bound.filter(|_| are_numbers) else { return vec![values] };
        let completion = |choice: i128| {
            let mut values = values.clone();
            for (power, &place) in (0..).zip(places.iter().rev()) {
                values[place] = Some(Value::Number(choice / bound.pow(power) % bound));
            }
            values
        };
        (0..bound.pow(places.len() as u32)).map(completion).collect()
    }

    /// The reading, unless a shape that it settles is not the game that is demanded.
    fn confirmed(
        &self,
        games: &Games,
        values: Vec<Option<Value>>,
        demands: &[Demand],
    ) -> Result<Option<Arguments>, GameError> {
        let mut bound = self.bound(&values);
        for &(shape, game) in demands.iter().filter(|(shape, _)| self.unsettled_in(shape, &values).next().is_none()) {
            let is_same = games.evaluate(shape, &mut bound).and_then(|found| games.same(found, game));
            if if_defined(is_same)? != Some(true) {
                return Ok(None);
            }
        }
        let fails_condition =
            values.iter().all(Option::is_some) && !self.statement.condition.holds(&bound.numbers, games.budget())?;
        Ok(Some(Arguments { values, fails_condition }))
    }

    fn bound(&self, values: &[Option<Value>]) -> Values {
        let mut bound = Values::default();
        for (Parameter { variable, .. }, value) in self.statement.parameters.iter().zip(values) {
            match *value {
                Some(Value::Number(number)) => bound.numbers.push((variable.clone(), number)),
                Some(Value::Game(game)) => bound.games.push((variable.clone(), game)),
                None => {}
            }
        }
        bound
    }

    /// The places of the parameters that occur in a shape and have no value.
    fn unsettled_in(&self, shape: &Shape, values: &[Option<Value>]) -> impl Iterator<Item = usize> {
        let free = variables::in_shape(shape);
        (0..values.len())
            .filter(move |&place| values[place].is_none() && free.contains(&self.statement.parameters[place].variable))
    }
}

/// The sum of `parts`, and each sum of `length` summands that has them in order among zeros.
fn with_zeros(parts: &[Shape], length: usize) -> Vec<Shape> {
    let mut sums = vec![Shape::sum(parts)];
    if parts.len() < length && length <= MOST_PADDED {
        for places in (0..1u32 << length).filter(|places| places.count_ones() as usize == parts.len()) {
            let mut parts = parts.iter();
            let part = |place| if places >> place & 1 == 1 { parts.next().cloned() } else { Some(Shape::ZERO) };
            sums.push(Shape::sum(&(0..length).filter_map(part).collect::<Vec<_>>()));
        }
    }
    sums
}
