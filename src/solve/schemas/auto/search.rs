//! The order in which things are tried, and when the search gives up.

use std::collections::BTreeSet;
use std::rc::Rc;

use indexmap::IndexSet;

use super::cases::{Case, joined};
use super::cover::{Cover, Table, at_point};
use super::groups::{Group, Point, groups};
use super::guard::Guard;
use super::numbers::tidy_shape;
use super::questions::Questions;
use super::rules::Rules;
use super::steps::{By, Step};
use super::ways::{Form, Lister, Move, Side, Way, knowing};
use crate::graph::walk::deeper;
use crate::solve::schemas::compose::Proved;
use crate::strategy::variables::{Variables, in_formula, in_shape};
use crate::trusted::arithmetic::{Formula, Number, Operator, Variable};
use crate::trusted::budget::{Limit, Resource};
use crate::trusted::game::{Clause, GameError, Parameter, Player, Shape, Sort};
use crate::trusted::induction::{Facts, Goal, Reply, Schema, TheoremId};
use crate::trusted::kernel::{Kernel, Kind};

/// After its first round, the search may take this many steps.
const ROOM_FOR_LATER_ROUNDS: u64 = 1_500_000;

/// How many dituples may lie beneath a move, one within another.
const DEEPEST: u32 = 3;

/// How many single points of one goal may be left to the finite solver.
const MOST_BASE_CASES: usize = 6;

/// How many forms of a game are moved in, besides the game itself.
const MOST_FORMS_MOVED_IN: usize = 3;

/// What a search may use.
#[derive(Clone)]
pub struct Known {
    /// The proved theorems in scope, one for each part.
    pub earlier: Rc<[TheoremId]>,
    /// The parts of the theorem in hand.
    pub own: Vec<TheoremId>,
    /// Its parameters, as the variables in the goal.
    pub parameters: Vec<Parameter>,
    pub decreasing: Option<Vec<Number>>,
    /// What another search in this theorem has found to fall. One measure must serve both, so it is tried first.
    pub earlier_measure: Option<Vec<Number>>,
    pub hypotheses: Vec<Goal>,
}

pub enum Outcome {
    /// With the measure that falls, if it has needed one.
    Found {
        schema: Schema,
        measure: Option<Vec<Number>>,
    },
    /// The goal is false at these numbers.
    False(Point),
    Stuck(Stuck),
}

/// Where a search got no further.
#[derive(Clone, Debug, Default)]
pub struct Stuck {
    /// The options that it found no answer to, and whose they are.
    pub option: Option<(Player, Shape)>,
    /// The least numbers at which it found none.
    pub numbers: Point,
}

enum Stop {
    Stuck(Stuck),
    Game(GameError),
}

impl<E: Into<GameError>> From<E> for Stop {
    fn from(error: E) -> Stop {
        Stop::Game(error.into())
    }
}

/// `None` if it got stuck.
fn attempt<T>(result: Result<T, Stop>) -> Result<Option<T>, Stop> {
    match result {
        Err(Stop::Stuck(_)) => Ok(None),
        result => result.map(Some),
    }
}

pub fn search(kernel: &Kernel, known: &Known, facts: &Facts, goal: &Goal) -> Result<Outcome, GameError> {
    let questions = Questions::new(kernel);
    let rules = Rules::new(kernel, known)?;
    let mut search = Search { questions: &questions, known, rules, reported_depth: None, wants_depth: false };
    let (measures, mut stuck) = (measures(known), Stuck::default());
    if let Some(outcome) = search.round(facts, goal, (&measures[0], 0), Some(&mut stuck))? {
        return Ok(outcome);
    }
    let has_room = kernel.budget().allowance(Resource::Steps).0 > ROOM_FOR_LATER_ROUNDS;
    match kernel.budget().capped(ROOM_FOR_LATER_ROUNDS, || search.later_rounds(facts, goal, &measures, &mut stuck)).0 {
        Ok(Some(outcome)) => return Ok(outcome),
        Ok(None) => {}
        Err(GameError::Limit(Limit::Exhausted { .. })) if has_room => {}
        Err(error) => return Err(error),
    }
    questions.unanswered.get().map_or(Ok(Outcome::Stuck(stuck)), |limit| Err(limit.into()))
}

