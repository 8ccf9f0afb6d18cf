//! The calculator on loopy games, where a sequent and its opposite may both hold.

use super::dispatch::Calculator;
use super::errors::CalculatorError;
use super::question::WinningMoves;
use crate::diagnostics::{InternalError, Problem};
use crate::elaborate::ExpressionError;
use crate::environment::{Callee, Expr, ExprId, Spelled};
use crate::print::loopy_value;
use crate::solve::loopy::{Aim, Grundy, LoopyValue, Wanted, count_strategies, find_circuit, grundy};
use crate::trusted::game::{GameError, GameId, Literal, Player, Undefined};
use crate::trusted::kernel::{Kind, Sequent};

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
        Ok(self.sequent(goal.sequent.kind, games))
    }

    /// A reading under which Left does not survive a sequent. Without one, it holds in Conway's order.
    fn losing_reading(&mut self, goal: Spelled) -> Result<Option<(Player, Spelled)>, GameError> {
        let [plus, minus] = [self.read(Player::Left, goal)?, self.read(Player::Right, goal)?];
        Ok(if !self.holds(plus.sequent)? {
            Some((Player::Left, plus))
        } else {
            (minus.sequent != plus.sequent && !self.holds(minus.sequent)?).then_some((Player::Right, minus))
        })
    }

    pub fn holds_under_both_readings(&mut self, goal: Spelled) -> Result<bool, GameError> {
        Ok(self.losing_reading(goal)?.is_none())
    }

    /// What to prove of a sequent that holds in Conway's order: itself if one strategy serves, or else both readings.
    pub fn claims_for(&mut self, name: &str, goal: Spelled) -> Result<Vec<(String, Spelled)>, GameError> {
        if !goal.sequent.has_loops(self.program.kernel.games())
            || self.program.find_strategy(goal.sequent, &[])?.is_some()
        {
            return Ok(vec![(name.to_owned(), goal)]);
        }
        Player::BOTH
            .into_iter()
            .map(|winner| Ok((format!("{name}_{}", reading_name(winner)), self.read(winner, goal)?)))
            .collect()
    }

    pub fn prove_loopy(&mut self, goal: Spelled) -> Result<(), Problem> {
        if self.options.all.is_some() {
            return Err(GameError::Undefined(Undefined::NotShort).into());
        }
        let (losing, statement) = (self.losing_reading(goal)?, self.wording().statement(goal));
        self.answer.result = Some(losing.is_none().to_string());
        let Some((winner, read)) = losing else {
            let claims = self.claims_for("goal", goal)?;
            let remark = if claims.len() > 1 {
                " holds under both readings of its loops, but by no single strategy."
            } else {
                ""
            };
            return self.prove_all(&(statement + remark), &claims);
        };
        let (kernel, opposite) = (&self.program.kernel, read.opposite());
        let refused = Problem::from(InternalError::new("no refutation was found for a false sequent"));
        let circuit =
            find_circuit(kernel.games(), opposite.sequent, Aim::Win, Wanted::Strategy)?.ok_or(refused.clone())?;
        let terms = circuit.minimal(kernel)?.to_terms(kernel, false)?;
        kernel.check_cycles(&terms, &[])?;
        if !kernel.wins_every_play(terms[0], opposite.sequent)? {
            return Err(refused);
        }
        let reading = match read.sequent == goal.sequent {
            true => String::new(),
            false => format!(" when unlabelled loops are read as wins for {winner:?}"),
        };
        let heading = format!(
            "{statement} is false{reading}.\nThis is Right's way to win, with the two games exchanged. He wins every infinite play too."
        );
        self.print(&heading, vec![("refutation".to_owned(), opposite, terms[0])], false)?;
        Err(CalculatorError::FalseSequent(goal.sequent).into())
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
        let short = [("LL", "L"), ("RR", "R"), ("LR", "N"), ("RL", "P")].into_iter().find(|(pair, _)| *pair == letters);
        let outcome = short.map_or(letters.clone(), |(_, letter)| letter.to_owned());
        let heading = format!("The outcome of {} is {outcome}.", self.wording().expression(game));
        self.answer.result = Some(outcome);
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
                winning.push(self.wording().first_move(game, mover, index, option));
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
        let text = |this: &mut Self, form: GameId| match this.program.kernel.games().has_loops(form) {
            true => loopy_value(this.program, form, options.ascii),
            false => {
                this.program.scratch.solver.value(this.program.kernel.games(), form).and_then(|value| this.text(value))
            }
        };
        let (result, remark, form) = match value {
            LoopyValue::Stopper(form) => (text(self, form)?, "It is a stopper.", Some(form)),
            LoopyValue::Sides([Some(on), Some(off)]) if on == off => {
                (text(self, on)?, "It is no stopper, but it equals this one.", Some(on))
            }
            LoopyValue::Sides([Some(on), Some(off)]) => (
                format!("{} & {}", text(self, on)?, text(self, off)?),
                "It is no stopper. These are its onside and its offside.",
                None,
            ),
            LoopyValue::Fixed(winner, Some(form)) => {
                let (stopper, read) = (text(self, form)?, self.program.kernel.games().read(winner, form)?);
                let result = if read == form { stopper } else { format!("{}({stopper})", reading_name(winner)) };
                (result, "Its loops all bear one label, and it equals this stopper with the same label.", Some(read))
            }
            LoopyValue::Sides(sides) => {
                let found = Player::BOTH.into_iter().zip(sides).find_map(|(winner, side)| Some((winner, side?)));
                let found = found.map(|(winner, side)| Ok::<_, GameError>((winner, text(self, side)?))).transpose()?;
                return Err(ExpressionError::NoStopper { found }.into());
            }
            LoopyValue::Fixed(_, None) => return Err(ExpressionError::NoStopper { found: None }.into()),
            LoopyValue::Mixed => return Err(ExpressionError::MixedLabels.into()),
        };
        (self.answer.result, self.answer.remarks) = (Some(result), vec![remark.to_owned()]);
        if options.details {
            self.draw_boards(game);
        }
        match (options.proof, form, value) {
            (true, Some(form), _) => {
                let form = self.spell(form);
                self.compare(expression, form)
            }
            (true, None, LoopyValue::Sides([Some(on), Some(off)])) => self.prove_sides(expression, [on, off]),
            _ => Ok(()),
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
        let nimber = |size: &u32| Literal { star: *size, ..Literal::ZERO };
        let (result, canonical) = match &value {
            Grundy::Finite(size) => (size.to_string(), nimber(size).to_string()),
            Grundy::Infinite(sizes) if sizes.is_empty() => ("inf{}".to_owned(), "dud".to_owned()),
            Grundy::Infinite(sizes) => {
                let list = |item: &dyn Fn(&u32) -> String, separator| {
                    sizes.iter().map(item).collect::<Vec<_>>().join(separator)
                };
                (
                    format!("inf{{{}}}", list(&u32::to_string, ",")),
                    format!("{{dud, {}}}", list(&|size| nimber(size).to_string(), ", ")),
                )
            }
        };
        (self.answer.result, self.answer.remarks) = (Some(result), vec![format!("canonical hypergame: {canonical}")]);
        if self.options.proof { Err(GameError::Undefined(Undefined::NotShort).into()) } else { Ok(()) }
    }

    pub fn loopy_count(&mut self, goal: Sequent) -> Result<(), Problem> {
        let count = count_strategies(self.program.kernel.games(), goal)?;
        self.answer.result = Some(count.map_or("infinite".to_owned(), |count| count.to_string()));
        Ok(())
    }

    pub fn is_loopy(&self, game: ExprId) -> bool {
        self.program.kernel.games().has_loops(self.game(game))
    }
}
