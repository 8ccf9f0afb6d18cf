//! Proves a goal about unknown games from *facts*: hypotheses, assumptions, and proofs about atoms.
//!
//! The search works backwards from the goal. It sets aside summands that both games have, replaces summands as a fact
//! allows, and plays the moves that are known. That covers the laws of `std`, which it therefore never has to read.
//! It deepens by the number of facts on one line of play, and gives up after a fixed amount of work.

mod facts;
mod sum;

use rustc_hash::FxHashMap;

use super::strategy::{Search, passes};
use crate::graph::walk::deeper;
use crate::strategy::Turn;
use crate::trusted::budget::Resource;
use crate::trusted::game::{GameError, GameId, Games, Player, Undefined};
use crate::trusted::kernel::{Judgment, Kernel, Kind, Sequent, SideConditions, Term, TermId, rules};
use facts::{Facts, option_proof};
use sum::{EditedSum, Side};

/// The work of one pass, counted roughly in summands looked at.
const MOST_WORK: u64 = 200_000;

/// How many facts one line of play may use, beyond two for each that is given and one for each summand of the goal.
const SPARE_DEPTH: usize = 4;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Pass {
    /// Tries each summand, and never uses `unit` or `counit`. So a lemma stays usable at loopy games if it can.
    Monotone,
    /// Works on one unknown summand at a time, which is enough where games have inverses and far quicker.
    Group,
}

/// Why a pass ends early.
enum Stop {
    OutOfWork,
    Error(GameError),
}

impl From<GameError> for Stop {
    fn from(error: GameError) -> Stop {
        Stop::Error(error)
    }
}

type Found = Result<Option<TermId>, Stop>;

struct Deduction<'a, 'b> {
    search: &'b mut Search<'a>,
    kernel: &'a Kernel,
    games: &'a Games,
    facts: &'b Facts,
    pass: Pass,
    work_left: u64,
    proved: FxHashMap<Sequent, TermId>,
    /// The greatest depth at which each goal has been tried, or is being tried, in this round.
    tried: FxHashMap<Sequent, usize>,
    /// Whether this round left a fact unused for lack of depth.
    wants_depth: bool,
}

impl Search<'_> {
    /// A proof that builds on the hypotheses and on `assumed`, if one is found.
    pub(super) fn deduce(&mut self, goal: Sequent, assumed: &[Judgment]) -> Result<Option<TermId>, GameError> {
        let (kernel, games) = (self.kernel, self.kernel.games());
        let mut given = Vec::new();
        for (index, &hypothesis) in (0..).zip(self.hypotheses) {
            given.push((kernel.terms().add(Term::Hypothesis { index, kind: hypothesis.kind })?, hypothesis));
        }
        // A sequent between known games is true or false whatever is assumed.
        if goal.has_atom(games) {
            given.extend(assumed);
        } else if given.is_empty() {
            return Ok(None);
        }
        let facts = Facts::new(kernel, &given)?;
        let summands = games.summands(&goal.source).len() + games.summands(&goal.target).len();
        let most_depth = 2 * given.len() + summands + SPARE_DEPTH;
        // With lists, the first pass might run out of work at some lengths only, and so change the strategy.
        let passes: &[Pass] = if self.uniform { &[Pass::Group] } else { &[Pass::Monotone, Pass::Group] };
        for &pass in passes {
            let mut deduction = Deduction {
                search: self,
                kernel,
                games,
                facts: &facts,
                pass,
                work_left: MOST_WORK,
                proved: FxHashMap::default(),
                tried: FxHashMap::default(),
                wants_depth: false,
            };
            match deduction.deepen(goal, most_depth) {
                Ok(Some(term)) => return Ok(Some(term)),
                Ok(None) | Err(Stop::OutOfWork) => {}
                Err(Stop::Error(error)) => return Err(error),
            }
        }
        Ok(None)
    }
}

/// Two loopy games may have no sum. A step that needs one is not taken.
fn if_defined<T>(result: Result<T, GameError>) -> Result<Option<T>, GameError> {
    match result {
        Err(GameError::Undefined(Undefined::Sum)) => Ok(None),
        result => result.map(Some),
    }
}

