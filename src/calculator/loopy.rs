//! The calculator on loopy games, where a sequent and its opposite may both hold.

use num_bigint::BigUint;

use super::dispatch::Calculator;
use super::errors::CalculatorError;
use super::prove::{named_parts, sequents_of};
use super::question::WinningMoves;
use crate::diagnostics::{Explain, Problem};
use crate::elaborate::ExpressionError;
use crate::environment::{Callee, Expr, ExprId, Spelled};
use crate::print::loopy_value;
use crate::solve::loopy::{Grundy, LoopyValue, count_strategies, grundy};
use crate::trusted::game::{GameError, GameId, Literal, Player, Undefined};
use crate::trusted::kernel::Kind;

fn reading_name(winner: Player) -> &'static str {
    if winner == Player::Left { "plus" } else { "minus" }
}

impl Calculator<'_> {
    fn read_game(&mut self, winner: Player, game: ExprId) -> Result<ExprId, GameError> {
        let value = self.game(game);
        let read = self.program.kernel.games().read(winner, value)?;
        let builtin = self.program.builtin(reading_name(winner)).filter(|_| read != value);
        Ok(builtin.map_or(game, |builtin| {
            self.program.expressions.push(Expr::Call(Callee::Builtin(builtin, None), [game].into()), Some(read))
        }))
    }

    /// The sequent with its unlabelled loops read as wins for `winner`.
    fn read(&mut self, winner: Player, goal: Spelled) -> Result<Spelled, GameError> {
        let games = [self.read_game(winner, goal.games[0])?, self.read_game(winner, goal.games[1])?];
        Ok(Spelled { sequent: self.sequent(goal.sequent.kind, games).sequent, games, ..goal })
    }

    /// A reading under which Left does not survive a sequent. Without one, it holds in Conway's order.
    pub fn losing_reading(&mut self, goal: Spelled) -> Result<Option<(Player, Spelled)>, GameError> {
        let [plus, minus] = [self.read(Player::Left, goal)?, self.read(Player::Right, goal)?];
        if !self.holds(plus.sequent)? {
            Ok(Some((Player::Left, plus)))
        } else if minus.sequent != plus.sequent && !self.holds(minus.sequent)? {
            Ok(Some((Player::Right, minus)))
        } else {
            Ok(None)
        }
    }

    pub fn holds_under_both_readings(&mut self, goal: Spelled) -> Result<bool, GameError> {
        Ok(self.losing_reading(goal)?.is_none())
    }

    /// What to prove of a claim that holds in Conway's order: its parts if one strategy serves for each, or else its
    /// parts under each reading.
    pub fn claims_for(&mut self, name: &str, claim: Spelled) -> Result<Vec<(String, Spelled)>, GameError> {
        let mut is_balanced = true;
        for goal in sequents_of(claim) {
            if is_balanced && goal.has_loops(self.program.kernel.games()) {
                is_balanced = self.program.find_strategy(goal, &[])?.is_some();
            }
        }
        if is_balanced {
            return Ok(named_parts(name, claim));
        }
        let mut claims = Vec::new();
        for winner in Player::BOTH {
            claims.extend(named_parts(&format!("{name}_{}", reading_name(winner)), self.read(winner, claim)?));
        }
        Ok(claims)
    }

    pub fn prove_loopy(&mut self, claim: Spelled) -> Result<(), Problem> {
        if self.options.all.is_some() {
            return Err(GameError::Undefined(Undefined::NotShort).into());
        }
        self.prove(claim)
    }

    /// That `player` does not lose a game, moving first or second.
    fn survival(&mut self, player: Player, kind: Kind, game: ExprId) -> Result<Spelled, GameError> {
        let (read, zero) = (self.read_game(player, game)?, self.spell(GameId::ZERO));
        Ok(self.sequent(kind, if player == Player::Left { [zero, read] } else { [read, zero] }))
    }

    pub fn loopy_outcome(&mut self, game: ExprId) -> Result<(), Problem> {
        let (mut letters, mut claims) = (String::new(), Vec::new());
        for starter in Player::BOTH {
            let mut survivors = Vec::new();
            for player in Player::BOTH {
                let claim = self.survival(player, if player == starter { Kind::Cross } else { Kind::Arrow }, game)?;
                if self.holds(claim.sequent)? {
                    survivors.push(player);
                    claims.push((
                        format!("{player:?}_survives_{}", if player == starter { "first" } else { "second" })
                            .to_lowercase(),
                        claim,
                    ));
                }
            }
            letters.push(match survivors[..] {
                [Player::Left] => 'L',
                [Player::Right] => 'R',
                _ => 'D',
            });
        }
        let outcome = match letters.as_str() {
            "LL" => "L",
            "RR" => "R",
            "LR" => "N",
            "RL" => "P",
            with_a_draw => with_a_draw,
        };
        let heading = format!("The outcome of {} is {outcome}.", self.wording().expression(game));
        self.answer.result = Some(outcome.to_owned());
        if self.options.details {
            let game = self.game(game);
            let (left, right) =
                (self.loopy_winning_moves(game, Player::Left)?, self.loopy_winning_moves(game, Player::Right)?);
            self.answer.winning_moves = Some(WinningMoves { left, right });
            self.draw_boards(game);
        }
        if self.options.proof { self.prove_all(&heading, &claims) } else { Ok(()) }
    }

    fn loopy_winning_moves(&mut self, game: GameId, mover: Player) -> Result<Vec<String>, GameError> {
        let mut winning = Vec::new();
        for (index, option) in (0..).zip(self.program.kernel.games().options(game, mover)?.to_vec()) {
            let spelled = self.spell(option);
            let answer = self.survival(mover.opponent(), Kind::Cross, spelled)?;
            if !self.holds(answer.sequent)? {
                winning.push(self.field_wording().first_move(game, mover, index, option));
            }
        }
        Ok(winning)
    }

    pub fn loopy_canon(&mut self, expression: ExprId) -> Result<(), Problem> {
        let (game, options) = (self.game(expression), self.options);
        if options.steps || options.thermograph {
            return Err(GameError::Undefined(Undefined::NotShort).into());
        }
        let value = self.program.scratch.solver.loopy_value(self.program.kernel.games(), game)?;
        let (result, remark) = self.describe(value)?;
        self.answer.result = Some(result);
        self.answer.remarks = vec![remark.to_owned()];
        let form = value.form(self.program.kernel.games())?;
        if options.by_splitting {
            self.warn(CalculatorError::NoSplittings);
        }
        if options.details {
            match form.filter(|&form| !self.program.kernel.games().has_loops(form)) {
                Some(short) => {
                    let value = self.program.scratch.solver.value(self.program.kernel.games(), short)?;
                    self.answer.details = Some(self.details(value)?);
                }
                None => self.warn(CalculatorError::NoDetails),
            }
            self.draw_boards(game);
        }
        if !options.proof {
            Ok(())
        } else if let Some(form) = form {
            let form = self.spell(form);
            self.compare(expression, form)
        } else if let LoopyValue::Sides([Some(onside), Some(offside)]) = value {
            self.prove_sides(expression, [onside, offside])
        } else {
            Ok(())
        }
    }

    fn warn(&mut self, warning: CalculatorError) {
        self.program.diagnostics.mistakes.push(warning.at(None));
    }

    /// A value as text, and a remark on which kind it is.
    fn describe(&mut self, value: LoopyValue) -> Result<(String, &'static str), Problem> {
        match value {
            LoopyValue::Stopper(form) => Ok((self.stopper_text(form)?, "It is a stopper.")),
            LoopyValue::Sides([Some(onside), Some(offside)]) if onside == offside => {
                Ok((self.stopper_text(onside)?, "It is no stopper, but it equals this one."))
            }
            LoopyValue::Sides([Some(onside), Some(offside)]) => {
                let text = format!("{} & {}", self.stopper_text(onside)?, self.stopper_text(offside)?);
                Ok((text, "It is no stopper. These are its onside and its offside."))
            }
            LoopyValue::Fixed(winner, Some(form)) => {
                let text = self.labelled_text(winner, form)?;
                Ok((text, "Its loops all bear one label, and it equals this stopper with the same label."))
            }
            LoopyValue::Sides([Some(onside), None]) => {
                Err(ExpressionError::NoStopper { found: Some((Player::Left, self.stopper_text(onside)?)) }.into())
            }
            LoopyValue::Sides([None, Some(offside)]) => {
                Err(ExpressionError::NoStopper { found: Some((Player::Right, self.stopper_text(offside)?)) }.into())
            }
            LoopyValue::Sides([None, None]) | LoopyValue::Fixed(_, None) => {
                Err(ExpressionError::NoStopper { found: None }.into())
            }
            LoopyValue::Mixed => Err(ExpressionError::MixedLabels.into()),
        }
    }

    fn stopper_text(&mut self, form: GameId) -> Result<String, GameError> {
        if self.program.kernel.games().has_loops(form) {
            return loopy_value(self.program, form, self.options.ascii);
        }
        let value = self.program.scratch.solver.value(self.program.kernel.games(), form)?;
        self.text(value)
    }

    /// A stopper whose loops are read as wins for `winner`.
    fn labelled_text(&mut self, winner: Player, form: GameId) -> Result<String, GameError> {
        let labelled = self.program.kernel.games().read(winner, form)?;
        if labelled == form || self.program.defines(reading_name(winner)) {
            self.stopper_text(labelled)
        } else {
            Ok(format!("{}({})", reading_name(winner), self.stopper_text(form)?))
        }
    }

    fn prove_sides(&mut self, game: ExprId, sides: [GameId; 2]) -> Result<(), Problem> {
        let mut claims = Vec::new();
        for (winner, side) in Player::BOTH.into_iter().zip(sides) {
            let side = self.spell(side);
            for (name, games) in [("forth", [game, side]), ("back", [side, game])] {
                claims.push((
                    format!("{name}_{}", reading_name(winner)),
                    self.read(winner, self.sequent(Kind::Arrow, games))?,
                ));
            }
        }
        let heading = format!("The onside and the offside of {}.", self.wording().expression(game));
        self.prove_all(&heading, &claims)
    }

    pub fn loopy_grundy(&mut self, expression: ExprId) -> Result<(), Problem> {
        let game = self.game(expression);
        let value = grundy(&mut self.program.scratch.solver, self.program.kernel.games(), game)?
            .ok_or(CalculatorError::NotAHypergame)?;
        let nimber = |&size: &u32| Literal { star: size, ..Literal::ZERO }.to_string();
        let dud = if self.program.defines("dud") { "{pass | pass}" } else { "dud" };
        let (result, canonical) = match &value {
            Grundy::Finite(size) => (size.to_string(), nimber(size)),
            Grundy::Infinite(sizes) if sizes.is_empty() => ("inf{}".to_owned(), dud.to_owned()),
            Grundy::Infinite(sizes) => {
                let numbers: Vec<String> = sizes.iter().map(u32::to_string).collect();
                let nimbers: Vec<String> = sizes.iter().map(nimber).collect();
                (format!("inf{{{}}}", numbers.join(",")), format!("{{{dud}, {}}}", nimbers.join(", ")))
            }
        };
        self.answer.result = Some(result);
        self.answer.remarks = vec![format!("canonical hypergame: {canonical}")];
        if self.options.proof { Err(GameError::Undefined(Undefined::NotShort).into()) } else { Ok(()) }
    }

    pub fn loopy_count(&mut self, claim: Spelled) -> Result<(), Problem> {
        let mut product = BigUint::from(1u8);
        let mut is_infinite = false;
        for goal in sequents_of(claim) {
            match count_strategies(self.program.kernel.games(), goal)? {
                Some(count) => product *= count,
                None => is_infinite = true,
            }
        }
        let is_infinite = is_infinite && product != BigUint::ZERO;
        self.answer.result = Some(if is_infinite { "infinite".to_owned() } else { product.to_string() });
        Ok(())
    }
}
