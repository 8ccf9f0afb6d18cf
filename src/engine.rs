//! The library's entry point: one call for each command.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::rc::Rc;

use crate::check::Report;
use crate::elaborate::{LoadOptions, Loader, Program};
use crate::environment::Builtin;
use crate::rulesets::BoardError;
use crate::syntax::{Disk, Files, Input};
use crate::trusted::budget::{Budget, Limits, Watch};
use crate::trusted::game::{Convention, Ruleset};
use crate::trusted::kernel::Kernel;

/// Each thread keeps its own copy of every value, so more than this would only cost memory.
const MOST_JOBS: usize = 64;

/// Checks and normalizes .cgp files, and answers questions about games. It keeps no state from one call to the next.
pub struct Engine {
    pub(crate) files: Box<dyn Files>,
    pub(crate) limits: Limits,
    pub(crate) convention: Option<Convention>,
    jobs: NonZeroUsize,
    frees_memory: bool,
    pub(crate) watch: Option<Rc<dyn Watch>>,
    pub(crate) preludes: Vec<PathBuf>,
    pub(crate) builtins: Vec<Rc<Builtin>>,
}

impl Default for Engine {
    fn default() -> Self {
        Engine::new()
    }
}

impl Engine {
    /// An engine that reads from disk, within the default limits.
    pub fn new() -> Engine {
        Engine {
            files: Box::new(Disk),
            limits: Limits::default(),
            convention: None,
            jobs: NonZeroUsize::MIN,
            frees_memory: true,
            watch: None,
            preludes: Vec::new(),
            builtins: Builtin::all(),
        }
    }

    /// Reads inputs and imports from `files`.
    pub fn files(self, files: impl Files + 'static) -> Engine {
        Engine { files: Box::new(files), ..self }
    }

    /// Works within `limits`.
    pub fn limits(self, limits: Limits) -> Engine {
        Engine { limits: Limits { file_size: limits.file_size.min(Limits::LARGEST_FILE), ..limits }, ..self }
    }

    /// Plays by this convention. Without it, a file's own `convention` statement decides, or else play is normal.
    /// A file that states another is rejected.
    pub fn convention(self, convention: Convention) -> Engine {
        Engine { convention: Some(convention), ..self }
    }

    /// Uses up to this many threads for canonical forms, rather than one. Answers do not depend on it.
    pub fn jobs(self, jobs: NonZeroUsize) -> Engine {
        Engine { jobs, ..self }
    }

    /// Never frees the memory that a call works in. A process that exits after one call is quicker so.
    pub fn leaking(self) -> Engine {
        Engine { frees_memory: false, ..self }
    }

    /// Lets `watch` follow long work, and stop it.
    pub fn watch(self, watch: Rc<dyn Watch>) -> Engine {
        Engine { watch: Some(watch), ..self }
    }

    /// Brings a file's definitions into scope, as if every input imported it first.
    pub fn with(mut self, path: impl Into<PathBuf>) -> Engine {
        self.preludes.push(path.into());
        self
    }

    /// Makes `name("text")` a game: the position that `read` makes of the text. Its error is shown to the user.
    pub fn ruleset<R: Ruleset>(mut self, name: &str, read: impl Fn(&str) -> Result<R, String> + 'static) -> Engine {
        self.builtins.push(Builtin::board(name, "a position in double quotes", move |text| {
            read(text).map_err(BoardError::Illegal)
        }));
        self
    }

    /// Checks every proof and assertion of a file and of those that it imports.
    pub fn check(&self, input: &Input) -> Report {
        let mut program = self.load(input);
        let report = Report::new(input, &mut program);
        self.dispose(program);
        report
    }

    pub(crate) fn program(&self) -> Program {
        self.program_in(Rc::new(Kernel::new(Rc::new(Budget::new(&self.limits, self.watch.clone())))))
    }

    /// A program whose games and terms go into this kernel, so that they can be compared with another program's.
    pub(crate) fn program_in(&self, kernel: Rc<Kernel>) -> Program {
        let mut program =
            Program::new(kernel, self.builtins.clone(), LoadOptions::new(self.limits.clone(), self.convention));
        program.scratch.solver.jobs = self.jobs.get().min(MOST_JOBS);
        program
    }

    pub(crate) fn dispose(&self, program: Program) {
        if !self.frees_memory {
            std::mem::forget(program);
        }
    }

    pub(crate) fn load(&self, input: &Input) -> Program {
        self.load_into(self.program(), input)
    }

    pub(crate) fn load_into(&self, mut program: Program, input: &Input) -> Program {
        Loader::new(&mut program, &*self.files, &self.preludes).file(input);
        program
    }
}
