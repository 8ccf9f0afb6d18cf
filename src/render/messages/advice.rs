//! What the solver adds to a message: whether a claim is true, and how Right wins if it is not.

use super::{Draft, Wording};
use crate::budget::Limit;
use crate::elaborate::{Place, Proof};
use crate::game::GameId;
use crate::kernel::{Kind, Sequent, proviso};
use crate::play::Turn;
use crate::render::text::listed;

/// Advice is a courtesy, so it may search only this much: for one message, and for all of a file's.
const MOST_FOR_ONE: u64 = 200_000;
pub const MOST_FOR_ALL: u64 = 1_000_000;
/// Once that is spent, small games still get advice.
const ALWAYS: u64 = 200;

const LINE_SHOWN: usize = 6;

impl Wording<'_> {
    /// `None` if the search is too long to be worth waiting for.
    pub(super) fn advise<T>(&mut self, search: impl FnOnce(&mut Self) -> Result<T, Limit>) -> Option<T> {
        let budget = self.program.kernel.games.budget.clone();
        // Whether this small budget suffices must not depend on how threads happen to run.
        let jobs = std::mem::replace(&mut self.program.solver.jobs, 1);
        let (result, spent) = budget.capped(self.advice_left.clamp(ALWAYS, MOST_FOR_ONE), || search(self));
        self.program.solver.jobs = jobs;
        self.advice_left = self.advice_left.saturating_sub(spent);
        result.ok()
    }

    /// Whether the solver can be asked about it.
    pub(super) fn is_concrete(&mut self, goal: Sequent) -> bool {
        let games = &mut self.program.kernel.games;
        !goal.has_atom(games) && proviso::in_universe(games, goal).is_ok()
    }

    fn holds(&mut self, goal: Sequent) -> Result<bool, Limit> {
        self.program.solver.holds(&mut self.program.kernel.games, goal)
    }

    pub(super) fn equal_in_value(&mut self, [a, b]: [GameId; 2]) -> bool {
        let both_ways = |this: &mut Self| Ok(this.holds(Sequent::arrow(a, b))? && this.holds(Sequent::arrow(b, a))?);
        self.is_concrete(Sequent::arrow(a, b)) && self.advise(both_ways) == Some(true)
    }

    pub(super) fn is_true(&mut self, goal: Sequent) -> Option<bool> {
        self.is_concrete(goal).then(|| self.advise(|this| this.holds(goal)))?
    }

    /// A line of play from a false goal: Right's winning moves, and Left's first try at each of her turns.
    pub(super) fn winning_line(&mut self, mut goal: Sequent) -> Option<Vec<String>> {
        if self.program.convention().is_misere() {
            return self.misere_refutation(goal).map(|refutation| vec![refutation]);
        }
        // Where play may go round, staying among false goals is not enough to win.
        let mut lines = (!goal.has_loops(&self.program.kernel.games)).then(Vec::new)?;
        for _ in 0..LINE_SHOWN {
            let (next, choices) = self.advise(|this| {
                let turns = Turn::all(&mut this.program.kernel.games, goal)?;
                for &(turn, after) in &turns {
                    if !this.holds(after)? {
                        return Ok((Some((turn, after)), turns.len()));
                    }
                }
                Ok((None, 0))
            })?;
            let Some((turn, after)) = next else {
                lines.push("Left has no move".to_owned());
                break;
            };
            lines.push(match goal.kind {
                Kind::Cross if choices > 1 => {
                    format!("each of Left's {choices} moves loses; say that {}", self.turn(turn))
                }
                Kind::Cross => format!("Left must move {}", self.destination(turn)),
                Kind::Arrow => self.turn(turn),
            });
            goal = after;
        }
        lines.extend(
            (lines.last()? != "Left has no move")
                .then(|| "and so on: `cgtproof prove` gives his whole strategy".to_owned()),
        );
        Some(lines)
    }

    pub fn how_right_wins(&mut self, goal: Sequent) -> Option<String> {
        let line = self.is_concrete(goal).then(|| self.winning_line(goal))??;
        if self.program.convention().is_misere() {
            return Some(line.concat());
        }
        Some(format!("Right wins like this:\n  {}", line.join("\n  ")))
    }

    pub(super) fn assignment(&self, counterexample: &[(GameId, GameId)]) -> String {
        let pairs = counterexample
            .iter()
            .take(8)
            .map(|&(variable, game)| format!("{} = {}", self.game(variable), self.game(game)));
        listed(&pairs.collect::<Vec<_>>(), "and")
    }

    /// Whether a rejected proof's claim is true, and the notes that say so.
    pub(super) fn about_claim(&mut self, proof: &Proof, place: Option<&Place>) -> (Option<bool>, Vec<String>) {
        let (claim, hypotheses) = (proof.statement.sequent, proof.hypothesis_sequents());
        if proof.is_lemma() || !self.is_concrete(claim) {
            return match self.advise(|this| this.program.counterexample(&proof.variables, &hypotheses, claim)).flatten()
            {
                Some(games) if games.is_empty() => (Some(false), vec!["the claim is false".to_owned()]),
                Some(games) => (Some(false), vec![format!("the claim is false for {}", self.assignment(&games))]),
                None if proof.lists.is_none()
                    && self.advise(|this| this.program.find_strategy(claim, &hypotheses)).flatten().is_some() =>
                {
                    (Some(true), vec!["the claim itself is true: `auto` finds a strategy for it".to_owned()])
                }
                None => (None, Vec::new()),
            };
        }
        let holds = self.is_true(claim);
        let notes = match holds {
            None => vec![
                "whether the claim is true is not settled at a glance; `cgtproof prove` searches further".to_owned(),
            ],
            Some(false) => ["the claim is false, so no strategy proves it".to_owned()]
                .into_iter()
                .chain(self.how_right_wins(claim))
                .collect(),
            Some(true) if place.is_some_and(|place| self.is_true(place.goal) == Some(false)) => {
                vec![
                    "the claim itself is true, but Left cannot win from this goal: an earlier choice of hers loses"
                        .to_owned(),
                ]
            }
            Some(true) => vec!["the claim itself is true, so the strategy can be mended".to_owned()],
        };
        (holds, notes)
    }

    pub(super) fn no_strategy(&mut self, counterexample: &[(GameId, GameId)], goal: Sequent) -> Draft {
        let draft = Draft::new("E0218", format!("Left has no winning strategy for {}", self.sequent(goal)))
            .label("this goal is false");
        if counterexample.is_empty() {
            return draft.notes(self.how_right_wins(goal));
        }
        draft.note(format!("it is false for {}", self.assignment(counterexample)))
    }

    pub(super) fn false_sequent(&mut self, goal: Sequent) -> Draft {
        Draft::new("E0601", format!("{} is false", self.sequent(goal))).notes(self.how_right_wins(goal))
    }
}
