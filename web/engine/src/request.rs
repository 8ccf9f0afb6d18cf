//! What the page can ask.

use cgtproof::pictures::{PictureFormat, View};
use serde::Deserialize;

#[derive(Deserialize)]
#[serde(tag = "command", rename_all = "lowercase")]
pub enum Request {
    Check { text: String },
    Normalize { text: String },
    Hint { text: String, name: Option<String>, level: u8 },
    Derivation { text: String, name: String, nodes: usize },
    Picture { text: String, name: String, view: Shown, format: Format },
    Steps { line: Line, finish: bool, nodes: usize },
    Play { line: Line },
    Calculate { question: Asked, first: String, second: String, proof: bool },
    Course,
    Mark { lesson: String, text: String },
    Explain { code: String },
}

/// A proof, and the redexes or the moves of Right's that have been chosen in it.
#[derive(Deserialize)]
pub struct Line {
    pub text: String,
    pub name: String,
    pub choices: Vec<u64>,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Asked {
    Compare,
    Canon,
    Outcome,
    Prove,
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
