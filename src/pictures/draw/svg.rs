//! A picture as SVG. It is set in a monospaced font, whose widths are known without the font.

use std::fmt::Write;

use super::document::{Document, Part};
use super::formula::in_unicode;
use super::scene::{Label, Point, ROW, Scene, Shape, Stroke, arrowhead};
use super::style::{Face, Line, Span, Tone, width, words, wrapped};
use crate::text::escaped;

/// The pixels in the side of a square. No common monospaced font is wider at 13 pixels.
const UNIT: f64 = 8.0;
const MARGIN: usize = 16;

/// What has been drawn so far, from the top down.
#[derive(Default)]
struct Canvas {
    body: String,
    columns: usize,
    top: usize,
}

pub fn write(document: &Document) -> String {
    let mut canvas = Canvas::default();
    for section in &document.sections {
        if let Some(title) = &section.title {
            canvas.top += if canvas.top == 0 { 0 } else { ROW };
            canvas.notes(&[vec![words(Tone::Plain, title)]], r#" font-weight="bold""#);
            canvas.top += ROW;
        }
        for part in section.shown() {
            canvas.part(part);
            canvas.top += ROW;
        }
    }
    let [width, height] =
        [canvas.columns, canvas.top.saturating_sub(ROW)].map(|side| side * UNIT as usize + 2 * MARGIN);
    format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" font-family="DejaVu Sans Mono, Menlo, Consolas, monospace" font-size="13">
<title>{}</title>
<rect width="100%" height="100%" fill="white"/>
<g transform="translate({MARGIN} {MARGIN})">
{}</g>
</svg>
"#,
        escaped(&document.subject),
        canvas.body
    )
}

/// A span's text as it is shown, escaped.
pub fn shown(span: &Span) -> String {
    match span.face {
        Face::Words => escaped(&span.text),
        Face::Formula | Face::Name => escaped(&in_unicode(&span.text)),
        Face::Board => escaped(&span.text.replace(' ', "\u{A0}")),
    }
}

/// Each arrow is drawn large, in the two columns of its `->` or `~>`. At the text's size the two look alike.
fn with_large_arrows(text: &str) -> String {
    let large = |arrow| {
        format!(r#"<tspan font-family="DejaVu Sans, Segoe UI Symbol, sans-serif" font-size="18">{arrow}</tspan>"#)
    };
    text.replace('→', &large('→')).replace('⇝', &large('⇝'))
}

impl Canvas {
    fn part(&mut self, part: &Part) {
        match part {
            Part::Notes(lines) | Part::Unbroken(lines) => self.notes(lines, ""),
            Part::Tree(view, figure) => {
                self.notes(figure.heading.as_ref().map(|heading| vec![words(Tone::Plain, heading)]).as_slice(), "");
                self.scene(&Scene::of_tree(*view, &figure.root));
            }
            Part::Rewrite(trees) => self.scene(&Scene::of_rewrite(trees)),
            Part::Diagram(scene) => self.scene(scene),
        }
    }

    fn notes(&mut self, lines: &[Line], style: &str) {
        for line in wrapped(lines) {
            self.text([0.0, 1.0], &format!(r#"text-anchor="start"{style}"#), &line);
            self.columns = self.columns.max(width(&line));
            self.top += ROW;
        }
    }

    /// In pixels.
    fn place(&self, [x, y]: Point) -> Point {
        [x, self.top as f64 + y].map(|squares| (squares * UNIT * 10.0).round() / 10.0)
    }

    fn points(&self, points: &[Point]) -> String {
        let pairs = points.iter().map(|&point| self.place(point)).map(|[x, y]| format!("{x},{y}"));
        pairs.collect::<Vec<_>>().join(" ")
    }

    fn shape(&mut self, shape: &Shape) {
        match shape {
            &Shape::Box { corner, size, radius, fill, outline } => {
                let ([x, y], [width, height, radius]) =
                    (self.place(corner), [size[0], size[1], radius].map(|side| side * UNIT));
                let _ = writeln!(
                    self.body,
                    r#"<rect x="{x}" y="{y}" width="{width:.1}" height="{height:.1}" rx="{radius:.1}" fill="{}" stroke="{}"/>"#,
                    fill.hex(),
                    outline.map_or("none".to_owned(), Tone::hex)
                );
            }
            Shape::Path { points, tone, has_arrow } => {
                let (line, colour) = (self.points(points), tone.hex());
                let _ = writeln!(self.body, r#"<polyline points="{line}" fill="none" stroke="{colour}"/>"#);
                if let Some(head) = arrowhead(points).filter(|_| *has_arrow) {
                    let head = self.points(&head);
                    let _ = writeln!(self.body, r#"<polygon points="{head}" fill="{colour}"/>"#);
                }
            }
            Shape::Caption { middle, line } => self.text(*middle, r#"text-anchor="middle" font-size="11""#, line),
        }
    }

    fn scene(&mut self, scene: &Scene) {
        scene.shapes.iter().for_each(|shape| self.shape(shape));
        for &Stroke { x, y, across, down, tone } in &scene.strokes {
            let style = match tone {
                Tone::Right => r#" stroke-width="1.5" stroke-dasharray="5 3""#,
                Tone::Left => r#" stroke-width="1.5""#,
                Tone::Cut => r#" stroke-width="3""#,
                _ => "",
            };
            let ([x, y], [across, down]) =
                (self.place([x as f64, y as f64]), [across, down].map(|side| side as f64 * UNIT));
            let _ = writeln!(self.body, r#"<path d="M{x} {y}l{across} {down}" stroke="{}"{style}/>"#, tone.hex());
        }
        for Label { x, y, width, line } in &scene.labels {
            self.text([*x as f64 + *width as f64 / 2.0, *y], r#"text-anchor="middle""#, line);
        }
        self.columns = self.columns.max(scene.width);
        self.top += scene.height;
    }

    fn text(&mut self, anchor: Point, attributes: &str, line: &Line) {
        let spans = line.iter().map(|span| {
            let text = if span.face == Face::Formula { with_large_arrows(&shown(span)) } else { shown(span) };
            match span.tone {
                Tone::Plain => text,
                Tone::Cut => format!(r#"<tspan fill="{}" font-weight="bold">{text}</tspan>"#, span.tone.hex()),
                tone => format!(r#"<tspan fill="{}">{text}</tspan>"#, tone.hex()),
            }
        });
        let (spans, [x, middle]) = (spans.collect::<String>(), self.place(anchor));
        let _ = writeln!(
            self.body,
            r#"<text x="{x}" y="{}" {attributes} xml:space="preserve">{spans}</text>"#,
            middle + 4.0
        );
    }
}
