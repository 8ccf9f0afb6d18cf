//! An engine set up from the command line's flags, with the watchdog that times it.

use std::num::NonZeroUsize;
use std::rc::Rc;

use cgtproof::{Engine, Files};

use super::flags::EngineFlags;
use super::memory;
use super::watchdog::Watchdog;

pub struct Session {
    engine: Engine,
    watchdog: Rc<Watchdog>,
}

impl Session {
    /// The timeout counts from now.
    pub fn new(flags: &EngineFlags) -> Session {
        let watchdog = Rc::new(Watchdog::new(flags.limits.timeout, flags.limits.max_memory));
        let jobs = flags.jobs.or_else(|| std::thread::available_parallelism().ok()).unwrap_or(NonZeroUsize::MIN);
        let mut engine = Engine::new().limits(flags.limits.to_limits()).jobs(jobs).watch(watchdog.clone());
        if let Some(convention) = flags.convention {
            engine = engine.convention(convention.into());
        }
        for file in &flags.with {
            engine = engine.with(file);
        }
        Session { engine, watchdog }
    }

    /// For one of several sessions in a process. Memory that the earlier ones left resident does not stop it.
    pub fn after_other_work(flags: &EngineFlags) -> Session {
        let mut flags = flags.clone();
        flags.limits.max_memory = Some(memory::limit_after_other_work(flags.limits.max_memory));
        Session::new(&flags)
    }

    pub fn files(self, files: impl Files + 'static) -> Session {
        Session { engine: self.engine.files(files), ..self }
    }

    /// Does some work, and then clears the progress line so that the result can be printed.
    pub fn run<T>(&self, work: impl FnOnce(&Engine) -> T) -> T {
        let result = work(&self.engine);
        self.watchdog.clear();
        result
    }

    /// The same for the last work before the process exits, which need not spend time on freeing its memory.
    pub fn run_last<T>(self, work: impl FnOnce(&Engine) -> T) -> T {
        Session { engine: self.engine.leaking(), ..self }.run(work)
    }
}
