//! Answers questions about games.

use super::errors::CalculatorError;
use super::question::{Answer, AnswerOptions, Question, WinningMoves};
use crate::diagnostics::{Explain, Problem, Wording};
use crate::elaborate::{Argument, ExpressionError, Loader, Program};
use crate::engine::Engine;
use crate::environment::{Expr, ExprId, Spelled, Status};
use crate::solve::{Counter, ValueWriter};
use crate::strategy::Turn;
use crate::syntax::{Content, Input};
use crate::trusted::game::{GameError, GameId, Player, Undefined};
use crate::trusted::kernel::{Kind, Sequent};

pub(crate) struct Calculator<'a> {
    pub program: &'a mut Program,
    pub options: &'a AnswerOptions,
    pub answer: &'a mut Answer,
}

pub fn answer(engine: &Engine, question: Question, options: &AnswerOptions) -> Answer {
    let texts = match question {
        Question::Compare(first, second) => {
            vec![("<first game>", first, Content::Game), ("<second game>", second, Content::Game)]
        }
        Question::Outcome(game) | Question::Canon(game) | Question::Grundy(game) | Question::Invertible(game) => {
            vec![("<game>", game, Content::Game)]
        }
        Question::Prove(sequent) | Question::Count(sequent) => vec![("<sequent>", sequent, Content::Sequent)],
    };
    let mut program = engine.program();
    let mut loader = Loader::new(&mut program, &*engine.files, &engine.preludes);
    loader.allow_sides(
        !options.proof && matches!(question, Question::Compare(..) | Question::Outcome(_) | Question::Canon(_)),
    );
    let read = |(name, text, content)| loader.argument(&Input::text(name, text), content);
    let arguments: Vec<Option<Argument>> = texts.into_iter().map(read).collect();

    let (result, remarks, proof, steps, details, winning_moves, boards, thermograph, diagnostics) = Default::default();
    let mut answer = Answer {
        status: Status::Valid,
        result,
        remarks,
        proof,
        steps,
        splittings: None,
        witnesses: Vec::new(),
        strong_outcome: None,
        details,
        winning_moves,
        boards,
        thermograph,
        diagnostics,
    };
    // Only a file's definitions are wanted, so its holes do not count against the question.
    program.diagnostics.overlook_holes();
    let games = arguments.iter().flatten().flat_map(Argument::games);
    let mut games = games.filter_map(|&game| program.expressions[game].value);
    if let Some(game) = games.find(|&game| program.kernel.games().has_atom(game)) {
        program.diagnostics.mistakes.push(ExpressionError::NoValue(game).at(None));
    }
    if program.status() == Status::Valid {
        let mut calculator = Calculator { program: &mut program, options, answer: &mut answer };
        let answered = match (question, &arguments[..]) {
            _ if calculator.program.convention().is_misere() => calculator.answer_misere(question, &arguments),
            (_, &[Some(Argument::Game(first)), Some(Argument::Game(second))]) => calculator.compare(first, second),
            (_, &[Some(Argument::Game(game))]) if calculator.is_loopy(game) => match question {
                Question::Outcome(_) => calculator.loopy_outcome(game),
                Question::Canon(_) => calculator.loopy_canon(game),
                Question::Invertible(_) => Err(GameError::Undefined(Undefined::NotShort).into()),
                _ => calculator.loopy_grundy(game),
            },
            (_, &[Some(Argument::Sequent(goal))]) if goal.games.iter().any(|&game| calculator.is_loopy(game)) => {
                match question {
                    Question::Prove(_) => calculator.prove_loopy(goal),
                    _ => calculator.loopy_count(goal.sequent),
                }
            }
            (Question::Outcome(_), &[Some(Argument::Game(game))]) => calculator.outcome(game),
            (Question::Canon(_), &[Some(Argument::Game(game))]) => calculator.canon(game),
            (Question::Invertible(_), &[Some(Argument::Game(game))]) => calculator.invertible(game),
            (_, &[Some(Argument::Game(game))]) => calculator.grundy(game),
            (Question::Prove(_), &[Some(Argument::Sequent(goal))]) => calculator.prove(goal),
            (_, &[Some(Argument::Sequent(goal))]) => calculator.count(goal.sequent),
            _ => unreachable!("an argument that was not read has a mistake"),
        };
        program.diagnostics.mistakes.extend(answered.err().map(|problem| problem.at(None)));
    }
    answer.status = program.status();
    answer.diagnostics = program.take_diagnostics(options.ascii);
    engine.dispose(program);
    answer
}

