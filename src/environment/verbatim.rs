//! The text of a statement that a printed file copies, and what the names in it mean.

use super::DefId;
use crate::syntax::Span;

/// A `number`, a `family`, a `theorem`, or a `game` with parameters.
pub struct Verbatim {
    pub span: Span,
    /// In the order of the text. The statement's own name is the first.
    pub names: Vec<(Span, Referent)>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Referent {
    Definition(DefId),
    BuiltIn,
    /// It hides any definition of its name.
    Parameter,
    /// A key binds its name only while no definition has it.
    Bound,
}

impl Verbatim {
    pub fn definitions(&self) -> impl Iterator<Item = DefId> {
        self.names.iter().filter_map(|name| if let Referent::Definition(id) = name.1 { Some(id) } else { None })
    }
}
