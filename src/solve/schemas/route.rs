//! Builds the schema for one step of a calculation: it reorders summands and options, and uses the step's reason on
//! some summands, on their negatives, or on options. It never looks for a strategy.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::compose::{Proved, between, summands};
use crate::graph::walk::deeper;
use crate::strategy::variables::bound_by;
use crate::trusted::budget::Resource;
use crate::trusted::game::{Clause, Form, GameError, Player, Shape};
use crate::trusted::induction::{Facts, Goal, Reply, Schema, Substitution};
use crate::trusted::kernel::{Kernel, Kind};

/// The reason is tried on every choice of this many summands of a side, in every order.
const MOST_CHOSEN: usize = 4;

/// It is tried together with this many of the summands that the two sides share.
const MOST_SHARED: usize = 2;

/// The choices of summands that one step tries.
const MOST_TRIES: usize = 20_000;

/// A literal such as `1/2` is braces too, but those of `1000` lie deep. No more than this many are opened within one another.
const DEEPEST_IN_LITERALS: usize = 8;

/// Gives a schema for a goal, if the user's reason proves just that goal.
pub type Reason<'a> = dyn FnMut(&Goal) -> Result<Option<Schema>, GameError> + 'a;

type Found = Result<Option<Proved>, GameError>;

/// For each game of one list, the place of its partner in another and the arrow to it.
type Partners = Vec<Option<(usize, Proved)>>;

pub fn route(
    kernel: &Kernel,
    facts: &Facts,
    goal: &Goal,
    reason: Option<&mut Reason>,
) -> Result<Option<Schema>, GameError> {
    let mut router = Router::new(kernel, facts, reason);
    let found = match router.by_reason_alone(goal)? {
        Some(proved) => Some(proved),
        None => router.connect(goal, Means::Reason)?,
    };
    Ok(found.map(|proved| proved.schema))
}

/// The summands of the source that the target lacks, and those of the target that the source lacks.
pub fn differing_summands(kernel: &Kernel, facts: &Facts, goal: &Goal) -> Result<[Vec<Shape>; 2], GameError> {
    let mut router = Router::new(kernel, facts, None);
    let sides = [summands(&goal.source), summands(&goal.target)];
    let difference = router.difference(&sides[0], &sides[1])?;
    Ok([
        router.without_zeros(&at(&sides[0], &difference.lost))?,
        router.without_zeros(&at(&sides[1], &difference.gained))?,
    ])
}

/// Whether a route may use the reason.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Means {
    Reordering,
    Reason,
}

/// The places of the summands that only the source has, that only the target has, and that both have.
struct Difference {
    lost: Vec<usize>,
    gained: Vec<usize>,
    shared: Vec<[usize; 2]>,
}

struct Router<'a, 'r> {
    kernel: &'a Kernel,
    facts: Facts,
    reason: Option<&'a mut Reason<'r>>,
    known: FxHashMap<(Goal, Means), Option<Proved>>,
    tries: usize,
    depth_in_literals: usize,
}

impl<'a, 'r> Router<'a, 'r> {
    fn new(kernel: &'a Kernel, facts: &Facts, reason: Option<&'a mut Reason<'r>>) -> Self {
        Router { kernel, facts: facts.clone(), reason, known: FxHashMap::default(), tries: 0, depth_in_literals: 0 }
    }

    fn same(&self, a: &Shape, b: &Shape) -> Result<bool, GameError> {
        let same = self.kernel.games().same_shapes(a, b)?;
        Ok(self.kernel.arithmetic().entails(&self.facts.formulas, &same)?)
    }

    fn without_zeros(&self, parts: &[Shape]) -> Result<Vec<Shape>, GameError> {
        let mut kept = Vec::new();
        for part in parts {
            if !self.same(part, &Shape::ZERO)? {
                kept.push(part.clone());
            }
        }
        Ok(kept)
    }

    fn connect(&mut self, goal: &Goal, means: Means) -> Found {
        self.kernel.budget().spend(Resource::Steps, 1)?;
        let means = if self.reason.is_none() { Means::Reordering } else { means };
        if goal.kind == Kind::Cross && means == Means::Reordering {
            return Ok(None);
        }
        let key = (goal.clone(), means);
        if let Some(known) = self.known.get(&key) {
            return Ok(known.clone());
        }
        self.known.insert(key.clone(), None);
        let found = deeper(|| self.search(goal, means))?;
        self.known.insert(key, found.clone());
        Ok(found)
    }

