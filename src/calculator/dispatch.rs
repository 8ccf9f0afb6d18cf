//! Sends each question to the code that answers it.

use super::question::{Answer, AnswerOptions, Question};
use super::read::{Read, Sides};
use crate::diagnostics::{Problem, Wording};
use crate::elaborate::{FileError, Program};
use crate::engine::Engine;
use crate::environment::{Expr, ExprId, Spelled};
use crate::syntax::one_line;
use crate::trusted::game::{GameError, GameId, Undefined};
use crate::trusted::kernel::{Kind, Sequent};

/// One question's work in progress.
pub(crate) struct Calculator<'a> {
    pub engine: &'a Engine,
    pub program: &'a mut Program,
    pub options: &'a AnswerOptions,
    pub answer: &'a mut Answer,
}

pub fn answer(engine: &Engine, question: Question, options: &AnswerOptions) -> Answer {
    let mut program = engine.program();
    let mut answer = Answer::empty();
    let mut calculator = Calculator { engine, program: &mut program, options, answer: &mut answer };
    if let Err(problem) = calculator.dispatch(question) {
        program.diagnostics.mistakes.push(problem.at(None));
    }
    answer.games = match question {
        Question::Compare(first, second) => vec![one_line(first), one_line(second)],
        Question::Canon(game) => vec![one_line(game)],
        _ => Vec::new(),
    };
    answer.status = program.status();
    answer.diagnostics = program.take_diagnostics(options.ascii);
    engine.dispose(program);
    answer
}

impl Calculator<'_> {
    /// No arm is a wildcard, so a new question or a new kind of play does not compile until it is handled.
    #[deny(clippy::wildcard_enum_match_arm, clippy::match_wildcard_for_single_variants)]
    fn dispatch(&mut self, question: Question) -> Result<(), Problem> {
        // `onside & offside` has no moves for a proof to be about.
        let sides_unless_proof = if self.options.proof { Sides::Refused } else { Sides::Allowed };
        match question {
            Question::Compare(first, second) => match self.read_two_games(first, second, sides_unless_proof)? {
                Read::Finite([first, second]) | Read::Loopy([first, second]) => self.compare(first, second),
                Read::Misere([first, second]) => self.misere_compare(first, second),
                Read::Mistake => Ok(()),
            },
            Question::Outcome(text) => {
                self.read_one_game(text, sides_unless_proof).and_then(|read| self.outcome_of(read))
            }
            Question::Canon(text) => self.read_one_game(text, sides_unless_proof).and_then(|read| self.canon_of(read)),
            Question::Grundy(text) => self.read_one_game(text, Sides::Refused).and_then(|read| self.grundy_of(read)),
            Question::Invertible(text) => match self.read_one_game(text, Sides::Refused)? {
                Read::Finite(game) | Read::Misere(game) => self.invertible(game),
                Read::Loopy(_) => Err(GameError::Undefined(Undefined::NotShort).into()),
                Read::Mistake => Ok(()),
            },
            Question::Prove(text) => match self.read_claim(text)? {
                Read::Finite(claim) | Read::Misere(claim) => self.prove(claim),
                Read::Loopy(claim) => self.prove_loopy(claim),
                Read::Mistake => Ok(()),
            },
            Question::Count(text) => match self.read_claim(text)? {
                Read::Finite(claim) | Read::Misere(claim) => self.count(claim),
                Read::Loopy(claim) => self.loopy_count(claim),
                Read::Mistake => Ok(()),
            },
        }
    }

    pub fn outcome_of(&mut self, read: Read<ExprId>) -> Result<(), Problem> {
        match read {
            Read::Finite(game) => self.outcome(game),
            Read::Loopy(game) => self.loopy_outcome(game),
            Read::Misere(game) => self.misere_outcome(game),
            Read::Mistake => Ok(()),
        }
    }

    pub fn canon_of(&mut self, read: Read<ExprId>) -> Result<(), Problem> {
        match read {
            Read::Finite(game) => self.canon(game),
            Read::Loopy(game) => self.loopy_canon(game),
            Read::Misere(game) => self.misere_canon(game),
            Read::Mistake => Ok(()),
        }
    }

    pub fn grundy_of(&mut self, read: Read<ExprId>) -> Result<(), Problem> {
        match read {
            Read::Finite(game) => self.grundy(game),
            Read::Loopy(game) => self.loopy_grundy(game),
            Read::Misere(_) => Err(FileError::NormalPlayOnly("a Grundy value").into()),
            Read::Mistake => Ok(()),
        }
    }

    pub fn game(&self, expression: ExprId) -> GameId {
        self.program.expressions[expression].value.expect("only a family's body has parameters")
    }

    /// An expression that is written as this form.
    pub fn spell(&mut self, game: GameId) -> ExprId {
        self.program.expressions.push(Expr::Value, Some(game))
    }

    pub fn sequent(&self, kind: Kind, games: [ExprId; 2]) -> Spelled {
        Spelled::new(Sequent { kind, source: self.game(games[0]), target: self.game(games[1]) }, games)
    }

    pub fn holds(&mut self, goal: Sequent) -> Result<bool, GameError> {
        self.program.scratch.solver.holds(self.program.kernel.games(), goal)
    }

    /// For messages and comments, which echo the games as the question spells them.
    pub fn wording(&self) -> Wording<'_> {
        let wording = Wording::new(self.program, self.options.ascii);
        match self.program.diagnostics.asked {
            Some(games) => wording.echoing(games),
            None => wording,
        }
    }

    /// For the positions in an answer's fields, which a program may compare.
    pub fn field_wording(&self) -> Wording<'_> {
        if self.options.as_spelled { self.wording() } else { Wording::new(self.program, self.options.ascii) }
    }
}
