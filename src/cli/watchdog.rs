//! Stops long work at the timeout or before memory runs out, and shows its progress on a terminal.

use std::cell::Cell;
use std::io::{self, Write};
use std::time::{Duration, Instant};

use cgtproof::{Interruption, Watch};

use super::{memory, terminal};

const MEMORY_INTERVAL: Duration = Duration::from_millis(5);
const FIRST_PROGRESS: Duration = Duration::from_secs(1);
const PROGRESS_INTERVAL: Duration = Duration::from_millis(200);

pub struct Watchdog {
    start: Instant,
    timeout: Option<Duration>,
    /// `None` stands for the default limit.
    memory_limit: Option<u64>,
    next_memory_check: Cell<Duration>,
    /// When to show progress next. `None` if it is never shown.
    next_progress: Cell<Option<Duration>>,
    /// The width of the progress line on the screen, or 0.
    progress_width: Cell<usize>,
}

impl Watchdog {
    pub fn new(timeout: Option<Duration>, memory_limit: Option<u64>) -> Watchdog {
        let watchdog = Watchdog::silent(timeout, memory_limit);
        if terminal::is_interactive(&io::stderr()) {
            watchdog.next_progress.set(Some(FIRST_PROGRESS));
        }
        watchdog
    }

    /// One that shows no progress.
    pub fn silent(timeout: Option<Duration>, memory_limit: Option<u64>) -> Watchdog {
        Watchdog {
            start: Instant::now(),
            timeout,
            memory_limit,
            next_memory_check: Cell::new(MEMORY_INTERVAL),
            next_progress: Cell::new(None),
            progress_width: Cell::new(0),
        }
    }

    /// Takes the progress line off the screen.
    pub fn clear(&self) {
        let width = self.progress_width.replace(0);
        if width > 0 {
            let _ = write!(io::stderr(), "\r{}\r", " ".repeat(width));
        }
    }

    /// The old line is overwritten with spaces and not erased with an ANSI escape, because on Windows escapes cannot
    /// be enabled while standard output goes to a file.
    fn show_progress(&self, elapsed: Duration, searched: u64) {
        let seconds = elapsed.as_secs();
        let millions = searched as f64 / 1e6;
        let mebibytes = memory::resident() >> 20;
        let line = format!("working: {seconds} s, {millions:.1} million steps of search, {mebibytes} MiB");
        let width = self.progress_width.get().max(line.len());
        self.progress_width.set(width);
        let _ = io::stderr().write_all(format!("\r{line:<width$}").as_bytes());
    }
}

impl Watch for Watchdog {
    fn poll(&self, searched: u64) -> Result<(), Interruption> {
        let elapsed = self.start.elapsed();
        if let Some(timeout) = self.timeout
            && elapsed > timeout
        {
            return Err(Interruption::Timeout(timeout));
        }
        if elapsed >= self.next_memory_check.get() {
            let limit = self.memory_limit.unwrap_or_else(memory::default_limit);
            if memory::resident() > limit {
                return Err(Interruption::Memory(limit));
            }
            self.next_memory_check.set(elapsed + MEMORY_INTERVAL);
        }
        if self.next_progress.get().is_some_and(|next| elapsed >= next) {
            self.next_progress.set(Some(elapsed + PROGRESS_INTERVAL));
            self.show_progress(elapsed, searched);
        }
        Ok(())
    }
}
