//! The built-in names.

use super::mistake::Problem;
use crate::budget::Limit;
use crate::game::rulesets::Domineering;
use crate::game::{GameId, Games, Literal, Position};

pub const PROOF_NAMES: [&str; 4] = ["id", "swap", "unit", "counit"];

/// The part of the language that a name belongs to, if this version cannot check that part.
pub fn unsupported_feature(name: &str) -> Option<&'static str> {
    match name {
        "on" | "off" | "over" | "under" | "dud" | "WIN" | "LOSE" | "pass" | "upon" | "uponth" => Some("loopy games"),
        "plus" | "minus" | "fold" | "unfold" => Some("loopy games"),
        "misere" | "murder" => Some("misère play"),
        "auto" | "canonical" => Some("the search for strategies"),
        "toads_and_frogs" | "clobber" | "nogo" | "hackenbush" | "octal" | "kayles" => Some("this ruleset"),
        _ => None,
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Builtin {
    Tiny,
    Miny,
    Nim,
    Domineering,
}

impl Builtin {
    pub const ALL: [Builtin; 4] = [Builtin::Tiny, Builtin::Miny, Builtin::Nim, Builtin::Domineering];

    pub fn named(name: &str) -> Option<Builtin> {
        Builtin::ALL.into_iter().find(|builtin| builtin.name() == name)
    }

    pub fn name(self) -> &'static str {
        self.usage().split('(').next().unwrap_or_default()
    }

    pub fn usage(self) -> &'static str {
        match self {
            Builtin::Tiny => "Tiny(G) takes one game",
            Builtin::Miny => "Miny(G) takes one game",
            Builtin::Nim => "nim(3, 5) takes the sizes of its heaps, which are whole numbers from 0 up",
            Builtin::Domineering => "domineering(2, 3) takes rows and columns, and domineering(\"..#|...\") a board",
        }
    }

    pub(super) fn apply(self, games: &mut Games, text: Option<&str>, arguments: &[GameId]) -> Result<GameId, Problem> {
        let misused = || Problem::BadArguments { usage: self.usage() };
        let natural = |games: &Games, game| {
            let number = games.as_literal(game).and_then(Literal::as_number).and_then(|number| number.as_integer());
            let natural = number.filter(|&number| number >= 0).ok_or_else(misused)?;
            Ok::<_, Problem>(u32::try_from(natural).map_err(|_| Limit::NumberTooLarge)?)
        };
        let zero = [GameId::ZERO];
        Ok(match (self, text, arguments) {
            (Builtin::Tiny, None, &[game]) => {
                let threat = games.negative(game)?;
                let option = games.braces(&zero, &[threat])?;
                games.braces(&zero, &[option])?
            }
            (Builtin::Miny, None, &[game]) => {
                let option = games.braces(&[game], &zero)?;
                games.braces(&[option], &zero)?
            }
            (Builtin::Nim, None, sizes) => {
                let mut heaps = Vec::new();
                for &size in sizes {
                    heaps.push(games.literal(Literal { star: natural(games, size)?, ..Literal::ZERO })?);
                }
                games.sum(&heaps)?
            }
            (Builtin::Domineering, None, &[rows, columns]) => {
                let board = Domineering::empty(natural(games, rows)?.into(), natural(games, columns)?.into())?;
                games.position(Position::new(board))?
            }
            (Builtin::Domineering, Some(board), []) => games.position(Position::new(Domineering::parse(board)?))?,
            _ => return Err(misused()),
        })
    }
}
