//! Small pieces of English, and users' text made safe to show.

use std::fmt::Display;

/// The text that was being written would be too long.
pub struct Full;

pub fn counted(count: impl TryInto<u64>, one: &str, many: &str) -> String {
    match count.try_into().unwrap_or(u64::MAX) {
        0 => format!("no {many}"),
        1 => format!("1 {one}"),
        count => format!("{count} {many}"),
    }
}

/// Safe between the tags of SVG or of a Graphviz label, though not inside an attribute.
pub fn escaped(text: &str) -> String {
    text.chars().map(harmless).collect::<String>().replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}

/// `1st` for index 0.
pub fn ordinal(index: u64) -> String {
    let number = u128::from(index) + 1;
    let suffix = match (number % 10, number % 100) {
        (_, 11..=13) => "th",
        (1, _) => "st",
        (2, _) => "nd",
        (3, _) => "rd",
        _ => "th",
    };
    format!("{number}{suffix}")
}

/// `a, b or c`
pub fn listed(items: &[impl Display], conjunction: &str) -> String {
    let items: Vec<String> = items.iter().map(ToString::to_string).collect();
    match &items[..] {
        [first @ .., last] if !first.is_empty() => format!("{} {conjunction} {last}", first.join(", ")),
        _ => items.concat(),
    }
}

/// At most `most` characters, ending in `…` if some are left out.
pub fn clipped(text: &str, most: usize) -> String {
    match text.char_indices().nth(most) {
        Some(_) => text.chars().take(most - 1).chain(['…']).collect(),
        None => text.to_owned(),
    }
}

/// A character that cannot move the cursor, change the colour or reorder the line.
pub fn harmless(character: char) -> char {
    match character {
        '\n' | '\t' => character,
        '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}' => '\u{FFFD}',
        _ if character.is_control() && character.is_whitespace() => ' ',
        _ if character.is_control() => '\u{FFFD}',
        _ => character,
    }
}
