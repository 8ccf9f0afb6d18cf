//! Finds a small strategy for a true sequent.

use rustc_hash::FxHashMap;

use super::compress::Splitting;
use super::evaluate::Solver;
use super::literal_sums::Library;
use super::loopy::{Aim, Wanted, find_circuit, find_circuit_with_cuts};
use crate::graph::walk::deeper;
use crate::strategy::Turn;
use crate::trusted::budget::Resource;
use crate::trusted::game::{Form, GameError, GameId, Player};
use crate::trusted::kernel::{
    Combinator, Judgment, Kernel, KernelError, Kind, Sequent, SideConditions, Term, TermId, rules,
};

/// With more options than this, a part that both games share is copied by `+` rather than played out.
const WORTH_A_COMBINATOR: u64 = 16;

pub struct Search<'a> {
    pub(super) kernel: &'a Kernel,
    pub(super) solver: &'a mut Solver,
    /// Strategies that are at hand: the user's earlier proofs, and those found so far.
    proved: &'a mut FxHashMap<Sequent, TermId>,
    pub(super) hypotheses: &'a [Sequent],
    /// Whether to choose alike however many options a list variable stands for.
    pub uniform: bool,
    /// Whether to give up on loopy games rather than answer at most pairs of their positions.
    pub small_cycles_only: bool,
    /// With it, large literals are not played out. `auto` has none, as an `assert` may depend on its strategy.
    pub library: Option<Library<'a>>,
    pub(super) splitting: Splitting,
    /// The results that hold only for this search: failures, and what rests on its atoms or hypotheses.
    generic: FxHashMap<Sequent, Option<TermId>>,
}

/// Whether a rule applies, unless a limit is in the way.
pub(super) fn passes(verdict: Result<(), KernelError>) -> Result<bool, GameError> {
    match verdict {
        Err(KernelError::Game(error)) => Err(error),
        verdict => Ok(verdict.is_ok()),
    }
}

impl<'a> Search<'a> {
    pub fn new(
        kernel: &'a Kernel,
        solver: &'a mut Solver,
        proved: &'a mut FxHashMap<Sequent, TermId>,
        hypotheses: &'a [Sequent],
    ) -> Self {
        Search {
            kernel,
            solver,
            proved,
            hypotheses,
            uniform: false,
            small_cycles_only: false,
            library: None,
            splitting: Splitting::Never,
            generic: FxHashMap::default(),
        }
    }

    /// A strategy that plays the goal out, and uses a hypothesis only where that is the whole goal. Between known
    /// games it is found if there is one. With atoms the search never looks inside them, and may miss one.
    pub fn run(mut self, goal: Sequent) -> Result<Option<TermId>, GameError> {
        if self.prepare(goal)? { self.find(goal) } else { Ok(None) }
    }

    /// The same, or failing that a strategy that is put together from the hypotheses and the `assumed` proofs.
    pub fn run_with_facts(mut self, goal: Sequent, assumed: &[Judgment]) -> Result<Option<TermId>, GameError> {
        if !self.prepare(goal)? {
            return Ok(None);
        }
        match self.find(goal)? {
            None => self.deduce(goal, assumed),
            found => Ok(found),
        }
    }

    /// Decides whether boards may be split. Gives false if the goal is outside the misère universe.
    fn prepare(&mut self, goal: Sequent) -> Result<bool, GameError> {
        if self.is_misere() {
            return passes(SideConditions::new(self.kernel.games()).in_universe(goal));
        }
        self.splitting = self.splitting_for(goal.source)?.max(self.splitting_for(goal.target)?);
        Ok(true)
    }

    fn is_misere(&self) -> bool {
        self.kernel.games().convention().is_misere()
    }

