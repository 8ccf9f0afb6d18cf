//! Outcomes, Grundy values and numbers of strategies, for games without loops.

use super::dispatch::Calculator;
use super::errors::CalculatorError;
use super::prove::sequents_of;
use super::question::WinningMoves;
use crate::diagnostics::Problem;
use crate::environment::{ExprId, Spelled};
use crate::solve::Counter;
use crate::strategy::Turn;
use crate::trusted::game::{GameError, GameId, Player};
use crate::trusted::kernel::Sequent;

impl Calculator<'_> {
    pub fn outcome(&mut self, game: ExprId) -> Result<(), Problem> {
        let zero = self.spell(GameId::ZERO);
        let [(left_second, left_wins_second), (right_second, right_wins_second)] = self.both_ways(zero, game)?;
        let outcome = match (left_wins_second, right_wins_second) {
            (true, true) => "P",
            (true, false) => "L",
            (false, true) => "R",
            (false, false) => "N",
        };
        self.answer.result = Some(outcome.to_owned());
        if self.options.details {
            let game = self.game(game);
            let (left, right) = (self.winning_moves(game, Player::Left)?, self.winning_moves(game, Player::Right)?);
            self.answer.winning_moves = Some(WinningMoves { left, right });
            self.draw_boards(game);
        }
        if self.options.proof {
            let if_left_starts = if right_wins_second {
                ("right_wins_second", right_second)
            } else {
                ("left_wins_first", right_second.opposite())
            };
            let if_right_starts = if left_wins_second {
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
            if self.holds(after)? {
                winning.push(turn);
            }
        }
        let wording = self.field_wording();
        Ok(winning.into_iter().map(|turn| wording.first_move(game, mover, turn.index, turn.to)).collect())
    }

    pub fn grundy(&mut self, expression: ExprId) -> Result<(), Problem> {
        let game = self.game(expression);
        let solver = &mut self.program.scratch.solver;
        let value = solver.value(self.program.kernel.games(), game)?;
        let Some(nimber) = solver.values.as_nimber(value) else {
            return Err(CalculatorError::NotANimber(self.value_writer().brief(value).ok()).into());
        };
        self.answer.result = Some(nimber.to_string());
        self.prove_canonical(expression)
    }

    pub fn count(&mut self, claim: Spelled) -> Result<(), Problem> {
        let mut counter = Counter::new(&self.program.kernel, &mut self.program.scratch.solver);
        self.answer.result = Some(counter.count_together(&sequents_of(claim))?.to_string());
        Ok(())
    }
}
