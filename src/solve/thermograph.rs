//! Thermographs: where play stops when each move is taxed by a temperature t, for t from 0 up.

use std::rc::Rc;

use super::numbers::plus;
use super::values::{ValueId, Values};
use crate::trusted::budget::Limit;
use crate::trusted::game::{Dyadic, GameError};

pub struct Thermograph {
    /// Where the walls meet. For a number it is negative: minus one over its denominator.
    pub temperature: Dyadic,
    pub mean: Dyadic,
    /// For Left and for Right, what that player gets by starting, counted in that player's favour.
    walls: [Line; 2],
}

/// A function of t from 0 up, straight between its corners. Each is a `t`, a value, and the slope from there: -1, 0 or 1.
#[derive(Clone)]
struct Line(Vec<(Dyadic, Dyadic, i8)>);

impl Line {
    /// The value and the slope at `t`.
    fn at(&self, t: Dyadic) -> Result<(Dyadic, i8), GameError> {
        let (start, value, slope) = self.0[self.0.partition_point(|corner| corner.0 <= t) - 1];
        Ok((plus(value, times(plus(t, -start)?, slope))?, slope))
    }

    fn negated(&self) -> Line {
        Line(self.0.iter().map(|&(t, value, slope)| (t, -value, -slope)).collect())
    }

    /// What a player gets by paying t to move to where this is the opponent's wall.
    fn taxed(&self) -> Result<Line, GameError> {
        self.0
            .iter()
            .map(|&(t, value, slope)| Ok((t, plus(-value, -t)?, -slope - 1)))
            .collect::<Result<_, _>>()
            .map(Line)
    }

    /// The corners of both lines, and the places between them where the lines cross.
    fn events(&self, other: &Line) -> Result<Vec<Dyadic>, GameError> {
        let mut events: Vec<Dyadic> = self.0.iter().chain(&other.0).map(|corner| corner.0).collect();
        for t in events.clone() {
            let ((own, own_slope), (others, other_slope)) = (self.at(t)?, other.at(t)?);
            let wait = times(plus(own, -others)?, (other_slope - own_slope).signum());
            let wait = if own_slope.abs_diff(other_slope) == 2 {
                wait.midpoint(Dyadic::ZERO).ok_or(Limit::NumberTooLarge)?
            } else {
                wait
            };
            events.push(plus(t, wait.max(Dyadic::ZERO))?);
        }
        events.sort_unstable();
        events.dedup();
        Ok(events)
    }

    fn max(&self, other: &Line) -> Result<Line, GameError> {
        let higher = |t| self.at(t).and_then(|own| Ok(own.max(other.at(t)?))).map(|(value, slope)| (t, value, slope));
        let mut corners = self.events(other)?.into_iter().map(higher).collect::<Result<Vec<_>, _>>()?;
        corners.dedup_by_key(|corner| corner.2);
        Ok(Line(corners))
    }

    /// This line below `t`, and constant from there on.
    fn frozen_at(&self, t: Dyadic) -> Result<Line, GameError> {
        let below = self.0.iter().copied().filter(|corner| corner.0 < t);
        Ok(Line(below.chain([(t, self.at(t)?.0, 0)]).collect()))
    }
}

fn times(number: Dyadic, sign: i8) -> Dyadic {
    [-number, Dyadic::ZERO, number][(sign + 1) as usize]
}

impl Thermograph {
    /// The corners of the left wall and of the right wall, as (temperature, value), up to the foot of the mast.
    pub fn corners(&self) -> [Vec<(Dyadic, Dyadic)>; 2] {
        let corners = |line: &Line| line.0.iter().map(|&(t, value, _)| (t, value)).collect();
        [corners(&self.walls[0]), corners(&self.walls[1].negated())]
    }
}

impl Values {
    /// A number's temperature is given as 0.
    #[inline]
    pub fn mean_and_temperature(&mut self, value: ValueId) -> Result<(Dyadic, Dyadic), GameError> {
        if !self.is_hot(value) {
            return Ok((self.stops(value)[0], Dyadic::ZERO));
        }
        self.thermograph(value).map(|thermograph| (thermograph.mean, thermograph.temperature))
    }

    pub fn thermograph(&mut self, value: ValueId) -> Result<Rc<Thermograph>, GameError> {
        if let Some(literal) = self.as_literal(value) {
            let cold = literal.as_number().and_then(|number| Dyadic::new(-1, number.exponent()));
            let walls = [literal.number, -literal.number].map(|mean| Line(vec![(Dyadic::ZERO, mean, 0)]));
            return Ok(Rc::new(Thermograph { temperature: cold.unwrap_or(Dyadic::ZERO), mean: literal.number, walls }));
        } else if let Some(known) = self.thermographs.get(&value) {
            return Ok(known.clone());
        }
        let options = self.map_options(value, Values::thermograph)?;
        let scaffold = |side: usize| {
            let mut lines = options[side].iter().map(|option| option.walls[1 - side].taxed());
            let first = lines.next().expect("a value that is no number has options on both sides")?;
            lines.try_fold(first, |best, line| best.max(&line?))
        };
        let (left, right) = (scaffold(0)?, scaffold(1)?);
        let mut temperature = Dyadic::ZERO;
        for t in left.events(&right.negated())? {
            temperature = t;
            if left.at(t)?.0 <= -right.at(t)?.0 {
                break;
            }
        }
        let walls = [left.frozen_at(temperature)?, right.frozen_at(temperature)?];
        let thermograph = Rc::new(Thermograph { temperature, mean: left.at(temperature)?.0, walls });
        self.thermographs.insert(value, thermograph.clone());
        Ok(thermograph)
    }
}
