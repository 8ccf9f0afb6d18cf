//! The library's entry point: the settings, and one call for each command.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::rc::Rc;

use crate::check::{Finding, Named, Opened, Report};
use crate::diagnostics::{Diagnostic, Problem};
use crate::elaborate::{LoadOptions, Loader, Program};
use crate::environment::Builtin;
use crate::rulesets::{BoardError, Constructor, Custom, Ruleset};
use crate::syntax::{Disk, Files, Input};
use crate::trusted::budget::{Budget, Limits, Watch};
use crate::trusted::certificate::Confirmation;
use crate::trusted::game::Convention;
use crate::trusted::kernel::Kernel;
use crate::{
    calculator, check, classroom, editor, export, games, models, normalize, pictures, playground, table, tutor,
};

/// Each thread keeps its own copy of every value, so more than this would only cost memory.
const MOST_JOBS: usize = 64;

/// Checks and normalizes .cgp files, and answers questions about games. It keeps no state from one call to the next.
pub struct Engine {
    pub(crate) files: Box<dyn Files>,
    pub(crate) limits: Limits,
    pub(crate) convention: Option<Convention>,
    jobs: NonZeroUsize,
    frees_memory: bool,
    pub(crate) watch: Option<Rc<dyn Watch>>,
    pub(crate) preludes: Vec<PathBuf>,
    pub(crate) builtins: Vec<Rc<Builtin>>,
}

impl Default for Engine {
    fn default() -> Self {
        Engine::new()
    }
}

impl Engine {
    /// An engine that reads from disk, within the default limits.
    pub fn new() -> Engine {
        Engine {
            files: Box::new(Disk),
            limits: Limits::default(),
            convention: None,
            jobs: NonZeroUsize::MIN,
            frees_memory: true,
            watch: None,
            preludes: Vec::new(),
            builtins: Builtin::all(),
        }
    }

    /// Reads inputs and imports from `files`.
    pub fn files(self, files: impl Files + 'static) -> Engine {
        Engine { files: Box::new(files), ..self }
    }

    /// Works within `limits`.
    pub fn limits(self, limits: Limits) -> Engine {
        Engine { limits: Limits { file_size: limits.file_size.min(Limits::LARGEST_FILE), ..limits }, ..self }
    }

    /// Plays by this convention. Without it, a file's own `convention` statement decides, or else play is normal.
    /// A file that states another is rejected.
    pub fn convention(self, convention: Convention) -> Engine {
        Engine { convention: Some(convention), ..self }
    }

    /// Uses up to this many threads for canonical forms, rather than one. Answers do not depend on it.
    pub fn jobs(self, jobs: NonZeroUsize) -> Engine {
        Engine { jobs, ..self }
    }

    /// Never frees the memory that a call works in. A process that exits after one call is quicker so.
    pub fn leaking(self) -> Engine {
        Engine { frees_memory: false, ..self }
    }

    /// Lets `watch` follow long work, and stop it.
    pub fn watch(self, watch: Rc<dyn Watch>) -> Engine {
        Engine { watch: Some(watch), ..self }
    }

    /// Brings a file's definitions into scope, as if every input imported it first.
    pub fn with(mut self, path: impl Into<PathBuf>) -> Engine {
        self.preludes.push(path.into());
        self
    }

    /// Makes `name("text")` a game: the position that `read` makes of the text. Its error is shown to the user.
    pub fn ruleset<R: Ruleset>(mut self, name: &str, read: impl Fn(&str) -> Result<R, String> + 'static) -> Engine {
        let parse = move |text: &str| read(text).map(Custom).map_err(BoardError::Illegal);
        self.builtins.push(Builtin::position(Constructor::board(name, "a position in double quotes", parse)));
        self
    }
}

/// The commands. Each is carried out in the folder of its feature.
impl Engine {
    /// Checks every proof and assertion of a file and of those that it imports. In a sheet of exercises, it warns of
    /// each valid answer that would not count.
    pub fn check(&self, input: &Input) -> Report {
        check::check(self, input)
    }

    /// Checks a file and, unless it has a mistake, eliminates its cuts. The kernel checks each normal form again.
    pub fn normalize(&self, input: &Input, options: &normalize::NormalizeOptions) -> Report {
        normalize::normalize(self, input, options)
    }

