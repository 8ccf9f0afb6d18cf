//! The built-in names.

use std::rc::Rc;

use crate::rulesets::{BoardError, Clobber, FoxAndGeese, Hackenbush, NoGo, ToadsAndFrogs};
use crate::trusted::game::{Player, Position, Ruleset};

pub const PROOF_NAMES: [&str; 8] = ["id", "swap", "unit", "counit", "regroup", "fold", "unfold", "auto"];

/// A name that makes a game from its arguments.
pub struct Builtin {
    pub name: String,
    /// What it takes, to follow its name in a sentence.
    pub usage: &'static str,
    pub maker: Maker,
}

type BoardReader = Box<dyn Fn(&str) -> Result<Position, BoardError>>;

pub enum Maker {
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
}
