//! Bounded lattices, as categories whose products are meets and whose coproducts are joins.

use super::bicartesian::Bicartesian;
use super::category::{Category, Refusal, Value};
use super::trivial::Pointed;

pub trait Lattice {
    type Element: Value + Copy;

    fn is_below(&self, a: Self::Element, b: Self::Element) -> bool;
    fn join(&self, elements: &[Self::Element]) -> Self::Element;
    fn meet(&self, elements: &[Self::Element]) -> Self::Element;
    fn all(&self) -> Option<Vec<Self::Element>>;
}

impl<L: Lattice> Category for L {
    type Object = L::Element;
    type Arrow = ();

    fn identity(&self, _: &L::Element) -> Result<(), Refusal> {
        Ok(())
    }

    fn compose(&self, (): &(), (): &()) -> Result<(), Refusal> {
        Ok(())
    }

    fn arrows(&self, source: &L::Element, target: &L::Element, most: usize) -> Result<Vec<()>, Refusal> {
        Ok(vec![(); most.min(self.is_below(*source, *target).into())])
    }

    fn objects(&self, most: usize) -> Result<Option<Vec<L::Element>>, Refusal> {
        Ok(self.all().filter(|all| all.len() <= most))
    }
}

impl<L: Lattice> Bicartesian for L {
    fn coproduct(&self, summands: &[L::Element]) -> Result<L::Element, Refusal> {
        Ok(self.join(summands))
    }

    fn product(&self, factors: &[L::Element]) -> Result<L::Element, Refusal> {
        Ok(self.meet(factors))
    }

    fn cotuple(&self, _: &L::Element, _: &[()]) -> Result<(), Refusal> {
        Ok(())
    }

    fn tuple(&self, _: &L::Element, _: &[()]) -> Result<(), Refusal> {
        Ok(())
    }

    fn to_coproduct(&self, _: &[L::Element], _: usize) -> Result<(), Refusal> {
        Ok(())
    }

    fn to_factor(&self, _: &[L::Element], _: usize) -> Result<(), Refusal> {
        Ok(())
    }
}

/// One object and one arrow.
pub struct Point;

impl Lattice for Point {
    type Element = ();

    fn is_below(&self, (): (), (): ()) -> bool {
        true
    }

    fn join(&self, _: &[()]) {}

    fn meet(&self, _: &[()]) {}

    fn all(&self) -> Option<Vec<()>> {
        Some(vec![()])
    }
}

impl Pointed for Point {
    fn zero(&self) {}

    fn source_to_zero(&self, (): &()) {}

    fn zero_to_target(&self, (): &()) {}
}

/// A number from 0 to 1, in lowest terms.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Fraction {
    pub numerator: u64,
    pub denominator: u64,
}

impl Fraction {
    const ZERO: Fraction = Fraction { numerator: 0, denominator: 1 };
    const ONE: Fraction = Fraction { numerator: 1, denominator: 1 };

    pub fn new(numerator: u64, denominator: u64) -> Option<Fraction> {
        let (mut divisor, mut rest) = (denominator, numerator);
        while rest > 0 {
            (divisor, rest) = (rest, divisor % rest);
        }
        (denominator > 0 && numerator <= denominator)
            .then(|| Fraction { numerator: numerator / divisor, denominator: denominator / divisor })
    }
}

/// The rationals of [0, 1].
pub struct Interval;

impl Lattice for Interval {
    type Element = Fraction;

    fn is_below(&self, a: Fraction, b: Fraction) -> bool {
        u128::from(a.numerator) * u128::from(b.denominator) <= u128::from(b.numerator) * u128::from(a.denominator)
    }

    fn join(&self, elements: &[Fraction]) -> Fraction {
        elements.iter().fold(Fraction::ZERO, |a, &b| if self.is_below(a, b) { b } else { a })
    }

    fn meet(&self, elements: &[Fraction]) -> Fraction {
        elements.iter().fold(Fraction::ONE, |a, &b| if self.is_below(a, b) { a } else { b })
    }

    fn all(&self) -> Option<Vec<Fraction>> {
        None
    }
}

/// Why an order is no lattice.
#[derive(Clone, Debug)]
pub enum NoLattice {
    Empty,
    TooLarge,
    /// The inequality at this place, between these two, closes a cycle.
    Cycle(usize, [String; 2]),
    /// Two elements have no join, or no meet. `element` is the index of the second.
    NoBound {
        element: usize,
        pair: [String; 2],
        is_join: bool,
    },
}

/// A set of elements, as bits.
type Subset = u128;

pub struct FiniteLattice {
    pub names: Vec<String>,
    /// For each element, those that are at least it, and those that are at most it.
    above: Vec<Subset>,
    below: Vec<Subset>,
}

impl FiniteLattice {
    pub const MOST_ELEMENTS: usize = Subset::BITS as usize;

    /// The least order on `names` in which each pair of `inequalities` is increasing.
    pub fn new(names: Vec<String>, inequalities: &[[usize; 2]]) -> Result<FiniteLattice, NoLattice> {
        if names.is_empty() {
            return Err(NoLattice::Empty);
        } else if names.len() > Self::MOST_ELEMENTS {
            return Err(NoLattice::TooLarge);
        }
        let (all, named) = (0..names.len(), |pair: [usize; 2]| pair.map(|element| names[element].clone()));
        let mut above: Vec<Subset> = all.clone().map(|element| 1 << element).collect();
        for (place, &[low, high]) in inequalities.iter().enumerate() {
            let reached = above[high];
            if reached >> low & 1 == 1 {
                return Err(NoLattice::Cycle(place, named([low, high])));
            }
            for set in above.iter_mut().filter(|set| **set >> low & 1 == 1) {
                *set |= reached;
            }
        }
        let below: Vec<Subset> = all.clone().map(|b| all.clone().map(|a| (above[a] >> b & 1) << a).sum()).collect();
        for pair in all.flat_map(|b| (0..b).map(move |a| [a, b])) {
            for (cones, is_join) in [(&above, true), (&below, false)] {
                if bound(cones, &pair).is_none() {
                    return Err(NoLattice::NoBound { element: pair[1], pair: named(pair), is_join });
                }
            }
        }
        Ok(FiniteLattice { names, above, below })
    }

    /// `names` in increasing order. There must be some, and not too many.
    pub fn chain(names: Vec<String>) -> FiniteLattice {
        let inequalities: Vec<_> = (1..names.len()).map(|high| [high - 1, high]).collect();
        FiniteLattice::new(names, &inequalities).expect("a chain is a lattice")
    }
}

/// The element whose cone is what those of `elements` have in common.
fn bound(cones: &[Subset], elements: &[usize]) -> Option<usize> {
    let everything = Subset::MAX >> (FiniteLattice::MOST_ELEMENTS - cones.len());
    let common = elements.iter().fold(everything, |common, &element| common & cones[element]);
    cones.iter().position(|&cone| cone == common)
}

impl Lattice for FiniteLattice {
    type Element = usize;

    fn is_below(&self, a: usize, b: usize) -> bool {
        self.above[a] >> b & 1 == 1
    }

    fn join(&self, elements: &[usize]) -> usize {
        bound(&self.above, elements).expect("pairs have joins and meets, so every finite set does")
    }

    fn meet(&self, elements: &[usize]) -> usize {
        bound(&self.below, elements).expect("pairs have joins and meets, so every finite set does")
    }

    fn all(&self) -> Option<Vec<usize>> {
        Some((0..self.names.len()).collect())
    }
}
