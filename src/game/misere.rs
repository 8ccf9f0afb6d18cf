//! Misère outcomes and strong outcomes, of games without loops or atoms. The kernel trusts them.

use super::{GameId, Games, Player};
use crate::budget::{Limit, Resource};

/// For each player, whether they win moving first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MisereOutcome(pub [bool; 2]);

impl MisereOutcome {
    /// A player whose first move shows that `upper` is not at least as good for Left as this.
    pub fn exceeds(self, upper: MisereOutcome) -> Option<Player> {
        let ([left, right], [upper_left, upper_right]) = (self.0, upper.0);
        (left && !upper_left).then_some(Player::Left).or((upper_right && !right).then_some(Player::Right))
    }

    pub fn letter(self) -> &'static str {
        [["P", "R"], ["L", "N"]][usize::from(self.0[0])][usize::from(self.0[1])]
    }
}

/// A game with a player to move, and perhaps a perfect murder beside it that is too long to run out.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct State {
    game: GameId,
    mover: Player,
    /// Who can move in the murder: to 0, or to the next murder.
    murderer: Option<Player>,
}

impl Games {
    pub fn misere_outcome(&mut self, game: GameId) -> Result<MisereOutcome, Limit> {
        Ok(MisereOutcome([self.wins_misere(game, Player::Left)?, self.wins_misere(game, Player::Right)?]))
    }

    /// Whether `mover` wins moving first.
    pub fn wins_misere(&mut self, game: GameId, mover: Player) -> Result<bool, Limit> {
        self.mover_wins(State { game, mover, murderer: None })
    }

    /// Each player's worst result, moving first, beside any dead end in which only the opponent can move.
    ///
    /// The worst end is 0 or a perfect murder. A longer murder gives the opponent every choice that a shorter one
    /// does, and he has fewer turns than the game's birthday, so one without an end stands for them all.
    pub fn strong_outcome(&mut self, game: GameId) -> Result<MisereOutcome, Limit> {
        let mut wins = self.misere_outcome(game)?.0;
        for mover in Player::BOTH {
            wins[mover as usize] =
                wins[mover as usize] && self.mover_wins(State { game, mover, murderer: Some(mover.opponent()) })?;
        }
        Ok(MisereOutcome(wins))
    }

    /// The perfect murder `{ | 0, M(n-1)}`, where M(0) is 0 and M(1) is `{ | 0}`; or its negative, for Left to move in.
    pub fn murder(&mut self, rank: u32, murderer: Player) -> Result<GameId, Limit> {
        (0..rank).try_fold(GameId::ZERO, |shorter, _| self.next_murder(shorter, murderer))
    }

    pub fn next_murder(&mut self, shorter: GameId, murderer: Player) -> Result<GameId, Limit> {
        self.budget.spend(Resource::Steps, 1)?;
        let mut options = vec![GameId::ZERO, shorter];
        options.dedup();
        self.braces_for(murderer, &options, &[])
    }

    fn mover_wins(&mut self, root: State) -> Result<bool, Limit> {
        // Each open state, with the number of its moves that are known to lose.
        let mut open = vec![(root, 0)];
        while let Some(&(state, tried)) = open.last().filter(|_| !self.misere_wins.contains_key(&root)) {
            self.budget.spend(Resource::Steps, 1)?;
            let wins = match self.after_move(state, tried)? {
                None => tried == 0,
                Some(after) => match self.misere_wins.get(&after) {
                    Some(false) => true,
                    Some(true) => {
                        open.last_mut().expect("it was just read").1 += 1;
                        continue;
                    }
                    None => {
                        open.push((after, 0));
                        continue;
                    }
                },
            };
            self.misere_wins.insert(state, wins);
            open.pop();
        }
        Ok(self.misere_wins[&root])
    }

    /// The moves in the murder come first. Play ends, since the other player must move in the game.
    fn after_move(&mut self, State { game, mover, murderer }: State, index: u64) -> Result<Option<State>, Limit> {
        let in_murder = if murderer == Some(mover) { 2 } else { 0 };
        Ok(match index.checked_sub(in_murder) {
            None => Some(State { game, mover: mover.opponent(), murderer: murderer.filter(|_| index == 1) }),
            Some(index) => {
                self.option(game, mover, index)?.map(|game| State { game, mover: mover.opponent(), murderer })
            }
        })
    }
}
