//! The comparison test: the proviso, and an answer to each of Right's moves.

use super::Misere;
use crate::graph::walk::deeper;
use crate::solve::strategy::passes;
use crate::trusted::budget::Resource;
use crate::trusted::game::{GameError, GameId, Player};
use crate::trusted::kernel::{Kind, Sequent, SideConditions, rules};

const MOST_FOR_A_GLANCE: u64 = 20_000;

impl Misere<'_> {
    /// Whether a sequent has a proof. A cross-arrow speaks of options, so its games cannot be simplified first.
    pub fn holds(&mut self, goal: Sequent) -> Result<bool, GameError> {
        if goal.kind == Kind::Cross {
            return self.has_move(goal, Self::holds);
        } else if goal.source == goal.target {
            return Ok(true);
        }
        // Outcomes are often far quicker to find than canonical forms, and may settle it.
        let budget = self.games.budget().clone();
        let is_new = [goal.source, goal.target].iter().any(|game| !self.tables.canonical.contains_key(game));
        if is_new
            && budget.capped(MOST_FOR_A_GLANCE, || passes(SideConditions::new(self.games).proviso(goal))).0 == Ok(false)
        {
            return Ok(false);
        }
        let (source, target) = (self.canonical(goal.source)?, self.canonical(goal.target)?);
        self.at_most(source, target)
    }

    /// Compares two forms as they stand.
    pub(super) fn at_most(&mut self, lower: GameId, upper: GameId) -> Result<bool, GameError> {
        if lower == upper {
            return Ok(true);
        } else if self.as_integer(lower).and(self.as_integer(upper)).is_some() {
            // No two integers are comparable, and the only one that is a dicot is 0.
            return Ok(false);
        } else if let Some(&known) = self.tables.at_most.get(&(lower, upper)) {
            return Ok(known);
        }
        self.games.budget().spend(Resource::Search, 1)?;
        let goal = Sequent::arrow(lower, upper);
        let holds =
            passes(SideConditions::new(self.games).proviso(goal))? && deeper(|| self.unanswered(goal))?.is_none();
        self.tables.at_most.insert((lower, upper), holds);
        Ok(holds)
    }

    /// Whether `player` likes the first game at least as much as the second.
    pub(super) fn as_good(&mut self, player: Player, first: GameId, second: GameId) -> Result<bool, GameError> {
        if player == Player::Left { self.at_most(second, first) } else { self.at_most(first, second) }
    }

    /// A move of Right's to which Left has no answer: whose option it is, and the cross-arrow that fails.
    pub(super) fn unanswered(&mut self, goal: Sequent) -> Result<Option<(Player, Sequent)>, GameError> {
        for owner in Player::BOTH {
            for index in 0.. {
                let Some(option) = self.games.option(goal.right_moves_in(owner), owner, index)? else { break };
                let after = rules::after_right_moves(goal, owner, option);
                if !self.has_move(after, |this, next| this.at_most(next.source, next.target))? {
                    return Ok(Some((owner, after)));
                }
            }
        }
        Ok(None)
    }

    fn has_move(
        &mut self,
        goal: Sequent,
        wins: fn(&mut Self, Sequent) -> Result<bool, GameError>,
    ) -> Result<bool, GameError> {
        for owner in Player::BOTH {
            for index in 0.. {
                let Some(option) = self.games.option(goal.left_moves_in(owner), owner, index)? else { break };
                self.games.budget().spend(Resource::Search, 1)?;
                if wins(self, rules::after_left_moves(goal, owner, option))? {
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }
}
