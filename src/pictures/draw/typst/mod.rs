//! Typst: a derivation as nested calls, and a strategy as placed lines and text.

mod document;
mod escape;

use std::fmt::Write;

use super::figures::{Block, Page, figures};
use super::layout::{Label, Scene, Stroke};
use super::model::{Picture, View};
use super::style::{Face, Line, Span, Tone};
use crate::trusted::budget::{Budget, Limit};

pub use document::document;
pub use escape::{formula, text, verbatim};

const DERIVATION: &str = r"// A derivation is its body, its size, and where its conclusion starts and ends. Call these in a `context`.
#let leaf(body) = (body: body, ..measure(body), start: 0pt, end: measure(body).width)
#let infer(conclusion, rule, stroke: 0.4pt, ..premises) = {
  let (own, name, gap, above) = (measure(conclusion), measure(rule), 16pt, premises.pos())
  let width = above.map(premise => premise.width + gap).sum(default: gap) - gap
  let bar = calc.max(0pt, ..above.map(premise => premise.height)) + name.height / 2
  let (first, last) = if above == () { (0pt, 0pt) } else { (above.first().start, width - above.last().width + above.last().end) }
  let shift = calc.max(0pt, (own.width - first - last) / 2)
  let start = shift + (first + last - own.width) / 2
  let (from, to) = (calc.min(start, shift + first), calc.max(start + own.width, shift + last))
  let size = (width: calc.max(shift + width, to + 4pt + name.width), height: bar + name.height / 2 + own.height)
  let body = box(..size, {
    let x = shift
    for premise in above {
      place(dx: x, dy: bar - 3pt - premise.height, premise.body)
      x += premise.width + gap
    }
    place(dx: from, dy: bar, line(length: to - from, stroke: stroke))
    place(dx: to + 4pt, dy: bar - name.height / 2, rule)
    place(dx: start, dy: bar + 4pt, conclusion)
  })
  (body: body, ..size, start: start, end: start + own.width)
}
";

const STRATEGY: &str = r#"// Distances are in columns across, and in halves of a line down.
#let (column, half) = (5.3pt, 6pt)
#let edge(x, y, across, down, paint, dash: "solid") = place(
  dx: x * column, dy: y * half, line(end: (across * column, down * half), stroke: (paint: paint, thickness: 0.8pt, dash: dash)),
)
// A line of text in the middle of a width, shrunk if it would not fit.
#let fit(x, y, width, body) = context {
  let size = measure(body)
  let factor = if size.width > width * column { width * column / size.width * 100% } else { 100% }
  place(dx: (x + width / 2) * column - size.width / 2, dy: y * half - size.height / 2, scale(factor, box(..size, body)))
}
"#;

pub(super) fn write(picture: &Picture, budget: &Budget) -> Result<String, Limit> {
    let is_strategy = picture.view == View::Strategy;
    let figures = figures(picture, Page::typeset(picture.view), budget, |figure| {
        let body = if is_strategy {
            game_tree(&Scene::new(picture.view, &figure.root))
        } else {
            format!("context {}.body", inferences(&figure.root, 0))
        };
        match figure.heading {
            Some(heading) => format!("#grid(columns: 2, gutter: 10pt, [{heading}], {body})"),
            None => format!("#{body}"),
        }
    })?;
    let notes = |lines: Vec<Line>| (!lines.is_empty()).then(|| format!("#{}", stacked("left", &lines)));
    let blocks = notes(picture.header()).into_iter().chain(figures).chain(notes(picture.footer()));
    Ok(document(if is_strategy { STRATEGY } else { DERIVATION }, blocks))
}

fn span(span: &Span) -> String {
    let written = match span.face {
        Face::Words => text(&span.text),
        Face::Formula => formula(&span.text),
        Face::Board => verbatim(&span.text),
    };
    match span.tone {
        Tone::Plain => written,
        Tone::Cut => format!("#text(cut, strong[{written}]);"),
        tone => format!("#text({})[{written}];", tone.name()),
    }
}

fn line(line: &Line) -> String {
    format!("[{}]", line.iter().map(span).collect::<String>())
}

fn stacked(side: &str, lines: &[Line]) -> String {
    match lines {
        [only] => line(only),
        _ => format!("lines({side}, {})", lines.iter().map(line).collect::<Vec<_>>().join(", ")),
    }
}

fn inferences(block: &Block, depth: usize) -> String {
    let (card, conclusion) = (&block.card, stacked("center", &block.card.lines));
    let Some(rule) = &card.rule else { return format!("leaf({conclusion})") };
    let stroke = if card.tone == Tone::Cut { ", stroke: 1.6pt + cut" } else { "" };
    let indent = "  ".repeat(depth + 1);
    let premises: String =
        block.children.iter().map(|premise| format!(",\n{indent}{}", inferences(premise, depth + 1))).collect();
    format!("infer({conclusion}, text(9pt){}{stroke}{premises})", line(rule))
}

fn game_tree(scene: &Scene) -> String {
    let mut out = format!("box(width: {} * column, height: {} * half, {{\n", scene.extent.width, scene.extent.height);
    for Stroke { x, y, across, down, tone } in &scene.strokes {
        let dash = if *tone == Tone::Right { ", dash: (3pt, 2pt)" } else { "" };
        let _ = writeln!(out, "  edge({x}, {y}, {across}, {down}, {}{dash})", tone.name());
    }
    for Label { x, y, width, line: text } in &scene.labels {
        let _ = writeln!(out, "  fit({x}, {y}, {width}){}", line(text));
    }
    out + "})"
}
