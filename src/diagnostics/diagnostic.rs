//! A message about a file, ready to show or to serialize.

use std::collections::HashSet;
use std::fmt;

use serde::Serialize;

use super::excerpt::Excerpts;

/// How a diagnostic is headed. The report's status says what it means for the file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Severity {
    /// A mistake, or a reason why checking could not finish.
    Error,
    /// A hole, or something valid that is probably not what was meant.
    Warning,
}

/// A stretch of a file. Lines and columns count from 1, columns in characters, and the end is exclusive.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Location {
    /// The file's path, as it was given or imported.
    pub file: String,
    /// The line on which the stretch starts.
    pub line: usize,
    /// The column at which it starts.
    pub column: usize,
    /// The line on which it ends.
    pub end_line: usize,
    /// The column just after it.
    pub end_column: usize,
}

/// A remark on one stretch of a file.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Label {
    /// The stretch.
    #[serde(flatten)]
    pub location: Location,
    /// The remark, which may be empty.
    pub message: String,
}

/// A mistake, a hole or a limit, in the language of games.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Diagnostic {
    /// A stable code, such as `E0203`.
    pub code: &'static str,
    /// How it is headed.
    pub severity: Severity,
    /// What is wrong, in one line.
    pub message: String,
    /// Where it is, unless it concerns no place in a file.
    #[serde(flatten)]
    pub location: Option<Location>,
    /// The remark on that place, then those on related places.
    pub labels: Vec<Label>,
    /// The sequent that has to be proved there.
    pub goal: Option<String>,
    /// The moves, and the halves of cuts, that lead there from the top of the proof.
    pub moves: Vec<String>,
    /// On a rejected proof's first mistake, whether the sequent that it claims is true, if that was settled.
    pub claim_holds: Option<bool>,
    /// Further explanation and advice.
    pub notes: Vec<String>,
    /// Those of the notes that are about the language, and not about this mistake.
    #[serde(skip)]
    pub(super) background: Vec<&'static str>,
    #[serde(skip)]
    pub(super) excerpts: Excerpts,
}

impl Diagnostic {
    /// The whole message with the lines that it concerns, in ANSI colours or plain.
    pub fn render(&self, colour: bool) -> String {
        Renderer::default().render(self, colour)
    }
}

/// Renders the diagnostics of one run. A note that explains the language is shown only under the first that has it.
#[derive(Debug, Default)]
pub struct Renderer {
    shown: HashSet<&'static str>,
}

impl Renderer {
    /// As [`Diagnostic::render`], without the explanations that this renderer has given already.
    pub fn render(&mut self, diagnostic: &Diagnostic, colour: bool) -> String {
        let mut notes = Vec::new();
        if let Some(goal) = &diagnostic.goal {
            notes.push(format!("goal: {goal}"));
        }
        if !diagnostic.moves.is_empty() {
            notes.push(format!("reached {}", diagnostic.moves.join(",\n  ")));
        }
        notes.extend(diagnostic.notes.iter().filter(|note| !self.shown.contains(note.as_str())).cloned());
        self.shown.extend(&diagnostic.background);
        diagnostic.excerpts.render(diagnostic, notes, colour)
    }
}

/// One line: `file:line:column: error[CODE]: message`.
impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if let Some(Location { file, line, column, .. }) = &self.location {
            write!(f, "{file}:{line}:{column}: ")?;
        }
        let severity = if self.severity == Severity::Error { "error" } else { "warning" };
        write!(f, "{severity}[{}]: {}", self.code, self.message)
    }
}
