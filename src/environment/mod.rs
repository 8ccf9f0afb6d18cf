//! What the loaded files define. Elaboration fills it in, and everything else only reads it.

mod annotation;
mod builtin;
mod claim;
pub mod constants;
mod definition;
mod expression;
mod family;
mod operator;
mod presentation;
mod theorem;
mod verbatim;

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::ops::Index;
use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::syntax::{FileId, Sources, Span};
use crate::trusted::game::Convention;
use crate::trusted::induction::TheoremId;
use crate::trusted::kernel::{Kernel, Sequent, TermId};
use expression::Expressions;

pub use annotation::Annotation;
pub use builtin::{Builtin, Maker, PROOF_NAMES};
pub use claim::{Claim, Defect, Evidence, Grounds, OpenStep, Status, Subject, Upheld};
pub use constants::{CONSTANT_NAMES, constant};
pub use definition::{
    DefId, Definition, LemmaUse, Meaning, Parts, Proof, Spelled, bare_atoms, is_list, part_name, stands_for_many,
    whole_name,
};
pub use expression::{Callee, Expr, ExprId, Template};
pub use family::NamedFamily;
pub use operator::GameOperator;
pub use presentation::{Assumption, Axiom, Presentation};
pub use theorem::{Citation, Heading, TheoremDefinition};
pub use verbatim::{Referent, Verbatim};

pub struct Environment {
    /// It holds the games and terms that the rest refers to.
    pub kernel: Rc<Kernel>,
    pub sources: Sources,
    pub main_file: Option<FileId>,
    /// The modules of the built-in library that were imported.
    pub library_files: FxHashSet<FileId>,
    pub citations: RefCell<BTreeMap<TheoremId, Citation>>,
    pub builtins: Vec<Rc<Builtin>>,
    pub expressions: Expressions,
    /// Where a word such as `upon` or `^[3]` stands, whose form would be written in another way.
    pub words: FxHashMap<ExprId, Span>,
    pub definitions: Vec<Definition>,
    pub verbatim: FxHashMap<DefId, Verbatim>,
    pub presentation: Presentation,
    pub claims: Vec<Claim>,
    /// The name of each `rec proof`, by its node.
    pub rec_names: FxHashMap<TermId, Rc<str>>,
    /// In the order of their making.
    pub lemma_uses: Vec<LemmaUse>,
    /// What was written and is in no proof's term, with its place: each part of a `calc` step that its goal does not
    /// need, and each circular proof as it was before its cuts were eliminated.
    pub spare_parts: Vec<(Span, TermId)>,
    /// If the main file is a sheet of exercises, the statements in which `auto` counts.
    pub auto_counts_in: Option<Vec<Span>>,
    pub open_steps: Vec<OpenStep>,
    /// They are kept only for an editor.
    pub annotations: Vec<(Span, Annotation)>,
}

impl Environment {
    pub fn new(kernel: Rc<Kernel>, builtins: Vec<Rc<Builtin>>) -> Environment {
        Environment {
            kernel,
            sources: Sources::default(),
            main_file: None,
            library_files: FxHashSet::default(),
            citations: RefCell::default(),
            builtins,
            expressions: Expressions::default(),
            words: FxHashMap::default(),
            definitions: Vec::new(),
            verbatim: FxHashMap::default(),
            presentation: Presentation::default(),
            claims: Vec::new(),
            rec_names: FxHashMap::default(),
            lemma_uses: Vec::new(),
            spare_parts: Vec::new(),
            auto_counts_in: None,
            open_steps: Vec::new(),
            annotations: Vec::new(),
        }
    }

    pub fn convention(&self) -> Convention {
        self.kernel.games().convention()
    }

    pub fn builtin(&self, name: &str) -> Option<Rc<Builtin>> {
        self.builtins.iter().rfind(|builtin| builtin.name == name).cloned()
    }

    /// Whether some file defines this name, which then hides a built-in one.
    pub fn defines(&self, name: &str) -> bool {
        self.definitions.iter().any(|definition| *definition.name == *name)
    }

    /// Whether advice about a place may offer `auto`.
    pub fn may_offer_auto(&self, place: Option<Span>) -> bool {
        let counts =
            |statements: &Vec<Span>| statements.iter().any(|whole| place.is_some_and(|place| whole.holds(place)));
        self.auto_counts_in.as_ref().is_none_or(counts)
    }

    /// Every definition, each after those that it uses.
    pub fn defined(&self) -> impl Iterator<Item = (DefId, &Definition)> {
        (0..).map(DefId).zip(&self.definitions)
    }

    /// The proof of each part of a definition's claim. Only a `proof` or an `assume` that could be read has any.
    pub fn parts_of(&self, definition: DefId) -> Vec<Rc<Proof>> {
        match &self[definition].meaning {
            Meaning::Proof(proof) => vec![proof.clone()],
            Meaning::Parts(parts) => parts.iter().flat_map(|&part| self.parts_of(part)).collect(),
            _ => Vec::new(),
        }
    }

    pub fn is_from_library(&self, definition: DefId) -> bool {
        self[definition].span.is_some_and(|span| self.library_files.contains(&span.file))
    }

    pub fn is_atom(&self, definition: DefId) -> bool {
        self.presentation.atoms.binary_search_by_key(&definition, |atom| atom.0).is_ok()
    }

    pub fn is_assumption(&self, definition: DefId) -> bool {
        self.presentation.assumptions.binary_search_by_key(&definition, |assumption| assumption.definition).is_ok()
    }

    /// A sequent that is to be written as its forms.
    pub fn spelled(&self, sequent: Sequent) -> Spelled {
        let games = [sequent.source, sequent.target].map(|game| self.expressions.push(Expr::Value, Some(game)));
        Spelled::new(sequent, games)
    }
}

impl Index<DefId> for Environment {
    type Output = Definition;

    fn index(&self, id: DefId) -> &Definition {
        &self.definitions[id.0 as usize]
    }
}
