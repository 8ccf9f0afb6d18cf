//! Stops long work at the timeout or before memory runs out, and shows its progress on a terminal.

use std::cell::Cell;
use std::io::{self, IsTerminal, Write};
use std::path::Path;
use std::time::{Duration, Instant};

use cgtproof::{Interruption, Watch};

const MEMORY_INTERVAL: Duration = Duration::from_millis(5);
const FIRST_PROGRESS: Duration = Duration::from_secs(1);
const PROGRESS_INTERVAL: Duration = Duration::from_millis(200);

/// A table that doubles holds its old and its new memory at once, so the limit leaves room for that.
const PERCENT_OF_CEILING: u64 = 35;

/// Address space that the process takes before it does any work, and that the resident size does not show.
const OVERHEAD: u64 = 96 << 20;
const SMALLEST_LIMIT: u64 = 24 << 20;

/// Assumed where the system does not say.
const USUAL_CEILING: u64 = 8 << 30;

pub struct Watchdog {
    start: Instant,
    timeout: Option<Duration>,
    memory_limit: Cell<Option<u64>>,
    memory: Cell<(Duration, u64)>,
    /// When to show progress next, if there is a terminal to show it on.
    next_progress: Cell<Option<Duration>>,
    is_showing: Cell<bool>,
}

impl Watchdog {
    pub fn new(timeout: Option<Duration>, memory_limit: Option<u64>) -> Watchdog {
        let is_terminal =
            io::stderr().is_terminal() && std::env::var_os("TERM").is_none_or(|terminal| terminal != "dumb");
        Watchdog {
            start: Instant::now(),
            timeout,
            memory_limit: Cell::new(memory_limit),
            memory: Cell::new((Duration::ZERO, 0)),
            next_progress: Cell::new(is_terminal.then_some(FIRST_PROGRESS)),
            is_showing: Cell::new(false),
        }
    }

    /// Takes the progress line off the screen.
    pub fn clear(&self) {
        if self.is_showing.replace(false) {
            let _ = write!(io::stderr(), "\r\x1b[K");
        }
    }

    fn check_memory(&self, now: Duration) -> Result<(), Interruption> {
        if now < self.memory.get().0 + MEMORY_INTERVAL {
            return Ok(());
        }
        let used = resident_memory();
        let limit = self.memory_limit.get().unwrap_or_else(default_memory_limit);
        self.memory_limit.set(Some(limit));
        if used > limit {
            return Err(Interruption::Memory(limit));
        }
        self.memory.set((now, used));
        Ok(())
    }
}

impl Watch for Watchdog {
    fn poll(&self, searched: u64) -> Result<(), Interruption> {
        let now = self.start.elapsed();
        if let Some(timeout) = self.timeout.filter(|&timeout| now > timeout) {
            return Err(Interruption::Timeout(timeout));
        }
        self.check_memory(now)?;
        if self.next_progress.get().is_some_and(|next| now >= next) {
            self.next_progress.set(Some(now + PROGRESS_INTERVAL));
            self.is_showing.set(true);
            let (millions, mebibytes) = (searched as f64 / 1e6, self.memory.get().1 >> 20);
            let _ = write!(
                io::stderr(),
                "\r\x1b[Kworking: {} s, {millions:.1} million steps of search, {mebibytes} MiB",
                now.as_secs()
            );
        }
        Ok(())
    }
}

fn resident_memory() -> u64 {
    memory_stats::memory_stats().map_or(0, |stats| stats.physical_mem as u64)
}

/// The memory limit for work that follows other work. What that freed stays resident for a while, and would
/// otherwise stop this at once.
pub fn renewed_memory_limit(limit: Option<u64>) -> u64 {
    limit.unwrap_or_else(default_memory_limit).max(resident_memory() + SMALLEST_LIMIT)
}

/// The first number on the line of a file that begins with `label`.
fn number_in(path: impl AsRef<Path>, label: &str) -> Option<u64> {
    let text = std::fs::read_to_string(path).ok()?;
    text.lines().find_map(|line| line.strip_prefix(label))?.split_whitespace().next()?.parse().ok()
}

/// A share of the least of: the machine's memory, the process's own limits, and those of its control groups.
fn default_memory_limit() -> u64 {
    let machine = number_in("/proc/meminfo", "MemTotal:").map_or(USUAL_CEILING, |kibibytes| kibibytes << 10);
    let own = ["Max address space", "Max data size"]
        .map(|label| Some(number_in("/proc/self/limits", label)?.saturating_sub(OVERHEAD)));
    let groups = std::fs::read_to_string("/proc/self/cgroup").unwrap_or_default();
    let folders =
        groups.lines().filter_map(|line| line.splitn(3, ':').nth(2)).flat_map(|group| Path::new(group).ancestors());
    let files = folders.flat_map(|folder| {
        [
            format!("/sys/fs/cgroup{}/memory.max", folder.display()),
            format!("/sys/fs/cgroup/memory{}/memory.limit_in_bytes", folder.display()),
        ]
    });
    let ceiling = files.map(|file| number_in(file, "")).chain(own).flatten().fold(machine, u64::min);
    (ceiling / 100 * PERCENT_OF_CEILING).max(SMALLEST_LIMIT)
}
