//! Checks one version of a document in the background, and answers the requests that need the result.
//!
//! A quick check comes first, and cuts long searches short. If it had to cut any, a second thread does a full check
//! while the first answers requests, and takes the requests over when it is done.

use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, SendError, Sender, channel};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use cgtproof::editor::{Analysis, Cursor};
use cgtproof::{Engine, Interruption, Location, Watch};
use lsp_server::{ErrorCode, RequestId, ResponseError};
use lsp_types::notification::{PublishDiagnostics, ShowMessage};
use lsp_types::request::{CodeActionRequest, HoverRequest};
use lsp_types::{CodeActionKind, MessageType, ShowMessageParams};

use super::document::Document;
use super::transport::{error, notify, respond, respond_with_error};
use super::workspace::{Imports, Workspace, lock};
use super::{actions, answers, diagnostics, selection};
use crate::cli::memory;
use crate::cli::watchdog::Watchdog;

// Work is measured in how often the engine polls its `Watch`. Unlike time, that is the same on every run.
const POLLS_FOR_QUICK_CHECK: u64 = 200;
const POLLS_FOR_REQUEST: u64 = 1500;
/// Granted each time that the polls run out, so that the small statements after a long search still get checked.
const POLLS_AFTER_RUNNING_OUT: u64 = 20;

/// A check waits this long before it starts, so that fast typing does not start one for every key.
const DEBOUNCE: Duration = Duration::from_millis(20);

/// As much as the main thread has.
const STACK_SIZE: usize = 8 << 20;

/// Set by one thread to stop the work of another.
#[derive(Default)]
pub struct Cancellation(AtomicBool);

impl Cancellation {
    pub fn cancel(&self) {
        self.0.store(true, Ordering::SeqCst);
    }

    fn is_cancelled(&self) -> bool {
        self.0.load(Ordering::SeqCst)
    }
}

pub enum Question {
    Hover(Cursor),
    Actions { start: Cursor, end: Cursor, only: Option<Vec<CodeActionKind>> },
}

/// A request that waits for a check.
pub struct Job {
    pub id: RequestId,
    pub question: Question,
    pub cancellation: Arc<Cancellation>,
}

/// Dropping it stops its threads.
pub struct Checker {
    check: Arc<Check>,
}

impl Checker {
    pub fn start(workspace: &Arc<Workspace>, document: Arc<Document>) -> Checker {
        let (sender, jobs) = channel();
        let check = Arc::new(Check {
            workspace: workspace.clone(),
            document,
            imports: Arc::default(),
            job_sender: Mutex::new(Some(sender)),
            superseded: Cancellation::default(),
        });
        check.spawn(|check| check.run_quick(jobs));
        Checker { check }
    }

    /// Checks the same text again, because an import has changed.
    pub fn restart(&mut self) {
        self.stop();
        *self = Checker::start(&self.check.workspace, self.document().clone());
    }

    pub fn document(&self) -> &Arc<Document> {
        &self.check.document
    }

    pub fn imports(&self) -> &Imports {
        &self.check.imports
    }

    pub fn submit(&self, job: Job) {
        if let Some(sender) = &*lock(&self.check.job_sender)
            && let Err(SendError(job)) = sender.send(job)
        {
            respond_with_error(job.id, error(ErrorCode::InternalError, "the check of this document failed"));
        }
    }

    fn stop(&self) {
        self.check.superseded.cancel();
        *lock(&self.check.job_sender) = None;
    }
}

impl Drop for Checker {
    fn drop(&mut self) {
        self.stop();
    }
}

/// What a [`Checker`] shares with its threads.
struct Check {
    workspace: Arc<Workspace>,
    document: Arc<Document>,
    imports: Arc<Imports>,
    /// Leads to the thread with the best analysis so far. `None` once this check is superseded.
    job_sender: Mutex<Option<Sender<Job>>>,
    superseded: Cancellation,
}

impl Check {
    fn spawn(self: &Arc<Self>, work: impl FnOnce(Arc<Check>) + Send + 'static) {
        let check = self.clone();
        if let Err(error) = std::thread::Builder::new().stack_size(STACK_SIZE).spawn(move || work(check)) {
            notify::<ShowMessage>(ShowMessageParams {
                typ: MessageType::ERROR,
                message: format!("cannot check: {error}"),
            });
        }
    }

    fn run_quick(self: Arc<Self>, jobs: Receiver<Job>) {
        std::thread::sleep(DEBOUNCE);
        if self.superseded.is_cancelled() {
            for job in jobs {
                respond_with_error(job.id, document_changed());
            }
            return;
        }
        let (engine, budget) = self.engine(POLLS_FOR_QUICK_CHECK);
        let mut analysis = engine.analyze(&self.document.input());
        let is_unfinished = budget.ran_out.get();
        let open_goals = self.publish(&mut analysis, is_unfinished);
        if is_unfinished {
            self.spawn(Check::run_full);
        }
        self.serve(jobs, &mut analysis, &open_goals, &budget);
    }

