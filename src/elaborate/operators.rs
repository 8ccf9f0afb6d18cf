//! The game that an operator makes of its arguments.

use super::errors::ExpressionError;
use crate::diagnostics::Problem;
use crate::environment::constants::beside_number;
use crate::environment::{GameOperator, constant};
use crate::solve::loopy::{Stop, Tilt, ordinal_sum_with_loops};
use crate::solve::{Compound, Solver, ValueId, compound};
use crate::trusted::budget::{Limit, Resource};
use crate::trusted::game::{Dyadic, GameError, GameId, Games, Literal, Loops, Player};

/// One use of an operator.
pub struct Operation<'a> {
    pub operator: GameOperator,
    pub games: &'a Games,
    pub solver: &'a mut Solver,
}

pub fn game_of_stop(games: &Games, stop: Stop) -> Result<GameId, GameError> {
    match stop {
        Stop::On | Stop::Off => {
            Ok(constant(games, if stop == Stop::On { "on" } else { "off" })?.unwrap_or(GameId::ZERO))
        }
        Stop::Near(number, Tilt::Exact) => games.literal(Literal::number(number)),
        Stop::Near(number, tilt) => beside_number(games, number, tilt == Tilt::Over),
    }
}

/// How many times a game is added, or its negative if the count is.
pub fn copies(games: &Games, count: GameId) -> Result<Option<(usize, bool)>, GameError> {
    let Some(count) = games.as_literal(count).and_then(Literal::as_number).and_then(Dyadic::as_integer) else {
        return Ok(None);
    };
    let size = u32::try_from(count.unsigned_abs()).map_err(|_| Limit::NumberTooLarge)?;
    games.budget().spend(Resource::Positions, size.into())?;
    Ok(Some((size as usize, count < 0)))
}

