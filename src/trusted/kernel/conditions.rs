//! Side conditions. In misère play each game lies in the universe, and each dituple meets its proviso. Under any
//! convention, `unit` and `counit` take a game without loops.
//!
//! A condition on a lemma's variables is decided at once if the visible shape of the games decides it. Otherwise it
//! stays open, and the lemma's theorem lists it. docs/soundness.md says why these conditions are enough.

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashSet};

use super::{Combinator, KernelError, MisereError, Sequent, Term, combinators};
use crate::trusted::budget::Resource;
use crate::trusted::game::{Convention, GameError, GameId, Games, MisereOutcome, Player, Shown, UniverseError};

/// A side condition that depends on a lemma's variables.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Condition {
    InUniverse(GameId),
    /// The proviso of a dituple at this goal.
    Proviso(Sequent),
    /// What `unit` and `counit` ask of a game in normal play.
    NoLoops(GameId),
    /// What they ask in misère play: the proviso holds between 0 and P - P, for each position P of this game.
    Invertible(GameId),
}

/// Checks side conditions, and collects those that stay open.
pub struct SideConditions<'a> {
    games: &'a Games,
    open: IndexSet<Condition, FxBuildHasher>,
}

impl<'a> SideConditions<'a> {
    pub fn new(games: &'a Games) -> Self {
        SideConditions { games, open: IndexSet::default() }
    }

    pub fn into_open(self) -> Vec<Condition> {
        self.open.into_iter().collect()
    }

    /// The conditions on one node.
    #[inline]
    pub fn check<T>(&mut self, node: &Term<T>, goal: Sequent) -> Result<(), KernelError> {
        let combinator = if let Term::Combinator(combinator, _) = node { Some(**combinator) } else { None };
        if !self.games.convention().is_misere() {
            // The rule itself has refused a loop that can be seen.
            if let Some(Combinator::Unit(game) | Combinator::Counit(game)) = combinator
                && self.games.has_variable(game)
            {
                // A condition holds of both G and -G or of neither, so it is listed once.
                self.open.insert(Condition::NoLoops(self.games.unsigned(game)));
            }
            return Ok(());
        }
        self.in_universe(goal)?;
        match (node, combinator) {
            (&Term::Cut { middle, .. }, _) => self.member(middle),
            (Term::Dituple { .. }, _) | (_, Some(Combinator::Diproduct { .. })) => self.proviso(goal),
            (_, Some(Combinator::Unit(game))) => self.in_each_position(game, combinators::unit),
            (_, Some(Combinator::Counit(game))) => self.in_each_position(game, combinators::counit),
            // The order of a universe is transitive, and sums, negatives and reordering keep it.
            _ => Ok(()),
        }
    }

    pub fn in_universe(&mut self, goal: Sequent) -> Result<(), KernelError> {
        self.member(goal.source)?;
        self.member(goal.target)
    }

    pub fn member(&mut self, game: GameId) -> Result<(), KernelError> {
        match self.games.universe_error(game, self.games.convention())? {
            None => {}
            Some(UniverseError::Unknown { .. }) if self.games.has_variable(game) => {
                self.open.insert(Condition::InUniverse(game));
            }
            Some(reason) => return Err(MisereError::Outside { game, reason }.into()),
        }
        Ok(())
    }

    /// The proviso of a dituple at `goal`.
    pub fn proviso(&mut self, goal: Sequent) -> Result<(), KernelError> {
        let convention = self.games.convention();
        if convention == Convention::Normal {
            return Ok(());
        }
        if convention != Convention::Misere && !goal.has_atom(self.games) {
            let [lower, upper] = self.outcomes(goal, None)?;
            return match lower.exceeds(upper) {
                Some(first) => Err(MisereError::Proviso { goal, first, outcomes: Some([lower, upper]) }.into()),
                None => Ok(()),
            };
        }
        // With the dituple's premises, the proviso for all games implies that of each smaller universe.
        let shown = self.proviso_for_all_games(goal)?;
        if shown == [Shown::Holds; 2] {
            return Ok(());
        }
        if convention == Convention::Misere
            && let Some(first) = Player::BOTH.into_iter().find(|&first| shown[first as usize] == Shown::Fails)
        {
            return Err(MisereError::Proviso { goal, first, outcomes: None }.into());
        }
        if !goal.has_variable(self.games) {
            return Err(MisereError::Undecided(goal).into());
        }
        if convention != Convention::Misere {
            let [worst_source, best_target] = self.outcomes(goal, Some(Player::Left))?;
            if let Some(first) = worst_source.exceeds(best_target) {
                return Err(MisereError::ProvisoAlwaysFails { goal, first }.into());
            }
            let [best_source, worst_target] = self.outcomes(goal, Some(Player::Right))?;
            if best_source.exceeds(worst_target).is_none() {
                return Ok(());
            }
        }
        self.open.insert(Condition::Proviso(goal));
        Ok(())
    }

    /// For Left: if she cannot move in the source, she cannot in the target. For Right, the other way round.
    fn proviso_for_all_games(&self, goal: Sequent) -> Result<[Shown; 2], GameError> {
        if self.games.is_opaque(goal.source) || self.games.is_opaque(goal.target) {
            return Ok([Shown::Open; 2]);
        }
        Ok([
            self.games.end_implies_end((goal.source, Player::Left), (goal.target, Player::Left))?,
            self.games.end_implies_end((goal.target, Player::Right), (goal.source, Player::Right))?,
        ])
    }

    /// The outcomes that the universe compares. All that is unknown goes the way that is best for `favoured` in H - G.
    fn outcomes(&self, goal: Sequent, favoured: Option<Player>) -> Result<[MisereOutcome; 2], GameError> {
        Ok([self.outcome(goal.source, favoured.map(Player::opponent))?, self.outcome(goal.target, favoured)?])
    }

    fn outcome(&self, game: GameId, favoured: Option<Player>) -> Result<MisereOutcome, GameError> {
        let is_dead_ending = self.games.convention() == Convention::DeadEnding;
        // A player with no move in a dead-ending game never gets one, and so wins whoever starts, unless the game is 0.
        for player in
            Player::BOTH.into_iter().filter(|_| is_dead_ending && favoured.is_some() && !self.games.is_opaque(game))
        {
            if self.games.option_count(game, player)? == 0
                && self.games.has_option_beside(game, player.opponent(), &[])?
            {
                return Ok(MisereOutcome(Player::BOTH.map(|first| first == player)));
            }
        }
        self.games.outcome_favouring(favoured, game, is_dead_ending)
    }

    /// The cut-free form of `unit<G>` or `counit<G>` has one dituple for each position of G.
    fn in_each_position(
        &mut self,
        game: GameId,
        goal_at: fn(&Games, GameId) -> Result<Sequent, GameError>,
    ) -> Result<(), KernelError> {
        let mut pending = vec![game];
        let mut seen = FxHashSet::default();
        while let Some(position) = pending.pop() {
            self.games.budget().spend(Resource::Steps, 1)?;
            if !seen.insert(position) {
                continue;
            }
            // The positions beneath a variable cannot be listed, so the condition must speak of them all.
            if self.games.is_opaque(position) && self.games.has_variable(position) {
                self.open.insert(Condition::Invertible(self.games.unsigned(position)));
            } else {
                self.proviso(goal_at(self.games, position)?)?;
                pending.extend(self.games.sides(position)?.concat());
            }
        }
        Ok(())
    }
}