/// The sum of the numbers, that of all the parameters, and then the dictionary order that begins with each.
fn measures(known: &Known) -> Vec<Vec<Number>> {
    if let Some(given) = &known.decreasing {
        return vec![given.clone()];
    }
    let of_sorts = |sorts: &[Sort]| -> Vec<Number> {
        known.parameters.iter().filter(|own| sorts.contains(&own.sort)).map(|own| (&own.variable).into()).collect()
    };
    let (numbers, all) = (of_sorts(&[Sort::Number]), of_sorts(&[Sort::Number, Sort::Game]));
    let sums = [&numbers, &all]
        .map(|terms| terms.iter().cloned().reduce(|sum, term| Number::binary(Operator::Plus, sum, term)));
    let orders = (0..all.len()).map(|first| [&all[first..], &all[..first]].concat());
    let likely =
        known.earlier_measure.iter().cloned().chain(sums.into_iter().flatten().map(|sum| vec![sum])).chain(orders);
    let measures: IndexSet<Vec<Number>> = likely.collect();
    if measures.is_empty() { vec![Vec::new()] } else { measures.into_iter().collect() }
}

struct Search<'a> {
    questions: &'a Questions<'a>,
    known: &'a Known,
    rules: Rules<'a>,
    /// The depth of the outermost goals, in a round whose failure may be reported. That needs the least numbers.
    reported_depth: Option<u32>,
    /// Whether a deeper round could get further.
    wants_depth: bool,
}

