//! Pictures for a terminal: a derivation with its premises above the bar, and a strategy as an outline.

use std::fmt::Write;

use super::figures::{Block, Page, figures};
use super::layout::{ROW, Scene};
use super::model::{Picture, View};
use super::style::{Line, Tone, plain, width};
use crate::trusted::budget::{Budget, Limit};

const DERIVATION: Page = Page { columns: 120, rows: 60 };

/// An outline is far narrower than the game tree that this measures.
const OUTLINE: Page = Page { columns: 600, rows: usize::MAX };

pub fn write(picture: &Picture, budget: &Budget) -> Result<String, Limit> {
    let is_strategy = picture.view == View::Strategy;
    let figures = figures(picture, if is_strategy { OUTLINE } else { DERIVATION }, budget, |figure| {
        let mut text = figure.heading.map_or(String::new(), |heading| heading + "\n");
        if is_strategy {
            outline(&mut text, &figure.root, "", "");
        } else {
            derivation(&mut text, &Scene::new(picture.view, &figure.root));
        }
        text
    })?;
    Ok(framed(picture, figures.into_iter()))
}

/// The paragraphs between a picture's header and its footer.
pub fn framed(picture: &Picture, paragraphs: impl Iterator<Item = String>) -> String {
    let paragraph = |lines: Vec<Line>| lines.iter().map(|line| plain(line) + "\n").collect::<String>();
    let all = [paragraph(picture.header())].into_iter().chain(paragraphs).chain([paragraph(picture.footer())]);
    all.filter(|paragraph| !paragraph.is_empty()).collect::<Vec<_>>().join("\n")
}

fn derivation(out: &mut String, scene: &Scene) {
    // Each piece of a row has a first column, a width and a text.
    let mut rows = vec![Vec::new(); scene.extent.height / ROW];
    for label in &scene.labels {
        let own = width(label.line);
        rows[label.y / ROW].push((label.x + (label.width - own) / 2, own, plain(label.line)));
    }
    for bar in &scene.strokes {
        rows[bar.y / ROW].push((bar.x, bar.across, if bar.tone == Tone::Cut { "═" } else { "─" }.repeat(bar.across)));
    }
    for mut row in rows {
        row.sort();
        let mut column = 0;
        for (start, width, text) in row {
            let _ = write!(out, "{}{text}", " ".repeat(start - column));
            column = start + width;
        }
        out.push('\n');
    }
}

/// `first` stands before the block's first line, and `rest` before the others.
fn outline(out: &mut String, block: &Block, first: &str, rest: &str) {
    for (row, line) in block.card.lines.iter().enumerate() {
        let _ = writeln!(out, "{}{}", if row == 0 { first } else { rest }, plain(line).trim_end());
    }
    for (place, child) in block.children.iter().enumerate() {
        let (branch, stem) = if place + 1 == block.children.len() { ('└', ' ') } else { ('├', '│') };
        outline(out, child, &format!("{rest}{branch}─ "), &format!("{rest}{stem}  "));
    }
}
