//! The theorems and hypotheses that a search may use, and their instances that fit some summands.

use std::cell::Cell;

use super::guard::Guard;
use super::numbers::{tidy_argument, tidy_shape};
use super::questions::Questions;
use super::search::Known;
use crate::solve::schemas::compose::{Proved, summands};
use crate::strategy::matching::Match;
use crate::strategy::variables::in_number;
use crate::trusted::arithmetic::{Comparison, Formula, Number};
use crate::trusted::game::{Argument, GameError, Games, Parameter, Shape, Sort};
use crate::trusted::induction::{Facts, Goal, Schema, Statement, Substitution, TheoremId};
use crate::trusted::kernel::{Kernel, Kind};

/// A rule is tried at no more choices of the summands of one game.
const MOST_CHOICES: usize = 60;

#[derive(Clone, Copy)]
enum Origin {
    Earlier(TheoremId),
    Own(TheoremId),
    Hypothesis(usize),
    Unit,
    Counit,
}

pub struct Rule {
    origin: Origin,
    /// Its parameters are variables of its own.
    statement: Statement,
    is_negated: bool,
    /// The conclusion, or its negative.
    pattern: Goal,
}

/// A rule at some arguments.
pub struct Instance {
    pub guard: Guard,
    /// The rule's own conclusion, with its proof.
    pub reason: Proved,
    /// That conclusion, or its negative.
    pub goal: Goal,
    /// The places of the summands that it stands for, in the source and in the target.
    pub places: [Vec<usize>; 2],
}

pub struct Rules<'a> {
    known: &'a Known,
    rules: Vec<Rule>,
    hypotheses: Vec<Goal>,
    pub measure: Vec<Number>,
    /// Whether another measure could make a difference.
    pub has_used_measure: Cell<bool>,
}

fn negative(games: &Games, goal: &Goal) -> Result<Goal, GameError> {
    Ok(Goal { kind: goal.kind, source: games.negated(&goal.target)?, target: games.negated(&goal.source)? })
}

fn bare(parameters: Vec<Parameter>, conclusion: Goal) -> Statement {
    Statement { name: "".into(), parameters, condition: Formula::constant(true), hypotheses: Vec::new(), conclusion }
}

impl<'a> Rules<'a> {
    pub fn new(kernel: &Kernel, known: &'a Known) -> Result<Self, GameError> {
        let games = kernel.games();
        let mut rules = Rules {
            known,
            rules: Vec::new(),
            hypotheses: Vec::new(),
            measure: Vec::new(),
            has_used_measure: Cell::new(false),
        };
        for hypothesis in &known.hypotheses {
            rules.assume(games, hypothesis)?;
        }
        let own = known.own.iter().map(|&id| (id, Origin::Own(id)));
        for (id, origin) in own.chain(known.earlier.iter().map(|&id| (id, Origin::Earlier(id)))) {
            let (statement, mut renaming) = (kernel.statement(id), Substitution::total(games));
            let parameters = statement.parameters.iter().map(|old| renaming.rename(&old.variable, old.sort)).collect();
            rules.add(games, origin, Statement { parameters, ..renaming.statement(statement)? })?;
        }
        let variable = games.fresh_variable(&"G".into());
        let (game, parameters) = (Shape::Variable(variable.clone()), vec![Parameter { variable, sort: Sort::Game }]);
        let opposite = games.negated(&game)?;
        for (origin, pattern) in [
            (Origin::Unit, Goal::arrow(Shape::ZERO, Shape::sum([&game, &opposite]))),
            (Origin::Counit, Goal::arrow(Shape::sum([&opposite, &game]), Shape::ZERO)),
        ] {
            rules.rules.push(Rule {
                origin,
                statement: bare(parameters.clone(), pattern.clone()),
                is_negated: false,
                pattern,
            });
        }
        Ok(rules)
    }

    fn add(&mut self, games: &Games, origin: Origin, statement: Statement) -> Result<(), GameError> {
        for (is_negated, pattern) in
            [(false, statement.conclusion.clone()), (true, negative(games, &statement.conclusion)?)]
        {
            self.rules.push(Rule { origin, statement: statement.clone(), is_negated, pattern });
        }
        Ok(())
    }

    pub fn hypotheses(&self) -> &[Goal] {
        &self.hypotheses
    }

