//! Positions of any ruleset, behind one type.

use std::any::Any;
use std::fmt;
use std::hash::{BuildHasher, Hash, Hasher};
use std::sync::Arc;

use rustc_hash::FxBuildHasher;

use super::Player;

/// A position of a game with rules. It displays as the expression that names it, such as `kayles(12)`.
///
/// The kernel trusts [`moves`](Ruleset::moves), and play by it must end unless
/// [`may_repeat`](Ruleset::may_repeat) says otherwise. Most other methods serve messages and the solver.
pub trait Ruleset: Eq + Hash + fmt::Display + Sized + Send + Sync + 'static {
    /// The positions that `player` can move to, always in the same order.
    fn moves(&self, player: Player) -> Vec<Self>;

    /// Whether play from here might come back to a position, as an unlabelled loop. It must hold for each position
    /// that leads to one for which it holds, and finitely many positions must be reachable. The kernel trusts it.
    fn may_repeat(&self) -> bool {
        false
    }

    /// How many moves there are. The solver orders its search by this, so a quicker way to count pays.
    fn count_moves(&self, player: Player) -> usize {
        self.moves(player).len()
    }

    /// The move at `index` of [`moves`](Ruleset::moves) in the game's own words, such as "upright domino at b2".
    fn describe_move(&self, player: Player, index: usize) -> Option<String> {
        let _ = (player, index);
        None
    }

    /// A short name for each of [`moves`](Ruleset::moves), in the same order, such as "b2". A proof may write
    /// `σ<"b2">` for that move.
    fn move_names(&self, player: Player) -> Option<Vec<String>> {
        let _ = player;
        None
    }

    /// A drawing of the position in plain text.
    fn board(&self) -> Option<String> {
        None
    }

    /// Positions that do not affect one another, and whose values add up to this one's.
    ///
    /// The solver works on these instead, so give mirror images alike, and leave out what is dead.
    /// They are not split again.
    fn components(&self) -> Option<Vec<Self>> {
        None
    }

    /// Two or more positions, if this one is by definition their sum: its moves are the first one's, then the
    /// second one's, and so on. Found proofs then go part by part. The kernel trusts this as it trusts `moves`.
    fn summands(&self) -> Option<Vec<Self>> {
        None
    }
}

/// The object-safe face of [`Ruleset`].
pub trait AnyRuleset: Any + Send + Sync + fmt::Display {
    fn is_loopy(&self) -> bool;
    fn move_count(&self, player: Player) -> usize;
    fn options(&self, player: Player) -> Vec<Position>;
    fn move_words(&self, player: Player, index: usize) -> Option<String>;
    fn short_names(&self, player: Player) -> Option<Vec<String>>;
    fn drawing(&self) -> Option<String>;
    fn parts(&self) -> Option<Vec<Position>>;
    fn summands(&self) -> Option<Vec<Position>>;
    fn equals(&self, other: &dyn Any) -> bool;
}

impl<R: Ruleset> AnyRuleset for R {
    fn is_loopy(&self) -> bool {
        self.may_repeat()
    }

    fn move_count(&self, player: Player) -> usize {
        self.count_moves(player)
    }

    fn options(&self, player: Player) -> Vec<Position> {
        self.moves(player).into_iter().map(Position::new).collect()
    }

    fn move_words(&self, player: Player, index: usize) -> Option<String> {
        self.describe_move(player, index)
    }

    fn short_names(&self, player: Player) -> Option<Vec<String>> {
        self.move_names(player)
    }

    fn drawing(&self) -> Option<String> {
        self.board()
    }

    fn parts(&self) -> Option<Vec<Position>> {
        Some(self.components()?.into_iter().map(Position::new).collect())
    }

    fn summands(&self) -> Option<Vec<Position>> {
        Some(Ruleset::summands(self)?.into_iter().map(Position::new).collect())
    }

    fn equals(&self, other: &dyn Any) -> bool {
        other.downcast_ref() == Some(self)
    }
}

#[derive(Clone)]
pub struct Position {
    hash: u64,
    rules: Arc<dyn AnyRuleset>,
}

impl Position {
    pub fn new(position: impl Ruleset) -> Position {
        Position { hash: FxBuildHasher.hash_one(&position), rules: Arc::new(position) }
    }

    /// Equal for equal positions, and seldom for others.
    pub fn fingerprint(&self) -> u64 {
        self.hash
    }

    pub fn of_ruleset<R: Ruleset>(&self) -> Option<&R> {
        (&*self.rules as &dyn Any).downcast_ref()
    }
}

impl std::ops::Deref for Position {
    type Target = dyn AnyRuleset;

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