    /// Writes the proofs of a valid file for another checker. A diagnostic names each proof that is left out.
    pub fn export(&self, input: &Input, options: &export::ExportOptions) -> Finding<export::Exported> {
        export::export(self, input, options)
    }

    /// Confirms every proof of a certificate, or none. Only the kernel and the games have a say.
    pub fn verify(&self, input: &Input) -> Finding<Confirmation> {
        export::verify(self, input)
    }

    /// Answers a question. A proof that comes with the answer has passed the kernel; the rest is the solver's word.
    pub fn answer(&self, question: calculator::Question, options: &calculator::AnswerOptions) -> calculator::Answer {
        calculator::answer(self, question, options)
    }

    /// A store in which games can be built and asked about without text. `definitions` is a .cgp text, perhaps empty,
    /// whose games and families can be named there. It may state the convention.
    pub fn session(self, definitions: &str) -> Result<games::Session, games::GameFailure> {
        games::Session::new(Rc::new(self), definitions)
    }

    /// The values of a game in which names stand for numbers, along one axis or in a grid of two.
    pub fn tabulate(
        &self,
        game: &str,
        axes: &[table::Axis],
        options: &table::TabulateOptions,
    ) -> Finding<table::ValueTable> {
        table::tabulate(self, game, axes, options)
    }

    /// Help up to `level`, from 1 to 4, with each hole of a file, or of its proof `name`. A hole is no fault here.
    pub fn hint(&self, input: &Input, name: Option<&str>, level: u8) -> Finding<tutor::Hints> {
        tutor::hints(self, input, name, level)
    }

    /// Opens a proof, to play Right against it.
    pub fn play(&self, input: &Input, name: &str) -> Finding<tutor::Match> {
        tutor::play(self, input, name)
    }

    /// Opens a proof, to eliminate its cuts one rewrite at a time.
    pub fn steps(&self, input: &Input, name: &str, options: &tutor::StepOptions) -> Finding<tutor::Stepping> {
        tutor::steps(self, input, name, options)
    }

    /// Explains an equation `t = u`, or `t != u`, between the strategies of a file, by at most `most` rewrites.
    /// If it is false, the status is [`Status::Rejected`](crate::Status::Rejected).
    /// Only the built-in rules are used.
    pub fn why(
        &self,
        input: &Input,
        equation: &str,
        options: &tutor::StepOptions,
        most: usize,
    ) -> Finding<tutor::Explanation> {
        tutor::why(self, input, equation, options, most)
    }

    /// Draws a proof as a derivation or as a game tree. It may have holes, but no mistake.
    ///
    /// Here and in the other calls that take one proof, `name` may be a term. Here it may also be the name of a game.
    pub fn tree(&self, input: &Input, name: &str, options: &pictures::TreeOptions) -> Finding<pictures::Drawing> {
        pictures::tree(self, input, name, options)
    }

    /// Draws a game, written as in a .cgp file, with both players' moves. The options' `view` and `expand` have no say.
    pub fn game_tree(&self, game: &str, options: &pictures::TreeOptions) -> Finding<pictures::Drawing> {
        pictures::game_tree(self, game, options)
    }

    /// Draws each rule for cuts as two derivations. Without a rules file, they are the built-in ones.
    pub fn rule_trees(
        &self,
        rules: Option<&Input>,
        format: pictures::PictureFormat,
        fragment: bool,
    ) -> Finding<pictures::Drawing> {
        pictures::rule_trees(self, rules, format, fragment)
    }

    /// Normalizes one proof in an e-graph of its own, and draws that.
    pub fn egraph(&self, input: &Input, name: &str, options: &pictures::EGraphOptions) -> Finding<pictures::Drawing> {
        pictures::egraph(self, input, name, options)
    }

    /// Reads a teacher's file, which may have holes but no mistakes.
    pub fn sheet(&self, input: &Input) -> Result<classroom::Sheet, classroom::SheetError> {
        classroom::sheet(self, input)
    }

    /// Reads a student's file. It may import what the sheet imports, and what is in its own folder and is neither
    /// the teacher's nor another student's. `class` has the files of all the submissions.
    pub fn submission(&self, sheet: &classroom::Sheet, input: &Input, class: &[PathBuf]) -> classroom::Submission {
        classroom::submission(self, sheet, input, class)
    }

