//! The calculator's answers in misère play.

use super::dispatch::Calculator;
use super::misere_text::form_text;
use super::question::{Steps, WinningMoves, Witness};
use super::shared::with_shared_parts;
use crate::diagnostics::Problem;
use crate::elaborate::FileError;
use crate::environment::{Expr, ExprId, Spelled};
use crate::solve::misere::{self, Misere};
use crate::syntax::tree::Sign;
use crate::trusted::budget::Resource;
use crate::trusted::game::{Convention, GameError, GameId, Player};
use crate::trusted::kernel::Kind;

/// Without `--proof`, `compare` was not asked for a witness, so it spends only this much on one.
const MOST_FOR_A_REMARK: u64 = 500_000;

/// A longer witness is only in the .cgp file, where its positions have names.
const LONGEST_WITNESS: usize = 100_000;

impl Calculator<'_> {
    pub fn misere(&mut self) -> Misere<'_> {
        self.program.scratch.solver.misere(self.program.kernel.games())
    }

    pub fn misere_compare(&mut self, first: ExprId, second: ExprId) -> Result<(), Problem> {
        self.compare(first, second)?;
        if self.options.proof {
            return Ok(());
        }
        for games in [[first, second], [second, first]] {
            let (goal, budget) = (self.sequent(Kind::Arrow, games), self.program.kernel.budget().clone());
            if !self.holds(goal.sequent)?
                && let Ok(Some(witness)) = budget.capped(MOST_FOR_A_REMARK, || self.misere().witness(goal.sequent)).0
            {
                let remark = self.record(goal, witness);
                self.answer.remarks.push(remark);
            }
        }
        Ok(())
    }

    /// Adds a witness to the answer, and gives it in words.
    pub fn record(&mut self, goal: Spelled, witness: misere::Witness) -> String {
        let game = form_text(self.program, witness.game, LONGEST_WITNESS);
        let wording = self.wording().echoing(goal.games);
        let (sequent, words) = (wording.statement(goal), wording.told_apart("The game", goal.sequent, witness));
        let [source_outcome, target_outcome] = witness.outcomes.map(|outcome| outcome.letter());
        let remark = format!("{sequent} is false. {words}.");
        let sequent = self.field_wording().statement(goal);
        self.answer.witnesses.push(Witness { sequent, game, source_outcome, target_outcome });
        remark
    }

    /// Whether G - G is 0. It equals its own negative, so either arrow gives the other.
    pub fn invertible(&mut self, game: ExprId) -> Result<(), Problem> {
        let difference = Expr::Sum([Sign::Plus, Sign::Minus].into(), [game; 2].into());
        let value = self.program.apply(&difference, &[self.game(game); 2])?;
        let (difference, zero) = (self.program.expressions.push(difference, Some(value)), self.spell(GameId::ZERO));
        let goal = self.sequent(Kind::Arrow, [zero, difference]);
        let holds = self.holds(goal.sequent)?;
        self.answer.result = Some(holds.to_string());
        match holds {
            true if self.options.proof => self.compare(difference, zero),
            true => Ok(()),
            false => self.refute(goal),
        }
    }

    pub fn misere_outcome(&mut self, expression: ExprId) -> Result<(), Problem> {
        let game = self.game(expression);
        if self.options.proof {
            return Err(FileError::NormalPlayOnly("a proof of an outcome").into());
        }
        let games = self.program.kernel.games();
        self.answer.result = Some(self.program.scratch.solver.misere(games).outcome(game)?.letter().to_owned());
        if !self.options.details {
            return Ok(());
        }
        if games.universe_error(game, Convention::DeadEnding)?.is_none() {
            self.answer.strong_outcome = Some(games.strong_outcome(game)?.letter());
        }
        let (left, right) = (self.misere_moves(game, Player::Left)?, self.misere_moves(game, Player::Right)?);
        self.answer.winning_moves = Some(WinningMoves { left, right });
        self.draw_boards(game);
        Ok(())
    }

    fn misere_moves(&mut self, game: GameId, mover: Player) -> Result<Vec<String>, GameError> {
        let games = self.program.kernel.games();
        let (options, mut winning) = (games.options(game, mover)?.to_vec(), Vec::new());
        if options.is_empty() {
            return Ok(vec!["having no move".to_owned()]);
        }
        for (index, option) in (0..).zip(options) {
            if !self.program.scratch.solver.misere(games).wins_first(option, mover.opponent())? {
                winning.push((index, option));
            }
        }
        let wording = self.field_wording();
        Ok(winning.into_iter().map(|(index, option)| wording.first_move(game, mover, index, option)).collect())
    }

    pub fn misere_canon(&mut self, expression: ExprId) -> Result<(), Problem> {
        if self.options.thermograph {
            return Err(FileError::NormalPlayOnly("a thermograph").into());
        } else if self.options.by_splitting {
            return Err(FileError::NormalPlayOnly("splitting idempotents").into());
        }
        let game = self.game(expression);
        let form = self.misere().canonical(game)?;
        let (most, too_long) = self.program.kernel.budget().allowance(Resource::Output);
        self.answer.result = Some(match self.options.shared {
            true => with_shared_parts(self.program, form, self.options.ascii)?,
            false => form_text(self.program, form, usize::try_from(most).unwrap_or(usize::MAX)).ok_or(too_long)?,
        });
        if self.options.details {
            let birthday = self.misere().birthday(form);
            let outcome = self.program.kernel.games().misere_outcome(form)?.letter();
            self.answer.remarks = vec![format!("birthday: {birthday}"), format!("outcome: {outcome}")];
            self.draw_boards(game);
        }
        if self.options.steps {
            self.answer.steps = Some(self.misere_steps(game)?);
        }
        let form = self.spell(form);
        if self.options.proof { self.compare(expression, form) } else { Ok(()) }
    }

    fn misere_steps(&mut self, game: GameId) -> Result<Steps, GameError> {
        let (near, cut_short) = self.positions_near(game)?;
        let mut reduced = Vec::new();
        for position in near {
            let steps = self.misere().explain(position)?;
            if position == game || !steps.changes.is_empty() {
                reduced.push((position, steps));
            }
        }
        let wording = self.field_wording();
        let positions = reduced.iter().map(|(position, steps)| wording.reduced(*position, steps)).collect();
        Ok(Steps { positions, cut_short })
    }
}
