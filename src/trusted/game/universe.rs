//! Which games a misère comparison ranges over. An *end* of a player's is a position in which they cannot move.

use rustc_hash::FxHashSet;

use super::{Convention, Dyadic, Form, GameError, GameId, Games, Player};
use crate::trusted::budget::Resource;

/// Why a game is not in a universe.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum UniverseError {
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
    /// Whether `end` is as the universe demands depends on an atom, a variable or the length of a list.
    Unknown {
        end: GameId,
    },
}

/// What the visible shape of some games says of a condition on them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shown {
    Holds,
    Fails,
    /// It depends on which lists are empty.
    Open,
}

impl Games {
    /// What keeps a game out of a convention's universe, if anything does. Atoms and variables are taken to lie in it.
    /// The answer is [`UniverseError::Unknown`] only if no position is outside for certain.
    pub fn universe_error(&self, root: GameId, convention: Convention) -> Result<Option<UniverseError>, GameError> {
        match convention {
            Convention::Normal => return Ok(None),
            _ if self.has_loops(root) => return Ok(Some(UniverseError::Loop)),
            Convention::Misere => return Ok(None),
            Convention::Dicot | Convention::DeadEnding => {}
        }
        let mut members = self.members.borrow_mut();
        let mut pending = vec![root];
        let mut seen = FxHashSet::default();
        let mut unknown = None;
        while let Some(game) = pending.pop() {
            if members.contains(&(game, convention)) || !seen.insert(game) {
                continue;
            }
            self.budget().spend(Resource::Steps, 1)?;
            // A universe is closed under sums and negatives, and each part of a sum is a position of it.
            if let form @ (Form::Sum(_) | Form::Negative(_)) = self.form(game) {
                pending.extend(form.parts());
                continue;
            }
            if self.is_known_member(game, convention) {
                continue;
            }
            for player in Player::BOTH {
                match self.error_at_end(game, player, convention)? {
                    Some(error @ UniverseError::Unknown { .. }) => unknown = unknown.or(Some(error)),
                    Some(error) => return Ok(Some(error)),
                    None => {}
                }
                pending.extend(self.options(game, player)?);
            }
        }
        let settled = seen.into_iter().filter(|&game| unknown.is_none() || !self.has_atom(game));
        members.extend(settled.map(|game| (game, convention)));
        Ok(unknown)
    }

    /// Whether a game is in the universe without a look at its positions.
    fn is_known_member(&self, game: GameId, convention: Convention) -> bool {
        let is_dicot = convention == Convention::Dicot;
        match self.form(game) {
            // The only ends in a literal are integers, and without a number the only one is 0.
            Form::Literal(literal) => !is_dicot || literal.number == Dyadic::ZERO,
            Form::Position(position) => position.is_known_member(convention),
            _ => self.is_opaque(game),
        }
    }

    /// If `game` is an end of `player`'s, the opponent must have no move in a dicot, and in a dead-ending game only
    /// moves to more such ends.
    fn error_at_end(
        &self,
        game: GameId,
        player: Player,
        convention: Convention,
    ) -> Result<Option<UniverseError>, GameError> {
        let unknown = UniverseError::Unknown { end: game };
        if convention == Convention::Dicot {
            return Ok(match self.end_implies_end((game, player), (game, player.opponent()))? {
                Shown::Holds => None,
                Shown::Fails => Some(UniverseError::OneSided { end: game, player }),
                Shown::Open => Some(unknown),
            });
        }
        let mut error = None;
        for &option in self.options(game, player.opponent())? {
            // Wherever `option` is there, so is a move of `player`'s, and then `game` is no end.
            if self.has_option_beside(game, player, &self.lists_of(option))? {
                continue;
            }
            let shown = if self.is_opaque(option) {
                Shown::Open
            } else {
                self.end_implies_end((game, player), (option, player))?
            };
            match shown {
                Shown::Holds => {}
                Shown::Fails => return Ok(Some(UniverseError::LiveEnd { end: game, player, option })),
                Shown::Open => error = Some(unknown),
            }
        }
        Ok(error)
    }

    /// Whether a player's having no move in the first game means that a player has none in the second.
    /// The moves of both games must be known.
    pub fn end_implies_end(
        &self,
        (first, first_player): (GameId, Player),
        (second, second_player): (GameId, Player),
    ) -> Result<Shown, GameError> {
        let is_end = self.option_count(first, first_player)? == 0;
        if !self.has_list(first) && !self.has_list(second) {
            let fails = is_end && self.option_count(second, second_player)? > 0;
            return Ok(if fails { Shown::Fails } else { Shown::Holds });
        }
        if is_end && self.has_option_beside(second, second_player, &[])? {
            return Ok(Shown::Fails);
        }
        for &option in self.options(second, second_player)? {
            if !self.has_option_beside(first, first_player, &self.lists_of(option))? {
                return Ok(Shown::Open);
            }
        }
        Ok(Shown::Holds)
    }

    /// Whether `player` is sure of a move in `game`, given that the lists of these `elements` are not empty.
    pub fn has_option_beside(&self, game: GameId, player: Player, elements: &[GameId]) -> Result<bool, GameError> {
        if !self.has_list(game) {
            return Ok(self.option_count(game, player)? > 0);
        }
        let options = self.options(game, player)?;
        self.budget().spend_on_list(Resource::Steps, options.len() as u64)?;
        Ok(options.iter().any(|&option| self.lists_of(option).iter().all(|element| elements.contains(element))))
    }

    /// The elements of lists that an option is, or is a formal sum or negative of. It is there only if they are.
    pub fn lists_of(&self, option: GameId) -> Vec<GameId> {
        let is_element = |&part: &GameId| matches!(self.form(part), Form::Variable { is_list_element: true, .. });
        self.summands(&option).iter().map(|&part| self.unsigned(part)).filter(is_element).collect()
    }
}
