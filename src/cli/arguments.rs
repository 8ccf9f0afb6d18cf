//! The command line's grammar.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Duration;

use cgtproof::Limits;
use clap::{Args, Parser, Subcommand, ValueEnum};

use super::check::Check;
use super::formats::Format;
use super::reading::Reading;
use super::watchdog::renewed_memory_limit;
use super::{classroom, editor, export, models, pictures, tutor};

pub const EXIT_CODES: &str = "\
Exit codes:
  0  valid, true, or answered
  1  rejected or false: there is a mistake in the input
  2  wrong usage, or a file that cannot be read
  3  incomplete: there is a hole, or a limit was reached";

/// Checks and finds winning strategies for combinatorial games, and eliminates their cuts.
#[derive(Parser)]
#[command(version, after_help = EXIT_CODES)]
pub struct Arguments {
    #[command(subcommand)]
    pub command: Command,

    /// How to print results and diagnostics
    #[arg(long, global = true, value_enum, default_value_t = Format::Text)]
    pub format: Format,

    /// When to colour diagnostics
    #[arg(long, global = true, value_enum, value_name = "WHEN", default_value_t = Colour::Auto, alias = "colour")]
    pub color: Colour,
}

#[derive(Subcommand)]
pub enum Command {
    /// Give a verdict on each proof and assertion
    #[command(after_help = EXIT_CODES)]
    Check(Check),
    /// Print a file with every proof in normal form
    #[command(after_help = EXIT_CODES, alias = "normalise")]
    Normalize(Normalize),
    #[command(flatten)]
    Calculation(Calculation),
    #[command(flatten)]
    Tutor(tutor::Command),
    #[command(flatten)]
    Pictures(pictures::Command),
    #[command(flatten)]
    Classroom(classroom::Command),
    #[command(flatten)]
    Export(export::Command),
    #[command(flatten)]
    Models(models::Command),
    #[command(flatten)]
    Editor(editor::Command),
    /// Print the rewrite rules that `normalize` uses, as a rules file
    Rules,
    /// Print the built-in library of lemmas, which `import "std"` brings in
    Library,
}

#[derive(Subcommand)]
pub enum Calculation {
    /// Say how two games compare: <, =, > or ||
    Compare {
        /// A game, such as '{1 | -1}' or 'domineering(3, 3)'; `-` is standard input
        #[arg(value_name = "G", allow_hyphen_values = true, value_parser = expression)]
        first: String,
        /// The game to compare it with
        #[arg(value_name = "H", allow_hyphen_values = true, value_parser = expression)]
        second: String,
        /// Print a .cgp file instead, with `forth : G -> H` and `back : H -> G` as far as they hold
        #[arg(long)]
        proof: bool,
        #[command(flatten)]
        asking: Asking,
    },
    /// Say who wins a game: L, R, N (whoever starts) or P (whoever does not)
    Outcome {
        /// A game, such as '{1 | -1}' or 'domineering(3, 3)'; `-` is standard input
        #[arg(allow_hyphen_values = true, value_parser = expression)]
        game: String,
        /// Print a .cgp file instead, with the winner's strategy for each player starting
        #[arg(long, conflicts_with = "details")]
        proof: bool,
        /// List each player's winning first moves, and in misère play the strong outcome
        #[arg(long)]
        details: bool,
        #[command(flatten)]
        asking: Asking,
    },
    /// Print a game's canonical form
    Canon {
        /// A game, such as '{1 | -1}' or 'domineering(3, 3)'; `-` is standard input
        #[arg(allow_hyphen_values = true, value_parser = expression)]
        game: String,
        /// Print a .cgp file instead, with `forth` to the canonical form and `back` from it
        #[arg(long, conflicts_with_all = ["steps", "details"])]
        proof: bool,
        /// Show each dominated option removed and each reversible one bypassed
        #[arg(long)]
        steps: bool,
        /// Reach the canonical form by splitting idempotents, and show each one
        #[arg(long, conflicts_with = "steps")]
        by_splitting: bool,
        /// Add the birthday, stops, mean, temperature and atomic weight
        #[arg(long)]
        details: bool,
        /// Draw the thermograph into this file
        #[arg(long, value_name = "FILE.svg")]
        thermograph: Option<PathBuf>,
        #[command(flatten)]
        asking: Asking,
    },
    /// Print a .cgp file that proves a sequent, or one that refutes it
    Prove {
        /// 'G -> H' or 'G ~> H', in quotes; `-` is standard input
        #[arg(allow_hyphen_values = true, value_parser = expression)]
        sequent: String,
        /// List every strategy
        #[arg(long)]
        all: bool,
        /// With --all, list no more than this many
        #[arg(long, value_name = "N", default_value_t = 1000, requires = "all")]
        max_strategies: u64,
        #[command(flatten)]
        asking: Asking,
    },
    /// Print the exact number of strategies for a sequent
    Count {
        /// 'G -> H' or 'G ~> H', in quotes; `-` is standard input
        #[arg(allow_hyphen_values = true, value_parser = expression)]
        sequent: String,
        #[command(flatten)]
        asking: Asking,
    },
    /// Say whether G - G is 0 under the convention: true, or false with a game that tells them apart
    Invertible {
        /// A game, such as '*' or 'domineering(1, 6)'; `-` is standard input
        #[arg(allow_hyphen_values = true, value_parser = expression)]
        game: String,
        /// Print a .cgp file instead, with `forth : G - G -> 0` and `back`, or with the game `refutation`
        #[arg(long)]
        proof: bool,
        #[command(flatten)]
        asking: Asking,
    },
    /// Print the Grundy value of an impartial game
    Grundy {
        /// A game, such as 'nim(3, 5)' or 'kayles(12)'; `-` is standard input
        #[arg(allow_hyphen_values = true, value_parser = expression)]
        game: String,
        /// Print a .cgp file instead, with `forth` to the nimber and `back` from it
        #[arg(long)]
        proof: bool,
        #[command(flatten)]
        asking: Asking,
    },
}

