//! A file and its imports, parsed and not checked.

use std::path::{Path, PathBuf};

use rustc_hash::FxHashMap;

use super::names::Entry;
use super::{Cursor, touches};
use crate::diagnostics::{Location, Wording};
use crate::elaborate::Program;
use crate::engine::Engine;
use crate::syntax::tree::{StatementSyntax, Tree};
use crate::syntax::{self, Content, FileId, Input, LIBRARY, Span};

/// No more imports than this are followed.
const MOST_FILES: usize = 4096;

/// What a word stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SymbolKind {
    /// A game, a family of games or an atom.
    Game,
    /// A proof, a lemma or an assumption.
    Proof,
    /// A parameter, a hypothesis or a loop's variable.
    Variable,
    /// A word or a sign of the language.
    Keyword,
    /// Something to import.
    Module,
}

/// A definition.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Symbol {
    /// Its name.
    pub name: String,
    /// What it defines.
    pub kind: SymbolKind,
    /// Its statement in one line, without a proof's term.
    pub heading: String,
    /// Where its name is.
    pub location: Location,
    /// Where its whole statement is.
    pub statement: Location,
}

pub(super) struct Parsed {
    pub id: FileId,
    pub tree: Tree,
    /// The main file's import that leads here.
    via: Option<Span>,
}

/// A parsed file, with those that it imports. Making one checks nothing, so it never waits for a search.
pub struct Outline {
    /// It holds the sources and the built-in names, and nothing is elaborated into it.
    pub(super) program: Program,
    /// The main file comes first, if it could be read.
    pub(super) files: Vec<Parsed>,
    imports: FxHashMap<Span, FileId>,
}

pub fn outline(engine: &Engine, input: &Input) -> Outline {
    let mut outline = Outline { program: engine.program(), files: Vec::new(), imports: FxHashMap::default() };
    let main = outline.add(engine, input, None);
    let mut known = FxHashMap::from_iter([(engine.files.identify(&input.path), main)]);
    let preludes = engine.preludes.iter().filter(|_| main.is_some());
    let mut pending: Vec<(Input, Option<[Span; 2]>)> =
        preludes.map(|path| (imported(Path::new(""), &path.to_string_lossy()), None)).collect();
    pending.extend(outline.imports_of_last(input));
    while let Some((input, named_at)) = pending.pop().filter(|_| known.len() < MOST_FILES) {
        let file = *known.entry(engine.files.identify(&input.path)).or_insert_with(|| {
            let file = outline.add(engine, &input, named_at.map(|[_, via]| via))?;
            pending.extend(outline.imports_of_last(&input));
            Some(file)
        });
        outline.imports.extend(named_at.map(|[own, _]| own).zip(file));
    }
    outline
}

fn imported(importer: &Path, written: &str) -> Input {
    match LIBRARY.iter().find(|(name, _)| *name == written) {
        Some((name, text)) => Input::text(library_path(name), *text),
        None => Input::path(importer.parent().unwrap_or(Path::new("")).join(written.replace('\\', "/"))),
    }
}

pub(super) fn library_path(module: &str) -> PathBuf {
    format!("<{module}>").into()
}

impl Outline {
    fn add(&mut self, engine: &Engine, input: &Input, via: Option<Span>) -> Option<FileId> {
        let id = self.program.read(&*engine.files, input, None).ok()?;
        let (tree, _) = syntax::parse(id, &self.program.sources.get(id).text, Content::Statements);
        self.files.push(Parsed { id, tree, via });
        Some(id)
    }

    /// What the file just added imports, last first, each with its own place and the main file's that leads to it.
    fn imports_of_last(&self, importer: &Input) -> Vec<(Input, Option<[Span; 2]>)> {
        let Some(file) = self.files.last() else { return Vec::new() };
        let imports = file.tree.statements.iter().rev().filter_map(|statement| {
            let StatementSyntax::Import(quoted) = statement.syntax else { return None };
            let written = self.program.sources.text(quoted).trim_matches('"');
            Some((imported(&importer.path, written), Some([quoted, file.via.unwrap_or(quoted)])))
        });
        imports.collect()
    }

    pub(super) fn main(&self) -> Option<(FileId, &Tree)> {
        self.files.first().map(|file| (file.id, &file.tree))
    }

    pub(super) fn wording(&mut self) -> Wording<'_> {
        self.program.wording(false)
    }

    /// The main file's definitions, in order.
    pub fn symbols(&mut self) -> Vec<Symbol> {
        let own: Vec<Entry> = self.files.iter().take(1).flat_map(|file| self.entries(file)).collect();
        own.into_iter().map(|entry| self.symbol(entry)).collect()
    }

    pub(super) fn symbol(&mut self, entry: Entry) -> Symbol {
        let name = self.program.sources.text(entry.name).to_owned();
        let wording = self.wording();
        let [location, statement] = [entry.name, entry.statement].map(|span| wording.locate(span));
        Symbol { name, kind: entry.kind, heading: wording.one_line(entry.heading), location, statement }
    }

    /// Where the name at the cursor is defined, or the top of the file that is imported there.
    /// A module of the built-in library has its name in angle brackets for a path.
    pub fn definition(&mut self, cursor: Cursor) -> Option<Location> {
        let offset = cursor.offset_in(self.program.sources.get(self.main()?.0));
        let main = self.main()?.0;
        let import = self.imports.iter().find(|&(&quoted, _)| quoted.file == main && touches(quoted, offset));
        let target = import.map(|(_, &file)| Span::new(file, 0..0)).or_else(|| Some(self.resolve(offset)?.1.name))?;
        Some(self.wording().locate(target))
    }

    /// The main file's import through which the file at this path is read.
    pub fn import_of(&mut self, path: &str) -> Option<Location> {
        let file = self.files.iter().find(|file| self.program.sources.get(file.id).name == path)?;
        let via = file.via.filter(|via| via.file == self.files[0].id)?;
        Some(self.wording().locate(via))
    }
}
