//! Lists the ways to prove a goal: replace summands by theorems, perhaps move once, and end at a theorem or the copycat.

use std::rc::Rc;

use super::groups::{Group, at_known_options, groups};
use super::guard::Guard;
use super::numbers::tidy_shape;
use super::questions::Questions;
use super::rules::Rules;
use super::steps::{By, Step, length};
use crate::solve::schemas::compose::{between, summands};
use crate::strategy::variables::Variables;
use crate::trusted::game::{FamilyId, GameError, Games, Player, Shape};
use crate::trusted::induction::{Facts, Goal};
use crate::trusted::kernel::Kind;

/// A game is rewritten into no more forms than this.
const MOST_FORMS: usize = 16;

/// Two lists of summands are paired off in no more ways than this.
const MOST_PAIRINGS: usize = 8;

/// No more of a summand's options are tried as moves.
const MOST_MOVES: usize = 64;

#[derive(Clone)]
pub struct Way {
    pub guard: Guard,
    pub steps: Vec<Step>,
    /// The options that its move is one of. The way is right if some values of their witnesses meet the guard.
    pub options: Option<Rc<Group>>,
}

impl Way {
    pub fn cost(&self) -> usize {
        4 * length(&self.steps) + self.guard.0.len()
    }
}

/// The two games of a goal.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Side {
    Source,
    Target,
}

/// What may be put for a game: one no worse for Left in the source, or one no better in the target.
#[derive(Clone)]
pub struct Form {
    pub parts: Vec<Shape>,
    pub guard: Guard,
    /// From the source to this, or from this to the target.
    pub steps: Vec<Step>,
}

/// A first move in some form of one of the games.
pub struct Move {
    pub owner: Player,
    pub options: Rc<Group>,
    /// The whole game after it.
    pub option: Shape,
    pub guard: Guard,
    form: Form,
}

impl Move {
    /// The way that makes this move and then takes these steps.
    pub fn then(&self, goal: &Goal, guard: &Guard, steps: Vec<Step>) -> Way {
        let (by, game) =
            (By::Move { owner: self.owner, option: self.option.clone(), steps }, Shape::sum(&self.form.parts));
        let steps = match self.owner {
            Player::Left => {
                [&[Step { goal: Goal { target: game, ..goal.clone() }, by }], &self.form.steps[..]].concat()
            }
            Player::Right => {
                [&self.form.steps[..], &[Step { goal: Goal { source: game, ..goal.clone() }, by }]].concat()
            }
        };
        Way { guard: self.guard.with(guard), steps, options: Some(self.options.clone()) }
    }
}

pub struct Lister<'a> {
    pub questions: &'a Questions<'a>,
    pub rules: &'a Rules<'a>,
}

