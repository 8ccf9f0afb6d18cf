//! Builds the term for one step of a calculation: it reorders summands and options, and uses the step's reason on
//! some summands, on their negatives, or on options. It never looks for a strategy.

use rustc_hash::{FxHashMap, FxHashSet};

use super::placeholders::placeholder;
use crate::elaborate::open::Applied;
use crate::graph::walk::deeper;
use crate::strategy::terms::{in_sequence, side_by_side};
use crate::trusted::budget::Resource;
use crate::trusted::game::{Form, GameError, GameId, Games, Player};
use crate::trusted::kernel::{Combinator, Judgment, Kernel, Kind, Sequent, Term, TermId, Terms};

/// A lemma without its games is tried at every order of the summands that differ, if they are no more than this.
const MOST_REORDERED: usize = 4;

/// A literal such as `1/2` is braces too, but those of `1000` lie deep. No more than this many are opened within one another.
const DEEPEST_IN_LITERALS: usize = 8;

/// The summands of the source that the target lacks, and those of the target that the source lacks.
pub fn differing_summands(kernel: &Kernel, goal: Sequent) -> Result<[Vec<GameId>; 2], GameError> {
    let mut router = Router::new(kernel, &[]);
    let [sources, targets] = router.summands(goal);
    router.difference(&sources, &targets)
}

/// Whether a route may use the reason.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Means {
    Reordering,
    Reason,
}

/// For each game of one list, the place of its partner in another and the arrow to it.
type Partners = Vec<Option<(usize, TermId)>>;

pub struct Router<'a> {
    games: &'a Games,
    terms: &'a Terms,
    reason: &'a [Applied],
    /// A goal that is being worked on counts as having no route, so that a loopy game ends the search.
    known: FxHashMap<(Sequent, Means), Option<TermId>>,
    depth_in_literals: usize,
}

