//! The page that explains each diagnostic.

use include_dir::{Dir, include_dir};
use serde::Serialize;

static PAGES: Dir = include_dir!("$CARGO_MANIFEST_DIR/explanations");

const MOST_SUGGESTED: usize = 5;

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

    /// No two codes differ in their letter alone.
    fn digits(&self) -> &'static str {
        &self.code[1..]
    }

    /// The page for a terminal, with its examples indented.
    pub fn plain(&self) -> String {
        let (mut text, mut in_example) = (String::new(), false);
        for line in self.markdown.lines() {
            if line.starts_with("```") {
                in_example = !in_example;
                continue;
            }
            let indent = if in_example && !line.is_empty() { "    " } else { "" };
            text.extend([indent, if in_example { line } else { line.trim_start_matches(['#', ' ']) }, "\n"]);
        }
        text
    }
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
    let (mut pages, query) = (explanations(), code.trim().to_lowercase());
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

fn number_in(query: &str) -> Option<u32> {
    let code = query.split_once('[').map_or(query, |(_, inside)| inside).trim_end_matches([']', ':']);
    let digits = code.trim_start_matches(['e', 'w', '-', ' ']);
    digits.contains(char::is_numeric).then(|| digits.replace('o', "0").parse().ok())?
}
