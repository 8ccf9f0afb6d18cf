//! A named game or proof.

use std::rc::Rc;

use super::claim::Defect;
use super::expression::ExprId;
use crate::syntax::Span;
use crate::trusted::game::{Form, GameId, Games};
use crate::trusted::kernel::{Kind, Sequent, Term, TermId, Theorem};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct DefId(pub u32);

pub struct Definition {
    pub name: Rc<str>,
    /// Its name's place. A game that a command has named has none.
    pub span: Option<Span>,
    pub defect: Defect,
    pub meaning: Meaning,
    /// A proof's place in [`Environment::claims`](super::Environment::claims).
    pub claim: Option<usize>,
}

pub enum Meaning {
    Game {
        parameters: Vec<Rc<str>>,
        body: ExprId,
    },
    Proof(Rc<Proof>),
    /// Its statement could not be read, so nothing is known of it.
    Unknown,
}

pub struct Proof {
    pub variables: Vec<GameId>,
    pub hypotheses: Vec<(Rc<str>, Spelled)>,
    pub statement: Spelled,
    /// The term, if the kernel found nothing wrong in it.
    pub term: Option<TermId>,
    /// What a use of it is: the term at its statement. A lemma has none.
    pub used_as: Option<TermId>,
    /// Whether some variables are lists. The rest then describes the lemma with one element in each.
    pub has_lists: bool,
    /// The kernel's evidence. A proof without it is not valid.
    pub theorem: Option<Theorem>,
}

impl Proof {
    /// One that is no lemma, and that nothing uses.
    pub fn closed(statement: Spelled, term: TermId) -> Proof {
        Proof {
            variables: Vec::new(),
            hypotheses: Vec::new(),
            statement,
            term: Some(term),
            used_as: None,
            has_lists: false,
            theorem: None,
        }
    }

    pub fn is_lemma(&self) -> bool {
        !self.variables.is_empty() || !self.hypotheses.is_empty()
    }

    pub fn hypothesis_sequents(&self) -> Vec<Sequent> {
        self.hypotheses.iter().map(|(_, hypothesis)| hypothesis.sequent).collect()
    }
}

/// A sequent, with the expressions that its source and target were written as.
#[derive(Clone, Copy)]
pub struct Spelled {
    pub sequent: Sequent,
    pub games: [ExprId; 2],
}

impl Spelled {
    /// The sequent that holds exactly when this one does not.
    pub fn opposite(self) -> Spelled {
        let Spelled { sequent: Sequent { kind, source, target }, games: [first, second] } = self;
        let kind = if kind == Kind::Arrow { Kind::Cross } else { Kind::Arrow };
        Spelled { sequent: Sequent { kind, source: target, target: source }, games: [second, first] }
    }
}

/// A use of a lemma. The term that it makes does not tell which lemma it came from.
pub struct LemmaUse {
    pub lemma: DefId,
    pub span: Span,
    /// The lemma's body, at the sequent that this use proves.
    pub term: Term,
    /// The proofs for its hypotheses, each with its sequent.
    pub arguments: Vec<(TermId, Sequent)>,
}

pub fn is_list(name: &str) -> bool {
    name.ends_with("..")
}

/// The atoms of a game that stand under no braces: itself, or parts of a formal sum, perhaps negated.
pub fn bare_atoms<'a>(games: &'a Games, game: &'a GameId) -> impl Iterator<Item = GameId> {
    let parts = games.summands(game).iter().filter(|&&part| games.is_opaque(part));
    parts.map(|&part| if let Form::Negative(inner) = *games.form(part) { inner } else { part })
}

/// Whether an option, in a lemma's generic reading, is one for each element of a list.
pub fn stands_for_many(games: &Games, option: GameId) -> bool {
    bare_atoms(games, &option).any(|atom| matches!(games.form(atom), Form::Variable { name, .. } if is_list(name)))
}
