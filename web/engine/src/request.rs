//! What the page can ask.

use cgtproof::pictures::{PictureFormat, View};
use serde::Deserialize;

use crate::calculator::{Context, Query, TableQuery};
use crate::source::Source;

#[derive(Deserialize)]
#[serde(tag = "command", rename_all = "lowercase")]
pub enum Request {
    Check { source: Source },
    Mark { source: Source },
    Handout { source: Source },
    Definitions { source: Source },
    Normalize { source: Source },
    Export { source: Source, checker: Checker },
    Hint { source: Source, name: Option<String>, level: u8 },
    Derivation { source: Source, name: String, nodes: usize },
    Picture { source: Source, name: String, view: Shown, format: Format, nodes: usize },
    Why { source: Source, equation: String },
    Steps { line: Line, advance: Option<Advance>, nodes: usize },
    Step { line: Line, format: Format, nodes: usize, with_earlier: bool },
    Play { line: Line },
    Calculate { context: Context, query: Query },
    Tabulate { context: Context, query: TableQuery },
    Decode { bytes: Vec<u8> },
    Course,
    Library,
    Explain { code: String },
}

/// A proof, and the redexes or the moves of Right's that have been chosen in it.
#[derive(Deserialize)]
pub struct Line {
    pub source: Source,
    pub name: String,
    pub choices: Vec<u64>,
}

/// Up to `count` rewrites that the engine chooses, after those of a line.
#[derive(Deserialize)]
pub struct Advance {
    pub order: Order,
    pub count: usize,
    pub seed: u64,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Order {
    Outermost,
    Innermost,
    Random,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Checker {
    Certificate,
    /// A certificate that keeps the cuts.
    Cuts,
    Lean,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Shown {
    Written,
    Normal,
    Strategy,
}

impl From<Shown> for View {
    fn from(shown: Shown) -> View {
        match shown {
            Shown::Written => View::Written,
            Shown::Normal => View::Normal,
            Shown::Strategy => View::Strategy,
        }
    }
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Format {
    Svg,
    Latex,
    Typst,
    Prose,
}

impl From<Format> for PictureFormat {
    fn from(format: Format) -> PictureFormat {
        match format {
            Format::Svg => PictureFormat::Svg,
            Format::Latex => PictureFormat::Latex,
            Format::Typst => PictureFormat::Typst,
            Format::Prose => PictureFormat::Prose,
        }
    }
}
