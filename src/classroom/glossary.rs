//! The glossary: the entries of docs/glossary.md, and how a word finds its entry.

use serde::Serialize;
use unicode_normalization::UnicodeNormalization;

use super::explain::{MOST_SUGGESTED, plain_text};

const PAGE: &str = include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/docs/glossary.md"));

/// What a term of the manual or of the messages means.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Definition {
    /// The term, such as `dituple`.
    pub term: &'static str,
    /// Its other names and symbols, and the related words that the same entry defines.
    pub also: Vec<&'static str>,
    /// The part of the glossary that it is in, such as `Loopy games`.
    pub topic: &'static str,
    /// The whole entry, in Markdown.
    pub markdown: &'static str,
}

impl Definition {
    /// `markdown` is a `###` heading and the text beneath it.
    fn new(topic: &'static str, markdown: &'static str) -> Definition {
        let also = match markdown.lines().find_map(|line| line.strip_prefix("Also: ")) {
            Some(names) => names.split(", ").map(|name| name.trim_matches('`')).collect(),
            None => Vec::new(),
        };
        Definition { term: heading(markdown), also, topic, markdown }
    }

    /// The entry for a terminal, with its examples indented.
    pub fn plain(&self) -> String {
        plain_text(self.markdown)
    }

    fn names(&self) -> impl Iterator<Item = &'static str> {
        std::iter::once(self.term).chain(self.also.iter().copied())
    }

    fn has_key(&self, wanted: &str) -> bool {
        self.names().any(|name| key(name) == wanted)
    }
}

/// Every entry, in the order of the page.
pub fn glossary() -> Vec<Definition> {
    let mut entries = Vec::new();
    for topic in sections(PAGE, "##") {
        for entry in sections(topic, "###") {
            entries.push(Definition::new(heading(topic), entry));
        }
    }
    entries
}

/// The entry for a word or a symbol. Case, accents, plurals, hyphens and spaces do not matter.
/// If there is none, the error has the entries that may have been meant, the likeliest first.
///
/// ```
/// use cgtproof::classroom::define;
///
/// assert_eq!(define("Cross arrows").unwrap().term, "cross-arrow");
/// assert_eq!(define("ditupel").unwrap_err()[0].term, "dituple");
/// ```
pub fn define(word: &str) -> Result<Definition, Vec<Definition>> {
    let entries = glossary();
    let typed = key(word);
    // The word as typed comes first, since some terms end as plurals do: `pass`, `minus`.
    let mut keys = vec![typed.clone()];
    for (plural, singular) in [("s", ""), ("es", ""), ("ies", "y")] {
        if let Some(stem) = typed.strip_suffix(plural) {
            keys.push(format!("{stem}{singular}"));
        }
    }
    match keys.iter().find_map(|key| entries.iter().find(|entry| entry.has_key(key))) {
        Some(entry) => Ok(entry.clone()),
        None => Err(nearest(entries, &typed)),
    }
}

/// The entries with a name that is a few slips of the keyboard from `typed`, or that contains it.
fn nearest(entries: Vec<Definition>, typed: &str) -> Vec<Definition> {
    let length = typed.chars().count();
    // One slip in three letters. With more, a short word would be near every other.
    let most_slips = (length / 3).min(3);
    let mut near = Vec::new();
    for entry in entries {
        let slips = entry.names().filter_map(|name| {
            let name = key(name);
            let slips = strsim::osa_distance(&name, typed);
            let is_part = length >= 3 && name.contains(typed);
            (slips <= most_slips || is_part).then_some(slips)
        });
        if let Some(fewest) = slips.min() {
            near.push((fewest, entry));
        }
    }
    near.sort_by_key(|(slips, _)| *slips);
    near.into_iter().take(MOST_SUGGESTED).map(|(_, entry)| entry).collect()
}

/// What is compared of a name: its letters and digits, in lower case and without accents. A symbol such as `->` has
/// none, and is compared whole.
fn key(name: &str) -> String {
    let letters: String = name.to_lowercase().nfd().filter(|character| character.is_alphanumeric()).collect();
    if letters.is_empty() { name.trim().trim_matches('`').to_owned() } else { letters }
}

/// The parts of some Markdown that begin at a heading of this level, each with its heading.
fn sections(markdown: &'static str, level: &str) -> Vec<&'static str> {
    let mut bounds: Vec<usize> = markdown.match_indices(&format!("\n{level} ")).map(|(place, _)| place).collect();
    bounds.push(markdown.len());
    bounds.windows(2).map(|pair| markdown[pair[0]..pair[1]].trim()).collect()
}

fn heading(section: &'static str) -> &'static str {
    section.lines().next().unwrap_or_default().trim_start_matches(['#', ' '])
}