    /// Reads the work of the student at this place of [`Download::students`](classroom::Download::students), and
    /// chooses the file to mark. It may import what the sheet imports, and the student's own files.
    #[cfg(not(target_family = "wasm"))]
    pub fn handed_in(
        &self,
        sheet: &classroom::Sheet,
        download: &mut classroom::Download,
        student: usize,
    ) -> classroom::Submission {
        classroom::handed_in(self, sheet, download, student)
    }

    /// The sheet for students: a teacher's file with a hole for each solution, and its hints at the end.
    pub fn handout(&self, input: &Input) -> Result<classroom::Handout, classroom::SheetError> {
        classroom::checked_handout(self, input)
    }

    /// Reads a student's copy of a sheet both as the sheet and as the submission, unless it has no exercises.
    pub fn own_copy(&self, input: &Input) -> Option<(classroom::Sheet, classroom::Submission)> {
        classroom::own_copy(self, input)
    }

    /// The full diagnostics of a submission's answer to one exercise, and of what that uses.
    pub fn feedback(&self, exercise: &classroom::Exercise, submission: &classroom::Submission) -> Vec<Diagnostic> {
        classroom::diagnostics(self, exercise, submission)
    }

    /// Marks a submission's answer to one exercise. Only what that answer depends on is checked, and the limits
    /// and the watch are for it alone.
    pub fn mark(&self, exercise: &classroom::Exercise, submission: &classroom::Submission) -> classroom::Mark {
        classroom::mark(self, exercise, submission)
    }

    /// The built-in model with this name, such as `day(2)` or `product(outcome, sets)`.
    /// [`MODELS`](crate::models::MODELS) lists them.
    pub fn model(&self, name: &str) -> Finding<models::Model> {
        models::model(self, name)
    }

    /// The order, cross-arrows and diproducts of a built-in model.
    pub fn table(&self, model: &str, options: &models::TableOptions) -> Finding<models::Table> {
        models::table(self, model, options)
    }

    /// [`Engine::interpret`] in the built-in model of this name. `values` has the text of each generator's value.
    pub fn eval(
        &self,
        input: &Input,
        name: &str,
        model: &str,
        values: &[(String, String)],
    ) -> Finding<models::Evaluation> {
        models::eval(self, input, name, model, values)
    }

    /// The image of a game, written as in a .cgp file, in the built-in model of this name.
    pub fn eval_game(&self, game: &str, model: &str) -> Finding<models::Evaluation> {
        models::eval_game(self, game, model)
    }

    /// The image of a file's game or proof, under the one functor into `model` that extends `valuation`.
    ///
    /// Every generator of the file needs a value, and the values must satisfy its axioms. Each cut becomes one of the
    /// model's compositions. Sums and negatives are played out first, and are refused where they are formal.
    pub fn interpret<C: models::GameCategory + ?Sized>(
        &self,
        input: &Input,
        name: &str,
        model: &C,
        valuation: &impl models::Valuation<C>,
    ) -> Finding<models::Image<C::Object, C::Arrow, C::Cross>> {
        models::interpret(self, input, name, model, valuation)
    }

    /// The tensor of Proposition 4.15, which is not the sum where there are atoms. A game's name stands for its identity.
    pub fn tensor(&self, input: &Input, names: [&str; 2], ascii: bool) -> Finding<models::Tensored> {
        models::tensor(self, input, names, ascii)
    }

    /// Applies a functor of Proposition 5.2 to the category that a file's atoms, assumptions and axioms present.
    ///
    /// For the two adjoints, a cross-arrow goes from an opponent's atom to a player's. An atom that this leaves open
    /// is the opponent's, unless arrows connect it with one of `players`.
    pub fn adjoint(
        &self,
        input: &Input,
        functor: models::Adjoint,
        players: &[String],
    ) -> Finding<models::Presentation> {
        models::adjoint(self, input, functor, players)
    }

    /// Lists up to `most` idempotents on a game, each of which has been split. At a limit, it gives those found so far.
    pub fn idempotents(&self, game: &str, most: usize, ascii: bool) -> Finding<models::Idempotents> {
        models::idempotents(self, game, most, ascii)
    }

    /// Splits a proof that is an idempotent.
    pub fn split(&self, input: &Input, name: &str, ascii: bool) -> Finding<models::Split> {
        models::split(self, input, name, ascii)
    }

    /// Finds the cycle of an endomorphism's powers, its least central retractive inverse, and its idempotent.
    pub fn retract(&self, input: &Input, name: &str, ascii: bool) -> Finding<models::Retraction> {
        models::retract(self, input, name, ascii)
    }