#[derive(Args)]
pub struct Asking {
    /// Write `+-` for `±`, and `sigma1.f` for `σ₁·f`
    #[arg(long)]
    pub ascii: bool,

    #[command(flatten)]
    pub context: Context,
}

/// A game may begin with a minus, but `--word` is a misspelt flag.
pub fn expression(text: &str) -> Result<String, &'static str> {
    let is_flag = text
        .strip_prefix("--")
        .is_some_and(|word| word.len() > 2 && word.bytes().all(|b| b.is_ascii_lowercase() || b == b'-'));
    if text.contains("\u{A0}--") {
        return Err("a no-break space (U+00A0) joins a flag to this: write a plain space");
    }
    if is_flag { Err("there is no such flag") } else { Ok(text.to_owned()) }
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let units = [("ms", 0.001), ("s", 1.0), ("m", 60.0), ("h", 3600.0), ("", 1.0)];
    let seconds = units.iter().find_map(|(unit, factor)| Some(text.strip_suffix(unit)?.parse::<f64>().ok()? * factor));
    seconds
        .and_then(|seconds| Duration::try_from_secs_f64(seconds).ok())
        .ok_or("expected seconds, such as 30, 0.5 or 10m")
}

pub fn bytes(text: &str) -> Result<u64, &'static str> {
    let text = text.to_ascii_uppercase();
    let text = text.trim_end_matches(['B', 'I']);
    let units = [("G", 1 << 30), ("M", 1 << 20), ("K", 1 << 10), ("", 1 << 20)];
    let bytes = units
        .iter()
        .find_map(|&(unit, factor)| Some(text.strip_suffix(unit)?.parse::<f64>().ok()? * f64::from(factor)));
    bytes.filter(|&bytes| bytes >= 1.0).map(|bytes| bytes as u64).ok_or("expected a size, such as 500M or 4G")
}

#[derive(Args)]
pub struct Normalize {
    /// The .cgp file to normalize; `-` is standard input
    pub file: PathBuf,

    /// Print only this proof, with what it needs; may be repeated
    #[arg(long, value_name = "NAME")]
    pub only: Vec<String>,

    /// Write `sigma1.f` for `σ₁·f`
    #[arg(long)]
    pub ascii: bool,