impl Lister<'_> {
    fn games(&self) -> &Games {
        self.questions.kernel.games()
    }

    /// The game itself, and then what theorems make of it, the simplest first.
    pub fn forms(&self, facts: &Facts, game: &Shape, side: Side) -> Result<Vec<Form>, GameError> {
        let mut pending = vec![Form { parts: summands(game), guard: Guard::default(), steps: Vec::new() }];
        let mut forms: Vec<Form> = Vec::new();
        let rank = |form: &Form| (weight(self.games(), &form.parts), form.steps.len());
        while forms.len() < MOST_FORMS
            && let Some(simplest) = (0..pending.len()).min_by_key(|&place| rank(&pending[place]))
        {
            let form = pending.remove(simplest);
            let serves = |known: &Form| {
                is_reordering(&known.parts, &form.parts) && known.guard.0.iter().all(|part| form.guard.0.contains(part))
            };
            let here = knowing(facts, &form.guard);
            if !forms.iter().any(serves) && (forms.is_empty() || self.questions.may_hold(&here.formulas)?) {
                pending.extend(self.rewritten(&here, &form, side)?);
                forms.push(form);
            }
        }
        forms[1..].sort_by_key(rank);
        Ok(forms)
    }

    /// The simplest of some forms, the game itself among them.
    pub fn simplest(&self, forms: &[Form]) -> usize {
        (0..forms.len()).min_by_key(|&place| weight(self.games(), &forms[place].parts)).unwrap_or(0)
    }

    fn rewritten(&self, facts: &Facts, form: &Form, side: Side) -> Result<Vec<Form>, GameError> {
        let mut sides = [None, None];
        sides[side as usize] = Some(&form.parts[..]);
        let mut forms = Vec::new();
        for instance in self.rules.instances(self.questions, facts, Kind::Arrow, sides)? {
            let places = &instance.places[side as usize];
            let mut parts = without(&form.parts, places);
            let first = places.iter().copied().min().unwrap_or(0);
            let put = if side == Side::Source { &instance.goal.target } else { &instance.goal.source };
            parts.splice(first..first, summands(put));
            let by = By::Reason(instance.reason);
            let steps = match side {
                Side::Source => {
                    [&form.steps[..], &[Step { goal: between(Kind::Arrow, &form.parts, &parts), by }]].concat()
                }
                Side::Target => {
                    [&[Step { goal: between(Kind::Arrow, &parts, &form.parts), by }], &form.steps[..]].concat()
                }
            };
            forms.push(Form { parts, guard: form.guard.with(&instance.guard), steps });
        }
        Ok(forms)
    }

    /// The ways that make no move.
    pub fn between(
        &self,
        facts: &Facts,
        kind: Kind,
        sources: &[Form],
        targets: &[Form],
    ) -> Result<Vec<Way>, GameError> {
        let mut ways = Vec::new();
        for (place, source) in sources.iter().enumerate() {
            for target in targets.iter().take((2 * MOST_FORMS).div_ceil(place + 1)) {
                let so_far = source.guard.with(&target.guard);
                let goal = between(kind, &source.parts, &target.parts);
                for (guard, by) in self.endings(&knowing(facts, &so_far), kind, &source.parts, &target.parts)? {
                    let steps = [&source.steps[..], &[Step { goal: goal.clone(), by }], &target.steps].concat();
                    ways.push(Way { guard: so_far.with(&guard), steps, options: None });
                }
            }
        }
        self.questions.spend(ways.len() as u64)?;
        Ok(ways)
    }

    /// Single steps from some summands to others.
    fn endings(
        &self,
        facts: &Facts,
        kind: Kind,
        sources: &[Shape],
        targets: &[Shape],
    ) -> Result<Vec<(Guard, By)>, GameError> {
        let mut endings = Vec::new();
        if kind == Kind::Arrow {
            endings.extend(self.pairings(sources, targets)?.into_iter().map(|guard| (guard, By::Reordering)));
        }
        for instance in self.rules.instances(self.questions, facts, kind, [Some(sources), Some(targets)])? {
            let [taken, given] = &instance.places;
            for guard in self.pairings(&without(sources, taken), &without(targets, given))? {
                endings.push((instance.guard.with(&guard), By::Reason(instance.reason.clone())));
            }
        }
        Ok(endings)
    }

    /// The conditions under which each summand is 0, or is the same as one of its own on the other side.
    fn pairings(&self, sources: &[Shape], targets: &[Shape]) -> Result<Vec<Guard>, GameError> {
        let mut pending = vec![(Guard::default(), sources, targets.to_vec())];
        let mut guards = Vec::new();
        let mut tries = MOST_PAIRINGS * (1 + sources.len() + targets.len());
        while tries > 0
            && guards.len() < MOST_PAIRINGS
            && let Some((guard, sources, targets)) = pending.pop()
        {
            tries -= 1;
            self.questions.spend(1)?;
            let same =
                |a: &Shape, b: &Shape| self.games().same_shapes(a, b).map(|same| guard.clone().and(&same).usable());
            match (sources.split_first(), targets.split_first()) {
                (None, None) => guards.push(guard),
                (None, Some((target, rest))) => {
                    pending.extend(same(target, &Shape::ZERO)?.map(|guard| (guard, sources, rest.to_vec())))
                }
                (Some((source, rest)), _) => {
                    if let Some(place) = targets.iter().position(|target| target == source) {
                        pending.push((guard, rest, without(&targets, &[place])));
                        continue;
                    }
                    pending.extend(same(source, &Shape::ZERO)?.map(|guard| (guard, rest, targets.clone())));
                    for (place, target) in targets.iter().enumerate().rev() {
                        pending.extend(same(source, target)?.map(|guard| (guard, rest, without(&targets, &[place]))));
                    }
                }
            }
        }
        Ok(guards)
    }

    /// The moves that take one of `owner`'s options in a form.
    pub fn moves(
        &self,
        facts: &Facts,
        visible: &Variables,
        form: &Form,
        owner: Player,
    ) -> Result<Vec<Move>, GameError> {
        let games = self.games();
        let mut moves = Vec::new();
        for (place, part) in form.parts.iter().enumerate() {
            let mut clauses = Vec::new();
            for clause in games.simple_clauses(part, owner)?.into_iter().take(MOST_MOVES) {
                clauses.extend(at_known_options(games, facts, clause)?);
            }
            for group in groups(games, clauses.into_iter().enumerate().collect(), visible)? {
                let option = tidy_shape(&Shape::sum(
                    form.parts[..place].iter().chain([&group.option]).chain(&form.parts[place + 1..]),
                ));
                if let Some(guard) = form.guard.with(&group.guard()).usable() {
                    moves.push(Move { owner, options: Rc::new(group), option, guard, form: form.clone() });
                }
            }
        }
        Ok(moves)
    }

    /// The ways that begin with a move. `others` are the forms of the game that it is not made in.
    pub fn after(&self, facts: &Facts, goal: &Goal, first: &Move, others: &[Form]) -> Result<Vec<Way>, GameError> {
        let here = knowing(facts, &first.guard);
        let ways = match first.owner {
            Player::Left => {
                self.between(&here, Kind::Arrow, others, &self.forms(&here, &first.option, Side::Target)?)?
            }
            Player::Right => {
                self.between(&here, Kind::Arrow, &self.forms(&here, &first.option, Side::Source)?, others)?
            }
        };
        Ok(ways.into_iter().map(|way| first.then(goal, &way.guard, way.steps)).collect())
    }
}

