//! A scene in TikZ.

use std::fmt::Write;

use super::document::colour;
use super::line;
use crate::pictures::draw::scene::{Label, Point, Scene, Shape, Stroke};
use crate::pictures::draw::style::Tone;

/// The points in the side of a square.
const UNIT: f64 = 5.7;

/// A larger scene is drawn smaller, as TeX has no length above 16,383pt.
const LONGEST_SIDE: f64 = 5_000.0;

fn point([x, y]: Point) -> String {
    format!("({},{})", (x * 100.0).round() / 100.0, (y * 100.0).round() / 100.0)
}

pub fn picture(scene: &Scene) -> String {
    let scale = (LONGEST_SIDE / (UNIT * scene.width.max(scene.height) as f64)).min(1.0);
    let unit = UNIT * scale;
    let mut out = format!(
        "\\begin{{tikzpicture}}[x={unit:.3}pt, y=-{unit:.3}pt, baseline=(current bounding box.north), \
         font=\\fontsize{{10}}{{12}}\\selectfont, every node/.style={{inner sep=0pt, anchor=mid, scale={scale:.3}}}]\n  \
         \\useasboundingbox (0,0) rectangle ({},{});\n",
        scene.width, scene.height
    );
    for shape in &scene.shapes {
        let _ = match shape {
            &Shape::Box { corner, size, radius, fill, outline } => {
                let outline = outline.map_or("none".to_owned(), colour);
                let style = format!("fill={}!{}, draw={outline}", colour(fill.0), fill.1);
                if size == [2.0 * radius; 2] {
                    let centre = point(corner.map(|start| start + radius));
                    writeln!(out, r"  \path[{style}] {centre} circle[radius={:.2}pt];", radius * unit)
                } else {
                    let (corner, size) = (point(corner), point(size));
                    writeln!(
                        out,
                        r"  \path[{style}, rounded corners={:.2}pt] {corner} rectangle +{size};",
                        radius * unit
                    )
                }
            }
            Shape::Path { points, tone, has_arrow } => {
                let points: Vec<String> = points.iter().copied().map(point).collect();
                let arrow = if *has_arrow { ", -latex" } else { "" };
                writeln!(out, r"  \draw[{}{arrow}] {};", colour(*tone), points.join(" -- "))
            }
            Shape::Caption { middle, line: text } => {
                writeln!(out, r"  \node[scale=.8] at {} {{{}}};", point(*middle), line(text))
            }
        };
    }
    for &Stroke { x, y, across, down, tone } in &scene.strokes {
        let dashes = if tone == Tone::Right { ", densely dashed" } else { "" };
        let _ = writeln!(out, r"  \draw[{}, thick{dashes}] ({x},{y}) -- +({across},{down});", colour(tone));
    }
    for Label { x, y, width, line: text } in &scene.labels {
        // Type is not monospaced, so a line may need more room than it was given.
        let (middle, room) = (point([*x as f64 + *width as f64 / 2.0, *y]), UNIT * *width as f64);
        let _ = writeln!(
            out,
            r"  \node at {middle} {{\resizebox{{\ifdim\width>{room:.0}pt {room:.0}pt\else\width\fi}}{{!}}{{{}}}}};",
            line(text)
        );
    }
    out + r"\end{tikzpicture}"
}
