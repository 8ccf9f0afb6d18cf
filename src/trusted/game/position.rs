//! Positions of any ruleset, behind one type.

use std::any::Any;
use std::fmt;
use std::hash::{BuildHasher, Hash, Hasher};
use std::sync::Arc;

use rustc_hash::FxBuildHasher;

use super::{Convention, Player};
use crate::trusted::budget::{Budget, Limit};

/// All that the kernel believes of a position. src/rulesets implements it for every ruleset.
pub trait Rules: Any + Send + Sync + fmt::Display {
    /// The positions that `player` can move to, always in the same order.
    fn options(&self, player: Player) -> Vec<Position>;

    /// Whether play from here might not end.
    fn is_loopy(&self) -> bool;

    /// Two or more positions, if this one is by definition their sum.
    fn summands(&self) -> Option<Vec<Position>>;

    /// Positions whose sum is this one, but for the order of the options. `regroup` rests on this.
    fn regions(&self) -> Option<Vec<Position>>;

    /// Whether this board can be cut into these parts so that `keeper` keeps every move. `dissect` rests on this.
    fn cuts_into(&self, parts: &[&Position], keeper: Player, budget: &Budget) -> Result<bool, Limit>;

    /// Whether the rules alone show that this position lies in the convention's universe.
    fn is_known_member(&self, convention: Convention) -> bool;

    /// How many cells a move has to copy. It decides only what the move costs.
    fn cell_count(&self) -> usize;

    fn equals(&self, other: &dyn Any) -> bool;

    /// A position carries these for the solver and for messages. Nothing in src/trusted asks for them.
    fn hints(&self) -> &dyn Hints;
}

/// What no verdict rests on. The public trait `Ruleset` says what each method means.
pub trait Hints {
    fn count_moves(&self, player: Player) -> usize;
    fn lead(&self) -> Option<f64>;
    fn is_own_negative(&self) -> bool;
    fn is_impartial(&self) -> bool;
    fn components(&self) -> Option<Vec<Position>>;
    fn describe_move(&self, player: Player, index: usize) -> Option<String>;
    fn move_names(&self, player: Player) -> Option<Vec<String>>;
    fn board(&self) -> Option<String>;
}

#[derive(Clone)]
pub struct Position {
    hash: u64,
    rules: Arc<dyn Rules>,
}

impl Position {
    pub fn new(position: impl Rules + Hash) -> Position {
        Position { hash: FxBuildHasher.hash_one(&position), rules: Arc::new(position) }
    }

    /// Equal for equal positions, and seldom for others.
    pub fn fingerprint(&self) -> u64 {
        self.hash
    }

    pub fn of_ruleset<R: Rules>(&self) -> Option<&R> {
        (&*self.rules as &dyn Any).downcast_ref()
    }
}

impl std::ops::Deref for Position {
    type Target = dyn Rules;

    fn deref(&self) -> &Self::Target {
        &*self.rules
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
