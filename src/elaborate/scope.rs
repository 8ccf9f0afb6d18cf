//! The names that are defined, and which files can see them. Games and proofs share one set of names.

use std::borrow::Cow;
use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};
use unicode_normalization::{UnicodeNormalization, is_nfc};

use super::builtins::PROOF_NAMES;
use super::constants;
use super::library::LIBRARY;
use super::mistake::{Hint, Problem, Sort};
use super::program::{DefId, Definition, Meaning, Standing};
use super::statement::Elaborator;
use super::suggest::Suggestions;
use crate::syntax::{FileId, Span};

pub fn normalized(name: &str) -> Cow<'_, str> {
    if name.is_ascii() || is_nfc(name) { name.into() } else { name.nfc().collect::<String>().into() }
}

#[derive(Default)]
pub struct Scope {
    /// The user's names, and the built-in library's, which the user's may hide.
    names: [FxHashMap<Rc<str>, DefId>; 2],
    views: FxHashMap<FileId, View>,
    /// For games and for proofs, with how many definitions they have been shown.
    suggestions: ([Suggestions; 2], usize),
}

#[derive(Default)]
struct View {
    is_library: bool,
    files: FxHashSet<FileId>,
    /// Set when an import failed: a name that is not found may have been there.
    missing: Option<Standing>,
}

impl Scope {
    pub fn open(&mut self, file: FileId, is_library: bool) {
        self.views.insert(file, View { is_library, files: [file].into_iter().collect(), missing: None });
    }

    pub fn is_library(&self, file: FileId) -> bool {
        self.views.get(&file).is_some_and(|view| view.is_library)
    }

    pub fn sees(&self, file: FileId, other: FileId) -> bool {
        file == other || self.views[&file].files.contains(&other)
    }

    /// Whether some text that a file would see could not be read.
    pub fn misses_text(&self, file: FileId) -> bool {
        self.views.get(&file).is_some_and(|view| view.missing.is_some())
    }

    pub fn import(&mut self, importer: FileId, imported: Result<FileId, Standing>) {
        let mut view = self.views.remove(&importer).unwrap_or_default();
        match imported.map(|file| self.views.get(&file)) {
            Ok(None) => {}
            Ok(Some(seen)) => {
                view.files.extend(&seen.files);
                view.missing = view.missing.or(seen.missing);
            }
            Err(standing) => view.missing = Some(standing),
        }
        self.views.insert(importer, view);
    }
}

impl Elaborator<'_> {
    fn own_names(&self) -> &FxHashMap<Rc<str>, DefId> {
        &self.program.scope.names[usize::from(self.file.is_library)]
    }

    /// The definition that `name` refers to here. Whoever uses it inherits its standing.
    pub fn definition(&self, name: &str) -> Option<DefId> {
        let scope = &self.program.scope;
        let is_visible = |&id: &DefId| {
            self.program[id].span.is_some_and(|span| scope.sees(self.file.id, span.file))
                && self.unrolling.as_ref().is_none_or(|unrolling| id < unrolling.definitions_before)
        };
        scope.names[usize::from(self.file.is_library)..]
            .iter()
            .filter_map(|names| names.get(name).copied())
            .find(is_visible)
    }

    pub fn depend_on(&mut self, definition: DefId) {
        self.standing = self.standing.and(self.program[definition].standing.inherited_from(definition));
    }

    /// Reports a name that is taken. This comes before the rest of its statement.
    pub fn claim_name(&mut self, span: Span) {
        if let Some(first) = self.own_names().get(&*self.file.name(span)).and_then(|&first| self.program[first].span) {
            self.report(Problem::DefinedTwice { first }.at(span));
        }
    }

    /// Gives the new definition, unless the name was taken.
    pub fn define(&mut self, span: Span, meaning: Meaning) -> Option<DefId> {
        let (name, id): (Rc<str>, _) = (self.file.name(span).into(), DefId(self.program.definitions.len() as u32));
        // After a second definition in one file it is unclear which is meant, so uses are not judged by either.
        let first = self.own_names().get(&name).and_then(|&first| Some(self.program[first].span?.file));
        let meaning = if first.is_some() { Meaning::Unknown } else { meaning };
        if first.is_none_or(|file| file == self.file.id) {
            self.program.scope.names[usize::from(self.file.is_library)].insert(name.clone(), id);
            let claim = matches!(meaning, Meaning::Proof(_)).then_some(self.program.claims.len());
            self.program.definitions.push(Definition {
                name,
                span: Some(span),
                standing: self.standing,
                meaning,
                claim,
            });
        }
        first.is_none().then_some(id)
    }

    /// Reports a name that is no `sort` here, with the likeliest reason.
    pub fn unknown(&mut self, span: Span, sort: Sort) {
        let name = self.file.name(span);
        let definition = self.locals.get(&*name).map(|local| local.0);
        let definition = definition.or(self.definition(&name).and_then(|id| self.program[id].span));
        let is_built_in = self.program.builtin(&name).is_some()
            || PROOF_NAMES.iter().chain(&constants::NAMES).any(|known| **known == *name);
        let hint = match (self.own_names().get(&*name), self.file.definition_of(&name)) {
            _ if definition.is_some() => return self.report(Problem::WrongSort { wanted: sort, definition }.at(span)),
            (Some(&hidden), _) => Hint::NotImported(self.program[hidden].span),
            (None, Some(own)) if self.extent.span.range().contains(&own.range().start) => Hint::Itself,
            (None, Some(later)) => Hint::DefinedLater(later),
            _ if is_built_in => return self.report(Problem::WrongSort { wanted: sort, definition }.at(span)),
            (None, None) => {
                if let Some(standing) = self.program.scope.views[&self.file.id].missing {
                    self.standing = self.standing.and(standing);
                    return;
                }
                let module = LIBRARY.iter().find(|(_, text)| text.contains(&format!("proof {name}<")));
                let similar = || self.similar(&name, sort).map_or(Hint::None, Hint::Similar);
                module.map_or_else(similar, |(module, _)| Hint::InLibrary(module))
            }
        };
        self.report(Problem::UnknownName { sort, hint }.at(span));
    }

    fn similar(&mut self, name: &str, sort: Sort) -> Option<Rc<str>> {
        const SYMBOLS: [(&str, &str); 4] = [("zero", "0"), ("star", "*"), ("up", "^"), ("down", "v")];
        if let Some((_, symbol)) = SYMBOLS.iter().find(|(word, _)| sort == Sort::Game && *word == name) {
            return Some((*symbol).into());
        }
        let (by_sort, shown) = &mut self.program.scope.suggestions;
        for definition in &self.program.definitions[*shown..] {
            let sorts: &[Sort] = match definition.meaning {
                Meaning::Game { .. } => &[Sort::Game],
                Meaning::Proof(_) => &[Sort::Proof],
                Meaning::Unknown => &[Sort::Game, Sort::Proof],
            };
            sorts.iter().for_each(|&sort| by_sort[sort as usize].add(definition.name.clone()));
        }
        *shown = self.program.definitions.len();
        let games = self.program.builtins.iter().map(|builtin| builtin.name.as_str());
        let built_in = if sort == Sort::Game { games.chain(constants::NAMES).collect() } else { PROOF_NAMES.to_vec() };
        let locals = self.locals.iter().filter(|(_, local)| local.1.sort() == sort).map(|(name, _)| &**name);
        by_sort[sort as usize].nearest(name, locals.take(64).chain(built_in))
    }
}
