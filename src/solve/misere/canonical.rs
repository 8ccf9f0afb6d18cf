//! Canonical forms, from the leaves up. Equivalent games get one id, since a plain form has no other.

use std::cmp::Ordering;

use super::{Misere, Reduced};
use crate::graph::walk::deeper;
use crate::solve::positions::{cost_of_moves, surcharge};
use crate::trusted::budget::Resource;
use crate::trusted::game::{GameError, GameId, Player};

impl Misere<'_> {
    pub fn canonical(&mut self, game: GameId) -> Result<GameId, GameError> {
        if let Some(&known) = self.tables.canonical.get(&game) {
            return Ok(known);
        }
        // Equivalence is kept by sums, and regions only reorder options.
        let mut form = GameId::ZERO;
        for region in self.games.regions(game)? {
            let part = self.of_region(region)?;
            form = self.add(form, part)?;
        }
        self.tables.canonical.insert(game, form);
        Ok(form)
    }

    fn of_region(&mut self, region: GameId) -> Result<GameId, GameError> {
        if let Some(&known) = self.tables.canonical.get(&region) {
            return Ok(known);
        } else if self.as_integer(region).is_some() {
            return Ok(region);
        }
        let form = deeper(|| self.explain(region))?.form;
        self.tables.canonical.insert(region, form);
        Ok(form)
    }

    /// The steps that simplify a game once its options are simplified.
    pub fn explain(&mut self, game: GameId) -> Result<Reduced, GameError> {
        let mut sides = self.games.sides(game)?;
        let count = sides[0].len() + sides[1].len();
        let cost = cost_of_moves(count).saturating_mul(surcharge(self.tables.waiting));
        self.games.budget().spend(Resource::Search, cost as u64)?;
        self.tables.waiting += count;
        let simplified =
            sides.iter_mut().flatten().try_for_each(|option| self.canonical(*option).map(|form| *option = form));
        self.tables.waiting -= count;
        simplified?;
        self.reduce(sides)
    }

    /// The canonical form of the sum of two canonical forms.
    fn add(&mut self, first: GameId, second: GameId) -> Result<GameId, GameError> {
        let pair = (first.min(second), first.max(second));
        if pair.0 == GameId::ZERO {
            return Ok(pair.1);
        } else if let Some(&known) = self.tables.sums.get(&pair) {
            return Ok(known);
        }
        self.games.budget().spend(Resource::Positions, 1)?;
        let mut sides = [Vec::new(), Vec::new()];
        for (moved, other) in [(first, second), (second, first)] {
            for (side, options) in sides.iter_mut().zip(self.games.sides(moved)?) {
                for option in options {
                    side.push(deeper(|| self.add(option, other))?);
                }
            }
        }
        let form = self.reduce(sides)?.form;
        self.tables.sums.insert(pair, form);
        Ok(form)
    }

    /// The size of an integer.
    pub(super) fn as_integer(&self, game: GameId) -> Option<u64> {
        self.games.as_literal(game)?.as_number()?.as_integer().and_then(|n| u64::try_from(n.abs()).ok())
    }

    /// The height of a canonical form.
    pub fn birthday(&self, form: GameId) -> u64 {
        self.as_integer(form).unwrap_or_else(|| self.tables.birthdays[&form])
    }

    /// The form with these options, which nothing reduces, in an order that depends on the options alone.
    pub(super) fn finish(&mut self, mut sides: [Vec<GameId>; 2]) -> Result<GameId, GameError> {
        for side in sides.iter_mut() {
            side.sort_unstable_by(|&a, &b| self.listing_order(a, b));
        }
        let birthday = sides.iter().flatten().map(|&option| self.birthday(option).saturating_add(1)).max();
        let form = self.games.braces(&sides[0], &sides[1])?;
        // `listing_order` reads the options that have been made.
        self.games.sides(form)?;
        self.tables.birthdays.insert(form, birthday.unwrap_or(0));
        self.tables.canonical.insert(form, form);
        Ok(form)
    }

    /// The oldest first, and literals before the others of their day; then by the first options that differ.
    fn listing_order(&self, mut a: GameId, mut b: GameId) -> Ordering {
        let sides = |form| Player::BOTH.map(|player| self.games.expanded(form, player).unwrap_or_default());
        let key = |form| {
            let literal = self.games.as_literal(form);
            (self.birthday(form), literal.is_none(), literal, literal.is_none().then(|| sides(form).map(<[_]>::len)))
        };
        loop {
            let options = |form| sides(form).into_iter().flatten().copied();
            match (key(a).cmp(&key(b)), options(a).zip(options(b)).find(|(a, b)| a != b)) {
                (Ordering::Equal, Some(first_difference)) => (a, b) = first_difference,
                (order, _) => return order,
            }
        }
    }
}
