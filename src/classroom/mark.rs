//! The verdict on one answer.

use serde::{Serialize, Serializer};

use crate::text::{clipped, harmless};

const LONGEST_REASON: usize = 240;

/// Whether an answer counts, and if not, the first thing against it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Grade {
    /// It counts.
    Ok,
    /// The submission cannot be read, or it is not clear which file to mark.
    Unreadable,
    /// No proof has the exercise's name.
    Missing,
    /// It needs a file that cannot or may not be imported.
    Import,
    /// Its statement, a game in that, or the convention is not the teacher's.
    Changed,
    /// It has a mistake, or uses something that has one.
    Wrong,
    /// It has a hole, or uses a proof that has one.
    Open,
    /// Checking it reached a limit, or left it undecided.
    Limit,
    /// It rests on an assumption that the teacher did not make.
    Assumed,
    /// It rests on `auto`, which is not allowed.
    Auto,
    /// It uses the built-in library, which is not allowed.
    Library,
    /// It should be cut-free and is not, or it lacks a cut that it should have.
    Cut,
    /// It wins, but is not the strategy that was asked for.
    Strategy,
    /// It is right, but does not use a proof that it should, or lacks its reduction.
    Working,
}

impl Grade {
    /// The word for it in tables and in JSON.
    pub fn word(self) -> &'static str {
        match self {
            Grade::Ok => "ok",
            Grade::Unreadable => "unreadable",
            Grade::Missing => "missing",
            Grade::Import => "import",
            Grade::Changed => "changed",
            Grade::Wrong => "wrong",
            Grade::Open => "open",
            Grade::Limit => "limit",
            Grade::Assumed => "assumed",
            Grade::Auto => "auto",
            Grade::Library => "library",
            Grade::Cut => "cut",
            Grade::Strategy => "strategy",
            Grade::Working => "working",
        }
    }

    pub(super) fn because(self, reason: impl AsRef<str>) -> Mark {
        Mark { grade: self, reason: Some(one_line(&clipped(reason.as_ref(), LONGEST_REASON))) }
    }
}

impl Serialize for Grade {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.word())
    }
}

/// The verdict on one exercise of one submission.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Mark {
    /// The verdict in a word.
    pub grade: Grade,
    /// Why the answer does not count, in one line.
    pub reason: Option<String>,
}

/// A student's text, made safe for one cell.
pub(super) fn one_line(text: &str) -> String {
    text.chars().map(|character| if character.is_whitespace() { ' ' } else { harmless(character) }).collect()
}