    fn run_full(self: Arc<Self>) {
        if self.superseded.is_cancelled() {
            return;
        }
        let (engine, budget) = self.engine(u64::MAX);
        let mut analysis = engine.analyze(&self.document.input());
        // Replacing the sender ends the thread of the quick check, once it has answered the jobs that it holds.
        let (sender, jobs) = channel();
        match &mut *lock(&self.job_sender) {
            Some(current) => *current = sender,
            None => return,
        }
        let open_goals = self.publish(&mut analysis, false);
        self.serve(jobs, &mut analysis, &open_goals, &budget);
    }

    fn engine(self: &Arc<Self>, polls: u64) -> (Engine, Rc<Budget>) {
        let budget = Rc::new(Budget {
            check: self.clone(),
            watchdog: Watchdog::silent(None, Some(memory::limit_after_other_work(None))),
            polls_left: Cell::new(polls),
            ran_out: Cell::new(false),
            current_job: RefCell::default(),
        });
        (self.workspace.engine(self.imports.clone()).watch(budget.clone()), budget)
    }

    /// Takes the diagnostics out of the analysis and sends them. Returns their open goals, which code actions need.
    fn publish(&self, analysis: &mut Analysis, is_unfinished: bool) -> Vec<Location> {
        let unfinished = if is_unfinished { analysis.take_unsettled() } else { Vec::new() };
        let found = analysis.take_diagnostics();
        let message = diagnostics::convert(&self.workspace, &self.document, analysis.outline(), &found, &unfinished);
        // `stop` takes this lock too, so these diagnostics cannot arrive after those of a later version.
        let job_sender = lock(&self.job_sender);
        if job_sender.is_some() {
            notify::<PublishDiagnostics>(message);
        }
        drop(job_sender);
        selection::open_goals(&self.document, &found)
    }

    fn serve(&self, jobs: Receiver<Job>, analysis: &mut Analysis, open_goals: &[Location], budget: &Budget) {
        for job in jobs {
            budget.polls_left.set(POLLS_FOR_REQUEST);
            budget.current_job.replace(job.cancellation.clone());
            if let Err(error) = self.answer(&job, analysis, open_goals) {
                respond_with_error(job.id, error);
            }
        }
    }

    /// A job that is cancelled half-way has an incomplete result, so it is tested both before and after its work.
    fn answer(&self, job: &Job, analysis: &mut Analysis, open_goals: &[Location]) -> Result<(), ResponseError> {
        let support = self.workspace.support;
        self.ensure_wanted(job)?;
        match &job.question {
            Question::Hover(cursor) => {
                let hover = analysis.hover(*cursor).map(|hover| answers::hover(support, &self.document, &hover));
                self.ensure_wanted(job)?;
                respond::<HoverRequest>(job.id.clone(), hover);
            }
            Question::Actions { start, end, only } => {
                let found = selection::actions(analysis, open_goals, *start, *end);
                self.ensure_wanted(job)?;
                let actions = actions::convert(support, &self.document, &found, only.as_deref());
                respond::<CodeActionRequest>(job.id.clone(), Some(actions));
            }
        }
        Ok(())
    }

    fn ensure_wanted(&self, job: &Job) -> Result<(), ResponseError> {
        if job.cancellation.is_cancelled() {
            Err(error(ErrorCode::RequestCanceled, "the request was cancelled"))
        } else if self.superseded.is_cancelled() {
            Err(document_changed())
        } else {
            Ok(())
        }
    }
}

pub fn document_changed() -> ResponseError {
    error(ErrorCode::ContentModified, "the document has changed")
}

/// Interrupts the engine when its polls run out, when its work is no longer wanted, or at the memory limit.
struct Budget {
    check: Arc<Check>,
    watchdog: Watchdog,
    polls_left: Cell<u64>,
    ran_out: Cell<bool>,
    current_job: RefCell<Arc<Cancellation>>,
}

impl Watch for Budget {
    fn poll(&self, searched: u64) -> Result<(), Interruption> {
        if self.polls_left.get() == 0 {
            self.polls_left.set(POLLS_AFTER_RUNNING_OUT);
            self.ran_out.set(true);
            return Err(Interruption::Cancelled);
        }
        self.polls_left.set(self.polls_left.get() - 1);
        if self.check.superseded.is_cancelled() || self.current_job.borrow().is_cancelled() {
            return Err(Interruption::Cancelled);
        }
        self.watchdog.poll(searched)
    }
}
