//! Makes each ruleset a [`Position`]: what the kernel trusts goes to [`Rules`], and all else to [`Hints`].

use std::any::Any;

use super::{Laws, Ruleset};
use crate::trusted::budget::{Budget, Limit};
use crate::trusted::game::{Convention, Hints, Player, Position, Rules};

fn positions(list: Vec<impl Laws>) -> Vec<Position> {
    list.into_iter().map(Position::new).collect()
}

impl<R: Laws> Rules for R {
    fn options(&self, player: Player) -> Vec<Position> {
        positions(self.moves(player))
    }

    fn is_loopy(&self) -> bool {
        self.may_repeat()
    }

    fn summands(&self) -> Option<Vec<Position>> {
        Ruleset::summands(self).map(positions)
    }

    fn regions(&self) -> Option<Vec<Position>> {
        Laws::regions(self).map(positions)
    }

    fn cuts_into(&self, parts: &[&Position], keeper: Player, budget: &Budget) -> Result<bool, Limit> {
        let parts: Option<Vec<&R>> = parts.iter().map(|part| part.of_ruleset()).collect();
        parts.map_or(Ok(false), |parts| Laws::cuts_into(self, parts, keeper, budget))
    }

    fn is_known_member(&self, convention: Convention) -> bool {
        R::lies_in(convention)
    }

    fn cell_count(&self) -> usize {
        Laws::cell_count(self)
    }

    fn equals(&self, other: &dyn Any) -> bool {
        other.downcast_ref() == Some(self)
    }

    fn hints(&self) -> &dyn Hints {
        self
    }
}

impl<R: Laws> Hints for R {
    fn count_moves(&self, player: Player) -> usize {
        Ruleset::count_moves(self, player)
    }

    fn lead(&self) -> Option<f64> {
        Ruleset::lead(self)
    }

    fn is_own_negative(&self) -> bool {
        Ruleset::is_own_negative(self)
    }

    fn is_impartial(&self) -> bool {
        Ruleset::is_impartial(self)
    }

    fn components(&self) -> Option<Vec<Position>> {
        Ruleset::components(self).map(positions)
    }

    fn describe_move(&self, player: Player, index: usize) -> Option<String> {
        Ruleset::describe_move(self, player, index)
    }

    fn move_names(&self, player: Player) -> Option<Vec<String>> {
        Ruleset::move_names(self, player)
    }

    fn board(&self) -> Option<String> {
        Ruleset::board(self)
    }
}
