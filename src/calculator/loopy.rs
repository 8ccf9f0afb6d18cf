//! The calculator on loopy games, where a sequent and its opposite may both hold.

use num_bigint::BigUint;

use super::dispatch::Calculator;
use super::errors::CalculatorError;
use super::prove::{named_parts, sequents_of};
use super::question::WinningMoves;
use super::shared::with_shared_parts;
use crate::diagnostics::{Explain, Problem};
use crate::elaborate::{ExpressionError, game_of_stop};
use crate::environment::{Callee, Expr, ExprId, Spelled};
use crate::print::loopy_value;
use crate::solve::Search;
use crate::solve::loopy::{Grundy, LoopyValue, count_strategies, grundy, has_many_pairs};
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
        let balanced = named_parts(name, claim);
        if !claim.sequent.has_loops(self.program.kernel.games()) {
            return Ok(balanced);
        }
        let mut by_reading = Vec::new();
        for winner in Player::BOTH {
            by_reading.extend(named_parts(&format!("{name}_{}", reading_name(winner)), self.read(winner, claim)?));
        }
        // Under one reading, two large games are often equal to a small one, through which a proof can cut.
        if by_reading[0].1.sequent != balanced[0].1.sequent
            && has_many_pairs(self.program.kernel.games(), claim.sequent)?
            && !self.has_strategies(&balanced, true)?
            && self.has_strategies(&by_reading, true)?
        {
            return Ok(by_reading);
        }
        Ok(if self.has_strategies(&balanced, false)? { balanced } else { by_reading })
    }

    fn has_strategies(&mut self, claims: &[(String, Spelled)], small_only: bool) -> Result<bool, GameError> {
        let (env, scratch) = self.program.parts();
        for (_, claim) in claims {
            let mut search = Search::new(&env.kernel, &mut scratch.solver, &mut scratch.proved, &[]);
            search.small_cycles_only = small_only;
            if search.run(claim.sequent)?.is_none() {
                return Ok(false);
            }
        }
        Ok(true)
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
        let form = value.form(self.program.kernel.games())?;
        if options.shared {
            let form = form.ok_or(ExpressionError::without_form(value))?;
            self.answer.result = Some(with_shared_parts(self.program, form, options.ascii)?);
        } else {
            let (result, remark) = self.describe(value)?;
            (self.answer.result, self.answer.remarks) = (Some(result), vec![remark.to_owned()]);
        }
        if options.by_splitting {
            self.warn(CalculatorError::NoSplittings);
        }
        if options.details {
            match form.filter(|&form| !self.program.kernel.games().has_loops(form)) {
                Some(short) => {
                    let value = self.program.scratch.solver.value(self.program.kernel.games(), short)?;
                    self.answer.details = Some(self.details(value)?);
                }
                None => match self.loopy_stops(value)? {
                    None => self.warn(CalculatorError::NoDetails),
                    stops => self.answer.stops = stops,
                },
            }
            self.draw_boards(game);
        }
        if !options.proof {
            Ok(())
        } else if let Some(form) = form {
            let form = self.spell(form);
            self.compare(expression, form)
        } else if let LoopyValue::Sides([Some(onside), Some(offside)]) = value {
            self.prove_sides(expression, [onside.game, offside.game])
        } else if let LoopyValue::Fixed(winner, Some(side)) = value {
            let side = self.spell(self.program.kernel.games().read(winner, side.game)?);
            self.compare(expression, side)
        } else {
            Ok(())
        }
    }

    fn warn(&mut self, warning: CalculatorError) {
        self.program.diagnostics.mistakes.push(warning.at(None));
    }

    /// A value as text, and a remark on which kind it is.
    pub fn describe(&mut self, value: LoopyValue) -> Result<(String, &'static str), Problem> {
        match value {
            LoopyValue::Stopper(form) => Ok((self.value_text(form)?, "It is a stopper.")),
            LoopyValue::Sides([Some(onside), Some(offside)]) if onside == offside && onside.is_stopper => {
                Ok((self.value_text(onside.game)?, "It is no stopper, but it equals this one."))
            }
            LoopyValue::Sides([Some(onside), Some(offside)]) => {
                let text = format!("{} & {}", self.value_text(onside.game)?, self.value_text(offside.game)?);
                Ok(match [onside.is_stopper, offside.is_stopper] {
                    _ if text == "on & off" && !self.program.defines("dud") => {
                        ("dud".to_owned(), "It is no stopper. Its onside is on, and its offside is off.")
                    }
                    [true, true] => (text, "It is no stopper. These are its onside and its offside."),
                    [true, false] => (
                        text,
                        "These are its onside and its offside. No stopper was found for the offside, so that is not canonical.",
                    ),
                    [false, true] => (
                        text,
                        "These are its onside and its offside. No stopper was found for the onside, so that is not canonical.",
                    ),
                    [false, false] => (
                        text,
                        "These are its onside and its offside. No stopper was found for either, so they are not canonical.",
                    ),
                })
            }
            LoopyValue::Fixed(winner, Some(side)) => {
                let remark = match side.is_stopper {
                    true => "Its loops all bear one label, and it equals this stopper with the same label.",
                    false => {
                        "Its loops all bear one label. No stopper was found that it equals, so this is not canonical."
                    }
                };
                Ok((self.labelled_text(winner, side.game)?, remark))
            }
            LoopyValue::Sides([Some(onside), None]) => {
                Err(ExpressionError::NoStopper { found: Some((Player::Left, self.value_text(onside.game)?)) }.into())
            }
            LoopyValue::Sides([None, Some(offside)]) => {
                Err(ExpressionError::NoStopper { found: Some((Player::Right, self.value_text(offside.game)?)) }.into())
            }
            LoopyValue::Sides([None, None]) | LoopyValue::Fixed(_, None) | LoopyValue::Mixed => {
                Err(ExpressionError::without_form(value).into())
            }
        }
    }

    /// A game whose loops are read as wins for `winner`.
    fn labelled_text(&mut self, winner: Player, form: GameId) -> Result<String, Problem> {
        let labelled = self.program.kernel.games().read(winner, form)?;
        if labelled == form {
            self.value_text(form)
        } else if self.program.defines(reading_name(winner)) {
            Ok(loopy_value(self.program, labelled, self.options.ascii)?)
        } else {
            Ok(format!("{}({})", reading_name(winner), self.value_text(form)?))
        }
    }

    /// The stops of a value whose sides are stoppers. Where its sides' stops differ, they are written as sides too.
    fn loopy_stops(&mut self, value: LoopyValue) -> Result<Option<[String; 2]>, Problem> {
        let sides = match value {
            LoopyValue::Stopper(form) => vec![form],
            LoopyValue::Fixed(_, Some(side)) if side.is_stopper => vec![side.game],
            LoopyValue::Sides([Some(on), Some(off)]) if on.is_stopper && off.is_stopper => vec![on.game, off.game],
            _ => return Ok(None),
        };
        let (kernel, mut stops) = (self.program.kernel.clone(), [Vec::new(), Vec::new()]);
        for starter in Player::BOTH {
            for &side in &sides {
                let stop = self.program.scratch.solver.stop(kernel.games(), side, starter)?;
                stops[starter as usize].push(self.value_text(game_of_stop(kernel.games(), stop)?)?);
            }
            stops[starter as usize].dedup();
        }
        Ok(Some(stops.map(|stop| stop.join(" & "))))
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
