//! Messages about files, conventions and limits.

use super::Draft;
use super::characters::look_alike_in;
use crate::budget::{Interruption, Limit, Resource};
use crate::elaborate::LIBRARY;
use crate::game::Dyadic;
use crate::render::text::{clipped, listed};

const LONGEST_PATH: usize = 300;

pub fn unreadable(path: &str, reason: &str, imported: bool) -> Draft {
    let draft = Draft::new("E0001", format!("cannot read {}: {reason}", clipped(path, LONGEST_PATH)));
    let draft = draft.notes(look_alike_in(path).map(|advice| format!("help: {advice}")));
    let draft = draft.notes((path.trim() != path).then(|| "help: this path begins or ends with a space".to_owned()));
    if path.contains("std/") {
        let modules: Vec<String> = LIBRARY.iter().map(|(name, _)| format!("\"{name}\"")).collect();
        return draft.help(format!("the built-in library's modules are {}", listed(&modules, "and")));
    }
    if imported { draft.label("imported here").note("a path is relative to the file that imports it") } else { draft }
}

pub fn too_large(path: &str, most: u64) -> Draft {
    let size = if most.is_multiple_of(1 << 20) { format!("{} MiB", most >> 20) } else { format!("{most} bytes") };
    Draft::new("E0502", format!("{} is larger than the limit of {size}", clipped(path, LONGEST_PATH)))
        .help("raise the limit with `--max-file-size SIZE`")
}

pub fn too_many_tokens(most: u64) -> Draft {
    Draft::new("E0502", format!("this file has more than the limit of {most} tokens"))
        .label("the first that is too many; nothing in the file is checked")
        .help("raise the limit with `--max-tokens N`")
}

pub fn too_many_imports(most: u64) -> Draft {
    Draft::new("E0502", format!("this passes the limit of {most} imported files"))
        .label("not read")
        .help("raise the limit with `--max-imports N`")
}

pub fn more_diagnostics(shown: usize, count: usize) -> Draft {
    Draft::new("E0502", format!("only {shown} of the diagnostics are shown, out of {count}"))
        .help("raise the limit with `--max-diagnostics N`")
}

pub fn cycle(files: &[String]) -> Draft {
    Draft::new("E0007", "these files import each other in a cycle")
        .label("this import closes the cycle")
        .note(clipped(&files.join("\n  imports "), 4 * LONGEST_PATH))
        .help("move what they share into a third file")
}

pub fn unknown_convention() -> Draft {
    Draft::new("E0008", "there is no such convention")
        .label("nothing in this file is checked until this is mended")
        .help("write `convention normal`, `convention misere`, `convention misere dicot` or `convention misere dead_ending`")
}

pub fn more_strategies(shown: u64, count: &str) -> Draft {
    let count = if count.len() > 40 { format!("a number of {} digits", count.len()) } else { count.to_owned() };
    Draft::new("E0502", format!("only {shown} of the strategies are listed, out of {count}"))
        .help("raise the limit with `--max-strategies N`")
}

fn interrupted(interruption: Interruption) -> Draft {
    let draft = match interruption {
        Interruption::Timeout(time) => {
            Draft::new("E0502", format!("stopped at the timeout of {} s", time.as_secs_f64()))
                .help("allow more with `--timeout SECONDS`")
        }
        Interruption::Memory(bytes) => {
            Draft::new("E0502", format!("stopped at the memory limit of {} MiB", bytes >> 20))
                .help("allow more with `--max-memory SIZE`")
        }
        Interruption::Cancelled => Draft::new("E0502", "stopped on request"),
    };
    draft.label("neither accepted nor rejected")
}

pub fn limit(limit: Limit) -> Draft {
    let (resource, limit) = match limit {
        Limit::Exhausted { resource, limit } => (resource, limit),
        Limit::CountTooLarge { bits } => {
            return Draft::new("E0502", format!("the number of strategies has more than {bits} binary digits"));
        }
        Limit::NimberTooWide { most } => {
            return Draft::new("E0502", format!("this needs every option of a nimber larger than *{most}"));
        }
        Limit::Undefined(undefined) => return super::loops::undefined(undefined),
        Limit::Interrupted(interruption) => return interrupted(interruption),
        Limit::NumberTooLarge => {
            return Draft::new("E0502", "a number here is too large").label("not checked").note(format!(
                "numerators and denominators go up to 2^{}, ups to 2^60, and nimbers to *{}",
                Dyadic::BITS,
                u32::MAX
            ));
        }
    };
    let (what, flag) = match resource {
        Resource::Positions => ("game positions", "positions"),
        Resource::Terms => ("terms", "terms"),
        Resource::Steps => ("steps", "steps"),
        Resource::Rewrites => ("rewrites", "rewrites"),
        Resource::Search => ("steps of search", "search"),
        Resource::Output => ("bytes of output", "output"),
    };
    Draft::new("E0502", format!("this needs more than the limit of {limit} {what}"))
        .label("neither accepted nor rejected")
        .help(format!("raise the limit with `--max-{flag} N`"))
}
