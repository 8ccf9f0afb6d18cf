//! The flags for limits.

use std::time::Duration;

use cgtproof::Limits;
use clap::Args;

#[derive(Args, Clone)]
pub struct LimitFlags {
    /// Stop after this many seconds
    #[arg(long, value_name = "SECONDS", help_heading = "Limits", value_parser = duration)]
    pub timeout: Option<Duration>,

    /// Stop at this much memory, such as 500M or 4G [default: 35% of what the machine allows the process]
    #[arg(long, value_name = "SIZE", help_heading = "Limits", value_parser = size)]
    pub max_memory: Option<u64>,

    /// Steps of search [default: 50000000, and 1000000000 for the commands that ask about games]
    #[arg(long, value_name = "N", help_heading = "Limits")]
    pub max_search: Option<u64>,

    /// Game positions in memory
    #[arg(long, value_name = "N", help_heading = "Limits", default_value_t = Limits::default().positions)]
    max_positions: u64,

    /// Terms and e-nodes in memory
    #[arg(long, value_name = "N", help_heading = "Limits", default_value_t = Limits::default().terms)]
    max_terms: u64,

    /// Steps of checking, comparing and printing
    #[arg(long, value_name = "N", help_heading = "Limits", default_value_t = Limits::default().steps)]
    max_steps: u64,

    /// Applications of a rewrite rule
    #[arg(long, value_name = "N", help_heading = "Limits", default_value_t = Limits::default().rewrites)]
    max_rewrites: u64,

    /// E-nodes for deciding one equation from axioms
    #[arg(long, value_name = "N", help_heading = "Limits", default_value_t = Limits::default().saturation)]
    max_saturation: u64,

    /// Transitions of automata for one question of arithmetic in a family or a theorem
    #[arg(long, value_name = "N", help_heading = "Limits", default_value_t = Limits::default().transitions)]
    max_transitions: u64,

    /// Bytes of output
    #[arg(long, value_name = "N", help_heading = "Limits", default_value_t = Limits::default().output)]
    max_output: u64,

    #[command(flatten)]
    files: FileLimitFlags,
}

impl LimitFlags {
    pub fn to_limits(&self) -> Limits {
        let mut limits = self.files.to_limits();
        limits.search = self.max_search.unwrap_or(limits.search);
        limits.positions = self.max_positions;
        limits.terms = self.max_terms;
        limits.steps = self.max_steps;
        limits.rewrites = self.max_rewrites;
        limits.saturation = self.max_saturation;
        limits.transitions = self.max_transitions;
        limits.output = self.max_output;
        limits
    }
}

/// The limits on reading files. `fmt` has only these.
#[derive(Args, Clone)]
pub struct FileLimitFlags {
    /// Size of one file, such as 500M, up to 2G [default: 256M]
    #[arg(long, value_name = "SIZE", help_heading = "Limits", value_parser = file_size)]
    max_file_size: Option<u64>,

    /// Words and symbols in one file [default: 16000000, and 4000000 for `fmt`]
    #[arg(long, value_name = "N", help_heading = "Limits")]
    pub max_tokens: Option<u64>,

    /// Imported files
    #[arg(long, value_name = "N", help_heading = "Limits", default_value_t = Limits::default().imports)]
    max_imports: u64,

    /// Diagnostics shown for one file
    #[arg(long, value_name = "N", help_heading = "Limits", default_value_t = Limits::default().diagnostics)]
    max_diagnostics: u64,
}

impl FileLimitFlags {
    /// The other limits have their defaults.
    pub fn to_limits(&self) -> Limits {
        let mut limits = Limits::default();
        limits.file_size = self.max_file_size.unwrap_or(limits.file_size);
        limits.tokens = self.max_tokens.unwrap_or(limits.tokens);
        limits.imports = self.max_imports;
        limits.diagnostics = self.max_diagnostics;
        limits
    }
}

/// A number followed by one of the suffixes, multiplied by that suffix's factor.
fn quantity(text: &str, units: &[(&str, f64)]) -> Option<f64> {
    units.iter().find_map(|(suffix, factor)| {
        let number: f64 = text.strip_suffix(suffix)?.parse().ok()?;
        Some(number * factor)
    })
}

fn duration(text: &str) -> Result<Duration, &'static str> {
    quantity(text, &[("ms", 0.001), ("s", 1.0), ("m", 60.0), ("h", 3600.0), ("", 1.0)])
        .and_then(|seconds| Duration::try_from_secs_f64(seconds).ok())
        .ok_or("expected seconds, such as 30, 0.5 or 10m")
}

/// A size in bytes. `4G`, `4GB` and `4GiB` are the same, and a bare number counts mebibytes.
fn size(text: &str) -> Result<u64, &'static str> {
    const KIB: f64 = 1024.0;
    const MIB: f64 = 1024.0 * KIB;
    const GIB: f64 = 1024.0 * MIB;
    let text = text.to_ascii_uppercase();
    match quantity(text.trim_end_matches(['B', 'I']), &[("G", GIB), ("M", MIB), ("K", KIB), ("", MIB)]) {
        Some(bytes) if bytes >= 1.0 => Ok(bytes as u64),
        _ => Err("expected a size, such as 500M or 4G"),
    }
}

fn file_size(text: &str) -> Result<u64, &'static str> {
    let bytes = size(text)?;
    if bytes > Limits::LARGEST_FILE {
        return Err("no file larger than 2G can be read");
    }
    Ok(bytes)
}
