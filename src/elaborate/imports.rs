//! Reads a file and, depth first, the files that it imports.

use std::io;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::errors::files::FileError;
use super::program::Program;
use super::schedule::{Group, schedule};
use super::statement::{Argument, Elaborator, File};
use super::warnings::misreadings;
use crate::diagnostics::{Explain, Problem};
use crate::environment::{Defect, Status};
use crate::syntax::tree::StatementSyntax;
use crate::syntax::{self, Content, FileId, Files, Input, LIBRARY, Span, SyntaxErrorKind};

const STATEMENTS_PER_POLL: usize = 4096;

struct Open {
    file: Rc<File>,
    path: PathBuf,
    next: usize,
    /// The `rec` statements, by the place where they can be elaborated.
    groups: FxHashMap<usize, Vec<Group>>,
}

#[derive(Clone, Copy)]
enum Target<'a> {
    File(&'a Input),
    Argument(&'a Input, Content),
    Library(&'static str, &'static str),
}

impl Target<'_> {
    fn library(name: &str) -> Option<Self> {
        LIBRARY.iter().find(|module| module.0 == name).map(|&(name, text)| Target::Library(name, text))
    }
}

pub struct Loader<'a> {
    program: &'a mut Program,
    files: &'a dyn Files,
    /// Each file that was asked for, and what to do about it if it could not be read.
    known: FxHashMap<PathBuf, Result<FileId, Defect>>,
    imports: u64,
    open: Vec<Open>,
    /// The preludes that are still to be read. They wait for the main file's convention.
    with: &'a [PathBuf],
    preludes: Vec<Result<FileId, Defect>>,
    /// The identity of the file whose convention holds for all the others.
    main: Option<PathBuf>,
    /// What the last statement gave, if it was an argument.
    argument: Option<Argument>,
}

