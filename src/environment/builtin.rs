//! The built-in names.

use std::rc::Rc;

use super::GameOperator;
use crate::rulesets::{self, Constructor};
use crate::trusted::game::Player;

pub const PROOF_NAMES: [&str; 9] = ["id", "swap", "unit", "counit", "regroup", "dissect", "fold", "unfold", "auto"];

/// A name that makes a game from its arguments.
pub struct Builtin {
    pub name: String,
    /// What it takes, to follow its name in a sentence.
    pub usage: &'static str,
    pub maker: Maker,
}

pub enum Maker {
    Tiny,
    Miny,
    Canonical { in_normal_play: bool },
    Read(Player),
    Misere,
    Murder,
    Nim,
    Operator(GameOperator),
    Position(Constructor),
}

impl Builtin {
    fn new(name: &str, usage: &'static str, maker: Maker) -> Rc<Builtin> {
        Rc::new(Builtin { name: name.to_owned(), usage, maker })
    }

    pub fn position(constructor: Constructor) -> Rc<Builtin> {
        Rc::new(Builtin {
            name: constructor.name.clone(),
            usage: constructor.usage,
            maker: Maker::Position(constructor),
        })
    }

    pub fn operator(operator: GameOperator) -> Rc<Builtin> {
        Builtin::new(operator.name(), operator.usage(), Maker::Operator(operator))
    }

    /// The operator that `3·^` or `(G : H)` stands for. It is named by its sign, which no definition can hide.
    pub fn sign(operator: GameOperator) -> Rc<Builtin> {
        let sign = if operator == GameOperator::Multiple { "·" } else { ":" };
        Builtin::new(sign, operator.usage(), Maker::Operator(operator))
    }

    pub fn misere() -> Rc<Builtin> {
        Builtin::new("misere", "one game", Maker::Misere)
    }

    /// The canonical form of normal play, under any convention: a literal such as `2Tiny(2)` is always one form.
    pub fn normal_value() -> Rc<Builtin> {
        Builtin::new("canonical", "one game", Maker::Canonical { in_normal_play: true })
    }

    pub fn all() -> Vec<Rc<Builtin>> {
        let mut all = vec![
            Builtin::new("Tiny", "one game", Maker::Tiny),
            Builtin::new("Miny", "one game", Maker::Miny),
            Builtin::new("canonical", "one game", Maker::Canonical { in_normal_play: false }),
            Builtin::new("plus", "one game", Maker::Read(Player::Left)),
            Builtin::new("minus", "one game", Maker::Read(Player::Right)),
            Builtin::misere(),
            Builtin::new("murder", "one whole number, from 0 up", Maker::Murder),
            Builtin::new("nim", "the sizes of its heaps, which are whole numbers from 0 up", Maker::Nim),
        ];
        all.extend(GameOperator::ALL.iter().copied().map(Builtin::operator));
        all.extend(rulesets::constructors().into_iter().map(Builtin::position));
        all
    }

    /// Whether its result is a canonical form, and not a form that is built from those of its arguments.
    pub fn gives_a_value(&self) -> bool {
        match self.maker {
            Maker::Operator(operator) => operator != GameOperator::Multiple && operator.family().is_none(),
            ref maker => matches!(maker, Maker::Canonical { .. }),
        }
    }

    /// Whether every reader of the language orders its options alike, so that a printed file may use it.
    pub fn is_portable(&self) -> bool {
        match &self.maker {
            Maker::Tiny | Maker::Miny | Maker::Read(_) | Maker::Misere | Maker::Nim => true,
            Maker::Canonical { .. } | Maker::Murder | Maker::Operator(_) => false,
            Maker::Position(constructor) => constructor.is_portable,
        }
    }
}
