//! A category with products and coproducts is a polarized game category (5.4).

use super::category::{Category, Refusal};
use super::polarized::Polarized;

/// A category with finite products and coproducts. It is [`Polarized`], with arrows as its cross-arrows.
pub trait Bicartesian: Category {
    /// `Σ Aᵢ`
    fn coproduct(&self, summands: &[Self::Object]) -> Result<Self::Object, Refusal>;

    /// `Π Aⱼ`
    fn product(&self, factors: &[Self::Object]) -> Result<Self::Object, Refusal>;

    /// `Σ Aᵢ -> B`, from each `Aᵢ -> B`.
    fn cotuple(&self, target: &Self::Object, cases: &[Self::Arrow]) -> Result<Self::Arrow, Refusal>;

    /// `B -> Π Aⱼ`, from each `B -> Aⱼ`.
    fn tuple(&self, source: &Self::Object, parts: &[Self::Arrow]) -> Result<Self::Arrow, Refusal>;

    /// `Aₖ -> Σ Aᵢ`
    fn to_coproduct(&self, summands: &[Self::Object], k: usize) -> Result<Self::Arrow, Refusal>;

    /// `Π Aᵢ -> Aⱼ`
    fn to_factor(&self, factors: &[Self::Object], j: usize) -> Result<Self::Arrow, Refusal>;
}

impl<C: Bicartesian> Polarized for C {
    type Opponent = C;
    type Player = C;
    type Cross = C::Arrow;

    fn opponent(&self) -> &C {
        self
    }

    fn player(&self) -> &C {
        self
    }

    fn sum_of(&self, summands: &[C::Object]) -> Result<C::Object, Refusal> {
        self.coproduct(summands)
    }

    fn product_of(&self, factors: &[C::Object]) -> Result<C::Object, Refusal> {
        self.product(factors)
    }

    fn by_cases(&self, _: &[C::Object], target: &C::Object, cases: &[C::Arrow]) -> Result<C::Arrow, Refusal> {
        self.cotuple(target, cases)
    }

    fn by_parts(&self, source: &C::Object, _: &[C::Object], parts: &[C::Arrow]) -> Result<C::Arrow, Refusal> {
        self.tuple(source, parts)
    }

    fn inject(&self, summands: &[C::Object], k: usize, f: &C::Arrow) -> Result<C::Arrow, Refusal> {
        self.compose(f, &self.to_coproduct(summands, k)?)
    }

    fn project(&self, factors: &[C::Object], j: usize, f: &C::Arrow) -> Result<C::Arrow, Refusal> {
        self.compose(&self.to_factor(factors, j)?, f)
    }

    fn precompose(&self, f: &C::Arrow, m: &C::Arrow) -> Result<C::Arrow, Refusal> {
        self.compose(f, m)
    }

    fn postcompose(&self, m: &C::Arrow, g: &C::Arrow) -> Result<C::Arrow, Refusal> {
        self.compose(m, g)
    }

    fn module(&self, source: &C::Object, target: &C::Object, most: usize) -> Result<Vec<C::Arrow>, Refusal> {
        self.arrows(source, target, most)
    }

    fn connects(&self, source: &C::Object, target: &C::Object) -> Result<bool, Refusal> {
        self.has_arrow(source, target)
    }
}
