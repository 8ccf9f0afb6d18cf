//! Draws a thermograph as SVG or TikZ, the usual way: temperature upwards, and larger values to the left.

use std::fmt::Write;

use crate::pictures::latex;
use crate::pictures::style::Tone;
use crate::solve::Thermograph;
use crate::text::{clipped, escaped};
use crate::trusted::game::Dyadic;

const WIDTH: f64 = 640.0;
const HEIGHT: f64 = 440.0;
/// The edges of the plot.
const LEFT: f64 = 110.0;
const RIGHT: f64 = 600.0;
const TOP: f64 = 80.0;
const BOTTOM: f64 = 370.0;

/// The room that a character of a label needs, across and down.
const CHARACTER: [f64; 2] = [8.0, 16.0];

/// Each mark with its place and label, leaving out those that would overlap an earlier one.
fn spaced(
    marks: impl Iterator<Item = Dyadic>,
    place: impl Fn(Dyadic) -> f64,
    room: impl Fn(&str) -> f64,
) -> Vec<(f64, String)> {
    let mut kept: Vec<(f64, String)> = Vec::new();
    for (at, label) in marks.map(|mark| (place(mark), clipped(&mark.to_string(), 9))) {
        if kept.iter().all(|(other, other_label)| (at - other).abs() * 2.0 >= room(&label) + room(other_label)) {
            kept.push((at, label));
        }
    }
    kept
}

/// A thermograph in pixels, from the top left corner.
pub struct Plot {
    title: String,
    /// The mean and the temperature.
    measures: [String; 2],
    /// The marks along each axis, with their labels.
    values: Vec<(f64, String)>,
    temperatures: Vec<(f64, String)>,
    /// Left's and Right's.
    walls: [Vec<[f64; 2]>; 2],
    /// The foot of the mast.
    mast: [f64; 2],
}

/// Each wall's name and colour, and the height of its line in the key.
const WALLS: [(&str, Tone, f64); 2] =
    [("Left starts", Tone::Left, HEIGHT - 34.0), ("Right starts", Tone::Right, HEIGHT - 16.0)];
const ACROSS: &str = "value (better for Left to the left)";

impl Plot {
    pub fn new(title: &str, thermograph: &Thermograph) -> Plot {
        let Thermograph { mean, temperature, .. } = *thermograph;
        let (walls, foot) = (thermograph.corners(), temperature.max(Dyadic::ZERO));
        let offset = |value: Dyadic| value.checked_add(-mean).map_or(value.to_f64() - mean.to_f64(), Dyadic::to_f64);
        let (most, least) = (offset(walls[0][0].1), offset(walls[1][0].1));
        let (span, height) = if foot.is_positive() { (most - least, foot.to_f64()) } else { (1.0, 1.0) };
        let x = |value| (LEFT + RIGHT) / 2.0 - (offset(value) - (most + least) / 2.0) / span * (RIGHT - LEFT) * 0.8;
        let y = |t: Dyadic| BOTTOM - t.to_f64() / height * (BOTTOM - TOP) * 0.75;
        let corners = || walls.iter().flatten();
        let values = [walls[0][0].1, walls[1][0].1, mean].into_iter().chain(corners().map(|corner| corner.1));
        let temperatures = [Dyadic::ZERO, foot].into_iter().chain(corners().map(|corner| corner.0));
        Plot {
            title: clipped(title, 48),
            measures: [mean, temperature].map(|measure| clipped(&measure.to_string(), 24)),
            values: spaced(values, x, |label| CHARACTER[0] * (label.chars().count() + 1) as f64),
            temperatures: spaced(temperatures, y, |_| CHARACTER[1]),
            walls: walls.each_ref().map(|wall| wall.iter().map(|&(t, value)| [x(value), y(t)]).collect()),
            mast: [x(mean), y(foot)],
        }
    }

