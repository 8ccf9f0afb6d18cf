//! Operators that change each option of a canonical form in one way: cooling, heating, and their relatives.

use rustc_hash::FxHashMap;

use super::values::{ValueId, Values};
use crate::trusted::game::{Dyadic, GameError, Literal, Player};

type Found = Result<ValueId, GameError>;
type Sides = [Vec<ValueId>; 2];

/// An operator, by what it makes of a position at once, or else from what it has made of the options.
trait Recursion {
    fn at_once(&mut self, values: &mut Values, value: ValueId) -> Result<Option<ValueId>, GameError>;
    fn options(&mut self, values: &mut Values, value: ValueId, changed: Sides) -> Result<Sides, GameError>;
}

/// Left's options gain each of `gains`, and Right's lose each. `end` says where that stops.
struct Shift {
    gains: Vec<ValueId>,
    end: End,
}

enum End {
    /// A number stays as it is.
    Number,
    /// An integer becomes so many of this unit.
    Integer(ValueId),
    /// An integer stays, and a game that is colder than this becomes its mean.
    Frozen(Dyadic),
}

impl Recursion for Shift {
    fn at_once(&mut self, values: &mut Values, value: ValueId) -> Result<Option<ValueId>, GameError> {
        let number = values.as_number(value);
        match (&mut self.end, number.and_then(Dyadic::as_integer)) {
            (End::Number, _) => Ok(number.map(|_| value)),
            (&mut End::Integer(unit), count) => count.map(|count| values.multiple(count, unit)).transpose(),
            (End::Frozen(_), Some(_)) => Ok(Some(value)),
            (End::Frozen(temperature), None) => {
                let thermograph = values.thermograph(value)?;
                Ok((thermograph.temperature < *temperature).then(|| values.number(thermograph.mean)))
            }
        }
    }

    fn options(&mut self, values: &mut Values, _: ValueId, [left, right]: Sides) -> Result<Sides, GameError> {
        let mut shifted = Sides::default();
        for &gain in &self.gains {
            left.iter().try_for_each(|&option| values.add(option, gain).map(|sum| shifted[0].push(sum)))?;
            right.iter().try_for_each(|&option| values.subtract(option, gain).map(|rest| shifted[1].push(rest)))?;
        }
        Ok(shifted)
    }
}

/// Drops the star of each position that is a number and a star.
struct StarProjection;

impl Recursion for StarProjection {
    fn at_once(&mut self, values: &mut Values, value: ValueId) -> Result<Option<ValueId>, GameError> {
        let literal = values.as_literal(value).filter(|literal| literal.ups == 0 && literal.star <= 1);
        Ok(literal.map(|literal| values.number(literal.number)))
    }

    fn options(&mut self, _: &mut Values, _: ValueId, changed: Sides) -> Result<Sides, GameError> {
        Ok(changed)
    }
}

/// Gives a move to 0 to each player who wins moving second.
struct Companion;

impl Recursion for Companion {
    fn at_once(&mut self, values: &mut Values, value: ValueId) -> Result<Option<ValueId>, GameError> {
        // A game with no position that is infinitesimal is its own companion.
        let is_far = |literal: Literal| literal.number != Dyadic::ZERO;
        Ok(values.as_literal(value).is_some_and(is_far).then_some(value))
    }

    fn options(&mut self, values: &mut Values, value: ValueId, mut changed: Sides) -> Result<Sides, GameError> {
        for player in Player::BOTH {
            if values.as_good(player, value, ValueId::ZERO)? {
                changed[player as usize].push(ValueId::ZERO);
            }
        }
        Ok(changed)
    }
}

impl Values {
    fn apply(&mut self, mut operator: impl Recursion, value: ValueId) -> Found {
        self.apply_with(&mut operator, &mut FxHashMap::default(), value)
    }

    fn apply_with(
        &mut self,
        operator: &mut impl Recursion,
        known: &mut FxHashMap<ValueId, ValueId>,
        value: ValueId,
    ) -> Found {
        if let Some(&result) = known.get(&value) {
            return Ok(result);
        }
        let result = match operator.at_once(self, value)? {
            Some(result) => result,
            None => {
                let changed = self.map_options(value, |values, option| values.apply_with(operator, known, option))?;
                let sides = operator.options(self, value, changed)?;
                self.simplify(sides)?
            }
        };
        known.insert(value, result);
        Ok(result)
    }

    /// So many copies, by doubling.
    pub fn multiple(&mut self, count: i128, unit: ValueId) -> Found {
        let unit = if count < 0 { self.negative(unit)? } else { unit };
        let (count, mut sum) = (count.unsigned_abs(), ValueId::ZERO);
        for digit in (0..u128::BITS - count.leading_zeros()).rev() {
            sum = self.add(sum, sum)?;
            if count >> digit & 1 == 1 {
                sum = self.add(sum, unit)?;
            }
        }
        Ok(sum)
    }

    pub fn cool(&mut self, value: ValueId, temperature: Dyadic) -> Found {
        if temperature == Dyadic::ZERO {
            return Ok(value);
        }
        let gains = vec![self.number(-temperature)];
        self.apply(Shift { gains, end: End::Frozen(temperature) }, value)
    }

    pub fn heat(&mut self, value: ValueId, by: ValueId) -> Found {
        self.apply(Shift { gains: vec![by], end: End::Number }, value)
    }

    pub fn overheat(&mut self, value: ValueId, unit: ValueId, by: ValueId) -> Found {
        self.apply(Shift { gains: vec![by], end: End::Integer(unit) }, value)
    }

    /// Overheating by the unit plus each of its incentives.
    pub fn norton_product(&mut self, value: ValueId, unit: ValueId) -> Found {
        let incentives = self.incentives(unit, &Player::BOTH)?;
        let gains = incentives.into_iter().map(|incentive| self.add(unit, incentive)).collect::<Result<_, _>>()?;
        self.apply(Shift { gains, end: End::Integer(unit) }, value)
    }

    /// The simplest game that differs from this one by an infinitesimal. Calistrate found it so.
    pub fn reduced(&mut self, value: ValueId) -> Found {
        let [left_stop, right_stop] = *self.stops(value);
        if left_stop == right_stop {
            return Ok(self.number(left_stop));
        }
        let star = self.nimber(1);
        let heated = self.heat(value, star)?;
        self.apply(StarProjection, heated)
    }

    pub fn companion(&mut self, value: ValueId) -> Found {
        self.apply(Companion, value)
    }

    /// What these players gain by their moves, without any gain that another is at least.
    pub fn incentives(&mut self, value: ValueId, players: &[Player]) -> Result<Vec<ValueId>, GameError> {
        let mut gains = Vec::new();
        for &player in players {
            for &option in &*self.options(value, player)? {
                let [more, less] = if player == Player::Left { [option, value] } else { [value, option] };
                gains.push(self.subtract(more, less)?);
            }
        }
        self.remove_dominated(Player::Left, &mut gains, &mut |_| {})?;
        let mut listed: Vec<_> = gains.into_iter().map(|gain| (gain, ())).collect();
        self.sort_for_listing(&mut listed)?;
        Ok(listed.into_iter().map(|(gain, ())| gain).collect())
    }
}
