//! Formulas as conditions on tracks, and numbers as sums of them.
//!
//! An operation that is not linear gets new tracks, and a *definition* of them. Whatever the variables are, the
//! definitions can be met. However they are met, a formula's condition is as true as the formula, and a number's
//! *needs* hold just when it has a value, which is then that of its sum.

use std::mem::replace;

use rustc_hash::FxHashMap;

use super::automaton::{Track, Tracks};
use super::condition::{Condition, NODE_COST};
use super::linear::Linear;
use super::products::Products;
use super::{Arithmetic, Comparison, Formula, Number, Operator, Variable};
use crate::trusted::budget::Limit;

pub struct Translation<'a> {
    pub arithmetic: &'a Arithmetic,
    /// Tracks are numbered in order of appearance, so that renaming the variables changes no condition.
    free: FxHashMap<Variable, Track>,
    /// A later entry hides an earlier one.
    bound: Vec<(Variable, Linear)>,
    in_function: bool,
    /// The definitions at each depth of `Exists`, the outermost first.
    pub definitions: Vec<Vec<Condition>>,
    /// The depth that each track belongs to.
    depths: Vec<usize>,
    /// The first of the two tracks that each definition was given.
    defined: FxHashMap<Condition, Track>,
    quotients: FxHashMap<(Track, i128), Track>,
    pub products: Products,
}

/// A track, or the difference of it and the next if the number may be negative.
pub fn integer(track: Track, signed: bool) -> Result<Linear, Limit> {
    Linear::track(track).plus(-i128::from(signed), &Linear::track(track + 1))
}

impl<'a> Translation<'a> {
    pub fn new(arithmetic: &'a Arithmetic) -> Self {
        Translation {
            arithmetic,
            free: FxHashMap::default(),
            bound: Vec::new(),
            in_function: false,
            definitions: vec![Vec::new()],
            depths: Vec::new(),
            defined: FxHashMap::default(),
            quotients: FxHashMap::default(),
            products: Products::default(),
        }
    }

    /// The first of `count` new tracks.
    pub fn fresh(&mut self, count: usize, depth: usize) -> Track {
        self.depths.extend(vec![depth; count]);
        self.depths.len() - count
    }

    pub fn depth(&self, tracks: &Tracks) -> usize {
        tracks.iter().filter_map(|&track| self.depths.get(track)).copied().max().unwrap_or(0)
    }

    /// Two tracks in a row, with a definition that stands as far out as it can. Equal definitions share them.
    pub fn define(&mut self, definition: impl Fn(Track) -> Result<Condition, Limit>) -> Result<Track, Limit> {
        let pattern = definition(Track::MAX - 1)?;
        self.arithmetic.budget.spend_transitions(pattern.cost())?;
        if let Some(&track) = self.defined.get(&pattern) {
            return Ok(track);
        }
        let depth = self.depth(&pattern.tracks());
        let track = self.fresh(2, depth);
        self.definitions[depth].extend(definition(track)?.conjuncts());
        self.defined.insert(pattern, track);
        Ok(track)
    }

    fn nested<T>(&mut self, level: impl FnOnce(&mut Self) -> Result<T, Limit>) -> Result<T, Limit> {
        let budget = &self.arithmetic.budget;
        budget.spend_transitions(NODE_COST)?;
        budget.nested(|| level(self))
    }

    fn bind(&mut self, variable: &Variable, depth: usize) {
        let track = self.fresh(1, depth);
        self.bound.push((variable.clone(), Linear::track(track)));
    }

    /// Adds conditions that some numbers meet just if the formula can have this truth. It omits those it gives up on.
    pub fn assume(&mut self, formula: &Formula, truth: bool, parts: &mut Vec<Condition>) -> Result<(), Limit> {
        self.nested(|this| {
            match (formula, truth) {
                (Formula::Not(inner), _) => this.assume(inner, !truth, parts)?,
                (Formula::And(each), true) | (Formula::Or(each), false) => {
                    each.iter().try_for_each(|formula| this.assume(formula, truth, parts))?;
                }
                (Formula::Exists(variable, body), true) => {
                    this.bind(variable, 0);
                    this.assume(body, truth, parts)?;
                    this.bound.pop();
                }
                _ => {
                    let (given_up, condition) = (this.products.given_up, this.formula(formula)?);
                    if this.products.given_up == given_up {
                        parts.push(if truth { condition } else { condition.negated() });
                    }
                }
            }
            Ok(())
        })
    }

