//! Helpers that do the same work on other threads, and share what they find through a table.

use std::rc::Rc;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use super::values::Values;
use crate::trusted::budget::{Budget, Interruption, Limit, Limits, Resource, Watch};
use crate::trusted::game::GameError;

/// What stops a first attempt on one thread. Threads cost more than they save on small work.
pub const TOO_LARGE_ALONE: GameError =
    GameError::Limit(Limit::Exhausted { resource: Resource::Search, limit: u64::MAX });

/// Runs `work` here, and `help` on `jobs - 1` other threads, each with its number and an arena that has the same ids.
/// All helpers stop as soon as any thread is done. The first thread meets any error of theirs too, and reports it.
pub fn with_helpers<Owner: AsMut<Values>, T>(
    owner: &mut Owner,
    jobs: usize,
    help: impl Fn(Values, usize) + Sync,
    work: impl FnOnce(&mut Owner) -> T,
) -> T {
    let (log, done, help) = (owner.as_mut().share(), Arc::new(AtomicBool::new(false)), &help);
    let result = std::thread::scope(|scope| {
        let _stop_helpers = Finished(done.clone());
        for job in 1..jobs {
            let (log, done) = (log.clone(), Finished(done.clone()));
            // A helper that cannot be started only leaves more for the others.
            let _ = std::thread::Builder::new().spawn_scoped(scope, move || {
                let limits = Limits { search: u64::MAX, ..Limits::default() };
                help(Values::following(Rc::new(Budget::new(&limits, Some(Rc::new(done)))), log), job)
            });
        }
        work(owner)
    });
    owner.as_mut().stop_sharing();
    result
}

impl AsMut<Values> for Values {
    fn as_mut(&mut self) -> &mut Values {
        self
    }
}

/// Set as soon as any thread is done.
struct Finished(Arc<AtomicBool>);

impl Drop for Finished {
    fn drop(&mut self) {
        self.0.store(true, Ordering::Relaxed);
    }
}

impl Watch for Finished {
    fn poll(&self, _: u64) -> Result<(), Interruption> {
        if self.0.load(Ordering::Relaxed) { Err(Interruption::Cancelled) } else { Ok(()) }
    }
}