    /// The simplest ways come first.
    fn search(&mut self, goal: &Goal, means: Means) -> Found {
        let (sources, targets) = (summands(&goal.source), summands(&goal.target));
        if means == Means::Reordering {
            if self.same(&goal.source, &goal.target)? {
                return Ok(Some(Proved { schema: Schema::Identity, goal: goal.clone() }));
            }
            if sources.len().max(targets.len()) > 1
                && let Some(proved) = self.reordering(&sources, &targets)?
            {
                return Ok(Some(proved));
            }
            return self.option_by_option(goal, means);
        }
        if let Some(proved) = self.in_place(goal.kind, &sources, &targets)? {
            return Ok(Some(proved));
        }
        if let Some(proved) = self.connect(goal, Means::Reordering)? {
            return Ok(Some(proved));
        }
        if let Some(proved) = self.on_some_summands(goal.kind, &sources, &targets)? {
            return Ok(Some(proved));
        }
        self.option_by_option(goal, means)
    }

    /// The reason or its negative, if that proves just this goal.
    fn by_reason_alone(&mut self, goal: &Goal) -> Found {
        let games = self.kernel.games();
        let Some(reason) = &mut self.reason else { return Ok(None) };
        let mut schema = reason(goal)?;
        if schema.is_none() {
            let (source, target) = (games.negated(&goal.target)?, games.negated(&goal.source)?);
            schema = reason(&Goal { kind: goal.kind, source, target })?.map(|body| Schema::Negative(Rc::new(body)));
        }
        Ok(schema.map(|schema| Proved { schema, goal: goal.clone() }))
    }

    /// The reason on what lies between the summands that the two sides begin and end with.
    fn in_place(&mut self, kind: Kind, sources: &[Shape], targets: &[Shape]) -> Found {
        let before = sources.iter().zip(targets).take_while(|(source, target)| source == target).count();
        let ends = sources[before..].iter().rev().zip(targets[before..].iter().rev());
        let after = ends.take_while(|(source, target)| source == target).count();
        let middle = between(kind, &sources[before..sources.len() - after], &targets[before..targets.len() - after]);
        if middle.source == middle.target {
            return Ok(None);
        }
        Ok(self.by_reason_alone(&middle)?.map(|used| used.amid(&sources[..before], &sources[sources.len() - after..])))
    }

    /// Uses the reason on some summands that differ, perhaps with some that do not, and goes on with the rest.
    fn on_some_summands(&mut self, kind: Kind, sources: &[Shape], targets: &[Shape]) -> Found {
        let Difference { lost, gained, shared } = self.difference(sources, targets)?;
        if let Some(proved) = self.on_summands(kind, sources, targets, [&lost, &gained])? {
            return Ok(Some(proved));
        }
        for count in 0..=MOST_SHARED {
            for also in subsets(&shared, count) {
                for [taken, given] in choices(&lost, &gained) {
                    let taken: Vec<usize> = taken.into_iter().chain(also.iter().map(|pair| pair[0])).collect();
                    let given: Vec<usize> = given.into_iter().chain(also.iter().map(|pair| pair[1])).collect();
                    for taken in orders(&taken) {
                        for given in orders(&given) {
                            if self.tries >= MOST_TRIES {
                                return Ok(None);
                            } else if let Some(proved) = self.on_summands(kind, sources, targets, [&taken, &given])? {
                                return Ok(Some(proved));
                            }
                        }
                    }
                }
            }
        }
        Ok(None)
    }

    /// Brings the summands at these places to the front, uses the reason there, and goes on with the rest.
    fn on_summands(&mut self, kind: Kind, sources: &[Shape], targets: &[Shape], places: [&[usize]; 2]) -> Found {
        self.tries += 1;
        self.kernel.budget().spend(Resource::Steps, (sources.len() + targets.len()) as u64)?;
        let [taken, given] = places;
        let (other_sources, other_targets) = (others(sources.len(), taken), others(targets.len(), given));
        let has_rest = !other_sources.is_empty() || !other_targets.is_empty();
        if taken.is_empty() && given.is_empty() {
            return Ok(None);
        }
        // Only one operand of a sum may be a cross-arrow.
        let kinds: &[[Kind; 2]] = match kind {
            Kind::Arrow => &[[Kind::Arrow, Kind::Arrow]],
            Kind::Cross => &[[Kind::Cross, Kind::Arrow], [Kind::Arrow, Kind::Cross]],
        };
        for &[own_kind, other_kind] in kinds {
            let part = between(own_kind, &at(sources, taken), &at(targets, given));
            let mut used = self.by_reason_alone(&part)?;
            if used.is_none() && has_rest {
                used = self.option_by_option(&part, Means::Reason)?;
            }
            let Some(used) = used else { continue };
            let rest = between(other_kind, &at(sources, &other_sources), &at(targets, &other_targets));
            let Some(rest) = self.connect(&rest, Means::Reason)? else { continue };
            let gathered = [taken, &other_sources].concat();
            let new_places: Vec<usize> =
                (0..sources.len()).filter_map(|old| gathered.iter().position(|&place| place == old)).collect();
            let scattered = [given, &other_targets].concat();
            let gather = Proved::sorting(sources, &new_places);
            return Ok(Some(
                gather.then(used.beside(rest)).then(Proved::sorting(&at(targets, &scattered), &scattered)),
            ));
        }
        Ok(None)
    }

