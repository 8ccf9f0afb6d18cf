//! The flags that many commands share.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use clap::{Args, ValueEnum};

use super::limits::LimitFlags;

/// The flags that set up an engine.
#[derive(Args, Clone)]
pub struct EngineFlags {
    /// Bring this file's definitions into scope; may be repeated
    #[arg(long, value_name = "FILE")]
    pub with: Vec<PathBuf>,

    /// The play convention [default: the file's own, or else normal]
    #[arg(long, value_enum)]
    pub convention: Option<Convention>,

    /// Threads for canonical forms and the search for a winner [default: one for each core]
    #[arg(long, value_name = "N")]
    pub jobs: Option<NonZeroUsize>,

    #[command(flatten)]
    pub limits: LimitFlags,
}

/// The flags of a command that prints games or terms.
#[derive(Args)]
pub struct AnswerFlags {
    /// Write `+-` for `±`, and `sigma1.f` for `σ₁·f`
    #[arg(long)]
    pub ascii: bool,

    #[command(flatten)]
    pub engine: EngineFlags,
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

/// Parses an argument that is a game or a sequent. It may begin with a minus, but `--word` is a misspelt flag.
pub fn expression(text: &str) -> Result<String, &'static str> {
    if text.contains("\u{A0}--") {
        return Err("the space before the flag is a no-break space (U+00A0); type a plain space");
    }
    if text.strip_prefix("--").is_some_and(looks_like_flag_name) {
        return Err("there is no such flag");
    }
    Ok(text.to_owned())
}

/// Shorter words are left out, as `--v` and `--on` are games.
pub fn looks_like_flag_name(word: &str) -> bool {
    word.len() > 2 && word.bytes().all(|byte| byte.is_ascii_lowercase() || byte == b'-')
}
