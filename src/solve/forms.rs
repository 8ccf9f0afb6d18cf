//! The form of a value, with its options in an order that depends on the value alone.

use std::cmp::Ordering;

use rustc_hash::FxHashMap;

use super::evaluate::Solver;
use super::values::ValueId;
use crate::budget::Limit;
use crate::game::{GameId, Games, Player};
use crate::walk::deeper;

#[derive(Default)]
pub struct Forms {
    games: FxHashMap<ValueId, GameId>,
    /// The options of each value that is no literal, in order. Its own options' entries are made first.
    ordered: FxHashMap<ValueId, [Vec<ValueId>; 2]>,
}

impl Solver {
    pub fn form(&mut self, games: &mut Games, value: ValueId) -> Result<GameId, Limit> {
        if let Some(literal) = self.values.as_literal(value) {
            return games.literal(literal);
        } else if let Some(&known) = self.forms.games.get(&value) {
            return Ok(known);
        }
        let [left, right] = self.ordered_options(value)?.clone();
        let mut forms = |side: Vec<ValueId>| {
            deeper(|| side.into_iter().map(|option| self.form(games, option)).collect::<Result<Vec<_>, _>>())
        };
        let (left, right) = (forms(left)?, forms(right)?);
        let game = games.braces(&left, &right)?;
        self.forms.games.insert(value, game);
        Ok(game)
    }

    /// The options of a value that is no literal: the oldest first, and literals before the others of their day.
    pub fn ordered_options(&mut self, value: ValueId) -> Result<&[Vec<ValueId>; 2], Limit> {
        if !self.forms.ordered.contains_key(&value) {
            let mut sides = [
                self.values.options(value, Player::Left)?.to_vec(),
                self.values.options(value, Player::Right)?.to_vec(),
            ];
            for side in &mut sides {
                self.values.spend(side.len())?;
                for &option in side.iter() {
                    if self.values.as_literal(option).is_none() {
                        deeper(|| self.ordered_options(option).map(drop))?;
                    }
                }
                side.sort_unstable_by(|&a, &b| self.listing_order(a, b));
            }
            self.forms.ordered.insert(value, sides);
        }
        Ok(&self.forms.ordered[&value])
    }

    /// Two values that agree in all else are ordered by the first options in which they differ.
    fn listing_order(&self, mut a: ValueId, mut b: ValueId) -> Ordering {
        loop {
            let key = |value| {
                let (literal, options) = (self.values.as_literal(value), self.forms.ordered.get(&value));
                (
                    self.values.birthday(value),
                    literal.is_none(),
                    literal,
                    options.map(|sides| sides.each_ref().map(Vec::len)),
                )
            };
            let options = |value| self.forms.ordered.get(&value).into_iter().flatten().flatten().copied();
            match (key(a).cmp(&key(b)), options(a).zip(options(b)).find(|(a, b)| a != b)) {
                (Ordering::Equal, Some(first_difference)) => (a, b) = first_difference,
                (order, _) => return order,
            }
        }
    }
}