    /// Write shared subterms out in full
    #[arg(long)]
    pub expand: bool,

    /// Show this many moves of a circular proof that does not close [default: 8]
    #[arg(long, value_name = "N")]
    pub depth: Option<u32>,

    /// Count terms and rewrites, on standard error
    #[arg(long)]
    pub stats: bool,

    /// Rewrite by the rules in this file, not by the built-in ones
    #[arg(long, value_name = "FILE")]
    pub rules: Option<PathBuf>,

    #[command(flatten)]
    pub context: Context,
}

#[derive(Args, Clone)]
pub struct Context {
    /// Bring this file's definitions into scope; may be repeated
    #[arg(long, value_name = "FILE")]
    pub with: Vec<PathBuf>,

    /// The play convention [default: the file's own, or else normal]
    #[arg(long, value_enum)]
    pub convention: Option<Convention>,

    /// Threads for canonical forms [default: one for each core]
    #[arg(long, value_name = "N")]
    pub jobs: Option<NonZeroUsize>,

    /// Stop after this many seconds
    #[arg(long, value_name = "SECONDS", help_heading = "Limits", value_parser = seconds)]
    pub timeout: Option<Duration>,

    /// Stop at this much memory, such as 500M or 4G [default: about a third of what the process may have]
    #[arg(long, value_name = "SIZE", help_heading = "Limits", value_parser = bytes)]
    pub max_memory: Option<u64>,

    /// Steps of search [default: 50000000 for `check` and `normalize`, and 1000000000 for the calculator]
    #[arg(long, value_name = "N", help_heading = "Limits")]
    max_search: Option<u64>,

    /// Game positions in memory
    #[arg(long, value_name = "N", help_heading = "Limits", default_value_t = Limits::default().positions)]
    max_positions: u64,

    /// Terms and e-nodes in memory
    #[arg(long, value_name = "N", help_heading = "Limits", default_value_t = Limits::default().terms)]
    max_terms: u64,

    /// Steps of checking, comparing and printing
    #[arg(long, value_name = "N", help_heading = "Limits", default_value_t = Limits::default().steps)]
    max_steps: u64,

    /// Applications of a rule
    #[arg(long, value_name = "N", help_heading = "Limits", default_value_t = Limits::default().rewrites)]
    max_rewrites: u64,

    /// E-nodes for deciding one equation from axioms
    #[arg(long, value_name = "N", help_heading = "Limits", default_value_t = Limits::default().saturation)]
    max_saturation: u64,

    /// Bytes of output
    #[arg(long, value_name = "N", help_heading = "Limits", default_value_t = Limits::default().output)]
    max_output: u64,

    #[command(flatten)]
    pub reading: Reading,
}

impl Context {
    /// The same flags, for one of several pieces of work in a process.
    pub fn renewed(&self) -> Context {
        Context { max_memory: Some(renewed_memory_limit(self.max_memory)), ..self.clone() }
    }

    pub fn limits(&self, search: u64) -> Limits {
        let mut limits = self.reading.limits();
        limits.search = self.max_search.unwrap_or(search);
        limits.positions = self.max_positions;
        limits.terms = self.max_terms;
        limits.steps = self.max_steps;
        limits.rewrites = self.max_rewrites;
        limits.saturation = self.max_saturation;
        limits.output = self.max_output;
        limits
    }
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Colour {
    /// On a terminal, unless NO_COLOR is set
    Auto,
    Always,
    Never,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Convention {
    /// The player who cannot move loses
    Normal,
    /// The player who cannot move wins; games are compared among all games
    #[value(aliases = ["misère", "mise\u{300}re"])]
    Misere,
    /// Misère play among dicots, where both players can move or neither can
    Dicot,
    /// Misère play among dead-ending games, where a player who cannot move never can again
    #[value(name = "dead_ending", alias = "dead-ending")]
    DeadEnding,
}

impl From<Convention> for cgtproof::Convention {
    fn from(convention: Convention) -> Self {
        match convention {
            Convention::Normal => Self::Normal,
            Convention::Misere => Self::Misere,
            Convention::Dicot => Self::Dicot,
            Convention::DeadEnding => Self::DeadEnding,
        }
    }
}