impl Operation<'_> {
    pub fn apply(&mut self, arguments: &[GameId]) -> Result<GameId, Problem> {
        let games = self.games;
        let (true, Some((&game, others))) = (arguments.len() == self.operator.arity(), arguments.split_first()) else {
            return Err(self.misused());
        };
        // Only a sum needs no look at its parts.
        if let Some(&open) =
            arguments.iter().find(|&&own| games.has_atom(own) && self.operator != GameOperator::Multiple)
        {
            return Err(ExpressionError::NoValue(open).into());
        }
        match self.operator {
            GameOperator::Multiple => {
                let count = if games.has_atom(game) { game } else { self.canonical(game)? };
                let (count, is_negative) = copies(games, count)?.ok_or_else(|| self.misused())?;
                let unit = if is_negative { games.negative(others[0])? } else { others[0] };
                games.budget().spend_on_list(Resource::Positions, (count * games.summands(&unit).len()) as u64)?;
                Ok(games.sum(&vec![unit; count])?)
            }
            GameOperator::OrdinalSum => self.ordinal_sum(game, others[0]),
            GameOperator::OrdinalProduct => self.compound(Compound::OrdinalProduct, game, others[0]),
            GameOperator::ConwayProduct => self.compound(Compound::ConwayProduct, game, others[0]),
            GameOperator::ConjunctiveSum => self.compound(Compound::ConjunctiveSum, game, others[0]),
            GameOperator::SelectiveSum => self.compound(Compound::SelectiveSum, game, others[0]),
            GameOperator::Pow => self.pow(game, others[0]),
            GameOperator::PowTo => self.pow_to(game, others[0]),
            GameOperator::LeftStop => self.stop(game, Player::Left),
            GameOperator::RightStop => self.stop(game, Player::Right),
            GameOperator::Onside | GameOperator::Upsum => self.side(games.sum(arguments)?, Player::Left),
            GameOperator::Offside | GameOperator::Downsum => self.side(games.sum(arguments)?, Player::Right),
            GameOperator::Degree => self.side(games.sum(&[game, games.negative(game)?])?, Player::Left),
            GameOperator::Cool
            | GameOperator::Heat
            | GameOperator::Overheat
            | GameOperator::Freeze
            | GameOperator::NortonProduct
            | GameOperator::ReducedCanonicalForm
            | GameOperator::Companion
            | GameOperator::AtomicWeight
            | GameOperator::Mean
            | GameOperator::Temperature => {
                let values = arguments.iter().map(|&argument| self.value(argument)).collect::<Result<Vec<_>, _>>()?;
                let result = self.of_values(game, &values)?;
                Ok(self.solver.form(games, result)?)
            }
        }
    }

    fn of_values(&mut self, game: GameId, arguments: &[ValueId]) -> Result<ValueId, Problem> {
        let values = &mut self.solver.values;
        Ok(match (self.operator, arguments) {
            (GameOperator::Cool, &[value, by]) => match values.as_number(by).filter(|&by| by > Dyadic::integer(-1)) {
                Some(temperature) => values.cool(value, temperature)?,
                None => return Err(self.misused()),
            },
            (GameOperator::Freeze, &[value]) => {
                let temperature = values.thermograph(value)?.temperature;
                values.cool(value, temperature)?
            }
            (GameOperator::Heat, &[value, by]) => values.heat(value, by)?,
            (GameOperator::Overheat, &[value, unit, by]) => values.overheat(value, unit, by)?,
            (GameOperator::NortonProduct, &[value, unit]) => values.norton_product(value, unit)?,
            (GameOperator::ReducedCanonicalForm, &[value]) => values.reduced(value)?,
            (GameOperator::Companion, &[value]) => values.companion(value)?,
            (GameOperator::AtomicWeight, &[value]) => {
                values.atomic_weight(value)?.ok_or(ExpressionError::NotAtomic(game))?
            }
            (GameOperator::Mean | GameOperator::Temperature, &[value]) => {
                let thermograph = values.thermograph(value)?;
                values.number(if self.operator == GameOperator::Mean {
                    thermograph.mean
                } else {
                    thermograph.temperature
                })
            }
            _ => return Err(self.misused()),
        })
    }

    fn misused(&self) -> Problem {
        ExpressionError::BadArguments { usage: format!("`{}` takes {}", self.operator.name(), self.operator.usage()) }
            .into()
    }

    fn expect_short(&self, game: GameId) -> Result<GameId, Problem> {
        match self.games.has_loops(game) {
            true => Err(ExpressionError::LoopyOperand { operator: self.operator.name(), game }.into()),
            false => Ok(game),
        }
    }

    /// The canonical form of normal play, of a game that may have loops.
    fn canonical(&mut self, game: GameId) -> Result<GameId, Problem> {
        if !self.games.has_loops(game) {
            return Ok(self.solver.canonical(self.games, game)?);
        }
        let value = self.solver.loopy_value(self.games, game)?;
        value.form(self.games)?.ok_or_else(|| ExpressionError::without_form(value).into())
    }

    /// A game with loops will do if it equals one without.
    fn value(&mut self, game: GameId) -> Result<ValueId, Problem> {
        let has_loops = self.games.has_loops(game);
        let form = if has_loops { self.solver.loopy_value(self.games, game)?.form(self.games)? } else { None };
        let short = self.expect_short(form.filter(|&form| !self.games.has_loops(form)).unwrap_or(game))?;
        Ok(self.solver.value(self.games, short)?)
    }

    fn compound(&self, kind: Compound, first: GameId, second: GameId) -> Result<GameId, Problem> {
        Ok(compound(self.games, kind, self.expect_short(first)?, self.expect_short(second)?)?)
    }

    fn ordinal_sum(&self, base: GameId, branch: GameId) -> Result<GameId, Problem> {
        match self.games.loops(branch) == Loops::DRAW {
            true => Ok(ordinal_sum_with_loops(self.games, self.expect_short(base)?, branch)?),
            false => self.compound(Compound::OrdinalSum, base, branch),
        }
    }

    /// An exponent in canonical form, with the stop that it is.
    fn exponent(&mut self, game: GameId) -> Result<(GameId, Stop), Problem> {
        let form = self.canonical(game)?;
        let stop = self.solver.stop(self.games, form, Player::Left)?;
        if game_of_stop(self.games, stop)? == form { Ok((form, stop)) } else { Err(self.misused()) }
    }

    /// `base : (exponent - 1)`, or with the negative of that branch.
    fn tower(&mut self, base: GameId, exponent: GameId, is_negative: bool) -> Result<GameId, Problem> {
        let minus_one = self.games.literal(Literal::number(Dyadic::integer(-1)))?;
        let branch = self.games.sum(&[exponent, minus_one])?;
        let branch = self.canonical(if is_negative { self.games.negative(branch)? } else { branch })?;
        self.ordinal_sum(base, branch)
    }

    fn pow_to(&mut self, game: GameId, exponent: GameId) -> Result<GameId, Problem> {
        let (base, (exponent, stop)) = (self.canonical(game)?, self.exponent(exponent)?);
        match stop.cmp(&Stop::Near(Dyadic::ZERO, Tilt::Exact)) {
            std::cmp::Ordering::Less => Err(self.misused()),
            std::cmp::Ordering::Equal => Ok(GameId::ZERO),
            std::cmp::Ordering::Greater => self.tower(base, exponent, false).and_then(|sum| self.canonical(sum)),
        }
    }

    fn pow(&mut self, game: GameId, exponent: GameId) -> Result<GameId, Problem> {
        let (base, (exponent, stop)) = (self.canonical(game)?, self.exponent(exponent)?);
        let is_positive = stop > Stop::Near(Dyadic::ZERO, Tilt::Exact);
        let ([GameId::ZERO], &[reply], true) =
            (self.games.options(base, Player::Left)?, self.games.options(base, Player::Right)?, is_positive)
        else {
            return Err(self.misused());
        };
        let reply = self.tower(reply, exponent, true)?;
        self.canonical(self.games.braces(&[GameId::ZERO], &[reply])?)
    }

    fn stop(&mut self, game: GameId, starter: Player) -> Result<GameId, Problem> {
        let mut stops = Vec::new();
        for winner in Player::BOTH {
            let side = self.solver.side(self.games, game, winner)?.filter(|side| side.is_stopper);
            let side = side.ok_or(ExpressionError::NoStopper { found: None })?;
            stops.push(self.solver.stop(self.games, side.game, starter)?);
        }
        if stops[0] == stops[1] {
            Ok(game_of_stop(self.games, stops[0])?)
        } else {
            Err(ExpressionError::TwoStops.into())
        }
    }

    fn side(&mut self, game: GameId, winner: Player) -> Result<GameId, Problem> {
        let side = self.solver.side(self.games, game, winner)?;
        Ok(side.ok_or(ExpressionError::NoStopper { found: None })?.game)
    }
}
