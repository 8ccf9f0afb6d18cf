//! Finite sets, and finite pointed sets. The set of size n is 0, …, n - 1.

use std::rc::Rc;

use super::bicartesian::Bicartesian;
use super::category::{Category, Refusal, chosen};
use super::random::SeededRandom;
use super::trivial::Pointed;

/// No larger set is the source of a function. Other sets are only counted.
const MOST_ENTRIES: u64 = 1 << 20;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Function {
    pub values: Rc<[u64]>,
    pub target: u64,
}

impl Function {
    fn new(source: u64, target: u64, value_at: impl FnMut(u64) -> u64) -> Result<Function, Refusal> {
        if source > MOST_ENTRIES {
            let reason = format!("a function on {source} elements passes the limit of {MOST_ENTRIES}");
            return Err(Refusal::too_large(reason));
        }
        Ok(Function { values: (0..source).map(value_at).collect(), target })
    }

    fn source(&self) -> u64 {
        self.values.len() as u64
    }
}

fn uncountable() -> Refusal {
    Refusal::too_large("a set here has more than 2^64 elements")
}

/// A coproduct is its summands one after another. A product is in lexicographic order.
pub struct Sets;

impl Category for Sets {
    type Object = u64;
    type Arrow = Function;

    fn identity(&self, &size: &u64) -> Result<Function, Refusal> {
        Function::new(size, size, |element| element)
    }

    fn compose(&self, f: &Function, g: &Function) -> Result<Function, Refusal> {
        if f.target != g.source() {
            return Err(Refusal::ends_differ());
        }
        Function::new(f.source(), g.target, |element| g.values[f.values[element as usize] as usize])
    }

    fn arrows(&self, &source: &u64, &target: &u64, most: usize) -> Result<Vec<Function>, Refusal> {
        let count = target.saturating_pow(u32::try_from(source).unwrap_or(u32::MAX));
        if count > most as u64 {
            let mut random = SeededRandom::default();
            return (0..most).map(|_| Function::new(source, target, |_| random.below(target))).collect();
        }
        let digits = |number: u64| Function::new(source, target, |place| number / target.pow(place as u32) % target);
        (0..count).map(digits).collect()
    }

    fn has_arrow(&self, &source: &u64, &target: &u64) -> Result<bool, Refusal> {
        Ok(source == 0 || target > 0)
    }
}

impl Bicartesian for Sets {
    fn coproduct(&self, summands: &[u64]) -> Result<u64, Refusal> {
        summands.iter().try_fold(0u64, |sum, &size| sum.checked_add(size)).ok_or_else(uncountable)
    }

    fn product(&self, factors: &[u64]) -> Result<u64, Refusal> {
        let start = u64::from(!factors.contains(&0));
        factors.iter().try_fold(start, |product, &size| product.checked_mul(size)).ok_or_else(uncountable)
    }

    fn cotuple(&self, &target: &u64, cases: &[Function]) -> Result<Function, Refusal> {
        if cases.iter().any(|case| case.target != target) {
            return Err(Refusal::ends_differ());
        }
        let mut values = cases.iter().flat_map(|case| case.values.iter().copied());
        Function::new(cases.iter().map(Function::source).sum(), target, |_| values.next().unwrap_or_default())
    }

    fn tuple(&self, &source: &u64, parts: &[Function]) -> Result<Function, Refusal> {
        if parts.iter().any(|part| part.source() != source) {
            return Err(Refusal::ends_differ());
        }
        let target = self.product(&parts.iter().map(|part| part.target).collect::<Vec<_>>())?;
        Function::new(source, target, |element| {
            parts.iter().fold(0, |number, part| number * part.target + part.values[element as usize])
        })
    }

    fn to_coproduct(&self, summands: &[u64], k: usize) -> Result<Function, Refusal> {
        let (size, before) = (*chosen(summands, k)?, self.coproduct(&summands[..k])?);
        Function::new(size, self.coproduct(summands)?, |element| before + element)
    }

    fn to_factor(&self, factors: &[u64], j: usize) -> Result<Function, Refusal> {
        let (size, whole) = (*chosen(factors, j)?, self.product(factors)?);
        let after = if whole == 0 { 1 } else { self.product(&factors[j + 1..])? };
        Function::new(whole, size, |element| element / after % size)
    }
}

/// Sets with the base point 0, and the functions that keep it. No size is 0.
pub struct PointedSets;

impl Category for PointedSets {
    type Object = u64;
    type Arrow = Function;

    fn identity(&self, size: &u64) -> Result<Function, Refusal> {
        Sets.identity(size)
    }

    fn compose(&self, f: &Function, g: &Function) -> Result<Function, Refusal> {
        Sets.compose(f, g)
    }

    fn arrows(&self, source: &u64, target: &u64, most: usize) -> Result<Vec<Function>, Refusal> {
        Ok(Sets.arrows(&(source - 1), target, most)?.iter().map(PointedSets::with_base_point).collect())
    }
}

impl PointedSets {
    /// The pointed function that is `rest` on the other elements.
    pub fn with_base_point(rest: &Function) -> Function {
        Function { values: std::iter::once(0).chain(rest.values.iter().copied()).collect(), target: rest.target }
    }
}

impl Pointed for PointedSets {
    fn zero(&self) -> u64 {
        1
    }

    fn source_to_zero(&self, f: &Function) -> Function {
        Function { values: vec![0; f.values.len()].into(), target: 1 }
    }

    fn zero_to_target(&self, f: &Function) -> Function {
        Function { values: [0].into(), target: f.target }
    }
}
