//! Who wins when a player cannot move, and which games a misère comparison ranges over.

use std::fmt;

use super::rulesets::{Clobber, Domineering, Octal};
use super::{Dyadic, Form, GameId, Games, Player};
use crate::budget::{Limit, Resource};

/// The rule that ends a play. A misère convention also names its universe: the games that may be compared, and
/// beside which they are compared.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Convention {
    /// A player who cannot move loses.
    #[default]
    Normal,
    /// A player who cannot move wins. The universe is all games without loops.
    Misere,
    /// Misère play among dicots: in each position both players can move, or neither can.
    Dicot,
    /// Misère play among dead-ending games: a player who cannot move can never move again.
    DeadEnding,
}

impl Convention {
    /// Whether a player who cannot move wins.
    pub fn is_misere(self) -> bool {
        self != Convention::Normal
    }
}

/// The words that follow `convention` in a file.
impl fmt::Display for Convention {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Convention::Normal => "normal",
            Convention::Misere => "misere",
            Convention::Dicot => "misere dicot",
            Convention::DeadEnding => "misere dead_ending",
        })
    }
}

/// Why a game is not in a universe.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flaw {
    Loop,
    /// `player` cannot move at `end`, and the opponent can.
    OneSided {
        end: GameId,
        player: Player,
    },
    /// `player` cannot move at `end`, and can once the opponent has moved to `option`.
    LiveEnd {
        end: GameId,
        player: Player,
        option: GameId,
    },
    /// Whether `end` is dead depends on an atom.
    Unknown {
        end: GameId,
    },
}

impl Games {
    /// What keeps a game out of a convention's universe, if anything does. Atoms are taken to lie in it.
    pub fn flaw(&mut self, game: GameId, convention: Convention) -> Result<Option<Flaw>, Limit> {
        match convention {
            Convention::Normal => return Ok(None),
            _ if self.has_loops(game) => return Ok(Some(Flaw::Loop)),
            Convention::Misere => return Ok(None),
            Convention::Dicot | Convention::DeadEnding => {}
        }
        // A game is recorded only after all that lies beneath it.
        let mut pending = vec![(game, false)];
        while let Some((game, is_finished)) = pending.pop() {
            if is_finished {
                self.members.insert((game, convention));
            } else if !self.members.contains(&(game, convention)) {
                self.budget.spend(Resource::Steps, 1)?;
                pending.push((game, true));
                match self.games_beneath(game, convention)? {
                    Ok(below) => pending.extend(below.into_iter().map(|game| (game, false))),
                    Err(flaw) => return Ok(Some(flaw)),
                }
            }
        }
        Ok(None)
    }

    /// The games that must lie in the universe for this one to, unless it is at fault itself.
    fn games_beneath(&mut self, game: GameId, convention: Convention) -> Result<Result<Vec<GameId>, Flaw>, Limit> {
        let is_dicot = convention == Convention::Dicot;
        let is_member = match self.form(game) {
            // A universe is closed under sums and negatives, and each part of a sum is a position of it.
            form @ (Form::Sum(_) | Form::Negative(_)) => return Ok(Ok(form.parts().collect())),
            // The only ends in a literal are integers, and without a number the only one is 0.
            Form::Literal(literal) => !is_dicot || literal.number == Dyadic::ZERO,
            // A domino never makes room for another. In the other two, a move for one player is a move for both.
            Form::Position(position) => {
                position.of_ruleset::<Domineering>().is_some() && !is_dicot
                    || position.of_ruleset::<Octal>().is_some()
                    || position.of_ruleset::<Clobber>().is_some()
            }
            _ => self.is_opaque(game),
        };
        if is_member {
            return Ok(Ok(Vec::new()));
        }
        let sides = self.sides(game)?;
        for player in Player::BOTH.into_iter().filter(|&player| sides[player as usize].is_empty()) {
            for &option in &sides[player.opponent() as usize] {
                if is_dicot {
                    return Ok(Err(Flaw::OneSided { end: game, player }));
                } else if self.is_opaque(option) {
                    return Ok(Err(Flaw::Unknown { end: game }));
                } else if self.option_count(option, player)? > 0 {
                    return Ok(Err(Flaw::LiveEnd { end: game, player, option }));
                }
            }
        }
        Ok(Ok(sides.concat()))
    }
}
