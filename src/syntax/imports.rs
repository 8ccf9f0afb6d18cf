//! The graph of imports: what an import names, whether that file has been read, and which imports close a cycle.
//!
//! The checker, the editor and the classroom all find their files here, in one order: depth first, and each once.
//! They differ in what they keep of a file and in their limits, which is what a [`FileReader`] says.

use std::hash::Hash;
use std::path::{Path, PathBuf};

use rustc_hash::FxHashMap;

use super::tree::{StatementSyntax, Tree};
use super::{Files, Input, LIBRARY, Span};

/// An `import` statement.
#[derive(Clone)]
pub struct Import {
    /// Its index among the statements of its file.
    pub statement: usize,
    pub quoted: Span,
    /// What stands between the quotes, with `/` for each `\`.
    pub written: String,
}

pub fn imports_in(tree: &Tree, text: &str) -> Vec<Import> {
    let mut imports = Vec::new();
    for (index, statement) in tree.statements.iter().enumerate() {
        if let StatementSyntax::Import(quoted) = statement.syntax {
            let written = text[quoted.range()].trim_matches('"').replace('\\', "/");
            imports.push(Import { statement: index, quoted, written });
        }
    }
    imports
}

/// A file that is met for the first time.
pub struct NewFile<'a> {
    pub input: &'a Input,
    /// As [`Files::identify`] gives it.
    pub identity: &'a Path,
    /// Its name, if it is a module of the built-in library.
    pub module: Option<&'static str>,
    /// The import that names it, unless the caller does.
    pub named_at: Option<Span>,
}

/// What one user of the graph makes of files.
pub trait FileReader {
    /// Stands for a file that has been read.
    type File: Copy + Eq + Hash;
    type Error: Clone;

    /// The path that an import means. It is not asked about modules of the library.
    fn locate(&mut self, importer: &Path, written: &str) -> Result<PathBuf, Self::Error> {
        Ok(importer.parent().unwrap_or(Path::new("")).join(written))
    }

    /// Whether one more file may be read. The graph does not remember a refusal.
    fn admit(&mut self, _file: &NewFile) -> Result<(), Self::Error> {
        Ok(())
    }

    /// Reads a file and lists its imports. It is called once for each file, even if it fails.
    fn read(&mut self, file: &NewFile) -> Result<(Self::File, Vec<Import>), Self::Error>;
}

/// Where a path or an import has led.
pub enum Reached<File> {
    /// The file has just been read, and none of its imports has been followed.
    New(File),
    Known(File),
}

impl<File: Copy> Reached<File> {
    pub fn file(&self) -> File {
        let (Reached::New(file) | Reached::Known(file)) = *self;
        file
    }
}

pub struct ImportGraph<'a, File, Error> {
    files: &'a dyn Files,
    known: FxHashMap<Identity, Result<File, Error>>,
    vertices: FxHashMap<File, Vertex<File, Error>>,
}

#[derive(PartialEq, Eq, Hash)]
enum Identity {
    Module(&'static str),
    Path(PathBuf),
}

struct Vertex<File, Error> {
    /// As it was given or imported. Its own imports are relative to this.
    path: PathBuf,
    /// The import by which it was first reached, and the file that holds that.
    parent: Option<(File, Span)>,
    imports: Vec<Import>,
    /// Where the imports lead, as far as they have been followed.
    targets: Vec<Result<File, Error>>,
}

impl<'a, File: Copy + Eq + Hash, Error: Clone> ImportGraph<'a, File, Error> {
    pub fn new(files: &'a dyn Files) -> Self {
        ImportGraph { files, known: FxHashMap::default(), vertices: FxHashMap::default() }
    }

    /// Reads a file that the caller names, unless it has been read.
    pub fn add(
        &mut self,
        reader: &mut impl FileReader<File = File, Error = Error>,
        input: &Input,
    ) -> Result<Reached<File>, Error> {
        self.reach(reader, input, None, None)
    }

