//! The words of a hint, and the line of play that breaks a rejected proof.

use crate::diagnostics::Wording;
use crate::print::Hypotheses;
use crate::strategy::Turn;
use crate::strategy::terms::subgoals;
use crate::text::counted;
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

    /// The rule at the head of a strategy, without its contents.
    pub fn rule_for(&self, term: TermId, goal: Sequent, hypotheses: Hypotheses) -> String {
        match self.env.kernel.terms().get(term) {
            Term::Identity => "The two games are the same form, so Left can copy: use the copycat.".to_owned(),
            Term::Move { owner: Player::Left, .. } => "Left begins with a move in the target: `σ<A>·?`, where A is the game that she moves to.".to_owned(),
            Term::Move { .. } => "Left begins with a move in the source, to a Right option: `π<A>·?`, where A is that option.".to_owned(),
            node @ Term::Dituple { replies, .. } => {
                let counts = [node.split(), replies.len() - node.split()];
                let [source, target] = counts.map(|count| counted(count, "move", "moves"));
                let [before, after] = counts.map(|count| match count {
                    0 => String::new(),
                    1..=REPLIES_SHOWN => format!(" {}", vec!["?"; count].join(", ")),
                    _ => " ?, …".to_owned(),
                });
                format!("Right has {source} in the source and {target} in the target. Answer each in a dituple: `[{before} |{after} ]`.")
            }
            Term::Hypothesis { .. } | Term::Assumption { .. } => {
                format!("{} is given: use `{}`.", self.sequent(goal), self.term(term, hypotheses))
            }
            _ => "Playing this out is long or impossible: build it from its parts, with `;`, `+`, `swap`, `unit` or `counit`.".to_owned(),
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
            let answer = answer.map_or("what is given applies".to_owned(), |answer| self.turn(answer));
            lines.push(format!("If {}, {answer}.", self.turn(turn)));
        }
        lines.extend((replies.len() > REPLIES_SHOWN).then(|| format!("And {} more.", replies.len() - REPLIES_SHOWN)));
        Ok(Some(if lines.is_empty() { "Right has no move, so Left needs none.".to_owned() } else { lines.join("\n") }))
    }

    fn first_turn(&self, term: TermId, goal: Sequent) -> Result<Option<Turn>, GameError> {
        let Term::Move { owner, index, .. } = *self.env.kernel.terms().get(term) else { return Ok(None) };
        let after = subgoals(&self.env.kernel, (term, goal), &[])?[0].1;
        Ok(Some(Turn::new(Player::Left, owner, index, goal, after)))
    }
}
