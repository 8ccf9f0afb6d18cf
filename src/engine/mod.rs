//! The library's entry point: one call for each command.

mod calculator;
mod canon;
pub mod classroom;
pub mod editor;
mod examine;
mod export;
mod loopy;
mod misere;
pub mod models;
mod normalize;
pub mod pictures;
pub mod playground;
mod prove;
mod question;
mod report;
pub mod tutor;

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::rc::Rc;

pub use examine::Finding;
pub use export::{ExportFormat, ExportOptions, Exported};
pub use normalize::NormalizeOptions;
pub use question::{Answer, AnswerOptions, Details, Question, Steps, WinningMoves, Witness};
pub use report::{ClaimKind, Outcome, Report, RuleCount, Statistics, Status, Verdict};

use crate::budget::{Budget, Limits, Watch};
use crate::elaborate::{Builtin, Disk, Files, Input, Loader, Program};
use crate::game::rulesets::BoardError;
use crate::game::{Convention, Ruleset};

/// Each thread keeps its own copy of every value, so more than this would only cost memory.
const MOST_JOBS: usize = 64;

/// Checks and normalizes .cgp files, and answers questions about games. It keeps no state from one call to the next.
pub struct Engine {
    files: Box<dyn Files>,
    limits: Limits,
    convention: Option<Convention>,
    jobs: NonZeroUsize,
    frees_memory: bool,
    watch: Option<Rc<dyn Watch>>,
    preludes: Vec<PathBuf>,
    builtins: Vec<Rc<Builtin>>,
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

    fn program(&self) -> Program {
        let mut program = Program::new(Budget::new(&self.limits, self.watch.clone()), self.builtins.clone());
        program.limits = self.limits.clone();
        program.demanded = self.convention;
        program.kernel.adopt(self.convention.unwrap_or_default());
        program.solver.jobs = self.jobs.get().min(MOST_JOBS);
        program
    }

    fn dispose(&self, program: Program) {
        if !self.frees_memory {
            std::mem::forget(program);
        }
    }

    fn load(&self, input: &Input) -> Program {
        self.load_into(self.program(), input)
    }

    fn load_into(&self, mut program: Program, input: &Input) -> Program {
        Loader::new(&mut program, &*self.files, &self.preludes).file(input);
        program
    }
}
