//! Draws a thermograph as SVG, the usual way: temperature upwards, and larger values to the left.

use std::fmt::Write;

use crate::solve::Thermograph;
use crate::text::clipped;
use crate::text::escaped;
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

pub fn thermograph_svg(title: &str, thermograph: &Thermograph) -> String {
    let Thermograph { mean, temperature, .. } = *thermograph;
    let (walls, foot) = (thermograph.corners(), temperature.max(Dyadic::ZERO));
    let offset = |value: Dyadic| value.checked_add(-mean).map_or(value.to_f64() - mean.to_f64(), Dyadic::to_f64);
    let (most, least) = (offset(walls[0][0].1), offset(walls[1][0].1));
    let (span, height) = if foot.is_positive() { (most - least, foot.to_f64()) } else { (1.0, 1.0) };
    let x = |value| (LEFT + RIGHT) / 2.0 - (offset(value) - (most + least) / 2.0) / span * (RIGHT - LEFT) * 0.8;
    let y = |t: Dyadic| BOTTOM - t.to_f64() / height * (BOTTOM - TOP) * 0.75;

    let heading = escaped(&format!("Thermograph of {}", clipped(title, 48)));
    let summary =
        format!("mean {}, temperature {}", clipped(&mean.to_string(), 24), clipped(&temperature.to_string(), 24));
    let mut svg = format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{HEIGHT}" viewBox="0 0 {WIDTH} {HEIGHT}" font-family="sans-serif" font-size="13" text-anchor="middle">
<title>{heading}: {summary}</title>
<rect width="100%" height="100%" fill="white"/>
<text x="{centre}" y="28" font-size="15" font-weight="bold">{heading}</text>
<text x="{centre}" y="50">{summary}</text>
<path d="M{LEFT} {TOP}V{BOTTOM}H{RIGHT}" fill="none" stroke="#444"/>
<text x="{middle}" y="{caption}">value (better for Left to the left)</text>
<text transform="translate(20 {halfway}) rotate(-90)">temperature</text>
"##,
        centre = WIDTH / 2.0,
        middle = (LEFT + RIGHT) / 2.0,
        caption = BOTTOM + 48.0,
        halfway = (TOP + BOTTOM) / 2.0,
    );
    let corners = || walls.iter().flatten();
    let values = [walls[0][0].1, walls[1][0].1, mean].into_iter().chain(corners().map(|corner| corner.1));
    for (x, label) in spaced(values, x, |label| CHARACTER[0] * (label.chars().count() + 1) as f64) {
        let _ = writeln!(
            svg,
            r##"<path d="M{x:.1} {BOTTOM}v6" stroke="#444"/><text x="{x:.1}" y="{}">{label}</text>"##,
            BOTTOM + 22.0
        );
    }
    for (y, label) in
        spaced([Dyadic::ZERO, foot].into_iter().chain(corners().map(|corner| corner.0)), y, |_| CHARACTER[1])
    {
        let _ = writeln!(svg, r##"<path d="M{LEFT} {y:.1}H{RIGHT}" stroke="#444" stroke-opacity="0.2"/>"##);
        let _ = writeln!(svg, r#"<text x="{}" y="{:.1}" text-anchor="end">{label}</text>"#, LEFT - 8.0, y + 4.0);
    }
    for (wall, (name, colour, dashes)) in
        walls.iter().zip([("Left starts", "#1f5fbf", "none"), ("Right starts", "#c62828", "8 4")])
    {
        let points: Vec<String> = wall.iter().map(|&(t, value)| format!("{:.1},{:.1}", x(value), y(t))).collect();
        let stroke = format!(r#"fill="none" stroke="{colour}" stroke-width="2.5" stroke-dasharray="{dashes}""#);
        let row = HEIGHT - if dashes == "none" { 30.0 } else { 12.0 };
        let _ = writeln!(svg, r#"<polyline points="{}" {stroke}/>"#, points.join(" "));
        let _ = writeln!(
            svg,
            r#"<path d="M500 {}h28" {stroke}/><text x="536" y="{row}" text-anchor="start">{name}</text>"#,
            row - 4.0
        );
    }
    let (mast, tip) = (x(mean), TOP + 10.0);
    let _ = writeln!(svg, r#"<path d="M{mast:.1} {:.1}V{tip}" stroke="black" stroke-width="2.5"/>"#, y(foot));
    let _ = writeln!(svg, r#"<path d="M{mast:.1} {TOP}l5 11h-10z"/>"#);
    svg + "</svg>\n"
}
