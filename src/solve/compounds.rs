//! Ways to play two games together, other than their sum. Each depends on the games' forms, and gives a form.
//!
//! The options come in the order in which the library's family of the same meaning has them.

use rustc_hash::FxHashMap;

use crate::graph::walk::deeper;
use crate::trusted::budget::Resource;
use crate::trusted::game::{GameError, GameId, Games, Player};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Compound {
    /// A move is in either game, but one in the first ends the second.
    OrdinalSum,
    OrdinalProduct,
    ConwayProduct,
    /// A move is in both games.
    ConjunctiveSum,
    /// A move is in either game, or in both.
    SelectiveSum,
}

/// The games must have no loops and no atoms.
pub fn compound(games: &Games, kind: Compound, first: GameId, second: GameId) -> Result<GameId, GameError> {
    Builder { games, known: FxHashMap::default() }.of(kind, first, second)
}

struct Builder<'a> {
    games: &'a Games,
    known: FxHashMap<(Compound, GameId, GameId), GameId>,
}

impl Builder<'_> {
    fn of(&mut self, kind: Compound, g: GameId, h: GameId) -> Result<GameId, GameError> {
        if let Some(&known) = self.known.get(&(kind, g, h)) {
            return Ok(known);
        }
        let left = deeper(|| self.options(kind, g, h, Player::Left))?;
        let right = deeper(|| self.options(kind, g, h, Player::Right))?;
        // The table costs as much as a position, even if the form is an old one.
        self.games.budget().spend(Resource::Positions, 1)?;
        let game = self.games.braces(&left, &right)?;
        self.known.insert((kind, g, h), game);
        Ok(game)
    }

    fn options(&mut self, kind: Compound, g: GameId, h: GameId, player: Player) -> Result<Vec<GameId>, GameError> {
        let (games, mut options) = (self.games, Vec::new());
        let (own_of_g, own_of_h) = (games.options(g, player)?, games.options(h, player)?);
        games.budget().spend(Resource::Steps, (1 + own_of_g.len() + own_of_h.len()) as u64)?;
        match kind {
            Compound::OrdinalSum => {
                options.extend(own_of_g);
                own_of_h.iter().try_for_each(|&y| self.of(kind, g, y).map(|option| options.push(option)))?;
            }
            Compound::ConjunctiveSum | Compound::SelectiveSum => {
                if kind == Compound::SelectiveSum {
                    own_of_g.iter().try_for_each(|&x| self.of(kind, x, h).map(|option| options.push(option)))?;
                    own_of_h.iter().try_for_each(|&y| self.of(kind, g, y).map(|option| options.push(option)))?;
                }
                for (x, y) in self.pairs([g, h], [player; 2])? {
                    options.push(self.of(kind, x, y)?);
                }
            }
            // Left takes the same player's option in both games, and Right takes different players'.
            Compound::ConwayProduct | Compound::OrdinalProduct => {
                for in_g in Player::BOTH {
                    let in_h = if player == Player::Left { in_g } else { in_g.opponent() };
                    for (x, y) in self.pairs([g, h], [in_g, in_h])? {
                        options.push(match kind {
                            Compound::ConwayProduct => {
                                let overlap = games.negative(self.of(kind, x, y)?)?;
                                games.sum(&[self.of(kind, x, h)?, self.of(kind, g, y)?, overlap])?
                            }
                            _ => {
                                let (base, branch) =
                                    (self.of(kind, g, y)?, if in_h == Player::Left { x } else { games.negative(x)? });
                                self.of(Compound::OrdinalSum, base, branch)?
                            }
                        });
                    }
                }
            }
        }
        Ok(options)
    }

    /// Each option of the first game for one player, with each of the second for another.
    fn pairs(&self, [g, h]: [GameId; 2], [in_g, in_h]: [Player; 2]) -> Result<Vec<(GameId, GameId)>, GameError> {
        let (of_g, of_h) = (self.games.options(g, in_g)?, self.games.options(h, in_h)?);
        self.games.budget().spend(Resource::Steps, (of_g.len() as u64).saturating_mul(of_h.len() as u64))?;
        Ok(of_g.iter().flat_map(|&x| of_h.iter().map(move |&y| (x, y))).collect())
    }
}