    pub(super) fn find(&mut self, goal: Sequent) -> Result<Option<TermId>, GameError> {
        if goal.kind == Kind::Arrow && goal.source == goal.target {
            return Ok(Some(TermId::IDENTITY));
        } else if let Some(known) = self.proved.get(&goal).map(|&term| Some(term)).or(self.generic.get(&goal).copied())
        {
            return Ok(known);
        }
        self.kernel.budget().spend(Resource::Search, 4)?;
        let is_generic = goal.has_atom(self.kernel.games());
        let found = match self.hypothesis(goal)? {
            Some(hypothesis) => Some(hypothesis),
            None if !is_generic && goal.has_loops(self.kernel.games()) => self.circular(goal)?,
            None if !is_generic && !self.solver.holds(self.kernel.games(), goal)? => None,
            None => {
                // With atoms beside loops, a goal that comes round again is given up.
                if is_generic {
                    self.generic.insert(goal, None);
                }
                deeper(|| self.build(goal))?
            }
        };
        if let Some(term) = found.filter(|&term| !is_generic && !self.kernel.terms().contents(term).hypothesis) {
            self.proved.insert(goal, term);
        } else {
            self.generic.insert(goal, found);
        }
        Ok(found)
    }

    fn circular(&mut self, goal: Sequent) -> Result<Option<TermId>, GameError> {
        let mut circuit = find_circuit(self.kernel.games(), goal, Aim::Survive, Wanted::SmallStrategy)?;
        if circuit.is_none() && self.solver.holds(self.kernel.games(), goal)? {
            circuit = match find_circuit_with_cuts(self.kernel, goal)? {
                None if !self.small_cycles_only => {
                    find_circuit(self.kernel.games(), goal, Aim::Survive, Wanted::Strategy)?
                }
                found => found,
            };
        }
        circuit.map(|circuit| Ok(circuit.checked_terms(self.kernel)?[0])).transpose()
    }

    fn hypothesis(&mut self, goal: Sequent) -> Result<Option<TermId>, GameError> {
        for (index, &hypothesis) in (0..).zip(self.hypotheses) {
            if self.serves(hypothesis, goal)? {
                return self.kernel.terms().add(Term::Hypothesis { index, kind: goal.kind }).map(Some);
            }
        }
        Ok(None)
    }

    fn serves(&mut self, proved: Sequent, goal: Sequent) -> Result<bool, GameError> {
        passes(rules::conversion(self.kernel.games(), proved, goal))
    }

    fn is_copycat(&mut self, Sequent { source, target, .. }: Sequent) -> Result<bool, GameError> {
        for player in Player::BOTH {
            if source != target && self.mobility(source, player)? != self.mobility(target, player)? {
                return Ok(false);
            }
        }
        self.kernel.games().same(source, target)
    }

    fn by_copying(&mut self, goal: Sequent) -> Result<Option<TermId>, GameError> {
        Ok((goal.kind == Kind::Arrow && self.is_copycat(goal)?).then_some(TermId::IDENTITY))
    }

