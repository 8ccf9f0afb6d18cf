//! The solver's advice in words.

use super::advice::{LineMove, RightWins, Truth};
use super::wording::Wording;
use crate::text::listed;
use crate::trusted::game::{GameId, Player};

impl Wording<'_> {
    /// One line for each move.
    pub fn winning_line(&self, right_wins: &RightWins) -> Vec<String> {
        let (moves, is_whole) = match *right_wins {
            RightWins::Witness(goal, witness) => return vec![self.told_apart("the game", goal, witness)],
            RightWins::Line { ref moves, is_whole } => (moves, is_whole),
        };
        let lines = moves.iter().map(|&LineMove { turn, choices }| match turn.mover {
            Player::Left if choices > 1 => {
                format!("each of Left's {choices} moves loses; say that {}", self.turn(turn))
            }
            Player::Left => format!("Left must move {}", self.destination(turn)),
            Player::Right => self.turn(turn),
        });
        let ending = if is_whole { "Left has no move" } else { "and so on: `cgtproof prove` gives his whole strategy" };
        lines.chain([ending.to_owned()]).collect()
    }

    pub fn how_right_wins(&self, right_wins: &Option<RightWins>) -> Option<String> {
        let right_wins = right_wins.as_ref()?;
        let lines = self.winning_line(right_wins);
        Some(match right_wins {
            RightWins::Witness(..) => lines.concat(),
            RightWins::Line { .. } => format!("Right wins like this:\n  {}", lines.join("\n  ")),
        })
    }

    pub fn assignment(&self, counterexample: &[(GameId, GameId)]) -> String {
        let pairs = counterexample
            .iter()
            .take(8)
            .map(|&(variable, game)| format!("{} = {}", self.game(variable), self.game(game)));
        listed(&pairs.collect::<Vec<_>>(), "and")
    }

    pub fn truth_of_claim(&self, truth: &Truth) -> Vec<String> {
        let mut notes = vec![match truth {
            Truth::True => "the claim itself is true, so the strategy can be mended".to_owned(),
            Truth::TrueButGoalFalse => {
                "the claim itself is true, but Left cannot win from this goal: an earlier choice of hers loses"
                    .to_owned()
            }
            Truth::FoundByAuto => "the claim itself is true: `auto` finds a strategy for it".to_owned(),
            Truth::False(_) => "the claim is false, so no strategy proves it".to_owned(),
            Truth::PartFalse(part, _) => format!("the claim is false, because {} is", self.sequent(*part)),
            Truth::FalseFor(games) if games.is_empty() => "the claim is false".to_owned(),
            Truth::FalseFor(games) => format!("the claim is false for {}", self.assignment(games)),
            Truth::Unsettled => {
                "a short search did not settle whether the claim is true; `cgtproof prove` searches further".to_owned()
            }
            Truth::Unknown => return Vec::new(),
        }];
        if let Truth::False(right_wins) | Truth::PartFalse(_, right_wins) = truth {
            notes.extend(self.how_right_wins(right_wins));
        }
        notes
    }
}
