//! LaTeX: a derivation with ebproof, and a strategy in a `picture`.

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

const DERIVATION: &str = r"\usepackage{ebproof}
\ebproofset{right label template=\small\inserttext}
";

const STRATEGY: &str = r"% A line of text in the middle of a width, shrunk if it would not fit.
\newsavebox\fitted
\newcommand\fit[2]{\sbox\fitted{#2}%
  \makebox[#1pt]{\ifdim\wd\fitted>#1pt \resizebox{#1pt}{!}{\usebox\fitted}\else\usebox\fitted\fi}}
\newcommand\solid[1]{\rule[-.4pt]{#1pt}{.8pt}}
\newcommand\dashed[1]{\hbox to #1pt{\solid{2}\xleaders\hbox{\kern1pt\solid{3}\kern1pt}\hfil\solid{2}}}
\newcommand\downwards[1]{\kern-.4pt\rotatebox{-90}{#1}}
";

/// The points in a column, and in half a line.
const UNIT: [f64; 2] = [5.3, 6.0];

pub(super) fn write(picture: &Picture, budget: &Budget) -> Result<String, Limit> {
    let is_strategy = picture.view == View::Strategy;
    let figures = figures(picture, Page::typeset(picture.view), budget, |figure| {
        let body = if is_strategy {
            game_tree(&Scene::new(picture.view, &figure.root))
        } else {
            format!("\\begin{{prooftree}}\n{}\\end{{prooftree}}", inferences(&figure.root, 1))
        };
        figure.heading.map_or(String::new(), |heading| heading + "\\quad\n") + &body
    })?;
    // Each block must fit a page, however many games there are.
    let notes =
        |lines: Vec<Line>| lines.chunks(100).map(|lines| format!(r"\lines[l]{{{}}}", rows(lines))).collect::<Vec<_>>();
    let blocks = notes(picture.header()).into_iter().chain(figures).chain(notes(picture.footer()));
    Ok(document(if is_strategy { STRATEGY } else { DERIVATION }, blocks))
}

fn span(span: &Span) -> String {
    let written = match span.face {
        Face::Words => text(&span.text),
        Face::Formula => format!("${}$", formula(&span.text)),
        Face::Board => verbatim(&span.text),
    };
    match span.tone {
        Tone::Plain => written,
        Tone::Cut => format!(r"\textcolor{{cut}}{{\bfseries\boldmath {written}}}"),
        tone => format!(r"\textcolor{{{}}}{{{written}}}", tone.name()),
    }
}

fn line(line: &Line) -> String {
    line.iter().map(span).collect()
}

fn rows(lines: &[Line]) -> String {
    lines.iter().map(line).collect::<Vec<_>>().join(r" \\ ")
}

fn inferences(block: &Block, depth: usize) -> String {
    let (card, indent) = (&block.card, "  ".repeat(depth));
    let conclusion = match &card.lines[..] {
        [only] if matches!(only[..], [Span { face: Face::Formula, tone: Tone::Plain, .. }]) => formula(&only[0].text),
        lines => format!(r"\lines{{{}}}", rows(lines)),
    };
    let Some(rule) = &card.rule else { return format!("{indent}\\hypo{{{conclusion}}}\n") };
    let premises: String = block.children.iter().map(|premise| inferences(premise, depth + 1)).collect();
    let style = if card.tone == Tone::Cut { "[rule style=double]" } else { "" };
    format!("{premises}{indent}\\infer{style}{{{}}}[{{{}}}]{{{conclusion}}}\n", block.children.len(), line(rule))
}

fn game_tree(scene: &Scene) -> String {
    let (across, down) = (|columns: usize| columns as f64 * UNIT[0], |halves: usize| halves as f64 * UNIT[1]);
    let (width, height) = (across(scene.extent.width), down(scene.extent.height));
    let mut out = format!("\\begin{{picture}}({width:.1},0)\n");
    for &Stroke { x, y, across: columns, down: halves, tone } in &scene.strokes {
        let style = if tone == Tone::Right { "dashed" } else { "solid" };
        let stroke = format!(r"\{style}{{{:.1}}}", across(columns) + down(halves));
        let stroke = if halves > 0 { format!(r"\downwards{{{stroke}}}") } else { stroke };
        let _ = writeln!(out, r"  \put({:.1},-{:.1}){{\color{{{}}}{stroke}}}", across(x), down(y), tone.name());
    }
    for &Label { x, y, width, line: text } in &scene.labels {
        let (x, baseline, width) = (across(x), down(y) + 3.0, across(width));
        let _ = writeln!(out, r"  \put({x:.1},-{baseline:.1}){{\fit{{{width:.1}}}{{{}}}}}", line(text));
    }
    out + &format!("\\end{{picture}}\\rule[-{height:.1}pt]{{0pt}}{{{height:.1}pt}}")
}
