//! A file's generators and equations: `atom`, `assume` and `axiom`.

use super::definition::{DefId, Spelled};
use crate::equality::Equation;
use crate::syntax::Span;
use crate::trusted::game::GameId;
use crate::trusted::kernel::TermId;

#[derive(Default)]
pub struct Presentation {
    pub atoms: Vec<(DefId, GameId)>,
    pub assumptions: Vec<Assumption>,
    pub axioms: Vec<Axiom>,
}

pub struct Assumption {
    pub definition: DefId,
    pub term: TermId,
    pub statement: Spelled,
}

pub struct Axiom {
    pub span: Span,
    /// There is one exactly when the axiom is valid.
    pub equation: Option<Equation>,
}

impl Presentation {
    pub fn is_empty(&self) -> bool {
        self.atoms.is_empty() && self.assumptions.is_empty() && self.axioms.is_empty()
    }
}
