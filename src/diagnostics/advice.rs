//! What the solver adds to a message, as data: whether a claim is true, and how Right wins if it is not.

use super::problem::{Place, Step};
use crate::environment::{Environment, Proof};
use crate::scratch::{Counterexample, Scratch};
use crate::solve::misere::Witness;
use crate::strategy::Turn;
use crate::syntax::Span;
use crate::trusted::game::{GameError, GameId, Games, Player};
use crate::trusted::kernel::{Sequent, SideConditions, TermId};

/// Advice is optional, so it may search only this much: for one message, and for all of a file's.
const SEARCH_PER_MESSAGE: u64 = 200_000;
const SEARCH_PER_FILE: u64 = 1_000_000;
/// Once that is spent, small games still get advice.
const LEAST_SEARCH: u64 = 200;

const LONGEST_LINE: usize = 6;

/// What was found out for one message. Each kind of error fills in what it can use.
#[derive(Default)]
pub struct Advice {
    /// Whether two games that differ in form are equal in value.
    pub equal_in_value: bool,
    pub right_wins: Option<RightWins>,
    /// An end that shows why a proviso matters.
    pub end_witness: Option<Witness>,
    pub normal_form: Option<TermId>,
    /// What is known of a step of a calculation, and the place of the part that decides it.
    pub step: Option<(usize, Truth)>,
    /// Whether Right has no move at a true goal, so that `[ | ]` proves it.
    pub is_won: bool,
    pub dead_end: Option<DeadEnd>,
}

/// A goal inside a proof that is false, so that no term can prove it.
pub struct DeadEnd {
    /// Whether the proof's claim is true, if that was settled.
    pub claim_holds: Option<bool>,
    /// Only a true claim has one. It has none if the game of a cut is to blame.
    pub losing_move: Option<LosingMove>,
}

/// A move of Left's from a true goal to a false one.
#[derive(Clone, Copy, PartialEq)]
pub struct LosingMove {
    pub turn: Turn,
    pub span: Span,
    /// Its index in [`Place::steps`].
    pub step: usize,
}

/// Why a goal is false.
pub enum RightWins {
    /// Right's winning moves, and Left's first try at each of her turns. It is whole if it ends with Left unable to move.
    Line { moves: Vec<LineMove>, is_whole: bool },
    /// In misère play, a game that tells the goal's two games apart.
    Witness(Sequent, Witness),
}

pub struct LineMove {
    pub turn: Turn,
    /// How many moves the player had.
    pub choices: usize,
}

/// What is known of the claim of a rejected proof.
pub enum Truth {
    True,
    /// The claim is true, but the goal at the mistake is not.
    TrueButGoalFalse,
    /// A claim with variables or atoms, for which `auto` finds a strategy.
    FoundByAuto,
    False(Option<RightWins>),
    /// This one of the claim's two parts is false.
    PartFalse(Sequent, Option<RightWins>),
    FalseFor(Counterexample),
    /// The search was too long.
    Unsettled,
    /// A claim with variables or atoms, with neither a strategy nor a counterexample.
    Unknown,
}

impl Truth {
    pub fn holds(&self) -> Option<bool> {
        match self {
            Truth::True | Truth::TrueButGoalFalse | Truth::FoundByAuto => Some(true),
            Truth::False(_) | Truth::PartFalse(..) | Truth::FalseFor(_) => Some(false),
            Truth::Unsettled | Truth::Unknown => None,
        }
    }
}

/// Asks the solver, within a small budget.
pub struct Advisor<'a> {
    env: &'a Environment,
    scratch: &'a mut Scratch,
    search_left: u64,
}

impl<'a> Advisor<'a> {
    pub fn new(env: &'a Environment, scratch: &'a mut Scratch) -> Self {
        Advisor { env, scratch, search_left: SEARCH_PER_FILE }
    }

    /// `None` if the search is too long to be worth waiting for.
    fn short_search<T>(&mut self, search: impl FnOnce(&mut Scratch, &Games) -> Result<T, GameError>) -> Option<T> {
        let games = self.env.kernel.games();
        // Whether this small budget suffices must not depend on how threads happen to run.
        let jobs = std::mem::replace(&mut self.scratch.solver.jobs, 1);
        let (result, spent) = games
            .budget()
            .capped(self.search_left.clamp(LEAST_SEARCH, SEARCH_PER_MESSAGE), || search(self.scratch, games));
        self.scratch.solver.jobs = jobs;
        self.search_left = self.search_left.saturating_sub(spent);
        result.ok()
    }

    /// Whether the solver can be asked about it.
    fn is_concrete(&self, goal: Sequent) -> bool {
        let games = self.env.kernel.games();
        !goal.has_atom(games) && SideConditions::new(games).in_universe(goal).is_ok()
    }

    pub fn is_true(&mut self, goal: Sequent) -> Option<bool> {
        if !self.is_concrete(goal) {
            return None;
        }
        self.short_search(|scratch, games| scratch.solver.holds(games, goal))
    }

    /// Whether Right has no move at an arrow, and that is enough. In misère play it may not be.
    pub fn is_won(&mut self, goal: Sequent) -> bool {
        Turn::count_of_right(self.env.kernel.games(), goal) == Ok(0) && self.is_true(goal) == Some(true)
    }

    pub fn equal_in_value(&mut self, [a, b]: [GameId; 2]) -> bool {
        self.is_true(Sequent::arrow(a, b)) == Some(true) && self.is_true(Sequent::arrow(b, a)) == Some(true)
    }