impl<'a> Router<'a> {
    pub fn new(kernel: &'a Kernel, reason: &'a [Applied]) -> Router<'a> {
        Router {
            games: kernel.games(),
            terms: kernel.terms(),
            reason,
            known: FxHashMap::default(),
            depth_in_literals: 0,
        }
    }

    pub fn route(&mut self, goal: Sequent) -> Result<Option<TermId>, GameError> {
        match self.by_reason_alone(goal)? {
            Some(term) => Ok(Some(term)),
            None => self.connect(goal, Means::Reason),
        }
    }

    fn connect(&mut self, goal: Sequent, means: Means) -> Result<Option<TermId>, GameError> {
        self.games.budget().spend(Resource::Steps, 1)?;
        let means = if self.reason.is_empty() { Means::Reordering } else { means };
        if goal.kind == Kind::Cross && means == Means::Reordering {
            return Ok(None);
        }
        if goal.kind == Kind::Arrow && self.games.same(goal.source, goal.target)? {
            return Ok(Some(TermId::IDENTITY));
        }
        if let Some(&known) = self.known.get(&(goal, means)) {
            return Ok(known);
        }
        self.known.insert((goal, means), None);
        let term = deeper(|| self.search(goal, means))?;
        self.known.insert((goal, means), term);
        Ok(term)
    }

    /// The simplest ways come first.
    fn search(&mut self, goal: Sequent, means: Means) -> Result<Option<TermId>, GameError> {
        let [sources, targets] = self.summands(goal);
        if means == Means::Reason {
            if let Some(term) = self.in_place(goal.kind, &sources, &targets)? {
                return Ok(Some(term));
            }
            if let Some(term) = self.connect(goal, Means::Reordering)? {
                return Ok(Some(term));
            }
            for used in self.uses_to_try(goal.kind, &sources, &targets)? {
                if let Some(term) = self.on_summands(goal.kind, used, &sources, &targets)? {
                    return Ok(Some(term));
                }
            }
        }
        if goal.kind == Kind::Cross {
            return Ok(None);
        }
        if sources.len() > 1
            && let Some(term) = self.summand_by_summand(&sources, &targets, means)?
        {
            return Ok(Some(term));
        }
        if sources.len().min(targets.len()) > 1
            && let Some(term) = self.on_difference(&sources, &targets, means)?
        {
            return Ok(Some(term));
        }
        self.option_by_option(goal, means)
    }

    fn summands(&self, goal: Sequent) -> [Vec<GameId>; 2] {
        [goal.source, goal.target].map(|game| self.games.summands(&game).to_vec())
    }

    fn between(&self, kind: Kind, sources: &[GameId], targets: &[GameId]) -> Result<Sequent, GameError> {
        Ok(Sequent { kind, source: self.games.sum(sources)?, target: self.games.sum(targets)? })
    }

    /// The reason or its negative, if that proves just this goal.
    fn by_reason_alone(&self, goal: Sequent) -> Result<Option<TermId>, GameError> {
        for applied in self.reason {
            if applied.proves(self.games, goal)? {
                return placeholder(self.terms, goal).map(Some);
            }
        }
        for applied in self.reason {
            let negated = goal.negative(self.games)?;
            if applied.proves(self.games, negated)? {
                let body = placeholder(self.terms, negated)?;
                return self.terms.add(Term::Combinator(Combinator::Negative.into(), [body].into())).map(Some);
            }
        }
        Ok(None)
    }

    /// The reason on the whole, or on what lies between the summands that the two sides begin and end with.
    fn in_place(&mut self, kind: Kind, sources: &[GameId], targets: &[GameId]) -> Result<Option<TermId>, GameError> {
        if let Some(term) = self.by_reason_alone(self.between(kind, sources, targets)?)? {
            return Ok(Some(term));
        }
        let before = sources.iter().zip(targets).take_while(|(source, target)| source == target).count();
        let (rest_of_sources, rest_of_targets) = (&sources[before..], &targets[before..]);
        let after = rest_of_sources
            .iter()
            .rev()
            .zip(rest_of_targets.iter().rev())
            .take_while(|(source, target)| source == target)
            .count();
        let (changed, suffix) = rest_of_sources.split_at(rest_of_sources.len() - after);
        let middle = self.between(kind, changed, &rest_of_targets[..rest_of_targets.len() - after])?;
        if kind == Kind::Arrow && middle.source == middle.target {
            return Ok(None);
        }
        let Some(term) = self.by_reason_alone(middle)? else { return Ok(None) };
        Ok(Some(self.sum(&[self.copycat(&sources[..before])?, (term, middle), self.copycat(suffix)?])?.0))
    }

    /// The sequents at which the reason might be used on some of these summands.
    fn uses_to_try(&mut self, kind: Kind, sources: &[GameId], targets: &[GameId]) -> Result<Vec<Sequent>, GameError> {
        let mut uses = Vec::new();
        for applied in self.reason {
            if applied.candidate.kind() > kind {
                continue;
            }
            // Its games may be known from its arguments, if not from its statement.
            for [source, target] in applied.ends(self.games, [None; 2])? {
                if let Some((source, target)) = source.zip(target) {
                    let sequent = Sequent { kind: applied.candidate.kind(), source, target };
                    uses.extend([sequent, sequent.negative(self.games)?]);
                }
            }
        }
        if self.reason.iter().any(|applied| applied.candidate.closed().is_none()) {
            let [lost, gained] = self.difference(sources, targets)?;
            for lost in orders(&lost) {
                for gained in orders(&gained) {
                    uses.push(self.between(kind, &lost, &gained)?);
                }
            }
        }
        Ok(uses)
    }

    /// Brings the summands of `used` to the front, uses the reason there, and goes on with the rest.
    fn on_summands(
        &mut self,
        kind: Kind,
        used: Sequent,
        sources: &[GameId],
        targets: &[GameId],
    ) -> Result<Option<TermId>, GameError> {
        let [taken, given] = self.summands(used);
        if used.kind == Kind::Arrow && taken.is_empty() && given.is_empty() {
            return Ok(None);
        }
        let [missing_sources, other_sources] = self.difference(&taken, sources)?;
        let [missing_targets, other_targets] = self.difference(&given, targets)?;
        if !missing_sources.is_empty() || !missing_targets.is_empty() {
            return Ok(None);
        }
        let Some(reason) = self.by_reason_alone(used)? else { return Ok(None) };
        let rest =
            self.between(if used.kind == kind { Kind::Arrow } else { Kind::Cross }, &other_sources, &other_targets)?;
        let Some(rest_term) = self.connect(rest, Means::Reason)? else { return Ok(None) };
        let middle = self.sum(&[(reason, used), (rest_term, rest)])?;
        self.reordered(sources, middle, targets)
    }

    /// Takes the summands that differ as one game on each side, as where braces spell out a sum.
    fn on_difference(
        &mut self,
        sources: &[GameId],
        targets: &[GameId],
        means: Means,
    ) -> Result<Option<TermId>, GameError> {
        let [lost, gained] = self.difference(sources, targets)?;
        if lost.len() == sources.len() || lost.is_empty() && gained.is_empty() {
            return Ok(None);
        }
        let changed = self.between(Kind::Arrow, &lost, &gained)?;
        let Some(term) = self.connect(changed, means)? else { return Ok(None) };
        let [_, kept] = self.difference(&lost, sources)?;
        let middle = self.sum(&[self.copycat(&kept)?, (term, changed)])?;
        self.reordered(sources, middle, targets)
    }

    /// A strategy with its summands reordered before and after it.
    fn reordered(
        &mut self,
        sources: &[GameId],
        middle: Judgment,
        targets: &[GameId],
    ) -> Result<Option<TermId>, GameError> {
        let gather = Sequent::arrow(self.games.sum(sources)?, middle.1.source);
        let scatter = Sequent::arrow(middle.1.target, self.games.sum(targets)?);
        match (self.connect(gather, Means::Reordering)?, self.connect(scatter, Means::Reordering)?) {
            (Some(first), Some(last)) => in_sequence(self.terms, [(first, gather), middle, (last, scatter)]).map(Some),
            _ => Ok(None),
        }
    }

    /// Takes each summand to a partner, and then swaps them into their places.
    fn summand_by_summand(
        &mut self,
        sources: &[GameId],
        targets: &[GameId],
        means: Means,
    ) -> Result<Option<TermId>, GameError> {
        let Some(partners) = self.pair_all(sources, targets, means)? else { return Ok(None) };
        let arrows: Vec<Judgment> = sources
            .iter()
            .zip(&partners)
            .map(|(&source, &(place, term))| (term, Sequent::arrow(source, targets[place])))
            .collect();
        let mut factors = vec![self.sum(&arrows)?];
        let mut order: Vec<usize> = partners.iter().map(|&(place, _)| place).collect();
        for wanted in 0..order.len() {
            let found = wanted + order[wanted..].iter().position(|&place| place == wanted).expect("each has a partner");
            if found == wanted {
                continue;
            }
            self.games.budget().spend(Resource::Steps, order.len() as u64)?;
            let now: Vec<GameId> = order.iter().map(|&place| targets[place]).collect();
            let (passed, moved) = (self.games.sum(&now[wanted..found])?, now[found]);
            let swap = self.terms.add(Term::Combinator(Combinator::Swap(passed, moved).into(), [].into()))?;
            let swapped = self.between(Kind::Arrow, &[passed, moved], &[moved, passed])?;
            factors.push(self.sum(&[
                self.copycat(&now[..wanted])?,
                (swap, swapped),
                self.copycat(&now[found + 1..])?,
            ])?);
            order[wanted..=found].rotate_right(1);
        }
        in_sequence(self.terms, factors).map(Some)
    }

    /// Answers each of Right's moves with its partner in the other game.
    fn option_by_option(&mut self, goal: Sequent, means: Means) -> Result<Option<TermId>, GameError> {
        // Only braces that somebody wrote are opened, so that the work is bounded by the text.
        let has_braces = |game| matches!(self.games.form(game), Form::Braces(_) | Form::Loop(..));
        let is_written =
            |game| has_braces(game) || matches!(*self.games.form(game), Form::Negative(inner) if has_braces(inner));
        let ends = [goal.source, goal.target];
        let are_literals = ends.into_iter().all(|game| self.games.as_literal(game).is_some());
        let opens_literals = are_literals && means == Means::Reason && self.depth_in_literals < DEEPEST_IN_LITERALS;
        if !opens_literals && !ends.into_iter().any(is_written)
            || ends.into_iter().any(|game| self.games.is_opaque(game))
            || self.games.option_counts(goal.source)? != self.games.option_counts(goal.target)?
        {
            return Ok(None);
        }
        self.depth_in_literals += usize::from(are_literals);
        let left = self.replies(goal, Player::Left, means)?;
        let right = if left.is_some() { self.replies(goal, Player::Right, means)? } else { None };
        self.depth_in_literals -= usize::from(are_literals);
        let Some((left, right)) = left.zip(right) else { return Ok(None) };
        self.terms.add(Term::Dituple { split: left.len() as u32, replies: [left, right].concat().into() }).map(Some)
    }

    /// Left's reply to each move that takes one of `owner`'s options.
    fn replies(&mut self, goal: Sequent, owner: Player, means: Means) -> Result<Option<Vec<TermId>>, GameError> {
        let (sources, targets) = (self.games.options(goal.source, owner)?, self.games.options(goal.target, owner)?);
        let Some(partners) = self.pair_all(sources, targets, means)? else { return Ok(None) };
        let (moves, answers) = if owner == Player::Left { (sources, targets) } else { (targets, sources) };
        // Past a list an option can be named only by its form, so equal options must be treated alike.
        let has_list = self.games.has_list(goal.source) || self.games.has_list(goal.target);
        let named = |options: &[GameId], place: usize| {
            let first = if has_list { options.iter().position(|&option| option == options[place]) } else { None };
            first.unwrap_or(place)
        };
        let mut replies = vec![TermId::IDENTITY; partners.len()];
        for (in_source, (in_target, body)) in partners.into_iter().enumerate() {
            let (moved, answer) = if owner == Player::Left { (in_source, in_target) } else { (in_target, in_source) };
            replies[moved] = self.terms.add(Term::Move { owner, index: named(answers, answer) as u64, body })?;
        }
        Ok(Some((0..replies.len()).map(|moved| replies[named(moves, moved)]).collect()))
    }

    /// Gives each source a target of its own, if that uses them all.
    fn pair_all(
        &mut self,
        sources: &[GameId],
        targets: &[GameId],
        means: Means,
    ) -> Result<Option<Vec<(usize, TermId)>>, GameError> {
        if sources.len() != targets.len() {
            return Ok(None);
        }
        // Games that stand in the same place are the likeliest partners, and need no swap.
        let mut in_order = Vec::new();
        for (place, (&source, &target)) in
            sources.iter().zip(targets).enumerate().take_while(|_| means == Means::Reason)
        {
            in_order.extend(self.connect(Sequent::arrow(source, target), means)?.map(|term| (place, term)));
        }
        if in_order.len() == sources.len() {
            return Ok(Some(in_order));
        }
        let mut partners = vec![None; sources.len()];
        self.pair_more(sources, targets, Means::Reordering, &mut partners)?;
        self.pair_more(sources, targets, means, &mut partners)?;
        Ok(partners.into_iter().collect())
    }

    /// Gives each source that has no partner the first free target that it has a route to.
    fn pair_more(
        &mut self,
        sources: &[GameId],
        targets: &[GameId],
        means: Means,
        partners: &mut Partners,
    ) -> Result<(), GameError> {
        let taken: FxHashSet<usize> = partners.iter().flatten().map(|&(place, _)| place).collect();
        let mut free: Vec<usize> = (0..targets.len()).filter(|place| !taken.contains(place)).collect();
        for (&source, partner) in sources.iter().zip(partners).filter(|(_, partner)| partner.is_none()) {
            for number in 0..free.len() {
                if let Some(term) = self.connect(Sequent::arrow(source, targets[free[number]]), means)? {
                    *partner = Some((free.remove(number), term));
                    break;
                }
            }
        }
        Ok(())
    }

    /// What is left of two lists of summands once those that agree, but for order, are struck out of both.
    fn difference(&mut self, sources: &[GameId], targets: &[GameId]) -> Result<[Vec<GameId>; 2], GameError> {
        let mut partners = vec![None; sources.len()];
        self.pair_more(sources, targets, Means::Reordering, &mut partners)?;
        let taken: FxHashSet<usize> = partners.iter().flatten().map(|&(place, _)| place).collect();
        Ok([
            sources.iter().zip(&partners).filter(|(_, partner)| partner.is_none()).map(|(&source, _)| source).collect(),
            (0..targets.len()).filter(|place| !taken.contains(place)).map(|place| targets[place]).collect(),
        ])
    }

    fn copycat(&self, summands: &[GameId]) -> Result<Judgment, GameError> {
        Ok((TermId::IDENTITY, self.between(Kind::Arrow, summands, summands)?))
    }

    fn sum(&self, operands: &[Judgment]) -> Result<Judgment, GameError> {
        let add = |total, &operand| side_by_side(self.games, self.terms, total, operand);
        operands.iter().try_fold(self.copycat(&[])?, add)
    }
}

/// Every order of a few games, the given one first. Of many, only that one.
fn orders(games: &[GameId]) -> Vec<Vec<GameId>> {
    if !(2..=MOST_REORDERED).contains(&games.len()) {
        return vec![games.to_vec()];
    }
    let with_first = |first: usize| {
        let rest = [&games[..first], &games[first + 1..]].concat();
        orders(&rest).into_iter().map(move |order| [&[games[first]], &order[..]].concat())
    };
    (0..games.len()).flat_map(with_first).collect()
}