impl Calculator<'_> {
    pub fn game(&self, expression: ExprId) -> GameId {
        self.program.expressions[expression].value.expect("only a family's body has parameters")
    }

    /// An expression that is written as this form.
    pub fn spell(&mut self, game: GameId) -> ExprId {
        self.program.expressions.push(Expr::Value, Some(game))
    }

    pub fn sequent(&self, kind: Kind, games: [ExprId; 2]) -> Spelled {
        Spelled { sequent: Sequent { kind, source: self.game(games[0]), target: self.game(games[1]) }, games }
    }

    pub fn holds(&mut self, goal: Sequent) -> Result<bool, GameError> {
        self.program.scratch.solver.holds(self.program.kernel.games(), goal)
    }

    pub fn wording(&mut self) -> Wording<'_> {
        Wording::new(self.program, self.options.ascii)
    }

    /// The two arrows between two games, each with whether it holds.
    fn both_ways(&mut self, first: ExprId, second: ExprId) -> Result<[(Spelled, bool); 2], GameError> {
        let [forth, back] = [[first, second], [second, first]].map(|games| self.sequent(Kind::Arrow, games));
        Ok([(forth, self.holds_under_both_readings(forth)?), (back, self.holds_under_both_readings(back)?)])
    }

    pub fn compare(&mut self, first: ExprId, second: ExprId) -> Result<(), Problem> {
        let arrows = self.both_ways(first, second)?;
        let relation = [["||", ">"], ["<", "="]][usize::from(arrows[0].1)][usize::from(arrows[1].1)];
        self.answer.result.get_or_insert_with(|| relation.to_owned());
        if self.options.proof {
            let true_ones = ["forth", "back"].into_iter().zip(arrows).filter(|(_, arrow)| arrow.1);
            let claims = true_ones
                .map(|(name, (arrow, _))| self.claims_for(name, arrow))
                .collect::<Result<Vec<_>, _>>()?
                .concat();
            let wording = self.wording();
            let heading = format!("{} {relation} {}", wording.expression(first), wording.expression(second));
            let advice = if claims.is_empty() {
                ", so there is no arrow either way. `cgtproof prove` refutes each."
            } else {
                ""
            };
            self.prove_all(&(heading + advice), &claims)?;
        }
        Ok(())
    }

    fn outcome(&mut self, game: ExprId) -> Result<(), Problem> {
        let zero = self.spell(GameId::ZERO);
        let [(left_second, left_waits), (right_second, right_waits)] = self.both_ways(zero, game)?;
        let outcome = [["N", "R"], ["L", "P"]][usize::from(left_waits)][usize::from(right_waits)];
        self.answer.result = Some(outcome.to_owned());
        if self.options.details {
            let game = self.game(game);
            let (left, right) = (self.winning_moves(game, Player::Left)?, self.winning_moves(game, Player::Right)?);
            self.answer.winning_moves = Some(WinningMoves { left, right });
            self.draw_boards(game);
        }
        if self.options.proof {
            let if_left_starts = if right_waits {
                ("right_wins_second", right_second)
            } else {
                ("left_wins_first", right_second.opposite())
            };
            let if_right_starts = if left_waits {
                ("left_wins_second", left_second)
            } else {
                ("right_wins_first", left_second.opposite())
            };
            let heading = format!("The outcome of {} is {outcome}.", self.wording().expression(game));
            self.prove_all(&heading, &[if_left_starts, if_right_starts])?;
        }
        Ok(())
    }

    pub fn draw_boards(&mut self, game: GameId) {
        self.answer.boards = self.wording().boards(game).into_iter().map(|(_, drawing)| drawing).collect();
    }

    fn winning_moves(&mut self, game: GameId, mover: Player) -> Result<Vec<String>, GameError> {
        let starts =
            if mover == Player::Left { Sequent::cross(GameId::ZERO, game) } else { Sequent::cross(game, GameId::ZERO) };
        let mut winning = Vec::new();
        for (turn, after) in Turn::all(self.program.kernel.games(), starts)? {
            winning.extend(self.holds(after)?.then_some(turn));
        }
        let wording = self.wording();
        Ok(winning.into_iter().map(|turn| wording.first_move(game, mover, turn.index, turn.to)).collect())
    }

    fn grundy(&mut self, expression: ExprId) -> Result<(), Problem> {
        let game = self.game(expression);
        let solver = &mut self.program.scratch.solver;
        let value = solver.value(self.program.kernel.games(), game)?;
        let Some(nimber) = solver.values.as_nimber(value) else {
            return Err(CalculatorError::NotANimber(ValueWriter::new(solver, false).brief(value).ok()).into());
        };
        self.answer.result = Some(nimber.to_string());
        self.prove_canonical(expression)
    }

    pub fn count(&mut self, goal: Sequent) -> Result<(), Problem> {
        self.answer.result =
            Some(Counter::new(&self.program.kernel, &mut self.program.scratch.solver).count(goal)?.to_string());
        Ok(())
    }
}