    /// Takes each summand to its partner or to 0, and then swaps them into their places.
    fn reordering(&mut self, sources: &[Shape], targets: &[Shape]) -> Found {
        let partners = self.partners(sources, targets)?;
        let places: Vec<usize> = partners.iter().flatten().map(|partner| partner.0).collect();
        self.kernel.budget().spend(Resource::Steps, (places.len() * places.len()) as u64)?;
        let same = |source: &Shape, target: &Shape| Proved {
            schema: Schema::Identity,
            goal: Goal::arrow(source.clone(), target.clone()),
        };
        let mut paired = Proved::copycat(&[]);
        for (source, partner) in sources.iter().zip(partners) {
            paired = match partner {
                Some((_, arrow)) => paired.beside(arrow),
                None if self.same(source, &Shape::ZERO)? => paired.beside(same(source, &Shape::ZERO)),
                None => return Ok(None),
            };
        }
        let mut filled = Proved::copycat(&[]);
        for (place, target) in targets.iter().enumerate() {
            let is_paired = places.contains(&place);
            if !is_paired && !self.same(&Shape::ZERO, target)? {
                return Ok(None);
            }
            filled = filled.beside(same(if is_paired { target } else { &Shape::ZERO }, target));
        }
        Ok(Some(paired.then(Proved::sorting(&at(targets, &places), &places)).then(filled)))
    }

    /// Gives each source the first free target that is the same but for order.
    fn partners(&mut self, sources: &[Shape], targets: &[Shape]) -> Result<Partners, GameError> {
        let mut free: Vec<usize> = (0..targets.len()).collect();
        let mut partners = vec![None; sources.len()];
        // Those that are written alike need no arithmetic.
        for must_be_alike in [true, false] {
            for (source, partner) in sources.iter().zip(&mut partners).filter(|(_, partner)| partner.is_none()) {
                for number in 0..free.len() {
                    let target = &targets[free[number]];
                    if (source == target || !must_be_alike)
                        && let Some(arrow) =
                            self.connect(&Goal::arrow(source.clone(), target.clone()), Means::Reordering)?
                    {
                        *partner = Some((free.remove(number), arrow));
                        break;
                    }
                }
            }
        }
        Ok(partners)
    }

    fn difference(&mut self, sources: &[Shape], targets: &[Shape]) -> Result<Difference, GameError> {
        let partners = self.partners(sources, targets)?;
        let shared: Vec<[usize; 2]> =
            partners.iter().enumerate().filter_map(|(place, partner)| Some([place, partner.as_ref()?.0])).collect();
        let on_side = |side: usize| shared.iter().map(|pair| pair[side]).collect::<Vec<_>>();
        Ok(Difference { lost: others(sources.len(), &on_side(0)), gained: others(targets.len(), &on_side(1)), shared })
    }

    /// Answers each of Right's moves with its partner in the other game.
    fn option_by_option(&mut self, goal: &Goal, means: Means) -> Found {
        let games = self.kernel.games();
        // Only braces that somebody wrote are opened, so that the work is bounded by the text.
        let is_written = |shape: &Shape| match *shape {
            Shape::Closed(game) => matches!(games.form(games.unsigned(game)), Form::Braces(_)),
            _ => matches!(shape, Shape::Braces(_)),
        };
        let is_literal = |shape: &Shape| matches!(*shape, Shape::Closed(game) if games.as_literal(game).is_some());
        let are_literals = is_literal(&goal.source) && is_literal(&goal.target);
        let opens_literals = are_literals && means == Means::Reason && self.depth_in_literals < DEEPEST_IN_LITERALS;
        if goal.kind == Kind::Cross || !(opens_literals || is_written(&goal.source) || is_written(&goal.target)) {
            return Ok(None);
        }
        if let (&Shape::Closed(source), &Shape::Closed(target)) = (&goal.source, &goal.target)
            && games.option_counts(source)? != games.option_counts(target)?
        {
            return Ok(None);
        }
        self.depth_in_literals += usize::from(are_literals);
        let left = self.replies(goal, Player::Left, means)?;
        let right = if left.is_some() { self.replies(goal, Player::Right, means)? } else { None };
        self.depth_in_literals -= usize::from(are_literals);
        Ok(left.zip(right).map(|sides| Proved { schema: Schema::Dituple(sides.into()), goal: goal.clone() }))
    }

