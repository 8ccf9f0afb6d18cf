//! The page that explains each diagnostic.

use include_dir::{Dir, include_dir};
use serde::Serialize;

static PAGES: Dir = include_dir!("$CARGO_MANIFEST_DIR/explanations");

pub(super) const MOST_SUGGESTED: usize = 5;

/// What a diagnostic means, with a wrong example and a right one.
#[derive(Clone, Copy, Debug, Serialize)]
#[non_exhaustive]
pub struct Explanation {
    /// The diagnostic's code, such as `E0203`.
    pub code: &'static str,
    /// Its meaning in one line.
    pub title: &'static str,
    /// The whole page, in Markdown.
    pub markdown: &'static str,
}

impl Explanation {
    fn new(markdown: &'static str) -> Option<Explanation> {
        let (code, title) = markdown.lines().next()?.strip_prefix("# ")?.split_once(": ")?;
        Some(Explanation { code, title, markdown })
    }

    /// The code without its letter. That is enough to find it, since an error and a warning never share a number.
    fn digits(&self) -> &'static str {
        &self.code[1..]
    }

    /// The page for a terminal, with its examples indented.
    pub fn plain(&self) -> String {
        plain_text(self.markdown)
    }
}

/// Markdown for a terminal: headings lose their `#`, and examples are indented in place of their fences.
pub(super) fn plain_text(markdown: &str) -> String {
    let mut text = String::new();
    let mut in_example = false;
    for line in markdown.lines() {
        if line.starts_with("```") {
            in_example = !in_example;
            continue;
        }
        if in_example && !line.is_empty() {
            text.push_str("    ");
            text.push_str(line);
        } else {
            text.push_str(line.trim_start_matches(['#', ' ']));
        }
        text.push('\n');
    }
    text
}

/// Every page, by the number of its code.
pub fn explanations() -> Vec<Explanation> {
    let mut pages: Vec<_> = PAGES.files().filter_map(|file| Explanation::new(file.contents_utf8()?)).collect();
    pages.sort_by_key(Explanation::digits);
    pages
}

/// The page for a code, however it is typed: `E0203`, `e203`, `203` or `error[E0203]`.
/// If there is none, the error has the nearest codes, or the pages whose titles hold the words given.
pub fn explain(code: &str) -> Result<Explanation, Vec<Explanation>> {
    let mut pages = explanations();
    let query = code.trim().to_lowercase();
    if let Some(number) = number_in(&query) {
        let digits = format!("{number:04}");
        if let Some(page) = pages.iter().find(|page| page.digits() == digits) {
            return Ok(*page);
        }
        let gap = |page: &Explanation| page.digits().parse().map_or(u32::MAX, |own| number.abs_diff(own));
        pages.retain(|page| gap(page) < 10 || strsim::osa_distance(page.digits(), &digits) == 1);
        pages.sort_by_key(gap);
    } else {
        pages.retain(|page| query.split_whitespace().all(|word| page.title.to_lowercase().contains(word)));
    }
    pages.truncate(MOST_SUGGESTED);
    Err(pages)
}

/// The number of a code that is typed in lower case, perhaps in brackets, and perhaps with the letter o for a zero.
fn number_in(query: &str) -> Option<u32> {
    let code = query.split_once('[').map_or(query, |(_, inside)| inside).trim_end_matches([']', ':']);
    let digits = code.trim_start_matches(['e', 'w', '-', ' ']);
    if !digits.contains(char::is_numeric) {
        return None;
    }
    digits.replace('o', "0").parse().ok()
}
