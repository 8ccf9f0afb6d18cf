//! A ruleset that a program adds with `Engine::ruleset`. The kernel takes no law of it on trust.

use std::fmt;

use super::{Laws, Ruleset};
use crate::trusted::game::Player;

#[derive(PartialEq, Eq, Hash)]
pub struct Custom<R>(pub R);

impl<R: Ruleset> Laws for Custom<R> {}

fn wrapped<R>(positions: Vec<R>) -> Vec<Custom<R>> {
    positions.into_iter().map(Custom).collect()
}

impl<R: Ruleset> Ruleset for Custom<R> {
    fn moves(&self, player: Player) -> Vec<Self> {
        wrapped(self.0.moves(player))
    }

    fn may_repeat(&self) -> bool {
        self.0.may_repeat()
    }

    fn summands(&self) -> Option<Vec<Self>> {
        self.0.summands().map(wrapped)
    }

    fn count_moves(&self, player: Player) -> usize {
        self.0.count_moves(player)
    }

    fn lead(&self) -> Option<f64> {
        self.0.lead()
    }

    fn is_own_negative(&self) -> bool {
        self.0.is_own_negative()
    }

    fn is_impartial(&self) -> bool {
        self.0.is_impartial()
    }

    fn components(&self) -> Option<Vec<Self>> {
        self.0.components().map(wrapped)
    }

    fn describe_move(&self, player: Player, index: usize) -> Option<String> {
        self.0.describe_move(player, index)
    }

    fn move_names(&self, player: Player) -> Option<Vec<String>> {
        self.0.move_names(player)
    }

    fn board(&self) -> Option<String> {
        self.0.board()
    }
}

impl<R: Ruleset> fmt::Display for Custom<R> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(f)
    }
}
