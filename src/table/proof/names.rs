//! Keeps the names that a proof brings in apart from those of the user's definitions.
//!
//! The proof is written with plain names such as `Nim` and `a`, and with the user's text fenced off. At the end, each
//! name outside the fences that the user has taken gets a prime.

use rustc_hash::FxHashSet;

use crate::syntax::{Token, lexemes};

/// No name or number holds this.
const FENCE: char = '\0';

/// The names of the user's definitions that are in the file.
#[derive(Default)]
pub struct Names {
    pub taken: FxHashSet<String>,
}

/// Text whose names are to stay as they are.
pub fn fenced(text: &str) -> String {
    format!("{FENCE}{text}{FENCE}")
}

/// The variable for the argument of an option's summand at this place.
pub fn argument_name(place: usize) -> String {
    ["a", "b", "c", "d"].get(place).map_or_else(|| format!("a{}", place + 1), |&name| name.to_owned())
}

/// A further variable of a clause.
pub fn binder_name(place: usize) -> String {
    if place == 0 { "k".to_owned() } else { format!("k{}", place + 1) }
}

impl Names {
    /// What one of the proof's own names becomes.
    pub fn own(&self, name: &str) -> String {
        let mut name = name.to_owned();
        while self.taken.contains(&name) {
            name.push('\'');
        }
        name
    }

    /// The text with its own names settled, and without its fences.
    pub fn settle(&self, text: &str) -> String {
        let mut settled = String::new();
        for (place, piece) in text.split(FENCE).enumerate() {
            let mut end = 0;
            if place % 2 == 0 {
                for name in lexemes(piece).into_iter().filter(|lexeme| lexeme.token == Some(Token::Name)) {
                    settled += &piece[end..name.range.start];
                    end = name.range.end;
                    settled += &self.own(&piece[name.range]);
                }
            }
            settled += &piece[end..];
        }
        settled
    }
}
