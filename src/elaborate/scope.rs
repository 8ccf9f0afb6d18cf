//! The names that are defined, and which files can see them. Games and proofs share one set of names.

use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::errors::{Hint, NameError, Sort};
use super::families::FamilyError;
use super::file::File;
use super::schedule::Kind;
use super::statement::Elaborator;
use crate::diagnostics::{Explain, Problem, Suggestions};
use crate::environment::{CONSTANT_NAMES, DefId, Defect, Definition, Meaning, PROOF_NAMES};
use crate::syntax::tree::StatementSyntax;
use crate::syntax::{FileId, Span, module_with};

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
    files: FxHashSet<FileId>,
    /// Set when an import failed: a name that is not found may have been there.
    missing: Option<Defect>,
}

impl Scope {
    pub fn open(&mut self, file: FileId) {
        self.views.insert(file, View { files: [file].into_iter().collect(), missing: None });
    }

    pub fn sees(&self, file: FileId, other: FileId) -> bool {
        file == other || self.views[&file].files.contains(&other)
    }

    /// The definitions of this name that a file might see. The first hides the second.
    pub fn named(&self, name: &str, file: &File) -> impl Iterator<Item = DefId> {
        self.names[usize::from(file.is_library)..].iter().filter_map(move |names| names.get(name).copied())
    }

    /// Whether some text that a file would see could not be read.
    pub fn misses_text(&self, file: FileId) -> bool {
        self.views.get(&file).is_some_and(|view| view.missing.is_some())
    }

    pub fn import(&mut self, importer: FileId, imported: Result<FileId, Defect>) {
        let mut view = self.views.remove(&importer).unwrap_or_default();
        match imported.map(|file| self.views.get(&file)) {
            Ok(None) => {}
            Ok(Some(seen)) => {
                view.files.extend(&seen.files);
                view.missing = view.missing.or(seen.missing);
            }
            Err(defect) => view.missing = Some(defect),
        }
        self.views.insert(importer, view);
    }
}

