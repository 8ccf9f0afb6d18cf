//! The polarized game category inside a game category (5.8).

use std::rc::Rc;

use super::category::{Category, GameCategory, Options, Refusal};
use super::polarized::Polarized;
use crate::trusted::game::Player;

/// The full subcategory on the diproducts in which only one player has options. An object is the list of them.
#[derive(Debug)]
pub struct Ends<C: ?Sized> {
    whole: Rc<C>,
    owner: Player,
}

impl<C: GameCategory + ?Sized> Ends<C> {
    fn options(&self, list: &[C::Object]) -> Options<C::Object> {
        Options::one_sided(self.owner, list.to_vec())
    }

    /// The object of the whole category that a list stands for.
    pub fn embed(&self, list: &[C::Object]) -> Result<C::Object, Refusal> {
        self.whole.diproduct(&self.options(list))
    }

    fn embed_all(&self, lists: &[Vec<C::Object>]) -> Result<Vec<C::Object>, Refusal> {
        lists.iter().map(|list| self.embed(list)).collect()
    }
}

impl<C: GameCategory + ?Sized> Category for Ends<C> {
    type Object = Vec<C::Object>;
    type Arrow = C::Arrow;

    fn identity(&self, object: &Self::Object) -> Result<C::Arrow, Refusal> {
        self.whole.identity(&self.embed(object)?)
    }

    fn compose(&self, f: &C::Arrow, g: &C::Arrow) -> Result<C::Arrow, Refusal> {
        self.whole.compose(f, g)
    }

    fn arrows(&self, source: &Self::Object, target: &Self::Object, most: usize) -> Result<Vec<C::Arrow>, Refusal> {
        self.whole.arrows(&self.embed(source)?, &self.embed(target)?, most)
    }

    fn has_arrow(&self, source: &Self::Object, target: &Self::Object) -> Result<bool, Refusal> {
        self.whole.has_arrow(&self.embed(source)?, &self.embed(target)?)
    }
}

/// The polarized game category whose opponent objects are the `{ | h…}`, and whose player objects are the `{g… | }` (5.8).
#[derive(Debug)]
pub struct ToPolarized<C: ?Sized> {
    opponent: Ends<C>,
    player: Ends<C>,
}

impl<C: GameCategory + ?Sized> ToPolarized<C> {
    /// The polarized part of `whole`.
    pub fn new(whole: Box<C>) -> Self {
        let whole: Rc<C> = whole.into();
        let opponent = Ends { whole: whole.clone(), owner: Player::Right };
        ToPolarized { opponent, player: Ends { whole, owner: Player::Left } }
    }

    /// The game category that it is a part of.
    pub fn whole(&self) -> &C {
        &self.player.whole
    }
}

impl<C: GameCategory + ?Sized> Polarized for ToPolarized<C> {
    type Opponent = Ends<C>;
    type Player = Ends<C>;
    type Cross = C::Cross;

    fn opponent(&self) -> &Ends<C> {
        &self.opponent
    }

    fn player(&self) -> &Ends<C> {
        &self.player
    }

    fn sum_of(&self, summands: &[Vec<C::Object>]) -> Result<Vec<C::Object>, Refusal> {
        self.opponent.embed_all(summands)
    }

    fn product_of(&self, factors: &[Vec<C::Object>]) -> Result<Vec<C::Object>, Refusal> {
        self.player.embed_all(factors)
    }

    fn by_cases(
        &self,
        summands: &[Vec<C::Object>],
        target: &Vec<C::Object>,
        cases: &[C::Cross],
    ) -> Result<C::Arrow, Refusal> {
        let source = Options::new(self.sum_of(summands)?, []);
        self.whole().dituple(&source, &self.player.options(target), &Options::new(cases.to_vec(), []))
    }

    fn by_parts(
        &self,
        source: &Vec<C::Object>,
        factors: &[Vec<C::Object>],
        parts: &[C::Cross],
    ) -> Result<C::Arrow, Refusal> {
        let target = Options::new([], self.product_of(factors)?);
        self.whole().dituple(&self.opponent.options(source), &target, &Options::new([], parts.to_vec()))
    }

    fn inject(&self, summands: &[Vec<C::Object>], k: usize, f: &C::Arrow) -> Result<C::Cross, Refusal> {
        self.whole().injection(&Options::new(self.sum_of(summands)?, []), k, f)
    }

    fn project(&self, factors: &[Vec<C::Object>], j: usize, f: &C::Arrow) -> Result<C::Cross, Refusal> {
        self.whole().projection(&Options::new([], self.product_of(factors)?), j, f)
    }

    fn precompose(&self, f: &C::Arrow, m: &C::Cross) -> Result<C::Cross, Refusal> {
        self.whole().arrow_then_cross(f, m)
    }

    fn postcompose(&self, m: &C::Cross, g: &C::Arrow) -> Result<C::Cross, Refusal> {
        self.whole().cross_then_arrow(m, g)
    }

    fn module(&self, source: &Vec<C::Object>, target: &Vec<C::Object>, most: usize) -> Result<Vec<C::Cross>, Refusal> {
        self.whole().crosses(&self.opponent.embed(source)?, &self.player.embed(target)?, most)
    }

    fn connects(&self, source: &Vec<C::Object>, target: &Vec<C::Object>) -> Result<bool, Refusal> {
        self.whole().has_cross(&self.opponent.embed(source)?, &self.player.embed(target)?)
    }
}
