//! The frame of a Typst document whose page is cropped to what is on it.

use crate::pictures::draw::style::Tone;

const PREAMBLE: &str = r#"#set page(width: auto, height: auto, margin: 12pt)
#set text(font: ("New Computer Modern", "New Computer Modern Math"), size: 10pt, top-edge: 0.8em, bottom-edge: -0.25em)
// Other scripts come from the system's fonts. Where none has a letter, this font shows a box, and not a blank.
#show regex("[\p{L}--[\p{Latin}\p{Greek}\p{Cyrillic}]]+"): set text(font: "DejaVu Sans Mono")
#set block(spacing: 14pt)
#let lines(side, ..rows) = grid(align: side, row-gutter: 2pt, ..rows)
"#;

/// A whole document, with `preamble` after its own. It uses no package, and only fonts that are built into Typst.
///
/// Each block is markup. `#lines(left, [a], [b])` stacks lines in one. The colours `muted`, `forleft`, `forright`,
/// `cut` and `warning` are defined.
pub fn document(preamble: &str, blocks: impl IntoIterator<Item = String>) -> String {
    let colours = Tone::COLOURED.map(|tone| format!("#let {} = rgb(\"{}\")\n", tone.name(), tone.hex()));
    let blocks: String = blocks.into_iter().map(|block| format!("\n#block[{block}]\n")).collect();
    format!("{PREAMBLE}{}\n{preamble}{blocks}", colours.concat())
}