impl<'a> Search<'a> {
    fn kernel(&self) -> &'a Kernel {
        self.questions.kernel
    }

    fn lister(&self) -> Lister<'_> {
        Lister { questions: self.questions, rules: &self.rules }
    }

    /// The other measures, and then each of them with more dituples beneath moves.
    fn later_rounds(
        &mut self,
        facts: &Facts,
        goal: &Goal,
        measures: &[Vec<Number>],
        stuck: &mut Stuck,
    ) -> Result<Option<Outcome>, GameError> {
        for depth in 0..=DEEPEST {
            for (place, measure) in measures.iter().enumerate().skip(usize::from(depth == 0)) {
                if place > 0 && !self.rules.has_used_measure.get() {
                    break;
                } else if let Some(outcome) =
                    self.round(facts, goal, (measure, depth), (place == 0).then_some(stuck))?
                {
                    return Ok(Some(outcome));
                }
            }
            if !std::mem::take(&mut self.wants_depth) {
                break;
            }
        }
        Ok(None)
    }

    /// `None` if it gets stuck, and then `report` is told where.
    fn round(
        &mut self,
        facts: &Facts,
        goal: &Goal,
        (measure, depth): (&[Number], u32),
        report: Option<&mut Stuck>,
    ) -> Result<Option<Outcome>, GameError> {
        self.rules.measure = measure.to_vec();
        self.reported_depth = report.is_some().then_some(depth);
        let result = self.prove(facts, goal, depth);
        match (result, report) {
            (Ok(schema), _) => {
                let measure = self.rules.has_used_measure.get().then(|| measure.to_vec());
                Ok(Some(Outcome::Found { schema, measure }))
            }
            (Err(Stop::Game(error)), _) => Err(error),
            (Err(Stop::Stuck(_)), None) => Ok(None),
            (Err(Stop::Stuck(stuck)), Some(report)) => {
                *report = stuck;
                Ok(self.false_point(facts, goal, &report.numbers)?.map(Outcome::False))
            }
        }
    }

    fn visible(&self, facts: &Facts, goal: &Goal) -> Variables {
        let mut visible: Variables = facts.formulas.iter().flat_map(in_formula).collect();
        visible.extend(self.known.parameters.iter().map(|parameter| parameter.variable.clone()));
        visible.extend(facts.options.iter().map(|fact| fact.0.clone()));
        for goal in self.rules.hypotheses().iter().chain([goal]) {
            visible.extend([&goal.source, &goal.target].into_iter().flat_map(in_shape));
        }
        visible
    }

    /// The visible variables that are numbers.
    fn numbers(&self, facts: &Facts, goal: &Goal) -> Vec<Variable> {
        let is_game = |variable: &Variable| {
            facts.options.iter().any(|fact| fact.0 == *variable)
                || self.known.parameters.iter().any(|own| own.sort == Sort::Game && own.variable == *variable)
        };
        self.visible(facts, goal).into_iter().filter(|variable| !is_game(variable)).collect()
    }

    /// The hypotheses may be false there too, so with them nothing is known.
    fn is_false(&self, goal: &Goal, point: &Point) -> Result<bool, GameError> {
        Ok(self.rules.hypotheses().is_empty() && self.questions.truth(goal, point)? == Some(false))
    }

    /// A small point at which the goal is false, or else the one where the search got stuck, if it is false there.
    fn false_point(&self, facts: &Facts, goal: &Goal, stuck: &Point) -> Result<Option<Point>, GameError> {
        let variables = self.numbers(facts, goal);
        let mut points = self.questions.samples(&variables, &facts.formulas)?;
        let stuck: Point = stuck.iter().filter(|entry| variables.contains(&entry.0)).cloned().collect();
        points.extend(Some(stuck).filter(|stuck| !stuck.is_empty() && stuck.len() == variables.len()));
        points.sort();
        for point in points {
            match self.questions.truth(goal, &point)?.filter(|_| self.rules.hypotheses().is_empty()) {
                Some(true) => {}
                Some(false) => return Ok(Some(point)),
                None => break,
            }
        }
        Ok(None)
    }

    fn prove(&mut self, facts: &Facts, goal: &Goal, depth: u32) -> Result<Schema, Stop> {
        let goal = &Goal { kind: goal.kind, source: tidy_shape(&goal.source), target: tidy_shape(&goal.target) };
        let lister = self.lister();
        let forms =
            [lister.forms(facts, &goal.source, Side::Source)?, lister.forms(facts, &goal.target, Side::Target)?];
        let mut table = Table::new(self.questions, &facts.formulas, self.numbers(facts, goal))?;
        table.ways = lister.between(facts, goal.kind, &forms[0], &forms[1])?;
        if let Some(schema) = attempt(self.covered(facts, &mut table, false))? {
            return Ok(schema);
        }
        let found = deeper(|| match goal.kind {
            Kind::Arrow => self.second_player(facts, goal, &forms, depth),
            Kind::Cross => self.first_player(facts, goal, &forms, table, depth),
        });
        let is_closed = in_shape(&goal.source).is_empty() && in_shape(&goal.target).is_empty();
        match found {
            Err(stuck @ Stop::Stuck(_)) if is_closed => self.questions.strategy(goal, &Point::new())?.ok_or(stuck),
            found => found,
        }
    }

    fn covered(&self, facts: &Facts, table: &mut Table, wants_least: bool) -> Result<Schema, Stop> {
        match table.cover(self.questions, wants_least)? {
            Cover::Whole(ways) => joined(self.questions, facts, &ways)?.ok_or_else(|| Stop::Stuck(Stuck::default())),
            Cover::Misses(numbers) => Err(Stop::Stuck(Stuck { option: None, numbers })),
            Cover::Unknown => Err(Stop::Stuck(Stuck::default())),
        }
    }

    /// A dituple, for the goal as it is or else for the simplest that earlier theorems make of it.
    fn second_player(
        &mut self,
        facts: &Facts,
        goal: &Goal,
        forms: &[Vec<Form>; 2],
        depth: u32,
    ) -> Result<Schema, Stop> {
        let stuck = match self.dituple(facts, goal, depth) {
            Err(stuck @ Stop::Stuck(_)) => stuck,
            found => return found,
        };
        let mut simplest = Vec::new();
        for forms in forms {
            let mut usable = Vec::new();
            for form in forms {
                if self.questions.plainly_entails(&facts.formulas, &form.guard.formula())? {
                    usable.push(form.clone());
                }
            }
            simplest.push(usable.swap_remove(self.lister().simplest(&usable)));
        }
        let (source, target) = (&simplest[0], &simplest[1]);
        if source.steps.is_empty() && target.steps.is_empty() {
            return Err(stuck);
        }
        let inner = Goal::arrow(Shape::sum(&source.parts), Shape::sum(&target.parts));
        let Some(schema) = attempt(self.dituple(facts, &inner, depth))? else { return Err(stuck) };
        let steps = [&source.steps[..], &[Step { goal: inner, by: By::Schema(schema) }], &target.steps].concat();
        joined(self.questions, facts, &[Way { guard: Guard::default(), steps, options: None }])?.ok_or(stuck)
    }

    fn dituple(&mut self, facts: &Facts, goal: &Goal, depth: u32) -> Result<Schema, Stop> {
        let mut replies_for = |owner: Player| {
            self.replies(facts, goal, (goal.right_moves_in(owner), owner), depth, |search, facts, option| {
                search.prove(facts, &goal.after_right_moves(owner, option.clone()), depth)
            })
        };
        Ok(Schema::Dituple([replies_for(Player::Left)?, replies_for(Player::Right)?]))
    }

    /// Something for each of `owner`'s clauses in `game`. The clauses of a group share it, beneath a `choose` that
    /// only gives the group's names their values.
    fn replies(
        &mut self,
        facts: &Facts,
        goal: &Goal,
        (game, owner): (&Shape, Player),
        depth: u32,
        mut answer: impl FnMut(&mut Self, &Facts, &Shape) -> Result<Schema, Stop>,
    ) -> Result<Vec<Reply>, Stop> {
        let games = self.kernel().games();
        let clauses = games.simple_clauses(game, owner)?;
        self.questions.spend(clauses.len() as u64)?;
        let mut possible: Vec<(usize, Clause)> = Vec::new();
        for (place, clause) in clauses.iter().enumerate() {
            if self.questions.may_hold(&facts.within(&clause.qualifiers).formulas)? {
                possible.push((place, clause.clone()));
            }
        }
        let mut replies: Vec<Reply> =
            clauses.into_iter().map(|clause| Reply { clause, body: Schema::Impossible }).collect();
        for group in groups(games, possible, &self.visible(facts, goal))? {
            let options = facts.within(&group.members[0].clause.qualifiers).options;
            let inside = Facts { options, ..knowing(facts, &group.guard()) };
            let body = match answer(self, &inside, &group.option) {
                Err(Stop::Stuck(stuck)) => {
                    let body = if depth > 0 { self.clause_by_clause(&inside, &group, &mut answer)? } else { None };
                    body.ok_or_else(|| Stop::Stuck(Stuck { option: Some((owner, group.option.clone())), ..stuck }))?
                }
                body => body?,
            };
            let body = Rc::new(body);
            for member in group.members {
                let equations =
                    group.names.iter().zip(&member.numbers).map(|(name, value)| Formula::equal(&name.into(), value));
                replies[member.place].body = match group.names[..] {
                    [] => Schema::clone(&body),
                    _ => Schema::Choose(group.names.clone(), Formula::all(equations), body.clone()),
                };
            }
        }
        Ok(replies)
    }

    /// For a group whose clauses need dituples of different kinds.
    fn clause_by_clause(
        &mut self,
        facts: &Facts,
        group: &Group,
        answer: &mut impl FnMut(&mut Self, &Facts, &Shape) -> Result<Schema, Stop>,
    ) -> Result<Option<Schema>, Stop> {
        if group.cases.len() == 1 || !group.hidden.is_empty() {
            return Ok(None);
        }
        let mut ways = Vec::new();
        for case in &group.cases {
            let Some(schema) = attempt(answer(self, &knowing(facts, case), &group.option))? else { return Ok(None) };
            // Nothing is joined to it, so its goal is never read.
            let step = Step { goal: Goal::arrow(Shape::ZERO, Shape::ZERO), by: By::Schema(schema) };
            ways.push(Way { guard: case.clone(), steps: vec![step], options: None });
        }
        Ok(joined(self.questions, facts, &ways)?)
    }

    /// Moves in the simplest forms come first, since they give the shortest conditions.
    fn first_player(
        &mut self,
        facts: &Facts,
        goal: &Goal,
        forms: &[Vec<Form>; 2],
        mut table: Table,
        depth: u32,
    ) -> Result<Schema, Stop> {
        let (lister, visible) = (self.lister(), self.visible(facts, goal));
        let mut moves = Vec::new();
        let mut stuck = Stuck::default();
        for is_last_try in [false, true] {
            for (owner, own, others) in [(Player::Left, &forms[1], &forms[0]), (Player::Right, &forms[0], &forms[1])] {
                let simplest = lister.simplest(own);
                for (_, form) in own
                    .iter()
                    .enumerate()
                    .take(1 + MOST_FORMS_MOVED_IN)
                    .filter(|(place, _)| (*place == simplest) != is_last_try)
                {
                    for first in lister.moves(facts, &visible, form, owner)? {
                        table.ways.extend(lister.after(facts, goal, &first, others)?);
                        moves.push(first);
                    }
                }
            }
            match self.covered(facts, &mut table, is_last_try && self.reported_depth == Some(depth)) {
                Err(Stop::Stuck(here)) => stuck = here,
                found => return found,
            }
        }
        let Some(depth) = depth.checked_sub(1) else {
            self.wants_depth = true;
            return Err(Stop::Stuck(stuck));
        };
        match self.by_match(facts, goal, depth)? {
            Some(schema) => Ok(schema),
            None => self.point_by_point(facts, goal, moves, table, depth),
        }
    }

    /// At each point that is missed, tries a move to a dituple, and failing that the finite solver.
    fn point_by_point(
        &mut self,
        facts: &Facts,
        goal: &Goal,
        mut moves: Vec<Move>,
        mut table: Table,
        depth: u32,
    ) -> Result<Schema, Stop> {
        let in_goal: Variables = [&goal.source, &goal.target].into_iter().flat_map(in_shape).collect();
        let mut base_cases: Vec<Stuck> = Vec::new();
        loop {
            let stuck = match self.covered(
                facts,
                &mut table,
                base_cases.is_empty() && self.reported_depth == Some(depth + 1),
            ) {
                Err(Stop::Stuck(stuck)) => stuck,
                found => return found,
            };
            let point = &stuck.numbers;
            if !table.points().any(|known| known == point) || self.is_false(goal, point)? {
                return Err(Stop::Stuck(stuck));
            }
            if let Some(way) = self.move_to_dituple(facts, goal, point, (&mut moves, &mut table), depth)? {
                table.ways.push(way);
                continue;
            }
            let own =
                |point: &Point| -> Point { point.iter().filter(|entry| in_goal.contains(&entry.0)).cloned().collect() };
            let missed: BTreeSet<Point> = table.missed(self.questions)?.into_iter().map(own).collect();
            let are_few = base_cases.len() + missed.len() <= MOST_BASE_CASES;
            let (own, strategy) = (own(point), if are_few { self.questions.strategy(goal, point)? } else { None });
            base_cases.push(stuck);
            let Some(schema) = strategy else { return Err(Stop::Stuck(base_cases.swap_remove(0))) };
            let steps = vec![Step { goal: goal.clone(), by: By::Schema(schema) }];
            table.ways.push(Way { guard: Guard(at_point(&own)), steps, options: None });
        }
    }

    /// A way that is right at the point. Each move is tried once, and then struck off.
    fn move_to_dituple(
        &mut self,
        facts: &Facts,
        goal: &Goal,
        point: &Point,
        (moves, table): (&mut Vec<Move>, &mut Table),
        depth: u32,
    ) -> Result<Option<Way>, Stop> {
        let mut unsettled = Guard::default();
        for way in table.best_ways(self.questions)? {
            let case = Case::of(self.questions, &way)?;
            if case.witnesses.is_empty() {
                unsettled = unsettled.with(&Guard(vec![case.guard.formula().negated()]));
            }
        }
        let mut place = 0;
        while let Some(first) = moves.get(place) {
            let rest = goal.after_left_moves(first.owner, first.option.clone());
            if !first.options.witnesses().is_empty()
                || !self.questions.holds(&first.guard.formula(), point)?
                || self.is_false(&rest, point)?
            {
                place += 1;
                continue;
            }
            let first = moves.remove(place);
            for guard in [Guard::default(), unsettled.clone()].iter().take(if unsettled.0.is_empty() { 1 } else { 2 }) {
                let inside = knowing(facts, &first.guard.with(guard));
                if self.questions.holds(&guard.formula(), point)?
                    && self.false_point(&inside, &rest, &Point::new())?.is_none()
                    && let Some(schema) = attempt(self.prove(&inside, &rest, depth))?
                {
                    return Ok(Some(first.then(goal, guard, vec![Step { goal: rest, by: By::Schema(schema) }])));
                }
            }
        }
        Ok(None)
    }

    /// Cases on the first move of a hypothesis, or of its reply to an option that the facts name.
    fn by_match(&mut self, facts: &Facts, goal: &Goal, depth: u32) -> Result<Option<Schema>, Stop> {
        for Proved { schema, goal: cross } in self.subjects(facts) {
            let mut branches_for = |owner: Player| {
                self.replies(facts, goal, (cross.left_moves_in(owner), owner), depth, |search, facts, option| {
                    search.rules.assume(search.kernel().games(), &cross.after_left_moves(owner, option.clone()))?;
                    let found = search.prove(facts, goal, depth);
                    search.rules.retract();
                    found
                })
            };
            if let Some(left) = attempt(branches_for(Player::Left))?
                && let Some(right) = attempt(branches_for(Player::Right))?
            {
                return Ok(Some(Schema::Match { subject: Rc::new(schema), cross, branches: [left, right] }));
            }
        }
        Ok(None)
    }

    fn subjects(&self, facts: &Facts) -> Vec<Proved> {
        let mut subjects = Vec::new();
        for (index, hypothesis) in self.rules.hypotheses().iter().enumerate() {
            let whole = Proved { schema: Schema::Hypothesis(index), goal: hypothesis.clone() };
            if hypothesis.kind == Kind::Cross {
                subjects.push(whole);
                continue;
            }
            for (option, owner, parent) in &facts.options {
                let (option, parent) = (Shape::Variable(option.clone()), Shape::Variable(parent.clone()));
                if *hypothesis.right_moves_in(*owner) == parent {
                    let goal = Goal::arrow(parent.clone(), parent).after_right_moves(*owner, option.clone());
                    let schema = Schema::Move { owner: *owner, option, index: None, body: Rc::new(Schema::Identity) };
                    let copied = Proved { schema, goal };
                    subjects.push(if *owner == Player::Left {
                        copied.then(whole.clone())
                    } else {
                        whole.clone().then(copied)
                    });
                }
            }
        }
        subjects
    }
}
