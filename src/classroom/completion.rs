//! Puts a student's answers together with the sheet, if they stand below an untouched copy of it or come without it.
//!
//! This gives no mark away: the result is checked in full, against the teacher's statements, as any submission is.

use std::collections::BTreeSet;

use rustc_hash::{FxHashMap, FxHashSet};

use super::bundle::{Bundle, Imported, Place};
use super::outline::{Item, Role};
use super::sheet::Sheet;

pub struct Completed {
    pub text: String,
    /// For each of its lines, the line of the student's file that it is, counted from 0.
    pub lines: Vec<Option<usize>>,
}

struct Statement<'a> {
    item: &'a Item,
    text: &'a str,
    is_students: bool,
}

impl<'a> Statement<'a> {
    fn at(bundle: &'a Bundle, place: Place, is_students: bool) -> Self {
        Statement { item: bundle.item(place), text: bundle.text(place), is_students }
    }
}

/// There is no result if the submission needs nothing of this.
pub fn completed(sheet: &Sheet, submission: &Bundle) -> Option<Completed> {
    // A student's own copy of the handout may have any name.
    let is_sheet = |member: usize| {
        let own = &submission.members[member];
        let mut places = (0..own.outline.items.len()).map(|item| (member, item));
        let has_exercise = own.outline.items.iter().flat_map(|item| &item.defines).any(|name| sheet.has_exercise(name));
        own.path == sheet.bundle.members[0].path
            || has_exercise && places.all(|place| sheet.hands_out(submission.text(place)))
    };
    let is_teachers = |member: usize| {
        member > 0
            && (is_sheet(member) || sheet.bundle.members.iter().any(|own| own.path == submission.members[member].path))
    };
    let main = &submission.members[0];
    let imports_sheet = main
        .imports
        .values()
        .any(|&imported| matches!(imported, Imported::Member(member) if member > 0 && is_sheet(member)));
    let answers_here = main.outline.items.iter().any(|item| item.defines.iter().any(|name| sheet.has_exercise(name)));
    // The sheet's own holes would clash with the answers, so its definitions are copied instead.
    let drops_imports = imports_sheet && answers_here;
    let is_dropped = |member: usize| drops_imports && is_teachers(member);

    let mut statements: Vec<Statement> = Vec::new();
    let mut seen = FxHashSet::default();
    for (place, item) in main.outline.items.iter().enumerate() {
        let statement = Statement::at(submission, (0, place), true);
        let is_answered = |name: &String| {
            submission
                .definitions_of(name)
                .iter()
                .any(|&other| !is_dropped(other.0) && !sheet.hands_out(submission.text(other)))
        };
        let is_superseded = matches!(item.role, Role::Proof { has_hole: true, .. })
            && sheet.hands_out(statement.text)
            && item.defines.iter().all(is_answered);
        let is_repeated = !item.defines.is_empty() && sheet.hands_out(statement.text) && !seen.insert(&item.defines);
        let is_import_of_sheet =
            matches!(main.imports.get(&place), Some(&Imported::Member(member)) if is_dropped(member));
        if !is_superseded && !is_repeated && !is_import_of_sheet {
            statements.push(statement);
        }
    }
    let own_count = statements.len();

    let is_defined = |name: &str| submission.definitions_of(name).iter().any(|place| !is_dropped(place.0));
    let mut pending: Vec<&String> = statements.iter().flat_map(|statement| &statement.item.mentions).collect();
    let mut added = BTreeSet::new();
    while let Some(name) = pending.pop() {
        for &place in
            sheet.bundle.definitions_of(name).iter().filter(|_| !is_defined(name) && !sheet.has_exercise(name))
        {
            let is_withheld = place.0 == 0 && sheet.withheld.contains(&place.1);
            if !is_withheld && added.insert(place) {
                pending.extend(&sheet.bundle.item(place).mentions);
            }
        }
    }
    let is_convention = |item: &Item| matches!(item.role, Role::Convention(_));
    if !main.outline.items.iter().any(is_convention) {
        added.extend(
            sheet
                .bundle
                .items()
                .filter(|&((member, _), item)| member == 0 && is_convention(item))
                .map(|(place, _)| place),
        );
    }
    for (member, own) in sheet.bundle.members.iter().enumerate() {
        let is_imported = |imported: &Imported| {
            submission
                .members
                .iter()
                .enumerate()
                .any(|(at, other)| !is_dropped(at) && other.imports.values().any(|own| own == imported))
        };
        let is_missing =
            |(_, imported): &(&usize, &Imported)| matches!(imported, Imported::Library(_)) && !is_imported(imported);
        added.extend(own.imports.iter().filter(is_missing).map(|(&place, _)| (member, place)));
    }
    if own_count == main.outline.items.len() && added.is_empty() {
        return None;
    }
    statements.splice(..0, added.into_iter().map(|place| Statement::at(&sheet.bundle, place, false)));
    statements.sort_by_key(|statement| !matches!(statement.item.role, Role::Convention(_) | Role::Import));

    let mut completed = Completed { text: String::new(), lines: Vec::new() };
    for place in in_order_of_use(&statements) {
        let Statement { item, text, is_students } = statements[place];
        completed.text.extend([text, "\n"]);
        completed.lines.extend((item.lines[0]..=item.lines[1]).map(|line| is_students.then_some(line)));
    }
    Some(completed)
}

/// The statements in their order, except that each comes after those that it mentions.
fn in_order_of_use(statements: &[Statement]) -> Vec<usize> {
    let mut places: FxHashMap<&str, usize> = FxHashMap::default();
    for (place, statement) in statements.iter().enumerate().rev() {
        places.extend(statement.item.defines.iter().map(|name| (name.as_str(), place)));
    }
    let (mut order, mut is_begun) = (Vec::new(), vec![false; statements.len()]);
    // Each entry says whether what it mentions has been seen to.
    let mut pending: Vec<(usize, bool)> = (0..statements.len()).rev().map(|place| (place, false)).collect();
    while let Some((place, is_ready)) = pending.pop() {
        if is_ready {
            order.push(place);
        } else if !std::mem::replace(&mut is_begun[place], true) {
            pending.push((place, true));
            let mentioned = statements[place].item.mentions.iter().filter_map(|name| places.get(name.as_str()));
            pending.extend(mentioned.map(|&used| (used, false)));
        }
    }
    order
}