    /// Left's reply to each clause of `owner`'s, each by a clause of its own.
    fn replies(&mut self, goal: &Goal, owner: Player, means: Means) -> Result<Option<Vec<Reply>>, GameError> {
        let games = self.kernel.games();
        let moves = games.simple_clauses(goal.right_moves_in(owner), owner)?;
        let mut answers = games.simple_clauses(goal.left_moves_in(owner), owner)?;
        if moves.len() != answers.len() {
            return Ok(None);
        }
        let mut replies = Vec::new();
        'moves: for clause in moves {
            for place in 0..answers.len() {
                if let Some(body) = self.reply(goal, owner, &clause, &answers[place], means)? {
                    answers.remove(place);
                    replies.push(Reply { clause, body });
                    continue 'moves;
                }
            }
            return Ok(None);
        }
        Ok(Some(replies))
    }

    fn reply(
        &mut self,
        goal: &Goal,
        owner: Player,
        clause: &Clause,
        answer: &Clause,
        means: Means,
    ) -> Result<Option<Schema>, GameError> {
        let games = self.kernel.games();
        let (given, wanted) = (bound_by(clause), bound_by(answer));
        if !given.iter().map(|bound| bound.sort).eq(wanted.iter().map(|bound| bound.sort)) {
            return Ok(None);
        }
        let mut substitution = Substitution::partial(games);
        for (wanted, given) in wanted.iter().zip(given) {
            substitution = substitution.with(&wanted.variable, given.argument());
        }
        let option = substitution.shape(&answer.option)?;
        let rest = goal.after_right_moves(owner, clause.option.clone()).after_left_moves(owner, option.clone());
        let body = if clause.qualifiers.is_empty() && answer.qualifiers.is_empty() {
            self.connect(&rest, means)?
        } else {
            let facts = self.facts.within(&clause.qualifiers);
            let is_option = games.is_option(&facts, goal.left_moves_in(owner), owner, &option)?;
            if !self.kernel.arithmetic().entails(&facts.formulas, &is_option)? {
                return Ok(None);
            }
            // Each table of routes holds under its own facts.
            let outer = (std::mem::replace(&mut self.facts, facts), std::mem::take(&mut self.known));
            let body = self.connect(&rest, means);
            (self.facts, self.known) = outer;
            body?
        };
        Ok(body.map(|body| Schema::Move { owner, option, index: None, body: Rc::new(body.schema) }))
    }
}

fn at(parts: &[Shape], places: &[usize]) -> Vec<Shape> {
    places.iter().map(|&place| parts[place].clone()).collect()
}

fn others(count: usize, places: &[usize]) -> Vec<usize> {
    (0..count).filter(|place| !places.contains(place)).collect()
}

/// Some items of each list, at least one in all, and the fewest first.
fn choices<'a>(lost: &'a [usize], gained: &'a [usize]) -> impl Iterator<Item = [Vec<usize>; 2]> + 'a {
    let sizes = (1..=2 * MOST_CHOSEN).flat_map(|total| (0..=total).rev().map(move |taken| (taken, total - taken)));
    sizes.filter(|&(taken, given)| taken.max(given) <= MOST_CHOSEN).flat_map(move |(taken, given)| {
        subsets(lost, taken).flat_map(move |taken| subsets(gained, given).map(move |given| [taken.clone(), given]))
    })
}

fn subsets<T: Clone>(items: &[T], size: usize) -> Box<dyn Iterator<Item = Vec<T>> + '_> {
    let Some(smaller) = size.checked_sub(1) else { return Box::new(std::iter::once(Vec::new())) };
    Box::new((0..items.len()).flat_map(move |first| {
        subsets(&items[first + 1..], smaller).map(move |rest| [&items[first..=first], &rest].concat())
    }))
}

/// Every order of a few places, the given one first. Of many, only that one.
fn orders(places: &[usize]) -> Vec<Vec<usize>> {
    if !(2..=MOST_CHOSEN).contains(&places.len()) {
        return vec![places.to_vec()];
    }
    let with_first = |first: usize| {
        let rest = [&places[..first], &places[first + 1..]].concat();
        orders(&rest).into_iter().map(move |order| [&places[first..=first], &order].concat())
    };
    (0..places.len()).flat_map(with_first).collect()
}
