//! Pictures for a terminal: a derivation with its premises above the bar, and a game tree as an outline.

use std::fmt::Write;

use super::document::{Document, Part};
use super::figures::Block;
use super::model::{Picture, View};
use super::scene::{ROW, Scene};
use super::style::{Line, Tone, plain, width, wrapped};

pub fn write(document: &Document) -> String {
    let mut paragraphs = Vec::new();
    for section in &document.sections {
        paragraphs.extend(section.title.iter().map(|title| format!("{title}\n")));
        paragraphs.extend(section.shown().map(part));
    }
    paragraphs.join("\n")
}

fn part(part: &Part) -> String {
    match part {
        Part::Notes(lines) => paragraph(lines),
        Part::Unbroken(lines) => lines.iter().map(|line| plain(line) + "\n").collect(),
        Part::Tree(view, figure) => {
            let mut text = figure.heading.as_ref().map_or(String::new(), |heading| format!("{heading}\n"));
            if view.is_game_tree() {
                outline(&mut text, &figure.root, "", "");
            } else {
                text += &derivation(&Scene::of_tree(View::Written, &figure.root));
            }
            text
        }
        Part::Rewrite(trees) => derivation(&Scene::of_rewrite(trees)),
        Part::Diagram(_) => String::new(),
    }
}

fn paragraph(lines: &[Line]) -> String {
    wrapped(lines).iter().map(|line| plain(line) + "\n").collect()
}

/// The paragraphs between a picture's header and its footer.
pub fn framed(picture: &Picture, paragraphs: impl Iterator<Item = String>) -> String {
    let all = [paragraph(&picture.header())].into_iter().chain(paragraphs).chain([paragraph(&picture.footer())]);
    all.filter(|paragraph| !paragraph.is_empty()).collect::<Vec<_>>().join("\n")
}

fn derivation(scene: &Scene) -> String {
    // Each piece of a row has a first column, a width and a text.
    let mut rows = vec![Vec::new(); scene.height / ROW];
    for label in &scene.labels {
        let own = width(&label.line);
        rows[label.y as usize / ROW].push((label.x + (label.width - own) / 2, own, plain(&label.line)));
    }
    for bar in &scene.strokes {
        rows[bar.y / ROW].push((bar.x, bar.across, if bar.tone == Tone::Cut { "═" } else { "─" }.repeat(bar.across)));
    }
    let mut out = String::new();
    for mut row in rows {
        row.sort();
        let mut column = 0;
        for (start, width, text) in row {
            let _ = write!(out, "{}{text}", " ".repeat(start - column));
            column = start + width;
        }
        out.push('\n');
    }
    out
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
