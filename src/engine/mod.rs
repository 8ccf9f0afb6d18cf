//! The library's entry point: one call for each command.

mod normalize;
mod report;

use std::path::PathBuf;

pub use normalize::NormalizeOptions;
pub use report::{ClaimKind, Outcome, Report, RuleCount, Statistics, Status, Verdict};

use crate::budget::Limits;
use crate::elaborate::{Disk, Files, Input, Program};

/// Checks and normalizes .cgp files. It keeps no state from one call to the next.
pub struct Engine {
    files: Box<dyn Files>,
    limits: Limits,
    preludes: Vec<PathBuf>,
}

impl Default for Engine {
    fn default() -> Self {
        Engine::new()
    }
}

impl Engine {
    /// An engine that reads from disk, within the default limits.
    pub fn new() -> Engine {
        Engine { files: Box::new(Disk), limits: Limits::default(), preludes: Vec::new() }
    }

    /// Reads inputs and imports from `files`.
    pub fn files(self, files: impl Files + 'static) -> Engine {
        Engine { files: Box::new(files), ..self }
    }

    /// Works within `limits`.
    pub fn limits(self, limits: Limits) -> Engine {
        Engine { limits, ..self }
    }

    /// Brings a file's definitions into scope, as if every input imported it first.
    pub fn with(mut self, path: impl Into<PathBuf>) -> Engine {
        self.preludes.push(path.into());
        self
    }

    /// Checks every proof and assertion of a file and of those that it imports.
    pub fn check(&self, input: &Input) -> Report {
        Report::new(input, &mut self.load(input))
    }

    fn load(&self, input: &Input) -> Program {
        let mut program = Program::new(&self.limits);
        program.load(&*self.files, &self.preludes, input);
        program
    }
}
