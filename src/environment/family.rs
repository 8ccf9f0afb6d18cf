//! What a `family` statement defines.

use crate::trusted::game::{FamilyId, Parameter, Shape};

pub struct NamedFamily {
    pub parameters: Vec<Parameter>,
    /// The kernel's family. One such as `Pair(n) = Nim(n) + Nim(n)` only abbreviates its shape, and has none.
    pub id: Option<FamilyId>,
    /// What a use at the parameters stands for: a call of `id`, or else the body.
    pub shape: Shape,
}
