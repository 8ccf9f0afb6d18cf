//! What the search asks about numbers, and about the games at some numbers.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::groups::Point;
use crate::graph::walk::deeper;
use crate::solve::{Search, Solver, least};
use crate::strategy::variables::in_formula;
use crate::trusted::arithmetic::{Formula, Number, Variable};
use crate::trusted::budget::{Limit, Resource};
use crate::trusted::game::{GameError, Values};
use crate::trusted::induction::{Goal, Schema};
use crate::trusted::kernel::{Kernel, Sequent};

/// A sample gives each variable a value below this.
const SAMPLED_BELOW: i128 = 14;

const MOST_SAMPLES: usize = 40;

/// What the solver may spend on the games at one point.
const ROOM_AT_A_POINT: u64 = 200_000;

/// What it may spend on a goal that has no variables.
const ROOM_WHEN_CLOSED: u64 = 5_000_000;

const STEPS_PER_TRY: u64 = 4;

pub struct Questions<'a> {
    pub kernel: &'a Kernel,
    solver: RefCell<Solver>,
    answers: RefCell<FxHashMap<(Vec<Formula>, Formula), bool>>,
    /// Why the automata could not answer some question. It counts as answered with no.
    pub unanswered: Cell<Option<Limit>>,
}

impl<'a> Questions<'a> {
    pub fn new(kernel: &'a Kernel) -> Self {
        let solver = RefCell::new(Solver::new(kernel.budget().clone()));
        Questions { kernel, solver, answers: RefCell::default(), unanswered: Cell::new(None) }
    }

    /// Pays for some tries.
    pub fn spend(&self, tries: u64) -> Result<(), Limit> {
        self.kernel.budget().spend(Resource::Steps, tries * STEPS_PER_TRY)?;
        self.kernel.budget().spend(Resource::Search, tries)
    }

    fn answer<T: Default>(&self, answer: Result<T, Limit>) -> Result<T, Limit> {
        match answer {
            Err(limit @ (Limit::Undecidable | Limit::NumberTooLarge | Limit::AutomataTooLarge { .. })) => {
                self.unanswered.set(Some(limit));
                Ok(T::default())
            }
            answer => answer,
        }
    }

    pub fn entails(&self, facts: &[Formula], goal: &Formula) -> Result<bool, Limit> {
        if goal.as_constant() == Some(true) || facts.contains(goal) {
            return Ok(true);
        }
        let question = (facts.to_vec(), goal.clone());
        if let Some(&known) = self.answers.borrow().get(&question) {
            return Ok(known);
        }
        self.spend(20)?;
        let answer = self.answer(self.kernel.arithmetic().entails(facts, goal))?;
        self.answers.borrow_mut().insert(question, answer);
        Ok(answer)
    }

    /// The same, but it passes over each fact with a function or a table, whose automaton may be large.
    pub fn plainly_entails(&self, facts: &[Formula], goal: &Formula) -> Result<bool, Limit> {
        let plain: Vec<Formula> = facts.iter().filter(|fact| !has_table(fact)).cloned().collect();
        Ok(facts.contains(goal) || self.entails(&plain, goal)?)
    }

    pub fn may_hold(&self, facts: &[Formula]) -> Result<bool, Limit> {
        Ok(!self.plainly_entails(facts, &Formula::constant(false))?)
    }

    pub fn least(&self, variables: &[Variable], formulas: &[Formula]) -> Result<Option<Point>, Limit> {
        self.spend(100)?;
        let values = self.answer(least(self.kernel.arithmetic(), variables, formulas))?;
        Ok(values.map(|values| variables.iter().cloned().zip(values).collect()))
    }

    /// False too where that cannot be worked out.
    pub fn holds(&self, formula: &Formula, point: &Point) -> Result<bool, Limit> {
        match formula.holds(point, self.kernel.budget()) {
            Err(Limit::Undecidable | Limit::NumberTooLarge) => Ok(false),
            answer => answer,
        }
    }

