//! How much memory the process uses, and how much it may use.

use std::path::Path;
use std::sync::LazyLock;

use sysinfo::{MemoryRefreshKind, RefreshKind, System};

/// A table that grows holds its old and its new memory at once, so the limit leaves room for that.
const PERCENT_OF_CEILING: u64 = 35;

/// Address space that the process takes before it does any work. The resident size does not show it.
const RESERVED_ADDRESS_SPACE: u64 = 96 << 20;

const SMALLEST_LIMIT: u64 = 24 << 20;

/// Found on first use, so that a quick command never asks the system.
static DEFAULT_LIMIT: LazyLock<u64> = LazyLock::new(|| limit_for(machine_memory(), Path::new("/")));

pub fn default_limit() -> u64 {
    *DEFAULT_LIMIT
}

/// The limit for work that follows other work in the same process. The memory that the earlier work freed stays
/// resident for a while, and must not stop the new work at once.
pub fn limit_after_other_work(limit: Option<u64>) -> u64 {
    limit.unwrap_or_else(default_limit).max(resident() + SMALLEST_LIMIT)
}

pub fn resident() -> u64 {
    memory_stats::memory_stats().map_or(0, |stats| stats.physical_mem as u64)
}

/// `None` on a system that `sysinfo` does not support.
fn machine_memory() -> Option<u64> {
    let ram = RefreshKind::nothing().with_memory(MemoryRefreshKind::nothing().with_ram());
    Some(System::new_with_specifics(ram).total_memory()).filter(|&bytes| bytes > 0)
}

/// A share of the lowest ceiling. Linux lists the ceilings other than the machine's in files under `root`.
fn limit_for(machine: Option<u64>, root: &Path) -> u64 {
    let ceilings = machine.into_iter().chain(ulimits(root)).chain(control_group_limits(root));
    let lowest = ceilings.min().unwrap_or(u64::MAX);
    (lowest / 100 * PERCENT_OF_CEILING).max(SMALLEST_LIMIT)
}

/// `ulimit -v` and `ulimit -d`, where they are set.
fn ulimits(root: &Path) -> Vec<u64> {
    let table = std::fs::read_to_string(root.join("proc/self/limits")).unwrap_or_default();
    let limit = |line: &str| {
        let columns = line.strip_prefix("Max address space").or(line.strip_prefix("Max data size"))?;
        let soft_limit: u64 = columns.split_whitespace().next()?.parse().ok()?;
        Some(soft_limit.saturating_sub(RESERVED_ADDRESS_SPACE))
    };
    table.lines().filter_map(limit).collect()
}

/// The limits of the process's control groups and of the groups above them. `sysinfo` reads only the topmost, and so
/// misses a limit that systemd or a batch system sets on one job.
fn control_group_limits(root: &Path) -> Vec<u64> {
    let memberships = std::fs::read_to_string(root.join("proc/self/cgroup")).unwrap_or_default();
    let mut limits = Vec::new();
    // Each line is `number:controllers:/group`.
    for group in memberships.lines().filter_map(|line| line.splitn(3, ':').nth(2)) {
        for folder in Path::new(group.trim_start_matches('/')).ancestors() {
            let version_2 = root.join("sys/fs/cgroup").join(folder).join("memory.max");
            let version_1 = root.join("sys/fs/cgroup/memory").join(folder).join("memory.limit_in_bytes");
            limits.extend([version_2, version_1].iter().filter_map(|file| number_in(file)));
        }
    }
    limits
}

fn number_in(file: &Path) -> Option<u64> {
    std::fs::read_to_string(file).ok()?.trim().parse().ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    const GB: u64 = 1_000_000_000;

    fn limit_with(machine: u64, files: &[(&str, &str)]) -> u64 {
        let root = tempfile::tempdir().unwrap();
        for (name, text) in files {
            let path = root.path().join(name);
            std::fs::create_dir_all(path.parent().unwrap()).unwrap();
            std::fs::write(path, text).unwrap();
        }
        limit_for(Some(machine), root.path())
    }

    #[test]
    fn without_the_files_of_linux_the_limit_follows_the_machine() {
        assert_eq!(limit_with(2 * GB, &[]), 700_000_000);
        assert_eq!(limit_with(100 * GB, &[]), 35 * GB);
        assert_eq!(limit_with(1000, &[]), SMALLEST_LIMIT);
    }

    #[test]
    fn the_machine_says_how_much_memory_it_has() {
        let machine = machine_memory().unwrap();
        assert!(resident() > 0 && resident() < machine && default_limit() < machine);
    }

    #[test]
    fn either_ulimit_lowers_the_limit() {
        let bytes = GB + RESERVED_ADDRESS_SPACE;
        for (address_space, data) in [(bytes.to_string(), "unlimited".into()), ("unlimited".into(), bytes.to_string())]
        {
            let table = format!(
                "Max data size  {data}  unlimited  bytes\nMax address space  {address_space}  unlimited  bytes"
            );
            assert_eq!(limit_with(100 * GB, &[("proc/self/limits", &table)]), 350_000_000);
        }
    }

    #[test]
    fn a_control_group_at_any_level_lowers_the_limit() {
        for (membership, file) in [
            ("0::/jobs/one\n", "sys/fs/cgroup/jobs/one/memory.max"),
            ("0::/jobs/one\n", "sys/fs/cgroup/jobs/memory.max"),
            ("0::/\n", "sys/fs/cgroup/memory.max"),
            ("5:cpu:/\n4:memory:/jobs\n", "sys/fs/cgroup/memory/jobs/memory.limit_in_bytes"),
        ] {
            assert_eq!(limit_with(100 * GB, &[("proc/self/cgroup", membership), (file, "1000000000\n")]), 350_000_000);
            assert_eq!(limit_with(100 * GB, &[("proc/self/cgroup", membership), (file, "max\n")]), 35 * GB);
        }
    }
}
