//! Finds the games that were left out of a use, by matching a lemma's statement against games in hand.
//!
//! A *reading* is one choice of games for the variables. Matching only proposes readings: the use is then checked as
//! if its games had been written.

use std::rc::Rc;

use crate::environment::{Spelled, stands_for_many};
use crate::graph::walk::deeper;
use crate::trusted::budget::Resource;
use crate::trusted::game::{Form, GameError, GameId, Games, Player};
use crate::trusted::kernel::Sequent;

/// A source and a target, each if it is known.
pub type Ends = [Option<GameId>; 2];

/// A statement whose variables are to be found.
#[derive(Clone)]
pub struct Pattern {
    /// With none, every game in the statement stands for itself.
    pub variables: Vec<GameId>,
    /// The games that were written, for the first few variables.
    pub given: Vec<Vec<GameId>>,
    pub hypotheses: Vec<Spelled>,
    pub conclusion: Sequent,
}

#[derive(Clone, Debug)]
pub struct Reading {
    /// For each variable that is settled, its game, or the games of its list.
    pub games: Vec<Option<Rc<[GameId]>>>,
    /// How many variables stand for no summand at all. Such a reading is taken only if there is no other.
    zeros: usize,
}

impl Reading {
    pub fn is_complete(&self) -> bool {
        self.games.iter().all(Option::is_some)
    }

    fn with(&self, place: usize, games: &[GameId]) -> Reading {
        let mut reading = self.clone();
        reading.games[place] = Some(games.into());
        reading
    }
}

/// The readings with the fewest zeros, each once.
pub fn best(mut readings: Vec<Reading>) -> Vec<Reading> {
    let fewest = readings.iter().map(|reading| reading.zeros).min();
    let mut seen = rustc_hash::FxHashSet::default();
    readings.retain(|reading| Some(reading.zeros) == fewest && seen.insert(reading.games.clone()));
    readings
}

impl Pattern {
    pub fn closed(conclusion: Sequent) -> Pattern {
        Pattern { variables: Vec::new(), given: Vec::new(), hypotheses: Vec::new(), conclusion }
    }

    /// The readings under which the conclusion has these ends.
    pub fn readings(&self, games: &Games, ends: Ends) -> Result<Vec<Reading>, GameError> {
        let given = (0..self.variables.len()).map(|place| self.given.get(place).map(|given| given[..].into()));
        let start = Reading { games: given.collect(), zeros: 0 };
        self.narrow(games, vec![start], self.conclusion, ends)
    }

    /// Extends `readings` to those under which `sequent`, which is written in this pattern's variables, has these ends.
    pub fn narrow(
        &self,
        games: &Games,
        mut readings: Vec<Reading>,
        sequent: Sequent,
        ends: Ends,
    ) -> Result<Vec<Reading>, GameError> {
        let matcher = Matcher { games, variables: &self.variables };
        for (pattern, game) in [sequent.source, sequent.target].into_iter().zip(ends) {
            let Some(game) = game else { continue };
            let mut narrowed = Vec::new();
            for reading in &readings {
                narrowed.extend(matcher.game(pattern, game, reading)?);
            }
            readings = narrowed;
        }
        Ok(readings)
    }

    /// A game that is written in this pattern's variables, if the reading settles all of them.
    pub fn instance(&self, games: &Games, pattern: GameId, reading: &Reading) -> Result<Option<GameId>, GameError> {
        Matcher { games, variables: &self.variables }.instance(pattern, reading)
    }
}

struct Matcher<'a> {
    games: &'a Games,
    variables: &'a [GameId],
}

