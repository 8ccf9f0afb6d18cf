//! What elaboration makes of a file and its imports.

use std::collections::BTreeSet;
use std::ops::Index;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::annotations::Annotation;
use super::assertion::Asserted;
use super::builtins::Builtin;
use super::expression::{Expr, ExprId, Expressions};
use super::lemma::Instances;
use super::lists::ListLemma;
use super::mistake::{Gravity, Mistake, Problem};
use super::presentation::Presentation;
use super::scope::Scope;
use crate::budget::{Budget, Limit, Limits};
use crate::game::{Convention, GameId};
use crate::kernel::{Checked, Kernel, Kind, Sequent, Term, TermId};
use crate::rewrite::{Normalizer, RuleSet};
use crate::solve::Solver;
use crate::syntax::{FileId, Sources, Span};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct DefId(pub u32);

pub struct Definition {
    pub name: Rc<str>,
    /// Its name's place. A proof that the solver found has none.
    pub span: Option<Span>,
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
    /// What a use of it is: the term at its statement. A lemma has none.
    pub used_as: Option<TermId>,
    /// Set if some variables are lists. The rest then describes the lemma with one element in each.
    pub lists: Option<Rc<ListLemma>>,
}

impl Proof {
    /// One that is no lemma, and that nothing uses.
    pub fn closed(statement: Spelled, term: TermId) -> Proof {
        Proof { variables: Vec::new(), hypotheses: Vec::new(), statement, term: Some(term), used_as: None, lists: None }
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
    pub rests_on: Grounds,
}

/// What a result takes for granted.
#[derive(Clone, Default)]
pub struct Grounds {
    pub assumptions: BTreeSet<TermId>,
    /// Places in [`Presentation::axioms`].
    pub axioms: BTreeSet<usize>,
}

pub enum Subject {
    Proof { name: Rc<str>, proof: Option<Rc<Proof>> },
    Assertion,
}

const DEFAULT_DEPTH: u32 = 8;
pub struct LemmaUse {
    pub lemma: DefId,
    pub span: Span,
    /// The lemma's body, at the sequent that this use proves.
    pub term: Term,
    /// The proofs for its hypotheses, each with its sequent.
    pub arguments: Vec<(TermId, Sequent)>,
}

pub struct Program {
    pub sources: Sources,
    /// Those on reading and reporting. The kernel's budget holds those on work.
    pub limits: Limits,
    pub kernel: Kernel,
    /// It has the built-in rules. Assertions are never decided by any others.
    pub normalizer: Normalizer,
    pub solver: Solver,
    /// Valid strategies by their sequents, for `auto` to reuse.
    pub proved: FxHashMap<Sequent, TermId>,
    pub builtins: Vec<Rc<Builtin>>,
    pub expressions: Expressions,
    pub definitions: Vec<Definition>,
    pub presentation: Presentation,
    pub claims: Vec<Claim>,
    pub mistakes: Vec<Mistake>,
    pub main_file: Option<FileId>,
    /// The convention that the caller asks for. The main file may state no other.
    pub demanded: Option<Convention>,
    /// The knot of each `rec proof`.
    pub knot_names: FxHashMap<TermId, Rc<str>>,
    /// How many moves are kept of a circular proof that does not close.
    pub depth: u32,
    /// Whether `onside & offside` is allowed.
    pub values_only: bool,
    /// They are kept only if this is set before loading.
    pub annotations: Option<Vec<(Span, Annotation)>>,
    pub(super) unsettled: Vec<Asserted>,
    /// Each use of a lemma, in the order of their making. Its term alone does not tell.
    pub lemma_uses: Vec<LemmaUse>,
    pub(super) scope: Scope,
    pub(super) instances: Instances,
}

impl Program {
    pub fn new(budget: Budget, builtins: Vec<Rc<Builtin>>) -> Program {
        let (mut sources, budget) = (Sources::default(), Rc::new(budget));
        Program {
            normalizer: Normalizer::new(RuleSet::built_in(&mut sources)),
            sources,
            limits: Limits::default(),
            kernel: Kernel::new(budget.clone()),
            solver: Solver::new(budget),
            proved: FxHashMap::default(),
            builtins,
            expressions: Expressions::default(),
            definitions: Vec::new(),
            presentation: Presentation::default(),
            claims: Vec::new(),
            mistakes: Vec::new(),
            main_file: None,
            demanded: None,
            knot_names: FxHashMap::default(),
            depth: DEFAULT_DEPTH,
            values_only: false,
            annotations: None,
            unsettled: Vec::new(),
            lemma_uses: Vec::new(),
            scope: Scope::default(),
            instances: Instances::default(),
        }
    }

    pub fn builtin(&self, name: &str) -> Option<Rc<Builtin>> {
        self.builtins.iter().rfind(|builtin| builtin.name == name).cloned()
    }

    pub fn is_from_library(&self, definition: DefId) -> bool {
        self[definition].span.is_some_and(|span| self.scope.is_library(span.file))
    }

    /// Defines a found proof, to be printed. No file can refer to it.
    pub fn add_checked(&mut self, name: &str, statement: Spelled, checked: Checked) -> (DefId, Rc<Proof>, TermId) {
        self.add_proof(name, Proof::closed(statement, checked.term()), checked.term())
    }

    /// A sequent that is written as its forms.
    pub fn spelled(&mut self, sequent: Sequent) -> Spelled {
        Spelled {
            sequent,
            games: [sequent.source, sequent.target].map(|game| self.expressions.push(Expr::Value, Some(game))),
        }
    }

    pub fn add_proof(&mut self, name: &str, proof: Proof, term: TermId) -> (DefId, Rc<Proof>, TermId) {
        let proof = Rc::new(proof);
        let (id, meaning) = (DefId(self.definitions.len() as u32), Meaning::Proof(proof.clone()));
        self.definitions.push(Definition {
            name: name.into(),
            span: None,
            standing: Standing::Valid,
            meaning,
            claim: None,
        });
        (id, proof, term)
    }

    /// Every definition, each after those that it uses.
    pub fn defined(&self) -> impl Iterator<Item = (DefId, &Definition)> {
        (0..).map(DefId).zip(&self.definitions)
    }

    /// Whether a name that is not defined may stand in some text that has a mistake, or that was not read.
    pub fn may_have_lost_names(&self) -> bool {
        use Problem::{FileTooLarge, TooManyFiles, TooManyTokens};
        self.gravity() >= Gravity::Wrong
            || self.mistakes.iter().any(|mistake| {
                matches!(
                    mistake.problem,
                    FileTooLarge { .. } | TooManyTokens | TooManyFiles | Problem::Limit(Limit::Interrupted(_))
                )
            })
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
