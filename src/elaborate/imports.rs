//! Elaborates a file statement by statement, and each file that it imports where the import stands.

use std::io;
use std::path::PathBuf;
use std::rc::Rc;

use super::errors::files::FileError;
use super::file::File;
use super::program::Program;
use super::schedule::{Group, Kind, Schedule};
use super::statement::{Argument, Elaborator, Local};
use super::warnings::misreadings;
use crate::diagnostics::{Explain, Problem};
use crate::environment::{DefId, Defect, Expr, ExprId, Status};
use crate::syntax::imports::{FileReader, Import, ImportGraph, NewFile, Reached, imports_in};
use crate::syntax::tree::StatementSyntax;
use crate::syntax::{self, Content, FileId, Files, Input, Span, SyntaxErrorKind};

const STATEMENTS_PER_POLL: usize = 4096;

/// A file whose statements are being elaborated.
struct OpenFile {
    file: Rc<File>,
    next: usize,
    schedule: Schedule,
}

pub struct Loader<'a> {
    /// For a file that could not be read, it has the defect of the statements that need it.
    graph: ImportGraph<'a, FileId, Defect>,
    stack: FileStack<'a>,
    /// The preludes that are still to be read. They wait for the main file's convention.
    with: &'a [PathBuf],
    preludes: Vec<Result<FileId, Defect>>,
    /// What the last statement gave, if it was an argument.
    argument: Option<Argument>,
    /// The names that are parameters in the argument that is being read.
    parameters: Vec<Rc<str>>,
}

/// The open files, each above the one that imports it.
struct FileStack<'a> {
    program: &'a mut Program,
    files: &'a dyn Files,
    open: Vec<OpenFile>,
    /// How many files have been imported.
    imports: u64,
    /// The identity of the file whose convention holds for all the others.
    main: Option<PathBuf>,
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

/// The defect of a statement that needs a name from a file that was not read, for a reason with this status.
fn without_file(status: Status) -> Defect {
    if status == Status::Incomplete { Defect::Incomplete(None) } else { Defect::Blocked(None) }
}

impl FileReader for FileStack<'_> {
    type File = FileId;
    type Error = Defect;

    fn admit(&mut self, file: &NewFile) -> Result<(), Defect> {
        let Some(import) = file.named_at else { return Ok(()) };
        self.count_import().map_err(|problem| {
            self.program.diagnostics.mistakes.push(problem.at(import));
            without_file(Status::Incomplete)
        })
    }

    fn read(&mut self, new: &NewFile) -> Result<(FileId, Vec<Import>), Defect> {
        let mut file = self.parse(new.input, Content::Statements, new.named_at)?;
        if new.module.is_some() {
            file.is_library = true;
            self.program.env.library_files.insert(file.id);
        }
        let is_main = self.main.as_deref() == Some(new.identity);
        let demanded = if is_main { self.program.options.convention } else { None };
        let stated = file.read_convention(demanded, &mut self.program.diagnostics.mistakes);
        if is_main && let Some(convention) = stated {
            self.program.kernel.adopt(convention);
        }
        // With no main file and no flag, nothing else tells the user which convention holds.
        if new.named_at.is_none() && self.main.is_none() && self.program.options.convention.is_none() {
            let warning = file.unused_convention(self.program.convention());
            self.program.diagnostics.mistakes.extend(warning);
        }
        let imports = imports_in(&file.tree, &self.program.sources.get(file.id).text);
        Ok((self.push(file), imports))
    }
}

