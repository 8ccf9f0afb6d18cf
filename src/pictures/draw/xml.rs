//! Users' text inside SVG, and inside Graphviz's labels.

use crate::text::harmless;

/// Safe between tags, though not inside an attribute.
pub fn escaped(text: &str) -> String {
    text.chars().map(harmless).collect::<String>().replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}