    pub fn svg(&self) -> String {
        let heading = escaped(&format!("Thermograph of {}", self.title));
        let summary = format!("mean {}, temperature {}", self.measures[0], self.measures[1]);
        let mut svg = format!(
            r##"<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{HEIGHT}" viewBox="0 0 {WIDTH} {HEIGHT}" font-family="sans-serif" font-size="13" text-anchor="middle">
<title>{heading}: {summary}</title>
<rect width="100%" height="100%" fill="white"/>
<text x="{centre}" y="28" font-size="15" font-weight="bold">{heading}</text>
<text x="{centre}" y="50">{summary}</text>
<path d="M{LEFT} {TOP}V{BOTTOM}H{RIGHT}" fill="none" stroke="#444"/>
<text x="{middle}" y="{caption}">{ACROSS}</text>
<text transform="translate(20 {halfway}) rotate(-90)">temperature</text>
"##,
            centre = WIDTH / 2.0,
            middle = (LEFT + RIGHT) / 2.0,
            caption = BOTTOM + 48.0,
            halfway = (TOP + BOTTOM) / 2.0,
        );
        for (x, label) in &self.values {
            let y = BOTTOM + 22.0;
            let _ = writeln!(
                svg,
                r##"<path d="M{x:.1} {BOTTOM}v6" stroke="#444"/><text x="{x:.1}" y="{y}">{label}</text>"##
            );
        }
        for (y, label) in &self.temperatures {
            let _ = writeln!(svg, r##"<path d="M{LEFT} {y:.1}H{RIGHT}" stroke="#444" stroke-opacity="0.2"/>"##);
            let _ = writeln!(svg, r#"<text x="{}" y="{:.1}" text-anchor="end">{label}</text>"#, LEFT - 8.0, y + 4.0);
        }
        for (wall, (name, tone, row)) in self.walls.iter().zip(WALLS) {
            let points: Vec<String> = wall.iter().map(|[x, y]| format!("{x:.1},{y:.1}")).collect();
            let dashes = if tone == Tone::Right { "8 4" } else { "none" };
            let stroke =
                format!(r#"fill="none" stroke="{}" stroke-width="2.5" stroke-dasharray="{dashes}""#, tone.hex());
            let _ = writeln!(svg, r#"<polyline points="{}" {stroke}/>"#, points.join(" "));
            let baseline = row + 4.0;
            let _ = writeln!(
                svg,
                r#"<path d="M500 {row}h28" {stroke}/><text x="536" y="{baseline}" text-anchor="start">{name}</text>"#
            );
        }
        let ([mast, foot], tip) = (self.mast, TOP + 10.0);
        let _ = writeln!(svg, r#"<path d="M{mast:.1} {foot:.1}V{tip}" stroke="black" stroke-width="2.5"/>"#);
        let _ = writeln!(svg, r#"<path d="M{mast:.1} {TOP}l5 11h-10z"/>"#);
        svg + "</svg>\n"
    }

    pub fn tikz(&self, is_fragment: bool) -> String {
        let [title, mean, temperature] =
            [&self.title, &self.measures[0], &self.measures[1]].map(|game| latex::formula(game));
        let (middle, halfway) = ((LEFT + RIGHT) / 2.0, (TOP + BOTTOM) / 2.0);
        let mut out = format!(
            r"\begin{{tikzpicture}}[x=0.55pt, y=-0.55pt, font=\footnotesize]
  \node at ({middle},30) {{Thermograph of ${title}$}};
  \node at ({middle},54) {{mean ${mean}$, temperature ${temperature}$}};
  \draw ({LEFT},{TOP}) |- ({RIGHT},{BOTTOM});
  \node at ({},{}) {{{ACROSS}}};
  \node[rotate=90] at (30,{halfway}) {{temperature}};
",
            middle - 30.0,
            BOTTOM + 48.0
        );
        for (x, label) in &self.values {
            let _ = writeln!(out, r"  \draw ({x:.1},{BOTTOM}) -- +(0,6) node[below] {{${}$}};", latex::formula(label));
        }
        for (y, label) in &self.temperatures {
            let label = latex::formula(label);
            let _ = writeln!(
                out,
                r"  \draw[black!20] ({RIGHT},{y:.1}) -- ({LEFT},{y:.1}) node[left, black] {{${label}$}};"
            );
        }
        for (wall, (name, tone, row)) in self.walls.iter().zip(WALLS) {
            let points: Vec<String> = wall.iter().map(|[x, y]| format!("({x:.1},{y:.1})")).collect();
            let style =
                format!("{}, very thick{}", latex::colour(tone), if tone == Tone::Right { ", dashed" } else { "" });
            let _ = writeln!(out, r"  \draw[{style}] {};", points.join(" -- "));
            let _ = writeln!(out, r"  \draw[{style}] (490,{row}) -- +(28,0) node[right, black] {{{name}}};");
        }
        let [mast, foot] = self.mast;
        let _ = write!(
            out,
            "  \\draw[very thick, -latex] ({mast:.1},{foot:.1}) -- ({mast:.1},{TOP});\n\\end{{tikzpicture}}"
        );
        if is_fragment { latex::fragment(&latex::fitted(&out, [0.7; 2])) } else { latex::cropped([out]) }
    }
}