impl FileStack<'_> {
    fn parse(&mut self, input: &Input, content: Content, named_at: Option<Span>) -> Result<File, Defect> {
        let id = self.program.read(self.files, input, named_at).map_err(without_file)?;
        let text = self.program.sources.get(id).text.clone();
        let (tree, errors) = match content {
            Content::Statements if self.program.scratch.solver.jobs > 1 => syntax::parse_in_halves(id, &text),
            _ => syntax::parse(id, &text, content),
        };
        Ok(File::new(id, text, tree, errors))
    }

    fn push(&mut self, file: File) -> FileId {
        let id = file.id;
        self.program.state.scope.open(id);
        self.open.push(OpenFile { schedule: Schedule::new(&file), file: Rc::new(file), next: 0 });
        id
    }

    fn count_import(&mut self) -> Result<(), Problem> {
        self.imports += 1;
        if self.imports > self.program.options.limits.imports {
            return Err(FileError::TooManyFiles { most: self.program.options.limits.imports }.into());
        }
        // Parsing spends nothing, yet takes time and memory.
        Ok(self.program.kernel.budget().poll()?)
    }
}

impl<'a> Loader<'a> {
    /// The definitions in the files of `with` are in scope for all that is loaded.
    pub fn new(program: &'a mut Program, files: &'a dyn Files, with: &'a [PathBuf]) -> Self {
        let stack = FileStack { program, files, open: Vec::new(), imports: 0, main: None };
        Loader {
            graph: ImportGraph::new(files),
            stack,
            with,
            preludes: Vec::new(),
            argument: None,
            parameters: Vec::new(),
        }
    }

    fn read_preludes(&mut self) {
        for path in std::mem::take(&mut self.with) {
            let prelude = self.graph.add_prelude(&mut self.stack, path);
            self.preludes.push(prelude.map(|reached| reached.file()));
            self.run();
        }
    }

    /// Whether what is read from now on may be `onside & offside`.
    pub fn allow_sides(&mut self, allowed: bool) {
        self.read_preludes();
        self.stack.program.options.values_only = allowed;
    }

    /// Loads the main file. Its definitions are in scope for the arguments that follow.
    pub fn file(&mut self, input: &Input) {
        self.stack.main = Some(self.stack.files.identify(&input.path));
        if !self.with.is_empty() {
            self.stack.program.foresee_convention(self.stack.files, input);
        }
        self.read_preludes();
        let main = self.graph.add(&mut self.stack, input).ok().map(|reached| reached.file());
        if let Some(main) = main {
            self.run_with_preludes(main);
            self.preludes.push(Ok(main));
        }
        self.stack.program.env.main_file = main;
    }

    /// A game, a sequent or an equation, unless it has a mistake.
    pub fn argument(&mut self, input: &Input, content: Content) -> Option<Argument> {
        self.read_preludes();
        let file = self.stack.parse(input, content, None).ok()?;
        let file = self.stack.push(file);
        self.run_with_preludes(file);
        self.argument.take()
    }

    /// The same for what a person typed, with warnings where it may be read otherwise than it was meant.
    pub fn argument_with_warnings(&mut self, input: &Input, content: Content) -> Option<Argument> {
        let argument = self.argument(input, content)?;
        let program = &mut *self.stack.program;
        // An argument imports nothing, so it is the last file that was read.
        let file = program.sources.last();
        let warnings = misreadings(file, &program.sources.get(file).text, &program.state.products);
        program.diagnostics.mistakes.extend(warnings);
        Some(argument)
    }

    /// Defines a term as a proof, whose name is its text. The term sees the names that the main file does.
    pub fn term(&mut self, text: &str) -> Option<DefId> {
        let main = self.stack.program.main_file?;
        self.preludes.push(Ok(main));
        let id = DefId(self.stack.program.definitions.len() as u32);
        self.argument(&Input::text("<proof>", text), Content::Term);
        self.stack.program.definitions.get(id.0 as usize).map(|_| id)
    }

    /// A game that sees the names that the main file does.
    pub fn game_below(&mut self, input: &Input) -> Option<ExprId> {
        self.preludes.extend(self.stack.program.main_file.map(Ok));
        self.argument_with_warnings(input, Content::Game)?.games().first().copied()
    }