    pub fn assume(&mut self, games: &Games, hypothesis: &Goal) -> Result<(), GameError> {
        self.hypotheses.push(hypothesis.clone());
        self.add(games, Origin::Hypothesis(self.hypotheses.len() - 1), bare(Vec::new(), hypothesis.clone()))
    }

    /// Forgets the latest hypothesis.
    pub fn retract(&mut self) {
        self.hypotheses.pop();
        self.rules.retain(|rule| !matches!(rule.origin, Origin::Hypothesis(index) if index == self.hypotheses.len()));
    }

    /// The instances of this kind that have some of the given summands on each side. A side that is `None` is left open.
    pub fn instances(
        &self,
        questions: &Questions,
        facts: &Facts,
        kind: Kind,
        sides: [Option<&[Shape]>; 2],
    ) -> Result<Vec<Instance>, GameError> {
        let games = questions.kernel.games();
        let mut instances = Vec::new();
        for rule in self.rules.iter().filter(|rule| rule.pattern.kind == kind) {
            let patterns = [&rule.pattern.source, &rule.pattern.target];
            let [sources, targets] = [0, 1].map(|side| match sides[side] {
                Some(parts) => choices(games, &summands(patterns[side]), parts),
                None => vec![Vec::new()],
            });
            for places in sources.iter().flat_map(|taken| targets.iter().map(move |given| [taken, given])) {
                if places.iter().all(|places| places.is_empty()) {
                    continue;
                }
                questions.spend(2)?;
                let chosen = [0, 1]
                    .map(|side| sides[side].map(|parts| Shape::sum(places[side].iter().map(|&place| &parts[place]))));
                let mut matches = vec![Match::of_arguments(games, &rule.statement.parameters)];
                for (pattern, shape) in patterns.iter().zip(&chosen) {
                    if let Some(shape) = shape {
                        let further = matches.into_iter().map(|found| found.shape(pattern, shape));
                        matches = further.collect::<Result<Vec<_>, _>>()?.concat();
                    }
                }
                for found in matches {
                    let Some(arguments) = found.solution().into_iter().collect::<Option<Vec<_>>>() else { continue };
                    let instance = self.instance(questions, facts, rule, &arguments, &chosen)?;
                    instances.extend(instance.map(|instance| Instance { places: places.map(Vec::clone), ..instance }));
                }
            }
        }
        Ok(instances)
    }

    fn instance(
        &self,
        questions: &Questions,
        facts: &Facts,
        rule: &Rule,
        arguments: &[Argument],
        chosen: &[Option<Shape>; 2],
    ) -> Result<Option<Instance>, GameError> {
        let games = questions.kernel.games();
        let arguments: Vec<Argument> = arguments.iter().map(tidy_argument).collect();
        let mut substitution = Substitution::partial(games);
        let mut guard = Guard::default();
        for (parameter, argument) in rule.statement.parameters.iter().zip(&arguments) {
            substitution = substitution.with(&parameter.variable, argument.clone());
            if let Argument::Number(number) = argument {
                guard = guard.and(&number.natural());
            }
        }
        let Statement { condition, hypotheses, conclusion, .. } = substitution.statement(&rule.statement)?;
        let conclusion =
            Goal { source: tidy_shape(&conclusion.source), target: tidy_shape(&conclusion.target), ..conclusion };
        let goal = if rule.is_negated { negative(games, &conclusion)? } else { conclusion.clone() };
        guard = guard.and(&condition);
        for (own, shape) in [&goal.source, &goal.target].into_iter().zip(chosen) {
            if let Some(shape) = shape {
                guard = guard.and(&games.same_shapes(own, shape)?);
            }
        }
        let mut proofs = Vec::new();
        for wanted in &hypotheses {
            let Some((proof, condition)) = self.at_hand(games, wanted)? else { return Ok(None) };
            proofs.push(proof);
            guard = guard.and(&condition);
        }
        let Some(mut guard) = guard.usable() else { return Ok(None) };
        if let Origin::Own(id) = rule.origin {
            let smaller = self.smaller(questions, &facts.and(guard.formula()), id, &arguments)?;
            guard = guard.and(&smaller);
        }
        let schema = match (rule.origin, &arguments[..]) {
            (Origin::Earlier(theorem) | Origin::Own(theorem), _) => Schema::Theorem { theorem, arguments, proofs },
            (Origin::Hypothesis(index), _) => Schema::Hypothesis(index),
            (Origin::Unit, [Argument::Game(game)]) => Schema::Unit(game.clone()),
            (Origin::Counit, [Argument::Game(game)]) => Schema::Counit(game.clone()),
            (Origin::Unit | Origin::Counit, _) => return Ok(None),
        };
        let reason = Proved { schema, goal: conclusion };
        Ok(guard.usable().map(|guard| Instance { guard, reason, goal, places: Default::default() }))
    }

