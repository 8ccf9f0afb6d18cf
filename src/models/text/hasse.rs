//! A model's order, drawn.

use std::fmt::Write;

use unicode_width::UnicodeWidthStr;

use super::layers::Layers;
use super::table::Table;
use crate::text::escaped;
use crate::text::{clipped, harmless};

const LONGEST_LABEL: usize = 48;
const CHARACTER_WIDTH: f64 = 9.7;
const GAP: f64 = 36.0;
const ROW_HEIGHT: f64 = 76.0;

/// Edges stop this far above and below the middle of a label.
const CLEARANCE: f64 = 13.0;

fn quoted(text: &str) -> String {
    let text: String = text.chars().map(harmless).collect();
    format!("\"{}\"", text.replace('\\', "\\\\").replace('"', "\\\"").replace('&', "&amp;"))
}

impl Table {
    /// The Hasse diagram as an SVG document. Objects with arrows both ways share a place.
    pub fn svg(&self) -> String {
        let (labels, covers) = self.classes();
        let layers = Layers::new(labels.len(), &covers);
        let pitch = labels.iter().map(|label| label.width()).max().unwrap_or(0) as f64 * CHARACTER_WIDTH + GAP;
        let width = (layers.rows.iter().map(|row| layers.width(row)).fold(0.0, f64::max) * pitch + GAP).ceil();
        let height = layers.rows.len() as f64 * ROW_HEIGHT;
        let place = |point: usize| {
            (width / 2.0 + layers.offsets[point] * pitch, height - (layers.row_of[point] as f64 + 0.5) * ROW_HEIGHT)
        };
        let mut svg = format!(
            r##"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}">
<title>The order of {}</title>
<rect width="100%" height="100%" fill="white"/>
<g fill="none" stroke="#555" stroke-width="1.2" stroke-linecap="round">
"##,
            escaped(&self.model)
        );
        for path in &layers.paths {
            let sides = path.iter().flat_map(|&point| [CLEARANCE, -CLEARANCE].map(|shift| (place(point), shift)));
            let points: Vec<String> = sides.map(|((x, y), shift)| format!("{x:.1},{:.1}", y + shift)).collect();
            let _ = writeln!(svg, r#"<polyline points="{}"/>"#, points[1..points.len() - 1].join(" "));
        }
        svg += "</g>\n<g font-family=\"monospace\" font-size=\"16\" text-anchor=\"middle\">\n";
        for (point, label) in labels.iter().enumerate() {
            let (x, y) = place(point);
            let _ = writeln!(svg, r#"<text x="{x:.1}" y="{:.1}">{}</text>"#, y + 5.0, escaped(label));
        }
        svg + "</g>\n</svg>\n"
    }

    /// The same diagram for Graphviz.
    pub fn dot(&self) -> String {
        let (labels, covers) = self.classes();
        let layers = Layers::new(labels.len(), &covers);
        let mut dot = format!("graph {} {{\n  rankdir=BT;\n  node [shape=plaintext];\n", quoted(&self.model));
        for row in &layers.rows {
            let objects =
                row.iter().filter_map(|&point| Some(format!(" n{point} [label={}];", quoted(labels.get(point)?))));
            let _ = writeln!(dot, "  {{ rank=same;{} }}", objects.collect::<String>());
        }
        dot.extend(covers.iter().map(|[lower, upper]| format!("  n{lower} -- n{upper};\n")));
        dot + "}\n"
    }

    /// A label for each class of equivalent objects, and the covers between the classes.
    fn classes(&self) -> (Vec<String>, Vec<[usize; 2]>) {
        let mut labels: Vec<String> = Vec::new();
        let mut class_of: Vec<Option<usize>> = Vec::new();
        let mut equivalent = self.equivalent.iter().peekable();
        for (object, name) in self.objects.iter().enumerate() {
            match equivalent.next_if(|pair| pair[0] == object).and_then(|pair| class_of[pair[1]]) {
                Some(class) => {
                    labels[class] += &format!(" ≅ {name}");
                    class_of.push(None);
                }
                None => {
                    class_of.push(Some(labels.len()));
                    labels.push(name.clone());
                }
            }
        }
        let covers = self.covers.iter().filter_map(|&[lower, upper]| Some([class_of[lower]?, class_of[upper]?]));
        (labels.iter().map(|label| clipped(label, LONGEST_LABEL)).collect(), covers.collect())
    }
}