pub fn knowing(facts: &Facts, guard: &Guard) -> Facts {
    Facts { formulas: [&facts.formulas[..], &guard.0].concat(), options: facts.options.clone() }
}

fn without(parts: &[Shape], places: &[usize]) -> Vec<Shape> {
    parts.iter().enumerate().filter(|(place, _)| !places.contains(place)).map(|(_, part)| part.clone()).collect()
}

fn is_reordering(a: &[Shape], b: &[Shape]) -> bool {
    let count = |parts: &[Shape], wanted: &Shape| parts.iter().filter(|&part| part == wanted).count();
    a.len() == b.len() && a.iter().all(|part| count(a, part) == count(b, part))
}

/// Orders sums by their hardest summands. A family is likely to be harder than those above it, and than the literals.
fn weight(games: &Games, parts: &[Shape]) -> Vec<(u8, Option<FamilyId>, bool)> {
    let of_part = |part: &Shape| {
        let (inner, is_negative) = if let Shape::Negative(inner) = part { (&**inner, true) } else { (part, false) };
        match *inner {
            Shape::Closed(_) => (0, None, false),
            Shape::Call(family, _) if games.family(family).literals().is_some() => (1, None, is_negative),
            Shape::Call(family, _) => (3, Some(family), is_negative),
            _ => (2, None, is_negative),
        }
    };
    let mut weights: Vec<_> = parts.iter().map(of_part).collect();
    weights.sort_by(|a, b| b.cmp(a));
    weights
}
