//! Messages about loops and circular proofs.

use super::wording::Wording;
use crate::strategy::Turn;
use crate::trusted::game::{Mark, Player};
use crate::trusted::kernel::{Kind, Sequent};

impl Wording<'_> {
    /// Why one player wins a cycle of moves, for each game.
    pub fn verdict_on_loop(&self, cycle: &[Turn], winner: Player) -> Vec<String> {
        let sides = [("source", false), ("target", true)].map(|(name, is_target)| {
            let marks = cycle
                .iter()
                .filter(|turn| (turn.mover == turn.owner) == is_target)
                .map(|turn| self.env.kernel.games().mark(turn.to));
            match marks.max_by_key(|mark| mark.priority(winner)).map(|mark| (mark, Mark::winner(mark.priority(winner))))
            {
                Some((Mark::Draw, _)) => format!("the {name} goes round an unlabelled loop"),
                Some((_, Some(Player::Left))) => format!(
                    "the {name}'s outermost label is ν, which is good for {}",
                    if is_target { "Left" } else { "Right there" }
                ),
                Some((_, Some(Player::Right))) => format!(
                    "the {name}'s outermost label is μ, which is good for {}",
                    if is_target { "Right" } else { "Left there" }
                ),
                _ => format!("the {name} is not moved in"),
            }
        });
        sides.into()
    }

    /// Who wins by repeating these moves of a valid strategy for ever.
    pub fn repetition(&self, cycle: &[Turn]) -> String {
        let highest = |is_target: bool| {
            let marks = cycle
                .iter()
                .filter(|turn| (turn.mover == turn.owner) == is_target)
                .map(|turn| self.env.kernel.games().mark(turn.to));
            marks.max_by_key(|mark| mark.priority(Player::Left))
        };
        let is_lefts = |(mark, winner): (Option<Mark>, Player)| {
            mark.is_none_or(|mark| mark != Mark::Draw && Mark::winner(mark.priority(winner)) == Some(winner))
        };
        let result = match [(highest(false), Player::Right), (highest(true), Player::Left)].into_iter().all(is_lefts) {
            true => "a win for Left",
            false => "a draw, which Left survives",
        };
        format!(
            "This position has come round again. Going on so for ever is {result}: {}.",
            self.verdict_on_loop(cycle, Player::Left).join(", and ")
        )
    }

    pub fn turns_of(&self, steps: &[(Sequent, Player, u64)]) -> Vec<Turn> {
        let turn = |&(goal, owner, index): &(Sequent, Player, u64)| {
            let (mover, from) = match goal.kind {
                Kind::Arrow => (Player::Right, goal.right_moves_in(owner)),
                Kind::Cross => (Player::Left, goal.left_moves_in(owner)),
            };
            Some(Turn { mover, owner, index, from, to: self.env.kernel.games().option(from, owner, index).ok()?? })
        };
        steps.iter().filter_map(turn).collect()
    }
}