impl Deduction<'_, '_> {
    fn deepen(&mut self, goal: Sequent, most_depth: usize) -> Found {
        let mut depth = 0;
        loop {
            self.tried.clear();
            self.tried.insert(goal, depth);
            self.wants_depth = false;
            let found = self.by_any_step(goal, depth)?;
            if found.is_some() || !self.wants_depth || depth >= most_depth {
                return Ok(found);
            }
            depth += 1 + depth / 3;
        }
    }

    fn spend(&mut self, work: u64) -> Result<(), Stop> {
        self.work_left = self.work_left.checked_sub(work).ok_or(Stop::OutOfWork)?;
        Ok(self.kernel.budget().spend(Resource::Search, work).map_err(GameError::from)?)
    }

    /// A proof that uses at most `depth` facts on each line of play.
    fn prove(&mut self, goal: Sequent, depth: usize) -> Found {
        self.spend(1)?;
        if !goal.has_atom(self.games) {
            return Ok(self.search.find(goal)?);
        }
        if let Some(&term) = self.proved.get(&goal) {
            return Ok(Some(term));
        }
        if self.tried.get(&goal).is_some_and(|&tried| tried >= depth) {
            return Ok(None);
        }
        if goal.kind == Kind::Arrow && self.games.same(goal.source, goal.target)? {
            return Ok(Some(TermId::IDENTITY));
        }
        self.tried.insert(goal, depth);
        let found = deeper(|| self.by_any_step(goal, depth))?;
        if let Some(term) = found {
            self.proved.insert(goal, term);
        }
        Ok(found)
    }

    fn by_any_step(&mut self, goal: Sequent, depth: usize) -> Found {
        let [sources, targets] = Side::BOTH.map(|side| self.games.summands(&side.of(goal)).to_vec());
        self.spend((sources.len() + targets.len() + sources.len() * targets.len() / 8) as u64)?;
        // Where games have inverses, cancelling loses nothing, so no other step is worth trying.
        let may_commit = self.has_inverses() && !goal.has_loops(self.games);
        let shared = self.matching(&sources, &targets)?;
        if shared.iter().any(Option::is_some) {
            let found = self.beside_shared_summands(goal, &shared, depth)?;
            if found.is_some() || may_commit {
                return Ok(found);
            }
        }
        if let Some(cancelled) = self.without_inverses(goal)? {
            let found = self.after(goal, &cancelled, depth)?;
            if found.is_some() || may_commit {
                return Ok(found);
            }
        }
        if let Some(term) = self.by_fact(goal, depth)? {
            return Ok(Some(term));
        }
        match goal.kind {
            Kind::Arrow => self.dituple(goal, depth),
            Kind::Cross => self.first_move(goal, depth),
        }
    }

    /// In misère play G - G need not be 0, and copying is seldom the way to show it where it is.
    fn has_inverses(&self) -> bool {
        self.pass == Pass::Group && !self.games.convention().is_misere()
    }

    fn is_same(&self, first: GameId, second: GameId) -> Result<bool, GameError> {
        if self.games.is_opaque(first) || self.games.is_opaque(second) {
            return Ok(first == second);
        }
        self.games.same(first, second)
    }

    /// For each of the `wanted` games, the place of the same form among `parts`. No place is given twice.
    fn matching(&self, wanted: &[GameId], parts: &[GameId]) -> Result<Vec<Option<usize>>, GameError> {
        let mut is_taken = vec![false; parts.len()];
        let mut places = Vec::new();
        for &game in wanted {
            let mut found = None;
            for (place, &part) in parts.iter().enumerate() {
                if !is_taken[place] && self.is_same(game, part)? {
                    is_taken[place] = true;
                    found = Some(place);
                    break;
                }
            }
            places.push(found);
        }
        Ok(places)
    }