    fn formula(&mut self, formula: &Formula) -> Result<Condition, Limit> {
        self.nested(|this| match formula {
            Formula::Compare(comparison, sides) => {
                let mut needs = Vec::new();
                let (left, right) = (this.number(&sides[0], &mut needs)?, this.number(&sides[1], &mut needs)?);
                needs.push(Condition::compare(&left, *comparison, &right)?);
                Ok(Condition::all(needs))
            }
            Formula::Not(inner) => Ok(this.formula(inner)?.negated()),
            Formula::And(parts) => this.formulas(parts).map(Condition::all),
            Formula::Or(parts) => this.formulas(parts).map(Condition::any),
            Formula::Exists(..) => this.exists(formula),
        })
    }

    /// A run of `Exists` hides its variables, and the tracks that are defined from them.
    fn exists(&mut self, mut formula: &Formula) -> Result<Condition, Limit> {
        let (first, outer, depth) = (self.depths.len(), self.bound.len(), self.definitions.len());
        self.definitions.push(Vec::new());
        while let Formula::Exists(variable, body) = formula {
            self.bind(variable, depth);
            formula = body;
        }
        let mut parts = self.formula(formula)?.conjuncts();
        parts.extend(self.definitions.remove(depth));
        self.bound.truncate(outer);
        let hidden = (first..self.depths.len()).filter(|&track| self.depths[track] == depth);
        Ok(Condition::Exists(hidden.collect(), parts))
    }

    fn formulas(&mut self, formulas: &[Formula]) -> Result<Vec<Condition>, Limit> {
        formulas.iter().map(|formula| self.formula(formula)).collect()
    }

    pub fn number(&mut self, number: &Number, needs: &mut Vec<Condition>) -> Result<Linear, Limit> {
        self.nested(|this| match number {
            &Number::Constant(value) => Ok(Linear::constant(value)),
            Number::Variable(variable) => Ok(this.variable(variable, needs)),
            Number::Binary(operator, operands) => {
                let (left, right) = (this.number(&operands[0], needs)?, this.number(&operands[1], needs)?);
                this.binary(*operator, left, right, needs)
            }
            Number::If(condition, branches) => {
                let condition = this.formula(condition)?;
                this.branches(vec![condition.clone(), condition.negated()], &branches[..], needs)
            }
            Number::Table(entries, index) => this.entry(entries, index, needs),
            Number::Call(function, arguments) => this.call(function, arguments, needs),
        })
    }

    fn variable(&mut self, variable: &Variable, needs: &mut Vec<Condition>) -> Linear {
        if let Some((_, sum)) = self.bound.iter().rfind(|entry| entry.0 == *variable) {
            return sum.clone();
        }
        // A function sees only its parameters.
        needs.push(Condition::constant(!self.in_function));
        let track = self.free.get(variable).copied().unwrap_or_else(|| self.fresh(1, 0));
        self.free.insert(variable.clone(), track);
        Linear::track(track)
    }

    /// The body of a function, with these sums for its parameters.
    pub fn body(
        &mut self,
        body: &Number,
        parameters: Vec<(Variable, Linear)>,
        needs: &mut Vec<Condition>,
    ) -> Result<Linear, Limit> {
        let outer = (replace(&mut self.bound, parameters), replace(&mut self.in_function, true));
        let value = self.nested(|this| this.number(body, needs));
        (self.bound, self.in_function) = outer;
        value
    }

