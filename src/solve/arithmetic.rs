//! Sums and negatives of values.

use super::numbers::literal_sum;
use super::values::{ValueId, Values};
use crate::trusted::game::{Dyadic, GameError, Literal};

impl Values {
    pub fn negative(&mut self, value: ValueId) -> Result<ValueId, GameError> {
        if let Some(literal) = self.as_literal(value) {
            return Ok(self.literal(-literal));
        } else if let Some(&known) = self.negatives.get(&value) {
            return Ok(known);
        }
        let [left, right] = self.map_options(value, Values::negative)?;
        let negative = self.canonical([right, left]);
        self.negatives.extend([(value, negative), (negative, value)]);
        Ok(negative)
    }

    pub fn add(&mut self, a: ValueId, b: ValueId) -> Result<ValueId, GameError> {
        let (a, b) = match (self.as_literal(a), self.as_literal(b)) {
            _ if a == ValueId::ZERO || b == ValueId::ZERO => return Ok(a.max(b)),
            (Some(a), Some(b)) => return Ok(self.literal(literal_sum(a, b)?)),
            (None, Some(_)) => (b, a),
            (Some(_), None) => (a, b),
            (None, None) => (a.min(b), a.max(b)),
        };
        if let Some(&known) = self.sums.get(&(a, b)) {
            return Ok(known);
        }
        let sum = match self.as_literal(a) {
            // Moving a canonical form along the number line leaves it canonical.
            Some(literal) if literal.as_number().is_some() => {
                let moved = self.map_options(b, |values, option| values.add(a, option))?;
                self.canonical(moved)
            }
            Some(literal) if literal.number != Dyadic::ZERO => {
                let (number, small) =
                    (self.number(literal.number), self.literal(Literal { number: Dyadic::ZERO, ..literal }));
                let partial = self.add(small, b)?;
                self.add(number, partial)?
            }
            _ => {
                let [mut left, mut right] = self.map_options(a, |values, option| values.add(option, b))?;
                let [more_left, more_right] = self.map_options(b, |values, option| values.add(a, option))?;
                left.extend(more_left);
                right.extend(more_right);
                self.simplify([left, right])?
            }
        };
        self.sums.insert((a, b), sum);
        Ok(sum)
    }

    pub fn subtract(&mut self, a: ValueId, b: ValueId) -> Result<ValueId, GameError> {
        let negative = self.negative(b)?;
        self.add(a, negative)
    }

    /// The sum of the terms that are literals, and the sum of the rest, in which opposites cancel unseen.
    pub fn partial_sums(&mut self, terms: &[ValueId]) -> Result<[ValueId; 2], GameError> {
        let (mut literals, mut others) = (ValueId::ZERO, Vec::new());
        for &term in terms {
            if self.as_literal(term).is_some() {
                literals = self.add(literals, term)?;
                continue;
            }
            self.spend(others.len() / 16)?;
            let opposite = if others.is_empty() { None } else { Some(self.negative(term)?) };
            match others.iter().position(|&other| Some(other) == opposite) {
                Some(place) => drop(others.swap_remove(place)),
                None => others.push(term),
            }
        }
        others.sort_unstable_by_key(|&other| (self.birthday(other), other));
        Ok([literals, others.into_iter().try_fold(ValueId::ZERO, |sum, other| self.add(sum, other))?])
    }

    pub fn sum(&mut self, terms: &[ValueId]) -> Result<ValueId, GameError> {
        let [literals, others] = self.partial_sums(terms)?;
        self.add(literals, others)
    }
}
