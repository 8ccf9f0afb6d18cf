//! Picks a few ways whose guards together cover all the numbers that the facts allow.

use std::cmp::Reverse;
use std::rc::Rc;

use super::groups::{Group, Point};
use super::questions::Questions;
use super::ways::Way;
use crate::trusted::arithmetic::{Formula, Number, Variable};
use crate::trusted::game::GameError;

/// The automata are asked for a missed point no more often than this.
const MOST_ROUNDS: usize = 48;

pub enum Cover {
    Whole(Vec<Way>),
    /// No way is right at this point.
    Misses(Point),
    Unknown,
}

struct Row {
    point: Point,
    /// Whether each way is right there, for those that have been tried.
    is_right: Vec<bool>,
}

/// Which ways are right at which points.
pub struct Table {
    facts: Vec<Formula>,
    variables: Vec<Variable>,
    /// In dictionary order.
    rows: Vec<Row>,
    pub ways: Vec<Way>,
}

impl Way {
    fn witnesses(&self) -> Vec<Variable> {
        self.options.as_ref().map_or_else(Vec::new, |options| options.witnesses())
    }

    fn applies(&self) -> Formula {
        self.witnesses().iter().rfold(self.guard.formula(), |body, witness| Formula::exists(witness, body))
    }
}

pub fn at_point(point: &[(Variable, i128)]) -> Vec<Formula> {
    point.iter().map(|(variable, value)| Formula::equal(&variable.into(), &Number::Constant(*value))).collect()
}

impl Table {
    pub fn new(questions: &Questions, facts: &[Formula], variables: Vec<Variable>) -> Result<Table, GameError> {
        let rows = questions.samples(&variables, facts)?.into_iter().map(|point| Row { point, is_right: Vec::new() });
        Ok(Table { facts: facts.to_vec(), rows: rows.collect(), variables, ways: Vec::new() })
    }

    pub fn points(&self) -> impl Iterator<Item = &Point> {
        self.rows.iter().map(|row| &row.point)
    }

    /// With `wants_least`, the point that is missed is the least such.
    pub fn cover(&mut self, questions: &Questions, wants_least: bool) -> Result<Cover, GameError> {
        for _ in 0..MOST_ROUNDS {
            let mut missed = None;
            for place in 0..self.rows.len() {
                self.fill(questions, place)?;
                if !self.rows[place].is_right.contains(&true) {
                    missed = Some(place);
                    break;
                }
            }
            if let Some(place) = missed.filter(|_| !wants_least) {
                return Ok(Cover::Misses(self.rows[place].point.clone()));
            }
            let chosen = self.choose(missed.unwrap_or(self.rows.len()));
            let covered = Formula::any(chosen.iter().map(Way::applies));
            if missed.is_none() && questions.entails(&self.facts, &covered)? {
                return Ok(Cover::Whole(chosen));
            }
            let least = questions.least(&self.variables, &[&self.facts[..], &[covered.negated()]].concat())?;
            match least.map(|point| (self.rows.binary_search_by(|row| row.point.cmp(&point)), point)) {
                Some((Err(place), point)) => self.rows.insert(place, Row { point, is_right: Vec::new() }),
                _ => return Ok(missed.map_or(Cover::Unknown, |place| Cover::Misses(self.rows[place].point.clone()))),
            }
        }
        Ok(Cover::Unknown)
    }

    /// The points at which no way is right.
    pub fn missed(&mut self, questions: &Questions) -> Result<Vec<&Point>, GameError> {
        (0..self.rows.len()).try_for_each(|place| self.fill(questions, place))?;
        Ok(self.rows.iter().filter(|row| !row.is_right.contains(&true)).map(|row| &row.point).collect())
    }

    /// A few ways that are right at as many of the points as any are.
    pub fn best_ways(&mut self, questions: &Questions) -> Result<Vec<Way>, GameError> {
        (0..self.rows.len()).try_for_each(|place| self.fill(questions, place))?;
        Ok(self.choose(self.rows.len()))
    }

    /// Takes the way that is right at the most of the first `count` points, until none is left.
    fn choose(&self, count: usize) -> Vec<Way> {
        let rows: Vec<&Row> = self.rows[..count].iter().filter(|row| row.is_right.contains(&true)).collect();
        let (mut left, mut chosen) = (rows.clone(), Vec::new());
        while !left.is_empty() {
            let merit =
                |way: usize| (Reverse(left.iter().filter(|row| row.is_right[way]).count()), self.ways[way].cost());
            let Some(best) = (0..self.ways.len()).min_by_key(|&way| merit(way)) else { break };
            left.retain(|row| !row.is_right[best]);
            chosen.push(best);
        }
        // The later ones may have made an earlier one needless.
        for way in chosen.clone() {
            if rows.iter().all(|row| chosen.iter().any(|&other| other != way && row.is_right[other])) {
                chosen.retain(|&other| other != way);
            }
        }
        chosen.sort();
        chosen.into_iter().map(|way| self.ways[way].clone()).collect()
    }

    fn fill(&mut self, questions: &Questions, place: usize) -> Result<(), GameError> {
        let Row { point, is_right } = &mut self.rows[place];
        let mut listed: Option<(&Rc<Group>, Option<Vec<Point>>)> = None;
        let mut tests = 0;
        for way in &self.ways[is_right.len()..] {
            let points = match &way.options {
                None => Some(std::slice::from_ref(point)),
                Some(options) => {
                    if listed.as_ref().is_none_or(|listed| !Rc::ptr_eq(listed.0, options)) {
                        listed = Some((options, options.options_at(questions.kernel.games(), point)?));
                    }
                    listed.as_ref().and_then(|listed| listed.1.as_deref())
                }
            };
            let Some(points) = points else {
                is_right.push(questions.entails(&at_point(point), &way.applies())?);
                continue;
            };
            // An ending is the likeliest to fail, and comes last.
            let guard = Formula::all(way.guard.0.iter().rev().cloned());
            let mut found = false;
            for point in points {
                tests += 1;
                found = questions.holds(&guard, point)?;
                if found {
                    break;
                }
            }
            is_right.push(found);
        }
        Ok(questions.spend(tests / 4)?)
    }
}
