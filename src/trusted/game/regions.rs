//! The law of regions, which the kernel trusts: a Domineering board plays as the sum of its connected regions,
//! each of which may be moved or mirrored. Only the order of the options changes.

use std::rc::Rc;

use super::error::GameError;
use super::{Form, GameId, Games, Player, Position};
use crate::rulesets::Domineering;
use crate::trusted::budget::Resource;

impl Games {
    /// The Domineering board that a game is, or is the negative of.
    fn board(&self, game: GameId) -> Option<&Position> {
        match self.form(game) {
            Form::Position(position) if position.of_ruleset::<Domineering>().is_some() => Some(position),
            &Form::Negative(inner) => self.board(inner),
            _ => None,
        }
    }

    pub fn has_regions(&self, game: GameId) -> bool {
        self.board(game).is_some()
    }

    /// The parts of a sum, with each Domineering board replaced by its regions.
    pub fn regions(&self, game: GameId) -> Result<Vec<GameId>, GameError> {
        let mut regions = Vec::new();
        for part in self.summands(&game).to_vec() {
            let Some(boards) = self.board(part).and_then(|board| board.parts()) else {
                regions.push(part);
                continue;
            };
            for board in boards {
                let region = self.position(board)?;
                regions.push(if matches!(self.form(part), Form::Negative(_)) {
                    self.negative(region)?
                } else {
                    region
                });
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
