//! What every call shares: its limits, Ctrl-C, and the form of its results and failures.

use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::sync::{LazyLock, Mutex, PoisonError};
use std::time::{Duration, Instant};

use cgtproof::{Convention, Diagnostic, Engine, Interruption, Limits, Status, Watch};
use pyo3::exceptions::{PyException, PyValueError};
use pyo3::prelude::*;
use serde::Serialize;
use serde_json::{Value, json};

pyo3::create_exception!(_native, Failure, PyException, "Its argument is JSON, with a `status` and `diagnostics`.");

/// As for the calculator's commands: here the search is what the user asked for.
const MOST_SEARCH: u64 = 1_000_000_000;

#[derive(Clone)]
pub struct Settings {
    pub limits: Limits,
    timeout: Option<Duration>,
}

static SETTINGS: LazyLock<Mutex<Settings>> = LazyLock::new(|| {
    let mut limits = Limits::default();
    limits.search = MOST_SEARCH;
    Mutex::new(Settings { limits, timeout: None })
});

thread_local! {
    /// When the present call began, and how long it may take.
    static ALLOWED: Cell<Option<(Instant, Duration)>> = const { Cell::new(None) };
    /// What a signal handler has raised during it.
    static RAISED: RefCell<Option<PyErr>> = const { RefCell::new(None) };
}

pub fn settings() -> Settings {
    SETTINGS.lock().unwrap_or_else(PoisonError::into_inner).clone()
}

/// Gives the limit's old value. A timeout is in seconds, and an infinite one is none.
#[pyfunction]
pub fn set_limit(name: &str, value: f64) -> PyResult<f64> {
    let Settings { limits, timeout } = &mut *SETTINGS.lock().unwrap_or_else(PoisonError::into_inner);
    let limit = match name {
        _ if value.is_nan() || value <= 0.0 => return Err(PyValueError::new_err(format!("`{name}` must be positive"))),
        "timeout" => {
            let old = std::mem::replace(timeout, Duration::try_from_secs_f64(value).ok());
            return Ok(old.map_or(f64::INFINITY, |old| old.as_secs_f64()));
        }
        "max_search" => &mut limits.search,
        "max_positions" => &mut limits.positions,
        "max_terms" => &mut limits.terms,
        "max_steps" => &mut limits.steps,
        "max_rewrites" => &mut limits.rewrites,
        "max_output" => &mut limits.output,
        _ => return Err(PyValueError::new_err(format!("there is no limit `{name}`"))),
    };
    Ok(std::mem::replace(limit, value as u64) as f64)
}

struct Signals;

impl Watch for Signals {
    fn poll(&self, _: u64) -> Result<(), Interruption> {
        if RAISED.with_borrow(Option::is_none) {
            RAISED.set(Python::attach(|python| python.check_signals()).err());
        }
        match ALLOWED.get() {
            _ if RAISED.with_borrow(Option::is_some) => Err(Interruption::Cancelled),
            Some((start, timeout)) if start.elapsed() > timeout => Err(Interruption::Timeout(timeout)),
            _ => Ok(()),
        }
    }
}

pub fn engine(convention: Option<&str>) -> PyResult<Engine> {
    let jobs = std::thread::available_parallelism().unwrap_or(std::num::NonZeroUsize::MIN);
    let engine = Engine::new().limits(settings().limits).watch(Rc::new(Signals)).jobs(jobs);
    Ok(match convention {
        None => engine,
        Some("normal") => engine.convention(Convention::Normal),
        Some("misere") => engine.convention(Convention::Misere),
        Some("dicot") => engine.convention(Convention::Dicot),
        Some("dead_ending") => engine.convention(Convention::DeadEnding),
        Some(other) => {
            let known = "'normal', 'misere', 'dicot' and 'dead_ending'";
            return Err(PyValueError::new_err(format!("'{other}' is no convention; there are {known}")));
        }
    })
}

/// Runs one call. If a signal handler raises an exception meanwhile, that is the call's result.
pub fn watched<T>(work: impl FnOnce() -> PyResult<T>) -> PyResult<T> {
    ALLOWED.set(settings().timeout.map(|timeout| (Instant::now(), timeout)));
    let result = work();
    RAISED.take().map_or(result, Err)
}

/// Each with its whole `text`, as the command line prints it.
pub fn described(diagnostics: &[Diagnostic]) -> Value {
    let one = |diagnostic: &Diagnostic| {
        let mut object = json!(diagnostic);
        object["text"] = diagnostic.render(false).trim_end().into();
        object
    };
    diagnostics.iter().map(one).collect()
}

pub fn as_json(result: &impl Serialize, diagnostics: &[Diagnostic]) -> Value {
    let mut object = json!(result);
    object["diagnostics"] = described(diagnostics);
    object
}

pub fn failure(status: Status, diagnostics: &[Diagnostic]) -> PyErr {
    Failure::new_err(as_json(&json!({ "status": status }), diagnostics).to_string())
}
