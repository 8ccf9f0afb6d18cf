//! What a combinatorial game category is (4.2 and 4.3).

use std::fmt::{self, Debug};
use std::hash::Hash;

use super::problem::Cause;
use crate::trusted::budget::Limit;
use crate::trusted::game::{GameError, Player};

/// What objects, arrows and cross-arrows must be. `==` is their equality in the category.
pub trait Value: Clone + Eq + Hash + Debug {}

impl<T: Clone + Eq + Hash + Debug> Value for T {}

/// Why an operation has no result.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Refusal(pub(crate) Cause);

impl Refusal {
    /// There is no such thing. Where the arguments fit, this breaks the laws.
    pub fn undefined(reason: impl Into<String>) -> Refusal {
        Refusal(Cause::Undefined(reason.into()))
    }

    /// The result exists, and is too large to hold.
    pub fn too_large(reason: impl Into<String>) -> Refusal {
        Refusal(Cause::TooLarge(reason.into()))
    }

    pub(crate) fn ends_differ() -> Refusal {
        Refusal::undefined("one arrow does not end where the next begins")
    }
}

impl From<Limit> for Refusal {
    fn from(limit: Limit) -> Refusal {
        GameError::from(limit).into()
    }
}

impl From<GameError> for Refusal {
    fn from(error: GameError) -> Refusal {
        Refusal(Cause::Game(error))
    }
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match &self.0 {
            Cause::Undefined(reason) | Cause::TooLarge(reason) => f.write_str(reason),
            Cause::Game(_) => f.write_str("a limit was reached"),
        }
    }
}

impl std::error::Error for Refusal {}

/// Two lists with a bar between them: the options of a diproduct, or the replies of a dituple.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Options<T> {
    /// Left's options, or the replies to them in the source.
    pub left: Vec<T>,
    /// Right's options, or the replies to them in the target.
    pub right: Vec<T>,
}

impl<T> Options<T> {
    /// `{left | right}`
    pub fn new(left: impl IntoIterator<Item = T>, right: impl IntoIterator<Item = T>) -> Self {
        Options { left: left.into_iter().collect(), right: right.into_iter().collect() }
    }

    /// One player's list.
    pub fn of(&self, owner: Player) -> &[T] {
        if owner == Player::Left { &self.left } else { &self.right }
    }

    /// `list` on the owner's side, and nothing on the other.
    pub(crate) fn one_sided(owner: Player, list: Vec<T>) -> Self {
        if owner == Player::Left { Options::new(list, []) } else { Options::new([], list) }
    }

    pub(crate) fn map<U>(&self, change: impl Fn(&T) -> U) -> Options<U> {
        Options::new(self.left.iter().map(&change), self.right.iter().map(&change))
    }

    pub(crate) fn try_map<U, E>(&self, mut change: impl FnMut(&T) -> Result<U, E>) -> Result<Options<U>, E> {
        let mut side = |list: &[T]| list.iter().map(&mut change).collect::<Result<_, E>>();
        Ok(Options { left: side(&self.left)?, right: side(&self.right)? })
    }
}

/// An arrow or a cross-arrow.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Morphism<Arrow, Cross> {
    /// What a proof of `G -> H` becomes.
    Arrow(Arrow),
    /// What a proof of `G ~> H` becomes.
    Cross(Cross),
}

/// A category. Composites are written in the order of the arrows.
pub trait Category {
    /// Its objects.
    type Object: Value;
    /// Its arrows.
    type Arrow: Value;

    /// `1`
    fn identity(&self, object: &Self::Object) -> Result<Self::Arrow, Refusal>;

    /// `f ; g`
    fn compose(&self, f: &Self::Arrow, g: &Self::Arrow) -> Result<Self::Arrow, Refusal>;

    /// Every arrow between two objects, or `most` of them if there are more.
    fn arrows(&self, source: &Self::Object, target: &Self::Object, most: usize) -> Result<Vec<Self::Arrow>, Refusal>;

    /// Whether there is an arrow.
    fn has_arrow(&self, source: &Self::Object, target: &Self::Object) -> Result<bool, Refusal> {
        Ok(!self.arrows(source, target, 1)?.is_empty())
    }

    /// Every object, if there are no more than `most` and they can be listed.
    fn objects(&self, most: usize) -> Result<Option<Vec<Self::Object>>, Refusal> {
        let _ = most;
        Ok(None)
    }
}

/// A combinatorial game category: a category with cross-arrows, in which every rule of the logic has a meaning.
///
/// [`check_laws`](super::check_laws) tests the equations that the operations must satisfy. Indices count from 0.
pub trait GameCategory: Category {
    /// Its cross-arrows.
    type Cross: Value;

    /// `{left… | right…}`
    fn diproduct(&self, options: &Options<Self::Object>) -> Result<Self::Object, Refusal>;

    /// `[s… | r…] : G -> H`, from `sᵢ : Gᵢ ~> H` for each Left option of G and `rₗ : G ~> Hˡ` for each Right option of H.
    fn dituple(
        &self,
        source: &Options<Self::Object>,
        target: &Options<Self::Object>,
        replies: &Options<Self::Cross>,
    ) -> Result<Self::Arrow, Refusal>;

    /// `σₖ·f : G ~> H`, from `f : G -> Hₖ`.
    fn injection(&self, target: &Options<Self::Object>, k: usize, f: &Self::Arrow) -> Result<Self::Cross, Refusal>;

    /// `πⱼ·f : G ~> H`, from `f : Gʲ -> H`.
    fn projection(&self, source: &Options<Self::Object>, j: usize, f: &Self::Arrow) -> Result<Self::Cross, Refusal>;

    /// `m ; g`
    fn cross_then_arrow(&self, m: &Self::Cross, g: &Self::Arrow) -> Result<Self::Cross, Refusal>;

    /// `f ; m`
    fn arrow_then_cross(&self, f: &Self::Arrow, m: &Self::Cross) -> Result<Self::Cross, Refusal>;

    /// Every cross-arrow between two objects, or `most` of them if there are more.
    fn crosses(&self, source: &Self::Object, target: &Self::Object, most: usize) -> Result<Vec<Self::Cross>, Refusal>;

    /// Whether there is a cross-arrow.
    fn has_cross(&self, source: &Self::Object, target: &Self::Object) -> Result<bool, Refusal> {
        Ok(!self.crosses(source, target, 1)?.is_empty())
    }
}

/// The option that an injection or a projection takes.
pub(super) fn chosen<T>(options: &[T], index: usize) -> Result<&T, Refusal> {
    options.get(index).ok_or_else(|| Refusal::undefined("there is no option with this index"))
}
