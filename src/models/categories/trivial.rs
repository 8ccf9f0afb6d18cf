//! The trivial structure on a category with a zero object (4.8).

use super::category::{Category, GameCategory, Options, Refusal};

/// A category with an object that is both initial and terminal.
pub trait Pointed: Category {
    /// That object.
    fn zero(&self) -> Self::Object;

    /// The arrow to it from the source of `f`.
    fn source_to_zero(&self, f: &Self::Arrow) -> Self::Arrow;

    /// The arrow from it to the target of `f`.
    fn zero_to_target(&self, f: &Self::Arrow) -> Self::Arrow;
}

/// The game category in which cross-arrows are arrows, and every diproduct is the zero object (4.8).
#[derive(Clone, Debug)]
pub struct Trivial<C>(pub C);

impl<C: Pointed> Category for Trivial<C> {
    type Object = C::Object;
    type Arrow = C::Arrow;

    fn identity(&self, object: &C::Object) -> Result<C::Arrow, Refusal> {
        self.0.identity(object)
    }

    fn compose(&self, f: &C::Arrow, g: &C::Arrow) -> Result<C::Arrow, Refusal> {
        self.0.compose(f, g)
    }

    fn arrows(&self, source: &C::Object, target: &C::Object, most: usize) -> Result<Vec<C::Arrow>, Refusal> {
        self.0.arrows(source, target, most)
    }

    fn objects(&self, most: usize) -> Result<Option<Vec<C::Object>>, Refusal> {
        self.0.objects(most)
    }
}

impl<C: Pointed> GameCategory for Trivial<C> {
    type Cross = C::Arrow;

    fn diproduct(&self, _: &Options<C::Object>) -> Result<C::Object, Refusal> {
        Ok(self.0.zero())
    }

    fn dituple(
        &self,
        _: &Options<C::Object>,
        _: &Options<C::Object>,
        _: &Options<C::Arrow>,
    ) -> Result<C::Arrow, Refusal> {
        self.identity(&self.0.zero())
    }

    fn injection(&self, _: &Options<C::Object>, _: usize, f: &C::Arrow) -> Result<C::Arrow, Refusal> {
        Ok(self.0.source_to_zero(f))
    }

    fn projection(&self, _: &Options<C::Object>, _: usize, f: &C::Arrow) -> Result<C::Arrow, Refusal> {
        Ok(self.0.zero_to_target(f))
    }

    fn cross_then_arrow(&self, m: &C::Arrow, g: &C::Arrow) -> Result<C::Arrow, Refusal> {
        self.compose(m, g)
    }

    fn arrow_then_cross(&self, f: &C::Arrow, m: &C::Arrow) -> Result<C::Arrow, Refusal> {
        self.compose(f, m)
    }

    fn crosses(&self, source: &C::Object, target: &C::Object, most: usize) -> Result<Vec<C::Arrow>, Refusal> {
        self.arrows(source, target, most)
    }
}
