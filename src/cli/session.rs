//! An engine set up from the command line's flags.

use std::num::NonZeroUsize;
use std::rc::Rc;

use cgtproof::{Engine, Files};

use super::arguments::Context;
use super::watchdog::Watchdog;

pub struct Session {
    engine: Engine,
    watchdog: Rc<Watchdog>,
}

impl Session {
    /// `search` is the limit on search unless a flag sets one.
    pub fn new(context: &Context, search: u64) -> Session {
        let watchdog = Rc::new(Watchdog::new(context.timeout, context.max_memory));
        let jobs = context.jobs.or_else(|| std::thread::available_parallelism().ok()).unwrap_or(NonZeroUsize::MIN);
        let engine = Engine::new().limits(context.limits(search)).jobs(jobs).watch(watchdog.clone());
        let engine = context.convention.into_iter().map(Into::into).fold(engine, Engine::convention);
        Session { engine: context.with.iter().fold(engine, Engine::with), watchdog }
    }

    pub fn files(self, files: impl Files + 'static) -> Session {
        Session { engine: self.engine.files(files), ..self }
    }

    /// For the process's last piece of work.
    pub fn run_last<T>(self, work: impl FnOnce(&Engine) -> T) -> T {
        Session { engine: self.engine.leaking(), ..self }.run(work)
    }

    /// Leaves the terminal clear for the result.
    pub fn run<T>(&self, work: impl FnOnce(&Engine) -> T) -> T {
        let result = work(&self.engine);
        self.watchdog.clear();
        result
    }
}
