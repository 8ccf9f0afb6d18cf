//! What elaboration makes of a file and its imports.

use std::ops::Index;
use std::rc::Rc;

use super::expression::{ExprId, Expressions};
use super::lemma::Instances;
use super::mistake::{Gravity, Mistake};
use super::scope::Scope;
use crate::budget::{Budget, Limits};
use crate::game::GameId;
use crate::kernel::{Kernel, Sequent, TermId};
use crate::rewrite::{Normalizer, RuleSet};
use crate::syntax::{FileId, Sources, Span};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct DefId(pub u32);

pub struct Definition {
    pub name: Rc<str>,
    pub span: Span,
    pub standing: Standing,
    pub meaning: Meaning,
    /// A proof's place in [`Program::claims`].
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
}

impl Proof {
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

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Standing {
    Valid,
    /// It has a hole or reached a limit, or it uses this definition, which does.
    Incomplete(Option<DefId>),
    /// It uses something that has a mistake: this definition, or else a file that could not be read.
    Blocked(Option<DefId>),
    Rejected,
}

impl Standing {
    pub fn of(gravity: Gravity) -> Standing {
        match gravity {
            Gravity::Remark => Standing::Valid,
            Gravity::Incomplete => Standing::Incomplete(None),
            Gravity::Wrong | Gravity::Unusable => Standing::Rejected,
        }
    }

    /// The worse of the two, and the earlier between equals.
    pub fn and(self, later: Standing) -> Standing {
        let rank = |standing| match standing {
            Standing::Valid => 0,
            Standing::Incomplete(Some(_)) => 1,
            Standing::Incomplete(None) => 2,
            Standing::Blocked(_) => 3,
            Standing::Rejected => 4,
        };
        if rank(later) > rank(self) { later } else { self }
    }

    /// The standing of whatever uses `definition`, which has this one.
    pub fn inherited_from(self, definition: DefId) -> Standing {
        match self {
            Standing::Valid => Standing::Valid,
            Standing::Incomplete(_) => Standing::Incomplete(Some(definition)),
            Standing::Blocked(_) | Standing::Rejected => Standing::Blocked(Some(definition)),
        }
    }
}

/// A statement that gets a verdict.
pub struct Claim {
    pub span: Span,
    pub subject: Subject,
    pub standing: Standing,
}

pub enum Subject {
    Proof { name: Rc<str>, proof: Option<Rc<Proof>> },
    Assertion,
}

pub struct Program {
    pub sources: Sources,
    pub kernel: Kernel,
    /// It has the built-in rules. Assertions are never decided by any others.
    pub normalizer: Normalizer,
    pub expressions: Expressions,
    pub definitions: Vec<Definition>,
    pub claims: Vec<Claim>,
    pub mistakes: Vec<Mistake>,
    pub main_file: Option<FileId>,
    pub(super) scope: Scope,
    pub(super) instances: Instances,
}

impl Program {
    pub fn new(limits: &Limits) -> Program {
        let mut sources = Sources::default();
        Program {
            normalizer: Normalizer::new(RuleSet::built_in(&mut sources)),
            sources,
            kernel: Kernel::new(Rc::new(Budget::new(limits))),
            expressions: Expressions::default(),
            definitions: Vec::new(),
            claims: Vec::new(),
            mistakes: Vec::new(),
            main_file: None,
            scope: Scope::default(),
            instances: Instances::default(),
        }
    }

    /// Every definition, each after those that it uses.
    pub fn defined(&self) -> impl Iterator<Item = (DefId, &Definition)> {
        (0..).map(DefId).zip(&self.definitions)
    }

    pub fn gravity(&self) -> Gravity {
        self.mistakes.iter().map(|mistake| mistake.problem.gravity()).max().unwrap_or(Gravity::Remark)
    }
}

impl Index<DefId> for Program {
    type Output = Definition;

    fn index(&self, id: DefId) -> &Definition {
        &self.definitions[id.0 as usize]
    }
}
