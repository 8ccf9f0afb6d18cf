//! From a game's options to its canonical form: remove dominated options, and bypass reversible ones.

use std::ops::Bound;
use std::rc::Rc;

use indexmap::IndexMap;
use rustc_hash::FxHashMap;

use super::numbers::simplest;
use super::order::by_stops;
use super::values::{ValueId, Values};
use crate::graph::walk::deeper;
use crate::trusted::game::{Dyadic, GameError, Player};

/// One change to a player's options that keeps the game's value.
#[derive(Clone, Debug)]
pub enum Reduction {
    /// Several options have this value, and one of them is enough.
    Repeated {
        player: Player,
        option: ValueId,
        copies: usize,
    },
    Dominated {
        player: Player,
        option: ValueId,
        by: ValueId,
    },
    /// The opponent's answer `through` is as good for him as the game, so its options take the place of `option`.
    Reversible {
        player: Player,
        option: ValueId,
        through: ValueId,
        replacements: Vec<ValueId>,
    },
}

/// How a game whose options are in canonical form gets there itself.
pub struct Simplification {
    pub options: [Vec<ValueId>; 2],
    pub reductions: Vec<Reduction>,
    pub value: ValueId,
}

/// The game being simplified, for its options to be compared with.
enum Whole {
    Known(ValueId),
    /// It is no number, and has no id yet.
    Options {
        sides: [Vec<ValueId>; 2],
        stops: [Dyadic; 2],
        known: FxHashMap<(ValueId, Player), bool>,
    },
}

impl Values {
    pub fn simplify(&mut self, mut sides: [Vec<ValueId>; 2]) -> Result<ValueId, GameError> {
        for side in &mut sides {
            side.sort_unstable();
            side.dedup();
        }
        if let Some(star) = self.mex(&sides) {
            return Ok(self.nimber(star));
        } else if let Some(number) = self.fitting_number(&sides)? {
            return Ok(self.number(number));
        }
        for player in Player::BOTH {
            // With the best options first, most of the others are dominated at the first try.
            let by_stops = |&a: &ValueId, &b: &ValueId| self.stops(a).cmp(self.stops(b));
            sides[player as usize]
                .sort_unstable_by(|a, b| if player == Player::Left { by_stops(b, a) } else { by_stops(a, b) });
            self.remove_dominated(player, &mut sides[player as usize], &mut |_| {})?;
        }
        let stops =
            self.stops_of([&sides[0], &sides[1]]).map(|stop| stop.expect("a game with an empty side is a number"));
        let mut whole = Whole::Options { sides: sides.clone(), stops, known: FxHashMap::default() };
        self.bypass_all(&mut sides, &mut whole, &mut |_| {})?;
        Ok(self.canonical(sides))
    }

    /// The same without shortcuts, and with every step, for a game whose value is known.
    pub fn explain(&mut self, options: [Vec<ValueId>; 2], value: ValueId) -> Result<Simplification, GameError> {
        let (mut sides, mut reductions) = (options.clone(), Vec::new());
        let mut record = |reduction| reductions.push(reduction);
        for player in Player::BOTH {
            let mut counts: IndexMap<ValueId, usize> = IndexMap::new();
            for option in sides[player as usize].drain(..) {
                *counts.entry(option).or_default() += 1;
            }
            for (&option, &copies) in &counts {
                if copies > 1 {
                    record(Reduction::Repeated { player, option, copies });
                }
            }
            sides[player as usize].extend(counts.keys());
            self.remove_dominated(player, &mut sides[player as usize], &mut record)?;
        }
        self.bypass_all(&mut sides, &mut Whole::Known(value), &mut record)?;
        Ok(Simplification { options, reductions, value: self.canonical(sides) })
    }

    /// The least nimber that is missing, if both players have the same options and all are nimbers.
    fn mex(&self, [left, right]: &[Vec<ValueId>; 2]) -> Option<u32> {
        if left != right {
            return None;
        }
        let mut stars: Vec<u32> = left.iter().map(|&option| self.as_nimber(option)).collect::<Option<_>>()?;
        stars.sort_unstable();
        Some((0..).zip(&stars).take_while(|&(expected, &star)| star == expected).count() as u32)
    }