    /// The hypothesis or the copycat that may prove a goal, and when it does.
    fn at_hand(&self, games: &Games, goal: &Goal) -> Result<Option<(Schema, Formula)>, GameError> {
        let copycat = Goal::arrow(goal.source.clone(), goal.source.clone());
        let hypotheses = self.hypotheses.iter().enumerate().rev().map(|(index, own)| (Schema::Hypothesis(index), own));
        for (schema, own) in hypotheses.chain([(Schema::Identity, &copycat)]).filter(|(_, own)| own.kind == goal.kind) {
            let same = Formula::all([
                games.same_shapes(&own.source, &goal.source)?,
                games.same_shapes(&own.target, &goal.target)?,
            ]);
            if same.as_constant() != Some(false) {
                return Ok(Some((schema, same)));
            }
        }
        Ok(None)
    }

    /// When a use of the theorem in hand makes the measure smaller.
    fn smaller(
        &self,
        questions: &Questions,
        facts: &Facts,
        id: TheoremId,
        arguments: &[Argument],
    ) -> Result<Formula, GameError> {
        let (kernel, parameters) = (questions.kernel, &self.known.parameters);
        self.has_used_measure.set(true);
        if parameters.len() != kernel.statement(id).parameters.len() {
            return Ok(Formula::constant(false));
        }
        let after = kernel.games().measure_at(&self.measure, parameters, arguments)?;
        let is_game = |variable: &_| parameters.iter().any(|own| own.sort == Sort::Game && own.variable == *variable);
        // No condition can speak of the birthday of a game, so that must fall whatever the numbers are.
        if self.measure.iter().flat_map(in_number).any(|variable| is_game(&variable)) {
            questions.spend(20)?;
            return Ok(Formula::constant(kernel.is_smaller(facts, &after, &self.measure)?));
        }
        Ok(after.iter().zip(&self.measure).rfold(Formula::constant(false), |later, (after, before)| {
            let falls = [after, &Number::ZERO].map(|smaller| Formula::compare(smaller, Comparison::Less, before));
            Formula::any([
                Formula::all(falls),
                Formula::all([Formula::compare(after, Comparison::AtMost, before), later]),
            ])
        }))
    }
}

/// The lists of places at which summands might stand for the patterns.
fn choices(games: &Games, patterns: &[Shape], parts: &[Shape]) -> Vec<Vec<usize>> {
    let mut choices = vec![Vec::new()];
    for pattern in patterns {
        let longer = choices.iter().flat_map(|chosen: &Vec<usize>| {
            let fitting =
                (0..parts.len()).filter(|place| !chosen.contains(place) && may_fit(games, pattern, &parts[*place]));
            fitting.map(|place| [&chosen[..], &[place]].concat())
        });
        choices = longer.take(MOST_CHOICES).collect();
    }
    // A game's variable may stand for several summands, and `Nim(0)` for none.
    let is_variable = |pattern: &Shape| matches!(unsigned(pattern), Shape::Variable(_));
    if patterns.len() != parts.len() && (patterns.iter().any(is_variable) || parts.is_empty()) {
        choices.push((0..parts.len()).collect());
    }
    choices
}

fn unsigned(shape: &Shape) -> &Shape {
    if let Shape::Negative(inner) = shape { inner } else { shape }
}

/// A quick test, which spares most matches.
fn may_fit(games: &Games, pattern: &Shape, part: &Shape) -> bool {
    let (Shape::Call(wanted, _), Shape::Call(family, _)) = (unsigned(pattern), unsigned(part)) else { return true };
    let literals = [wanted, family].map(|&family| games.family(family).literals());
    matches!(pattern, Shape::Negative(_)) == matches!(part, Shape::Negative(_))
        && (wanted == family || literals[0].is_some() && literals[0] == literals[1])
}
