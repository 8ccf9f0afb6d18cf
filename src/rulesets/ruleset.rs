//! What a ruleset says of its positions.

use std::fmt;
use std::hash::Hash;

use crate::trusted::budget::{Budget, Limit};
use crate::trusted::game::{Convention, Player};

/// A position of a game with rules. It displays as the expression that names it, such as `kayles(12)`.
///
/// The kernel trusts the first three methods, as they say what the game is. The others serve the solver and the
/// messages: a mistake in one of them may give a wrong value or a wrong word, but no false proof is accepted.
pub trait Ruleset: Eq + Hash + fmt::Display + Sized + Send + Sync + 'static {
    /// The positions that `player` can move to, always in the same order. Play must end, unless
    /// [`may_repeat`](Ruleset::may_repeat) says otherwise.
    fn moves(&self, player: Player) -> Vec<Self>;

    /// Whether play from here might come back to a position, as an unlabelled loop. It must hold for each position
    /// that leads to one for which it holds, and finitely many positions must be reachable.
    fn may_repeat(&self) -> bool {
        false
    }

    /// Two or more positions, if this one is by definition their sum: its moves are the first one's, then the
    /// second one's, and so on. Found proofs then go part by part.
    fn summands(&self) -> Option<Vec<Self>> {
        None
    }

    /// How many moves there are. The solver orders its search by this, so a quicker way to count pays.
    fn count_moves(&self, player: Player) -> usize {
        self.moves(player).len()
    }

    /// A guess at how many moves Left is ahead. The solver tries first the moves that gain most by it. Without one, it
    /// takes half of her number of options less Right's, as options get in each other's way.
    fn lead(&self) -> Option<f64> {
        None
    }

    /// Whether the game is known to stay the same if the players change places. One search then serves for both.
    fn is_own_negative(&self) -> bool {
        false
    }

    /// Whether both players have the same moves, here and in all that follows. The solver then has a far quicker search.
    fn is_impartial(&self) -> bool {
        false
    }

    /// Positions that do not affect one another, and whose values add up to this one's.
    ///
    /// The solver works on these instead, so give mirror images alike, and leave out what is dead.
    /// They are not split again.
    fn components(&self) -> Option<Vec<Self>> {
        None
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
}

/// What the kernel may take on trust of a built-in ruleset, beyond its moves. Each default claims nothing.
pub trait Laws: Ruleset {
    /// Positions whose sum is this one, but for the order of the options.
    fn regions(&self) -> Option<Vec<Self>> {
        None
    }

    /// Whether the parts fit on this board without overlap, so that each of `keeper`'s moves lies within one of them.
    /// It is for placement games, in which a move only takes up room.
    fn cuts_into(&self, _parts: Vec<&Self>, _keeper: Player, _: &Budget) -> Result<bool, Limit> {
        Ok(false)
    }

    /// Whether every position of this ruleset lies in the convention's universe, which saves a look at them all.
    fn lies_in(_: Convention) -> bool {
        false
    }

    /// How many cells a move has to copy. Limits count a move on a large board as more work.
    fn cell_count(&self) -> usize {
        0
    }
}