    /// Some small points at which the facts hold, in dictionary order.
    pub fn samples(&self, variables: &[Variable], facts: &[Formula]) -> Result<Vec<Point>, Limit> {
        let last_variables: Vec<Option<Variable>> = facts.iter().map(|fact| in_formula(fact).pop_last()).collect();
        let due = |variable: Option<&Variable>| {
            let due = facts.iter().zip(&last_variables).filter(|(_, last)| last.as_ref() == variable);
            Formula::all(due.map(|(fact, _)| fact.clone()))
        };
        let mut points = if self.holds(&due(None), &Vec::new())? { vec![Point::new()] } else { Vec::new() };
        for variable in variables {
            let (condition, mut longer) = (due(Some(variable)), Vec::new());
            self.spend(4 * points.len() as u64)?;
            for mut point in points {
                for value in 0..SAMPLED_BELOW {
                    point.push((variable.clone(), value));
                    if self.holds(&condition, &point)? {
                        longer.push(point.clone());
                    }
                    point.pop();
                }
            }
            points = thinned(longer);
        }
        Ok(points)
    }

    /// Works on the games at a point, if the goal has no other variable and they are small.
    fn at_point<T>(
        &self,
        goal: &Goal,
        point: &Point,
        work: impl FnOnce(&mut Solver, Sequent) -> Result<Option<T>, GameError>,
    ) -> Result<Option<T>, GameError> {
        let (games, mut values) = (self.kernel.games(), Values { numbers: point.clone(), games: Vec::new() });
        let room = if point.is_empty() { ROOM_WHEN_CLOSED } else { ROOM_AT_A_POINT };
        let (result, _) = self.kernel.budget().capped(room, || {
            let (source, target) =
                (games.evaluate(&goal.source, &mut values)?, games.evaluate(&goal.target, &mut values)?);
            work(&mut self.solver.borrow_mut(), Sequent { kind: goal.kind, source, target })
        });
        match result {
            Err(GameError::Limit(limit @ Limit::Interrupted(_))) => Err(limit.into()),
            Err(_) => Ok(None),
            found => found,
        }
    }

    /// Whether the goal is true at a point, if that is easy to tell.
    pub fn truth(&self, goal: &Goal, point: &Point) -> Result<Option<bool>, GameError> {
        self.at_point(goal, point, |solver, sequent| solver.holds(self.kernel.games(), sequent).map(Some))
    }

    /// A strategy for the goal at one point, from the finite solver.
    pub fn strategy(&self, goal: &Goal, point: &Point) -> Result<Option<Schema>, GameError> {
        self.at_point(goal, point, |solver, sequent| {
            let term = Search::new(self.kernel, solver, &mut FxHashMap::default(), &[]).run(sequent)?;
            let theorem = term.and_then(|term| self.kernel.prove(term, sequent, &[]).ok().flatten());
            Ok(theorem.map(|theorem| Schema::Lemma { lemma: Rc::new(theorem), games: Vec::new(), proofs: Vec::new() }))
        })
    }
}

/// Keeps the first few points, and others from all over.
fn thinned(mut points: Vec<Point>) -> Vec<Point> {
    const FIRST: usize = 4;
    if points.len() <= MOST_SAMPLES {
        return points;
    }
    // An even stride would often keep only one remainder of the last variable.
    let stride = (points.len() - FIRST) / (MOST_SAMPLES - FIRST);
    let spread = (0..MOST_SAMPLES - FIRST).map(|step| FIRST + step * stride + step * (step + 1) / 2 % stride);
    (0..FIRST).chain(spread).map(|place| std::mem::take(&mut points[place])).collect()
}

pub fn has_table(formula: &Formula) -> bool {
    fn in_number(number: &Number) -> bool {
        deeper(|| match number {
            Number::Constant(_) | Number::Variable(_) => false,
            Number::Binary(_, operands) => operands.iter().any(in_number),
            Number::If(..) | Number::Table(..) | Number::Call(..) => true,
        })
    }
    deeper(|| match formula {
        Formula::Compare(_, sides) => sides.iter().any(in_number),
        Formula::Not(inner) | Formula::Exists(_, inner) => has_table(inner),
        Formula::And(parts) | Formula::Or(parts) => parts.iter().any(has_table),
    })
}
