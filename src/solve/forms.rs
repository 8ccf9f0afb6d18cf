//! The form of a value, with its options in an order that depends on the value alone.

use std::cmp::Ordering;

use super::evaluate::Solver;
use super::values::{ValueId, Values};
use crate::graph::walk::deeper;
use crate::trusted::game::{GameError, GameId, Games, Player};

impl Solver {
    pub fn form(&mut self, games: &Games, value: ValueId) -> Result<GameId, GameError> {
        if let Some(literal) = self.values.as_literal(value) {
            return games.literal(literal);
        } else if let Some(&known) = self.forms.get(&value) {
            return Ok(known);
        }
        let [left, right] = self.values.ordered_options(value)?.clone();
        let mut forms = |side: Vec<ValueId>| {
            deeper(|| side.into_iter().map(|option| self.form(games, option)).collect::<Result<Vec<_>, _>>())
        };
        let (left, right) = (forms(left)?, forms(right)?);
        let game = games.braces(&left, &right)?;
        self.forms.insert(value, game);
        Ok(game)
    }
}

impl Values {
    /// The options of a value that is no literal: the oldest first, and literals before the others of their day.
    pub fn ordered_options(&mut self, value: ValueId) -> Result<&[Vec<ValueId>; 2], GameError> {
        if !self.ordered.contains_key(&value) {
            let mut sides = [self.options(value, Player::Left)?.to_vec(), self.options(value, Player::Right)?.to_vec()];
            for side in &mut sides {
                self.spend(side.len())?;
                for &option in side.iter() {
                    if self.as_literal(option).is_none() {
                        deeper(|| self.ordered_options(option).map(drop))?;
                    }
                }
                side.sort_unstable_by(|&a, &b| self.listing_order(a, b));
            }
            self.ordered.insert(value, sides);
        }
        Ok(&self.ordered[&value])
    }

    /// Sorts values as options are listed, each with what goes with it.
    pub fn sort_for_listing<T>(&mut self, values: &mut [(ValueId, T)]) -> Result<(), GameError> {
        for &(value, _) in values.iter() {
            if self.as_literal(value).is_none() {
                deeper(|| self.ordered_options(value).map(drop))?;
            }
        }
        values.sort_by(|a, b| if a.0 == b.0 { Ordering::Equal } else { self.listing_order(a.0, b.0) });
        Ok(())
    }

    /// Two values that agree in all else are ordered by the first options in which they differ.
    fn listing_order(&self, mut a: ValueId, mut b: ValueId) -> Ordering {
        loop {
            let key = |value| {
                let (literal, options) = (self.as_literal(value), self.ordered.get(&value));
                (self.birthday(value), literal.is_none(), literal, options.map(|sides| sides.each_ref().map(Vec::len)))
            };
            let options = |value| self.ordered.get(&value).into_iter().flatten().flatten().copied();
            match (key(a).cmp(&key(b)), options(a).zip(options(b)).find(|(a, b)| a != b)) {
                (Ordering::Equal, Some(first_difference)) => (a, b) = first_difference,
                (order, _) => return order,
            }
        }
    }
}
