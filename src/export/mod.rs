//! Valid proofs, written for another checker.

mod certificate;
mod command;
mod errors;
mod expressions;
mod games;
mod lean;
mod size;
mod theory;

pub use certificate::certificate;
pub use command::{ExportFormat, ExportOptions, Exported};
pub(crate) use command::{export, verify};
pub use lean::lean;

use std::rc::Rc;

use rustc_hash::FxHashMap;

use crate::environment::Proof;
use crate::trusted::induction::TheoremId;
use crate::trusted::kernel::{Sequent, Term, TermId};

/// A proof that the kernel has accepted. Its variables are written as atoms, and its hypotheses as assumptions.
pub struct ExportedProof {
    pub name: Rc<str>,
    /// Its statement in the user's words, on one line.
    pub caption: String,
    pub term: TermId,
    pub sequent: Sequent,
    pub proof: Rc<Proof>,
    pub hypotheses: Vec<Sequent>,
}

impl ExportedProof {
    /// The name and the sequent of an assumption or of a hypothesis.
    fn assumed<'a>(&'a self, node: &'a Term) -> (&'a str, Sequent) {
        match *node {
            Term::Assumption { ref name, sequent } => (name, sequent),
            Term::Hypothesis { index, .. } => {
                (&self.proof.hypotheses[index as usize].0, self.hypotheses[index as usize])
            }
            _ => unreachable!("nothing else is assumed"),
        }
    }
}

/// The theorems that a certificate is to hold. It holds all that they use too.
#[derive(Default)]
pub struct ExportedTheorems {
    pub selected: Vec<TheoremId>,
    /// What each theorem of the loaded files is called: `t`, or `t.1` and `t.2`.
    pub names: FxHashMap<TheoremId, Rc<str>>,
}
