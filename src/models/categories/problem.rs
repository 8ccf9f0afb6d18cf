//! What can go wrong with a model or an idempotent, as data.

use std::rc::Rc;

use super::category::Refusal;
use super::lattices::NoLattice;
use super::laws::Violation;
use crate::equality::Refutation;
use crate::trusted::game::{GameError, GameId};
use crate::trusted::kernel::{Sequent, TermId};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Cause {
    Undefined(String),
    TooLarge(String),
    Game(GameError),
}

/// Why a construction does not apply to a proof.
#[derive(Clone, Copy, Debug)]
pub enum Unsuitable {
    Lemma,
    CrossArrow,
    NoEndomorphism(Sequent),
    Generators,
    /// An assumption or a formal combinator, where the tensor needs moves.
    Unplayable(TermId),
}

#[derive(Clone, Debug)]
pub enum ModelProblem {
    UnknownModel {
        similar: Option<Rc<str>>,
    },
    /// A model is not written in this way.
    MalformedModel {
        usage: String,
    },
    LatticeSyntax,
    NoLattice(NoLattice),

    /// A generator that was given no value, and has more than one to choose from.
    Unvalued {
        name: Rc<str>,
        /// For an assumption, the sequent of the model that it must fit.
        image: Option<String>,
    },
    NoSuchGenerator {
        name: String,
        similar: Option<Rc<str>>,
    },
    ValuedTwice {
        name: String,
    },
    /// The model has nothing at all between the images of an assumption's games.
    NoMorphism {
        name: Rc<str>,
        image: String,
    },
    /// The model refuses the value of this generator, or else an operation.
    Refused {
        name: Option<Rc<str>>,
        refusal: Refusal,
    },
    AxiomFails {
        sides: [String; 2],
    },
    AxiomUnusable,
    LawFails(Violation),
    FormalGame(GameId),
    FormalTerm(TermId),

    Unsuitable(Unsuitable),
    NotIdempotent(Box<Refutation>),
    MoreIdempotents {
        shown: usize,
    },
    TablesLeftOut {
        objects: usize,
    },

    /// An assumption or an axiom is at a game that is no atom.
    BeyondAtoms,
    /// This atom would be in both categories.
    BothPolarities(Rc<str>),
}
