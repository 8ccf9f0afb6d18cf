//! Pictures as text.
//!
//! A proof becomes a [`Picture`], whose nodes hold only words. Prose is written from that. For the other formats each node
//! becomes a card of styled lines, and, except for Graphviz, the cards are cut into figures that fit a page. Those are
//! parts of a [`Document`], as are the other drawings.

mod boards;
mod builder;
mod cards;
mod citations;
mod document;
mod dot;
mod egraph;
mod egraph_boxes;
mod figures;
mod formula;
mod game_names;
mod game_tree;
mod graph;
pub mod latex;
mod layout;
mod model;
mod prose;
pub mod rules;
mod scene;
pub mod style;
mod svg;
#[cfg(test)]
mod tests;
mod text;
mod typst;

use crate::trusted::budget::{Budget, Limit};

pub use builder::Scope;
pub use cards::warnings;
pub use citations::Citations;
pub use document::{Document, Part, Section};
pub use egraph::{EGraphPicture, Reached};
pub use formula::subscript;
pub use graph::{Edge, Graph, GraphNode};
pub use model::{Picture, Rule, View};

/// The languages that a derivation or a strategy is drawn in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum PictureFormat {
    /// Lines of characters, for a terminal.
    #[default]
    Text,
    /// A whole document for pdflatex or lualatex. A derivation uses ebproof, and any other drawing TikZ.
    Latex,
    /// A whole Typst document, which needs no package.
    Typst,
    /// An image.
    Svg,
    /// A graph for Graphviz.
    Dot,
    /// English sentences.
    Prose,
    /// A presentation for LaTeX's beamer, with a frame for each drawing.
    Beamer,
}

impl Picture {
    /// Drawing spends nothing of the budget, but asks its watch at each node.
    pub fn written_as(&self, format: PictureFormat, is_fragment: bool, budget: &Budget) -> Result<String, Limit> {
        match format {
            PictureFormat::Dot => dot::write(self, budget),
            PictureFormat::Prose if self.view != View::Game => prose::write(self, budget),
            PictureFormat::Prose => self.written_as(PictureFormat::Text, is_fragment, budget),
            _ => Ok(self.document(format, budget)?.written_as(format, is_fragment)),
        }
    }

    /// The columns and the lines that it takes as one figure.
    pub fn size(&self, budget: &Budget) -> Result<[usize; 2], Limit> {
        let page = figures::Page { columns: usize::MAX, rows: usize::MAX, boards: cards::Boards::AsText };
        let extent = figures::figures(self, page, budget, |figure| figure.root.arrangement.extent)?[0];
        Ok([extent.width, extent.height / scene::ROW])
    }
}
