//! What stepping through a proof reports.

use serde::Serialize;

use super::focus::Highlighted;
use crate::text::counted;

/// Defines the two words that a trace uses, for a reader who has not met them.
pub const TRACE_DEFINITIONS: [&str; 2] = [
    "A redex is a part of a term that a rule can rewrite, such as a cut.",
    "A redex's height is the number of σ, π and dituples in it. Heights fall, so rewriting ends.",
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
    /// Where the redex is, such as "reply 2, after σ₁", unless it is the whole term.
    pub place: Option<String>,
    /// The redex alone. The proofs in it keep their names.
    pub redex: String,
    /// What takes its place, in the same way.
    pub result: String,
    /// What each new name in the result stands for, as `name = term`.
    pub definitions: Vec<String>,
    /// What the redex proves.
    pub goal: String,
    /// The heights, if this rewrite lowers them.
    pub height: Option<Height>,
    /// What this rewrite makes smaller, in words.
    pub measure: String,
    /// What the rewrite means in play.
    pub meaning: String,
    /// Whether that is a move in the game of a cut.
    #[serde(skip)]
    pub(super) is_hidden_move: bool,
    /// Whether the redex is the result of the step before.
    #[serde(skip)]
    pub(super) follows_on: bool,
}

/// A run of rewrites.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Trace {
    /// The proof's name and sequent.
    pub statement: String,
    /// The term before the first step, with named proofs written out.
    pub start: String,
    /// The same term with the names kept.
    pub folded_start: String,
    /// What those names stand for, as `name = term`.
    pub definitions: Vec<String>,
    /// The rewrites, in order.
    pub steps: Vec<Step>,
    /// The term after the last of them, as `normalize` prints it. A circular one may need several statements.
    pub end: String,
    /// The assumptions that the proof rests on.
    pub rests_on: Vec<String>,
    /// Whether that term has redexes still.
    pub cut_short: bool,
    #[serde(skip)]
    pub(super) remark: Option<&'static str>,
    #[serde(skip)]
    pub(super) has_hole: bool,
    #[serde(skip)]
    pub(super) is_circular: bool,
}

impl Trace {
    /// The words that introduce [`end`](Trace::end).
    pub fn conclusion(&self) -> String {
        let rewrites = counted(self.steps.len(), "rewrite", "rewrites");
        match (self.steps.len(), self.cut_short) {
            (_, true) => format!("Cut short after {rewrites}. This is not the normal form yet:"),
            (0, false) if self.has_hole => {
                "No rule applies. There is no normal form until the holes are filled:".to_owned()
            }
            _ if self.has_hole => {
                format!("After {rewrites} no rule applies. There is no normal form until the holes are filled:")
            }
            (_, false) if self.is_circular => {
                format!("The normal form, after {rewrites}, with the parts that play alike merged:")
            }
            (0, false) => "No rule applies, so it is in normal form already:".to_owned(),
            (_, false) => format!("The normal form, after {rewrites}:"),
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
