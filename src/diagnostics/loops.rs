//! Messages about loops and circular proofs.

use super::phrases::player;
use super::wording::Wording;
use crate::strategy::Turn;
use crate::trusted::game::{Mark, Player};
use crate::trusted::kernel::Sequent;

impl Wording<'_> {
    /// The outermost mark that a cycle of moves passes in one of its games, with unlabelled loops read as `reading`'s.
    fn outermost_mark(&self, cycle: &[Turn], in_source: bool, reading: Player) -> Option<Mark> {
        let turns = cycle.iter().filter(|turn| turn.is_in_source() == in_source);
        turns.map(|turn| self.env.kernel.games().mark(turn.to)).max_by_key(|mark| mark.priority(reading))
    }

    /// Who wins a cycle of moves in each of the two games, with unlabelled loops read as wins for `reading`.
    pub fn verdict_on_loop(&self, cycle: &[Turn], reading: Player) -> Vec<String> {
        let Some(first) = cycle.first() else { return Vec::new() };
        let [source, target] = self.sides(first.before());
        let verdict = |game: String, in_source: bool| {
            let mark = self.outermost_mark(cycle, in_source, reading);
            let (label, winner) = match mark.and_then(|mark| Mark::winner(mark.priority(reading))) {
                _ if mark == Some(Mark::Draw) => return format!("in {game} play goes round an unlabelled loop"),
                None => return format!("in {game} nobody moves"),
                Some(Player::Left) => ('ν', Player::Left),
                Some(Player::Right) => ('μ', Player::Right),
            };
            let winner = if in_source { winner.opponent() } else { winner };
            format!("in {game} the outermost label is {label}, which is good for {}", player(winner))
        };
        vec![verdict(target, false), verdict(format!("the subtracted {source}"), true)]
    }

    /// Who wins by repeating these moves of a valid strategy for ever.
    pub fn repetition(&self, cycle: &[Turn]) -> String {
        let is_won_by = |in_source: bool, winner: Player| match self.outermost_mark(cycle, in_source, Player::Left) {
            None => true,
            Some(Mark::Draw) => false,
            Some(mark) => Mark::winner(mark.priority(winner)) == Some(winner),
        };
        let left_wins = is_won_by(false, Player::Left) && is_won_by(true, Player::Right);
        let result = if left_wins { "a win for Left" } else { "a draw, which Left survives" };
        format!(
            "This position has come round again. Repeating these moves for ever is {result}: {}.",
            self.verdict_on_loop(cycle, Player::Left).join(", and ")
        )
    }

    /// The moves of a play that the kernel gives as a goal, an owner and an index for each.
    pub fn turns_of(&self, steps: &[(Sequent, Player, u64)]) -> Vec<Turn> {
        let games = self.env.kernel.games();
        steps.iter().filter_map(|&(goal, owner, index)| Turn::at(games, goal, owner, index).ok().flatten()).collect()
    }
}