    /// Checks more statements, which see the names that the main file does.
    pub fn statements_below(&mut self, text: &str) {
        self.preludes.extend(self.stack.program.main_file.map(Ok));
        self.argument(&Input::text("<output>", text), Content::Statements);
    }

    /// A game in which these names are parameters, as in the body of a `game` statement.
    pub fn argument_with_parameters(&mut self, input: &Input, names: &[Rc<str>]) -> Option<ExprId> {
        self.read_preludes();
        self.parameters = names.to_vec();
        let argument = self.argument_with_warnings(input, Content::Game);
        self.parameters.clear();
        argument?.games().first().copied()
    }

    fn run_with_preludes(&mut self, file: FileId) {
        for &prelude in &self.preludes {
            self.stack.program.state.scope.import(file, prelude);
        }
        self.run();
    }

    fn run(&mut self) {
        while let Some(top) = self.stack.open.last_mut() {
            if top.next >= top.file.axioms_end {
                self.stack.program.settle_assertions(top.file.id);
            }
            let Some(statement) = top.file.tree.statements.get(top.next) else {
                let finished = top.file.id;
                self.stack.program.keep_verbatim(&top.file);
                self.stack.open.pop();
                if let Some(importer) = self.stack.open.last() {
                    self.stack.program.state.scope.import(importer.file.id, Ok(finished));
                }
                continue;
            };
            top.next += 1;
            // A statement that spends nothing still takes time and memory.
            if top.next % STATEMENTS_PER_POLL == 0
                && let Err(limit) = self.stack.program.kernel.budget().poll()
            {
                self.stack.program.diagnostics.mistakes.push(Problem::from(limit).at(statement.extent.span));
                return self.abandon();
            }
            if let StatementSyntax::Import(quoted) = statement.syntax {
                let importer = top.file.id;
                self.import(importer, quoted);
            } else if top.schedule.holds(statement) {
                for Group { places, kind } in top.schedule.take(top.next - 1) {
                    let extent = top.file.tree.statements[places[0]].extent.clone();
                    let elaborator = Elaborator::new(self.stack.program, &top.file, &top.file.tree, extent);
                    match kind {
                        Kind::Plain => drop(elaborator.run(places[0])),
                        Kind::Family => elaborator.run_families(&places),
                        Kind::RecGame | Kind::RecProof => elaborator.run_group(&places),
                        Kind::Theorem => elaborator.run_theorems(&places),
                    }
                }
            } else {
                let mut elaborator =
                    Elaborator::new(self.stack.program, &top.file, &top.file.tree, statement.extent.clone());
                for (index, name) in (0..).zip(&self.parameters) {
                    let parameter = elaborator.program.expressions.push(Expr::Parameter(index), None);
                    elaborator.locals.insert(name.clone(), (statement.extent.span, Local::Game(parameter)));
                }
                self.argument = elaborator.run(top.next - 1);
            }
        }
    }

    /// Reads no further in any open file. Their assertions stay undecided, since an axiom may be among the rest.
    fn abandon(&mut self) {
        for open in self.stack.open.drain(..) {
            self.stack.program.state.scope.import(open.file.id, Err(without_file(Status::Incomplete)));
        }
    }

    fn import(&mut self, importer: FileId, at: Span) {
        let reached = self.graph.follow_next(&mut self.stack, importer).expect("imports are followed in their order");
        let imported = match reached {
            // It is on the stack now, and comes into scope once it is finished.
            Ok(Reached::New(_)) => return,
            Ok(Reached::Known(file)) => match self.graph.cycle(importer, file) {
                None => Ok(file),
                Some(cycle) => {
                    let files = cycle.iter().map(|path| path.display().to_string()).collect();
                    self.stack.program.diagnostics.mistakes.push(FileError::ImportCycle { files }.at(at));
                    Err(without_file(Status::Rejected))
                }
            },
            Err(defect) => Err(defect),
        };
        self.stack.program.state.scope.import(importer, imported);
    }
}
