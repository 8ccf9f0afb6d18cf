//! The command line's grammar.

use std::path::PathBuf;

use cgtproof::Limits;
use clap::{Args, Parser, Subcommand, ValueEnum};

const EXIT_CODES: &str = "\
Exit codes:
  0  valid
  1  rejected: there is a mistake in the input
  2  wrong usage, or a file that cannot be read
  3  incomplete: there is a hole, or a limit was reached";

/// Checks winning strategies for combinatorial games, and eliminates their cuts.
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
    Check {
        /// The .cgp files to check; `-` is standard input
        #[arg(value_name = "FILE", required = true)]
        files: Vec<PathBuf>,

        #[command(flatten)]
        context: Context,
    },
    /// Print a file with every proof in normal form
    #[command(after_help = EXIT_CODES, alias = "normalise")]
    Normalize(Normalize),
    /// Print the rewrite rules that `normalize` uses, as a rules file
    Rules,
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

    /// Count terms and rewrites, on standard error
    #[arg(long)]
    pub stats: bool,

    /// Rewrite by the rules in this file, not by the built-in ones
    #[arg(long, value_name = "FILE")]
    pub rules: Option<PathBuf>,

    #[command(flatten)]
    pub context: Context,
}

#[derive(Args)]
pub struct Context {
    /// Bring this file's definitions into scope; may be repeated
    #[arg(long, value_name = "FILE")]
    pub with: Vec<PathBuf>,

    /// The play convention
    #[arg(long, value_enum, default_value_t = Convention::Normal)]
    pub convention: Convention,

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

    /// Bytes of output
    #[arg(long, value_name = "N", help_heading = "Limits", default_value_t = Limits::default().output)]
    max_output: u64,
}

impl Context {
    pub fn limits(&self) -> Limits {
        let mut limits = Limits::default();
        limits.positions = self.max_positions;
        limits.terms = self.max_terms;
        limits.steps = self.max_steps;
        limits.rewrites = self.max_rewrites;
        limits.output = self.max_output;
        limits
    }
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Format {
    /// For people
    Text,
    /// Each diagnostic on one line: `file:line:column: error[CODE]: message`
    Short,
    /// One JSON object on standard output, diagnostics included
    Json,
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
}
