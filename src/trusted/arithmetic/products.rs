//! Products of variables. No automaton follows one, so each is an unknown of which a few true things are said.

use super::condition::{Condition, NODE_COST};
use super::linear::Linear;
use super::translate::{Translation, integer};
use crate::trusted::budget::Limit;

/// A product is known exactly where a factor is one of these.
const SMALL: [i128; 3] = [0, 1, 2];

/// An automaton has about as many states as its largest factor, so one past this may be too much to follow.
const LARGE: u128 = 4096;

#[derive(Default)]
pub struct Products {
    pub has_large_factor: bool,
    /// Whether a product with a large constant factor is made an unknown too.
    pub hides_large_factors: bool,
    /// Two factors, and the unknown that stands for their product.
    unknowns: Vec<[Linear; 3]>,
    /// That equal factors give equal products.
    pub congruences: Vec<Condition>,
    /// That each product has a small factor. Where these hold, every unknown is the true product.
    pub exact: Vec<Condition>,
    /// How many numbers could not be translated. The condition of a formula that has one means nothing.
    pub given_up: usize,
}

impl Products {
    pub fn is_empty(&self) -> bool {
        self.unknowns.is_empty() && self.given_up == 0 && !self.has_large_factor
    }

    pub fn give_up(&mut self) -> Linear {
        self.given_up += 1;
        Linear::ZERO
    }
}

impl Translation<'_> {
    pub fn product(&mut self, a: Linear, b: Linear) -> Result<Linear, Limit> {
        // A constant sorts before any sum with a track.
        let (a, b) = if a <= b { (a, b) } else { (b, a) };
        // One unknown cannot stand for the product at every value of a bound variable.
        let is_bound = self.depth(&(&a.tracks() | &b.tracks())) > 0;
        if let Some(factor) = a.as_constant() {
            let is_large = factor.unsigned_abs() > LARGE && !is_bound;
            self.products.has_large_factor |= is_large;
            if !(is_large && self.products.hides_large_factors) {
                return b.times(factor);
            }
        }
        if is_bound {
            return Ok(self.products.give_up());
        }
        if let Some([.., known]) = self.products.unknowns.iter().find(|[c, d, _]| (c, d) == (&a, &b)) {
            return Ok(known.clone());
        }
        let product = integer(self.fresh(2, 0), a.can_be_negative() || b.can_be_negative())?;
        let (facts, mut small, one) = (&mut self.definitions[0], Vec::new(), Linear::constant(1));
        for (x, y) in [(&a, &b), (&b, &a)] {
            for factor in SMALL {
                let is_small = Condition::equal(x, &Linear::constant(factor))?;
                facts.push(is_small.clone().implies(Condition::equal(&product, &y.times(factor)?)?));
                small.push(is_small);
            }
            for [c, d, other] in &self.products.unknowns {
                self.arithmetic.budget.spend_transitions(NODE_COST)?;
                let same = Condition::all([Condition::equal(x, c)?, Condition::equal(y, d)?]);
                self.products.congruences.push(same.implies(Condition::equal(&product, other)?));
            }
        }
        // If x and y are positive then (x - 1)(y - 1) >= 0, that is, x + y <= xy + 1.
        for (s, t) in [(1, 1), (1, -1), (-1, 1), (-1, -1)] {
            let (x, y) = (a.times(s)?, b.times(t)?);
            let positive = Condition::all([Condition::at_most(&one, &x)?, Condition::at_most(&one, &y)?]);
            facts.push(positive.implies(Condition::at_most(&x.plus(1, &y)?, &one.plus(s * t, &product)?)?));
        }
        self.products.exact.push(Condition::any(small));
        self.products.unknowns.push([a, b, product.clone()]);
        Ok(product)
    }
}
