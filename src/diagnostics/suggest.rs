//! Finds the name that a misspelt one was meant to be, in time that does not grow with the number of names.

use std::collections::BTreeSet;
use std::ops::Bound::{Excluded, Included, Unbounded};
use std::rc::Rc;

use crate::syntax::{digit_value, look_alikes};

/// A typo leaves the start or the end of a name alone, so the right name sorts close by, forwards or backwards.
const NEIGHBOURS: usize = 12;

/// Longer names are compared by this many of their characters.
const LONGEST: usize = 64;

#[derive(Default)]
pub struct Suggestions {
    forwards: BTreeSet<(String, Rc<str>)>,
    backwards: BTreeSet<(String, Rc<str>)>,
}

/// Forgets case, whether a digit is a subscript, and which of its look-alikes a character is.
fn folded(name: &str) -> String {
    let plain = |c: char| digit_value(c).and_then(|digit| char::from_digit(digit, 10)).unwrap_or(c);
    let end = name.char_indices().nth(LONGEST).map_or(name.len(), |(end, _)| end);
    look_alikes::plain(&name[..end]).chars().flat_map(char::to_lowercase).map(plain).collect()
}

fn reversed(text: &str) -> String {
    text.chars().rev().collect()
}

impl Suggestions {
    pub fn add(&mut self, name: Rc<str>) {
        let key = folded(&name);
        self.backwards.insert((reversed(&key), name.clone()));
        self.forwards.insert((key, name));
    }

    /// The closest of the added names and `others`, if it is close enough.
    pub fn nearest<'a>(&'a self, name: &str, others: impl IntoIterator<Item = &'a str>) -> Option<Rc<str>> {
        let key = folded(name);
        let length = key.chars().count();
        let tolerance = length.div_ceil(3).min(length.saturating_sub(1));
        let around = |names: &'a BTreeSet<(String, Rc<str>)>, key: String| {
            let probe = (key, Rc::from(""));
            let before = names.range((Unbounded, Excluded(&probe))).rev().take(NEIGHBOURS);
            before.chain(names.range((Included(&probe), Unbounded)).take(NEIGHBOURS)).map(|(_, name)| &**name)
        };
        let near = around(&self.forwards, key.clone()).chain(around(&self.backwards, reversed(&key)));
        let plausible = near.chain(others).filter(|candidate| *candidate != name).filter_map(|candidate| {
            let other = folded(candidate);
            (other.chars().count().abs_diff(length) <= tolerance)
                .then(|| (strsim::osa_distance(&key, &other), candidate))
        });
        plausible.min().filter(|&(distance, _)| distance <= tolerance).map(|(_, name)| name.into())
    }
}
