//! Who wins an infinite path of a game.

use super::error::{GameError, Undefined};
use super::{Form, GameId, Games, Player};

/// What it means to pass a position for ever.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Mark {
    /// The highest priority that is passed for ever decides: an even one for Left, an odd one for Right.
    /// Every cycle has one above 0.
    Priority(u32),
    /// It lies on no cycle but unlabelled ones.
    Draw,
}

impl Mark {
    pub const NONE: Mark = Mark::Priority(0);

    pub fn won_by(winner: Player) -> Mark {
        Mark::Priority(if winner == Player::Left { 2 } else { 1 })
    }

    /// The priority when unlabelled loops are read as wins for `winner`.
    pub fn priority(self, winner: Player) -> u32 {
        match self {
            Mark::Priority(priority) => priority,
            Mark::Draw => Mark::won_by(winner).priority(winner),
        }
    }

    /// Who wins a path with this highest priority. It is `None` for a path that ends.
    pub fn winner(priority: u32) -> Option<Player> {
        match priority {
            0 => None,
            _ if priority.is_multiple_of(2) => Some(Player::Left),
            _ => Some(Player::Right),
        }
    }
}

/// The kinds of loop in a game, as a set.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Loops(u8);

impl Loops {
    pub const NONE: Loops = Loops(0);
    const NU: Loops = Loops(1);
    const MU: Loops = Loops(2);
    pub const DRAW: Loops = Loops(4);
    /// `onside & offside` is in it. That counts as an unlabelled loop too.
    pub const SIDED: Loops = Loops(8);

    pub fn won_by(winner: Player) -> Loops {
        if winner == Player::Left { Loops::NU } else { Loops::MU }
    }

    pub fn and(self, other: Loops) -> Loops {
        Loops(self.0 | other.0)
    }

    pub fn has(self, kind: Loops) -> bool {
        self.0 & kind.0 != 0
    }

    fn without(self, kind: Loops) -> Loops {
        Loops(self.0 & !kind.0)
    }

    /// Negation exchanges ν and μ.
    pub(super) fn negated(self) -> Loops {
        let mut negated = self.without(Loops::NU).without(Loops::MU);
        for player in Player::BOTH {
            if self.has(Loops::won_by(player)) {
                negated = negated.and(Loops::won_by(player.opponent()));
            }
        }
        negated
    }

    pub(super) fn read(self, winner: Player) -> Loops {
        self.without(Loops::DRAW).without(Loops::SIDED).and(Loops::won_by(winner))
    }

    /// The mark of every loop, if they are all of one kind.
    pub fn uniform(self) -> Option<Mark> {
        match self.without(Loops::SIDED) {
            Loops::NU => Some(Mark::won_by(Player::Left)),
            Loops::MU => Some(Mark::won_by(Player::Right)),
            Loops::DRAW => Some(Mark::Draw),
            _ => None,
        }
    }
}

impl Games {
    #[inline]
    pub fn has_loops(&self, game: GameId) -> bool {
        self.loops(game) != Loops::NONE
    }

    pub fn mark(&self, game: GameId) -> Mark {
        match self.form(game) {
            _ if !self.has_loops(game) => Mark::NONE,
            Form::Loop(system, node) => system.nodes[*node as usize].mark,
            Form::Position(_) => Mark::Draw,
            &Form::Read(winner, inner) => Mark::Priority(self.mark(inner).priority(winner)),
            &Form::Negative(inner) => match self.mark(inner) {
                Mark::Priority(priority @ 1..) => Mark::Priority(priority + 1),
                other => other,
            },
            // A part without loops is moved in only finitely often.
            Form::Sum(parts) => match parts.iter().filter(|&&part| self.has_loops(part)).collect::<Vec<_>>()[..] {
                [&only] => self.mark(only),
                _ => self.loops(game).uniform().expect("no other sum is defined"),
            },
            _ => Mark::NONE,
        }
    }

    /// Refuses a sum in which an infinite play would have no winner.
    pub(super) fn expect_addable(&self, parts: &[GameId]) -> Result<(), GameError> {
        let loopy_parts = parts.iter().filter(|&&part| self.has_loops(part)).count();
        let kinds = parts.iter().map(|&part| self.loops(part)).fold(Loops::NONE, Loops::and);
        if loopy_parts > 1 && kinds.uniform().is_none() { Err(Undefined::Sum.into()) } else { Ok(()) }
    }

    pub fn expect_closed(&self, operand: GameId) -> Result<(), GameError> {
        if self.is_open(operand) { Err(GameError::Undefined(Undefined::LoopUnderOperator)) } else { Ok(()) }
    }

    /// The game with each unlabelled loop labelled as a win for `winner`: G⁺ for Left, and G⁻ for Right.
    pub fn read(&self, winner: Player, game: GameId) -> Result<GameId, GameError> {
        self.expect_closed(game)?;
        match *self.form(game) {
            _ if self.has_atom(game) => Err(GameError::Undefined(Undefined::LoopsOfAtom)),
            _ if !self.loops(game).has(Loops::DRAW) => Ok(game),
            Form::Sided(sides) => self.read(winner, sides[winner as usize]),
            Form::Negative(inner) => {
                let inner = self.read(winner.opponent(), inner)?;
                self.negative(inner)
            }
            Form::Sum(ref parts) => {
                let parts = parts.iter().map(|&part| self.read(winner, part)).collect::<Result<Vec<_>, _>>()?;
                self.sum(&parts)
            }
            _ => self.intern(Form::Read(winner, game)),
        }
    }

    /// `onside & offside`: a value that is known only by its two readings. It has no moves of its own.
    pub fn sided(&self, onside: GameId, offside: GameId) -> Result<GameId, GameError> {
        let sides = [self.read(Player::Left, onside)?, self.read(Player::Right, offside)?];
        self.intern(Form::Sided(sides))
    }
}
