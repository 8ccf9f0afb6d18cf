//! Where games live, with all that has been worked out about them.

use std::cell::RefCell;
use std::rc::Rc;

use super::copy::copied;
use super::{Game, GameFailure};
use crate::diagnostics::{Diagnostic, Problem};
use crate::elaborate::{ExpressionError, Loader, Program};
use crate::engine::Engine;
use crate::environment::Status;
use crate::solve::loopy::games_of_graph;
use crate::syntax::Input;
use crate::trusted::budget::Limits;
use crate::trusted::game::GameId;

/// A store of games. It remembers each value that it finds, and frees nothing until its last game is dropped.
///
/// Each call gets the full limits. A game of another session is copied into this one where it is needed.
#[derive(Clone)]
pub struct Session(Rc<Store>);

struct Store {
    engine: Rc<Engine>,
    definitions: String,
    program: RefCell<Program>,
    warnings: RefCell<Vec<Diagnostic>>,
}

pub(super) fn misuse(usage: impl Into<String>) -> Problem {
    ExpressionError::Misuse(usage.into()).into()
}

impl Session {
    pub(crate) fn new(engine: Rc<Engine>, definitions: &str) -> Result<Session, GameFailure> {
        let (program, warnings) = (RefCell::new(engine.program()), RefCell::default());
        let session = Session(Rc::new(Store { engine, definitions: definitions.to_owned(), program, warnings }));
        session.run(|engine, program| {
            Loader::new(program, &*engine.files, &engine.preludes).file(&Input::text("<definitions>", definitions));
            program.diagnostics.overlook_holes();
            // `onside & offside` may be asked about, though it has no moves.
            program.options.values_only = true;
            Ok(Some(()))
        })?;
        Ok(session)
    }

    /// `work` gives `None` where it has recorded a mistake.
    pub(super) fn run<T>(
        &self,
        work: impl FnOnce(&Engine, &mut Program) -> Result<Option<T>, Problem>,
    ) -> Result<T, GameFailure> {
        let program = &mut *self.0.program.borrow_mut();
        program.kernel.budget().refill(&program.options.limits);
        let result = work(&self.0.engine, program).map_err(|problem| problem.at(None));
        let result = program.diagnostics.ok(result).flatten();
        let (status, diagnostics) = (program.status(), program.take_diagnostics(false));
        program.diagnostics.asked = None;
        match result.filter(|_| status == Status::Valid) {
            Some(result) => {
                self.0.warnings.borrow_mut().extend(diagnostics);
                Ok(result)
            }
            None => Err(GameFailure { status, diagnostics }),
        }
    }

    pub(super) fn handle(&self, form: GameId) -> Game {
        Game { session: self.clone(), form, is_canonical: false }
    }

    /// The form of a game in this session.
    pub(super) fn own(&self, game: &Game) -> Result<GameId, GameFailure> {
        if Rc::ptr_eq(&self.0, &game.session.0) {
            return Ok(game.form);
        }
        let other = game.session.0.program.borrow();
        other.kernel.budget().refill(&other.options.limits);
        self.run(|_, program| match other.convention() == program.convention() {
            true => copied(other.kernel.games(), game.form, program.kernel.games()).map(Some),
            false => Err(misuse("these games are played under different conventions")),
        })
    }

    pub(super) fn all_own(&self, games: &[&Game]) -> Result<Vec<GameId>, GameFailure> {
        games.iter().map(|game| self.own(game)).collect()
    }

    /// The limits on work for the calls from now on.
    pub fn set_limits(&self, limits: &Limits) {
        self.0.program.borrow_mut().options.limits = limits.clone();
    }

    /// The warnings of the calls since the last such call, as for a game that may be read otherwise than it was meant.
    pub fn take_warnings(&self) -> Vec<Diagnostic> {
        self.0.warnings.take()
    }

    /// Reads a game as a .cgp file writes it, or as [`Game::text`] does.
    pub fn game(&self, text: &str) -> Result<Game, GameFailure> {
        if ["game ", "rec game "].iter().any(|keyword| text.trim_start().starts_with(keyword)) {
            let beside = Session::new(self.0.engine.clone(), &format!("{}\n{text}", self.0.definitions))?;
            return Ok(self.handle(self.own(&beside.game("value")?)?));
        }
        self.run(|engine, program| {
            let read = Loader::new(program, &*engine.files, &[]).game_below(&Input::text("<game>", text));
            match read.and_then(|expression| program.expressions[expression].value) {
                Some(form) if program.kernel.games().has_atom(form) => {
                    Err(ExpressionError::AskedAboutAtom(form).into())
                }
                form => Ok(form.map(|form| self.handle(form))),
            }
        })
    }

    /// The game with these options.
    pub fn braces(&self, left: &[&Game], right: &[&Game]) -> Result<Game, GameFailure> {
        let (left, right) = (self.all_own(left)?, self.all_own(right)?);
        self.run(|_, program| Ok(Some(self.handle(program.kernel.games().braces(&left, &right)?))))
    }

    /// The game at each position of a graph, given the positions that Left and that Right can move to from each.
    /// Play that never ends is a draw.
    pub fn graph(&self, moves: &[[Vec<u32>; 2]]) -> Result<Vec<Game>, GameFailure> {
        self.run(|_, program| {
            if let Some(beyond) = moves.iter().flatten().flatten().find(|&&to| to as usize >= moves.len()) {
                return Err(misuse(format!("a move leads to position {beyond}, and there are only {}", moves.len())));
            }
            let forms = games_of_graph(program.kernel.games(), moves.to_vec())?;
            Ok(Some(forms.into_iter().map(|form| self.handle(form)).collect()))
        })
    }

    /// What a built-in name, such as `cool` or `Tiny`, makes of some games.
    pub fn apply(&self, name: &str, arguments: &[&Game]) -> Result<Game, GameFailure> {
        let arguments = self.all_own(arguments)?;
        self.run(|_, program| {
            let builtin = program.builtin(name).ok_or_else(|| misuse(format!("there is no built-in `{name}`")))?;
            let form = builtin.apply(program.kernel.games(), &mut program.scratch.solver, None, &arguments)?;
            Ok(Some(Game { is_canonical: builtin.gives_a_value(), ..self.handle(form) }))
        })
    }
}
