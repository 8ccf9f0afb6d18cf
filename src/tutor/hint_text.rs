//! The words of a hint.

use crate::diagnostics::{LosingMove, Wording};
use crate::print::Hypotheses;
use crate::strategy::Turn;
use crate::text::{counted, listed};
use crate::trusted::game::{GameError, GameId, Player};
use crate::trusted::kernel::{Kind, Sequent, Term, TermId};

const REPLIES_SHOWN: usize = 8;

impl Wording<'_> {
    pub fn truth(&self, goal: Sequent, is_proved: bool, counterexample: Option<&[(GameId, GameId)]>) -> String {
        let when = if goal.kind == Kind::Arrow { "second" } else { "first" };
        match counterexample {
            _ if is_proved && self.env.convention().is_misere() => "The goal is true.".to_owned(),
            _ if is_proved => format!("The goal is true: Left wins it moving {when}."),
            Some([]) => {
                "The goal is false, so no term fits: change a move above the hole, or the statement.".to_owned()
            }
            Some(games) => format!("The goal is false for {}, so no term fits.", self.assignment(games)),
            None => "Search finds neither a proof nor a counterexample here. The goal may need another hypothesis."
                .to_owned(),
        }
    }

    /// For a false goal in a true claim.
    pub fn blame(&self, losing: LosingMove) -> String {
        let span = self.span_of(losing);
        let (written, line) = (self.quote(span), self.locate(span).line);
        format!("The goal is false, so no term fits. The move {written} on line {line} loses: change that.")
    }

    /// The moves that win in place of one that loses.
    pub fn better_moves(&self, turns: &[Turn]) -> Option<String> {
        let moves: Vec<String> = turns.iter().map(|&turn| format!("`{}`", self.written_move(turn))).collect();
        (!moves.is_empty()).then(|| format!("In place of the losing move, Left wins with {}.", listed(&moves, "or")))
    }

    /// The rule at the head of a strategy, without its contents.
    pub fn rule_for(&self, term: TermId, goal: Sequent, hypotheses: Hypotheses) -> String {
        match self.env.kernel.terms().get(term) {
            Term::Identity => "The two games are the same form, so Left can copy: use the copycat.".to_owned(),
            Term::Move { owner: Player::Left, .. } => {
                format!("Left begins by moving to a Left option A of {}: `σ<A>·?`.", self.side(goal.target, false))
            }
            Term::Move { .. } => format!(
                "Left begins by moving in the subtracted game, to a Right option A of {}: `π<A>·?`.",
                self.side(goal.source, true)
            ),
            Term::Dituple { replies, .. } => {
                let (moves, game) = (counted(replies.len(), "move", "moves"), self.game_played(goal));
                let dituple = self.dituple_of_holes(goal).unwrap_or_else(|| "[_ => ?]".to_owned());
                format!("Right has {moves} in {game}. A dituple has a reply to each: `{dituple}`.")
            }
            Term::Hypothesis { .. } | Term::Assumption { .. } => {
                format!("{} is given: use `{}`.", self.sequent(goal), self.term(term, hypotheses))
            }
            _ => "Listing every move would be long or impossible. Build the proof from smaller ones, with `;`, `+`, `swap`, `unit` or `counit`.".to_owned(),
        }
    }

    /// Left's move in a strategy, or her answer to each of Right's.
    pub fn winning_moves(&self, term: TermId, goal: Sequent) -> Result<Option<String>, GameError> {
        let Term::Dituple { replies, .. } = self.env.kernel.terms().get(term).clone() else {
            return Ok(self.first_turn(term, goal)?.map(|turn| format!("{}.", self.turn(turn))));
        };
        let mut lines = Vec::new();
        for (number, &reply) in (0..).zip(replies.iter().take(REPLIES_SHOWN)) {
            let Some((turn, after)) = Turn::of_right(self.env.kernel.games(), goal, number)? else { break };
            let answer = self.first_turn(reply, after)?;
            let answer =
                answer.map_or("Left uses a hypothesis or an assumption".to_owned(), |answer| self.turn(answer));
            lines.push(format!("If {}, {answer}.", self.turn(turn)));
        }
        if replies.len() > REPLIES_SHOWN {
            lines.push(format!("And {} more.", replies.len() - REPLIES_SHOWN));
        }
        Ok(Some(if lines.is_empty() { "Right has no move, so Left needs none.".to_owned() } else { lines.join("\n") }))
    }

    fn first_turn(&self, term: TermId, goal: Sequent) -> Result<Option<Turn>, GameError> {
        let Term::Move { owner, index, .. } = *self.env.kernel.terms().get(term) else { return Ok(None) };
        Turn::at(self.env.kernel.games(), goal, owner, index)
    }
}
