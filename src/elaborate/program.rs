//! One run of the tool on some files: what they define, room to work, and what has gone wrong.

use std::ops::Deref;
use std::rc::Rc;

use rustc_hash::FxHashSet;

use super::assertion::Asserted;
use super::errors::files::FileError;
use super::evaluate::Calls;
use super::families::Heights;
use super::lemma::Instances;
use super::scope::Scope;
use super::theorems::Gap;
use crate::diagnostics::{Advisor, Diagnostic, Diagnostics, Mistake, Wording, WordingCache};
use crate::environment::{Annotation, Builtin, DefId, Defect, Definition, Environment, ExprId, Meaning, Status};
use crate::rewrite::{RuleSet, RulesFileError};
use crate::scratch::{Counterexample, Scratch};
use crate::syntax::{FileId, Span};
use crate::trusted::budget::{Limit, Limits};
use crate::trusted::game::{Convention, GameError, GameId};
use crate::trusted::kernel::{Kernel, Sequent, TermId};

const DEFAULT_DEPTH: u32 = 8;

/// It dereferences to its [`Environment`], which only elaboration can change.
pub struct Program {
    /// The environment's kernel, so that it can be used while the scratch space is borrowed.
    pub kernel: Rc<Kernel>,
    pub(super) env: Environment,
    pub scratch: Scratch,
    pub diagnostics: Diagnostics,
    pub options: LoadOptions,
    pub(super) state: ElaborationState,
    wordings: WordingCache,
}

/// How files are to be read. Set these before loading.
pub struct LoadOptions {
    /// Those on reading and reporting. The kernel's budget holds those on work.
    pub limits: Limits,
    /// The convention that the caller asks for. The main file may state no other.
    pub convention: Option<Convention>,
    /// How many moves are kept of a circular proof that does not close.
    pub depth: u32,
    /// Whether `onside & offside` is allowed.
    pub values_only: bool,
    pub keeps_annotations: bool,
}

/// What elaboration carries from one statement to the next.
#[derive(Default)]
pub(super) struct ElaborationState {
    pub scope: Scope,
    pub instances: Instances,
    pub calls: Calls,
    pub heights: Heights,
    /// The literals such as `2*3` that stood where a number belongs.
    pub products: FxHashSet<Span>,
    pub unsettled: Vec<Asserted>,
    pub gaps: Vec<Gap>,
}

impl LoadOptions {
    pub fn new(limits: Limits, convention: Option<Convention>) -> LoadOptions {
        LoadOptions { limits, convention, depth: DEFAULT_DEPTH, values_only: false, keeps_annotations: false }
    }
}

impl Program {
    pub fn new(kernel: Rc<Kernel>, builtins: Vec<Rc<Builtin>>, options: LoadOptions) -> Program {
        kernel.adopt(options.convention.unwrap_or_default());
        let mut env = Environment::new(kernel.clone(), builtins);
        let scratch = Scratch::new(kernel.budget().clone(), RuleSet::built_in(&mut env.sources));
        Program {
            kernel,
            env,
            scratch,
            diagnostics: Diagnostics::default(),
            options,
            state: ElaborationState::default(),
            wordings: WordingCache::default(),
        }
    }

    /// The worst that any recorded mistake makes of the whole.
    pub fn status(&self) -> Status {
        self.diagnostics.status()
    }

    /// Puts the mistakes so far into words, and forgets them.
    pub fn take_diagnostics(&mut self, ascii: bool) -> Vec<Diagnostic> {
        self.diagnostics.take(&self.env, &mut self.scratch, ascii, self.options.limits.diagnostics)
    }

    /// Only the first call after loading reads through the files.
    pub fn wording(&self, ascii: bool) -> Wording<'_> {
        self.wordings.get(&self.env, ascii)
    }

    pub fn advisor(&mut self) -> Advisor<'_> {
        Advisor::new(&self.env, &mut self.scratch)
    }

    /// The environment and the scratch space at once.
    pub fn parts(&mut self) -> (&Environment, &mut Scratch) {
        (&self.env, &mut self.scratch)
    }

    pub fn find_strategy(&mut self, goal: Sequent, hypotheses: &[Sequent]) -> Result<Option<TermId>, GameError> {
        self.scratch.find_strategy(&self.kernel, goal, hypotheses)
    }

    pub fn counterexample(
        &mut self,
        variables: &[GameId],
        hypotheses: &[Sequent],
        goal: Sequent,
    ) -> Result<Option<Counterexample>, GameError> {
        self.scratch.counterexample(&self.env, variables, hypotheses, goal)
    }

    /// Whether a name that is not defined may stand in some text that has a mistake, or that was not read.
    pub fn may_have_lost_names(&self) -> bool {
        let left_text_unread = |mistake: &Mistake| {
            matches!(
                mistake.problem.get(),
                Some(FileError::FileTooLarge { .. } | FileError::TooManyTokens { .. } | FileError::TooManyFiles { .. })
            ) || matches!(mistake.problem.get(), Some(GameError::Limit(Limit::Interrupted(_))))
        };
        self.status() >= Status::Rejected || self.diagnostics.mistakes.iter().any(left_text_unread)
    }

    /// Defines a game for a file that a command prints. No loaded file can refer to it.
    pub fn name_game(&mut self, name: Rc<str>, body: ExprId) -> DefId {
        let meaning = Meaning::Game { parameters: Vec::new(), body };
        self.env.definitions.push(Definition { name, span: None, defect: Defect::None, meaning, claim: None });
        DefId(self.definitions.len() as u32 - 1)
    }

    /// Gives a `rec` node that a command has made a name to be printed by.
    pub fn name_rec(&mut self, rec: TermId, name: Rc<str>) {
        self.env.rec_names.insert(rec, name);
    }

    pub fn advise_auto_only_in(&mut self, statements: Vec<Span>) {
        self.env.auto_counts_in = Some(statements);
    }

    /// A fresh copy of the built-in rules.
    pub fn built_in_rules(&mut self) -> RuleSet {
        RuleSet::built_in(&mut self.env.sources)
    }

    /// Compiles a rules file that has been read.
    pub fn compile_rules(&mut self, file: FileId) -> Result<RuleSet, Vec<RulesFileError>> {
        RuleSet::read(&mut self.env.sources, file)
    }

    pub fn take_annotations(&mut self) -> Vec<(Span, Annotation)> {
        std::mem::take(&mut self.env.annotations)
    }

    pub(super) fn annotate(&mut self, span: Span, annotation: Annotation) {
        if self.options.keeps_annotations {
            self.env.annotations.push((span, annotation));
        }
    }
}

impl Deref for Program {
    type Target = Environment;

    fn deref(&self) -> &Environment {
        &self.env
    }
}
