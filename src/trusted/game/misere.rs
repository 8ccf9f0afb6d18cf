//! Misère outcomes and strong outcomes of games without loops, and bounds on them where a game holds variables.

use super::error::GameError;
use super::{GameId, Games, Player};
use crate::trusted::budget::Resource;

/// For each player, whether they win moving first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MisereOutcome(pub [bool; 2]);

impl MisereOutcome {
    /// A player whose first move shows that `upper` is not at least as good for Left as this.
    pub fn exceeds(self, upper: MisereOutcome) -> Option<Player> {
        let ([left_wins, right_wins], [left_wins_upper, right_wins_upper]) = (self.0, upper.0);
        if left_wins && !left_wins_upper {
            Some(Player::Left)
        } else if right_wins_upper && !right_wins {
            Some(Player::Right)
        } else {
            None
        }
    }

    pub fn letter(self) -> &'static str {
        match self.0 {
            [true, true] => "N",
            [true, false] => "L",
            [false, true] => "R",
            [false, false] => "P",
        }
    }
}

/// A game with a player to move, and perhaps a perfect murder beside it that is too long to run out.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct State {
    game: GameId,
    mover: Player,
    /// Who can move in the murder: to 0, or to the next murder.
    murderer: Option<Player>,
    /// Who is taken to win once play reaches a game whose moves are unknown, if it can.
    favoured: Option<Player>,
}

impl Games {
    pub fn misere_outcome(&self, game: GameId) -> Result<MisereOutcome, GameError> {
        Ok(MisereOutcome([self.wins_misere(game, Player::Left)?, self.wins_misere(game, Player::Right)?]))
    }

    /// Whether `mover` wins moving first.
    pub fn wins_misere(&self, game: GameId, mover: Player) -> Result<bool, GameError> {
        self.mover_wins(State { game, mover, murderer: None, favoured: None })
    }

    /// Each player's worst result, moving first, beside any dead end in which only the opponent can move.
    ///
    /// The worst end is 0 or a perfect murder. A longer murder gives the opponent every choice that a shorter one
    /// does, and he has fewer turns than the game's birthday, so one without an end stands for them all.
    pub fn strong_outcome(&self, game: GameId) -> Result<MisereOutcome, GameError> {
        self.outcome_favouring(None, game, true)
    }

    /// The best that `favoured` can hope for, whatever the variables and atoms of `game` are: a player who is handed
    /// more wins never does worse. A list's element counts as there. For the favoured player it is then a winning move,
    /// and for the other a losing one that keeps them from winning by having none.
    pub fn outcome_favouring(
        &self,
        favoured: Option<Player>,
        game: GameId,
        is_strong: bool,
    ) -> Result<MisereOutcome, GameError> {
        let favoured = favoured.filter(|_| self.has_atom(game));
        let wins = |mover: Player| {
            let alone = State { game, mover, murderer: None, favoured };
            let beside_murder = State { murderer: Some(mover.opponent()), ..alone };
            Ok::<_, GameError>(self.mover_wins(alone)? && (!is_strong || self.mover_wins(beside_murder)?))
        };
        Ok(MisereOutcome([wins(Player::Left)?, wins(Player::Right)?]))
    }

    /// The perfect murder `{ | 0, M(n-1)}`, where M(0) is 0 and M(1) is `{ | 0}`; or its negative, for Left to move in.
    pub fn murder(&self, rank: u32, murderer: Player) -> Result<GameId, GameError> {
        (0..rank).try_fold(GameId::ZERO, |shorter, _| self.next_murder(shorter, murderer))
    }

    pub fn next_murder(&self, shorter: GameId, murderer: Player) -> Result<GameId, GameError> {
        self.budget().spend(Resource::Steps, 1)?;
        let options: &[GameId] = if shorter == GameId::ZERO { &[GameId::ZERO] } else { &[GameId::ZERO, shorter] };
        self.braces_for(murderer, options, &[])
    }

    fn mover_wins(&self, root: State) -> Result<bool, GameError> {
        let mut known = self.misere_wins.borrow_mut();
        // The states on the way down from the root, each with how many of its moves are known to lose.
        let mut path = vec![(root, 0)];
        while !known.contains_key(&root) {
            self.budget().spend(Resource::Steps, 1)?;
            let (state, losing_moves) = path.last_mut().expect("the root leaves the path only once it is known");
            let wins = match self.after_move(*state, *losing_moves)? {
                _ if self.is_opaque(state.game) => state.favoured == Some(state.mover),
                None => *losing_moves == 0,
                Some(after) => match known.get(&after) {
                    Some(false) => true,
                    Some(true) => {
                        *losing_moves += 1;
                        continue;
                    }
                    None => {
                        path.push((after, 0));
                        continue;
                    }
                },
            };
            known.insert(*state, wins);
            path.pop();
        }
        Ok(known[&root])
    }

    /// The two moves in the murder come first. Play ends, since the other player must move in the game.
    fn after_move(&self, state: State, index: u64) -> Result<Option<State>, GameError> {
        let passed = State { mover: state.mover.opponent(), ..state };
        let index_in_game = match index {
            _ if state.murderer != Some(state.mover) => index,
            0 => return Ok(Some(State { murderer: None, ..passed })),
            1 => return Ok(Some(passed)),
            _ => index - 2,
        };
        Ok(self.option(state.game, state.mover, index_in_game)?.map(|game| State { game, ..passed }))
    }
}
