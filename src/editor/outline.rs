//! A file and its imports, parsed and not checked.

use super::names::Entry;
use super::{Cursor, touches};
use crate::diagnostics::{Location, Wording};
use crate::elaborate::Program;
use crate::engine::Engine;
use crate::syntax::imports::{FileReader, Import, ImportGraph, NewFile, imports_in};
use crate::syntax::tree::Tree;
use crate::syntax::{self, Content, FileId, Files, Input, Span};

/// No more files than this are read.
const MOST_FILES: usize = 4096;

/// What a word stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SymbolKind {
    /// A game, a family of games or an atom.
    Game,
    /// A proof, a lemma, a theorem or an assumption.
    Proof,
    /// A parameter, a hypothesis, or a name that is bound inside a statement.
    Variable,
    /// A word or a sign of the language.
    Keyword,
    /// Something to import.
    Module,
    /// A `number`.
    Number,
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
    pub is_library: bool,
    /// The main file's import that leads here.
    via: Option<Span>,
}

/// A parsed file, with those that it imports. Making one checks nothing, so it never waits for a search.
pub struct Outline {
    /// It holds the sources and the built-in names, and nothing is elaborated into it.
    pub(super) program: Program,
    /// The main file comes first, if it could be read.
    pub(super) files: Vec<Parsed>,
    /// The main file's imports, each with the file that it names.
    imports: Vec<(Span, FileId)>,
    /// The path of each imported file that could not be read, and the import that names it.
    unread: Vec<(String, Span)>,
}

pub fn outline(engine: &Engine, input: &Input) -> Outline {
    let outline = Outline { program: engine.program(), files: Vec::new(), imports: Vec::new(), unread: Vec::new() };
    let mut reader = OutlineReader { outline, files: &*engine.files, attempts: 0 };
    let mut graph = ImportGraph::new(&*engine.files);
    let Ok(main) = graph.add(&mut reader, input).map(|reached| reached.file()) else { return reader.outline };
    graph.follow_all(&mut reader, main);
    for path in &engine.preludes {
        if let Ok(prelude) = graph.add_prelude(&mut reader, path) {
            graph.follow_all(&mut reader, prelude.file());
        }
    }
    let mut outline = reader.outline;
    // A file comes after the one that first imports it.
    for index in 0..outline.files.len() {
        outline.files[index].via = match graph.parent(index) {
            Some((parent, import)) if parent == main => Some(import),
            Some((parent, _)) => outline.files[parent].via,
            None => None,
        };
    }
    for (import, target) in graph.edges(main) {
        if let &Ok(index) = target {
            outline.imports.push((import.quoted, outline.files[index].id));
        }
    }
    outline
}

struct OutlineReader<'a> {
    outline: Outline,
    files: &'a dyn Files,
    attempts: usize,
}

/// The outline leaves such a file out. It is the check that says why.
#[derive(Clone)]
struct NotRead;

impl FileReader for OutlineReader<'_> {
    /// An index into [`Outline::files`].
    type File = usize;
    type Error = NotRead;

    fn admit(&mut self, _: &NewFile) -> Result<(), NotRead> {
        self.attempts += 1;
        if self.attempts > MOST_FILES { Err(NotRead) } else { Ok(()) }
    }

    fn read(&mut self, file: &NewFile) -> Result<(usize, Vec<Import>), NotRead> {
        let Outline { program, files, unread, .. } = &mut self.outline;
        let Ok(id) = program.read(self.files, file.input, None) else {
            if let Some(import) = file.named_at {
                unread.push((file.input.path.display().to_string(), import));
            }
            return Err(NotRead);
        };
        let text = &program.sources.get(id).text;
        let (tree, _) = syntax::parse(id, text, Content::Statements);
        let imports = imports_in(&tree, text);
        files.push(Parsed { id, tree, is_library: file.module.is_some(), via: None });
        Ok((files.len() - 1, imports))
    }
}

impl Outline {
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
        let target = match self.imports.iter().find(|&&(quoted, _)| touches(quoted, offset)) {
            Some(&(_, file)) => Span::new(file, 0..0),
            None => self.resolve(offset)?.1.name,
        };
        Some(self.wording().locate(target))
    }

    /// The main file's import through which the file at this path is read.
    pub fn import_of(&mut self, path: &str) -> Option<Location> {
        let via = match self.unread.iter().find(|(unread, _)| unread == path) {
            Some(&(_, import)) if import.file == self.main()?.0 => import,
            Some((_, import)) => self.files.iter().find(|file| file.id == import.file)?.via?,
            None => self.files.iter().find(|file| self.program.sources.get(file.id).name == path)?.via?,
        };
        Some(self.wording().locate(via))
    }
}
