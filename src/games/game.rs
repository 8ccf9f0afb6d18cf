//! A handle on one game.

use std::cmp::Ordering;
use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

use super::session::misuse;
use super::{GameFailure, Session};
use crate::calculator::{Answer, AnswerOptions, Calculator, Read, readable_text};
use crate::diagnostics::Problem;
use crate::elaborate::{ExpressionError, FileError, Program};
use crate::environment::Status;
use crate::pictures::{self, Drawing, PictureFormat, TreeOptions};
use crate::solve::ValueWriter;
use crate::solve::loopy::LoopyValue;
use crate::syntax::Relation;
use crate::trusted::game::{GameId, Literal, Loops, Player};

/// So much of a value's text goes into its fingerprint.
const BYTES_HASHED: usize = 200;

/// A game form in a [`Session`]. It is cheap to clone. Every answer about it but a proof is the solver's word.
#[derive(Clone)]
pub struct Game {
    pub(super) session: Session,
    pub(super) form: GameId,
    /// Whether it is to be written as a value is.
    pub(super) is_canonical: bool,
}

fn normal_play_only(program: &Program, subject: &'static str) -> Result<(), Problem> {
    if program.convention().is_misere() { Err(FileError::NormalPlayOnly(subject).into()) } else { Ok(()) }
}

fn expect_moves(program: &Program, form: GameId) -> Result<(), Problem> {
    match program.kernel.games().loops(form).has(Loops::SIDED) {
        true => Err(misuse("`onside & offside` is a value and has no moves; take its onside or its offside")),
        false => Ok(()),
    }
}

impl Game {
    /// The session that it is in.
    pub fn session(&self) -> &Session {
        &self.session
    }

    fn with<T>(&self, work: impl FnOnce(&mut Program) -> Result<T, Problem>) -> Result<T, GameFailure> {
        self.session.run(|_, program| work(program).map(Some))
    }

    fn ask<T>(
        &self,
        options: &AnswerOptions,
        work: impl FnOnce(&mut Calculator) -> Result<T, Problem>,
    ) -> Result<(Answer, T), GameFailure> {
        self.session.run(|engine, program| {
            let mut answer = Answer::empty();
            let result = work(&mut Calculator { engine, program, options, answer: &mut answer })?;
            Ok(Some((answer, result)))
        })
    }

    /// Text that [`Session::game`] reads as this form. A long one is `game` statements, of which one defines `value`.
    pub fn text(&self) -> Result<String, GameFailure> {
        Ok(self.ask(&AnswerOptions::default(), |calculator| readable_text(calculator, self.form, self.is_canonical))?.1)
    }

    /// The sum of two games.
    pub fn plus(&self, other: &Game) -> Result<Game, GameFailure> {
        let other = self.session.own(other)?;
        self.with(|program| Ok(self.session.handle(program.kernel.games().sum(&[self.form, other])?)))
    }

    /// The game with the players' parts exchanged.
    pub fn negative(&self) -> Result<Game, GameFailure> {
        self.with(|program| Ok(self.session.handle(program.kernel.games().negative(self.form)?)))
    }

    /// The games that a player can move to, in order.
    pub fn options(&self, player: Player) -> Result<Vec<Game>, GameFailure> {
        self.with(|program| {
            expect_moves(program, self.form)?;
            let is_canonical = self.is_canonical && !program.kernel.games().has_loops(self.form);
            let options = program.kernel.games().options(self.form, player)?;
            Ok(options.iter().map(|&form| Game { form, is_canonical, session: self.session.clone() }).collect())
        })
    }