    /// Copies the summands that both games have, and proves the rest. `shared` has the place in the target of each
    /// summand of the source that is there too.
    fn beside_shared_summands(&mut self, goal: Sequent, shared: &[Option<usize>], depth: usize) -> Found {
        let games = self.games;
        let (sources, targets) = (games.summands(&goal.source), games.summands(&goal.target));
        let own_places: Vec<usize> = (0..sources.len()).filter(|&place| shared[place].is_none()).collect();
        let own_sources: Vec<GameId> = own_places.iter().map(|&place| sources[place]).collect();
        let own_targets: Vec<GameId> =
            (0..targets.len()).filter(|&place| !shared.contains(&Some(place))).map(|place| targets[place]).collect();
        let rest = Sequent { kind: goal.kind, source: games.sum(&own_sources)?, target: games.sum(&own_targets)? };
        let Some(term) = self.prove(rest, depth)? else { return Ok(None) };

        let mut sum = EditedSum::new(games, goal, Side::Source);
        sum.replace(&own_places, &own_targets, term, goal.kind);
        let order: Vec<usize> = self.matching(targets, sum.parts())?.into_iter().flatten().collect();
        sum.arrange(&order);
        self.spend(sum.cost() as u64 / 8)?;
        Ok(if_defined(sum.proof(self.kernel, TermId::IDENTITY))?)
    }

    /// One of the goal's games without a summand and its negative, if it has such a pair and they may cancel.
    fn without_inverses(&self, goal: Sequent) -> Result<Option<EditedSum>, GameError> {
        if !self.has_inverses() {
            return Ok(None);
        }
        for side in Side::BOTH {
            let mut sum = EditedSum::new(self.games, goal, side);
            for place in 0..sum.parts().len() {
                let part = sum.parts()[place];
                if self.games.has_atom(part)
                    && !self.games.has_loops(part)
                    && let [Some(later)] = self.matching(&[self.games.negative(part)?], &sum.parts()[place + 1..])?[..]
                {
                    sum.cancel([place, place + 1 + later]);
                    return Ok(Some(sum));
                }
            }
        }
        Ok(None)
    }

    /// Proves what remains of a goal once one of its games has been edited.
    fn after(&mut self, goal: Sequent, sum: &EditedSum, depth: usize) -> Found {
        self.spend(sum.cost() as u64)?;
        let Some(remaining) = if_defined(sum.remaining(self.games, goal))? else { return Ok(None) };
        if self.picks_a_list_element(goal, remaining) {
            return Ok(None);
        }
        if self.games.convention().is_misere() && !passes(SideConditions::new(self.games).in_universe(remaining))? {
            return Ok(None);
        }
        let Some(term) = self.prove(remaining, depth)? else { return Ok(None) };
        Ok(if_defined(sum.proof(self.kernel, term))?)
    }

    /// Left may use an element of a list only when Right has brought it into play, since the list may be empty.
    fn picks_a_list_element(&self, before: Sequent, after: Sequent) -> bool {
        let in_play = self.list_elements(before);
        self.list_elements(after).iter().any(|element| !in_play.contains(element))
    }

    /// The elements of lists among a sequent's summands.
    fn list_elements(&self, sequent: Sequent) -> Vec<GameId> {
        [self.games.lists_of(sequent.source), self.games.lists_of(sequent.target)].concat()
    }

    /// The summands that a fact is to replace, each with its side.
    fn summands_to_replace(&self, goal: Sequent) -> Vec<(Side, GameId)> {
        let mut summands = Vec::new();
        for side in Side::BOTH {
            for &part in self.games.summands(&side.of(goal)) {
                let is_unknown = self.games.has_atom(part) || !goal.has_atom(self.games);
                if is_unknown && !summands.contains(&(side, part)) {
                    summands.push((side, part));
                }
            }
        }
        // Each opaque summand has to go in the end, so the first may as well go now. If it is to cancel against
        // an option, then Left's move does that.
        match summands.iter().find(|&&(_, part)| self.games.is_opaque(part)) {
            Some(&first) if self.pass == Pass::Group => vec![first],
            _ => summands,
        }
    }

    fn by_fact(&mut self, goal: Sequent, depth: usize) -> Found {
        for (side, summand) in self.summands_to_replace(goal) {
            let mut candidates = Vec::new();
            for &fact in self.facts.about(self.games, side, summand).iter() {
                self.spend(1)?;
                if fact.1.kind == Kind::Arrow || goal.kind == Kind::Cross {
                    candidates.extend(self.replaced(goal, side, summand, fact)?);
                }
            }
            if depth == 0 {
                self.wants_depth |= !candidates.is_empty();
                continue;
            }
            candidates.sort_by_key(|&(added, _)| added);
            for (_, sum) in candidates {
                if let Some(term) = self.after(goal, &sum, depth - 1)? {
                    return Ok(Some(term));
                }
            }
        }
        Ok(None)
    }

