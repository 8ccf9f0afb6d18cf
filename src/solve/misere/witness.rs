//! A game X of the universe that refutes a false sequent, by the outcomes of G + X and H + X.

use rustc_hash::FxHashMap;

use super::Misere;
use crate::graph::walk::deeper;
use crate::strategy::Turn;
use crate::trusted::budget::Resource;
use crate::trusted::game::{Convention, Dyadic, GameError, GameId, Literal, MisereOutcome, Player};
use crate::trusted::kernel::{KernelError, Kind, MisereError, Sequent, SideConditions};

/// For `G -> H`, Left does better in G + X than in H + X. For `G ~> H`, she wins G + X moving second and loses H + X
/// moving first, which no G -> Hᴸ or Gᴿ -> H allows.
#[derive(Clone, Copy, Debug)]
pub struct Witness {
    pub game: GameId,
    /// Those of G + X and H + X.
    pub outcomes: [MisereOutcome; 2],
}

/// Small games that are tried first, as numbers, ups and stars.
const SMALL: [(i8, i64, u32); 12] = [
    (0, 0, 0),
    (0, 0, 1),
    (1, 0, 0),
    (-1, 0, 0),
    (0, 0, 2),
    (0, 1, 0),
    (0, -1, 0),
    (0, 1, 1),
    (0, -1, 1),
    (2, 0, 0),
    (-2, 0, 0),
    (0, 0, 3),
];

impl Misere<'_> {
    /// A witness against a false sequent. It is given only if the outcomes of the two sums bear it out.
    pub fn witness(&mut self, goal: Sequent) -> Result<Option<Witness>, GameError> {
        for (number, ups, star) in SMALL {
            let game = self.games.literal(Literal { number: Dyadic::integer(number.into()), ups, star })?;
            if let Some(witness) = self.tried(goal, game)? {
                return Ok(Some(witness));
            }
        }
        let mut builder = Builder { solver: self, adjoints: FxHashMap::default(), built: FxHashMap::default() };
        let built = match goal.kind {
            Kind::Arrow => builder.against_arrow(goal)?.0,
            Kind::Cross => builder.against_cross(goal)?,
        };
        let game = self.canonical(built)?;
        self.tried(goal, game)
    }

    /// The end that shows why a proviso fails when `first` starts. The player who cannot move in it is `first`.
    pub fn end_witness(&mut self, goal: Sequent, first: Player) -> Result<Option<Witness>, GameError> {
        let mut builder = Builder { solver: self, adjoints: FxHashMap::default(), built: FxHashMap::default() };
        let end = builder.end(goal, first)?;
        self.tried(goal, end)
    }

    fn tried(&mut self, goal: Sequent, game: GameId) -> Result<Option<Witness>, GameError> {
        if self.games.universe_error(game, self.games.convention())?.is_some() {
            return Ok(None);
        }
        let sums = [self.games.sum(&[goal.source, game])?, self.games.sum(&[goal.target, game])?];
        let outcomes @ [source, target] = [self.games.misere_outcome(sums[0])?, self.games.misere_outcome(sums[1])?];
        let refutes = match goal.kind {
            Kind::Arrow => source.exceeds(target).is_some(),
            Kind::Cross => !source.0[Player::Right as usize] && !target.0[Player::Left as usize],
        };
        Ok(refutes.then_some(Witness { game, outcomes }))
    }
}

/// Follows the comparison test down to the provisos that fail. Each game that it builds above those ends has options
/// for both players, so it lies in the universe.
struct Builder<'a, 'b> {
    solver: &'a mut Misere<'b>,
    adjoints: FxHashMap<GameId, GameId>,
    built: FxHashMap<Sequent, (GameId, Player)>,
}

impl Builder<'_, '_> {
    /// A dicot G° for which whoever starts G + G° loses.
    fn adjoint(&mut self, game: GameId) -> Result<GameId, GameError> {
        if let Some(&known) = self.adjoints.get(&game) {
            return Ok(known);
        }
        let left = deeper(|| self.answers(game, Player::Right))?;
        let right = deeper(|| self.answers(game, Player::Left))?;
        let adjoint = self.solver.games.braces(&left, &right)?;
        self.adjoints.insert(game, adjoint);
        Ok(adjoint)
    }

    /// The adjoints of a player's options, which answer them; or 0 if there are none.
    fn answers(&mut self, game: GameId, player: Player) -> Result<Vec<GameId>, GameError> {
        let options = self.solver.games.options(game, player)?.to_vec();
        self.solver.games.budget().spend(Resource::Search, 1 + options.len() as u64)?;
        if options.is_empty() {
            return Ok(vec![GameId::ZERO]);
        }
        options.into_iter().map(|option| self.adjoint(option)).collect()
    }

    /// An end in which `first` cannot move, and beside which `first` loses the game that was to be the better for them.
    fn end(&mut self, goal: Sequent, first: Player) -> Result<GameId, GameError> {
        let game = goal.left_moves_in(first);
        if self.solver.games.convention() == Convention::Misere {
            let answers = self.answers(game, first)?;
            return self.solver.games.braces_for(first, &[], &answers);
        }
        let (games, mut murder) = (self.solver.games, GameId::ZERO);
        loop {
            let sum = games.sum(&[game, murder])?;
            if !games.wins_misere(sum, first)? {
                return Ok(murder);
            }
            murder = games.next_murder(murder, first.opponent())?;
        }
    }

    /// A game beside which Left wins the source and loses the target, with the player who must start.
    fn against_arrow(&mut self, goal: Sequent) -> Result<(GameId, Player), GameError> {
        let goal = Sequent::arrow(self.solver.canonical(goal.source)?, self.solver.canonical(goal.target)?);
        if let Some(&known) = self.built.get(&goal) {
            return Ok(known);
        }
        let built = match SideConditions::new(self.solver.games).proviso(goal) {
            Err(KernelError::Game(error)) => return Err(error),
            Err(KernelError::Misere(MisereError::Proviso { first, .. })) => (self.end(goal, first)?, first),
            _ => {
                let (owner, after) = self.solver.unanswered(goal)?.expect("the arrow is false, and not by its proviso");
                (deeper(|| self.against_cross(after))?, owner)
            }
        };
        self.built.insert(goal, built);
        Ok(built)
    }

    /// The same when `first` starts. Where the other player had to, `first` begins by moving to that game.
    fn against_arrow_from(&mut self, goal: Sequent, first: Player) -> Result<GameId, GameError> {
        let (game, starter) = self.against_arrow(goal)?;
        if starter == first {
            return Ok(game);
        }
        let loser = self.solver.canonical(goal.left_moves_in(first))?;
        let answers = self.answers(loser, first)?;
        self.solver.games.braces_for(first, &[game], &answers)
    }

    /// Each move that Left might try in the cross-arrow is answered by a move to a game that refutes it.
    fn against_cross(&mut self, goal: Sequent) -> Result<GameId, GameError> {
        let mut sides = [Vec::new(), Vec::new()];
        for (turn, after) in Turn::all(self.solver.games, goal)? {
            sides[turn.owner.opponent() as usize].push(self.against_arrow_from(after, turn.owner)?);
        }
        // A player with nothing to answer still needs a move, and it must lose.
        for (player, game) in [(Player::Left, goal.target), (Player::Right, goal.source)] {
            if sides[player as usize].is_empty() {
                let game = self.solver.canonical(game)?;
                let adjoint = self.adjoint(game)?;
                sides[player as usize].push(self.solver.games.braces_for(player, &[GameId::ZERO], &[adjoint])?);
            }
        }
        self.solver.games.braces(&sides[0], &sides[1])
    }
}
