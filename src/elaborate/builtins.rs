//! The built-in names.

use std::rc::Rc;

use super::encoding::encoded;
use super::mistake::Problem;
use crate::budget::Limit;
use crate::game::rulesets::{BoardError, Clobber, Domineering, FoxAndGeese, Hackenbush, NoGo, Octal, ToadsAndFrogs};
use crate::game::{GameId, Games, Literal, Player, Position, Ruleset};
use crate::kernel::proviso;
use crate::solve::Solver;
use crate::solve::loopy::LoopyValue;

pub const PROOF_NAMES: [&str; 8] = ["id", "swap", "unit", "counit", "regroup", "fold", "unfold", "auto"];

/// A name that makes a game from its arguments.
pub struct Builtin {
    pub name: String,
    /// What it takes, to follow its name in a sentence.
    pub usage: &'static str,
    maker: Maker,
}

type BoardReader = Box<dyn Fn(&str) -> Result<Position, BoardError>>;

enum Maker {
    Tiny,
    Miny,
    Canonical { in_normal_play: bool },
    Read(Player),
    Misere,
    Murder,
    Nim,
    Domineering,
    Octal,
    Kayles,
    Board(BoardReader),
}

impl Builtin {
    fn new(name: &str, usage: &'static str, maker: Maker) -> Rc<Builtin> {
        Rc::new(Builtin { name: name.to_owned(), usage, maker })
    }

    /// A ruleset whose positions are written as one string.
    pub fn board<R: Ruleset>(
        name: &str,
        usage: &'static str,
        read: impl Fn(&str) -> Result<R, BoardError> + 'static,
    ) -> Rc<Builtin> {
        Builtin::new(name, usage, Maker::Board(Box::new(move |text| read(text).map(Position::new))))
    }

    pub fn misere() -> Rc<Builtin> {
        Builtin::new("misere", "one game", Maker::Misere)
    }

    /// The canonical form of normal play, under any convention: a literal such as `2Tiny(2)` is always one form.
    pub fn normal_value() -> Rc<Builtin> {
        Builtin::new("canonical", "one game", Maker::Canonical { in_normal_play: true })
    }

    pub fn all() -> Vec<Rc<Builtin>> {
        vec![
            Builtin::new("Tiny", "one game", Maker::Tiny),
            Builtin::new("Miny", "one game", Maker::Miny),
            Builtin::new("canonical", "one game", Maker::Canonical { in_normal_play: false }),
            Builtin::new("plus", "one game", Maker::Read(Player::Left)),
            Builtin::new("minus", "one game", Maker::Read(Player::Right)),
            Builtin::misere(),
            Builtin::new("murder", "one whole number, from 0 up", Maker::Murder),
            Builtin::new("nim", "the sizes of its heaps, which are whole numbers from 0 up", Maker::Nim),
            Builtin::new(
                "domineering",
                "rows and columns, as in (2, 3), or a board, as in (\"..#|...\")",
                Maker::Domineering,
            ),
            Builtin::new("octal", "a code and the sizes of heaps, as in (\"0.77\", 12)", Maker::Octal),
            Builtin::new("kayles", "the lengths of its rows, which are whole numbers from 0 up", Maker::Kayles),
            Builtin::board("toads_and_frogs", "a strip, as in (\"TT.FF\")", ToadsAndFrogs::parse),
            Builtin::board("clobber", "a board, as in (\"XO|OX\")", Clobber::parse),
            Builtin::board("nogo", "a board, as in (\"X..|..O\")", NoGo::parse),
            Builtin::board("fox_and_geese", "a board, as in (\".F..|....|.G.G\")", FoxAndGeese::parse),
            Builtin::board("hackenbush", "its edges from the ground up, as in (\"LRE\")", Hackenbush::parse),
        ]
    }

    /// Whether every reader of the language orders its options alike, so that a printed file may use it.
    pub fn is_portable(&self) -> bool {
        matches!(
            self.maker,
            Maker::Tiny | Maker::Miny | Maker::Read(_) | Maker::Misere | Maker::Nim | Maker::Domineering
        )
    }

    pub fn misused(&self) -> Problem {
        Problem::BadArguments { usage: format!("`{}` takes {}", self.name, self.usage) }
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
        games: &mut Games,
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
            (Maker::Canonical { .. }, None, &[game]) if games.has_atom(game) => return Err(Problem::NoValue(game)),
            (Maker::Canonical { in_normal_play: false }, None, &[game]) if games.convention().is_misere() => {
                proviso::member(games, game)?;
                return Ok(solver.misere(games).canonical(game)?);
            }
            (Maker::Canonical { .. }, None, &[game]) if games.has_loops(game) => {
                return match solver.loopy_value(games, game)? {
                    LoopyValue::Stopper(form) => Ok(form),
                    LoopyValue::Sides([Some(onside), Some(offside)]) if onside == offside => Ok(onside),
                    LoopyValue::Mixed => Err(Problem::MixedLabels),
                    _ => Err(Problem::NoStopper { found: None }),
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