impl Elaborator<'_> {
    fn own_names(&self) -> &FxHashMap<Rc<str>, DefId> {
        &self.program.state.scope.names[usize::from(self.file.is_library)]
    }

    /// The definition that `name` refers to here. Whoever uses it inherits its defect.
    pub fn definition(&self, name: &str) -> Option<DefId> {
        let scope = &self.program.state.scope;
        let is_visible = |&id: &DefId| {
            self.program[id].span.is_some_and(|span| scope.sees(self.file.id, span.file) && !self.is_out_of_sight(span))
                && self.unrolling.as_ref().is_none_or(|unrolling| id < unrolling.definitions_before)
        };
        scope.named(name, self.file).find(is_visible)
    }

    /// Whether a definition stands further down, and is known only because this statement has had to wait.
    fn is_out_of_sight(&self, definition: Span) -> bool {
        if definition.file != self.file.id || self.unrolling.is_some() || definition < self.extent.span {
            return false;
        }
        let (Some(own), Some(other)) = (self.file.statement_at(self.extent.span), self.file.statement_at(definition))
        else {
            return false;
        };
        !own.is_rec && !std::ptr::eq(own, other) && !Kind::of(self.file, own).sees_later(Kind::of(self.file, other))
    }

    pub fn depend_on(&mut self, definition: DefId) {
        self.defect = self.defect.and(self.program[definition].defect.inherited_from(definition));
    }

    pub fn is_taken(&self, name: &str) -> bool {
        self.own_names().contains_key(name)
    }

    /// Reports a name that is taken. This comes before the rest of its statement.
    pub fn claim_name(&mut self, span: Span) {
        if let Some(first) = self.own_names().get(&*self.file.name(span)).and_then(|&first| self.program[first].span) {
            self.report(NameError::DefinedTwice { first }.at(span));
        }
    }

    /// Gives the new definition, unless the name was taken.
    pub fn define(&mut self, span: Span, meaning: Meaning) -> Option<DefId> {
        let (name, id): (Rc<str>, _) = (self.file.name(span).into(), DefId(self.program.definitions.len() as u32));
        // After a second definition in one file it is unclear which is meant, so uses are not judged by either.
        let first = self.own_names().get(&name).and_then(|&first| Some(self.program[first].span?.file));
        let meaning = if first.is_some() { Meaning::Unknown } else { meaning };
        if first.is_none_or(|file| file == self.file.id) {
            self.program.state.scope.names[usize::from(self.file.is_library)].insert(name.clone(), id);
            let claim = matches!(meaning, Meaning::Proof(_) | Meaning::Parts(_) | Meaning::Theorem(_))
                .then_some(self.program.claims.len());
            self.program.env.definitions.push(Definition {
                name,
                span: Some(span),
                defect: self.defect,
                meaning,
                claim,
            });
        }
        first.is_none().then_some(id)
    }

    /// Reports a name that is no `sort` here, with the likeliest reason.
    pub fn unknown(&mut self, span: Span, sort: Sort) {
        if let Some(hint) = self.why_unknown(span, sort) {
            self.report(NameError::UnknownName { sort, hint }.at(span));
        }
    }

    /// The likeliest reason, unless there is no more to report.
    pub fn why_unknown(&mut self, span: Span, sort: Sort) -> Option<Hint> {
        let name = self.file.name(span);
        let definition = self.locals.get(&*name).map(|local| local.0);
        let definition = definition.or(self.definition(&name).and_then(|id| self.program[id].span));
        let is_built_in = self.program.builtin(&name).is_some()
            || PROOF_NAMES.iter().chain(&CONSTANT_NAMES).any(|known| **known == *name);
        let instead = |elaborator: &mut Self, problem: Problem| {
            elaborator.report(problem.at(span));
            None
        };
        let wrong_sort =
            |elaborator: &mut Self| instead(elaborator, NameError::WrongSort { wanted: sort, definition }.into());
        Some(match (self.own_names().get(&*name), self.file.definition_of(&name)) {
            _ if definition.is_some() => return wrong_sort(self),
            (Some(&hidden), _) if self.program[hidden].span.is_none_or(|hidden| hidden.file != self.file.id) => {
                Hint::NotImported(self.program[hidden].span)
            }
            (_, Some(own)) if self.extent.span.range().contains(&own.range().start) => {
                match self.file.statement_at(own).map(|statement| &statement.syntax) {
                    Some(StatementSyntax::Game { parameters, .. }) if !parameters.is_empty() => {
                        return instead(self, FamilyError::RecursiveGame { parameters: parameters.clone() }.into());
                    }
                    _ => Hint::Itself,
                }
            }
            (_, Some(above)) if above < span && self.file.statement_at(above).is_some_and(|it| !it.is_rec) => {
                return instead(self, FamilyError::Waiting { definition: above }.into());
            }
            (_, Some(later)) => Hint::DefinedLater(later),
            _ if is_built_in => return wrong_sort(self),
            (_, None) => {
                if let Some(defect) = self.program.state.scope.views[&self.file.id].missing {
                    self.defect = self.defect.and(defect);
                    return None;
                }
                let module = module_with(&name, sort == Sort::Game);
                let similar = || self.similar(&name, sort).map_or(Hint::None, Hint::Similar);
                module.map_or_else(similar, Hint::InLibrary)
            }
        })
    }

    fn similar(&mut self, name: &str, sort: Sort) -> Option<Rc<str>> {
        const SYMBOLS: [(&str, &str); 4] = [("zero", "0"), ("star", "*"), ("up", "^"), ("down", "v")];
        if let Some((_, symbol)) = SYMBOLS.iter().find(|(word, _)| sort == Sort::Game && *word == name) {
            return Some((*symbol).into());
        }
        let (by_sort, shown) = &mut self.program.state.scope.suggestions;
        for definition in &self.program.env.definitions[*shown..] {
            let sorts: &[Sort] = match definition.meaning {
                Meaning::Game { .. } | Meaning::Number(_) | Meaning::Family(_) => &[Sort::Game],
                Meaning::Proof(ref part) if part.statement.relation.has_two_parts() => &[],
                Meaning::Proof(_) | Meaning::Parts(_) | Meaning::Theorem(_) => &[Sort::Proof],
                Meaning::Unknown => &[Sort::Game, Sort::Proof],
            };
            for &sort in sorts {
                by_sort[sort as usize].add(definition.name.clone());
            }
        }
        *shown = self.program.env.definitions.len();
        let games = self.program.env.builtins.iter().map(|builtin| builtin.name.as_str());
        let built_in = if sort == Sort::Game { games.chain(CONSTANT_NAMES).collect() } else { PROOF_NAMES.to_vec() };
        let locals = self.locals.iter().filter(|(_, local)| local.1.sort() == sort).map(|(name, _)| &**name);
        by_sort[sort as usize].nearest(name, locals.take(64).chain(built_in))
    }
}