impl Matcher<'_> {
    fn place_of(&self, pattern: GameId) -> Option<usize> {
        self.variables.iter().position(|&variable| variable == pattern)
    }

    fn list_at(&self, pattern: GameId) -> Option<usize> {
        self.place_of(pattern).filter(|_| self.games.has_list(pattern))
    }

    fn is_closed(&self, pattern: GameId) -> bool {
        self.variables.is_empty() || !self.games.has_variable(pattern)
    }

    /// The ways to extend `reading` so that `pattern` is `game`.
    fn game(&self, pattern: GameId, game: GameId, reading: &Reading) -> Result<Vec<Reading>, GameError> {
        self.games.budget().spend(Resource::Steps, 1 + self.variables.len() as u64 / 4)?;
        let keep_if = |fits: bool| if fits { vec![reading.clone()] } else { Vec::new() };
        if self.is_closed(pattern) {
            return Ok(keep_if(self.games.same(pattern, game)?));
        }
        if let Some(place) = self.place_of(pattern) {
            return Ok(match &reading.games[place] {
                Some(settled) => keep_if(self.games.same(settled[0], game)?),
                None => vec![reading.with(place, &[game])],
            });
        }
        deeper(|| match self.games.form(pattern) {
            &Form::Negative(inner) => self.game(inner, self.games.negative(game)?, reading),
            Form::Sum(parts) => self.summands(parts, self.games.summands(&game), reading),
            Form::Braces(_) if self.games.is_opaque(game) => Ok(Vec::new()),
            Form::Braces([left, right]) => {
                let mut readings = Vec::new();
                for reading in self.options(left, self.games.options(game, Player::Left)?, reading)? {
                    readings.extend(self.options(right, self.games.options(game, Player::Right)?, &reading)?);
                }
                Ok(readings)
            }
            // A loop is not taken apart. Its variables must be settled elsewhere.
            _ => match self.instance(pattern, reading)? {
                Some(instance) => Ok(keep_if(self.games.same(instance, game)?)),
                None => Ok(keep_if(true)),
            },
        })
    }

    /// Each pattern takes a run of the summands, in order.
    fn summands(&self, patterns: &[GameId], summands: &[GameId], reading: &Reading) -> Result<Vec<Reading>, GameError> {
        let Some((&first, rest)) = patterns.split_first() else { return Ok(vec![reading.clone()]) };
        let shortest = if rest.is_empty() { summands.len() } else { 0 };
        let mut readings = Vec::new();
        for length in shortest..=summands.len() {
            for mut reading in self.game(first, self.games.sum(&summands[..length])?, reading)? {
                reading.zeros += usize::from(length == 0);
                readings.extend(deeper(|| self.summands(rest, &summands[length..], &reading))?);
            }
        }
        Ok(readings)
    }

    /// A list takes a run of the options, and any other pattern takes one.
    fn options(&self, patterns: &[GameId], options: &[GameId], reading: &Reading) -> Result<Vec<Reading>, GameError> {
        let Some((&first, rest)) = patterns.split_first() else {
            return Ok(if options.is_empty() { vec![reading.clone()] } else { Vec::new() });
        };
        // Each way for the first pattern, with how many options it takes.
        let mut ways = Vec::new();
        match self.list_at(first).map(|list| (list, &reading.games[list])) {
            Some((_, Some(settled))) => {
                if self.begins_with(options, settled)? {
                    ways.push((reading.clone(), settled.len()));
                }
            }
            Some((list, None)) => {
                let shortest = if rest.is_empty() { options.len() } else { 0 };
                for length in (shortest..=options.len()).filter(|&length| !self.splits_a_list(options, length)) {
                    self.games.budget().spend(Resource::Steps, 1 + length as u64 / 4)?;
                    ways.push((reading.with(list, &options[..length]), length));
                }
            }
            // An element of one of the user's own lists may not be there at all.
            None if options.first().is_none_or(|&option| stands_for_many(self.games, option)) => {}
            None => ways.extend(self.game(first, options[0], reading)?.into_iter().map(|reading| (reading, 1))),
        }
        let mut readings = Vec::new();
        for (reading, length) in ways {
            readings.extend(deeper(|| self.options(rest, &options[length..], &reading))?);
        }
        Ok(readings)
    }

    fn begins_with(&self, options: &[GameId], start: &[GameId]) -> Result<bool, GameError> {
        for (&option, &wanted) in options.iter().zip(start) {
            if !self.games.same(option, wanted)? {
                return Ok(false);
            }
        }
        Ok(options.len() >= start.len())
    }

    /// Whether the first `length` options end inside one of the user's own lists. A lemma with lists must be read in
    /// the same way at every length, and its elements are then called `L[1]`, `L[2]` and so on.
    fn splits_a_list(&self, options: &[GameId], length: usize) -> bool {
        let is_later_element = |element: &GameId| matches!(self.games.form(*element), Form::Variable { name, .. } if name.ends_with(']') && !name.ends_with("[1]"));
        options.get(length).is_some_and(|&next| self.games.lists_of(next).iter().any(is_later_element))
    }

    fn instance(&self, pattern: GameId, reading: &Reading) -> Result<Option<GameId>, GameError> {
        if self.is_closed(pattern) {
            return Ok(Some(pattern));
        }
        if let Some(place) = self.place_of(pattern) {
            return Ok(reading.games[place].as_ref().and_then(|games| games.first().copied()));
        }
        self.games.budget().spend(Resource::Steps, 1)?;
        deeper(|| match self.games.form(pattern) {
            Form::Braces([left, right]) => {
                let sides = self.instances(left, reading)?.zip(self.instances(right, reading)?);
                sides.map(|(left, right)| self.games.braces(&left, &right)).transpose()
            }
            form if form.parts().any(|part| self.list_at(part).is_some()) => Ok(None),
            form => {
                let parts = self.instances(&form.parts().collect::<Vec<_>>(), reading)?;
                parts.map(|parts| self.games.rebuild(pattern, &parts)).transpose()
            }
        })
    }

    /// With each list spliced in.
    fn instances(&self, patterns: &[GameId], reading: &Reading) -> Result<Option<Vec<GameId>>, GameError> {
        let mut instances = Vec::new();
        for &pattern in patterns {
            let games = match self.list_at(pattern) {
                Some(list) => reading.games[list].clone(),
                None => self.instance(pattern, reading)?.map(|game| Rc::from([game])),
            };
            let Some(games) = games else { return Ok(None) };
            instances.extend_from_slice(&games);
        }
        Ok(Some(instances))
    }
}
