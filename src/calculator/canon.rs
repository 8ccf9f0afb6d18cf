//! A game's canonical form, with its measures and the steps to it.

use indexmap::IndexSet;
use rustc_hash::FxHashMap;

use super::dispatch::Calculator;
use super::question::Steps;
use super::reasons::Reasons;
use super::shared::with_shared_parts;
use super::thermograph::Plot;
use crate::diagnostics::Problem;
use crate::environment::ExprId;
use crate::graph::walk::{need, recurse};
use crate::solve::{ValueId, ValueWriter};
use crate::trusted::budget::Resource;
use crate::trusted::game::{GameError, GameId, Games};

/// Steps are shown for this many positions, the nearest to the top.
const MOST_POSITIONS: usize = 200;

impl Calculator<'_> {
    pub fn canon(&mut self, expression: ExprId) -> Result<(), Problem> {
        let game = self.game(expression);
        let (room, too_long) = self.program.kernel.budget().allowance(Resource::Output);
        let switches = self.program.scratch.solver.switches_in(self.program.kernel.games(), game)?;
        // The text doubles with each switch, except where `±` stands for both branches, which is never twice running.
        if !self.options.shared && switches.is_some_and(|count| count / 2 > room.max(1).ilog2() as usize) {
            return Err(too_long.into());
        }
        let split = if self.options.by_splitting { Some(self.retract_fully(expression)?) } else { None };
        let value = self.program.scratch.solver.value(self.program.kernel.games(), split.unwrap_or(game))?;
        if self.options.shared {
            let form = self.program.scratch.solver.form(self.program.kernel.games(), value)?;
            self.answer.result = Some(with_shared_parts(self.program, form, self.options.ascii)?);
        } else {
            self.answer.result = Some(self.text(value)?);
        }
        if self.options.details {
            self.answer.details = Some(self.details(value)?);
            self.draw_boards(game);
        }
        if self.options.thermograph {
            let (title, thermograph) =
                (self.wording().expression(expression), self.program.scratch.solver.values.thermograph(value)?);
            let plot = Plot::new(&title, &thermograph);
            self.answer.thermograph =
                Some(if self.options.tikz { plot.tikz(self.options.fragment) } else { plot.svg() });
        }
        if self.options.steps {
            self.answer.steps = Some(self.steps(game)?);
        }
        if split.is_some() { Ok(()) } else { self.prove_canonical(expression) }
    }

    /// The arrows to and from the canonical form, if proofs are wanted.
    pub fn prove_canonical(&mut self, expression: ExprId) -> Result<(), Problem> {
        if !self.options.proof {
            return Ok(());
        }
        let game = self.game(expression);
        let form = self.program.scratch.solver.canonical(self.program.kernel.games(), game)?;
        let form = self.spell(form);
        self.compare(expression, form)
    }

    pub fn text(&mut self, value: ValueId) -> Result<String, GameError> {
        let (most, too_long) = self.program.kernel.budget().allowance(Resource::Output);
        let text = self.value_writer().whole(value, usize::try_from(most).unwrap_or(usize::MAX))?;
        Ok(text.ok_or(too_long)?)
    }

    pub fn value_writer(&mut self) -> ValueWriter<'_> {
        let (env, scratch) = self.program.parts();
        scratch.value_writer(env, self.options.ascii)
    }

    /// The positions nearest to the top, each after its options, and whether any are left out.
    pub fn positions_near(&mut self, game: GameId) -> Result<(Vec<GameId>, bool), GameError> {
        let games = self.program.kernel.games();
        // In normal play a literal is canonical as it stands, and in misère play an integer is.
        let may_change = |games: &Games, game| {
            games.as_literal(game).is_none_or(|literal| {
                games.convention().is_misere() && literal.as_number().and_then(|number| number.as_integer()).is_none()
            })
        };
        let mut near: IndexSet<GameId> = [game].into_iter().filter(|&game| may_change(games, game)).collect();
        let mut options = FxHashMap::default();
        while let Some(&position) = near.get_index(options.len()).filter(|_| options.len() < MOST_POSITIONS) {
            let all = games.sides(position)?.concat();
            near.extend(all.iter().filter(|&&option| may_change(games, option)));
            options.insert(position, all);
        }
        let mut positions = Vec::new();
        recurse(&mut FxHashMap::default(), game, |position, known| {
            if let Some(options) = options.get(&position) {
                need!(known.all(options.iter().copied()));
                positions.push(position);
            }
            Ok::<_, GameError>(Some(()))
        })?;
        Ok((positions, near.len() > options.len()))
    }

    fn steps(&mut self, game: GameId) -> Result<Steps, GameError> {
        let (near, cut_short) = self.positions_near(game)?;
        let mut positions = Vec::new();
        for position in near {
            positions.push((position, self.program.scratch.solver.explain(self.program.kernel.games(), position)?));
        }
        positions.retain(|(position, simplification)| *position == game || !simplification.reductions.is_empty());
        let mut reasons = Reasons::new(self.program, self.options);
        let positions =
            positions.iter().map(|(position, simplification)| reasons.simplified(*position, simplification));
        Ok(Steps { positions: positions.collect::<Result<_, _>>()?, cut_short })
    }
}
