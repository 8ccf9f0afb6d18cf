//! Finds what a command is about, and turns what goes wrong with it into a mistake.

use std::rc::Rc;

use super::categories::{Cause, FunctorError, ModelProblem, Refusal, Strategy, Tools, Unsuitable};
use crate::check::{Finding, Named, find_proof};
use crate::diagnostics::{Mistake, Problem};
use crate::elaborate::{Argument, ExpressionError, Loader, Program};
use crate::engine::Engine;
use crate::environment::{DefId, ExprId, Meaning, Proof, Status};
use crate::syntax::{Content, Input, normalized};
use crate::trusted::game::{GameError, GameId, Undefined};
use crate::trusted::kernel::Kind;

pub fn tools(program: &mut Program) -> Tools<'_> {
    Tools { kernel: &program.kernel, normalizer: &mut program.scratch.normalizer, solver: &mut program.scratch.solver }
}

impl From<Unsuitable> for Problem {
    fn from(reason: Unsuitable) -> Problem {
        ModelProblem::Unsuitable(reason).into()
    }
}

pub fn refused(name: Option<&Rc<str>>, refusal: Refusal) -> Problem {
    match refusal.0 {
        Cause::Game(limit) => limit.into(),
        _ => ModelProblem::Refused { name: name.cloned(), refusal }.into(),
    }
}

impl From<Refusal> for Problem {
    fn from(refusal: Refusal) -> Problem {
        refused(None, refusal)
    }
}

impl From<FunctorError> for Problem {
    fn from(stuck: FunctorError) -> Problem {
        match stuck {
            FunctorError::Refused(refusal) => refusal.into(),
            FunctorError::Game(game) => ModelProblem::FormalGame(game).into(),
            FunctorError::Term(term) => ModelProblem::FormalTerm(term).into(),
            FunctorError::Failed(failure) => failure.into(),
        }
    }
}

/// A valid definition that a command was asked about.
pub enum Subject {
    Game(GameId),
    Proof(Rc<Proof>, Strategy),
}

impl Subject {
    /// A game without parameters, or a proof. If there is none, the program's mistakes say why.
    pub fn find(program: &mut Program, name: &str) -> Option<(DefId, Subject)> {
        let name = normalized(name);
        let game =
            program.defined().filter(|(_, definition)| *definition.name == *name).find_map(|(id, definition)| {
                let Meaning::Game { parameters, body } = &definition.meaning else { return None };
                Some((id, program.expressions[*body].value.filter(|_| parameters.is_empty())?))
            });
        let Some((id, game)) = game else {
            let named = find_proof(program, &name)?;
            return Some((named.id, Subject::Proof(named.proof.clone(), valid_strategy(program, &named)?)));
        };
        program.diagnostics.overlook_holes();
        is_short(program, id, program.kernel.games().has_loops(game)).then_some((id, Subject::Game(game)))
    }
}

/// The functor from games is defined by induction, so it has no value at a loop. That is reported here.
fn is_short(program: &mut Program, id: DefId, has_loops: bool) -> bool {
    if has_loops {
        let mistake = Problem::from(GameError::Undefined(Undefined::NotShort)).at(program[id].span);
        program.diagnostics.mistakes.push(mistake);
    }
    !has_loops
}

pub fn valid_strategy(program: &mut Program, named: &Named) -> Option<Strategy> {
    let (term, sequent) = (named.proof.term.filter(|_| program.is_valid(named.id))?, named.proof.statement.sequent);
    let has_loops = sequent.has_loops(program.kernel.games()) || program.kernel.terms().contents(term).circular;
    is_short(program, named.id, has_loops).then_some(Strategy { term, sequent })
}

/// The normal form of a proof, which must be an arrow without parameters.
pub fn closed_arrow(program: &mut Program, proof: &Proof, strategy: Strategy) -> Result<Strategy, Problem> {
    if proof.is_lemma() {
        return Err(Unsuitable::Lemma.into());
    } else if strategy.sequent.kind == Kind::Cross {
        return Err(Unsuitable::CrossArrow.into());
    }
    Ok(tools(program).normal(strategy)?)
}

/// Whether the convention is misère, which is then recorded as a mistake.
pub fn refuses_misere(program: &mut Program) -> bool {
    let verdict = program.expect_normal_play("the theory of models and idempotents");
    reported(program, verdict.map_err(|problem| problem.at(None))).is_none()
}

/// The result, or else `None` once its mistake is recorded.
pub fn reported<T>(program: &mut Program, result: Result<T, impl Into<Box<Mistake>>>) -> Option<T> {
    result.map_err(|mistake| program.diagnostics.mistakes.push(*mistake.into())).ok()
}

/// Runs `work` on a game from the command line, which may hold no atom.
pub(super) fn on_game<T>(
    engine: &Engine,
    text: &str,
    work: impl FnOnce(&mut Program, ExprId, GameId) -> Result<Option<T>, Problem>,
) -> Finding<T> {
    let mut program = engine.program();
    let argument = Loader::new(&mut program, &*engine.files, &engine.preludes)
        .argument(&Input::text("<game>", text), Content::Game);
    program.diagnostics.overlook_holes();
    let result = match argument.filter(|_| !refuses_misere(&mut program) && program.status() == Status::Valid) {
        Some(Argument::Game(written)) => match program.expressions[written].value {
            Some(game) if program.kernel.games().has_atom(game) => Err(ExpressionError::NoValue(game).into()),
            Some(game) if program.kernel.games().has_loops(game) => {
                Err(GameError::Undefined(Undefined::NotShort).into())
            }
            game => game.map_or(Ok(None), |game| work(&mut program, written, game)),
        },
        _ => Ok(None),
    };
    let result = reported(&mut program, result.map_err(|problem| problem.at(None))).flatten();
    engine.conclude(program, result)
}