    /// Its canonical form. That of a loopy game whose sides differ is `onside & offside`, which has no options.
    pub fn canonical(&self) -> Result<Game, GameFailure> {
        let form = self.with(|program| {
            let (games, solver) = (program.kernel.games(), &mut program.scratch.solver);
            if !games.has_loops(self.form) || games.convention().is_misere() {
                let canonical = program.builtin("canonical").expect("it is built in");
                return canonical.apply(games, &mut program.scratch.solver, None, &[self.form]);
            }
            let value = solver.loopy_value(games, self.form)?;
            match (value.form(games)?, value) {
                (Some(form), _) => Ok(form),
                (None, LoopyValue::Sides([Some(onside), Some(offside)])) => Ok(games.sided(onside.game, offside.game)?),
                (None, _) => Err(ExpressionError::without_form(value).into()),
            }
        })?;
        Ok(Game { form, is_canonical: true, session: self.session.clone() })
    }

    /// Whether this game is at most the other.
    pub fn at_most(&self, other: &Game) -> Result<bool, GameFailure> {
        let forms = [self.form, self.session.own(other)?];
        let holds = self.ask(&AnswerOptions::default(), |calculator| {
            let claim = calculator.claim_about(Relation::Arrow, forms)?.0;
            Ok(calculator.holds_under_both_readings(claim)?)
        });
        Ok(holds?.1)
    }

    /// `None` if the two are confused.
    pub fn compare(&self, other: &Game) -> Result<Option<Ordering>, GameFailure> {
        let other = self.session.handle(self.session.own(other)?);
        Ok(match (self.at_most(&other)?, other.at_most(self)?) {
            (true, true) => Some(Ordering::Equal),
            (true, false) => Some(Ordering::Less),
            (false, true) => Some(Ordering::Greater),
            (false, false) => None,
        })
    }

    /// A number that is the same for equal games, in any session.
    pub fn fingerprint(&self) -> Result<u64, GameFailure> {
        self.with(|program| {
            let (games, solver) = (program.kernel.games(), &mut program.scratch.solver);
            if games.convention().is_misere() {
                return Ok(FxBuildHasher.hash_one(solver.misere(games).outcome(self.form)?.letter()));
            }
            let form = if games.has_loops(self.form) {
                solver.loopy_value(games, self.form)?.form(games)?
            } else {
                Some(self.form)
            };
            // A stopper may be missed, so only a game without loops is known by its value.
            let Some(short) = form.filter(|&form| !games.has_loops(form)) else { return Ok(0) };
            let value = solver.value(games, short)?;
            Ok(FxBuildHasher.hash_one(ValueWriter::new(solver, true).clipped(value, BYTES_HASHED)?))
        })
    }

    /// What [`Question::Outcome`](crate::Question::Outcome) answers.
    pub fn outcome(&self, options: &AnswerOptions) -> Result<Answer, GameFailure> {
        Ok(self
            .ask(options, |calculator| calculator.read_form(self.form).and_then(|read| calculator.outcome_of(read)))?
            .0)
    }

    /// What [`Question::Canon`](crate::Question::Canon) answers: its value as text, with details or a thermograph.
    pub fn value(&self, options: &AnswerOptions) -> Result<Answer, GameFailure> {
        Ok(self
            .ask(options, |calculator| calculator.read_form(self.form).and_then(|read| calculator.canon_of(read)))?
            .0)
    }

