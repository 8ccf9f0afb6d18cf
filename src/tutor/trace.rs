//! What stepping through a proof reports.

use serde::Serialize;

use super::focus::Highlighted;
use crate::text::counted;

/// Defines the two words that a trace uses, for a reader who has not met them.
pub const TRACE_DEFINITIONS: [&str; 2] = [
    "A redex is a part of a term that a rule can rewrite, such as a cut. It is underlined below.",
    "Its height is the number of σ, π and dituples in it. Heights fall, so rewriting comes to an end.",
];

/// The paper's measure, which falls at each step: the number of `σ`, `π` and dituples in a redex.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Height {
    /// That of the redex.
    pub before: u64,
    /// That of each cut or combinator that takes its place.
    pub after: Vec<u64>,
}

/// One rewrite. The kernel has checked the term after it.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Step {
    /// The rule's name.
    pub rule: String,
    /// The rule as it is written.
    pub rule_text: String,
    /// The whole term before, with the redex picked out.
    pub before: Highlighted,
    /// The whole term after, with the result picked out.
    pub after: Highlighted,
    /// What the redex proves.
    pub goal: String,
    /// The heights, if this rewrite lowers them.
    pub height: Option<Height>,
    /// What this rewrite makes smaller, in words.
    pub measure: String,
    /// What the rewrite means in play.
    pub meaning: String,
}

/// A run of rewrites.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Trace {
    /// The proof's name and sequent.
    pub statement: String,
    /// The term before the first step, with named proofs written out.
    pub start: String,
    /// The rewrites, in order.
    pub steps: Vec<Step>,
    /// The term after the last of them.
    pub end: String,
    /// The assumptions that the proof rests on.
    pub rests_on: Vec<String>,
    /// Whether that term has redexes still.
    pub cut_short: bool,
}

impl Trace {
    /// The words that introduce [`end`](Trace::end).
    pub fn conclusion(&self) -> String {
        match (self.steps.len(), self.cut_short) {
            (0, false) => "No rule applies, so it is in normal form already:".to_owned(),
            (count, false) => format!("The normal form, after {}:", counted(count, "rewrite", "rewrites")),
            (count, true) => {
                format!("Cut short after {}. This is not the normal form yet:", counted(count, "rewrite", "rewrites"))
            }
        }
    }
}

/// A redex that can be rewritten next.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Choice {
    /// The name of the rule that rewrites it.
    pub rule: String,
    /// The whole term, with the redex picked out.
    pub term: Highlighted,
}

/// The redexes of the current term, outermost first.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Choices {
    /// The current term.
    pub term: String,
    /// How many redexes it has, up to `u64::MAX`.
    pub count: u64,
    /// The first of them.
    pub first: Vec<Choice>,
}