    fn build(&mut self, goal: Sequent) -> Result<Option<TermId>, GameError> {
        type Shortcut<'a> = fn(&mut Search<'a>, Sequent) -> Result<Option<TermId>, GameError>;
        let shortcuts: &[Shortcut<'a>] = match self.is_misere() {
            true => &[Self::by_copying, Self::by_combinator],
            false => &[
                Self::by_theorems,
                Self::by_copying,
                Self::by_combinator,
                Self::by_parts,
                Self::by_regions,
                Self::by_values,
            ],
        };
        for shortcut in shortcuts {
            if let Some(term) = shortcut(self, goal)? {
                return Ok(Some(term));
            }
        }
        match goal.kind {
            Kind::Arrow => self.dituple(goal),
            Kind::Cross => self.first_move(goal),
        }
    }

    fn dituple(&mut self, goal: Sequent) -> Result<Option<TermId>, GameError> {
        if rules::moves_second(self.kernel.games(), goal).is_err()
            || !passes(SideConditions::new(self.kernel.games()).proviso(goal))?
        {
            return Ok(None);
        }
        let mut replies = Vec::new();
        for (_, after) in Turn::all(self.kernel.games(), goal)? {
            let Some(reply) = self.find(after)? else { return Ok(None) };
            replies.push(reply);
        }
        let split = self.kernel.games().option_count(goal.source, Player::Left)? as u32;
        self.kernel.terms().add(Term::Dituple { split, replies: replies.into() }).map(Some)
    }

    /// Prefers a move to the copycat, then to what is proved, then to where Right has the fewest moves. On a large
    /// board it goes by her lead instead.
    fn first_move(&mut self, goal: Sequent) -> Result<Option<TermId>, GameError> {
        let mut moves = Vec::new();
        for (turn, after) in Turn::all(self.kernel.games(), goal)? {
            let cost = if self.is_copycat(after)? {
                0
            } else if self.uniform || self.proved.contains_key(&after) {
                1
            } else if let Some(lead) = self.lead(after)? {
                (f64::from(u32::MAX) - 1024.0 * lead) as u64
            } else {
                self.mobility(after.source, Player::Left)?
                    .saturating_add(self.mobility(after.target, Player::Right)?)
                    .saturating_add(2)
            };
            moves.push((cost, turn, after));
            if cost == 0 {
                break;
            }
        }
        moves.sort_by_key(|&(cost, ..)| cost);
        for (_, Turn { owner, index, .. }, after) in moves {
            if let Some(body) = self.find(after)? {
                return self.kernel.terms().add(Term::Move { owner, index, body }).map(Some);
            }
        }
        Ok(None)
    }

    /// A player's number of options, without making those of a position.
    pub(super) fn mobility(&mut self, game: GameId, player: Player) -> Result<u64, GameError> {
        match self.kernel.games().form(game) {
            Form::Position(position) => Ok(position.hints().count_moves(player) as u64),
            _ => self.kernel.games().option_count(game, player),
        }
    }

    fn is_worth_copying(&mut self, game: GameId) -> Result<bool, GameError> {
        let [left, right] = self.kernel.games().option_counts(game)?;
        Ok(self.kernel.games().is_opaque(game) || !self.uniform && left.saturating_add(right) > WORTH_A_COMBINATOR)
    }

    /// Copies large or formal parts of a sum: by `unit`, `counit` or `swap`, or by `1` beside a strategy for the rest.
    fn by_combinator(&mut self, goal: Sequent) -> Result<Option<TermId>, GameError> {
        let games = self.kernel.games();
        let (source, target) = (games.summands(&goal.source).to_vec(), games.summands(&goal.target).to_vec());
        if source.len().max(target.len()) < 2 || goal.has_loops(games) {
            return Ok(None);
        }
        let turned = target.first().and_then(|first| source.iter().rposition(|part| part == first)).unwrap_or(0);
        let copies = [
            (goal.target, Combinator::Unit(games.sum(&target[..target.len() / 2])?)),
            (goal.source, Combinator::Counit(games.sum(&source[source.len() / 2..])?)),
            (goal.source, Combinator::Swap(games.sum(&source[..turned])?, games.sum(&source[turned..])?)),
        ];
        for (whole, combinator) in copies {
            // In misère play G - G may be 0 by some strategy, and not by copying.
            if (!self.is_misere() || matches!(combinator, Combinator::Swap(..)))
                && rules::conclusion(self.kernel.games(), combinator) == Ok(Some(goal))
                && self.is_worth_copying(whole)?
            {
                return self.kernel.terms().add(Term::Combinator(combinator.into(), [].into())).map(Some);
            }
        }
        let prefix = source.iter().zip(&target).take_while(|(a, b)| a == b).count();
        let suffix = source.iter().rev().zip(target.iter().rev()).take_while(|(a, b)| a == b).count();
        for (shared_first, [in_source, in_target]) in
            [(true, [prefix; 2]), (false, [source.len() - suffix, target.len() - suffix])]
        {
            let games = self.kernel.games();
            let first = Sequent::arrow(games.sum(&source[..in_source])?, games.sum(&target[..in_target])?);
            let second = Sequent::arrow(games.sum(&source[in_source..])?, games.sum(&target[in_target..])?);
            let (mut parts, mut terms, rest) = ([first, second], [TermId::IDENTITY; 2], usize::from(shared_first));
            parts[rest].kind = goal.kind;
            if self.is_worth_copying(parts[1 - rest].source)?
                && let Some(term) = self.find(parts[rest])?
            {
                terms[rest] = term;
                return self
                    .kernel
                    .terms()
                    .add(Term::Combinator(Combinator::Sum(parts).into(), terms.into()))
                    .map(Some);
            }
        }
        Ok(None)
    }
}
