//! Makes the game that a built-in name stands for.

use super::encoding::encoded;
use super::errors::ExpressionError;
use super::operators::Operation;
use crate::diagnostics::Problem;
use crate::environment::{Builtin, Maker};
use crate::solve::Solver;
use crate::trusted::budget::Limit;
use crate::trusted::game::{GameId, Games, Literal, Player};
use crate::trusted::kernel::SideConditions;

impl Builtin {
    pub fn misused(&self) -> Problem {
        ExpressionError::BadArguments { usage: format!("`{}` takes {}", self.name, self.usage) }.into()
    }

    pub fn takes_numbers(&self) -> bool {
        matches!(self.maker, Maker::Murder | Maker::Nim | Maker::Position(_))
    }

    fn naturals(&self, games: &Games, arguments: &[GameId]) -> Result<Vec<u32>, Problem> {
        let natural = |&game| {
            let number = games.as_literal(game).and_then(Literal::as_number).and_then(|number| number.as_integer());
            let natural = number.filter(|&number| number >= 0).ok_or_else(|| self.misused())?;
            Ok(u32::try_from(natural).map_err(|_| Limit::NumberTooLarge)?)
        };
        arguments.iter().map(natural).collect()
    }

    pub fn apply(
        &self,
        games: &Games,
        solver: &mut Solver,
        text: Option<&str>,
        arguments: &[GameId],
    ) -> Result<GameId, Problem> {
        let zero = [GameId::ZERO];
        arguments.iter().try_for_each(|&argument| games.expect_closed(argument))?;
        match (&self.maker, text, arguments) {
            (Maker::Tiny, None, &[game]) => {
                let threat = games.negative(game)?;
                let option = games.braces(&zero, &[threat])?;
                Ok(games.braces(&zero, &[option])?)
            }
            (Maker::Miny, None, &[game]) => {
                let option = games.braces(&[game], &zero)?;
                Ok(games.braces(&[option], &zero)?)
            }
            (&Maker::Read(winner), None, &[game]) => Ok(games.read(winner, game)?),
            (Maker::Canonical { .. }, None, &[game]) if games.has_atom(game) => {
                Err(ExpressionError::NoValue(game).into())
            }
            (Maker::Canonical { in_normal_play: false }, None, &[game]) if games.convention().is_misere() => {
                SideConditions::new(games).member(game)?;
                Ok(solver.misere(games).canonical(game)?)
            }
            (Maker::Canonical { .. }, None, &[game]) if games.has_loops(game) => {
                let value = solver.loopy_value(games, game)?;
                Ok(value.form(games)?.ok_or(ExpressionError::without_form(value))?)
            }
            (Maker::Canonical { .. }, None, &[game]) => Ok(solver.canonical(games, game)?),
            (Maker::Misere, None, &[game]) => encoded(games, game),
            (Maker::Murder, None, rank @ [_]) => Ok(games.murder(self.naturals(games, rank)?[0], Player::Right)?),
            (Maker::Nim, None, sizes) => {
                let heaps = self
                    .naturals(games, sizes)?
                    .into_iter()
                    .map(|star| games.literal(Literal { star, ..Literal::ZERO }));
                let heaps = heaps.collect::<Result<Vec<_>, _>>()?;
                Ok(games.sum(&heaps)?)
            }
            (&Maker::Operator(operator), None, _) => Operation { operator, games, solver }.apply(arguments),
            (Maker::Position(constructor), _, _) => {
                let numbers = self.naturals(games, arguments)?;
                let position = (constructor.read)(text, &numbers).ok_or_else(|| self.misused())??;
                Ok(games.position(position)?)
            }
            _ => Err(self.misused()),
        }
    }
}
