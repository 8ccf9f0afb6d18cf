//! A picture as a graph for Graphviz, where a reference is just another edge to the same node.

use std::fmt::Write;

use super::cards::{Card, caption};
use super::model::{Picture, Rule, View};
use super::style::{Face, Line, Span, Tone, words};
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
        label(notes, "left")
    )
}

pub fn write(picture: &Picture, budget: &Budget) -> Result<String, Limit> {
    let (mut body, is_strategy) = (String::new(), picture.view == View::Strategy);
    for (number, node) in picture.nodes.iter().enumerate().filter(|&(number, _)| picture.resolved(number) == number) {
        budget.poll()?;
        let Card { mut lines, rule, .. } = Card::new(node, picture.view, !is_strategy);
        lines.splice(..0, rule);
        let frame = match node.rule {
            Rule::Cut { .. } => format!(r#", color="{}", penwidth=2.5"#, Tone::Cut.hex()),
            _ => String::new(),
        };
        let _ = writeln!(body, "  n{number} [label={}{frame}]", label(&lines, "center"));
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