    /// Parses a file and its imports. A statement with a syntax error still gives its name.
    pub fn outline(&self, input: &Input) -> editor::Outline {
        editor::outline(self, input)
    }

    /// Checks a file and its imports, and keeps what was found out about each of its terms and games.
    pub fn analyze(&self, input: &Input) -> editor::Analysis<'_> {
        editor::analyze(self, input)
    }

    /// Lays a file out, unless it has a syntax error. Its imports are not read, and its proofs are not checked.
    ///
    /// The result is read back first. It must have the same statements, tokens and comments, and format to itself.
    /// If it did not, there would be no result and no diagnostic, and the status would be
    /// [`Status::Error`](crate::Status::Error).
    pub fn format(&self, input: &Input, spelling: editor::Spelling) -> Finding<editor::Formatted> {
        editor::format(self, input, spelling, editor::Moves::AsWritten)
    }

    /// The same, but each move and reply that goes by its index now goes by the game that it leads to, or on a board
    /// by its name. The file is checked before and after, so it must be valid, apart from holes.
    pub fn format_by_form(&self, input: &Input, spelling: editor::Spelling) -> Finding<editor::Formatted> {
        editor::format(self, input, spelling, editor::Moves::ByForm)
    }

    /// The holes of a file, each with the terms that could take its place. It searches for nothing.
    pub fn goals(&self, input: &Input) -> Finding<playground::Goals> {
        playground::goals(self, input)
    }

    /// Small instances of a file's valid theorems, and the false sequents behind its mistakes, as terms to play.
    pub fn examples(&self, input: &Input) -> Finding<playground::Examples> {
        playground::examples(self, input)
    }

    /// The statements of a file that define games, and the convention that it states. Nothing is checked.
    pub fn definitions(&self, input: &Input) -> Finding<playground::Definitions> {
        playground::definitions(self, input)
    }

    /// Up to `max_nodes` nodes of a proof as it is written, with a handle on each of its holes.
    pub fn derivation(&self, input: &Input, name: &str, max_nodes: usize) -> Finding<playground::Derivation> {
        playground::derivation(self, input, name, max_nodes)
    }
}

/// What the features ask of the settings.
impl Engine {
    pub(crate) fn program(&self) -> Program {
        self.program_in(Rc::new(Kernel::new(Rc::new(Budget::new(&self.limits, self.watch.clone())))))
    }

    /// A program whose games and terms go into this kernel, so that they can be compared with another program's.
    pub(crate) fn program_in(&self, kernel: Rc<Kernel>) -> Program {
        let mut program =
            Program::new(kernel, self.builtins.clone(), LoadOptions::new(self.limits.clone(), self.convention));
        program.scratch.solver.jobs = self.jobs.get().min(MOST_JOBS);
        program
    }

    pub(crate) fn dispose(&self, program: Program) {
        if !self.frees_memory {
            std::mem::forget(program);
        }
    }

    pub(crate) fn load(&self, input: &Input) -> Program {
        self.load_into(self.program(), input)
    }

    pub(crate) fn load_into(&self, mut program: Program, input: &Input) -> Program {
        Loader::new(&mut program, &*self.files, &self.preludes).file(input);
        classroom::limit_advice(&mut program);
        program
    }

    /// Adds the warnings of a sheet of exercises, if the loaded file is one.
    pub(crate) fn review(&self, program: &mut Program) {
        classroom::review(self, program);
    }

    pub(crate) fn conclude<T>(&self, mut program: Program, result: Option<T>) -> Finding<T> {
        let finding = Finding::new(&mut program, result);
        self.dispose(program);
        finding
    }

    /// Loads a file and runs `work` on one of its proofs. `work` gives `None` where the proof's mistakes say why.
    pub(crate) fn examine<T>(
        &self,
        input: &Input,
        name: &str,
        work: impl FnOnce(&mut Program, &Named) -> Result<Option<T>, Problem>,
    ) -> Finding<T> {
        check::examine(self, self.load(input), name, work)
    }

    /// The same, but the file stays loaded for more work.
    pub(crate) fn open<T>(
        &self,
        input: &Input,
        name: &str,
        work: impl FnOnce(&mut Program, &Named) -> Result<Option<T>, Problem>,
    ) -> Finding<(Opened, T)> {
        check::open(self, self.load(input), name, work)
    }
}
