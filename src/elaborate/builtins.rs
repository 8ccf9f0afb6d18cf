//! Makes the game that a built-in name stands for.

use super::encoding::encoded;
use super::errors::ExpressionError;
use crate::diagnostics::Problem;
use crate::environment::{Builtin, Maker};
use crate::rulesets::{Domineering, Octal};
use crate::solve::Solver;
use crate::solve::loopy::LoopyValue;
use crate::trusted::budget::Limit;
use crate::trusted::game::{GameId, Games, Literal, Player, Position};
use crate::trusted::kernel::SideConditions;

impl Builtin {
    pub fn misused(&self) -> Problem {
        ExpressionError::BadArguments { usage: format!("`{}` takes {}", self.name, self.usage) }.into()
    }

    fn naturals(&self, games: &Games, arguments: &[GameId]) -> Result<Vec<u32>, Problem> {
        let natural = |&game| {
            let number = games.as_literal(game).and_then(Literal::as_number).and_then(|number| number.as_integer());
            let natural = number.filter(|&number| number >= 0).ok_or_else(|| self.misused())?;
            Ok(u32::try_from(natural).map_err(|_| Limit::NumberTooLarge)?)
        };
        arguments.iter().map(natural).collect()
    }

    pub(super) fn apply(
        &self,
        games: &Games,
        solver: &mut Solver,
        text: Option<&str>,
        arguments: &[GameId],
    ) -> Result<GameId, Problem> {
        let zero = [GameId::ZERO];
        arguments.iter().try_for_each(|&argument| games.expect_closed(argument))?;
        let position = match (&self.maker, text, arguments) {
            (Maker::Tiny, None, &[game]) => {
                let threat = games.negative(game)?;
                let option = games.braces(&zero, &[threat])?;
                return Ok(games.braces(&zero, &[option])?);
            }
            (Maker::Miny, None, &[game]) => {
                let option = games.braces(&[game], &zero)?;
                return Ok(games.braces(&[option], &zero)?);
            }
            (&Maker::Read(winner), None, &[game]) => return Ok(games.read(winner, game)?),
            (Maker::Canonical { .. }, None, &[game]) if games.has_atom(game) => {
                return Err(ExpressionError::NoValue(game).into());
            }
            (Maker::Canonical { in_normal_play: false }, None, &[game]) if games.convention().is_misere() => {
                SideConditions::new(games).member(game)?;
                return Ok(solver.misere(games).canonical(game)?);
            }
            (Maker::Canonical { .. }, None, &[game]) if games.has_loops(game) => {
                let value = solver.loopy_value(games, game)?;
                if let Some(form) = value.form(games)? {
                    return Ok(form);
                }
                return match value {
                    LoopyValue::Sides([Some(_), Some(_)]) => Err(ExpressionError::TwoSides.into()),
                    LoopyValue::Mixed => Err(ExpressionError::MixedLabels.into()),
                    _ => Err(ExpressionError::NoStopper { found: None }.into()),
                };
            }
            (Maker::Canonical { .. }, None, &[game]) => return Ok(solver.canonical(games, game)?),
            (Maker::Misere, None, &[game]) => return encoded(games, game),
            (Maker::Murder, None, rank @ [_]) => {
                return Ok(games.murder(self.naturals(games, rank)?[0], Player::Right)?);
            }
            (Maker::Nim, None, sizes) => {
                let heaps = self
                    .naturals(games, sizes)?
                    .into_iter()
                    .map(|star| games.literal(Literal { star, ..Literal::ZERO }));
                let heaps = heaps.collect::<Result<Vec<_>, _>>()?;
                return Ok(games.sum(&heaps)?);
            }
            (Maker::Domineering, None, size @ [_, _]) => {
                let size = self.naturals(games, size)?;
                Position::new(Domineering::empty(size[0].into(), size[1].into())?)
            }
            (Maker::Domineering, Some(board), []) => Position::new(Domineering::parse(board)?),
            (Maker::Octal, Some(code), heaps @ [_, ..]) => {
                Position::new(Octal::new(code, &self.naturals(games, heaps)?)?)
            }
            (Maker::Kayles, None, rows @ [_, ..]) => Position::new(Octal::kayles(&self.naturals(games, rows)?)?),
            (Maker::Board(read), Some(board), []) => read(board)?,
            _ => return Err(self.misused()),
        };
        Ok(games.position(position)?)
    }
}
