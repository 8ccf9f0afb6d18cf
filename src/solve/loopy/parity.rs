//! Zielonka's algorithm, for Left's aim of one of two parity conditions. She needs no memory beyond the vertex.

use crate::graph::walk::deeper;
use crate::trusted::game::{GameError, Player};

/// Some vertices, and the moves between them whose priorities are below the ceilings.
pub struct Subgame<Set> {
    pub vertices: Set,
    pub ceilings: [u32; 2],
}

impl<Set> Subgame<Set> {
    #[inline]
    pub fn allows(&self, priorities: [u32; 2]) -> bool {
        priorities[0] < self.ceilings[0] && priorities[1] < self.ceilings[1]
    }
}

/// What a player tries to force.
pub enum Goal<Set> {
    Reach(Set),
    /// That the opponent cannot move.
    Block,
    /// A move with this priority on this side.
    Pass(usize, u32),
}

impl<Set> Goal<Set> {
    #[inline]
    pub fn wants(&self, priorities: [u32; 2]) -> bool {
        matches!(*self, Goal::Pass(side, priority) if priorities[side] == priority)
    }
}

/// What the algorithm needs of a graph. Whoever has Left attract a vertex of hers notes her move there.
pub trait Attractors {
    type Set: Default;

    fn is_empty(set: &Self::Set) -> bool;

    /// Adds vertices that the set does not have.
    fn add(set: &mut Self::Set, more: Self::Set);

    /// The vertices from which `player` can force a goal, and the rest.
    fn attract(
        &mut self,
        player: Player,
        game: &Subgame<Self::Set>,
        goal: Goal<Self::Set>,
    ) -> Result<[Self::Set; 2], GameError>;

    /// The highest priority of a move on each side.
    fn highest(&mut self, game: &Subgame<Self::Set>) -> [u32; 2];

    /// Those of all the `vertices` from which Left wins.
    fn left_wins(&mut self, vertices: Self::Set) -> Result<Self::Set, GameError> {
        let ceilings = [u32::MAX; 2];
        let [mut won, vertices] = self.attract(Player::Left, &Subgame { vertices, ceilings }, Goal::Block)?;
        let [_, vertices] = self.attract(Player::Right, &Subgame { vertices, ceilings }, Goal::Block)?;
        let [rest, _] = self.winners(Subgame { vertices, ceilings })?;
        Self::add(&mut won, rest);
        Ok(won)
    }

    /// Left's vertices and Right's, in a subgame where every vertex has a move.
    fn winners(&mut self, mut game: Subgame<Self::Set>) -> Result<[Self::Set; 2], GameError> {
        let mut won = [Self::Set::default(), Self::Set::default()];
        'shrunk: while !Self::is_empty(&game.vertices) {
            let highest = self.highest(&game);
            let good = (0..2).find(|&side| highest[side] > 0 && highest[side].is_multiple_of(2));
            // Left needs one highest priority to be hers, and Right needs both.
            let (player, sides) = good.map_or((Player::Right, 0..2), |side| (Player::Left, side..side + 1));
            for side in sides.filter(|&side| highest[side] > 0) {
                let [_, vertices] = self.attract(player, &game, Goal::Pass(side, highest[side]))?;
                let mut rest = Subgame { vertices, ceilings: game.ceilings };
                rest.ceilings[side] = highest[side];
                let lost = std::mem::take(&mut deeper(|| self.winners(rest))?[player.opponent() as usize]);
                if !Self::is_empty(&lost) {
                    let [lost, vertices] = self.attract(player.opponent(), &game, Goal::Reach(lost))?;
                    Self::add(&mut won[player.opponent() as usize], lost);
                    game.vertices = vertices;
                    continue 'shrunk;
                }
            }
            Self::add(&mut won[player as usize], game.vertices);
            break;
        }
        Ok(won)
    }
}