    /// One of the goal's games with `summand` and others replaced as a fact allows. A summand that the fact needs and
    /// the game lacks is first added, with its negative; the number of those comes with the result.
    fn replaced(
        &mut self,
        goal: Sequent,
        side: Side,
        summand: GameId,
        (term, fact): Judgment,
    ) -> Result<Option<(usize, EditedSum)>, Stop> {
        let games = self.games;
        let (old, new) = (side.of(fact), side.other().of(fact));
        let needed = games.summands(&old);
        let mut sum = EditedSum::new(games, goal, side);
        self.spend((needed.len() + sum.parts().len() + needed.len() * sum.parts().len() / 8) as u64)?;
        if self.matching(&[summand], needed)? == [None] {
            return Ok(None);
        }
        let (mut places, mut added) = (Vec::new(), 0);
        for (&part, found) in needed.iter().zip(self.matching(needed, sum.parts())?) {
            match found {
                Some(place) => places.push(place),
                None if self.has_inverses() && !games.has_loops(part) => {
                    self.spend(sum.parts().len() as u64)?;
                    places.push(sum.add_with_negative(games, part)?);
                    added += 1;
                }
                None => return Ok(None),
            }
        }
        sum.replace(&places, games.summands(&new), term, fact.kind);
        Ok(Some((added, sum)))
    }

    /// Pays for a player's options before they are made, as a game may have billions.
    fn spend_on_options(&mut self, game: GameId, owner: Player) -> Result<(), Stop> {
        self.spend(self.games.option_count(game, owner)?)
    }

    fn dituple(&mut self, goal: Sequent, depth: usize) -> Found {
        if rules::moves_second(self.games, goal).is_err() || !passes(SideConditions::new(self.games).proviso(goal))? {
            return Ok(None);
        }
        for owner in Player::BOTH {
            self.spend_on_options(goal.right_moves_in(owner), owner)?;
        }
        let mut replies = Vec::new();
        for (_, after) in Turn::all(self.games, goal)? {
            let work_left = self.work_left;
            let Some(reply) = self.prove(after, depth)? else { return Ok(None) };
            replies.push(reply);
            // What is found must not depend on the length of a list. The budget has still been charged.
            if self.picks_a_list_element(goal, after) {
                self.work_left = work_left;
            }
        }
        let split = self.games.option_count(goal.source, Player::Left)? as u32;
        Ok(Some(self.kernel.terms().add(Term::Dituple { split, replies: replies.into() })?))
    }

    fn first_move(&mut self, goal: Sequent, depth: usize) -> Found {
        for owner in Player::BOTH {
            self.spend_on_options(goal.left_moves_in(owner), owner)?;
        }
        for (Turn { owner, index, .. }, after) in Turn::all(self.games, goal)? {
            if !self.picks_a_list_element(goal, after)
                && let Some(body) = self.prove(after, depth)?
            {
                return Ok(Some(self.kernel.terms().add(Term::Move { owner, index, body })?));
            }
        }
        self.first_move_in_a_formal_sum(goal, depth)
    }

    /// A formal sum has no known options, but a move in one of its summands is `1 + σ·1` or `1 + π·1`.
    fn first_move_in_a_formal_sum(&mut self, goal: Sequent, depth: usize) -> Found {
        let games = self.games;
        for (side, owner) in [(Side::Target, Player::Left), (Side::Source, Player::Right)] {
            let game = side.of(goal);
            if !games.is_opaque(game) {
                continue;
            }
            for (place, &part) in games.summands(&game).iter().enumerate() {
                self.spend_on_options(part, owner)?;
                for (index, option) in (0..).zip(games.options(part, owner)?) {
                    let mut sum = EditedSum::new(games, goal, side);
                    let term = option_proof(self.kernel, owner, index)?;
                    sum.replace(&[place], games.summands(option), term, Kind::Cross);
                    if let Some(term) = self.after(goal, &sum, depth)? {
                        return Ok(Some(term));
                    }
                }
            }
        }
        Ok(None)
    }
}
