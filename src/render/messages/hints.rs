//! The words of a hint, and the line of play that breaks a rejected proof.

use super::Wording;
use crate::budget::Limit;
use crate::elaborate::{Problem, Proof};
use crate::game::{GameId, Player};
use crate::kernel::{Kind, Sequent, Term, TermId};
use crate::play::Turn;
use crate::render::terms::Hypotheses;
use crate::render::text::counted;
use crate::terms::subgoals;

const REPLIES_SHOWN: usize = 8;

impl Wording<'_> {
    pub fn truth(&self, goal: Sequent, is_proved: bool, counterexample: Option<&[(GameId, GameId)]>) -> String {
        let when = if goal.kind == Kind::Arrow { "second" } else { "first" };
        match counterexample {
            _ if is_proved && self.program.convention().is_misere() => "The goal is true.".to_owned(),
            _ if is_proved => format!("The goal is true: Left wins it moving {when}."),
            Some([]) => {
                "The goal is false, so no term fits: change a move above the hole, or the statement.".to_owned()
            }
            Some(games) => format!("The goal is false for {}, so no term fits.", self.assignment(games)),
            None => "Search settles nothing here, since it makes no cuts. Try a cut of the hypotheses or assumptions."
                .to_owned(),
        }
    }

    /// The rule at the head of a strategy, without its contents.
    pub fn rule_for(&mut self, term: TermId, goal: Sequent, hypotheses: Hypotheses) -> String {
        match self.program.kernel.terms.get(term) {
            Term::Identity => "The two games are the same form, so Left can copy: use the copycat.".to_owned(),
            Term::Move { owner: Player::Left, .. } => "Left begins with a move in the target: `σₖ·?`, for the right k.".to_owned(),
            Term::Move { .. } => "Left begins with a move in the source, to a Right option: `πⱼ·?`, for the right j.".to_owned(),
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
    pub fn winning_moves(&mut self, term: TermId, goal: Sequent) -> Result<Option<String>, Limit> {
        let Term::Dituple { replies, .. } = self.program.kernel.terms.get(term).clone() else {
            return Ok(self.first_turn(term, goal)?.map(|turn| format!("{}.", self.turn(turn))));
        };
        let mut lines = Vec::new();
        for (number, &reply) in (0..).zip(replies.iter().take(REPLIES_SHOWN)) {
            let Some((turn, after)) = Turn::of_right(&mut self.program.kernel.games, goal, number)? else { break };
            let answer = self.first_turn(reply, after)?;
            let answer = answer.map_or("what is given applies".to_owned(), |answer| self.turn(answer));
            lines.push(format!("If {}, {answer}.", self.turn(turn)));
        }
        lines.extend((replies.len() > REPLIES_SHOWN).then(|| format!("And {} more.", replies.len() - REPLIES_SHOWN)));
        Ok(Some(if lines.is_empty() { "Right has no move, so Left needs none.".to_owned() } else { lines.join("\n") }))
    }

    fn first_turn(&mut self, term: TermId, goal: Sequent) -> Result<Option<Turn>, Limit> {
        let Term::Move { owner, index, .. } = *self.program.kernel.terms.get(term) else { return Ok(None) };
        let after = subgoals(&mut self.program.kernel, (term, goal), &[])?[0].1;
        Ok(Some(Turn::new(Player::Left, owner, index, goal, after)))
    }

    /// The moves to the first mistake of a proof, and what goes wrong there. Empty if no play shows it.
    pub fn breaking_line(&mut self, proof: &Proof) -> Vec<String> {
        let mut mistakes = self.program.mistakes.iter();
        let mistake =
            mistakes.find(|mistake| mistake.rejected.as_deref().is_some_and(|rejected| std::ptr::eq(rejected, proof)));
        if let Some(Problem::LosesForEver(play)) = mistake.map(|mistake| mistake.problem.clone()) {
            let [lead_in, cycle] = [&play.lead_in, &play.cycle].map(|steps| self.turns_of(steps));
            let again = format!(
                "the last {} for ever, and Left loses that play",
                counted(cycle.len(), "move repeats", "moves repeat")
            );
            return lead_in
                .iter()
                .chain(&cycle)
                .map(|&turn| self.turn(turn))
                .chain((!cycle.is_empty()).then_some(again))
                .collect();
        }
        let Some((problem, place)) =
            mistake.and_then(|mistake| Some((mistake.problem.clone(), *mistake.place.clone()?)))
        else {
            return Vec::new();
        };
        let ending = match problem {
            Problem::MissingReplies { first, .. } => vec![self.turn(first[0]), "the strategy has no reply".to_owned()],
            Problem::NoSuchOption { .. } | Problem::NoOptionOfForm { mover: Player::Left, .. } => {
                vec!["the strategy tells Left to make a move that she does not have".to_owned()]
            }
            _ if self.is_true(place.goal) == Some(false) => {
                let line = self.winning_line(place.goal).unwrap_or_default();
                [format!("{} is false, whatever the strategy says next", self.sequent(place.goal))]
                    .into_iter()
                    .chain(line)
                    .collect()
            }
            _ => vec![format!(
                "the strategy does not fit {}, though Left could win from there",
                self.sequent(place.goal)
            )],
        };
        let skipped = (place.skipped > 0).then(|| counted(place.skipped, "earlier step", "earlier steps"));
        let steps: Vec<String> = place.steps.iter().map(|&step| self.step(step)).collect();
        skipped.into_iter().chain(steps).chain(ending).collect()
    }
}
