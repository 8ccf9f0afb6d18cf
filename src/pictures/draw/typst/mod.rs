//! Typst: a derivation as nested calls, and any other drawing as placed shapes and text.

mod document;
mod escape;

use std::fmt::Write;

use super::document::{Document, Part};
use super::figures::Block;
use super::layout::is_stacked;
use super::scene::{Label, Point, Scene, Shape, Stroke, arrowhead};
use super::style::{Face, Line, Span, Tone, wrapped};
use document::colour;

pub use escape::{formula, text, verbatim};

pub(super) fn write(document: &Document, is_fragment: bool) -> String {
    let mut body = String::new();
    for section in &document.sections {
        // By the label, a presentation can begin a slide at each title.
        body.extend(
            section.title.iter().map(|title| format!("\n#block(sticky: true, strong[{}]) <cgt-title>\n", text(title))),
        );
        if let Some((part, notes)) = section.side_by_side().filter(|_| is_fragment) {
            let _ = writeln!(body, "\n#cgt-beside[#{}][#{}]", drawing(part), stacked("left", &notes));
            continue;
        }
        for part in section.shown() {
            let _ = match part {
                Part::Notes(lines) | Part::Unbroken(lines) if is_fragment => {
                    writeln!(body, "\n#block({})", stacked("left", lines))
                }
                Part::Notes(lines) | Part::Unbroken(lines) => {
                    writeln!(body, "\n#block({})", stacked("left", &wrapped(lines)))
                }
                _ if is_fragment => writeln!(body, "\n#cgt-fit(0.6)[#{}]", drawing(part)),
                _ => writeln!(body, "\n#block({})", drawing(part)),
            };
        }
    }
    if is_fragment { document::fragment(&body) } else { document::cropped(&body) }
}

/// An expression for any part but notes.
fn drawing(part: &Part) -> String {
    let derivation = |root: &Block| format!("box(context {}.body)", inferences(root, 0));
    match part {
        Part::Notes(lines) | Part::Unbroken(lines) => stacked("left", lines),
        Part::Tree(view, figure) => {
            let root = &figure.root;
            let body = if view.is_game_tree() { picture(&Scene::of_tree(*view, root)) } else { derivation(root) };
            match &figure.heading {
                Some(heading) => format!("grid(columns: 2, gutter: 1em, [{heading}], {body})"),
                None => body,
            }
        }
        Part::Rewrite(trees) => {
            let [before, after] = trees.each_ref().map(derivation);
            let (columns, arrow) = if is_stacked(trees) { (1, '⇓') } else { (3, '⇒') };
            format!("grid(columns: {columns}, gutter: 1em, align: center + horizon,\n{before},\n[{arrow}],\n{after})")
        }
        Part::Diagram(scene) => picture(scene),
    }
}

fn span(span: &Span) -> String {
    let written = match span.face {
        Face::Words => text(&span.text).replace("  ", r"\u{2003}"),
        Face::Formula | Face::Name => formula(&span.text),
        Face::Board => verbatim(&span.text),
    };
    match span.tone {
        Tone::Plain => written,
        Tone::Cut => format!("#text({}, strong[{written}]);", colour(Tone::Cut)),
        tone => format!("#text({})[{written}];", colour(tone)),
    }
}

fn line(line: &Line) -> String {
    format!("[{}]", line.iter().map(span).collect::<String>())
}

fn stacked(side: &str, lines: &[Line]) -> String {
    match lines {
        [only] => line(only),
        _ => format!("cgt-lines({side}, {})", lines.iter().map(line).collect::<Vec<_>>().join(",\n  ")),
    }
}

fn inferences(block: &Block, depth: usize) -> String {
    let (card, conclusion) = (&block.card, stacked("center", &block.card.lines));
    let Some(rule) = &card.rule else { return format!("cgt-leaf({conclusion})") };
    let stroke =
        if card.tone == Tone::Cut { format!(", stroke: 0.16em + {}", colour(Tone::Cut)) } else { String::new() };
    let indent = "  ".repeat(depth + 1);
    let premises: String =
        block.children.iter().map(|premise| format!(",\n{indent}{}", inferences(premise, depth + 1))).collect();
    format!("cgt-infer({conclusion}, text(0.9em){}{stroke}{premises})", line(rule))
}

fn points(points: &[Point]) -> String {
    points.iter().map(|[x, y]| format!("({x:.2}, {y:.2})")).collect::<Vec<_>>().join(", ")
}

fn picture(scene: &Scene) -> String {
    let mut out = format!("box(width: {} * cgt-unit, height: {} * cgt-unit, {{\n", scene.width, scene.height);
    for shape in &scene.shapes {
        let _ = match shape {
            Shape::Box { corner: [x, y], size: [width, height], radius, fill, outline } => {
                let stroke = outline.map_or("none".to_owned(), |tone| format!("0.05em + {}", colour(tone)));
                let fill = fill.hex();
                writeln!(
                    out,
                    "  cgt-box({x:.2}, {y:.2}, {width:.2}, {height:.2}, {radius:.2}, rgb(\"{fill}\"), {stroke})"
                )
            }
            Shape::Path { points: path, tone, has_arrow } => {
                if let Some(head) = arrowhead(path).filter(|_| *has_arrow) {
                    let _ = writeln!(out, "  cgt-head({}, {})", colour(*tone), points(&head));
                }
                writeln!(out, "  cgt-path(0.06em + {}, {})", colour(*tone), points(path))
            }
            Shape::Caption { middle: [x, y], line: text } => {
                writeln!(out, "  cgt-label({x:.2}, {y:.2}, 3, text(0.8em){})", line(text))
            }
        };
    }
    for &Stroke { x, y, across, down, tone } in &scene.strokes {
        let dash = if tone == Tone::Right { ", dash: (0.3em, 0.2em)" } else { "" };
        let (paint, end) = (colour(tone), (x + across, y + down));
        let _ = writeln!(out, "  cgt-path((paint: {paint}, thickness: 0.08em{dash}), ({x}, {y}), {end:?})");
    }
    for Label { x, y, width, line: text } in &scene.labels {
        let _ = writeln!(out, "  cgt-label({}, {y}, {width}){}", *x as f64 + *width as f64 / 2.0, line(text));
    }
    out + "})"
}
