//! What can be held against an answer from its text alone, before anything is checked.

use super::bundle::Place;
use super::mark::{Grade, Mark};
use super::outline::{Item, Role};
use super::sheet::Exercise;
use super::slice::Slice;

/// Refuses an answer, or gives the names whose statements must still be compared with the teacher's: its
/// assumptions, and the proofs that the teacher gave by `auto`.
pub fn screen<'a>(exercise: &Exercise, slice: &Slice<'a>) -> Result<Vec<&'a str>, Mark> {
    let (bundle, name) = (slice.bundle, exercise.name());
    if bundle.definitions_of(name).is_empty() {
        return Err(match &bundle.refusal {
            Some(refusal) => Grade::Import.because(refusal),
            None => Grade::Missing.because(format!("there is no proof called `{name}`")),
        });
    }
    if bundle.main().conventions() != exercise.bundle.main().conventions() {
        return Err(Grade::Changed.because("the convention is not the one that was set"));
    }
    let mut definitions = slice.names.iter().map(|name| (name, bundle.definitions_of(name)));
    if let Some((name, &(member, item))) = definitions.find_map(|(name, places)| Some((name, places.get(1)?))) {
        let line = bundle.line(member, bundle.item((member, item)).lines[0]);
        return Err(Grade::Wrong.because(format!("{line}: `{name}` is defined twice [E0102]")));
    }
    let mut borrowed = Vec::new();
    for ((member, _), item) in slice.items() {
        let (defined, is_searched) = (item.defines[0].as_str(), item.uses_auto() && !exercise.demands.allows_auto);
        if is_searched && (defined == name || !exercise.gives_by_auto(defined)) {
            let line = bundle.line(member, item.lines[0]);
            return Err(Grade::Auto.because(format!("{line}: `{defined}` uses `auto`")));
        } else if is_searched || matches!(item.role, Role::Assumption) {
            borrowed.push(defined);
        }
    }
    Ok(borrowed)
}

impl Exercise {
    fn gives_by_auto(&self, name: &str) -> bool {
        let is_given = |item: &Item| item.uses_auto() && matches!(item.role, Role::Proof { has_hole: false, .. });
        let is_given = |&place: &Place| is_given(self.bundle.item(place)) && self.is_given(&self.bundle, place);
        self.bundle.definitions_of(name).iter().any(is_given)
    }
}
