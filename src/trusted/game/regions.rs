//! The law of regions, which the kernel trusts: a Domineering board plays as the sum of its connected regions,
//! each of which may be moved or mirrored. Only the order of the options changes.

use std::rc::Rc;

use super::error::GameError;
use super::{Form, GameId, Games, Player, Position};
use crate::trusted::budget::Resource;

impl Games {
    /// The regions of the board that a game is, or is the negative of, if its ruleset has them.
    fn regions_of_board(&self, game: GameId) -> Option<Vec<Position>> {
        match self.form(game) {
            Form::Position(position) => position.regions(),
            &Form::Negative(inner) => self.regions_of_board(inner),
            _ => None,
        }
    }

    pub fn has_regions(&self, game: GameId) -> bool {
        self.regions_of_board(game).is_some()
    }

    /// The parts of a sum, with each Domineering board replaced by its regions.
    pub fn regions(&self, game: GameId) -> Result<Vec<GameId>, GameError> {
        let mut regions = Vec::new();
        for &part in self.summands(&game) {
            let Some(boards) = self.regions_of_board(part) else {
                regions.push(part);
                continue;
            };
            let is_negated = matches!(self.form(part), Form::Negative(_));
            for board in boards {
                let region = self.position(board)?;
                regions.push(if is_negated { self.negative(region)? } else { region });
            }
        }
        self.budget().spend(Resource::Steps, 1 + regions.len() as u64)?;
        Ok(regions)
    }

    /// Whether two games have the same regions, in any order.
    pub fn same_regions(&self, a: GameId, b: GameId) -> Result<bool, GameError> {
        Ok(self.sorted_regions(a)? == self.sorted_regions(b)?)
    }

    /// The places, from 0, of `owner`'s options in `game` that have the regions of `model`.
    pub fn options_like(&self, game: GameId, owner: Player, model: GameId) -> Result<Vec<u64>, GameError> {
        let mut places = Vec::new();
        for (index, option) in (0..).zip(self.options(game, owner)?.to_vec()) {
            if self.same_regions(option, model)? {
                places.push(index);
            }
        }
        Ok(places)
    }

    fn sorted_regions(&self, game: GameId) -> Result<Rc<[GameId]>, GameError> {
        if let Some(regions) = self.known_regions.borrow().get(&game) {
            return Ok(regions.clone());
        }
        let mut regions = self.regions(game)?;
        regions.sort_unstable();
        Ok(self.known_regions.borrow_mut().entry(game).or_insert(regions.into()).clone())
    }
}
