//! Combinatorial game lattices: categories with at most one arrow, and one cross-arrow, between two objects.

use super::category::{Category, GameCategory, Options, Refusal, Value, chosen};

/// A combinatorial game lattice, given by its two relations. [`Thin`] makes it a [`GameCategory`].
pub trait GameLattice {
    /// Its elements.
    type Element: Value;

    /// Whether `a -> b`.
    fn at_most(&self, a: &Self::Element, b: &Self::Element) -> Result<bool, Refusal>;

    /// Whether `a ~> b`.
    fn crosses_to(&self, a: &Self::Element, b: &Self::Element) -> Result<bool, Refusal>;

    /// `{left… | right…}`
    fn braces(&self, options: &Options<Self::Element>) -> Result<Self::Element, Refusal>;

    /// Every element, if there are no more than `most` and they can be listed.
    fn elements(&self, most: usize) -> Result<Option<Vec<Self::Element>>, Refusal> {
        let _ = most;
        Ok(None)
    }
}

/// The category of a [`GameLattice`]. An arrow or a cross-arrow is its source and its target.
///
/// Each operation refuses a result that the relations do not have, so a wrong table fails the laws.
#[derive(Clone, Debug)]
pub struct Thin<L>(pub L);

type Pair<L> = [<L as GameLattice>::Element; 2];

impl<L: GameLattice> Thin<L> {
    fn arrow(&self, [a, b]: Pair<L>) -> Result<Pair<L>, Refusal> {
        let exists = self.0.at_most(&a, &b)?;
        if exists { Ok([a, b]) } else { Err(Refusal::undefined(format!("there is no arrow {a:?} -> {b:?}"))) }
    }

    fn cross(&self, [a, b]: Pair<L>) -> Result<Pair<L>, Refusal> {
        let exists = self.0.crosses_to(&a, &b)?;
        if exists { Ok([a, b]) } else { Err(Refusal::undefined(format!("there is no cross-arrow {a:?} ~> {b:?}"))) }
    }
}

fn joined<T: Value>([source, end]: &[T; 2], [start, target]: &[T; 2]) -> Result<[T; 2], Refusal> {
    if end == start { Ok([source.clone(), target.clone()]) } else { Err(Refusal::ends_differ()) }
}

fn only<T: Value>(exists: bool, source: &T, target: &T, most: usize) -> Vec<[T; 2]> {
    (exists && most > 0).then(|| [source.clone(), target.clone()]).into_iter().collect()
}

impl<L: GameLattice> Category for Thin<L> {
    type Object = L::Element;
    type Arrow = Pair<L>;

    fn identity(&self, object: &L::Element) -> Result<Pair<L>, Refusal> {
        self.arrow([object.clone(), object.clone()])
    }

    fn compose(&self, f: &Pair<L>, g: &Pair<L>) -> Result<Pair<L>, Refusal> {
        self.arrow(joined(f, g)?)
    }

    fn arrows(&self, source: &L::Element, target: &L::Element, most: usize) -> Result<Vec<Pair<L>>, Refusal> {
        Ok(only(self.has_arrow(source, target)?, source, target, most))
    }

    fn has_arrow(&self, source: &L::Element, target: &L::Element) -> Result<bool, Refusal> {
        self.0.at_most(source, target)
    }

    fn objects(&self, most: usize) -> Result<Option<Vec<L::Element>>, Refusal> {
        self.0.elements(most)
    }
}

impl<L: GameLattice> GameCategory for Thin<L> {
    type Cross = Pair<L>;

    fn diproduct(&self, options: &Options<L::Element>) -> Result<L::Element, Refusal> {
        self.0.braces(options)
    }

    fn dituple(
        &self,
        source: &Options<L::Element>,
        target: &Options<L::Element>,
        replies: &Options<Pair<L>>,
    ) -> Result<Pair<L>, Refusal> {
        let [from, to] = [self.diproduct(source)?, self.diproduct(target)?];
        let needed = Options::new(
            source.left.iter().map(|option| [option.clone(), to.clone()]),
            target.right.iter().map(|option| [from.clone(), option.clone()]),
        );
        if needed == *replies { self.arrow([from, to]) } else { Err(Refusal::ends_differ()) }
    }

    fn injection(&self, target: &Options<L::Element>, k: usize, f: &Pair<L>) -> Result<Pair<L>, Refusal> {
        self.cross(joined(f, &[chosen(&target.left, k)?.clone(), self.diproduct(target)?])?)
    }

    fn projection(&self, source: &Options<L::Element>, j: usize, f: &Pair<L>) -> Result<Pair<L>, Refusal> {
        self.cross(joined(&[self.diproduct(source)?, chosen(&source.right, j)?.clone()], f)?)
    }

    fn cross_then_arrow(&self, m: &Pair<L>, g: &Pair<L>) -> Result<Pair<L>, Refusal> {
        self.cross(joined(m, g)?)
    }

    fn arrow_then_cross(&self, f: &Pair<L>, m: &Pair<L>) -> Result<Pair<L>, Refusal> {
        self.cross(joined(f, m)?)
    }

    fn crosses(&self, source: &L::Element, target: &L::Element, most: usize) -> Result<Vec<Pair<L>>, Refusal> {
        Ok(only(self.has_cross(source, target)?, source, target, most))
    }

    fn has_cross(&self, source: &L::Element, target: &L::Element) -> Result<bool, Refusal> {
        self.0.crosses_to(source, target)
    }
}

/// pos (4.10): the lattice that remembers only whether a category has an arrow, and whether it has a cross-arrow.
#[derive(Debug)]
pub struct Pos<C: ?Sized>(pub Box<C>);

impl<C: GameCategory + ?Sized> GameLattice for Pos<C> {
    type Element = C::Object;

    fn at_most(&self, a: &C::Object, b: &C::Object) -> Result<bool, Refusal> {
        self.0.has_arrow(a, b)
    }

    fn crosses_to(&self, a: &C::Object, b: &C::Object) -> Result<bool, Refusal> {
        self.0.has_cross(a, b)
    }

    fn braces(&self, options: &Options<C::Object>) -> Result<C::Object, Refusal> {
        self.0.diproduct(options)
    }

    fn elements(&self, most: usize) -> Result<Option<Vec<C::Object>>, Refusal> {
        self.0.objects(most)
    }
}
