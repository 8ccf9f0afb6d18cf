//! Positions of any ruleset, behind one type.

use std::any::Any;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::rc::Rc;

use rustc_hash::FxBuildHasher;

use super::Player;

/// A position of a game with rules. It displays as the expression that names it in a .cgp file.
pub trait Ruleset: Eq + Hash + fmt::Display + Sized + 'static {
    /// The positions that `player` can move to, always in the same order.
    fn moves(&self, player: Player) -> Vec<Self>;
}

/// The object-safe face of [`Ruleset`].
trait AnyRuleset: Any + fmt::Display {
    fn options(&self, player: Player) -> Vec<Position>;
    fn equals(&self, other: &dyn Any) -> bool;
}

impl<R: Ruleset> AnyRuleset for R {
    fn options(&self, player: Player) -> Vec<Position> {
        self.moves(player).into_iter().map(Position::new).collect()
    }

    fn equals(&self, other: &dyn Any) -> bool {
        other.downcast_ref() == Some(self)
    }
}

#[derive(Clone)]
pub struct Position {
    hash: u64,
    rules: Rc<dyn AnyRuleset>,
}

impl Position {
    pub fn new(position: impl Ruleset) -> Position {
        let hash = std::hash::BuildHasher::hash_one(&FxBuildHasher, &position);
        Position { hash, rules: Rc::new(position) }
    }

    pub fn options(&self, player: Player) -> Vec<Position> {
        self.rules.options(player)
    }
}

impl PartialEq for Position {
    fn eq(&self, other: &Position) -> bool {
        self.hash == other.hash && self.rules.equals(&*other.rules)
    }
}

impl Eq for Position {}

impl Hash for Position {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.hash.hash(state);
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.rules.fmt(f)
    }
}
