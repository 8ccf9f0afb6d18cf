//! Joins the ways of a cover by `if` and `choose`, with no more in a condition than is needed.

use std::rc::Rc;

use super::guard::{Guard, tidy_formula};
use super::questions::{Questions, has_table};
use super::steps::{Step, put, schema_of};
use super::ways::Way;
use crate::strategy::variables::{Variables, in_formula};
use crate::trusted::arithmetic::{Formula, Variable};
use crate::trusted::game::{Argument, GameError};
use crate::trusted::induction::{Facts, Schema, Substitution};

/// A way in which each witness that an equation settles has been replaced by its value.
pub struct Case {
    pub witnesses: Vec<Variable>,
    pub guard: Guard,
    steps: Vec<Step>,
}

impl Case {
    pub fn of(questions: &Questions, way: &Way) -> Result<Case, GameError> {
        let games = questions.kernel.games();
        let witnesses = way.options.as_ref().map_or_else(Vec::new, |options| options.witnesses());
        let mut case = Case { witnesses, guard: way.guard.clone(), steps: way.steps.clone() };
        for (variable, value) in case.guard.solve(games, &mut case.witnesses)? {
            case.steps = put(&case.steps, &Substitution::partial(games).with(&variable, Argument::Number(value)))?;
        }
        Ok(case)
    }
}

/// `None` if some step has no route after all.
pub fn joined(questions: &Questions, facts: &Facts, ways: &[Way]) -> Result<Option<Schema>, GameError> {
    let cases = ways.iter().map(|way| Case::of(questions, way)).collect::<Result<Vec<_>, _>>()?;
    let (plain, chosen): (Vec<Case>, Vec<Case>) = cases.into_iter().partition(|case| case.witnesses.is_empty());
    in_turn(questions, facts, plain, chosen)
}

/// Tests for each plain case, and goes on to the others if none applies.
fn in_turn(
    questions: &Questions,
    facts: &Facts,
    mut plain: Vec<Case>,
    others: Vec<Case>,
) -> Result<Option<Schema>, GameError> {
    if let ([last], []) = (&plain[..], &others[..]) {
        return schema_of(questions.kernel, facts, &last.steps);
    }
    let conditions = plain.iter().map(|case| needed(questions, facts, &case.guard)).collect::<Result<Vec<_>, _>>()?;
    let Some(first) = (0..plain.len()).min_by_key(|&place| conditions[place].0.len()) else {
        return if others.is_empty() { Ok(Some(Schema::Impossible)) } else { by_choice(questions, facts, others) };
    };
    let (case, condition) = (plain.remove(first), conditions[first].formula());
    let then = schema_of(questions.kernel, &facts.and(condition.clone()), &case.steps)?;
    if condition.as_constant() == Some(true) {
        return Ok(then);
    }
    let otherwise = in_turn(questions, &facts.and(condition.clone().negated()), plain, others)?;
    Ok(then.zip(otherwise).map(|branches| Schema::If(condition, Rc::new(branches.into()))))
}

/// The cases share their witnesses, since a condition cannot ask whether one exists.
fn by_choice(questions: &Questions, facts: &Facts, cases: Vec<Case>) -> Result<Option<Schema>, GameError> {
    let shared = cases
        .iter()
        .map(|case| &case.witnesses)
        .min_by_key(|own| std::cmp::Reverse(own.len()))
        .cloned()
        .unwrap_or_default();
    let mut plain = Vec::new();
    for case in cases {
        let mut renaming = Substitution::partial(questions.kernel.games());
        for (own, shared) in case.witnesses.iter().zip(&shared) {
            renaming = renaming.with(own, Argument::Number(shared.into()));
        }
        let guard = needed(questions, facts, &case.guard.put(&renaming)?)?;
        plain.push(Case { witnesses: Vec::new(), guard, steps: put(&case.steps, &renaming)? });
    }
    let condition = Formula::any(plain.iter().map(|case| case.guard.formula()));
    let body = in_turn(questions, &facts.and(condition.clone()), plain, Vec::new())?;
    Ok(body.map(|body| Schema::Choose(shared, condition, Rc::new(body))))
}

/// The guard without the parts that the facts and its other parts imply.
fn needed(questions: &Questions, facts: &Facts, guard: &Guard) -> Result<Guard, GameError> {
    let mut parts = guard.0.clone();
    for place in (0..parts.len()).rev() {
        let part = parts.remove(place);
        let later = Formula::all(parts[place..].iter().cloned());
        let stay_defined = tidy_formula(&later.defined(), true);
        let is_needless = follows(questions, &[&facts.formulas[..], &parts].concat(), &part)?
            && follows(questions, &[&facts.formulas[..], &parts[..place]].concat(), &stay_defined)?;
        if !is_needless {
            parts.insert(place, shortened(questions, &[&facts.formulas[..], &parts[..place]].concat(), part)?);
        }
    }
    Ok(Guard(parts))
}

/// Does the same within each alternative.
fn shortened(questions: &Questions, known: &[Formula], formula: Formula) -> Result<Formula, GameError> {
    let Formula::Or(alternatives) = &formula else { return Ok(formula) };
    let facts = Facts { formulas: known.to_vec(), options: Vec::new() };
    let mut kept = Vec::new();
    for alternative in alternatives.iter() {
        let guard = Guard::default().and(alternative);
        if questions.may_hold(&[known, &guard.0].concat())? {
            kept.push(needed(questions, &facts, &guard)?.formula());
        }
    }
    Ok(Formula::any(kept))
}

/// Spares the large automata where the plain facts suffice, or a small point shows that none do.
fn follows(questions: &Questions, known: &[Formula], formula: &Formula) -> Result<bool, GameError> {
    if known.iter().chain([formula]).any(has_table) {
        let variables: Variables = known.iter().chain([formula]).flat_map(in_formula).collect();
        for point in questions.samples(&Vec::from_iter(variables), known)? {
            if !questions.holds(formula, &point)? {
                return Ok(false);
            }
        }
    }
    Ok(questions.plainly_entails(known, formula)? || questions.entails(known, formula)?)
}
