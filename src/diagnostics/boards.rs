//! Positions as boards, and moves in their rulesets' own words.

use super::wording::Wording;
use crate::trusted::game::{Dyadic, Form, GameId, Player};
use crate::trusted::kernel::Sequent;

/// A larger board would bury the message, and so would more of them.
const MOST_LINES: usize = 17;
const WIDEST: usize = 80;
const MOST_BOARDS: usize = 3;

impl Wording<'_> {
    /// An option of `owner`'s as a move of its ruleset, such as "upright domino at b2".
    pub fn move_words(&self, game: GameId, owner: Player, mut index: u64) -> Option<String> {
        let games = self.env.kernel.games();
        let parts = games.summands(&game).to_vec();
        let is_heap =
            |part: &GameId| games.as_literal(*part).is_some_and(|heap| heap.number == Dyadic::ZERO && heap.ups == 0);
        let is_nim = self.uses_nim() && parts.iter().all(is_heap);
        for (place, &part) in parts.iter().enumerate() {
            let count = games.option_count(part, owner).ok()?;
            if index >= count {
                index -= count;
                continue;
            }
            let (inner, player) =
                if let Form::Negative(inner) = *games.form(part) { (inner, owner.opponent()) } else { (part, owner) };
            return match games.form(inner) {
                Form::Position(position) if parts.len() == 1 => position.hints().describe_move(player, index as usize),
                Form::Position(position) => {
                    Some(format!("{}, in part {}", position.hints().describe_move(player, index as usize)?, place + 1))
                }
                Form::Literal(heap) if is_nim => {
                    Some(format!("take {} from the heap of {}", u64::from(heap.star) - index, heap.star))
                }
                _ => None,
            };
        }
        None
    }

    /// The drawings of a game's boards, each with the words that place it in the game.
    pub fn boards(&self, game: GameId) -> Vec<(String, String)> {
        let games = self.env.kernel.games();
        let parts = games.summands(&game);
        let boards = parts.iter().enumerate().filter_map(|(place, &part)| {
            let (inner, negated) =
                if let Form::Negative(inner) = *games.form(part) { (inner, ", negated") } else { (part, "") };
            let Form::Position(position) = games.form(inner) else { return None };
            let fits = |drawing: &String| {
                drawing.lines().count() <= MOST_LINES && drawing.lines().all(|line| line.len() <= WIDEST)
            };
            let which = if parts.len() > 1 { format!(", part {}", place + 1) } else { String::new() };
            Some((which + negated, position.hints().board().filter(fits)?))
        });
        boards.take(MOST_BOARDS).collect()
    }

    pub fn goal_boards(&self, goal: Sequent) -> Vec<String> {
        let mut notes = Vec::new();
        for (heading, game) in [("the subtracted board", goal.source), ("the board", goal.target)] {
            for (which, drawing) in self.boards(game) {
                notes.push(format!("{heading}{which}:\n  {}", drawing.replace('\n', "\n  ")));
            }
        }
        notes
    }
}
