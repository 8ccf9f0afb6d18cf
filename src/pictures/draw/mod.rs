//! Pictures as text.
//!
//! A proof becomes a [`Picture`], whose nodes hold only words. Prose is written from that. For the other formats each node
//! becomes a card of styled lines, and, except for Graphviz, the cards are cut into figures that fit a page.

mod builder;
mod cards;
mod citations;
mod dot;
mod egraph;
mod egraph_dot;
mod figures;
mod formula;
mod game_names;
pub mod latex;
mod layout;
mod model;
mod prose;
mod style;
mod svg;
#[cfg(test)]
mod tests;
mod text;
pub mod typst;

use crate::trusted::budget::{Budget, Limit};

pub use builder::Scope;
pub use egraph::EGraphPicture;
pub use model::{Picture, Rule, View};

/// The languages that a derivation or a strategy is drawn in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum PictureFormat {
    /// Lines of characters, for a terminal.
    #[default]
    Text,
    /// A whole document for pdflatex. A derivation uses ebproof.
    Latex,
    /// A whole Typst document, which needs no package.
    Typst,
    /// An image.
    Svg,
    /// A graph for Graphviz.
    Dot,
    /// English sentences.
    Prose,
}

impl Picture {
    /// Drawing spends nothing of the budget, but asks its watch at each node.
    pub fn written_as(&self, format: PictureFormat, budget: &Budget) -> Result<String, Limit> {
        match format {
            PictureFormat::Text => text::write(self, budget),
            PictureFormat::Latex => latex::write(self, budget),
            PictureFormat::Typst => typst::write(self, budget),
            PictureFormat::Svg => svg::write(self, budget),
            PictureFormat::Dot => dot::write(self, budget),
            PictureFormat::Prose => prose::write(self, budget),
        }
    }
}