    pub fn normal_form(&mut self, term: TermId, goal: Sequent) -> Option<TermId> {
        self.scratch.normalizer.normalize(&self.env.kernel, term, goal, &[]).ok()
    }

    /// An end beside which `first`, moving first, shows that the proviso at `goal` is needed.
    pub fn end_witness(&mut self, goal: Sequent, first: Player) -> Option<Witness> {
        if !self.is_concrete(goal) {
            return None;
        }
        self.short_search(|scratch, games| scratch.solver.misere(games).end_witness(goal, first))?
    }

    /// The goal must be false.
    pub fn how_right_wins(&mut self, mut goal: Sequent) -> Option<RightWins> {
        // Where play may go round, staying among false goals is not enough to win.
        if !self.is_concrete(goal) || goal.has_loops(self.env.kernel.games()) {
            return None;
        }
        if self.env.convention().is_misere() {
            let witness = self.short_search(|scratch, games| scratch.solver.misere(games).witness(goal))??;
            return Some(RightWins::Witness(goal, witness));
        }
        let mut moves = Vec::new();
        while moves.len() < LONGEST_LINE {
            let Some((next, after)) = self.short_search(|scratch, games| move_to_false_goal(scratch, games, goal))?
            else {
                return Some(RightWins::Line { moves, is_whole: true });
            };
            moves.push(next);
            goal = after;
        }
        Some(RightWins::Line { moves, is_whole: false })
    }

    /// `place` is in `proof`, or else in an assertion. The top of a proof is left to [`Advisor::truth_of_claim`].
    pub fn dead_end(&mut self, place: &Place, proof: Option<&Proof>) -> Option<DeadEnd> {
        // A hypothesis or an assumption may prove what is false.
        let has_givens = proof.is_some_and(Proof::is_lemma) || !self.env.presentation.assumptions.is_empty();
        if place.steps.is_empty() || has_givens || self.is_true(place.goal)? {
            return None;
        }
        let claim_holds = proof.map_or(Some(true), |proof| self.truth_of_claim(proof, None).holds());
        let losing_move = if claim_holds == Some(true) { self.last_losing_move(place) } else { None };
        Some(DeadEnd { claim_holds, losing_move })
    }

    fn last_losing_move(&mut self, place: &Place) -> Option<LosingMove> {
        for (step, &taken) in place.steps.iter().enumerate().rev() {
            if let Step::Move { turn, span } = taken
                && !self.is_true(turn.after())?
                && self.is_true(turn.before())?
            {
                return Some(LosingMove { turn, span, step });
            }
        }
        None
    }

    /// Left's moves that lead to a true goal, as far as a short search finds them.
    pub fn winning_moves(&mut self, goal: Sequent, most: usize) -> Vec<Turn> {
        let turns = self.short_search(|_, games| Turn::all(games, goal)).unwrap_or_default();
        let winning = turns.into_iter().filter(|&(_, after)| self.is_true(after) == Some(true));
        winning.map(|(turn, _)| turn).take(most).collect()
    }

    /// `place` is that of the proof's first mistake.
    pub fn truth_of_claim(&mut self, proof: &Proof, place: Option<&Place>) -> Truth {
        let parts: Vec<Sequent> = proof.statement.claim().iter().map(|part| part.sequent).collect();
        match self.truth_of_parts(&proof.variables, &proof.hypothesis_sequents(), &parts) {
            (_, Truth::True) if place.is_some_and(|place| self.is_true(place.goal) == Some(false)) => {
                Truth::TrueButGoalFalse
            }
            (part, Truth::False(right_wins)) if parts.len() > 1 => Truth::PartFalse(parts[part], right_wins),
            (_, Truth::FoundByAuto) if proof.has_lists => Truth::Unknown,
            (_, truth) => truth,
        }
    }

    /// What is known of all these sequents together, and the place of one that is false, or else not known to be true.
    pub fn truth_of_parts(
        &mut self,
        variables: &[GameId],
        hypotheses: &[Sequent],
        parts: &[Sequent],
    ) -> (usize, Truth) {
        let truths = parts.iter().map(|&part| self.truth_of(variables, hypotheses, part)).enumerate();
        let rank = |(_, truth): &(usize, Truth)| match truth.holds() {
            Some(false) => 0,
            None => 1,
            Some(true) => 2,
        };
        truths.min_by_key(rank).expect("a claim has a part")
    }

    fn truth_of(&mut self, variables: &[GameId], hypotheses: &[Sequent], claim: Sequent) -> Truth {
        if variables.is_empty() && hypotheses.is_empty() && self.is_concrete(claim) {
            return match self.is_true(claim) {
                None => Truth::Unsettled,
                Some(false) => Truth::False(self.how_right_wins(claim)),
                Some(true) => Truth::True,
            };
        }
        let env = self.env;
        if let Some(games) =
            self.short_search(|scratch, _| scratch.counterexample(env, variables, hypotheses, claim)).flatten()
        {
            return Truth::FalseFor(games);
        }
        match self.short_search(|scratch, _| scratch.find_strategy(&env.kernel, claim, hypotheses)).flatten() {
            Some(_) => Truth::FoundByAuto,
            None => Truth::Unknown,
        }
    }
}

fn move_to_false_goal(
    scratch: &mut Scratch,
    games: &Games,
    goal: Sequent,
) -> Result<Option<(LineMove, Sequent)>, GameError> {
    let turns = Turn::all(games, goal)?;
    for &(turn, after) in &turns {
        if !scratch.solver.holds(games, after)? {
            return Ok(Some((LineMove { turn, choices: turns.len() }, after)));
        }
    }
    Ok(None)
}