impl Program {
    /// Reads and decodes a file, or reports at `named_at` why not.
    pub fn read(&mut self, files: &dyn Files, input: &Input, named_at: Option<Span>) -> Result<FileId, Status> {
        let path = input.path.display().to_string();
        let mistake = match input
            .read(files, self.options.limits.file_size)
            .map(|bytes| self.env.sources.add(&path, &bytes))
        {
            Ok((file, None)) => match syntax::token_past(&self.sources.get(file).text, self.options.limits.tokens) {
                None => return Ok(file),
                Some(token) => FileError::TooManyTokens { most: self.options.limits.tokens }.at(Span::new(file, token)),
            },
            Ok((_, Some((span, error)))) => Problem::from(SyntaxErrorKind::Encoding(error)).at(span),
            Err(error) if error.kind() == io::ErrorKind::FileTooLarge => {
                FileError::FileTooLarge { path, most: self.options.limits.file_size }.at(named_at)
            }
            Err(error) => FileError::Unreadable { path, reason: reason(&error) }.at(named_at),
        };
        let status = mistake.problem.status();
        self.diagnostics.mistakes.push(mistake);
        Err(status)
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
fn without_file(status: Status) -> Defect {
    if status == Status::Incomplete { Defect::Incomplete(None) } else { Defect::Blocked(None) }
}

impl<'a> Loader<'a> {
    /// The definitions in the files of `with` are in scope for all that is loaded.
    pub fn new(program: &'a mut Program, files: &'a dyn Files, with: &'a [PathBuf]) -> Self {
        let (known, imports, open, preludes, main, argument) = Default::default();
        Loader { program, files, known, imports, open, with, preludes, main, argument }
    }

    fn read_preludes(&mut self) {
        for path in std::mem::take(&mut self.with) {
            let input = Input::path(path);
            let prelude = self.open(path.to_str().and_then(Target::library).unwrap_or(Target::File(&input)), None);
            self.preludes.push(prelude);
            self.run();
        }
    }

    /// Whether what is read from now on may be `onside & offside`.
    pub fn allow_sides(&mut self, allowed: bool) {
        self.read_preludes();
        self.program.options.values_only = allowed;
    }

    /// Its definitions are in scope for the arguments that follow.
    pub fn file(&mut self, input: &Input) {
        self.main = Some(self.files.identify(&input.path));
        if !self.with.is_empty() {
            self.program.foresee_convention(self.files, input);
        }
        self.program.env.main_file = self.top_level(Target::File(input));
        self.preludes.extend(self.program.main_file.map(Ok));
    }

    /// A game, a sequent or an equation, unless it has a mistake.
    pub fn argument(&mut self, input: &Input, content: Content) -> Option<Argument> {
        self.top_level(Target::Argument(input, content))?;
        self.argument.take()
    }

    /// The same for what a person typed, with warnings where it may be read otherwise than it was meant.
    pub fn argument_with_warnings(&mut self, input: &Input, content: Content) -> Option<Argument> {
        let file = self.top_level(Target::Argument(input, content))?;
        let argument = self.argument.take()?;
        let warnings = misreadings(file, &self.program.sources.get(file).text);
        self.program.diagnostics.mistakes.extend(warnings);
        Some(argument)
    }

    fn top_level(&mut self, target: Target) -> Option<FileId> {
        self.read_preludes();
        let file = self.open(target, None).ok()?;
        self.preludes.iter().for_each(|&prelude| self.program.state.scope.import(file, prelude));
        self.run();
        Some(file)
    }

    /// Puts a file on the stack, unless it has been read before.
    fn open(&mut self, target: Target, named_at: Option<Span>) -> Result<FileId, Defect> {
        let module;
        let (input, content, identity) = match target {
            Target::File(input) => (input, Content::Statements, self.files.identify(&input.path)),
            Target::Argument(input, content) => (input, content, input.path.clone()),
            Target::Library(name, text) => {
                module = Input::text(format!("<{name}>"), text);
                (&module, Content::Statements, module.path.clone())
            }
        };
        let is_library = matches!(target, Target::Library(..));
        if let Some(&known) = self.known.get(&identity) {
            return known;
        }
        if let Some(import) = named_at
            && let Err(problem) = self.count_import()
        {
            self.program.diagnostics.mistakes.push(problem.at(import));
            return Err(without_file(Status::Incomplete));
        }
        let opened = self.program.read(self.files, input, named_at).map_err(without_file);
        let is_main = self.main.as_ref() == Some(&identity);
        self.known.insert(identity, opened);
        let id = opened?;
        let text = self.program.sources.get(id).text.clone();
        let (tree, errors) = syntax::parse(id, &text, content);
        self.program.state.scope.open(id);
        if is_library {
            self.program.env.library_files.insert(id);
        }
        let mut file = File::new(id, text, tree, errors);
        let stated = file.read_convention(
            self.program.options.convention.filter(|_| is_main),
            &mut self.program.diagnostics.mistakes,
        );
        if let Some(convention) = stated.filter(|_| is_main) {
            self.program.kernel.adopt(convention);
        }
        // With no main file and no flag, nothing else tells the user which convention holds.
        if named_at.is_none() && self.main.is_none() && self.program.options.convention.is_none() {
            let warning = file.unused_convention(self.program.convention());
            self.program.diagnostics.mistakes.extend(warning);
        }
        file.is_library = is_library;
        self.open.push(Open { groups: schedule(&file), file: Rc::new(file), path: input.path.clone(), next: 0 });
        Ok(id)
    }

    fn count_import(&mut self) -> Result<(), Problem> {
        self.imports += 1;
        if self.imports > self.program.options.limits.imports {
            return Err(FileError::TooManyFiles { most: self.program.options.limits.imports }.into());
        }
        // Parsing spends nothing, yet takes time and memory.
        Ok(self.program.kernel.budget().poll()?)
    }

    fn run(&mut self) {
        while let Some(top) = self.open.last_mut() {
            if top.next >= top.file.axioms_end {
                self.program.settle_assertions(top.file.id);
            }
            let Some(statement) = top.file.tree.statements.get(top.next) else {
                let finished = top.file.id;
                self.open.pop();
                if let Some(importer) = self.open.last() {
                    self.program.state.scope.import(importer.file.id, Ok(finished));
                }
                continue;
            };
            top.next += 1;
            // A statement that spends nothing still takes time and memory.
            if top.next % STATEMENTS_PER_POLL == 0
                && let Err(limit) = self.program.kernel.budget().poll()
            {
                self.program.diagnostics.mistakes.push(Problem::from(limit).at(statement.extent.span));
                return self.abandon();
            }
            if let StatementSyntax::Import(quoted) = statement.syntax {
                let written = top.file.string(quoted).replace('\\', "/");
                let (importer, path) = (top.file.id, top.path.parent().unwrap_or(Path::new("")).join(&written));
                self.import(importer, Target::library(&written).unwrap_or(Target::File(&Input::path(path))), quoted);
            } else if statement.is_rec {
                for Group { places, is_recursive } in top.groups.remove(&(top.next - 1)).unwrap_or_default() {
                    let extent = top.file.tree.statements[places[0]].extent.clone();
                    let elaborator = Elaborator::new(self.program, &top.file, &top.file.tree, extent);
                    if is_recursive {
                        elaborator.run_group(&places);
                    } else {
                        elaborator.run(places[0]);
                    }
                }
            } else {
                self.argument = Elaborator::new(self.program, &top.file, &top.file.tree, statement.extent.clone())
                    .run(top.next - 1);
            }
        }
    }

    /// Reads no further in any open file. Their assertions stay undecided, since an axiom may be among the rest.
    fn abandon(&mut self) {
        for open in self.open.drain(..) {
            self.program.state.scope.import(open.file.id, Err(without_file(Status::Incomplete)));
        }
    }

    fn import(&mut self, importer: FileId, target: Target, at: Span) {
        let depth = self.open.len();
        let mut imported = self.open(target, Some(at));
        if let Some(start) = self.open[..depth].iter().position(|open| Ok(open.file.id) == imported) {
            let cycle = self.open[start..].iter().chain([&self.open[start]]);
            let files = cycle.map(|open| open.path.display().to_string()).collect();
            self.program.diagnostics.mistakes.push(FileError::ImportCycle { files }.at(at));
            imported = Err(without_file(Status::Rejected));
        }
        if self.open.len() == depth {
            self.program.state.scope.import(importer, imported);
        }
    }
}
