//! What stands around Typst: a whole document, or the definitions that a fragment needs. Each name begins with `cgt-`.

use crate::pictures::draw::style::Tone;

const PAGE: &str = r#"#set page(width: auto, height: auto, margin: 12pt)
#set text(font: ("New Computer Modern", "New Computer Modern Math"), size: 10pt)
// Other scripts come from the system's fonts. Where none has a letter, this font shows a box, and not a blank.
#show regex("[\p{L}--[\p{Latin}\p{Greek}\p{Cyrillic}]]+"): set text(font: "DejaVu Sans Mono")
#set block(spacing: 14pt)
"#;

const TEXT: &str = "#set text(top-edge: 0.8em, bottom-edge: -0.25em)\n#set par(leading: 0.2em)\n";

/// The user's font may lack some of these, and then they would not match.
const ARROWS: &str = "#show regex(\"[→⇝⇒⇓↑↓∗∥]\"): set text(font: \"New Computer Modern Math\")\n";

/// Each definition, after the name that shows the need for it.
const DEFINITIONS: [(&str, &str); 6] = [
    ("cgt-lines(", "#let cgt-lines(side, ..rows) = grid(align: side, row-gutter: 0.2em, ..rows)\n"),
    (
        "cgt-infer(",
        r"// A derivation is its body, its size, and where its conclusion starts and ends. Call these in a `context`.
#let cgt-infer(conclusion, rule, stroke: 0.4pt, ..premises) = {
  let (own, name, above) = (measure(conclusion), measure(rule), premises.pos())
  let (gap, space) = (1.6 * text.size, 0.35 * text.size)
  let width = above.map(premise => premise.width + gap).sum(default: gap) - gap
  let bar = calc.max(0pt, ..above.map(premise => premise.height)) + name.height / 2
  let (first, last) = if above == () { (0pt, 0pt) } else { (above.first().start, width - above.last().width + above.last().end) }
  let shift = calc.max(0pt, (own.width - first - last) / 2)
  let start = shift + (first + last - own.width) / 2
  let (from, to) = (calc.min(start, shift + first), calc.max(start + own.width, shift + last))
  let size = (width: calc.max(shift + width, to + space + name.width), height: bar + name.height / 2 + own.height)
  let body = box(..size, {
    let x = shift
    for premise in above {
      place(dx: x, dy: bar - space - premise.height, premise.body)
      x += premise.width + gap
    }
    place(dx: from, dy: bar, line(length: to - from, stroke: stroke))
    place(dx: to + space, dy: bar - name.height / 2, box(..name, rule))
    place(dx: start, dy: bar + space, box(..own, conclusion))
  })
  (body: body, ..size, start: start, end: start + own.width)
}
",
    ),
    (
        "cgt-leaf(",
        "#let cgt-leaf(body) = (body: box(..measure(body), body), ..measure(body), start: 0pt, end: measure(body).width)\n",
    ),
    (
        "cgt-unit",
        r"// Distances are in squares, each as wide as a character and half as high as a line.
#let cgt-unit = 0.57em
#let cgt-points(points) = points.pos().map(point => point.map(side => side * cgt-unit))
#let cgt-path(stroke, ..points) = for (start, end) in cgt-points(points).windows(2) {
  place(line(start: start, end: end, stroke: stroke))
}
#let cgt-head(fill, ..points) = place(polygon(fill: fill, ..cgt-points(points)))
#let cgt-box(x, y, width, height, radius, fill, stroke) = place(dx: x * cgt-unit, dy: y * cgt-unit, box(
  width: width * cgt-unit, height: height * cgt-unit, radius: radius * cgt-unit, fill: fill, stroke: stroke,
))
// A line of text by its middle, shrunk if it is wider than its room.
#let cgt-label(x, y, room, body) = context {
  let (size, unit) = (measure(body), cgt-unit.to-absolute())
  let factor = if size.width > room * unit { room * unit / size.width * 100% } else { 100% }
  place(dx: x * unit - size.width / 2, dy: y * unit - size.height / 2, scale(factor, box(..size, body)))
}
",
    ),
    (
        "cgt-fit(",
        r"// A drawing in the middle of the page, within its width and a share of its height. On a slide it may grow.
#let cgt-fit(share, body) = layout(page => {
  let size = measure(body)
  let most = if page.width > page.height { 1.4 } else { 1 }
  let factor = calc.min(most, page.width / size.width, share * page.height / size.height)
  align(center, box(scale(factor * 100%, reflow: true, box(..size, align(left, body)))))
})
",
    ),
    (
        "cgt-beside[",
        r"// A tall drawing with its notes: beside it on a slide, and otherwise beneath it.
#let cgt-beside(body, notes) = layout(page => if page.width > page.height {
  grid(columns: (3fr, 2fr), gutter: 1em, align: horizon, cgt-fit(0.84, body), notes)
} else { cgt-fit(0.7, body); notes })
",
    ),
];

pub fn colour(tone: Tone) -> String {
    if tone == Tone::Plain { "black".to_owned() } else { format!("cgt-{}", tone.name()) }
}

/// Those that `body` uses.
fn definitions(body: &str) -> String {
    let colours = Tone::COLOURED.into_iter().filter(|&tone| body.contains(&colour(tone)));
    let colours = colours.map(|tone| format!("#let {} = rgb(\"{}\")\n", colour(tone), tone.hex()));
    let mut functions = String::new();
    // One may use those before it.
    for (name, definition) in DEFINITIONS.iter().rev() {
        if body.contains(name) || functions.contains(name) {
            functions.insert_str(0, definition);
        }
    }
    colours.chain([functions]).collect()
}

/// A whole document, whose page is cropped to what is on it. It uses no package, and only fonts that Typst has.
pub fn cropped(body: &str) -> String {
    format!("{PAGE}{TEXT}{}{body}", definitions(body))
}

/// Markup for the user's document. The brackets keep its definitions and settings from the text after it.
pub fn fragment(body: &str) -> String {
    format!("#[\n{TEXT}{ARROWS}{}{body}]\n", definitions(body))
}
