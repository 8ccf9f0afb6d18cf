//! What messages say to a newcomer, and that their advice works when it is followed.

mod calculator;
mod echo;
mod fitting;
mod losing_moves;
mod prose;
mod slips;

use cgtproof::tutor::Hint;
use cgtproof::{Diagnostic, Engine, Input};

use crate::support::{check, rendered};

#[track_caller]
fn only_diagnostic(text: &str) -> Diagnostic {
    let report = check(text);
    assert_eq!(report.diagnostics.len(), 1, "{text}\n{}", rendered(&report));
    report.diagnostics[0].clone()
}

#[track_caller]
fn help(diagnostic: &Diagnostic) -> &str {
    let help = diagnostic.notes.iter().find_map(|note| note.strip_prefix("help: "));
    help.unwrap_or_else(|| panic!("there is no help in\n{}", diagnostic.render(false)))
}

/// The parts of a text that are in backquotes.
fn quoted(text: &str) -> Vec<&str> {
    text.split('`').skip(1).step_by(2).collect()
}

fn hint(text: &str, level: u8) -> Hint {
    Engine::new().hint(&Input::text("test.cgp", text), None, level).result.unwrap().hints.remove(0)
}