    /// The simplest number that no Left option reaches from below, and no Right option from above.
    fn fitting_number(&mut self, sides: &[Vec<ValueId>; 2]) -> Result<Option<Dyadic>, GameError> {
        let stops = self.stops_of([&sides[0], &sides[1]]);
        if stops[1].is_some() && stops[0] > stops[1] {
            return Ok(None);
        }
        let mut bounds = [Bound::Unbounded; 2];
        for player in Player::BOTH {
            let Some(stop) = stops[player as usize] else { continue };
            let (number, mut reached) = (self.number(stop), false);
            for &option in &sides[player as usize] {
                reached = reached || self.as_good(player, option, number)?;
            }
            bounds[player as usize] = if reached { Bound::Excluded(stop) } else { Bound::Included(stop) };
        }
        simplest(bounds[0], bounds[1])
    }

    pub(super) fn remove_dominated(
        &mut self,
        player: Player,
        side: &mut Vec<ValueId>,
        record: &mut impl FnMut(Reduction),
    ) -> Result<(), GameError> {
        let mut kept: Vec<ValueId> = Vec::with_capacity(side.len());
        'options: for &option in &*side {
            self.spend(1 + kept.len() / 4)?;
            for &by in &kept {
                if self.as_good(player, by, option)? {
                    record(Reduction::Dominated { player, option, by });
                    continue 'options;
                }
            }
            for place in (0..kept.len()).rev() {
                if self.as_good(player, option, kept[place])? {
                    record(Reduction::Dominated { player, option: kept.remove(place), by: option });
                }
            }
            kept.push(option);
        }
        *side = kept;
        Ok(())
    }

    fn bypass_all(
        &mut self,
        sides: &mut [Vec<ValueId>; 2],
        whole: &mut Whole,
        record: &mut impl FnMut(Reduction),
    ) -> Result<(), GameError> {
        for player in Player::BOTH {
            let (side, mut place, mut changed) = (&mut sides[player as usize], 0, false);
            while let Some(&option) = side.get(place) {
                let Some(through) = self.reversing_answer(player.opponent(), option, whole)? else {
                    place += 1;
                    continue;
                };
                let replacements = self.options_beside(whole, through, player)?.to_vec();
                side.splice(place..=place, replacements.iter().copied());
                record(Reduction::Reversible { player, option, through, replacements });
                changed = true;
            }
            if changed {
                self.remove_dominated(player, side, record)?;
            }
        }
        Ok(())
    }

    /// Steps that are shown must not depend on the order in which values were made.
    fn options_beside(&mut self, whole: &Whole, value: ValueId, player: Player) -> Result<Rc<[ValueId]>, GameError> {
        match whole {
            Whole::Known(_) if self.as_literal(value).is_none() => {
                Ok(self.ordered_options(value)?[player as usize][..].into())
            }
            _ => self.options(value, player),
        }
    }

    /// An option of `from` that is as good for `player` as the whole game.
    fn reversing_answer(
        &mut self,
        player: Player,
        from: ValueId,
        whole: &mut Whole,
    ) -> Result<Option<ValueId>, GameError> {
        let answers = self.options_beside(whole, from, player)?;
        self.spend(answers.len())?;
        for &answer in &*answers {
            if self.as_good_as_whole(player, answer, whole)? {
                return Ok(Some(answer));
            }
        }
        Ok(None)
    }

    fn as_good_as_whole(&mut self, player: Player, value: ValueId, whole: &mut Whole) -> Result<bool, GameError> {
        match whole {
            Whole::Known(game) => return self.as_good(player, value, *game),
            Whole::Options { sides, stops, known } => {
                let own = self.stops(value);
                let settled = if player == Player::Left { by_stops(stops, own) } else { by_stops(own, stops) };
                if let Some(&answer) = settled.as_ref().or(known.get(&(value, player))) {
                    return Ok(answer);
                }
                for &option in &sides[player as usize] {
                    if self.as_good(player, option, value)? {
                        return Ok(false);
                    }
                }
            }
        }
        let is_number = self.as_number(value).is_some();
        let holds = is_number || deeper(|| self.reversing_answer(player.opponent(), value, whole))?.is_none();
        if let Whole::Options { known, .. } = whole {
            known.insert((value, player), holds);
        }
        Ok(holds)
    }
}
