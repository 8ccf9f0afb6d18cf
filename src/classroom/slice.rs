//! The statements that a proof depends on, as files of their own.
//!
//! An exercise is checked in its slice, so nothing else in a submission can break it or use up its limits. The
//! slice is checked in full, so one that lacked a statement could cost a mark, but never give one.

use std::collections::BTreeSet;
use std::io;
use std::path::Path;

use super::bundle::{Bundle, Imported, Place};
use super::outline::{Item, Role};
use crate::elaborate::{Loader, Program};
use crate::syntax::{Files, Input};

pub struct Slice<'a> {
    pub bundle: &'a Bundle,
    /// The roots and every name that they lead to, defined or not.
    pub names: BTreeSet<&'a str>,
    kept: BTreeSet<Place>,
    /// Those, and the statements that are only there for `auto` to draw on. They are not held against an answer.
    loaded: BTreeSet<Place>,
}

impl<'a> Slice<'a> {
    pub fn new(bundle: &'a Bundle, roots: impl IntoIterator<Item = &'a str>) -> Slice<'a> {
        Slice::around(bundle, [], roots)
    }

    /// The same, with some statements that have no name.
    pub fn around(
        bundle: &'a Bundle,
        statements: impl IntoIterator<Item = Place>,
        roots: impl IntoIterator<Item = &'a str>,
    ) -> Slice<'a> {
        let mut slice = Slice { bundle, names: BTreeSet::new(), kept: BTreeSet::new(), loaded: BTreeSet::new() };
        slice.kept.extend(statements);
        let mentioned = slice.items().flat_map(|(_, item)| item.mentions.iter().map(String::as_str));
        slice.add(mentioned.chain(roots).collect());
        // `auto` uses assumptions without naming them.
        if slice.items().any(|(_, item)| item.uses_auto()) {
            let assumptions = bundle.items().filter(|(_, item)| matches!(item.role, Role::Assumption));
            slice.add(assumptions.map(|(_, item)| item.defines[0].as_str()).collect());
        }
        slice.loaded = slice.with_theorems_for_auto();
        slice
    }

    /// In a theorem, `auto` uses other theorems without naming them.
    fn with_theorems_for_auto(&self) -> BTreeSet<Place> {
        let mut wider = Slice { names: self.names.clone(), kept: self.kept.clone(), loaded: BTreeSet::new(), ..*self };
        if self.items().any(|(_, item)| item.uses_auto() && matches!(item.role, Role::Proof { is_theorem: true, .. })) {
            let is_finished = |item: &Item| matches!(item.role, Role::Proof { is_theorem: true, has_hole: false, .. });
            let theorems = self.bundle.items().filter(|(_, item)| is_finished(item));
            wider.add(theorems.map(|(_, item)| item.defines[0].as_str()).collect());
        }
        wider.kept
    }

    fn add(&mut self, mut pending: Vec<&'a str>) {
        while let Some(name) = pending.pop() {
            let places = if self.names.insert(name) { self.bundle.definitions_of(name) } else { &[] };
            for &place in places.iter().filter(|&&place| self.kept.insert(place)) {
                pending.extend(self.bundle.item(place).mentions.iter().map(String::as_str));
            }
        }
    }

    pub fn items(&self) -> impl Iterator<Item = (Place, &'a Item)> {
        self.kept.iter().map(|&place| (place, self.bundle.item(place)))
    }

    pub fn load(&self, program: &mut Program) {
        let preludes: Vec<_> = self.bundle.preludes.iter().map(|&prelude| self.bundle.name(prelude).into()).collect();
        Loader::new(program, self, &preludes).file(&Input::path(self.bundle.name(Imported::Member(0))));
    }

    /// One of the mistakes of the program that this was loaded into, with its line.
    pub fn describe(&self, program: &mut Program, mistake: usize) -> String {
        describe(self.bundle, program, mistake, |member, line| Some(self.bundle.line(member, line)))
    }

    /// Each statement stays on its line.
    fn text(&self, index: usize) -> Option<String> {
        let member = self.bundle.members.get(index)?;
        let (mut text, mut line) = (String::new(), 0);
        for (place, item) in member.outline.items.iter().enumerate() {
            let import =
                member.imports.get(&place).map(|&imported| format!("import \"{}\"", self.bundle.name(imported)));
            if import.is_some() || matches!(item.role, Role::Convention(_)) || self.loaded.contains(&(index, place)) {
                text.extend(std::iter::repeat_n('\n', item.lines[0] - line));
                text.extend([import.as_deref().unwrap_or(&member.outline.text[item.range.clone()]), " "]);
                line = item.lines[usize::from(import.is_none())];
            }
        }
        Some(text)
    }
}

/// A mistake of a program that a slice was loaded into. `place` words a member and a line, both counted from 0.
pub fn describe(
    bundle: &Bundle,
    program: &mut Program,
    mistake: usize,
    place: impl Fn(usize, usize) -> Option<String>,
) -> String {
    let mut mistake = program.diagnostics.mistakes.swap_remove(mistake);
    // Whether the claim is true takes a search, and is not shown.
    mistake.rejected = None;
    program.diagnostics.mistakes = vec![mistake];
    let diagnostic = program.take_diagnostics(false).remove(0);
    let line = diagnostic.location.and_then(|at| place(bundle.member_named(&at.file)?, at.line - 1));
    format!("{}{} [{}]", line.map(|line| line + ": ").unwrap_or_default(), diagnostic.message, diagnostic.code)
}

impl Files for Slice<'_> {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        let text = path.to_str().and_then(|name| self.text(self.bundle.member_named(name)?));
        text.map(String::into_bytes).ok_or(io::ErrorKind::NotFound.into())
    }
}
