//! A picture as SVG. It is set in a monospaced font, whose widths are known without the font.

use std::fmt::Write;

use super::figures::{Page, figures};
use super::formula::in_unicode;
use super::layout::{Label, ROW, Scene, Stroke};
use super::model::Picture;
use super::style::{Face, Line, Span, Tone, width, words};
use crate::text::escaped;
use crate::trusted::budget::{Budget, Limit};

/// The pixels in a column, and in half a line. No common monospaced font is wider at 13 pixels.
const UNIT: [usize; 2] = [8, 8];
const MARGIN: usize = 16;

/// What has been drawn so far, from the top down.
#[derive(Default)]
struct Canvas {
    body: String,
    columns: usize,
    top: usize,
}

pub fn write(picture: &Picture, budget: &Budget) -> Result<String, Limit> {
    let mut canvas = Canvas::default();
    canvas.notes(&picture.header());
    figures(picture, Page::typeset(picture.view), budget, |figure| {
        canvas.top += ROW;
        canvas.notes(figure.heading.map(|heading| vec![words(Tone::Plain, heading)]).as_slice());
        canvas.scene(&Scene::new(picture.view, &figure.root));
    })?;
    let footer = picture.footer();
    canvas.top += if footer.is_empty() { 0 } else { ROW };
    canvas.notes(&footer);
    let (width, height) = (canvas.columns * UNIT[0] + 2 * MARGIN, canvas.top * UNIT[1] + 2 * MARGIN);
    Ok(format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" font-family="DejaVu Sans Mono, Menlo, Consolas, monospace" font-size="13">
<title>{}</title>
<rect width="100%" height="100%" fill="white"/>
<g transform="translate({MARGIN} {MARGIN})">
{}</g>
</svg>
"#,
        escaped(&picture.statement),
        canvas.body
    ))
}

/// A span's text as it is shown, escaped.
pub fn shown(span: &Span) -> String {
    match span.face {
        Face::Words => escaped(&span.text),
        Face::Formula => escaped(&in_unicode(&span.text)),
        Face::Board => escaped(&span.text.replace(' ', "\u{A0}")),
    }
}

impl Canvas {
    fn notes(&mut self, lines: &[Line]) {
        for line in lines {
            self.text(0, 1, "start", line);
            self.columns = self.columns.max(width(line));
            self.top += ROW;
        }
    }

    fn scene(&mut self, scene: &Scene) {
        for &Stroke { x, y, across, down, tone } in &scene.strokes {
            let style = match tone {
                Tone::Right => r#" stroke-width="1.5" stroke-dasharray="5 3""#,
                Tone::Left => r#" stroke-width="1.5""#,
                Tone::Cut => r#" stroke-width="3""#,
                _ => "",
            };
            let [x, y, across, down] = [x * UNIT[0], (self.top + y) * UNIT[1], across * UNIT[0], down * UNIT[1]];
            let _ = writeln!(self.body, r#"<path d="M{x} {y}l{across} {down}" stroke="{}"{style}/>"#, tone.hex());
        }
        for &Label { x, y, width, line } in &scene.labels {
            self.text((2 * x + width) * UNIT[0] / 2, y, "middle", line);
        }
        self.columns = self.columns.max(scene.extent.width);
        self.top += scene.extent.height;
    }

    /// `x` is in pixels, and `y` in halves of a line from the present top.
    fn text(&mut self, x: usize, y: usize, anchor: &str, line: &Line) {
        let spans = line.iter().map(|span| match span.tone {
            Tone::Plain => shown(span),
            Tone::Cut => format!(r#"<tspan fill="{}" font-weight="bold">{}</tspan>"#, span.tone.hex(), shown(span)),
            tone => format!(r#"<tspan fill="{}">{}</tspan>"#, tone.hex(), shown(span)),
        });
        let (spans, baseline) = (spans.collect::<String>(), (self.top + y) * UNIT[1] + 4);
        let _ = writeln!(
            self.body,
            r#"<text x="{x}" y="{baseline}" text-anchor="{anchor}" xml:space="preserve">{spans}</text>"#
        );
    }
}