    fn binary(
        &mut self,
        operator: Operator,
        a: Linear,
        b: Linear,
        needs: &mut Vec<Condition>,
    ) -> Result<Linear, Limit> {
        if let (Some(a), Some(b)) = (a.as_constant(), b.as_constant()) {
            let value = operator.apply(a, b)?;
            needs.push(Condition::constant(value.is_some()));
            return Ok(Linear::constant(value.unwrap_or(0)));
        }
        match operator {
            Operator::Plus => a.plus(1, &b),
            Operator::Minus => a.plus(-1, &b),
            Operator::Times => self.product(a, b),
            Operator::Div | Operator::Mod => {
                let Some(divisor) = b.as_constant() else { return Ok(self.products.give_up()) };
                needs.push(Condition::constant(divisor.is_positive()));
                let dividend = self.natural(&a, needs)?;
                let quotient = self.quotient(dividend, divisor.max(1))?;
                Ok(Linear::track(if operator == Operator::Div { quotient } else { quotient + 1 }))
            }
            Operator::Xor => {
                let (a, b) = (self.natural(&a, needs)?, self.natural(&b, needs)?);
                self.define(|result| Ok(Condition::Xor([a.min(b), a.max(b), result]))).map(Linear::track)
            }
            Operator::Min | Operator::Max => {
                let ascending = Condition::at_most(&a, &b)?;
                let (first, second) = if operator == Operator::Min { (a, b) } else { (b, a) };
                self.cases(vec![(ascending.clone(), first), (ascending.negated(), second)])
            }
        }
    }

    /// The track of the quotient. The next one is the remainder.
    fn quotient(&mut self, dividend: Track, divisor: i128) -> Result<Track, Limit> {
        if let Some(&known) = self.quotients.get(&(dividend, divisor)) {
            return Ok(known);
        }
        let depth = self.depths[dividend];
        let quotient = self.fresh(2, depth);
        let remainder = Linear::track(quotient + 1);
        let multiple = self.product(Linear::constant(divisor), Linear::track(quotient))?;
        self.definitions[depth].push(Condition::equal(&Linear::track(dividend), &multiple.plus(1, &remainder)?)?);
        self.definitions[depth].push(Condition::at_most(&remainder, &Linear::constant(divisor - 1))?);
        self.quotients.insert((dividend, divisor), quotient);
        Ok(quotient)
    }

    /// A track for a sum that must not be negative.
    pub fn natural(&mut self, sum: &Linear, needs: &mut Vec<Condition>) -> Result<Track, Limit> {
        if let Some(track) = sum.tracks().into_iter().find(|&track| *sum == Linear::track(track)) {
            return Ok(track);
        }
        let natural = Condition::at_most(&Linear::ZERO, sum)?;
        needs.push(natural.clone());
        self.define(|track| Ok(natural.clone().implies(Condition::equal(&Linear::track(track), sum)?)))
    }

    fn entry(&mut self, entries: &[Number], index: &Number, needs: &mut Vec<Condition>) -> Result<Linear, Limit> {
        let mut index = self.number(index, needs)?;
        if index.as_constant().is_none_or(i128::is_negative) {
            index = Linear::track(self.natural(&index, needs)?);
        }
        let length = entries.len() as i128;
        needs.push(Condition::compare(&index, Comparison::Less, &Linear::constant(length))?);
        let guards = (0..length).map(|place| Condition::equal(&index, &Linear::constant(place)));
        self.branches(guards.collect::<Result<_, _>>()?, entries, needs)
    }

    /// The branch whose guard holds. Only that one needs a value.
    fn branches(
        &mut self,
        guards: Vec<Condition>,
        branches: &[Number],
        needs: &mut Vec<Condition>,
    ) -> Result<Linear, Limit> {
        let mut cases = Vec::new();
        for (guard, branch) in guards.into_iter().zip(branches).filter(|(guard, _)| !guard.is_false()) {
            let mut own_needs = Vec::new();
            let value = self.number(branch, &mut own_needs)?;
            needs.push(guard.clone().implies(Condition::all(own_needs)));
            cases.push((guard, value));
        }
        self.cases(cases)
    }

    /// The sum whose guard holds. No two guards hold at once.
    fn cases(&mut self, cases: Vec<(Condition, Linear)>) -> Result<Linear, Limit> {
        if let [(_, only)] = &cases[..] {
            return Ok(only.clone());
        }
        let signed = cases.iter().any(|(_, value)| value.can_be_negative());
        let track = self.define(|track| {
            let result = integer(track, signed)?;
            let parts = cases.iter().map(|(guard, value)| Ok(guard.clone().implies(Condition::equal(&result, value)?)));
            parts.collect::<Result<Vec<_>, _>>().map(Condition::all)
        })?;
        integer(track, signed)
    }
}