    /// What [`Question::Prove`](crate::Question::Prove) answers, with moves by form. `relation` is `<=`, `=`, `<`, `>=`,
    /// `>`, `||`, `->` or `~>`. The answer to a false claim has the status [`Status::Rejected`], and a refutation.
    pub fn prove(&self, relation: &str, other: &Game) -> Result<Answer, GameFailure> {
        let (forms, options) =
            ([self.form, self.session.own(other)?], AnswerOptions { by_form: true, ..Default::default() });
        let proved = self.ask(&options, |calculator| {
            forms.iter().try_for_each(|&form| expect_moves(calculator.program, form))?;
            let unknown = || misuse(format!("`{relation}` is no relation; there are <=, =, <, >=, >, ||, -> and ~>"));
            let relation = Relation::with_symbol(relation).ok_or_else(unknown)?;
            let (claim, read) = calculator.claim_about(relation, forms)?;
            if relation.denies() && !matches!(read, Read::Finite(_)) {
                return Err(misuse(format!(
                    "`{}` has no proofs with loops or in misère play; prove `<=` or `=`",
                    relation.symbol()
                )));
            }
            match calculator.prove(claim) {
                Err(problem)
                    if calculator.answer.result.as_deref() == Some("false") && problem.status() == Status::Rejected =>
                {
                    calculator.program.diagnostics.mistakes.push(problem.at(None));
                }
                result => result?,
            }
            if calculator.answer.result.as_deref() == Some("false") && calculator.program.status() == Status::Rejected {
                calculator.answer.status = Status::Rejected;
                calculator.answer.diagnostics = calculator.program.take_diagnostics(false);
            }
            Ok(())
        });
        Ok(proved?.0)
    }

    /// Whether some play of this form never ends.
    pub fn has_loops(&self) -> Result<bool, GameFailure> {
        self.with(|program| Ok(program.kernel.games().has_loops(self.form)))
    }

    /// Whether every alternating play of this form ends.
    pub fn is_stopper(&self) -> Result<bool, GameFailure> {
        self.with(|program| Ok(program.scratch.solver.is_stopper(program.kernel.games(), self.form)?))
    }

    /// Asks about its value in normal play. The answer is `None` for a loopy game that equals no short one.
    fn of_value<T>(
        &self,
        ask: impl FnOnce(&mut Program, GameId) -> Result<Option<T>, Problem>,
    ) -> Result<Option<T>, GameFailure> {
        self.with(|program| {
            normal_play_only(program, "a number or a nimber")?;
            let (games, solver) = (program.kernel.games(), &mut program.scratch.solver);
            let form = match games.has_loops(self.form) {
                true => solver.loopy_value(games, self.form)?.form(games)?.filter(|&form| !games.has_loops(form)),
                false => Some(solver.canonical(games, self.form)?),
            };
            form.map_or(Ok(None), |form| ask(program, form))
        })
    }

    /// If it equals a number, that number's numerator, and the power of 2 that is its denominator.
    pub fn as_number(&self) -> Result<Option<(i128, u32)>, GameFailure> {
        self.of_value(|program, form| {
            let number = program.kernel.games().as_literal(form).and_then(Literal::as_number);
            Ok(number.and_then(|number| Some((number.floor_over(number.exponent())?, number.exponent()))))
        })
    }

    /// The n for which it equals `*n`, if there is one.
    pub fn as_nimber(&self) -> Result<Option<u32>, GameFailure> {
        self.of_value(|program, form| {
            let literal = program.kernel.games().as_literal(form);
            Ok(literal.filter(|&literal| Literal { star: 0, ..literal } == Literal::ZERO).map(|literal| literal.star))
        })
    }

    /// Whether it equals a short game in which, wherever one player can move, so can the other.
    pub fn is_all_small(&self) -> Result<bool, GameFailure> {
        let weight = self.of_value(|program, form| {
            let value = program.scratch.solver.value(program.kernel.games(), form)?;
            Ok(program.scratch.solver.values.weight_if_all_small(value)?)
        });
        Ok(weight?.is_some())
    }

    /// Its tree of positions, beneath a title.
    pub fn tree(&self, title: &str, options: &TreeOptions) -> Result<Drawing, GameFailure> {
        self.with(|program| {
            expect_moves(program, self.form)?;
            pictures::form_tree(program, self.form, title, options)
        })
    }

    /// Its boards alone, if it has any. `drawing` takes their place: it is as [`Ruleset::board`](crate::Ruleset::board) gives.
    pub fn boards(&self, drawing: Option<&str>, format: PictureFormat) -> Result<Option<Drawing>, GameFailure> {
        self.with(|program| pictures::form_boards(program, self.form, drawing, format))
    }
}
