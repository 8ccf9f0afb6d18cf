//! Checks one version of a document on threads of its own, and answers the questions that need the result.
//!
//! A first look cuts long searches short. If it had to, a second thread checks in full while the first one answers.

use std::cell::{Cell, RefCell};
use std::path::Path;
use std::rc::Rc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, SendError, Sender, channel};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use cgtproof::editor::{Analysis, Cursor};
use cgtproof::{Input, Interruption, Watch};
use lsp_server::{ErrorCode, RequestId};

use super::super::super::memory::limit_after_other_work;
use super::super::super::watchdog::Watchdog;
use super::answers::Answers;
use super::transport::{notify, respond};
use super::workspace::{Document, Reads, Workspace, identity, locked};

/// The work for a first look and for a question, in polls of the watch. Unlike time, it is the same on every run.
const FIRST_LOOK: u64 = 200;
const QUESTION: u64 = 1500;

/// What is allowed after each piece of work that was cut short, so that the small statements after it get checked.
const AFTERWARDS: u64 = 20;

/// A version that is replaced as soon as this is never parsed.
const PAUSE: Duration = Duration::from_millis(20);

/// As much as the main thread has.
const STACK: usize = 8 << 20;

#[derive(Default)]
pub struct Flag(AtomicBool);

impl Flag {
    pub fn raise(&self) {
        self.0.store(true, Ordering::SeqCst);
    }

    fn is_raised(&self) -> bool {
        self.0.load(Ordering::SeqCst)
    }
}

pub enum Question {
    Hover(Cursor),
    Actions(Cursor),
}

pub struct Job {
    pub id: RequestId,
    pub question: Question,
    pub cancelled: Arc<Flag>,
}

struct Shared {
    workspace: Arc<Workspace>,
    document: Arc<Document>,
    reads: Arc<Reads>,
    /// The way to the thread with the best analysis so far. There is none once the version is stale.
    /// Diagnostics are published under this lock, so stale ones never follow fresh ones.
    jobs: Mutex<Option<Sender<Job>>>,
    stale: Flag,
}

/// Dropping it stops its threads.
pub struct Checker {
    pub document: Arc<Document>,
    shared: Arc<Shared>,
}

impl Checker {
    pub fn start(workspace: &Arc<Workspace>, document: Arc<Document>) -> Checker {
        let (sender, jobs) = channel();
        let (workspace, reads, stale) = (workspace.clone(), Arc::default(), Flag::default());
        let shared =
            Arc::new(Shared { workspace, document: document.clone(), reads, jobs: Mutex::new(Some(sender)), stale });
        spawn(shared.clone(), Some(jobs));
        Checker { document, shared }
    }

    pub fn ask(&self, job: Job) {
        if let Some(Err(SendError(job))) = locked(&self.shared.jobs).as_ref().map(|jobs| jobs.send(job)) {
            respond(job.id, Err((ErrorCode::InternalError, "the check of this document failed".to_owned())));
        }
    }

    pub fn has_read(&self, path: &Path) -> bool {
        locked(&self.shared.reads).contains(&identity(path))
    }

    pub fn reads_other_files(&self) -> bool {
        !locked(&self.shared.reads).is_empty()
    }

    pub fn stop(&self) {
        self.shared.stale.raise();
        *locked(&self.shared.jobs) = None;
    }
}

impl Drop for Checker {
    fn drop(&mut self) {
        self.stop();
    }
}

/// The first look is given its jobs. The full check takes them over when it is done.
fn spawn(shared: Arc<Shared>, jobs: Option<Receiver<Job>>) {
    if let Err(error) = std::thread::Builder::new().stack_size(STACK).spawn(move || check(&shared, jobs)) {
        notify("window/showMessage", serde_json::json!({ "type": 1, "message": format!("cannot check: {error}") }));
    }
}

fn check(shared: &Arc<Shared>, jobs: Option<Receiver<Job>>) {
    std::thread::sleep(PAUSE);
    if shared.stale.is_raised() {
        return jobs.into_iter().flatten().for_each(|job| serve(shared, None, job));
    }
    let meter = Rc::new(Meter {
        shared: shared.clone(),
        memory: Watchdog::silent(None, Some(limit_after_other_work(None))),
        allowance: Cell::new(if jobs.is_some() { FIRST_LOOK } else { u64::MAX }),
        ran_out: Cell::new(false),
        cancelled: RefCell::default(),
    });
    let (engine, document) = (shared.workspace.engine(shared.reads.clone()).watch(meter.clone()), &shared.document);
    let mut analysis = engine.analyze(&Input::text(&document.path, &*document.text));
    let unsettled = if meter.ran_out.get() { analysis.take_unsettled() } else { Vec::new() };
    let diagnostics = analysis.take_diagnostics();
    let published = Answers::new(&shared.workspace, document).diagnostics(&diagnostics, &unsettled, analysis.outline());
    let jobs = {
        let mut way = locked(&shared.jobs);
        way.as_ref().inspect(|_| notify("textDocument/publishDiagnostics", published));
        jobs.unwrap_or_else(|| {
            let (sender, jobs) = channel();
            *way = way.as_ref().and(Some(sender));
            jobs
        })
    };
    if meter.ran_out.get() {
        spawn(shared.clone(), None);
    }
    for job in jobs {
        meter.allowance.set(QUESTION);
        meter.cancelled.replace(job.cancelled.clone());
        serve(shared, Some(&mut analysis), job);
    }
}

fn serve(shared: &Shared, analysis: Option<&mut Analysis>, job: Job) {
    let is_wanted = || !shared.stale.is_raised() && !job.cancelled.is_raised();
    let answers = Answers::new(&shared.workspace, &shared.document);
    let answer = analysis.filter(|_| is_wanted()).map(|analysis| match job.question {
        Question::Hover(cursor) => answers.hover(analysis.hover(cursor)),
        Question::Actions(cursor) => answers.actions(&analysis.actions(cursor)),
    });
    let answer = answer.filter(|_| is_wanted()).ok_or_else(|| match job.cancelled.is_raised() {
        true => (ErrorCode::RequestCanceled, "the request was cancelled".to_owned()),
        false => (ErrorCode::ContentModified, "the document has changed".to_owned()),
    });
    respond(job.id, answer);
}

struct Meter {
    shared: Arc<Shared>,
    memory: Watchdog,
    allowance: Cell<u64>,
    ran_out: Cell<bool>,
    /// That of the job in hand.
    cancelled: RefCell<Arc<Flag>>,
}

impl Watch for Meter {
    fn poll(&self, searched: u64) -> Result<(), Interruption> {
        let left = self.allowance.get().checked_sub(1);
        self.allowance.set(left.unwrap_or(AFTERWARDS));
        self.ran_out.set(self.ran_out.get() || left.is_none());
        if left.is_none() || self.shared.stale.is_raised() || self.cancelled.borrow().is_raised() {
            return Err(Interruption::Cancelled);
        }
        self.memory.poll(searched)
    }
}
