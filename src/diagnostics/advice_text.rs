//! The solver's advice in words.

use super::advice::{LineMove, LosingMove, RightWins, Truth};
use super::message::Message;
use super::wording::Wording;
use crate::syntax::Span;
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
                format!("each of Left's {choices} moves loses; for example, {}", self.turn(turn))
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

    /// The whole of `σ₁` or `σ<0>`.
    pub fn span_of(&self, LosingMove { span, .. }: LosingMove) -> Span {
        let text = &self.env.sources.get(span.file).text;
        let (written, rest) = (&text[span.range()], &text[span.range().end..]);
        let closing = rest.char_indices().find(|(_, character)| !character.is_whitespace());
        match closing {
            Some((offset, bracket @ ('>' | '⟩'))) if written.contains(['<', '⟨']) => {
                span.slice(0..written.len() + offset + bracket.len_utf8())
            }
            _ => span,
        }
    }

    /// Why a move loses, as a label.
    pub fn why_it_loses(&self, LosingMove { turn, .. }: LosingMove) -> String {
        format!("it goes to {}, and {} is false", self.position_after(turn), self.sequent(turn.after()))
    }

    /// The message in place of one about the term at `symptom`. It does not say which move wins: that is the exercise.
    pub fn losing_move(
        &self,
        code: &'static str,
        losing: LosingMove,
        symptom: Option<Span>,
        right_wins: &Option<RightWins>,
    ) -> Message {
        Message::new(code, "this move loses")
            .label(self.why_it_loses(losing))
            .related(symptom, "so nothing can be written here that wins")
            .notes(self.how_right_wins(right_wins))
            .help("choose another move, as one of them wins; or write `?` for this move and the rest, and run `cgtproof hint`")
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
            Truth::True => "the claim itself is true, so the strategy can be corrected".to_owned(),
            Truth::TrueButGoalFalse => {
                "the claim itself is true, but this goal is false, so the mistake is in an earlier step".to_owned()
            }
            Truth::FoundByAuto if self.may_offer_auto() => {
                "the claim itself is true: `auto` finds a strategy for it".to_owned()
            }
            Truth::FoundByAuto => "the claim itself is true, so the strategy can be corrected".to_owned(),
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
