//! Church-Rosser as a picture: every term that rewriting can reach, with an arrow for each rewrite.

use serde::Serialize;

use super::draw::style::{Line, Tone, formula, words};
use super::draw::{Document, Edge, Graph, GraphNode, Part, PictureFormat};
use crate::text::counted;
use crate::trusted::budget::{Budget, Limit};

#[derive(Clone, Debug, Serialize)]
pub struct OrdersPicture {
    pub statement: String,
    /// The first is the one that is rewritten. Each comes after some term that is rewritten to it.
    pub terms: Vec<String>,
    pub rewrites: Vec<Rewrite>,
    /// How many ways there are from the first term to one without a redex, up to `u64::MAX`.
    pub orders: u64,
    /// What the names in the terms stand for.
    pub definitions: Vec<String>,
    #[serde(skip)]
    pub remark: Option<&'static str>,
}

#[derive(Clone, Debug, Serialize)]
pub struct Rewrite {
    pub from: usize,
    pub to: usize,
    pub rule: String,
}

impl OrdersPicture {
    fn rewrites_from(&self, term: usize) -> &[Rewrite] {
        let start = self.rewrites.partition_point(|rewrite| rewrite.from < term);
        &self.rewrites[start..self.rewrites.partition_point(|rewrite| rewrite.from <= term)]
    }

    fn conclusion(&self) -> String {
        let ends = (0..self.terms.len()).filter(|&term| self.rewrites_from(term).is_empty()).count();
        match (self.orders, ends) {
            _ if self.rewrites.is_empty() => "No rule rewrites this term.".to_owned(),
            (1, _) => "There is only one order of rewriting.".to_owned(),
            (2, 1) => "Both orders of rewriting end at the same normal form.".to_owned(),
            (u64::MAX, 1) => "Every order of rewriting ends at the same normal form.".to_owned(),
            (orders, 1) => format!("All {orders} orders of rewriting end at the same normal form."),
            _ => format!("The orders of rewriting end at {}.", counted(ends, "term", "different terms")),
        }
    }

    fn graph(&self) -> Graph {
        let node = |(number, term): (usize, &String)| GraphNode {
            lines: vec![vec![formula(Tone::Plain, term)]],
            tone: if self.rewrites_from(number).is_empty() { Tone::Left } else { Tone::Muted },
        };
        let edge = |&Rewrite { from, to, ref rule }: &Rewrite| Edge { from, to, label: vec![words(Tone::Cut, rule)] };
        Graph {
            nodes: self.terms.iter().enumerate().map(node).collect(),
            edges: self.rewrites.iter().map(edge).collect(),
        }
    }

    /// Each term with its number, and beneath it the terms that it is rewritten to.
    fn list(&self) -> Vec<Line> {
        let mut lines = Vec::new();
        for (number, term) in self.terms.iter().enumerate() {
            lines.push(vec![words(Tone::Plain, format!("({}) ", number + 1)), formula(Tone::Plain, term)]);
            let arrows =
                self.rewrites_from(number).iter().map(|Rewrite { to, rule, .. }| format!("⇒ ({}) by {rule}", to + 1));
            let arrows = arrows.collect::<Vec<_>>().join(",  ");
            lines.push(vec![words(
                Tone::Plain,
                format!("    {}", if arrows.is_empty() { "no redex is left" } else { &arrows }),
            )]);
        }
        lines
    }

    pub fn written_as(&self, format: PictureFormat, is_fragment: bool, budget: &Budget) -> Result<String, Limit> {
        let mut header = vec![vec![formula(Tone::Plain, &self.statement)]];
        header.extend(self.remark.map(|remark| vec![words(Tone::Plain, remark)]));
        let mut footer = vec![vec![words(Tone::Plain, self.conclusion())]];
        footer.extend(self.definitions.iter().map(|definition| vec![formula(Tone::Muted, definition)]));
        let body = match format {
            PictureFormat::Dot => return Ok(self.graph().dot(&[header, footer].concat())),
            PictureFormat::Text | PictureFormat::Prose => Part::Notes(self.list()),
            _ => Part::Diagram(self.graph().scene(budget)?),
        };
        let parts = vec![Part::Notes(header), body, Part::Notes(footer)];
        Ok(Document::titled("Every order of rewriting", &self.statement, parts).written_as(format, is_fragment))
    }
}
