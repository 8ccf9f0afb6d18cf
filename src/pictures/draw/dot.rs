//! A picture as a graph for Graphviz, where a reference is just another edge to the same node.

use std::fmt::Write;

use super::boards::{cells, ground, stone};
use super::cards::{Boards, Card, Look, caption, needs_headings, side_by_side};
use super::model::{Board, Picture, Rule};
use super::scene::Tint;
use super::style::{Face, Line, Span, Tone, words, wrapped};
use super::svg::shown;
use crate::trusted::budget::{Budget, Limit};

fn span(span: &Span) -> String {
    // Graphviz reads escapes such as `\N` even in these labels.
    let text = shown(span).replace('\\', r"\\");
    match (span.face, span.tone) {
        _ if text.is_empty() => text,
        (Face::Board, _) => format!(r#"<font face="DejaVu Sans Mono,monospace">{text}</font>"#),
        (_, Tone::Plain) => text,
        (_, Tone::Cut) => format!(r#"<font color="{}"><b>{text}</b></font>"#, Tone::Cut.hex()),
        (_, tone) => format!(r#"<font color="{}">{text}</font>"#, tone.hex()),
    }
}

/// An HTML-like label, with each line aligned `left` or `center`.
pub fn label(lines: &[Line], align: &str) -> String {
    let row =
        |line: &Line| format!(r#"<tr><td align="{align}">{}</td></tr>"#, line.iter().map(span).collect::<String>());
    format!(
        r#"<<table border="0" cellspacing="0" cellpadding="1">{}</table>>"#,
        lines.iter().map(row).collect::<String>()
    )
}

/// A whole graph, with `notes` at its top.
pub fn graph(attributes: &str, notes: &[Line], body: &str) -> String {
    let font = r#"fontname="DejaVu Sans,sans-serif", fontsize=11"#;
    format!(
        "digraph {{\n  graph [{font}, pad=0.2, {attributes}, label={}]\n  node [{font}, shape=box, style=rounded, height=0.3]\n  \
         edge [{font}, arrowsize=0.7]\n{body}}}\n",
        label(&wrapped(notes), "left")
    )
}

/// A cell of a label that holds a board, if that is a grid.
fn grid(board: &Board, has_heading: bool) -> Option<String> {
    let rows = cells(&board.drawing)?;
    let mut table = String::new();
    if has_heading {
        let heading = span(&words(Tone::Muted, &board.heading));
        let _ = write!(table, r#"<tr><td border="0" colspan="{}">{heading}</td></tr>"#, rows[0].len());
    }
    for (row, cells) in rows.iter().enumerate() {
        table += "<tr>";
        for (column, &cell) in cells.iter().enumerate() {
            let fill = board.domino_on([row, column]).map_or(ground(cell), |domino| Tint(Tone::of(domino.player), 80));
            let piece = stone(cell).map(|(fill, letter)| letter.unwrap_or(if fill.1 > 0 { '●' } else { '○' }));
            let piece = span(&words(Tone::Plain, piece.unwrap_or('\u{A0}')));
            let _ = write!(table, r#"<td width="20" height="20" bgcolor="{}">{piece}</td>"#, fill.hex());
        }
        table += "</tr>";
    }
    Some(format!(r#"<td><table border="0" cellborder="1" cellspacing="0" cellpadding="0">{table}</table></td>"#))
}

pub fn write(picture: &Picture, budget: &Budget) -> Result<String, Limit> {
    let (mut body, is_strategy) = (String::new(), picture.view.is_game_tree());
    for (number, node) in picture.nodes.iter().enumerate().filter(|&(number, _)| picture.resolved(number) == number) {
        budget.poll()?;
        let look = Look { view: picture.view, boards: Boards::LeftOut };
        let Card { mut lines, rule, .. } = Card::new(node, look, !is_strategy);
        lines.splice(..0, rule);
        let grids: Option<String> = node.boards.iter().map(|board| grid(board, needs_headings(&node.boards))).collect();
        let mut text = label(&lines, "center");
        match grids {
            Some(grids) if grids.is_empty() => {}
            Some(grids) => {
                let row = format!(r#"<tr><td><table border="0"><tr>{grids}</tr></table></td></tr>"#);
                text.insert_str(text.len() - "</table>>".len(), &row);
            }
            None => text = label(&[lines, side_by_side(&node.boards)].concat(), "center"),
        }
        let frame = match node.rule {
            Rule::Cut { .. } => format!(r#", color="{}", penwidth=2.5"#, Tone::Cut.hex()),
            _ => String::new(),
        };
        let _ = writeln!(body, "  n{number} [label={text}{frame}]");
        for &premise in &node.premises {
            let style = picture.nodes[premise].reached_by.as_ref().map_or(String::new(), |made| {
                let tone = Tone::of(made.player);
                let dashes = if tone == Tone::Right { "dashed" } else { "solid" };
                // Graphviz sets a label right against its edge.
                let gap = || vec![words(tone, "\u{A0}")];
                let caption = label(&[[gap(), caption(made, &picture.nodes[premise]), gap()].concat()], "center");
                format!(r#" [color="{}", style={dashes}, label={caption}]"#, tone.hex())
            });
            let _ = writeln!(body, "  n{number} -> n{}{style}", picture.resolved(premise));
        }
        if let Some(omission) = Card::omission(node) {
            let _ = writeln!(body, "  more{number} [shape=plain, label={}]", label(&omission.lines, "center"));
            let _ = writeln!(body, "  n{number} -> more{number} [style=dotted]");
        }
    }
    // A derivation has its conclusion at the bottom.
    let attributes =
        if is_strategy { "labelloc=t, ordering=out, rankdir=LR" } else { "labelloc=t, ordering=out, rankdir=BT" };
    Ok(graph(attributes, &[picture.header(), picture.footer()].concat(), &body))
}
