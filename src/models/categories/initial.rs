//! Games and strategies themselves: the initial game category (4.6).

use super::category::{Category, GameCategory, Options, Refusal, chosen};
use super::strategies::{Opening, Strategy, Tools};
use crate::rewrite::RewriteError;
use crate::solve::Counter;
use crate::trusted::game::{GameId, Player};
use crate::trusted::kernel::Sequent;

/// Where a model keeps its games, values and terms.
pub trait Workspace {
    fn with<T>(&self, work: impl FnOnce(&mut Tools) -> Result<T, Refusal>) -> Result<T, Refusal>;
}

impl From<RewriteError> for Refusal {
    fn from(failure: RewriteError) -> Refusal {
        match failure {
            RewriteError::Game(limit) => limit.into(),
            _ => Refusal::undefined("the strategies do not fit together"),
        }
    }
}

/// Its games are built of braces, so that a form has one id. Its strategies are in normal form.
pub struct Initial<W>(pub W);

impl<W: Workspace> Initial<W> {
    fn strategies(&self, sequent: Sequent, most: usize) -> Result<Vec<Strategy>, Refusal> {
        self.0.with(|tools| {
            let mut counter = Counter::new(tools.kernel, tools.solver);
            let count = u64::try_from(counter.count(sequent)?).unwrap_or(u64::MAX);
            let shown = count.min(most as u64);
            let numbers = (0..shown).map(|place| place * (count / shown));
            let terms = numbers.map(|number| counter.strategy(sequent, number)).collect::<Result<Vec<_>, _>>()?;
            terms.into_iter().map(|term| Ok(tools.normal(Strategy { term, sequent })?)).collect()
        })
    }

    fn open(
        &self,
        options: &Options<GameId>,
        owner: Player,
        index: usize,
        rest: Strategy,
    ) -> Result<Strategy, Refusal> {
        if *chosen(options.of(owner), index)? != rest.sequent.left_moves_in(owner) {
            return Err(Refusal::ends_differ());
        }
        self.0.with(|tools| {
            let game = tools.braces(options)?;
            Ok(tools.open(game, Opening { owner, index: index as u64, rest })?)
        })
    }
}

impl<W: Workspace> Category for Initial<W> {
    type Object = GameId;
    type Arrow = Strategy;

    fn identity(&self, &game: &GameId) -> Result<Strategy, Refusal> {
        Ok(Strategy::identity(game))
    }

    fn compose(&self, &f: &Strategy, &g: &Strategy) -> Result<Strategy, Refusal> {
        if f.sequent.target != g.sequent.source {
            return Err(Refusal::ends_differ());
        }
        self.0.with(|tools| Ok(tools.compose(f, g)?))
    }

    fn arrows(&self, &source: &GameId, &target: &GameId, most: usize) -> Result<Vec<Strategy>, Refusal> {
        self.strategies(Sequent::arrow(source, target), most)
    }

    fn has_arrow(&self, &source: &GameId, &target: &GameId) -> Result<bool, Refusal> {
        self.0.with(|tools| Ok(tools.holds(Sequent::arrow(source, target))?))
    }
}

impl<W: Workspace> GameCategory for Initial<W> {
    type Cross = Strategy;

    fn diproduct(&self, options: &Options<GameId>) -> Result<GameId, Refusal> {
        self.0.with(|tools| Ok(tools.braces(options)?))
    }

    fn dituple(
        &self,
        source: &Options<GameId>,
        target: &Options<GameId>,
        replies: &Options<Strategy>,
    ) -> Result<Strategy, Refusal> {
        let (source, target) = (self.diproduct(source)?, self.diproduct(target)?);
        self.0.with(|tools| {
            let dituple = tools.dituple(source, target, replies)?;
            let sequent = dituple.sequent;
            tools.kernel.check(dituple.term, sequent, &[]).map_err(RewriteError::from)?;
            Ok(tools.normal(dituple)?)
        })
    }

    fn injection(&self, target: &Options<GameId>, k: usize, f: &Strategy) -> Result<Strategy, Refusal> {
        self.open(target, Player::Left, k, *f)
    }

    fn projection(&self, source: &Options<GameId>, j: usize, f: &Strategy) -> Result<Strategy, Refusal> {
        self.open(source, Player::Right, j, *f)
    }

    fn cross_then_arrow(&self, m: &Strategy, g: &Strategy) -> Result<Strategy, Refusal> {
        self.compose(m, g)
    }

    fn arrow_then_cross(&self, f: &Strategy, m: &Strategy) -> Result<Strategy, Refusal> {
        self.compose(f, m)
    }

    fn crosses(&self, &source: &GameId, &target: &GameId, most: usize) -> Result<Vec<Strategy>, Refusal> {
        self.strategies(Sequent::cross(source, target), most)
    }

    fn has_cross(&self, &source: &GameId, &target: &GameId) -> Result<bool, Refusal> {
        self.0.with(|tools| Ok(tools.holds(Sequent::cross(source, target))?))
    }
}
