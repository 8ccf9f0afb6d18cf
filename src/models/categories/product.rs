//! The product of two game categories (4.9).

use super::category::{Category, GameCategory, Options, Refusal};

/// Pairs of objects, of arrows and of cross-arrows, with every operation done in both (4.9).
#[derive(Debug)]
pub struct Product<A: ?Sized, B: ?Sized>(pub Box<A>, pub Box<B>);

/// Every pair, or else `most` pairs in which both parts vary.
pub(super) fn pairs<A: Clone, B: Clone>(first: &[A], second: &[B], most: usize) -> Vec<(A, B)> {
    let pair = |n: usize| {
        let (round, place) = (n / first.len(), n % first.len());
        (first[place].clone(), second[(round + place) % second.len()].clone())
    };
    (0..most.min(first.len().saturating_mul(second.len()))).map(pair).collect()
}

/// Every pair in order, unless there are more than `most`.
pub(super) fn all_pairs<A: Clone, B: Clone>(
    first: Option<Vec<A>>,
    second: Option<Vec<B>>,
    most: usize,
) -> Option<Vec<(A, B)>> {
    let (first, second) = first.zip(second).filter(|(a, b)| a.len().saturating_mul(b.len()) <= most)?;
    Some(first.iter().flat_map(|a| second.iter().map(|b| (a.clone(), b.clone()))).collect())
}

pub(super) fn unzipped<A: Clone, B: Clone>(options: &Options<(A, B)>) -> (Options<A>, Options<B>) {
    (options.map(|pair| pair.0.clone()), options.map(|pair| pair.1.clone()))
}

impl<A: Category + ?Sized, B: Category + ?Sized> Category for Product<A, B> {
    type Object = (A::Object, B::Object);
    type Arrow = (A::Arrow, B::Arrow);

    fn identity(&self, object: &Self::Object) -> Result<Self::Arrow, Refusal> {
        Ok((self.0.identity(&object.0)?, self.1.identity(&object.1)?))
    }

    fn compose(&self, f: &Self::Arrow, g: &Self::Arrow) -> Result<Self::Arrow, Refusal> {
        Ok((self.0.compose(&f.0, &g.0)?, self.1.compose(&f.1, &g.1)?))
    }

    fn arrows(&self, source: &Self::Object, target: &Self::Object, most: usize) -> Result<Vec<Self::Arrow>, Refusal> {
        Ok(pairs(&self.0.arrows(&source.0, &target.0, most)?, &self.1.arrows(&source.1, &target.1, most)?, most))
    }

    fn has_arrow(&self, source: &Self::Object, target: &Self::Object) -> Result<bool, Refusal> {
        Ok(self.0.has_arrow(&source.0, &target.0)? && self.1.has_arrow(&source.1, &target.1)?)
    }

    fn objects(&self, most: usize) -> Result<Option<Vec<Self::Object>>, Refusal> {
        Ok(all_pairs(self.0.objects(most)?, self.1.objects(most)?, most))
    }
}

impl<A: GameCategory + ?Sized, B: GameCategory + ?Sized> GameCategory for Product<A, B> {
    type Cross = (A::Cross, B::Cross);

    fn diproduct(&self, options: &Options<Self::Object>) -> Result<Self::Object, Refusal> {
        let options = unzipped(options);
        Ok((self.0.diproduct(&options.0)?, self.1.diproduct(&options.1)?))
    }

    fn dituple(
        &self,
        source: &Options<Self::Object>,
        target: &Options<Self::Object>,
        replies: &Options<Self::Cross>,
    ) -> Result<Self::Arrow, Refusal> {
        let (source, target, replies) = (unzipped(source), unzipped(target), unzipped(replies));
        Ok((self.0.dituple(&source.0, &target.0, &replies.0)?, self.1.dituple(&source.1, &target.1, &replies.1)?))
    }

    fn injection(&self, target: &Options<Self::Object>, k: usize, f: &Self::Arrow) -> Result<Self::Cross, Refusal> {
        let target = unzipped(target);
        Ok((self.0.injection(&target.0, k, &f.0)?, self.1.injection(&target.1, k, &f.1)?))
    }

    fn projection(&self, source: &Options<Self::Object>, j: usize, f: &Self::Arrow) -> Result<Self::Cross, Refusal> {
        let source = unzipped(source);
        Ok((self.0.projection(&source.0, j, &f.0)?, self.1.projection(&source.1, j, &f.1)?))
    }

    fn cross_then_arrow(&self, m: &Self::Cross, g: &Self::Arrow) -> Result<Self::Cross, Refusal> {
        Ok((self.0.cross_then_arrow(&m.0, &g.0)?, self.1.cross_then_arrow(&m.1, &g.1)?))
    }

    fn arrow_then_cross(&self, f: &Self::Arrow, m: &Self::Cross) -> Result<Self::Cross, Refusal> {
        Ok((self.0.arrow_then_cross(&f.0, &m.0)?, self.1.arrow_then_cross(&f.1, &m.1)?))
    }

    fn crosses(&self, source: &Self::Object, target: &Self::Object, most: usize) -> Result<Vec<Self::Cross>, Refusal> {
        Ok(pairs(&self.0.crosses(&source.0, &target.0, most)?, &self.1.crosses(&source.1, &target.1, most)?, most))
    }

    fn has_cross(&self, source: &Self::Object, target: &Self::Object) -> Result<bool, Refusal> {
        Ok(self.0.has_cross(&source.0, &target.0)? && self.1.has_cross(&source.1, &target.1)?)
    }
}
