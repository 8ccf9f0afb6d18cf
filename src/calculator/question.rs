//! What the calculator can be asked, and what it answers.

use serde::Serialize;

use super::details::Details;
use super::reasons::Simplified;
use crate::diagnostics::Diagnostic;
use crate::environment::Status;
use crate::models::Splittings;

/// A question about games, which are written as in a .cgp file.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Question<'a> {
    /// How the first game compares with the second: `<`, `=`, `>` or `||`.
    Compare(&'a str, &'a str),
    /// Who wins a game: `L`, `R`, `N` (whoever starts) or `P` (whoever does not). Where best play draws, it is the
    /// result with Left first and with Right first, such as `LD`.
    Outcome(&'a str),
    /// A game's canonical form.
    Canon(&'a str),
    /// Whether a claim, such as `G -> H` or `G = H`, is `true` or `false`, with a proof or a refutation.
    Prove(&'a str),
    /// How many strategies a sequent has, or `infinite`. A claim with two parts has one for each pair.
    Count(&'a str),
    /// The n for which a game equals `*n`, or `inf{k,…}` for a hypergame that equals none.
    Grundy(&'a str),
    /// Whether G - G is 0: `true`, as it always is for a short game in normal play, or `false` with a witness.
    Invertible(&'a str),
}

/// What an [`Answer`] is to hold besides its result. An option that does not apply to a question is ignored.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct AnswerOptions {
    /// Proofs of a comparison, an outcome, a canonical form or a Grundy value.
    pub proof: bool,
    /// For [`Question::Prove`], every strategy, up to this many.
    pub all: Option<u64>,
    /// The steps to a canonical form.
    pub steps: bool,
    /// Reaches a canonical form by splitting idempotents, and lists them.
    pub by_splitting: bool,
    /// The measures of a canonical form, or the winning moves behind an outcome.
    pub details: bool,
    /// Gives a canonical form as `game` statements, with a name for each large part that occurs more than once.
    pub shared: bool,
    /// A drawing of a canonical form's thermograph.
    pub thermograph: bool,
    /// Draws it with TikZ, and not as SVG.
    pub tikz: bool,
    /// With `tikz`, writes a part to go into a document of yours, and no whole one.
    pub fragment: bool,
    /// Writes `+-` for `±`, and `sigma1.f` for `σ₁·f`.
    pub ascii: bool,
    /// In proofs, writes `σ<0>·f` and `<0> => f`, by the game that a move leads to, and on a board `σ<"b1">·f`.
    pub by_form: bool,
    /// In winning moves, steps and splittings, writes a position as the question spells it: `{0 | ^}`, not `^^*`.
    pub as_spelled: bool,
}

/// Each player's winning first moves, in the ruleset's words where it has any.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct WinningMoves {
    /// Left's.
    pub left: Vec<String>,
    /// Right's.
    pub right: Vec<String>,
}

/// The way to a canonical form.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Steps {
    /// Each position in which something changes, after its options. The game itself is the last.
    pub positions: Vec<Simplified>,
    /// Whether positions far from the top are left out.
    pub cut_short: bool,
}

impl Steps {
    /// What is to be said above the positions, if anything.
    pub fn remark(&self) -> Option<&'static str> {
        if self.cut_short {
            return Some("Only the positions nearest to the top are shown.");
        }
        self.positions
            .iter()
            .all(|position| position.changes.is_empty())
            .then_some("No option is dominated or reversible.")
    }
}

/// A game X of a misère universe that refutes a sequent from G to H. The two outcomes have been played out.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Witness {
    /// The false sequent.
    pub sequent: String,
    /// X, unless it is too long to write without names.
    pub game: Option<String>,
    /// The misère outcome of G + X.
    pub source_outcome: &'static str,
    /// The misère outcome of H + X.
    pub target_outcome: &'static str,
}

/// The calculator's answer.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Answer {
    /// [`Status::Valid`] if the question is answered, and [`Status::Rejected`] for a mistake or a false sequent.
    pub status: Status,
    /// The answer in one word or value, as [`Question`] lists them.
    pub result: Option<String>,
    /// Further lines about the result, such as whether a loopy game is a stopper.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub remarks: Vec<String>,
    /// A .cgp file. The kernel has checked every proof in it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub proof: Option<String>,
    /// In misère play, what refutes each false sequent.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub witnesses: Vec<Witness>,
    /// In misère play, the strong outcome of a dead-ending game, where details were asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub strong_outcome: Option<&'static str>,
    /// The way to the canonical form.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub steps: Option<Steps>,
    /// The idempotents that were split on the way to the canonical form.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub splittings: Option<Splittings>,
    /// The measures of the canonical form.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub details: Option<Details>,
    /// Of a value with loops, which has no other measures: where play stops if Left starts, and if Right does.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stops: Option<[String; 2]>,
    /// The moves behind the outcome.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub winning_moves: Option<WinningMoves>,
    /// Drawings of the game's boards, where details were asked for.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub boards: Vec<String>,
    /// The thermograph, as an SVG document or as TikZ.
    #[serde(skip)]
    pub thermograph: Option<String>,
    /// Every mistake, limit and warning.
    pub diagnostics: Vec<Diagnostic>,
    /// The games of a comparison or a canonical form, as they were asked about.
    #[serde(skip)]
    pub(super) games: Vec<String>,
}

impl Answer {
    /// Each measure that was asked for, after its name.
    pub fn measures(&self) -> impl Iterator<Item = (&'static str, &String)> {
        let stops = self.stops.iter().flat_map(|stops| ["left stop", "right stop"].into_iter().zip(stops));
        self.details.iter().flat_map(Details::measures).chain(stops)
    }

    /// An answer that says nothing yet.
    pub(crate) fn empty() -> Answer {
        Answer {
            status: Status::Valid,
            result: None,
            remarks: Vec::new(),
            proof: None,
            witnesses: Vec::new(),
            strong_outcome: None,
            steps: None,
            splittings: None,
            details: None,
            stops: None,
            winning_moves: None,
            boards: Vec::new(),
            thermograph: None,
            diagnostics: Vec::new(),
            games: Vec::new(),
        }
    }
}
