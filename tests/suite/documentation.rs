//! Each code of a diagnostic has its explanation. The pages' examples are run in tests/files.

use std::collections::BTreeSet;

use cgtproof::classroom::{explain, explanations};

use crate::support::{files_in, read};

/// Every code that a diagnostic can have: the string literals of the source that look like one.
pub fn all_codes() -> BTreeSet<String> {
    let source: String = files_in("src", "rs").iter().map(read).collect();
    let is_code = |word: &&str| word.len() == 5 && word.starts_with(['E', 'W']) && word[1..].parse::<u16>().is_ok();
    source.split('"').filter(is_code).map(str::to_owned).collect()
}

#[test]
fn each_code_has_one_page() {
    let pages = explanations();
    assert_eq!(pages.iter().map(|page| page.code.to_owned()).collect::<BTreeSet<_>>(), all_codes());
    assert_eq!(pages.len(), files_in("explanations", "md").len());
    assert!(pages.iter().all(|page| explain(page.code).unwrap().code == page.code), "two codes share a number");
}
