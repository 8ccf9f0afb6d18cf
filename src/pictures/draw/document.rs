//! What is to be shown, in order: notes, trees and diagrams. Each format but DOT and prose is written from this.

use super::figures::{Block, Figure, Page, figures};
use super::model::{Picture, View};
use super::scene::Scene;
use super::style::Line;
use super::{PictureFormat, latex, svg, text, typst};
use crate::trusted::budget::{Budget, Limit};

const MOST_NOTES_BESIDE: usize = 8;

pub struct Document {
    /// For an image's own title. It is not drawn.
    pub subject: String,
    pub sections: Vec<Section>,
}

/// On slides, each section begins a new one.
pub struct Section {
    pub title: Option<String>,
    pub parts: Vec<Part>,
}

pub enum Part {
    /// A paragraph. Each format breaks lines that are too long for it.
    Notes(Vec<Line>),
    /// The same, but plain text keeps each line whole, to be copied.
    Unbroken(Vec<Line>),
    Tree(View, Figure),
    /// Two derivations, with `⇒` from the first to the second.
    Rewrite(Box<[Block; 2]>),
    /// Only the formats that can draw have these.
    Diagram(Scene),
}

impl Document {
    /// One section without a title.
    pub fn of(subject: &str, parts: Vec<Part>) -> Document {
        Document { subject: subject.to_owned(), sections: vec![Section { title: None, parts }] }
    }

    /// One section with a title.
    pub fn titled(title: &str, subject: &str, parts: Vec<Part>) -> Document {
        Document { subject: subject.to_owned(), sections: vec![Section { title: Some(title.to_owned()), parts }] }
    }

    /// A fragment goes into a LaTeX or Typst document of the user's.
    pub fn written_as(&self, format: PictureFormat, is_fragment: bool) -> String {
        match format {
            PictureFormat::Latex => latex::write(self, is_fragment),
            PictureFormat::Beamer => latex::write_frames(self, is_fragment),
            PictureFormat::Typst => typst::write(self, is_fragment),
            PictureFormat::Svg => svg::write(self),
            PictureFormat::Text | PictureFormat::Dot | PictureFormat::Prose => text::write(self),
        }
    }
}

impl Section {
    /// Its parts, without the paragraphs that are empty.
    pub fn shown(&self) -> impl Iterator<Item = &Part> {
        self.parts.iter().filter(|part| !matches!(part, Part::Notes(lines) if lines.is_empty()))
    }

    /// Its only drawing and all its notes, if that drawing is so tall that on a slide they should stand side by side.
    pub fn side_by_side(&self) -> Option<(&Part, Vec<Line>)> {
        let (mut drawings, mut notes) = (Vec::new(), Vec::new());
        for part in &self.parts {
            match part {
                Part::Notes(lines) | Part::Unbroken(lines) => notes.extend(lines.iter().cloned()),
                drawing => drawings.push(drawing),
            }
        }
        let is_tall = |part: &Part| matches!(part, Part::Diagram(scene) if 2 * scene.height > scene.width);
        let [drawing] = drawings[..] else { return None };
        (is_tall(drawing) && notes.len() <= MOST_NOTES_BESIDE).then_some((drawing, notes))
    }
}

impl Picture {
    /// Its figures and the names that they use, without its heading.
    pub fn parts(&self, format: PictureFormat, budget: &Budget) -> Result<Vec<Part>, Limit> {
        let mut parts = figures(self, Page::of(format, self.view), budget, |figure| Part::Tree(self.view, figure))?;
        parts.push(Part::Notes(self.footer()));
        Ok(parts)
    }

    pub(super) fn document(&self, format: PictureFormat, budget: &Budget) -> Result<Document, Limit> {
        let mut parts = self.parts(format, budget)?;
        parts.insert(0, Part::Notes(self.header()));
        Ok(Document::of(&self.statement, parts))
    }
}
