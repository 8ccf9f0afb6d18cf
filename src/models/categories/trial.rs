//! One case of each law of a game category, drawn at random.

use super::category::{GameCategory, Options, Refusal, Value};
use super::problem::Cause;
use super::random::SeededRandom;

/// Each arrow of a case is drawn from this many.
const CANDIDATES: usize = 12;
const MOST_OPTIONS: u64 = 3;

pub enum Stop {
    NoCase,
    Failed(Refusal),
}

impl From<Refusal> for Stop {
    fn from(refusal: Refusal) -> Stop {
        if matches!(refusal.0, Cause::TooLarge(_)) { Stop::NoCase } else { Stop::Failed(refusal) }
    }
}

fn equal<T: Value>(first: T, second: T) -> Result<(), Stop> {
    if first == second { Ok(()) } else { Err(Refusal::undefined(format!("{first:?} is not {second:?}")).into()) }
}

pub struct Trial<'a, C: GameCategory + ?Sized> {
    model: &'a C,
    objects: Vec<C::Object>,
    random: SeededRandom,
}

type Law<T> = fn(&mut T) -> Result<(), Stop>;

impl<'a, C: GameCategory + ?Sized> Trial<'a, C> {
    pub const LAWS: [(&'static str, Law<Self>); 11] = [
        ("identity", Self::identity),
        ("identity-cross", Self::identity_cross),
        ("associativity", Self::associativity),
        ("associativity-cross", Self::associativity_cross),
        ("cut-sigma", Self::cut_sigma),
        ("pi-cut", Self::pi_cut),
        ("sigma-dituple", Self::sigma_dituple),
        ("dituple-pi", Self::dituple_pi),
        ("dituple-dituple", Self::dituple_dituple),
        ("copycat", Self::copycat),
        ("arrows-listed", Self::arrows_listed),
    ];

    pub fn new(model: &'a C, objects: Vec<C::Object>) -> Self {
        Trial { model, objects, random: SeededRandom::default() }
    }

    fn place<T>(&mut self, list: &[T]) -> Result<usize, Stop> {
        if list.is_empty() { Err(Stop::NoCase) } else { Ok(self.random.below(list.len() as u64) as usize) }
    }

    fn pick<T>(&mut self, mut list: Vec<T>) -> Result<T, Stop> {
        let place = self.place(&list)?;
        Ok(list.swap_remove(place))
    }

    fn object(&mut self) -> Result<C::Object, Stop> {
        Ok(self.objects[self.random.below(self.objects.len() as u64) as usize].clone())
    }

    fn options(&mut self) -> Result<Options<C::Object>, Stop> {
        let mut side = || (0..self.random.below(MOST_OPTIONS + 1)).map(|_| self.object()).collect::<Result<_, _>>();
        Ok(Options { left: side()?, right: side()? })
    }

    fn arrow(&mut self, source: &C::Object, target: &C::Object) -> Result<C::Arrow, Stop> {
        self.pick(self.model.arrows(source, target, CANDIDATES)?)
    }

    fn cross(&mut self, source: &C::Object, target: &C::Object) -> Result<C::Cross, Stop> {
        self.pick(self.model.crosses(source, target, CANDIDATES)?)
    }

    fn dituple(
        &mut self,
        g: &Options<C::Object>,
        h: &Options<C::Object>,
    ) -> Result<(C::Arrow, Options<C::Cross>), Stop> {
        let (source, target) = (self.model.diproduct(g)?, self.model.diproduct(h)?);
        let left = g.left.iter().map(|option| self.cross(option, &target)).collect::<Result<_, _>>()?;
        let right = h.right.iter().map(|option| self.cross(&source, option)).collect::<Result<_, _>>()?;
        let replies = Options { left, right };
        Ok((self.model.dituple(g, h, &replies)?, replies))
    }

    /// `1 ; f = f = f ; 1`
    fn identity(&mut self) -> Result<(), Stop> {
        let (model, a, b) = (self.model, self.object()?, self.object()?);
        let f = self.arrow(&a, &b)?;
        equal(model.compose(&model.identity(&a)?, &f)?, f.clone())?;
        equal(model.compose(&f, &model.identity(&b)?)?, f)
    }

    fn identity_cross(&mut self) -> Result<(), Stop> {
        let (model, a, b) = (self.model, self.object()?, self.object()?);
        let m = self.cross(&a, &b)?;
        equal(model.arrow_then_cross(&model.identity(&a)?, &m)?, m.clone())?;
        equal(model.cross_then_arrow(&m, &model.identity(&b)?)?, m)
    }

    /// `(f ; g) ; h = f ; (g ; h)`
    fn associativity(&mut self) -> Result<(), Stop> {
        let (model, [a, b, c, d]) = (self.model, [self.object()?, self.object()?, self.object()?, self.object()?]);
        let (f, g, h) = (self.arrow(&a, &b)?, self.arrow(&b, &c)?, self.arrow(&c, &d)?);
        equal(model.compose(&model.compose(&f, &g)?, &h)?, model.compose(&f, &model.compose(&g, &h)?)?)
    }

    /// The same, where one of the three is a cross-arrow.
    fn associativity_cross(&mut self) -> Result<(), Stop> {
        let (model, [a, b, c, d]) = (self.model, [self.object()?, self.object()?, self.object()?, self.object()?]);
        let (before, after) = (|f, m| model.arrow_then_cross(&f, &m), |m, g| model.cross_then_arrow(&m, &g));
        match self.random.below(3) {
            0 => {
                let (m, g, h) = (self.cross(&a, &b)?, self.arrow(&b, &c)?, self.arrow(&c, &d)?);
                equal(after(m.clone(), model.compose(&g, &h)?)?, after(after(m, g)?, h)?)
            }
            1 => {
                let (f, m, h) = (self.arrow(&a, &b)?, self.cross(&b, &c)?, self.arrow(&c, &d)?);
                equal(after(before(f.clone(), m.clone())?, h.clone())?, before(f, after(m, h)?)?)
            }
            _ => {
                let (f, g, m) = (self.arrow(&a, &b)?, self.arrow(&b, &c)?, self.cross(&c, &d)?);
                equal(before(model.compose(&f, &g)?, m.clone())?, before(f, before(g, m)?)?)
            }
        }
    }

    /// `f ; σₖ·g = σₖ·(f ; g)`
    fn cut_sigma(&mut self) -> Result<(), Stop> {
        let (model, a, b, h) = (self.model, self.object()?, self.object()?, self.options()?);
        let k = self.place(&h.left)?;
        let (f, g) = (self.arrow(&a, &b)?, self.arrow(&b, &h.left[k])?);
        equal(
            model.arrow_then_cross(&f, &model.injection(&h, k, &g)?)?,
            model.injection(&h, k, &model.compose(&f, &g)?)?,
        )
    }

    /// `πⱼ·f ; g = πⱼ·(f ; g)`
    fn pi_cut(&mut self) -> Result<(), Stop> {
        let (model, h, a, b) = (self.model, self.options()?, self.object()?, self.object()?);
        let j = self.place(&h.right)?;
        let (f, g) = (self.arrow(&h.right[j], &a)?, self.arrow(&a, &b)?);
        equal(
            model.cross_then_arrow(&model.projection(&h, j, &f)?, &g)?,
            model.projection(&h, j, &model.compose(&f, &g)?)?,
        )
    }

    /// `σᵢ·f ; [s | r] = f ; sᵢ`
    fn sigma_dituple(&mut self) -> Result<(), Stop> {
        let (model, a, g, h) = (self.model, self.object()?, self.options()?, self.options()?);
        let i = self.place(&g.left)?;
        let (f, (dituple, replies)) = (self.arrow(&a, &g.left[i])?, self.dituple(&g, &h)?);
        equal(
            model.cross_then_arrow(&model.injection(&g, i, &f)?, &dituple)?,
            model.arrow_then_cross(&f, &replies.left[i])?,
        )
    }

    /// `[s | r] ; πₗ·f = rₗ ; f`
    fn dituple_pi(&mut self) -> Result<(), Stop> {
        let (model, g, h, a) = (self.model, self.options()?, self.options()?, self.object()?);
        let l = self.place(&h.right)?;
        let (f, (dituple, replies)) = (self.arrow(&h.right[l], &a)?, self.dituple(&g, &h)?);
        equal(
            model.arrow_then_cross(&dituple, &model.projection(&h, l, &f)?)?,
            model.cross_then_arrow(&replies.right[l], &f)?,
        )
    }

    /// `[s | r] ; [s' | r'] = [sᵢ ; [s' | r'], … | [s | r] ; r'ₙ, …]`
    fn dituple_dituple(&mut self) -> Result<(), Stop> {
        let (model, g, h, k) = (self.model, self.options()?, self.options()?, self.options()?);
        let ((first, early), (second, late)) = (self.dituple(&g, &h)?, self.dituple(&h, &k)?);
        let left = early.left.iter().map(|s| model.cross_then_arrow(s, &second)).collect::<Result<_, _>>()?;
        let right = late.right.iter().map(|r| model.arrow_then_cross(&first, r)).collect::<Result<_, _>>()?;
        equal(model.compose(&first, &second)?, model.dituple(&g, &k, &Options { left, right })?)
    }

    /// `[σᵢ·1, … | πⱼ·1, …] = 1`
    fn copycat(&mut self) -> Result<(), Stop> {
        let (model, g) = (self.model, self.options()?);
        let left = (0..).zip(&g.left).map(|(i, option)| model.injection(&g, i, &model.identity(option)?));
        let right = (0..).zip(&g.right).map(|(j, option)| model.projection(&g, j, &model.identity(option)?));
        let replies = Options { left: left.collect::<Result<_, _>>()?, right: right.collect::<Result<_, _>>()? };
        equal(model.dituple(&g, &g, &replies)?, model.identity(&model.diproduct(&g)?)?)
    }

    /// The other laws see only the arrows that the model lists, so the lists must be empty just when it says so.
    fn arrows_listed(&mut self) -> Result<(), Stop> {
        let (model, a, b) = (self.model, self.object()?, self.object()?);
        equal(model.arrows(&a, &a, 1)?.len(), 1)?;
        equal(model.has_arrow(&a, &b)?, !model.arrows(&a, &b, 1)?.is_empty())?;
        equal(model.has_cross(&a, &b)?, !model.crosses(&a, &b, 1)?.is_empty())
    }
}
