//! The options of a game, made when they are first asked for.
//!
//! An opaque game has no *known* options. Callers that need all of them check [`Games::is_opaque`].

use super::error::{GameError, Undefined};
use super::{Form, GameId, Games, Player, Position};
use crate::trusted::budget::{Limit, Resource};

/// Up to this many options are made and kept together; beyond it, only the one asked for is made.
const FEW: u64 = 64;

/// A proof takes just one move from most boards. So a board's options are kept only once it is asked this often.
const MOST_GLANCES: u8 = 6;

/// What it costs to make one option of many, which is not kept.
const STEPS_FOR_ONE_OPTION: u64 = 8;

/// Cells beyond this many are paid for, and finding the moves costs as much as this many copies.
const SMALL_BOARD: usize = 64;
const SCANS: u64 = 4;

/// An index too large for the platform is past the end of any list.
fn place(index: u64) -> usize {
    usize::try_from(index).unwrap_or(usize::MAX)
}

impl Games {
    #[inline]
    pub fn option_count(&self, game: GameId, player: Player) -> Result<u64, GameError> {
        match self.expanded(game, player) {
            Some(options) => Ok(options.len() as u64),
            None => self.count_unexpanded(game, player),
        }
    }

    /// Left's count, then Right's.
    pub fn option_counts(&self, game: GameId) -> Result<[u64; 2], GameError> {
        Ok([self.option_count(game, Player::Left)?, self.option_count(game, Player::Right)?])
    }

    /// The option at `index`, counted from 0.
    #[inline]
    pub fn option(&self, game: GameId, player: Player, index: u64) -> Result<Option<GameId>, GameError> {
        match self.expanded(game, player) {
            Some(options) => Ok(options.get(place(index)).copied()),
            None => self.unexpanded_option(game, player, index),
        }
    }

    fn unexpanded_option(&self, game: GameId, player: Player, index: u64) -> Result<Option<GameId>, GameError> {
        if let Some(moves) = self.glance(game, player)? {
            return moves.into_iter().nth(place(index)).map(|option| self.position(option)).transpose();
        } else if self.count_unexpanded(game, player)? > FEW {
            self.budget().spend(Resource::Steps, STEPS_FOR_ONE_OPTION)?;
            return self.make_option(game, player, index);
        }
        Ok(self.options(game, player)?.get(place(index)).copied())
    }

    /// The moves of a small board that has seldom been asked for them.
    fn glance(&self, game: GameId, player: Player) -> Result<Option<Vec<Position>>, GameError> {
        let (Form::Position(position), glances) = (self.form(game), &self.facts(game).glances) else { return Ok(None) };
        if glances.get() == MOST_GLANCES || !(1..=SMALL_BOARD).contains(&position.cell_count()) {
            return Ok(None);
        }
        glances.set(glances.get() + 1);
        let moves = position.options(player);
        self.budget().spend_on_list(Resource::Steps, moves.len() as u64)?;
        Ok(Some(moves))
    }

    #[inline]
    pub fn options(&self, game: GameId, player: Player) -> Result<&[GameId], GameError> {
        if let Some(options) = self.expanded(game, player) {
            return Ok(options);
        }
        let options = self.expand(game, player)?;
        Ok(self.facts(game).options[player as usize].get_or_init(|| options.into()))
    }

    /// Left's options, then Right's.
    pub fn sides(&self, game: GameId) -> Result<[Vec<GameId>; 2], GameError> {
        Ok([self.options(game, Player::Left)?.to_vec(), self.options(game, Player::Right)?.to_vec()])
    }

    /// The options, if they have been made already.
    #[inline]
    pub fn expanded(&self, game: GameId, player: Player) -> Option<&[GameId]> {
        self.facts(game).options[player as usize].get().map(|options| &**options)
    }

    fn count_unexpanded(&self, game: GameId, player: Player) -> Result<u64, GameError> {
        match self.form(game) {
            _ if self.is_opaque(game) => Ok(0),
            Form::Literal(literal) => Ok(literal.option_count(player)),
            &Form::Negative(inner) => self.option_count(inner, player.opponent()),
            Form::Sum(parts) => {
                self.budget().spend_on_list(Resource::Steps, parts.len() as u64)?;
                parts.iter().try_fold(0u64, |count, &part| {
                    count.checked_add(self.option_count(part, player)?).ok_or(Limit::NumberTooLarge.into())
                })
            }
            _ => Ok(match self.glance(game, player)? {
                Some(moves) => moves.len() as u64,
                None => self.options(game, player)?.len() as u64,
            }),
        }
    }

    fn expand(&self, game: GameId, player: Player) -> Result<Vec<GameId>, GameError> {
        match self.form(game) {
            Form::Braces(sides) => Ok(sides[player as usize].to_vec()),
            &Form::Loop(ref system, node) => self.loop_options(system, node, player),
            &Form::Read(winner, inner) => {
                self.options(inner, player)?.iter().map(|&option| self.read(winner, option)).collect()
            }
            Form::Instance(family, arguments) => self.instance_options(*family, arguments, player),
            Form::Sided(_) => Err(GameError::Undefined(Undefined::NotShort)),
            Form::Position(position) => {
                let options = position.options(player);
                let count = options.len() as u64;
                self.budget().spend_on_list(Resource::Positions, count)?;
                // A large board is scanned for its moves, and each of them copies it.
                let cells = position.cell_count().saturating_sub(SMALL_BOARD) as u64;
                self.budget().spend_on_list(Resource::Steps, (count + SCANS) * cells)?;
                options.into_iter().map(|option| self.position(option)).collect()
            }
            _ => {
                let count = self.count_unexpanded(game, player)?;
                self.budget().spend_on_list(Resource::Positions, count)?;
                (0..count).filter_map(|index| self.make_option(game, player, index).transpose()).collect()
            }
        }
    }

    fn make_option(&self, game: GameId, player: Player, mut index: u64) -> Result<Option<GameId>, GameError> {
        match self.form(game) {
            Form::Literal(literal) => literal.option(player, index).map(|option| self.literal(option)).transpose(),
            &Form::Negative(inner) => {
                self.option(inner, player.opponent(), index)?.map(|option| self.negative(option)).transpose()
            }
            Form::Sum(parts) => {
                let mut parts = parts.to_vec();
                for place in 0..parts.len() {
                    if let Some(option) = self.option(parts[place], player, index)? {
                        parts[place] = option;
                        return self.sum(&parts).map(Some);
                    }
                    index -= self.option_count(parts[place], player)?;
                }
                Ok(None)
            }
            // Counting these expanded them.
            _ => self.option(game, player, index),
        }
    }
}
