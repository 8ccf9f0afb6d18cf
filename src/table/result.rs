//! What a table is asked to hold, and what it holds.

use serde::Serialize;

use crate::calculator::Measure;

/// A name in the game, and the numbers that it stands for in turn. Both ends are included.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Axis {
    /// The name.
    pub name: String,
    /// The first number.
    pub first: u64,
    /// The last number.
    pub last: u64,
}

impl Axis {
    /// `name` goes from `first` to `last`.
    pub fn new(name: &str, first: u64, last: u64) -> Axis {
        Axis { name: name.to_owned(), first, last }
    }

    /// How many numbers it has, if it does not go backward.
    pub(super) fn count(&self) -> u64 {
        (self.last - self.first).saturating_add(1)
    }
}

/// What [`Engine::tabulate`](crate::Engine::tabulate) finds.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct TabulateOptions {
    /// What each entry is.
    pub of: Measure,
    /// Looks for a period. The table must have one axis.
    pub period: bool,
    /// Looks for a period, and proves a theorem that gives the value at every number.
    pub proof: bool,
    /// Writes `+-` for `±`, and `sigma<G>.f` for `σ<G>·f`.
    pub ascii: bool,
}

/// The values of a game at a range of numbers, or at a grid of them.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct ValueTable {
    /// The game, as it was written.
    pub game: String,
    /// What each entry is.
    pub of: Measure,
    /// The axis of the rows, and in a grid that of the columns.
    pub axes: Vec<Axis>,
    /// The entries, row by row. If a limit was reached, the last ones are missing.
    pub values: Vec<String>,
    /// The period, if one was looked for and found.
    pub period: Option<Period>,
    /// What the search for a period came to, in one line.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub conclusion: Option<String>,
    /// A .cgp file that the kernel has checked.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub proof: Option<String>,
}

/// From `start` on, the value at n + `length` is that at n, with the rise if there is one.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Period {
    /// The period.
    pub length: u64,
    /// The least number of the table from which it holds.
    pub start: u64,
    /// The game that each period adds: a number, some ups, or both.
    pub rise: Option<String>,
    /// What each period adds to the n of `*n`, and so to a Grundy value.
    pub nimber_rise: u64,
    /// Whether it goes on beyond the table.
    pub certainty: Certainty,
}

/// Why a period goes on for ever, if that is known.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Certainty {
    /// It holds in the table, and nothing more is known.
    Observed,
    /// The table is long enough for the periodicity theorem of octal and subtraction games.
    PeriodicityTheorem,
    /// The kernel has checked a proof.
    Proved,
}
