//! Reads a file and, depth first, the files that it imports.

use std::io;
use std::path::{Path, PathBuf};

use rustc_hash::FxHashMap;

use super::files::{Files, Input};
use super::mistake::{Gravity, Problem};
use super::program::{Program, Standing};
use super::statement::{Elaborator, File};
use crate::syntax::tree::StatementSyntax;
use crate::syntax::{self, FileId, Span, SyntaxErrorKind};

const MOST_FILES: usize = 4096;

struct Open {
    file: File,
    path: PathBuf,
    next: usize,
}

struct Loader<'a> {
    program: &'a mut Program,
    files: &'a dyn Files,
    /// Each file that was asked for, and what to do about it if it could not be read.
    known: FxHashMap<PathBuf, Result<FileId, Standing>>,
    open: Vec<Open>,
}

impl Program {
    /// Elaborates `main`, with the definitions of each file of `with` in scope.
    pub fn load(&mut self, files: &dyn Files, with: &[PathBuf], main: &Input) {
        let mut loader = Loader { program: self, files, known: FxHashMap::default(), open: Vec::new() };
        let mut preludes = Vec::new();
        for path in with {
            preludes.push(loader.open(&Input::path(path), None));
            loader.run();
        }
        if let Ok(main) = loader.open(main, None) {
            loader.program.main_file = Some(main);
            preludes.into_iter().for_each(|prelude| loader.program.scope.import(main, prelude));
            loader.run();
        }
    }

    /// Reads and decodes a file, or reports at `named_at` why not.
    pub fn read(&mut self, files: &dyn Files, input: &Input, named_at: Option<Span>) -> Result<FileId, Gravity> {
        let path = input.path.display().to_string();
        let mistake = match input.read(files).map(|bytes| self.sources.add(&path, &bytes)) {
            Ok((file, None)) => return Ok(file),
            Ok((_, Some((span, error)))) => Problem::Syntax(SyntaxErrorKind::Encoding(error)).at(span),
            Err(error) if error.kind() == io::ErrorKind::FileTooLarge => Problem::FileTooLarge { path }.at(named_at),
            Err(error) => Problem::Unreadable { path, reason: reason(&error) }.at(named_at),
        };
        let gravity = mistake.problem.gravity();
        self.mistakes.push(mistake);
        Err(gravity)
    }
}

/// The same words on every platform.
fn reason(error: &io::Error) -> String {
    match error.kind() {
        io::ErrorKind::NotFound => "there is no such file".to_owned(),
        io::ErrorKind::PermissionDenied => "permission is denied".to_owned(),
        _ => error.to_string(),
    }
}

/// The standing of a statement that needs a name from a file with a problem this grave.
fn without_file(gravity: Gravity) -> Standing {
    if gravity == Gravity::Incomplete { Standing::Incomplete(None) } else { Standing::Blocked(None) }
}

impl Loader<'_> {
    /// Puts a file on the stack, unless it has been read before.
    fn open(&mut self, input: &Input, named_at: Option<Span>) -> Result<FileId, Standing> {
        let identity = self.files.identify(&input.path);
        if let Some(&known) = self.known.get(&identity) {
            return known;
        }
        if self.known.len() >= MOST_FILES {
            self.program.mistakes.push(Problem::TooManyFiles { most: MOST_FILES }.at(named_at));
            return Err(without_file(Gravity::Incomplete));
        }
        let opened = self.program.read(self.files, input, named_at).map_err(without_file);
        self.known.insert(identity, opened);
        let id = opened?;
        let text = self.program.sources.get(id).text.clone();
        let (tree, errors) = syntax::parse(id, &text);
        self.program.scope.open(id);
        let file = File::new(id, text, tree, errors, &mut self.program.mistakes);
        self.open.push(Open { file, path: input.path.clone(), next: 0 });
        Ok(id)
    }

    fn run(&mut self) {
        while let Some(top) = self.open.last_mut() {
            let Some(statement) = top.file.tree.statements.get(top.next) else {
                let finished = top.file.id;
                self.open.pop();
                if let Some(importer) = self.open.last() {
                    self.program.scope.import(importer.file.id, Ok(finished));
                }
                continue;
            };
            top.next += 1;
            if let StatementSyntax::Import(quoted) = statement.syntax {
                let written = top.file.string(quoted).replace('\\', "/");
                let (importer, path) = (top.file.id, top.path.parent().unwrap_or(Path::new("")).join(written));
                self.import(importer, path, quoted);
            } else {
                Elaborator::new(self.program, &top.file, statement).run();
            }
        }
    }

    fn import(&mut self, importer: FileId, path: PathBuf, at: Span) {
        let depth = self.open.len();
        let mut imported = self.open(&Input::path(path), Some(at));
        if let Some(start) = self.open[..depth].iter().position(|open| Ok(open.file.id) == imported) {
            let cycle = self.open[start..].iter().chain([&self.open[start]]);
            let files = cycle.map(|open| open.path.display().to_string()).collect();
            self.program.mistakes.push(Problem::ImportCycle { files }.at(at));
            imported = Err(without_file(Gravity::Wrong));
        }
        if self.open.len() == depth {
            self.program.scope.import(importer, imported);
        }
    }
}
