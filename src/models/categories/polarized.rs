//! Polarized game categories, and the game category that each of them makes (5.3).

use super::category::{Category, GameCategory, Options, Refusal, Value};
use super::product::{all_pairs, pairs, unzipped};

type Object<C> = <C as Category>::Object;
type Arrow<C> = <C as Category>::Arrow;

/// A polarized game category: two categories, cross-arrows from the opponent's to the player's, and polarized
/// products and coproducts. Indices count from 0.
pub trait Polarized {
    /// The positions at which the opponent is to move.
    type Opponent: Category;
    /// The positions at which the player is to move.
    type Player: Category;
    /// From an opponent's object to a player's.
    type Cross: Value;

    /// The opponent's category.
    fn opponent(&self) -> &Self::Opponent;

    /// The player's category.
    fn player(&self) -> &Self::Player;

    /// `⊔ Oᵢ`
    fn sum_of(&self, summands: &[Object<Self::Opponent>]) -> Result<Object<Self::Player>, Refusal>;

    /// `⊓ Pⱼ`
    fn product_of(&self, factors: &[Object<Self::Player>]) -> Result<Object<Self::Opponent>, Refusal>;

    /// `⊔ Oᵢ -> P`, from each `Oᵢ ~> P`.
    fn by_cases(
        &self,
        summands: &[Object<Self::Opponent>],
        target: &Object<Self::Player>,
        cases: &[Self::Cross],
    ) -> Result<Arrow<Self::Player>, Refusal>;

    /// `O -> ⊓ Pⱼ`, from each `O ~> Pⱼ`.
    fn by_parts(
        &self,
        source: &Object<Self::Opponent>,
        factors: &[Object<Self::Player>],
        parts: &[Self::Cross],
    ) -> Result<Arrow<Self::Opponent>, Refusal>;

    /// `O ~> ⊔ Oᵢ`, from `f : O -> Oₖ`.
    fn inject(
        &self,
        summands: &[Object<Self::Opponent>],
        k: usize,
        f: &Arrow<Self::Opponent>,
    ) -> Result<Self::Cross, Refusal>;

    /// `⊓ Pᵢ ~> P`, from `f : Pⱼ -> P`.
    fn project(
        &self,
        factors: &[Object<Self::Player>],
        j: usize,
        f: &Arrow<Self::Player>,
    ) -> Result<Self::Cross, Refusal>;

    /// `f ; m`
    fn precompose(&self, f: &Arrow<Self::Opponent>, m: &Self::Cross) -> Result<Self::Cross, Refusal>;

    /// `m ; g`
    fn postcompose(&self, m: &Self::Cross, g: &Arrow<Self::Player>) -> Result<Self::Cross, Refusal>;

    /// Every cross-arrow between two objects, or `most` of them if there are more.
    fn module(
        &self,
        source: &Object<Self::Opponent>,
        target: &Object<Self::Player>,
        most: usize,
    ) -> Result<Vec<Self::Cross>, Refusal>;

    /// Whether there is a cross-arrow.
    fn connects(&self, source: &Object<Self::Opponent>, target: &Object<Self::Player>) -> Result<bool, Refusal> {
        Ok(!self.module(source, target, 1)?.is_empty())
    }
}

/// The game category of a polarized one (5.3). An object is what a game is with Left to move, and with Right to move.
///
/// On a category with products and coproducts, it is C × C (5.4).
#[derive(Clone, Debug)]
pub struct FromPolarized<X>(pub X);

impl<X: Polarized> Category for FromPolarized<X> {
    type Object = (Object<X::Player>, Object<X::Opponent>);
    type Arrow = (Arrow<X::Player>, Arrow<X::Opponent>);

    fn identity(&self, object: &Self::Object) -> Result<Self::Arrow, Refusal> {
        Ok((self.0.player().identity(&object.0)?, self.0.opponent().identity(&object.1)?))
    }

    fn compose(&self, f: &Self::Arrow, g: &Self::Arrow) -> Result<Self::Arrow, Refusal> {
        Ok((self.0.player().compose(&f.0, &g.0)?, self.0.opponent().compose(&f.1, &g.1)?))
    }

    fn arrows(&self, source: &Self::Object, target: &Self::Object, most: usize) -> Result<Vec<Self::Arrow>, Refusal> {
        let first = self.0.player().arrows(&source.0, &target.0, most)?;
        Ok(pairs(&first, &self.0.opponent().arrows(&source.1, &target.1, most)?, most))
    }

    fn has_arrow(&self, source: &Self::Object, target: &Self::Object) -> Result<bool, Refusal> {
        Ok(self.0.player().has_arrow(&source.0, &target.0)? && self.0.opponent().has_arrow(&source.1, &target.1)?)
    }

    fn objects(&self, most: usize) -> Result<Option<Vec<Self::Object>>, Refusal> {
        Ok(all_pairs(self.0.player().objects(most)?, self.0.opponent().objects(most)?, most))
    }
}

impl<X: Polarized> GameCategory for FromPolarized<X> {
    type Cross = X::Cross;

    fn diproduct(&self, options: &Options<Self::Object>) -> Result<Self::Object, Refusal> {
        let (players, opponents) = unzipped(options);
        Ok((self.0.sum_of(&opponents.left)?, self.0.product_of(&players.right)?))
    }

    fn dituple(
        &self,
        source: &Options<Self::Object>,
        target: &Options<Self::Object>,
        replies: &Options<X::Cross>,
    ) -> Result<Self::Arrow, Refusal> {
        Ok((
            self.0.by_cases(&unzipped(source).1.left, &self.diproduct(target)?.0, &replies.left)?,
            self.0.by_parts(&self.diproduct(source)?.1, &unzipped(target).0.right, &replies.right)?,
        ))
    }

    fn injection(&self, target: &Options<Self::Object>, k: usize, f: &Self::Arrow) -> Result<X::Cross, Refusal> {
        self.0.inject(&unzipped(target).1.left, k, &f.1)
    }

    fn projection(&self, source: &Options<Self::Object>, j: usize, f: &Self::Arrow) -> Result<X::Cross, Refusal> {
        self.0.project(&unzipped(source).0.right, j, &f.0)
    }

    fn cross_then_arrow(&self, m: &X::Cross, g: &Self::Arrow) -> Result<X::Cross, Refusal> {
        self.0.postcompose(m, &g.0)
    }

    fn arrow_then_cross(&self, f: &Self::Arrow, m: &X::Cross) -> Result<X::Cross, Refusal> {
        self.0.precompose(&f.1, m)
    }

    fn crosses(&self, source: &Self::Object, target: &Self::Object, most: usize) -> Result<Vec<X::Cross>, Refusal> {
        self.0.module(&source.1, &target.0, most)
    }

    fn has_cross(&self, source: &Self::Object, target: &Self::Object) -> Result<bool, Refusal> {
        self.0.connects(&source.1, &target.0)
    }
}