    /// The same for what `--with` names, which may be a module of the library.
    pub fn add_prelude(
        &mut self,
        reader: &mut impl FileReader<File = File, Error = Error>,
        path: &Path,
    ) -> Result<Reached<File>, Error> {
        match path.to_str().and_then(module_named) {
            Some((name, input)) => self.reach(reader, &input, Some(name), None),
            None => self.add(reader, &Input::path(path)),
        }
    }

    /// Follows the first import of `importer` that has not been followed, if there is one.
    pub fn follow_next(
        &mut self,
        reader: &mut impl FileReader<File = File, Error = Error>,
        importer: File,
    ) -> Option<Result<Reached<File>, Error>> {
        let vertex = self.vertices.get(&importer)?;
        let import = vertex.imports.get(vertex.targets.len())?;
        let parent = Some((importer, import.quoted));
        let reached = match module_named(&import.written) {
            Some((name, input)) => self.reach(reader, &input, Some(name), parent),
            None => reader
                .locate(&vertex.path, &import.written)
                .and_then(|path| self.reach(reader, &Input::path(path), None, parent)),
        };
        let target = reached.as_ref().map(Reached::file).map_err(Error::clone);
        self.vertices.get_mut(&importer)?.targets.push(target);
        Some(reached)
    }

    /// Reads all that `root` imports, directly or not.
    pub fn follow_all(&mut self, reader: &mut impl FileReader<File = File, Error = Error>, root: File) {
        let mut open = vec![root];
        while let Some(&importer) = open.last() {
            match self.follow_next(reader, importer) {
                Some(Ok(Reached::New(file))) => open.push(file),
                Some(Ok(Reached::Known(_)) | Err(_)) => {}
                None => open.truncate(open.len() - 1),
            }
        }
    }

    /// The imports of a file that have been followed, each with where it leads.
    pub fn edges(&self, file: File) -> impl Iterator<Item = (&Import, &Result<File, Error>)> {
        let vertex = &self.vertices[&file];
        vertex.imports.iter().zip(&vertex.targets)
    }

    /// The import by which a file was first reached, and the file that holds it.
    pub fn parent(&self, file: File) -> Option<(File, Span)> {
        self.vertices[&file].parent
    }

    /// If `imported` leads to `importer`, the paths round that cycle, from `imported` and back to it.
    pub fn cycle(&self, importer: File, imported: File) -> Option<Vec<&Path>> {
        let mut cycle = vec![imported, importer];
        let mut ancestor = importer;
        while ancestor != imported {
            (ancestor, _) = self.parent(ancestor)?;
            cycle.push(ancestor);
        }
        Some(cycle.iter().rev().map(|file| self.vertices[file].path.as_path()).collect())
    }

    fn reach(
        &mut self,
        reader: &mut impl FileReader<File = File, Error = Error>,
        input: &Input,
        module: Option<&'static str>,
        parent: Option<(File, Span)>,
    ) -> Result<Reached<File>, Error> {
        let identity = if module.is_some() { input.path.clone() } else { self.files.identify(&input.path) };
        let key = module.map_or_else(|| Identity::Path(identity.clone()), Identity::Module);
        if let Some(known) = self.known.get(&key) {
            return known.clone().map(Reached::Known);
        }
        let new = NewFile { input, identity: &identity, module, named_at: parent.map(|(_, quoted)| quoted) };
        reader.admit(&new)?;
        let file = reader.read(&new).map(|(file, imports)| {
            self.vertices.insert(file, Vertex { path: input.path.clone(), parent, imports, targets: Vec::new() });
            file
        });
        self.known.insert(key, file.clone());
        file.map(Reached::New)
    }
}

/// A module of the library has its name in angle brackets for a path.
fn module_named(written: &str) -> Option<(&'static str, Input)> {
    let &(name, text) = LIBRARY.iter().find(|&&(name, _)| name == written)?;
    Some((name, Input::text(format!("<{name}>"), text)))
}
