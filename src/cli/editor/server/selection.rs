//! Code actions for a selection. The library finds the actions at one cursor, so this chooses the cursors.

use cgtproof::editor::{Action, Analysis, Cursor};
use cgtproof::{Diagnostic, Location};

use super::document::Document;

/// Each action is checked before it is offered, so a large selection is searched only this far.
const MAX_PLACES: usize = 16;

/// A line and a column. Unlike a `Cursor`, it has an order.
type Place = (usize, usize);

/// The holes of a document, and its other terms that fail to prove their goals.
pub fn open_goals(document: &Document, diagnostics: &[Diagnostic]) -> Vec<Location> {
    let with_goal = diagnostics.iter().filter(|diagnostic| diagnostic.goal.is_some());
    let locations = with_goal.filter_map(|diagnostic| diagnostic.location.clone());
    locations.filter(|location| document.contains(location)).collect()
}

/// The actions at both ends of a selection, and for the open goals and the definitions that it overlaps.
pub fn actions(analysis: &mut Analysis, open_goals: &[Location], start: Cursor, end: Cursor) -> Vec<Action> {
    if start == end {
        return analysis.actions(start);
    }
    let mut actions: Vec<Action> = Vec::new();
    for (line, column) in places(analysis, open_goals, (start.line, start.column), (end.line, end.column)) {
        for action in analysis.actions(Cursor { line, column }) {
            let is_same = |known: &Action| known.location == action.location && known.text == action.text;
            if !actions.iter().any(is_same) {
                actions.push(action);
            }
        }
    }
    actions
}

/// Open goals come before definitions, so that a long run of finished proofs does not hide a hole after it.
fn places(analysis: &mut Analysis, open_goals: &[Location], one_end: Place, other_end: Place) -> Vec<Place> {
    let start = one_end.min(other_end);
    let end = one_end.max(other_end);
    let overlaps = |location: &&Location| start_of(location) < end && start < end_of(location);

    let mut candidates: Vec<Place> = open_goals.iter().filter(overlaps).map(start_of).collect();
    candidates.push(start);
    candidates.sort();
    // A proof ends with its term, so the actions for the whole term are found there.
    let symbols = analysis.outline().symbols();
    candidates.extend(symbols.iter().map(|symbol| &symbol.statement).filter(overlaps).map(end_of));
    candidates.push(end);

    let mut places = Vec::new();
    for candidate in candidates {
        let place = candidate.clamp(start, end);
        if places.len() < MAX_PLACES && !places.contains(&place) {
            places.push(place);
        }
    }
    places
}

fn start_of(location: &Location) -> Place {
    (location.line, location.column)
}

fn end_of(location: &Location) -> Place {
    (location.end_line, location.end_column)
}
